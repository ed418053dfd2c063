"""Where things lie on the table, and the SVG of them.

Each thing is a group whose ``data-slot`` names its place, for the playable table:
``stock``, ``f2`` for a foundation, ``c3`` for a column and ``c3p5`` for a card in it.
"""

from __future__ import annotations

import html
import math
from collections.abc import Collection

import attrs

from .._cards import Card
from .._layout import Layout, View
from .._words import counted, letter
from . import cards
from .cards import FONT, GOLD, HEIGHT, WIDTH

Point = tuple[float, float]

_MARGIN = 14
_PITCH = WIDTH + 10
_DOWN_STEP, _UP_STEP, _TIGHTEST_STEP = 9, 24, 20
_ROOMY_PILE = 20  # cards; longer piles close up
_FAN_STEP = 42
_INK = "#e9f5ee"


def slot(column: int, place: int) -> str:
    return f"c{column}p{place}"


@attrs.frozen(kw_only=True)
class Style:
    highlight: Collection[Card] = ()
    four_colors: bool = False
    min_height: int = 0


def document(width: float, height: float, title: str, body: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}" '
        f'viewBox="0 0 {width:g} {height:g}" style="max-width:100%;height:auto" '
        f'font-family="{FONT}" role="img"><title>{_text(title)}</title>{body}</svg>'
    )


def _text(text: str) -> str:
    return html.escape(text).encode("ascii", "xmlcharrefreplace").decode()


def _label(at: Point, text: str, more: str = 'text-anchor="middle"') -> str:
    return (
        f'<text x="{at[0]:g}" y="{at[1]:g}" font-size="13" fill="{_INK}" {more} '
        f'aria-hidden="true">{_text(text)}</text>'
    )


