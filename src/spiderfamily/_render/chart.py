"""A share over time, as a small SVG chart."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape

from . import markup

_WIDTH, _HEIGHT = 640, 190
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 14, 12, 26


def line_chart(
    shares: Sequence[float], marks: Iterable[tuple[int, str, str]], title: str
) -> str:
    """Each mark is an index into `shares`, a colour, and the words for its dot."""
    last = max(len(shares) - 1, 1)

    def at(index: float, share: float) -> tuple[float, float]:
        x = _LEFT + index / last * (_WIDTH - _LEFT - _RIGHT)
        return round(x, 1), round(_TOP + (1 - share) * (_HEIGHT - _TOP - _BOTTOM), 1)

    def label(x: float, y: float, anchor: str, text: str) -> str:
        style = f'text-anchor="{anchor}" font-size="12" fill="#444"'
        return f'<text x="{x:g}" y="{y:g}" {style}>{text}</text>'

    parts = [f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="8" fill="#fafaf7"/>']
    for share in (0, 0.5, 1):
        (left, y), (right, _) = at(0, share), at(last, share)
        parts.append(f'<path d="M{left:g} {y:g}H{right:g}" stroke="#ccc"/>')
        parts.append(label(left - 6, y + 4, "end", f"{share:.0%}"))
    parts.append(label(_LEFT, _HEIGHT - 8, "start", "start"))
    parts.append(label(_WIDTH - _RIGHT, _HEIGHT - 8, "end", f"move {len(shares) - 1}"))
    points = " ".join("{:g},{:g}".format(*at(*pair)) for pair in enumerate(shares))
    parts.append(
        f'<polyline points="{points}" fill="none" stroke="#1d6b45" stroke-width="2"/>'
    )
    for index, colour, words in marks:
        x, y = at(index, shares[index])
        dot = f'cx="{x:g}" cy="{y:g}" r="5" fill="{colour}" stroke="#fff"'
        parts.append(f"<circle {dot}><title>{escape(words)}</title></circle>")
    return markup.document(_WIDTH, _HEIGHT, "".join(parts), title)
