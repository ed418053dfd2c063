"""Small pieces of SVG. All text goes through here, and is escaped."""

from __future__ import annotations

import html
import math
from typing import TypeAlias

from .card_faces import FONT, GOLD

Point: TypeAlias = tuple[float, float]


def escape(text: str) -> str:
    return html.escape(text).encode("ascii", "xmlcharrefreplace").decode()


def document(width: float, height: float, body: str, title: str, details: str = "") -> str:
    """A whole picture. Screen readers say its title, and its details on request."""
    description = f"<desc>{escape(details)}</desc>" if details else ""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}" '
        f'viewBox="0 0 {width:g} {height:g}" style="max-width:100%;height:auto" '
        f'font-family="{FONT}" role="img">'
        f"<title>{escape(title)}</title>{description}{body}</svg>"
    )


def label(at: Point, text: str, more: str = 'text-anchor="middle"') -> str:
    return (
        f'<text x="{at[0]:g}" y="{at[1]:g}" font-size="13" fill="#e9f5ee" {more} '
        f'aria-hidden="true">{escape(text)}</text>'
    )


def arrow(start: Point, end: Point) -> str:
    """A bowed arrow."""
    (x1, y1), (x2, y2) = start, end
    length = math.hypot(x2 - x1, y2 - y1) or 1
    bow = 38 if x1 == x2 else min(30, length / 4)
    side = -1 if x1 == x2 and y2 < y1 else 1
    mid_x = (x1 + x2) / 2 + side * bow * (y2 - y1) / length
    mid_y = (y1 + y2) / 2 - side * bow * (x2 - x1) / length
    angle = math.degrees(math.atan2(y2 - mid_y, x2 - mid_x))
    curve = f'd="M{x1:g} {y1:g}Q{mid_x:.1f} {mid_y:.1f} {x2:g} {y2:g}" fill="none"'
    return (
        f'<g class="sf-arrow" pointer-events="none" stroke="#4a2b00" fill="{GOLD}">'
        f'<path {curve} stroke-width="3.2" opacity=".45"/>'
        f'<path {curve} stroke="{GOLD}" stroke-width="2"/>'
        f'<circle cx="{x1:g}" cy="{y1:g}" r="3.5"/><path d="M4 0L-10-6.5V6.5z" '
        f'transform="translate({x2:g} {y2:g}) rotate({angle:.1f})"/></g>'
    )
