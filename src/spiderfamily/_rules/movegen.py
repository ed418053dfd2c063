"""Which moves the tables allow.

`accepted`, `liftable` and `dealt_piles` are the rules, and `refusals` only finds the words.
For columns, `list_transfers` reads the same row without them, as that halves the cost
of a move. `check_ruleset` holds it to them.
"""

from __future__ import annotations

import operator
from collections.abc import Iterable, Sequence
from typing import cast

from .._core.layout import Layout, View, waste_of
from .._core.moves import DEAL, DealStock, Move, Transfer
from .._core.piles import AnyPile
from .policies import StockRule
from .tables import PileRule, Tables, linked_length


class _Transfers(dict[tuple[int, int, int], Transfer]):
    """Each transfer made once: looking one up is faster than making it."""

    def __missing__(self, key: tuple[int, int, int]) -> Transfer:
        move = self[key] = Transfer(*key)
        return move


class _Fans(dict[tuple[int, int, int], tuple[Transfer, ...]]):
    """The transfers of so many cards from one source to each of a mask of targets."""

    def __missing__(self, key: tuple[int, int, int]) -> tuple[Transfer, ...]:
        if len(self) >= _MOST_FANS:
            self.clear()
        source, count, mask = key
        targets = [i for i in range(mask.bit_length()) if mask >> i & 1 and i != source]
        fan = self[key] = tuple([TRANSFERS[source, target, count] for target in targets])
        return fan


TRANSFERS, _FANS = _Transfers(), _Fans()
_MOST_FANS = 50_000
_ALLOW = StockRule.ALLOW  # looking up a member of an enum is slow
IN_ORDER = operator.attrgetter("source", "count", "target")


def accepted(row: PileRule, pile: AnyPile) -> int:
    """The mask of the cards that may be put on a pile."""
    if cards := pile.face_up:
        return row.takes[cards[-1]._index] if len(cards) < row.capacity else 0
    return 0 if pile.hidden else row.empty


def liftable(row: PileRule, pile: AnyPile) -> int:
    """The most cards that may be taken off a pile together."""
    if row.lift is None:
        return len(pile.face_up)
    return linked_length(row.lift, pile.face_up) if row.gives else 0


def dealt_piles(tables: Tables, piles: Sequence[AnyPile], like: Layout | View) -> list[int]:
    """The piles that one pass of a deal gives a card, while the stock lasts."""
    columns = range(len(like.tableau))
    match tables.stock_rule:
        case StockRule.ALLOW | StockRule.FORBID:
            return list(columns)
        case StockRule.SKIP:
            return [i for i in columns if piles[i]] or list(columns[:1])
        case StockRule.SKIP_KINGS:
            return [i for i in columns if not _ends_in_kings_run(tables, piles[i])]
        case StockRule.WASTE | StockRule.DRAW if like.waste:
            return [waste_of(like)]
    return []


def _ends_in_kings_run(tables: Tables, pile: AnyPile) -> bool:
    link = (*(tables.column.lift or tables.build), 0)  # the last is for an unknown card
    length = linked_length(link, pile.face_up)
    return any(map(tables.is_king, pile.face_up[len(pile.face_up) - length :]))


def can_be_dealt(tables: Tables, position: Layout | View) -> bool:
    """Whether a deal would move a card, be it allowed or not."""
    if not position.stock_size:
        return can_turn_waste(tables, position)
    return bool(dealt_piles(tables, position.piles, position))


def can_turn_waste(tables: Tables, position: Layout | View) -> bool:
    """Whether the waste has cards, and a pass is left."""
    has_pass = tables.passes is None or position.redeals + 1 < tables.passes
    return has_pass and any(position.waste)


def stock_is_ready(tables: Tables, position: Layout | View) -> bool:
    """Whether the stock may be dealt, if it need not wait for other moves."""
    if not position.stock_size:
        return can_turn_waste(tables, position)
    if tables.stock_rule is _ALLOW:
        return bool(position.tableau)
    if tables.stock_rule is StockRule.FORBID and not all(position.tableau):
        return False
    return bool(dealt_piles(tables, position.piles, position))


def holds_up_stock(tables: Tables, position: Layout | View, moves: Iterable[Move]) -> bool:
    """Whether any of these moves must be made before a stock that comes last.

    A move that could be made over and over to no end does not count: shifting a whole
    pile to an empty one like it, or taking a card back from a home.
    """
    if not tables.stock_last:
        return False
    first_home = len(position.piles) - len(position.homes)
    return any(
        isinstance(move, Transfer)
        and move.source < first_home
        and not _shifts_whole_pile(tables, position, move)
        for move in moves
    )


