"""Moving a mixed run a piece at a time, through cells and empty columns."""

from __future__ import annotations

import contextlib
import functools
import math
from collections.abc import Iterator

import attrs

from .._core.cards import Card
from .._core.errors import IllegalMoveError
from .._core.layout import Layout, View
from .._core.moves import Move, Transfer
from .._core.refusal import Refusal, RefusalKind
from .._core.words import counted
from .arguments import takes_position
from .interface import tables_of
from .lookahead import foresee
from .ruleset import Ruleset, illegal
from .tables import Tables

_MOST_PIECES = 32


@takes_position
def expand_move(
    rules: Ruleset, position: Layout | View, move: Transfer
) -> tuple[Transfer, ...]:
    """Plain moves that carry a built run to another column, and leave all else as it is.

    The run goes a piece at a time, by way of cells and empty columns, in as few moves
    as that allows. A move that is legal as it stands comes back alone.

    >>> layout = sf.parse_layout("a: 8H 7S\\nb: 9C\\nc:")
    >>> print(*sf.expand_move(sf.SIMPLE_SIMON, layout, sf.Transfer(0, 1, 2)))
    a>c:1 a>b:1 c>b:1

    Raises:
        IllegalMoveError: If the cards are no run, do not fit there, or lack room.
    """
    view, tables = position.view(), tables_of(rules)
    reason = rules.why_not(view, move)
    if reason is None:
        return (move,)
    pieces = _pieces(tables, view, move)
    if not 1 < len(pieces) <= _MOST_PIECES:
        raise illegal(reason, view, move)
    router = _Router(tables, view, move, pieces)
    lowest = Transfer(move.source, move.target, len(pieces[0]))
    if reason := rules.why_not(router.bared(), lowest):
        raise illegal(reason, view, move)
    steps = router.route()
    if not steps:
        places = "cells and columns" if view.cells else "columns"
        cards = f"{pieces[0][0]} with the {counted(move.count - 1, 'card')} on it"
        words, piles = (
            f"cannot move {cards}: too few {places} are empty",
            (move.source, move.target),
        )
        raise illegal(Refusal(words, RefusalKind.NO_ROOM, pieces[0][:1], piles), view, move)
    for step in steps:  # a hook, or a run that leaves on the way, may spoil them
        if reason := rules.why_not(view, step):
            raise illegal(reason, position, move)
        view, _ = foresee(rules, view, step)
    return steps


def plain_moves(rules: Ruleset, position: Layout | View, move: Move) -> tuple[Move, ...]:
    """`expand_move`, for any kind of move."""
    return expand_move(rules, position, move) if isinstance(move, Transfer) else (move,)


def supermoves(rules: Ruleset, view: View) -> list[Transfer]:
    """The transfers that are not legal as they stand, but that `expand_move` can make."""
    tables, found = tables_of(rules), []
    for source, pile in enumerate(view.tableau):
        cards = pile.face_up
        for count in range(tables.lift_length(cards) + 1, len(cards) + 1):
            if not _pieces(tables, view, Transfer(source, 0 if source else 1, count)):
                break
            for target, other in enumerate(view.tableau):
                if not other.face_up or tables.builds_on(cards[-count], other.face_up[-1]):
                    move = Transfer(source, target, count)
                    with contextlib.suppress(IllegalMoveError):
                        if len(expand_move(rules, view, move)) > 1:
                            found.append(move)
    return found


def _pieces(tables: Tables, view: View, move: object) -> list[tuple[Card, ...]]:
    """The stretches that can be lifted, most buried first, if the cards are a built run."""
    columns = range(len(view.tableau))
    if not (
        isinstance(move, Transfer)
        and move.source in columns
        and move.target in columns
        and move.source != move.target
        and 0 < move.count <= len(view.tableau[move.source].face_up)
    ):
        return []
    cards = view.tableau[move.source].face_up[-move.count :]
    pieces: list[tuple[Card, ...]] = []
    while cards:
        length = tables.lift_length(cards)
        cards, piece = cards[:-length], cards[-length:]
        if cards and not tables.builds_on(piece[0], cards[-1]):
            return []
        pieces.insert(0, piece)
    return pieces


class _Router:
    """Sets the upper pieces aside, moves the rest, and brings them after."""

    def __init__(
        self, tables: Tables, view: View, move: Transfer, pieces: list[tuple[Card, ...]]
    ) -> None:
        self.tables, self.view, self.move, self.pieces = tables, view, move, pieces
        self.best = functools.cache(self._best)

    def bared(self) -> View:
        """The view with only the lowest piece left on the source."""
        columns, source = list(self.view.tableau), self.view.tableau[self.move.source]
        kept = source.face_up[: len(self.pieces[0]) - self.move.count]
        columns[self.move.source] = attrs.evolve(source, face_up=kept)
        return attrs.evolve(self.view, tableau=columns)

    def route(self) -> tuple[Transfer, ...]:
        """The moves, or none if there is too little room."""
        view, move = self.view, self.move
        rows = self.tables.rows_for(view, len(view.piles))
        cells = [
            index
            for index, cell in enumerate(view.cells, len(view.tableau))
            if rows[index].empty
            for _ in range(min(rows[index].capacity - len(cell), move.count))
        ][: move.count]
        spare = [i for i, pile in enumerate(view.tableau) if not pile and i != move.target]
        if self.best(0, len(self.pieces), len(cells), len(spare))[0] == math.inf:
            return ()
        return tuple(
            self._moves(0, len(self.pieces), move.source, move.target, cells, spare)
        )

    def _best(self, first: int, end: int, cells: int, columns: int) -> tuple[float, int]:
        """The fewest moves for some pieces, and where to split them: at `end` for cells."""
        if end - first == 1:
            return 1, first
        ways = [(math.inf, first)]
        if (size := len(self.pieces[end - 1])) <= cells:
            ways.append(
                (2 * size + self.best(first, end - 1, cells - size, columns)[0], end)
            )
        for split in range(first + 1, end) if columns else ():
            if self.tables.may_fill(self.pieces[split][0]):
                upper = self.best(split, end, cells, columns - 1)[0]
                ways.append(
                    (2 * upper + self.best(first, split, cells, columns - 1)[0], split)
                )
        return min(ways, key=lambda way: way[0])

    def _moves(
        self,
        first: int,
        end: int,
        source: int,
        target: int,
        cells: list[int],
        spare: list[int],
    ) -> Iterator[Transfer]:
        _, split = self.best(first, end, len(cells), len(spare))
        size = len(self.pieces[end - 1])
        if split == first:
            yield Transfer(source, target, size)
        elif split == end:
            yield from (Transfer(source, cell) for cell in cells[:size])
            yield from self._moves(first, end - 1, source, target, cells[size:], spare)
            yield from (Transfer(cell, target) for cell in reversed(cells[:size]))
        else:
            aside, *others = spare
            yield from self._moves(split, end, source, aside, cells, others)
            yield from self._moves(first, split, source, target, cells, others)
            yield from self._moves(split, end, aside, target, cells, others)
