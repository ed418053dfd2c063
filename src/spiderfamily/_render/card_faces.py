"""Cards as SVG.

Nothing here has an id or a style sheet, so pictures on one page cannot clash.
"""

from __future__ import annotations

import attrs

from .._core.cards import Card, Rank, Suit

FONT = "Helvetica,Arial,'Liberation Sans',sans-serif"
GOLD = "#ffc93c"

# Each suit fills the square from -10 to 10.
_SHAPES = {
    Suit.CLUBS: (
        "M0-10a4.6 4.6 0 0 0-3.7 7.3A4.6 4.6 0 1 0-1 4Q-1 8-4 10H4Q1 8 1 4"
        "A4.6 4.6 0 1 0 3.7-2.7A4.6 4.6 0 0 0 0-10z"
    ),
    Suit.SPADES: (
        "M0-10C-3-5-9-2-9 2.5C-9 7-3 8-1 4.5Q-1 8-4 10H4Q1 8 1 4.5"
        "C3 8 9 7 9 2.5C9-2 3-5 0-10z"
    ),
    Suit.HEARTS: (
        "M0 10C-3 5-9.5 1-9.5-4.2C-9.5-10-2-11 0-5C2-11 9.5-10 9.5-4.2C9.5 1 3 5 0 10z"
    ),
    Suit.DIAMONDS: "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10z",
}
_BLACK, _RED = "#1b1d22", "#c8202f"
_FOUR_COLORS = {Suit.CLUBS: "#127a37", Suit.DIAMONDS: "#1559c7"}
_CROWNS = {
    Rank.JACK: "M-10 5L-11-5L-4-1L0-7L4-1L11-5L10 5z",
    Rank.QUEEN: "M-12 5L-15-6L-8 0L-5-8L0-1L5-8L8 0L15-6L12 5z",
    Rank.KING: "M-13 5L-17-7L-10-1L-7-8L-3-1L0-10L3-1L7-8L10-1L17-7L13 5z",
}
_WEB = (
    "M0-22V22M-19-11L19 11M-19 11L19-11M0-17L15-9V9L0 17L-15 9V-9z"
    "M0-9L8-4.5V4.5L0 9L-8 4.5V-4.5z"
)


@attrs.frozen
class Size:
    """A card's size. On a small card the pictures shrink, but the rank does not."""

    width: float = 60
    height: float = 84

    @property
    def scale(self) -> float:
        return round(self.width / 60, 2)

    @property
    def is_small(self) -> bool:
        return self.width < 60

    @property
    def outline(self) -> str:
        return f'width="{self.width:g}" height="{self.height:g}" rx="{6 * self.scale:g}"'


def _shape(path: str, x: float, y: float, scale: float, more: str = "") -> str:
    return (
        f'<path transform="translate({x:.3g} {y:.3g}) scale({scale:.3g})" '
        f'{more}d="{path}"/>'
    )


def _rank(rank: Rank) -> str:
    return "10" if rank is Rank.TEN else str(Card(rank, Suit.CLUBS))[0]


def _index(card: Card, size: Size) -> str:
    """The rank and suit along the top, which stay in sight under another card."""
    rank, pip = _rank(card.rank), _SHAPES[card.suit]
    text = '<text y="17" font-size="17" font-weight="bold"'
    if not size.is_small:
        return f'{text} x="5">{rank}</text>' + _shape(pip, 22 + 5 * len(rank), 11, 0.65)
    radius = min(6.5, size.width / 6)
    room = min(19, size.width - 2 * radius - 4)  # which "10" may have to squeeze into
    squeeze = f' textLength="{room:.3g}" lengthAdjust="spacingAndGlyphs"'
    fit = squeeze if len(rank) > 1 and room < 19 else ""
    after = 2.5 + (room if len(rank) > 1 else min(room, 14.5)) + radius
    return f'{text} x="1.5"{fit}>{rank}</text>' + _shape(pip, after, 11, radius / 10)


def face(
    card: Card, size: Size, *, four_colors: bool, lit: bool, face_down: bool = False
) -> str:
    """A card at the origin. Its top strip alone tells which it is."""
    color = _RED if card.suit.is_red else _BLACK
    if four_colors:
        color = _FOUR_COLORS.get(card.suit, color)
    paper = "#fff0b3" if lit else "#c3cde0" if face_down else "#fffefa"
    edge = f'stroke="{GOLD}" stroke-width="3"' if lit else 'stroke="#59625d"'
    pip, middle = _SHAPES[card.suit], size.width / 2
    if size.is_small:
        picture = _shape(pip, middle, size.height / 2 + 11, min(1.7 * size.scale, 1.25))
    elif card.rank in _CROWNS:
        crown = _shape(_CROWNS[card.rank], middle, 37, 1, 'fill="#d9a520" ')
        picture = crown + _shape(pip, middle, 61, 1.5)
    else:
        picture = _shape(pip, middle, 52, 2.1 if card.rank is Rank.ACE else 1.7)
    return (
        f'<rect {size.outline} fill="{paper}" {edge}/>'
        f'<g fill="{color}">{_index(card, size)}{picture}</g>'
    )


def back(size: Size) -> str:
    inset, thread = 4.5 * size.scale, 'fill="none" stroke="#7f9bd6" '
    return (
        f'<rect {size.outline} fill="#2b4a8b" stroke="#e8ecf5"/>'
        f'<rect x="{inset:.3g}" y="{inset:.3g}" width="{size.width - 2 * inset:.3g}" '
        f'height="{size.height - 2 * inset:.3g}" rx="3" {thread}/>'
    ) + _shape(_WEB, size.width / 2, size.height / 2, size.scale, thread)


def space(size: Size, starts: tuple[Card, ...] = ()) -> str:
    """An empty place, marked with whatever the cards that can start it share."""
    ranks, suits = {card.rank for card in starts}, {card.suit for card in starts}
    x, y, marks = size.width / 2, size.height / 2, ""
    if len(ranks) == 1:
        marks += (
            f'<text x="{x:g}" y="{y - 3:g}" font-size="17" font-weight="bold" '
            f'text-anchor="middle" aria-hidden="true">{_rank(ranks.pop())}</text>'
        )
    if len(suits) == 1:
        marks += _shape(_SHAPES[suits.pop()], x, y + 11, 0.8)
    outline = f'<rect {size.outline} fill="#195c3b" stroke="#fff" stroke-opacity=".35"/>'
    return outline + (f'<g fill="#9cc7b0">{marks}</g>' if marks else "")


def turning_mark(size: Size) -> str:
    """An arrow in a circle, for a stock that can be filled again from the waste."""
    pen = 'fill="none" stroke="#9cc7b0" stroke-width="3" stroke-linecap="round" '
    path = "M9-8A12 12 0 1 0 12 2M10-15V-7H2"
    return _shape(path, size.width / 2, size.height / 2, size.scale, pen)
