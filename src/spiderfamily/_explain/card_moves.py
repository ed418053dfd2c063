"""Whether one card can move, in words, for any game."""

from .._core.cards import Card
from .._core.layout import View, pile_name
from .._core.moves import Transfer
from .._core.words import listing
from .._rules.interface import tables_of
from .._rules.move_text import format_move, places_of
from .._rules.movegen import liftable
from .._rules.ruleset import Ruleset
from .._rules.text.refusals import build_rule
from .chains import has_chains, move_chain


def explain_card(rules: Ruleset, view: View, card: Card) -> str:
    if card in view.seen_stock and not any(card in pile.face_up for pile in view.piles):
        return f"{card} is in the stock, and must be drawn first."
    covered = any(card == other for pile in view.tableau for _, other in pile.covered)
    if covered and not any(card in pile.face_up for pile in view.piles):
        return f"{card} cannot move until the face-down card on it has turned."
    options = _options(rules, view, card)
    if has_chains(rules):
        chain = move_chain(rules, view, card)
        if chain.moves or not options:
            return str(chain)
        return f"{chain} Meanwhile you can play {listing(options, 'or')}."
    if options:
        return f"{card} can move: {listing(options, 'or')}."
    index, count = min(places_of(view, card), key=lambda place: place[1])
    pile, where = view.piles[index], pile_name(view, index)
    row = tables_of(rules).rows_for(view, len(view.piles))[index]
    if row.kind == "home":
        return f"{card} is at home already."
    if liftable(row, pile) < count:
        above = listing(pile.face_up[1 - count :])
        return f"{card} cannot be lifted from under {above} in {where}."
    cells = ", and no cell has room" if view.cells and count == 1 else ""
    homes = ", and no home is ready for it" if view.homes and count == 1 else ""
    return f"{card} has nowhere to go: {build_rule(rules, card)}{cells}{homes}."


def _options(rules: Ruleset, view: View, card: Card) -> list[str]:
    return list(
        dict.fromkeys(
            format_move(rules, view, move)
            for move in rules.useful_moves(view)
            if isinstance(move, Transfer)
            and view.piles[move.source].face_up[-move.count] == card
        )
    )