def list_transfers(tables: Tables, position: Layout | View) -> list[Move]:
    """The transfers by source, then count, then target."""
    kind_of, kinds_taken, kinds_filling = tables.kinds
    lift, columns = tables.column.lift, position.tableau
    targets = [0] * 52  # for each kind, a mask of the columns that are open to it
    column = 1
    for pile in columns:
        if cards := pile.face_up:
            for kind in kinds_taken[cards[-1]._index]:
                targets[kind] += column
        elif not pile.hidden:
            for kind in kinds_filling:
                targets[kind] += column
        column += column

    moves: list[Move] = []
    source = 0
    for pile in columns:
        count = 0
        if lift is None:  # the longest loop of all, so here each card is its own kind
            for card in reversed(pile.face_up):
                count += 1
                if targets[card._index]:
                    moves += _FANS[source, count, targets[card._index]]
        else:
            carriers = -1
            for card in reversed(pile.face_up):
                if not carriers & card._bit:
                    break
                count, carriers = count + 1, lift[card._index]
                if mask := targets[kind_of[card._index]]:
                    moves += _FANS[source, count, mask]
        source += 1
    if tables.bars_lifts:
        moves = [m for m in moves if not is_barred(tables, position, cast(Transfer, m))]
    if len(position.piles) > source:
        _add_other_piles(tables, position, targets, moves)
    return moves


def is_barred(tables: Tables, position: Layout | View, move: Transfer) -> bool:
    """Whether a move lifts too many cards, or only some where it must lift all."""
    splits = 1 < move.count < len(position.piles[move.source].face_up)
    return move.count > tables.lift_limit or (tables.lift_whole and splits)


def _add_other_piles(
    tables: Tables, position: Layout | View, targets: list[int], moves: list[Move]
) -> None:
    """Add the transfers that start or end beside the columns. Each takes one card."""
    piles, columns = position.piles, len(position.tableau)
    rows, kind_of = tables.rows_for(position, len(piles)), tables.kinds.of_card
    tops, every = [], 0
    for source, pile in enumerate(piles):
        if pile.face_up and rows[source].gives:
            card = pile.face_up[-1]
            tops.append((source, card._bit))
            every |= card._bit
            if source >= columns and (mask := targets[kind_of[card._index]]):
                moves += _FANS[source, 1, mask]
    for target in range(columns, len(piles)):
        if mask := accepted(rows[target], piles[target]) & every:
            for source, bit in tops:
                if mask & bit and source != target:
                    moves.append(TRANSFERS[source, target, 1])
    moves.sort(key=IN_ORDER)


def list_moves(tables: Tables, position: Layout | View) -> list[Move]:
    """The transfers, then the deal. There are none after a win."""
    if tables.movable_when_won and tables.is_won(position):
        return []
    moves = list_transfers(tables, position)
    waits = tables.stock_last and holds_up_stock(tables, position, moves)
    if (
        (position.stock_size or position.waste)
        and not waits
        and stock_is_ready(tables, position)
    ):
        moves.append(DEAL)
    return moves


def fits(tables: Tables, position: Layout | View, move: Transfer) -> bool:
    """Whether a transfer is among `list_transfers`."""
    piles = position.piles
    source, target, count = move.source, move.target, move.count
    columns = len(position.tableau)
    if 0 <= source < columns and 0 <= target < columns:
        giving = taking = tables.column
    elif count == 1 and 0 <= source < len(piles) and 0 <= target < len(piles):
        rows = tables.rows_for(position, len(piles))
        giving, taking = rows[source], rows[target]
    else:
        return False
    giver = piles[source]
    return (
        source != target
        and 0 < count <= liftable(giving, giver)
        and accepted(taking, piles[target]) & giver.face_up[-count]._bit != 0
        and not (tables.bars_lifts and is_barred(tables, position, move))
    )


def is_legal(tables: Tables, position: Layout | View, move: object) -> bool:
    """Whether a move is among `list_moves`."""
    if tables.movable_when_won and tables.is_won(position):
        return False
    if isinstance(move, Transfer):
        return fits(tables, position, move)
    if not isinstance(move, DealStock) or not stock_is_ready(tables, position):
        return False
    return not tables.stock_last or DEAL in list_moves(tables, position)


def _shifts_whole_pile(tables: Tables, position: Layout | View, move: Transfer) -> bool:
    piles = position.piles
    if piles[move.target] or move.count != len(piles[move.source]):
        return False
    rows = tables.rows_for(position, len(piles))
    source, target = rows[move.source], rows[move.target]
    return (source.kind, source.alike) == (target.kind, target.alike)


def is_idle_swap(tables: Tables, position: Layout | View, move: Move) -> bool:
    """Whether a move only takes a whole pile to an empty one that is just like it.

    Columns are alike only if the stock will not be dealt onto them.
    """
    if not isinstance(move, Transfer):
        return False
    dealt_to = position.stock_size and not tables.has_waste
    if dealt_to and move.source < len(position.tableau):
        return False
    return _shifts_whole_pile(tables, position, move)
