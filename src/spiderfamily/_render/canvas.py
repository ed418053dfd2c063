"""Drawing a table. Each thing is a group whose ``data-slot`` names its place."""

from __future__ import annotations

import itertools
from collections.abc import Collection, Sequence
from typing import NamedTuple

import attrs

from .._core.cards import Card, Suit
from .._core.layout import Layout, View
from .._core.piles import all_cards
from .._core.words import counted, letter
from . import alt_text, markup
from . import card_faces as cards
from .alt_text import spoken
from .markup import Point
from .places import Place, places_of, slot
from .plan import Shelf, plan_table
from .setting import Setting

_FACE_UP_STEP = 24
_ROOMY_PILE = 20  # cards; longer piles close up
_STOCK_STEP = 42
_ROOM_FOR_A_ROW = 180  # so that the row below seldom shifts as columns grow


@attrs.frozen(kw_only=True)
class Style:
    highlight: Collection[Card] = ()
    four_colors: bool = False
    spades: bool = False  # draw every card as one
    narrow: bool = False
    min_height: int = 0


class Box(NamedTuple):
    """The part of the table that belongs to a pile, the gaps around it included."""

    x: float
    y: float
    width: float
    height: float


class Canvas:
    """Draws from the view. Only a layout given as `revealed` adds hidden cards."""

    def __init__(
        self, view: View, setting: Setting, style: Style, revealed: Layout | None = None
    ) -> None:
        self.view, self.setting, self.style, self.revealed = view, setting, style, revealed
        self.places = places_of(view)
        self.plan = plan_table(view, setting, narrow=style.narrow)
        self.spacing, self.size = self.plan.spacing, self.plan.spacing.card
        self.slots_of: dict[Card, list[str]] = {}
        self.boxes: dict[str, Box] = {}
        self._parts: list[str] = []
        self._points: dict[str, Point] = {}
        self._names: dict[str, str] = {}
        self._arrows: list[str] = []
        self._bottom = 0.0

    def lone_pile(self) -> str:
        """The first pile, with no table under it."""
        place = self.places[0]
        self._spread(place, (2, 2))
        body = "".join(self._parts[1:] or self._parts)
        title = alt_text.contents(place)
        return markup.document(self.size.width + 4, self._bottom + 2, body, title)

    def draw_table(self) -> None:
        for shelf in self.plan.shelves:
            self._shelf(shelf)
        if self.revealed:
            self._revealed_stock(self.revealed.stock)
        for row in self.plan.rows:
            self._row(row, last=row is self.plan.rows[-1])

    def draw_arrow(self, start: str, end: str) -> None:
        """An arrow between the top strips of two slots. A buried card has no slot."""
        if start in self._points and end in self._points:
            inset = self.size.width - (3 if self.size.is_small else 11)
            (x1, y1), (x2, y2) = self._points[start], self._points[end]
            ends = (x1 + inset, y1 + 12), (x2 + inset, y2 + 12)
            self._parts.append(markup.arrow(*ends))
            self._arrows.append(f"{self._names[start]} to {self._names[end]}")

    def on_felt(self) -> str:
        """The finished picture."""
        width, margin, caption = self.plan.width, self.spacing.margin, self.setting.caption
        height, parts = self._bottom + margin, self._parts[:]
        if caption:
            height += 20
            room = width - 2 * margin
            squeeze = f'textLength="{room:g}" lengthAdjust="spacingAndGlyphs"'
            fit = squeeze if 6.2 * len(caption) > room else ""
            parts.append(markup.label((margin, height - 12), caption, fit))
        felt = f'<rect width="{width:g}" height="{height:g}" rx="10" fill="#1d6b45"/>'
        lit = [spoken(card) for card in self.slots_of if card in self.style.highlight]
        return markup.document(
            width,
            height,
            felt + "".join(parts),
            alt_text.summary(self.view, caption, lit, self._arrows),
            alt_text.details(self.places),
        )

    def _x(self, position: float) -> float:
        return round(self.spacing.margin + position * self.spacing.pitch, 1)

    def _next_top(self, *, labelled: bool) -> float:
        gap = 0.8 * self.spacing.gap if self._bottom else self.spacing.margin - 6 * labelled
        return round(max(self._bottom + gap, 0) + self.spacing.label_height * labelled)

    def _box(self, name: str, at: Point, bottom: float) -> None:
        gap, top = self.spacing.gap, at[1] - self.spacing.label_height
        self.boxes[name] = Box(at[0] - gap / 2, top, self.spacing.pitch, bottom - top)

    def _heading(self, at: Point, text: str, piles: int = 1) -> None:
        middle = at[0] + (piles * self.spacing.pitch - self.spacing.gap) / 2
        above = at[1] - self.spacing.label_height + 13
        self._parts.append(markup.label((round(middle, 1), above), text))

    def _put(self, name: str, at: Point, drawing: str, what: str, where: str = "") -> None:
        self._points[name], self._names[name] = at, what
        self._bottom = max(self._bottom, at[1] + self.size.height)
        self._parts.append(
            f'<g data-slot="{name}" transform="translate({at[0]:g} {at[1]:g})" '
            f'aria-label="{what}{where and ", "}{where}">{drawing}</g>'
        )

    def _put_card(
        self, name: str, at: Point, card: Card, where: str, *, face_down: bool = False
    ) -> None:
        self.slots_of.setdefault(card, []).append(name)
        card = Card(card.rank, Suit.SPADES) if self.style.spades else card
        drawing = cards.face(
            card,
            self.size,
            four_colors=self.style.four_colors,
            lit=card in self.style.highlight,
            face_down=face_down,
        )
        self._put(name, at, drawing, spoken(card), where)

    def _put_space(self, place: Place, at: Point) -> None:
        home = place.index - (len(self.places) - len(self.view.homes))
        known = 0 <= home < len(self.setting.home_starts)
        starts = self.setting.home_starts[home] if known else ()
        state = "" if place.pile else "empty"
        if state and len(starts) == 1:
            state += f", for the {spoken(starts[0])}"
        self._put(slot(place.index), at, cards.space(self.size, starts), place.name, state)

    def _shelf(self, shelf: Shelf) -> None:
        placed = [(stack, at) for stack, at in shelf.stacks if stack != "stock"]
        top = self._next_top(labelled=bool(placed))
        for stack, position in shelf.stacks:
            at = self._x(position), top
            if stack == "stock":
                self._stock(at)
            else:
                self._stack(stack, at)
            self._box(stack if stack == "stock" else slot(stack.index), at, self._bottom)
            if stack != "stock" and stack.kind == "waste" and self.setting.fanned > 1:
                box = self.boxes[slot(stack.index)]
                self.boxes[slot(stack.index)] = box._replace(width=2 * box.width)
        if self.style.narrow:  # there is room only to name each kind of pile once
            for kind, same in itertools.groupby(placed, lambda pair: pair[0].kind):
                first, *rest = (position for _, position in same)
                text = f"{kind}s" if rest else kind
                self._heading((self._x(first), top), text, 1 + len(rest))
        else:
            for place, position in placed:
                self._heading((self._x(position), top), place.name)
        self._finished_runs(shelf.runs, top)

    def _stock(self, at: Point) -> None:
        size, count = self.size, self.view.stock_size
        drawing = cards.space(size)
        if count:
            x, y = size.width / 2, size.height / 2
            radius = min(14, x - 1)
            drawing = (
                f"{cards.back(size)}"
                f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="#1c3263"/>'
                f"{markup.label((x, y + 4.5), str(count))}"
            )
        state = counted(count, "card")
        if not count and self.setting.can_turn:
            drawing, state = (
                drawing + cards.turning_mark(size),
                "empty, turns the waste over",
            )
        self._put("stock", at, drawing, "stock", state)

    def _stack(self, place: Place, at: Point) -> None:
        """The top card, and the next, which shows while that one is dragged."""
        self._put_space(place, at)
        fanned = self.setting.fanned if place.kind == "waste" else 1
        first = max(len(place.pile) - fanned, 0)
        for depth, card in list(enumerate(place.cards))[-1 - fanned :]:
            shift = round(max(depth - first, 0) * self.spacing.pitch / 2, 1)
            self._put_pile_card(place, depth, card, (at[0] + shift, at[1]))

    def _finished_runs(self, positions: Sequence[float], top: float) -> None:
        done = self.view.foundations
        for index in sorted(range(len(positions)), key=lambda index: index < len(done)):
            at = self._x(positions[index]), top
            if index < len(done) and done[index]:
                self._put_card(f"f{index}", at, done[index][0], "finished run")
            else:
                self._put(f"f{index}", at, cards.space(self.size), "empty foundation")

    def _revealed_stock(self, stock: tuple[Card, ...]) -> None:
        top, margin = self._bottom + 10, self.spacing.margin
        per_row = int(self.plan.width - 2 * margin - self.size.width) // _STOCK_STEP + 1
        for index, card in enumerate(stock):
            row, place = divmod(index, per_row)
            at = margin + place * _STOCK_STEP, top + row * _FACE_UP_STEP
            where = f"card {index + 1} of the stock"
            self._put_card(f"s{index}", at, card, where, face_down=True)

    def _row(self, row: Sequence[Place], *, last: bool) -> None:
        top = self._next_top(labelled=True)
        points = [(self._x(position), top) for position in range(len(row))]
        for place, at in zip(row, points, strict=True):
            other = place.kind if self.style.narrow else place.name
            self._heading(at, letter(place.index) if place.kind == "column" else other)
            self._spread(place, at)
        least = self.style.min_height - self.spacing.margin
        self._bottom = max(self._bottom, least if last else top + _ROOM_FOR_A_ROW)
        for place, at in zip(row, points, strict=True):
            self._box(slot(place.index), at, self._bottom + self.spacing.margin)

    def _spread(self, place: Place, at: Point) -> None:
        self._put_space(place, at)
        (x, y), pile = at, place.cards
        faces = len(pile) if self.revealed else sum(card is not None for card in pile)
        closed_up = _FACE_UP_STEP * _ROOMY_PILE // max(faces, 1)
        step = max(self.spacing.tightest_step, min(_FACE_UP_STEP, closed_up))
        for depth, card in enumerate(pile):
            self._put_pile_card(place, depth, card, (x, y))
            y += step if card or self.revealed else self.spacing.face_down_step

    def _put_pile_card(
        self, place: Place, depth: int, card: Card | None, at: Point
    ) -> None:
        name = slot(place.index, depth)
        if card:
            self._put_card(name, at, card, place.name)
        elif self.revealed:
            hidden = all_cards(self.revealed.piles[place.index])[depth]
            self._put_card(name, at, hidden, f"face down, {place.name}", face_down=True)
        else:
            self._put(name, at, cards.back(self.size), "face-down card", place.name)
