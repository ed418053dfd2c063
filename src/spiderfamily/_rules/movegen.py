"""Listing the moves that the tables allow."""

from .._layout import Layout, View
from .._moves import DEAL, Move, Transfer
from .policies import StockRule
from .tables import Tables


class _Transfers(dict[tuple[int, int, int], Transfer]):
    """Each transfer made once: looking one up is faster than making it."""

    def __missing__(self, key: tuple[int, int, int]) -> Transfer:
        move = self[key] = Transfer(*key)
        return move


TRANSFERS = _Transfers()


def list_moves(tables: Tables, position: Layout | View) -> list[Move]:
    """The moves by source, then count, then target, with the deal last."""
    kind_of, kinds_taken, kinds_filling = tables.kinds
    lift, piles = tables.lift, position.tableau
    targets: list[tuple[int, ...]] = [()] * len(kind_of)  # the columns open to each kind
    has_empty = False
    for column, pile in enumerate(piles):
        if pile.face_up:
            for kind in kinds_taken[pile.face_up[-1]._index]:
                targets[kind] += (column,)
        elif not pile.hidden:
            has_empty = True
            for kind in kinds_filling:
                targets[kind] += (column,)

    moves: list[Move] = []
    for source, pile in enumerate(piles):
        cards = pile.face_up
        count = 0
        for card in reversed(cards):
            if lift and count and not lift[cards[-count]._index] & card._bit:
                break
            count += 1  # noqa: SIM113 (enumerate is slower here)
            if targets[kind_of[card._index]]:
                for target in targets[kind_of[card._index]]:
                    if target != source:
                        moves.append(TRANSFERS[source, target, count])

    blocked = has_empty and tables.stock_rule is StockRule.FORBID
    if position.stock_size and position.tableau and not blocked:
        moves.append(DEAL)
    return moves


def is_idle_swap(position: Layout | View, move: Move) -> bool:
    """Whether a move only takes a whole column to an empty one, with no stock left."""
    return (
        isinstance(move, Transfer)
        and not position.stock_size
        and not position.tableau[move.target]
        and move.count == len(position.tableau[move.source])
    )
