"""Putting into a player's words why the tables refuse a move."""

from __future__ import annotations

from collections.abc import Sequence

from ..._core.cards import Card, cards_in, format_cards
from ..._core.errors import quote
from ..._core.layout import Layout, View, pile_name, visible_cards
from ..._core.moves import DealStock, Transfer
from ..._core.refusal import Refusal, RefusalKind
from ..._core.words import counted, letter, listing
from ..fields import RuleFields
from ..movegen import accepted, is_barred, liftable, stock_is_ready
from ..policies import Fill, Link, StockRule, in_words
from ..suits import renamed_for

_Kind = RefusalKind
ALREADY_WON = Refusal("the game is already won", _Kind.ALREADY_WON)
_MOST_NAMED = 8


def refusal(rules: RuleFields, position: Layout | View, move: object) -> Refusal:
    """The words for a move that `movegen` has refused, from what a player sees."""
    if not isinstance(move, Transfer):
        return _deal_refusal(rules, position, move)
    piles = position.piles
    for index in (move.source, move.target):
        if not 0 <= index < len(piles):
            kind = "column" if len(piles) == len(position.tableau) else "pile"
            last = letter(len(piles) - 1)
            words = f"there is no {kind} {letter(index)}: the {kind}s are a to {last}"
            return Refusal(words, _Kind.NOT_A_MOVE)
    rules = renamed_for(rules, visible_cards(position))
    found = _source_refusal(rules, position, move) or _target_refusal(rules, position, move)
    found.piles = move.source, move.target
    return found


def _deal_refusal(rules: RuleFields, position: Layout | View, move: object) -> Refusal:
    if not isinstance(move, DealStock):
        words = f"{quote(move)} is not a move: parse_move makes one from text"
        return Refusal(words, _Kind.NOT_A_MOVE)
    if stock_is_ready(rules._tables, position):
        words = "cannot deal yet: the stock is dealt only when no other move is left"
        return Refusal(words, _Kind.CANNOT_DEAL)
    if not position.stock_size:
        words = "cannot deal: the stock is empty"
        if rules.stock_rule is StockRule.DRAW and any(position.waste):
            passes = rules.stock_passes
            words += (
                f", and is gone through only {f'{passes} times' if passes != 1 else 'once'}"
            )
        return Refusal(words, _Kind.STOCK_EMPTY)
    empty = [i for i, pile in enumerate(position.tableau) if not pile]
    if rules.stock_rule is StockRule.FORBID and empty:
        which = "column {} is" if len(empty) == 1 else "columns {} are"
        words = (
            f"cannot deal while {which.format(listing(map(letter, empty)))} empty: "
            "every column must hold a card before the stock is dealt"
        )
        return Refusal(words, _Kind.COLUMN_EMPTY, piles=empty)
    cause = {
        StockRule.REFILL: "the stock only refills a column that has been emptied",
        StockRule.SKIP_KINGS: "every column ends in a run from a king",
    }.get(rules.stock_rule, "there is no waste")
    cause = cause if position.tableau else "there are no columns"
    return Refusal(f"cannot deal: {cause}", _Kind.CANNOT_DEAL)


def _source_refusal(
    rules: RuleFields, position: Layout | View, move: Transfer
) -> Refusal | None:
    pile, name = position.piles[move.source], pile_name(position, move.source)
    row = rules._tables.rows_for(position, len(position.piles))[move.source]
    start = f"cannot move {counted(move.count, 'card')} from {name}"
    if move.count < 1:
        return Refusal("a move takes at least one card", _Kind.NOT_A_MOVE)
    if move.count > len(pile):
        words = f"{start}: it holds only {len(pile)}" if pile else f"{name} is empty"
        return Refusal(words, _Kind.NOT_A_MOVE)
    if move.count > len(pile.face_up):
        return Refusal(f"{start}: face-down cards cannot move", _Kind.FACE_DOWN)
    cards, most = pile.face_up[-move.count :], liftable(row, pile)
    if move.source == move.target:
        words = f"cannot move {cards[0]} onto its own {row.kind}"
        return Refusal(words, _Kind.NOT_A_MOVE, cards[:1])
    if not row.gives:
        words = f"cannot move {cards[0]} from {name}: cards there stay there"
    elif move.count > most and row.kind != "column":
        words = f"{start}: only its top card may move"
    elif move.count > most:
        words = _lift_refusal(rules, cards, most)
    elif move.count > rules._tables.lift_limit:
        words = f"{start}: at most {rules.lift_limit} may move together"
    elif is_barred(rules._tables, position, move):
        words = f"{start}: only its last card or all of them may move"
    else:
        return None
    return Refusal(words, _Kind.CANNOT_LIFT, cards[:1])


