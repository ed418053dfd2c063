"""Whether one card can move, in words, for any game."""

from .._cards import Card
from .._layout import View
from .._moves import Transfer
from .._notation.moves import format_move, places_of
from .._rules.refusals import build_rule
from .._rules.ruleset import Ruleset
from .._rules.tables import linked_length
from .._words import letter, listing
from .chains import has_chains, move_chain


def explain_card(rules: Ruleset, view: View, card: Card) -> str:
    options = _options(rules, view, card)
    if has_chains(rules):
        chain = move_chain(rules, view, card)
        if chain.moves or not options:
            return str(chain)
        return f"{chain} Meanwhile you can play {listing(options, 'or')}."
    if options:
        return f"{card} can move: {listing(options, 'or')}."
    column, count = min(places_of(view, card), key=lambda place: place[1])
    cards, lift = view.tableau[column].face_up, rules._tables.lift
    if lift and linked_length(lift, cards) < count:
        above = listing(cards[1 - count :])
        return f"{card} cannot be lifted from under {above} in column {letter(column)}."
    return f"{card} has nowhere to go: {build_rule(rules, card)}."


def _options(rules: Ruleset, view: View, card: Card) -> list[str]:
    return [
        format_move(rules, view, move)
        for move in rules.useful_moves(view)
        if isinstance(move, Transfer)
        and view.tableau[move.source].face_up[-move.count] == card
    ]
