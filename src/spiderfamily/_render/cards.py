"""Cards as SVG.

Nothing here has an id or a style sheet, so pictures on one page cannot clash.
"""

from __future__ import annotations

from .._cards import Card, Rank, Suit

WIDTH, HEIGHT = 60, 84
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
_OUTLINE = f'width="{WIDTH}" height="{HEIGHT}" rx="6"'


def spoken(card: Card) -> str:
    return f"{card.rank.name} of {card.suit.name}".lower()


def _pip(suit: Suit, x: float, y: float, scale: float) -> str:
    return f'<path transform="translate({x} {y}) scale({scale})" d="{_SHAPES[suit]}"/>'


def face(card: Card, *, four_colors: bool, lit: bool, face_down: bool = False) -> str:
    """A card at the origin. Its top strip alone tells which it is."""
    color = _RED if card.suit.is_red else _BLACK
    if four_colors:
        color = _FOUR_COLORS.get(card.suit, color)
    paper = "#fff0b3" if lit else "#c3cde0" if face_down else "#fffefa"
    edge = f'stroke="{GOLD}" stroke-width="3"' if lit else 'stroke="#59625d"'
    rank = "10" if card.rank is Rank.TEN else str(card)[0]
    if card.rank in _CROWNS:
        crown = (
            f'<path transform="translate(30 37)" fill="#d9a520" d="{_CROWNS[card.rank]}"/>'
        )
        middle = crown + _pip(card.suit, 30, 61, 1.5)
    else:
        middle = _pip(card.suit, 30, 52, 2.1 if card.rank is Rank.ACE else 1.7)
    return (
        f'<rect {_OUTLINE} fill="{paper}" {edge}/><g fill="{color}">'
        f'<text x="5" y="17" font-size="17" font-weight="bold">{rank}</text>'
        f"{_pip(card.suit, 32 if len(rank) > 1 else 27, 11, 0.65)}{middle}</g>"
    )


def back() -> str:
    return (
        f'<rect {_OUTLINE} fill="#2b4a8b" stroke="#e8ecf5"/>'
        '<rect x="4.5" y="4.5" width="51" height="75" rx="3" fill="none" stroke="#7f9bd6"/>'
        '<path d="M30 20V64M11 31L49 53M11 53L49 31M30 25L45 33V51L30 59L15 51V33z'
        'M30 33L38 37.5V46.5L30 51L22 46.5V37.5z" fill="none" stroke="#7f9bd6"/>'
    )


def space() -> str:
    return f'<rect {_OUTLINE} fill="#195c3b" stroke="#fff" stroke-opacity=".35"/>'
