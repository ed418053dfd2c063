"""Where the arrows of a move or of an explanation begin and end."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Protocol, TypeAlias, runtime_checkable

from .._core.cards import Card
from .._core.errors import InvalidArgumentError, quote
from .._core.moves import DealStock, Move, Transfer
from .canvas import Canvas
from .places import slot


@runtime_checkable
class Diagram(Protocol):
    """An explanation that can be drawn, such as a move chain or a deadlock."""

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards to light up."""

    def _arrows(self) -> Iterable[tuple[Card, Card | None]]:
        """Each card with its target, which is None for an empty column."""


Arrow: TypeAlias = Move | Diagram


def draw_arrows(canvas: Canvas, marks: Iterable[Arrow]) -> None:
    for mark in marks:
        for start, end in _ends(canvas, mark):
            canvas.draw_arrow(start, end)


def _ends(canvas: Canvas, mark: Arrow) -> Iterator[tuple[str, str]]:
    places = canvas.places
    if isinstance(mark, DealStock):
        waste = [place for place in places if place.kind == "waste"]
        yield from [("stock", place.top_slot) for place in (waste or places)[:1]]
    elif isinstance(mark, Transfer):
        piles = range(len(places))
        if not (
            mark.source in piles
            and mark.target in piles
            and 0 < mark.count <= len(places[mark.source].pile)
        ):
            raise InvalidArgumentError(f"arrows: {mark} does not fit this layout")
        depth = len(places[mark.source].pile) - mark.count
        yield slot(mark.source, depth), places[mark.target].top_slot
    elif isinstance(mark, Diagram):
        empty = [p.top_slot for p in places if p.kind == "column" and not p.pile]
        for card, onto in mark._arrows():
            ends = canvas.slots_of.get(onto, []) if onto else empty
            yield from zip(canvas.slots_of.get(card, [])[:1], ends, strict=False)
    else:
        raise InvalidArgumentError(f"arrows: cannot draw {quote(mark)}")
