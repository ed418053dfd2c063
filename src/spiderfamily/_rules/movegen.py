"""Listing the moves that the tables allow."""

from collections.abc import Sequence

from .._layout import Layout, Pile, PileView, View
from .._moves import DEAL, Move, Transfer
from .policies import EVERY_CARD, StockRule
from .tables import Tables


class _Transfers(dict[tuple[int, int, int], Transfer]):
    """Each transfer made once: looking one up is faster than making it."""

    def __missing__(self, key: tuple[int, int, int]) -> Transfer:
        move = self[key] = Transfer(*key)
        return move


TRANSFERS = _Transfers()


def list_moves(tables: Tables, position: Layout | View) -> list[Move]:
    """The moves by source, then count, then target, with the deal last."""
    takes, lift = tables.takes, tables.lift
    piles: Sequence[Pile | PileView] = position.tableau
    targets = []  # each column with the mask of the cards that it accepts
    wanted = 0
    has_empty = False
    for column, pile in enumerate(piles):
        if pile.face_up:
            accepted = takes[pile.face_up[-1]._index]
        elif pile.hidden:
            continue
        else:
            accepted = tables.fill
            has_empty = True
        wanted |= accepted
        targets.append((column, accepted))

    moves: list[Move] = []
    for source, pile in enumerate(piles):
        count = 0
        carriers = EVERY_CARD
        for card in reversed(pile.face_up):
            if lift:
                if not carriers & card._bit:
                    break
                carriers = lift[card._index]
            count += 1  # noqa: SIM113 (enumerate is slower here)
            if card._bit & wanted:
                bit = card._bit
                for target, accepted in targets:
                    if bit & accepted and target != source:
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