def _lift_refusal(rules: RuleFields, cards: tuple[Card, ...], linked: int) -> str:
    start = f"cannot lift {format_cards(cards)}"
    if rules.lift == Link.ONE_CARD:
        return f"{start}: cards move one at a time"
    way = rules.lift and in_words(rules.lift)
    rule = f"cards move together only in a run {way}, and " if way else ""
    return f"{start}: {rule}{cards[-linked]} does not follow {cards[-linked - 1]}"


def _target_refusal(rules: RuleFields, position: Layout | View, move: Transfer) -> Refusal:
    card = position.piles[move.source].face_up[-move.count]
    pile, name = position.piles[move.target], pile_name(position, move.target)
    row = rules._tables.rows_for(position, len(position.piles))[move.target]
    cards, start = (card, *pile.face_up[-1:]), f"cannot put {card}"
    if pile and not pile.face_up:
        return Refusal(f"{start} on the face-down card in {name}", _Kind.FACE_DOWN, cards)
    if row.kind == "column" and pile:
        words = f"{start} on {cards[1]} in {name}: {build_rule(rules, card)}"
        return Refusal(
            words, _Kind.CANNOT_BUILD, cards, needs=rules._tables.targets_of(card)
        )
    if row.kind == "column":
        words = f"{start} in empty {name}: {_fill_rule(rules)}"
        return Refusal(words, _Kind.CANNOT_FILL, cards, needs=cards_in(rules._tables.fill))
    start += f" {'in' if row.kind == 'cell' else 'on'} {name}"
    wanted = cards_in(accepted(row, pile))
    if row.kind == "reserve":
        words = f"{start}: a reserve never takes a card"
    elif row.kind == "waste" and row.gives:
        words = f"{start}: it takes cards only from the stock"
    elif move.count > 1:
        words = f"{start} with the cards on it: a {row.kind} takes one card at a time"
    elif row.kind == "home" and (own := _home_refusal(rules, position, move)):
        return own
    elif wanted:
        words = f"{start}: it {'needs' if pile else 'starts with'} {_choice(wanted)}"
        kind = _Kind.NOT_DUE if row.kind == "home" else _Kind.CANNOT_BUILD
        return Refusal(words, kind, cards, needs=wanted)
    elif row.kind == "cell" and pile:
        words = f"{start}: it already holds {cards[1]}"
    else:
        words = f"{start}: it takes no more cards"
    return Refusal(words, _Kind.NO_ROOM, cards)


def _home_refusal(
    rules: RuleFields, position: Layout | View, move: Transfer
) -> Refusal | None:
    """For a card aimed at the home of another suit: what its own suit is waiting for."""
    piles, card = position.piles, position.piles[move.source].face_up[-1]
    rows = rules._tables.rows_for(position, len(piles))
    needs = {
        index: [c for c in cards_in(accepted(row, piles[index])) if c.suit is card.suit]
        for index, row in enumerate(rows)
        if row.kind == "home"
    }
    wanted = sorted({other for cards in needs.values() for other in cards})
    if needs[move.target] or not wanted:
        return None
    if card in wanted:
        home = next(index for index, cards in needs.items() if card in cards)
        words = (
            f"cannot put {card} on home {letter(move.target)}: its own is {letter(home)}"
        )
    else:
        words = (
            f"cannot send {card} home yet: {card.suit.name.lower()} need {_choice(wanted)}"
        )
    return Refusal(words, _Kind.NOT_DUE, [card], needs=wanted)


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