class Canvas:
    """Draws from the view. Only a layout given as `revealed` adds hidden cards."""

    def __init__(self, view: View, style: Style, revealed: Layout | None) -> None:
        self.view, self.style, self.revealed = view, style, revealed
        self.parts: list[str] = []
        self.points: dict[str, Point] = {}
        self.places: dict[Card, list[str]] = {}
        self.bottom = 0.0
        self.width = 2 * _MARGIN + max(len(view.tableau), 4) * _PITCH - 10

    def put(self, name: str, at: Point, label: str, drawing: str) -> None:
        self.points[name] = at
        self.bottom = max(self.bottom, at[1] + HEIGHT)
        self.parts.append(
            f'<g data-slot="{name}" transform="translate({at[0]:g} {at[1]:g})" '
            f'aria-label="{label}">{drawing}</g>'
        )

    def put_card(self, name: str, at: Point, card: Card, where: str, down: bool) -> None:
        style = self.style
        self.places.setdefault(card, []).append(name)
        drawing = cards.face(
            card, four_colors=style.four_colors, lit=card in style.highlight, face_down=down
        )
        self.put(name, at, f"{cards.spoken(card)}, {where}", drawing)

    def pile(self, column: int, x: float, y: float) -> None:
        pile, where = self.view.tableau[column], f"column {letter(column)}"
        shown = len(pile) if self.revealed else len(pile.face_up)
        step = max(_TIGHTEST_STEP, min(_UP_STEP, _UP_STEP * _ROOMY_PILE // max(shown, 1)))
        self.put(f"c{column}", (x, y), where if pile else f"{where}, empty", cards.space())
        for place in range(pile.hidden):
            if self.revealed:
                card = self.revealed.tableau[column].face_down[place]
                self.put_card(
                    slot(column, place), (x, y), card, f"face down, {where}", True
                )
            else:
                self.put(
                    slot(column, place), (x, y), f"face-down card, {where}", cards.back()
                )
            y += step if self.revealed else _DOWN_STEP
        for place, card in enumerate(pile.face_up, pile.hidden):
            self.put_card(slot(column, place), (x, y), card, where, False)
            y += step

    def table(self, runs: int) -> None:
        self._stock()
        self._foundations(max(runs, len(self.view.foundations)))
        if self.revealed:
            self._revealed_stock(self.revealed.stock)
        top = self.bottom + 28
        for column in range(len(self.view.tableau)):
            x = _MARGIN + column * _PITCH
            self.parts.append(_label((x + WIDTH / 2, top - 7), letter(column)))
            self.pile(column, x, top)

    def _stock(self) -> None:
        size = self.view.stock_size
        drawing = cards.space()
        if size:
            badge = '<circle cx="30" cy="42" r="14" fill="#1c3263"/>'
            drawing = cards.back() + badge + _label((30, 46.5), str(size))
        self.put("stock", (_MARGIN, _MARGIN), f"stock, {counted(size, 'card')}", drawing)

    def _foundations(self, runs: int) -> None:
        last = self.width - _MARGIN - WIDTH
        step = min(_PITCH, (last - _MARGIN - _PITCH) / max(runs - 1, 1))
        done = self.view.foundations
        for index in sorted(range(runs), key=lambda index: index < len(done)):
            at = round(last - step * (runs - 1 - index), 1), _MARGIN
            if index < len(done) and done[index]:
                self.put_card(f"f{index}", at, done[index][0], "finished run", False)
            else:
                self.put(f"f{index}", at, "empty foundation", cards.space())

    def _revealed_stock(self, stock: tuple[Card, ...]) -> None:
        top = self.bottom + 10
        per_row = (self.width - 2 * _MARGIN - WIDTH) // _FAN_STEP + 1
        for index, card in enumerate(stock):
            row, place = divmod(index, per_row)
            at = _MARGIN + place * _FAN_STEP, top + row * _UP_STEP
            self.put_card(f"s{index}", at, card, f"card {index + 1} of the stock", True)

    def arrow(self, start: str, end: str) -> None:
        """A bowed arrow between the top strips of two slots."""
        (x1, y1), (x2, y2) = self.points[start], self.points[end]
        x1, y1, x2, y2 = x1 + WIDTH - 11, y1 + 12, x2 + WIDTH - 11, y2 + 12
        length = math.hypot(x2 - x1, y2 - y1) or 1
        bow = 38 if x1 == x2 else min(30, length / 4)
        side = -1 if x1 == x2 and y2 < y1 else 1
        mid_x = (x1 + x2) / 2 + side * bow * (y2 - y1) / length
        mid_y = (y1 + y2) / 2 - side * bow * (x2 - x1) / length
        angle = math.degrees(math.atan2(y2 - mid_y, x2 - mid_x))
        curve = f'd="M{x1:g} {y1:g}Q{mid_x:.1f} {mid_y:.1f} {x2:g} {y2:g}" fill="none"'
        self.parts.append(
            f'<g class="sf-arrow" pointer-events="none" stroke="#4a2b00" fill="{GOLD}">'
            f'<path {curve} stroke-width="3.2" opacity=".45"/>'
            f'<path {curve} stroke="{GOLD}" stroke-width="2"/>'
            f'<circle cx="{x1:g}" cy="{y1:g}" r="3.5"/><path d="M4 0L-10-6.5V6.5z" '
            f'transform="translate({x2:g} {y2:g}) rotate({angle:.1f})"/></g>'
        )

    def on_felt(self, title: str, caption: str) -> str:
        height = max(self.bottom + _MARGIN, self.style.min_height)
        if caption:
            height += 20
            room = self.width - 2 * _MARGIN
            squeeze = f'textLength="{room}" lengthAdjust="spacingAndGlyphs"'
            fit = squeeze if 6.2 * len(caption) > room else ""
            self.parts.append(_label((_MARGIN, height - 12), caption, fit))
        felt = f'<rect width="{self.width}" height="{height:g}" rx="10" fill="#1d6b45"/>'
        return document(self.width, height, title, felt + "".join(self.parts))
