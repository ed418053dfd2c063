"""Checking one move against the tables, and saying which rule it breaks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._cards import Card, cards_in, format_cards
from .._errors import quote
from .._layout import Layout, View
from .._moves import DealStock, Move, Transfer
from .._words import counted, letter, listing
from .policies import Fill, StockRule, in_words
from .tables import linked_length

if TYPE_CHECKING:
    from .ruleset import Ruleset


def refusal(rules: Ruleset, position: Layout | View, move: Move) -> str | None:
    """Why the tables refuse a move, from what a player sees, or None."""
    if not isinstance(move, Transfer):
        return _deal_refusal(rules, position, move)
    tableau = position.tableau
    source, target, count = move.source, move.target, move.count
    if not (0 <= source < len(tableau) and 0 <= target < len(tableau)):
        missing = target if 0 <= source < len(tableau) else source
        return (
            f"there is no column {letter(missing)}: "
            f"the columns are a to {letter(len(tableau) - 1)}"
        )
    cards = tableau[source].face_up
    if not 0 < count <= len(cards):
        return _count_refusal(position, move)
    card = cards[-count]
    if source == target:
        return f"cannot move {card} onto its own column"
    tables = rules._tables
    if count > 1 and tables.lift and linked_length(tables.lift, cards) < count:
        return _lift_refusal(rules, cards[-count:], linked_length(tables.lift, cards))
    under = tableau[target].face_up
    if under:
        if not tables.build[card._index] & under[-1]._bit:
            return (
                f"cannot put {card} on {under[-1]} in column {letter(target)}: "
                + build_rule(rules, card)
            )
    elif tableau[target].hidden:
        return f"cannot put {card} on the face-down card in column {letter(target)}"
    elif not tables.fill & card._bit:
        return f"cannot put {card} in empty column {letter(target)}: {_fill_rule(rules)}"
    return None


def _deal_refusal(rules: Ruleset, position: Layout | View, move: object) -> str | None:
    if not isinstance(move, DealStock):
        return f"{quote(move)} is not a move: parse_move makes one from text"
    if not position.stock_size:
        return "cannot deal: the stock is empty"
    if not position.tableau:
        return "cannot deal: there are no columns"
    empty = [letter(i) for i, pile in enumerate(position.tableau) if not pile]
    if empty and rules.stock_rule is StockRule.FORBID:
        which = "column {} is" if len(empty) == 1 else "columns {} are"
        return (
            f"cannot deal while {which.format(listing(empty))} empty: "
            "every column must hold a card before the stock is dealt"
        )
    return None


def _count_refusal(position: Layout | View, move: Transfer) -> str:
    pile, name = position.tableau[move.source], letter(move.source)
    if move.count < 1:
        return "a move takes at least one card"
    if not pile:
        return f"column {name} is empty"
    start = f"cannot move {counted(move.count, 'card')} from column {name}"
    if move.count > len(pile):
        return f"{start}: it holds only {len(pile)}"
    return f"{start}: face-down cards cannot move"


def _lift_refusal(rules: Ruleset, cards: tuple[Card, ...], linked: int) -> str:
    way = rules.lift and in_words(rules.lift)
    rule = f"cards move together only in a run {way}, and " if way else ""
    return (
        f"cannot lift {format_cards(cards)}: "
        f"{rule}{cards[-linked]} does not follow {cards[-linked - 1]}"
    )


def build_rule(rules: Ruleset, card: Card) -> str:
    way = in_words(rules.build)
    rule = f"cards build {way}, so " if way else ""
    targets = cards_in(rules._tables.build[card._index])
    if targets:
        return f"{rule}{card} needs {listing(targets, 'or')}"
    if rules._tables.fill & card._bit:
        return f"{rule}{card} goes only into an empty column"
    return f"{rule}{card} goes on no card"


def _fill_rule(rules: Ruleset) -> str:
    allowed = cards_in(rules._tables.fill)
    if not allowed:
        return "empty columns stay empty"
    if rules.fill == Fill.KING and rules.deck.ranks == 13:
        return "only a king may go there"
    return f"only {listing(allowed, 'or')} may go there"
