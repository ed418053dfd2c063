"""How the piles are set out: shelves of stacks above rows of columns.

Positions here count in card widths from the left. The canvas turns them into pixels.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Literal, TypeAlias, TypeVar

import attrs

from .._core.layout import View
from .card_faces import Size
from .places import Place, places_of
from .setting import Setting

Stack: TypeAlias = Place | Literal["stock"] | None  # None is room for a fanned waste
_T = TypeVar("_T")

_NARROW_WIDTH = 320
_MOST_ACROSS_NARROW = 11  # with more, a card is too thin to read or to tap


@attrs.frozen
class Spacing:
    """Sizes in pixels. A step is how much of a card shows under the next."""

    card: Size = attrs.field(factory=Size)
    gap: float = 10
    margin: float = 14
    face_down_step: int = 9
    tightest_step: int = 20
    label_height: int = 20

    @property
    def pitch(self) -> float:
        return self.card.width + self.gap


@attrs.frozen
class Shelf:
    """A row of piles that show only their top cards, each with its position."""

    stacks: Sequence[tuple[Place | Literal["stock"], float]]
    runs: Sequence[float] = ()


@attrs.frozen
class TablePlan:
    spacing: Spacing
    across: int
    shelves: Sequence[Shelf]
    rows: Sequence[Sequence[Place]]

    @property
    def width(self) -> float:
        spacing = self.spacing
        return round(2 * spacing.margin + self.across * spacing.pitch - spacing.gap)


def plan_table(view: View, setting: Setting, *, narrow: bool = False) -> TablePlan:
    """Set out a table. A narrow one fits a phone, in several rows if need be."""
    places = places_of(view)

    def of(*kinds: str) -> list[Place]:
        return [place for kind in kinds for place in places if place.kind == kind]

    # A cell that holds many cards is spread out like a column, so that they all show.
    deep = setting.deep_cells or any(len(cell) > 1 for cell in view.cells)
    spread = of("column", "cell") if deep else of("column")
    stock: list[Stack] = ["stock"] if setting.has_stock or view.stock_size else []
    stock += [*of("waste"), *[None] * bool(view.waste and setting.fanned > 1)]
    spare = of("reserve") if deep else of("cell", "reserve")
    homes, runs = of("home"), max(setting.runs, len(view.foundations))

    most = _MOST_ACROSS_NARROW if narrow else 26
    rows = _even_parts(spread, most)
    across = max([6 if narrow else 4, *map(len, rows)])
    lines: list[Sequence[Stack]] = [[*stock, *spare, *homes]]
    if len(lines[0]) + min(runs, 2) > across:
        lines = [[*stock, *homes], spare]
        if max(map(len, lines)) == across + 1 <= most:
            across += 1
        lines = [part for line in lines for part in _even_parts(line, across)] or [[]]
        if len(lines[0]) + min(runs, 2) > across:
            lines.insert(0, [])
    shelves = [_shelf(line, 0 if i else runs, across) for i, line in enumerate(lines)]
    return TablePlan(
        _narrow_spacing(across) if narrow else Spacing(),
        across,
        [shelf for shelf in shelves if shelf.stacks or shelf.runs],
        rows,
    )


def _even_parts(items: Sequence[_T], most: int) -> list[Sequence[_T]]:
    if not items:
        return []
    size = math.ceil(len(items) / math.ceil(len(items) / most))
    return [items[start : start + size] for start in range(0, len(items), size)]


def _shelf(stacks: Sequence[Stack], runs: int, across: int) -> Shelf:
    """Homes and then finished runs go to the right. Runs overlap if they must."""
    room = min(runs, across - len(stacks))
    shift = across - room - len(stacks)
    step = (room - 1) / max(runs - 1, 1)
    return Shelf(
        [
            (stack, i + shift if stack != "stock" and stack.kind == "home" else i)
            for i, stack in enumerate(stacks)
            if stack
        ],
        [across - room + i * step for i in range(runs)],
    )


def _narrow_spacing(across: int) -> Spacing:
    gap, margin = 2, 3
    width = round((_NARROW_WIDTH - 2 * margin + gap) / across - gap, 2)
    card = Size(width, min(max(48, round(1.4 * width)), 58))
    return Spacing(card, gap, margin, face_down_step=5, tightest_step=22, label_height=16)
