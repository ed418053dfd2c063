"""Putting into a player's words why the tables refuse a move."""

from __future__ import annotations

from collections.abc import Sequence

from ..._core.cards import Card, cards_in, format_cards
from ..._core.errors import quote
from ..._core.layout import Layout, View, pile_name, visible_cards
from ..._core.moves import DealStock, Transfer
from ..._core.words import counted, letter, listing
from ..fields import RuleFields
from ..movegen import accepted, liftable, stock_is_ready
from ..policies import Fill, Link, StockRule, in_words
from ..suits import renamed_for

ALREADY_WON = "the game is already won"
_MOST_NAMED = 8


def refusal(rules: RuleFields, position: Layout | View, move: object) -> str:
    """The words for a move that `movegen` has refused, from what a player sees."""
    if not isinstance(move, Transfer):
        return _deal_refusal(rules, position, move)
    piles = position.piles
    for index in (move.source, move.target):
        if not 0 <= index < len(piles):
            kind = "column" if len(piles) == len(position.tableau) else "pile"
            last = letter(len(piles) - 1)
            return f"there is no {kind} {letter(index)}: the {kind}s are a to {last}"
    rules = renamed_for(rules, visible_cards(position))
    return _source_refusal(rules, position, move) or _target_refusal(rules, position, move)


def _deal_refusal(rules: RuleFields, position: Layout | View, move: object) -> str:
    if not isinstance(move, DealStock):
        return f"{quote(move)} is not a move: parse_move makes one from text"
    if not position.stock_size:
        return "cannot deal: the stock is empty"
    if not position.tableau:
        return "cannot deal: there are no columns"
    if stock_is_ready(rules._tables, position):
        return "cannot deal yet: the stock is dealt only when no other move is left"
    match rules.stock_rule:
        case StockRule.REFILL:
            return "cannot deal: the stock only refills a column that has been emptied"
        case StockRule.WASTE:
            return "cannot deal: there is no waste"
        case StockRule.SKIP_KINGS:
            return "cannot deal: every column ends in a run from a king"
    empty = [letter(i) for i, pile in enumerate(position.tableau) if not pile]
    which = "column {} is" if len(empty) == 1 else "columns {} are"
    return (
        f"cannot deal while {which.format(listing(empty))} empty: "
        "every column must hold a card before the stock is dealt"
    )


def _source_refusal(
    rules: RuleFields, position: Layout | View, move: Transfer
) -> str | None:
    pile, name = position.piles[move.source], pile_name(position, move.source)
    row = rules._tables.rows_for(position, len(position.piles))[move.source]
    start = f"cannot move {counted(move.count, 'card')} from {name}"
    if move.count < 1:
        return "a move takes at least one card"
    if not pile:
        return f"{name} is empty"
    if move.count > len(pile):
        return f"{start}: it holds only {len(pile)}"
    if move.count > len(pile.face_up):
        return f"{start}: face-down cards cannot move"
    cards = pile.face_up[-move.count :]
    if move.source == move.target:
        return f"cannot move {cards[0]} onto its own {row.kind}"
    most = liftable(row, pile)
    if move.count <= most:
        return None
    if not row.gives:
        return f"cannot move {cards[0]} from {name}: cards there stay there"
    if row.kind != "column":
        return f"{start}: only its top card may move"
    return _lift_refusal(rules, cards, most)


def _lift_refusal(rules: RuleFields, cards: tuple[Card, ...], linked: int) -> str:
    start = f"cannot lift {format_cards(cards)}"
    if rules.lift == Link.ONE_CARD:
        return f"{start}: cards move one at a time"
    way = rules.lift and in_words(rules.lift)
    rule = f"cards move together only in a run {way}, and " if way else ""
    return f"{start}: {rule}{cards[-linked]} does not follow {cards[-linked - 1]}"


def _target_refusal(rules: RuleFields, position: Layout | View, move: Transfer) -> str:
    card = position.piles[move.source].face_up[-move.count]
    pile, name = position.piles[move.target], pile_name(position, move.target)
    row = rules._tables.rows_for(position, len(position.piles))[move.target]
    if pile and not pile.face_up:
        return f"cannot put {card} on the face-down card in {name}"
    if row.kind == "column":
        if pile:
            onto = pile.face_up[-1]
            return f"cannot put {card} on {onto} in {name}: {build_rule(rules, card)}"
        return f"cannot put {card} in empty {name}: {_fill_rule(rules)}"
    start = f"cannot put {card} {'in' if row.kind == 'cell' else 'on'} {name}"
    if row.kind == "reserve":
        return f"{start}: a reserve never takes a card"
    if row.kind == "waste":
        return f"{start}: it takes cards only from the stock"
    if move.count > 1:
        return f"{start} with the cards on it: a {row.kind} takes one card at a time"
    wanted = cards_in(accepted(row, pile))
    if wanted:
        return f"{start}: it {'needs' if pile else 'starts with'} {_choice(wanted)}"
    if row.kind == "cell" and pile:
        return f"{start}: it already holds {pile.face_up[-1]}"
    return f"{start}: it takes no more cards"


def _choice(cards: Sequence[Card]) -> str:
    if len(cards) > 2 * _MOST_NAMED:
        return listing(
            [*cards[:_MOST_NAMED], f"one of {len(cards) - _MOST_NAMED} more"], "or"
        )
    return listing(cards, "or")


def build_rule(rules: RuleFields, card: Card) -> str:
    """Where in the tableau a card may go."""
    way = in_words(rules.build)
    rule = f"cards build {way}, so " if way else ""
    if targets := rules._tables.targets_of(card):
        return f"{rule}{card} needs {_choice(targets)}"
    if rules._tables.may_fill(card):
        only = "on no card, but" if rules._tables.side_piles else "only"
        return f"{rule}{card} goes {only} into an empty column"
    return f"{rule}{card} goes on no card"


def _fill_rule(rules: RuleFields) -> str:
    allowed = cards_in(rules._tables.fill)
    if not allowed:
        return "empty columns stay empty"
    if rules.fill == Fill.KING and allowed[0].rank == 13:
        return "only a king may go there"
    return f"only {_choice(allowed)} may go there"
