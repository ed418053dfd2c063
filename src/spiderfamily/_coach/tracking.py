"""Where each card of a game has gone, whether or not anyone has seen its face."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice
from typing import TypeAlias

import attrs

from .._boards.slots import Board, Slot
from .._core.cards import Card
from .._core.events import Event, rewind
from .._core.layout import View
from .._core.moves import Move
from .._rules.hidden_cards import STOCK
from .._rules.ruleset import Ruleset
from .._rules.supermoves import plain_moves

Place: TypeAlias = tuple[int, int]
Faces: TypeAlias = Sequence[Card | None]  # of each numbered card, where it is known


@attrs.frozen(slots=False)
class Tracked:
    """A position whose cards are numbered by where they were at the start.

    Attributes:
        shape: The position with the faces that were known when it was reached.
        piles: The numbers of the cards in each pile.
        stock: The numbers of the stock's cards.
    """

    shape: Board
    piles: tuple[tuple[int, ...], ...]
    stock: tuple[int, ...]

    @staticmethod
    def start(board: Board) -> Tracked:
        """Number the cards in the order of `Board.cards`."""
        numbers = count()
        piles = tuple(tuple(islice(numbers, len(pile))) for pile in board.piles)
        return Tracked(board, piles, tuple(islice(numbers, len(board.stock))))

    @functools.cached_property
    def view(self) -> View:
        return self.shape.view()

    def board(self, faces: Faces) -> Board:
        piles = [
            tuple(Slot(faces[n], slot.down) for n, slot in zip(numbers, pile, strict=True))
            for numbers, pile in zip(self.piles, self.shape.piles, strict=True)
        ]
        stock = tuple(faces[number] for number in self.stock)
        seen = zip(self.shape.seen_stock, stock, strict=False)
        return attrs.evolve(
            self.shape.with_piles(piles),
            stock=stock,
            seen_stock=tuple(was_seen and card for was_seen, card in seen),
        )

    def places(self) -> Iterator[tuple[Place, int, bool]]:
        """Each card's place, its number, and whether it is out of sight."""
        for index, pile in enumerate(self.shape.piles):
            for place, slot in enumerate(pile):
                yield (index, place), self.piles[index][place], slot.down
        for place, number in enumerate(self.stock):
            yield (STOCK, place), number, True

    def untold(self, faces: Faces) -> dict[Place, int]:
        """The cards that show, but whose faces are not known."""
        return {at: n for at, n, hidden in self.places() if not hidden and faces[n] is None}

    def after(self, rules: Ruleset, move: Move, faces: Faces) -> Tracked:
        """The position after a move, which may be a supermove.

        If it has untold cards it is provisional, since they may yet finish a run.
        """
        layout = self.board(faces).layout()
        moves = plain_moves(rules, layout, move)
        events: list[Event] = []
        for plain in moves:
            step = rules.step(layout, plain)
            layout = step.after
            events += step.events
        end = Tracked.start(Board.of(layout))
        # Carry the new numbers back through the events, to meet the old ones.
        piles, stock = list(map(list, end.piles)), list(end.stock)
        rewind(events, piles, stock, [[-1] * len(run) for run in layout.foundations])
        old = dict(zip(chain(*piles, stock), chain(*self.piles, self.stock), strict=True))

        def renumbered(numbers: Iterable[int]) -> tuple[int, ...]:
            return tuple(old[number] for number in numbers)

        return Tracked(end.shape, tuple(map(renumbered, end.piles)), renumbered(end.stock))
