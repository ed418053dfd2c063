"""Klondike, Canfield, Forty Thieves and Golf, each game as a difference from its parent."""

import functools
from typing import Any

from ..._core.cards import Card, Rank
from ..deck import Deck
from ..parts import Homes
from ..pattern import Pattern
from ..policies import Fill, Link, StockRule
from ..ruleset import Ruleset
from .building import add_game, grid
from .relatives import YUKON

GAMES: list[Ruleset] = []
_game = functools.partial(add_game, GAMES)
_TWO = Deck(copies=2)
_ALTERNATE = Link.ALTERNATE_COLOR


def up_or_down(card: Card, onto: Card) -> bool:
    return abs(card.rank - onto.rank) == 1


def _steps(columns: int, buried: str = "D", start: str = "<") -> Pattern:
    """Columns of one card, two cards and so on. The last cards are dealt last."""
    rows = [(buried * width).rjust(columns, ".") for width in range(columns - 1, 0, -1)]
    return Pattern(start + row for row in [*rows, "U" * columns])


def _linked(link: Link) -> dict[str, Any]:
    return {"build": link, "lift": link}


# Klondike and its kin.
_klondike = _game(
    "klondike-draw-1",
    YUKON,
    pattern=_steps(7),
    lift=_ALTERNATE,
    stock_rule=StockRule.DRAW,
    stock_passes=None,
    homes=Homes(take_back=True),
)
_game("klondike-draw-3", _klondike, stock_draw=3)
_vegas = _game("vegas-klondike", _klondike, stock_passes=1)
_game("casino-klondike", _klondike, stock_passes=3)
_game("double-klondike", _klondike, deck=_TWO, pattern=_steps(9, start=""))
_game("thumb-and-pouch", _vegas, fill=Fill.ANY, **_linked(Link.OTHER_SUIT))
_whitehead = _game(
    "whitehead",
    _vegas,
    pattern=_steps(7, "U"),
    build=Link.SAME_COLOR,
    lift=Link.SAME_SUIT,
    fill=Fill.ANY,
)
_game("westcliff", _vegas, pattern=grid(10, 3, 2), fill=Fill.ANY, homes=Homes())
_easthaven = _game(
    "easthaven", _vegas, pattern=grid(7, 3, 2), fill=Fill.ANY, stock_rule=StockRule.ALLOW
)
_game("gypsy", _easthaven, deck=_TWO, pattern=grid(8, 3, 2))
_game(
    "agnes-sorel",
    _whitehead,
    fill=Fill.NONE,
    stock_rule=StockRule.ALLOW,
    homes=Homes(base="last"),
    **_linked(Link.SAME_COLOR_WRAP),
)

# Canfield and its kin.
_canfield = _game(
    "canfield",
    _klondike,
    pattern=Pattern([*["||D"] * 12, "||U", "<UUUU"]),
    lift_whole=True,
    fill=Fill.ANY,
    reserve_fills=True,
    stock_draw=3,
    homes=Homes(base="first"),
    **_linked(Link.ALTERNATE_COLOR_WRAP),
)
_game("rainbow", _canfield, stock_draw=1, stock_passes=1, **_linked(Link.ANY_SUIT_WRAP))
_game(
    "storehouse",
    _canfield,
    stock_draw=1,
    stock_passes=3,
    homes=Homes(base=Rank.TWO, started=True),
    **_linked(Link.SAME_SUIT_WRAP),
)

# Forty Thieves and its kin.
_thieves = _game(
    "forty-thieves",
    _vegas,
    deck=_TWO,
    pattern=grid(10, 4),
    build=Link.SAME_SUIT,
    lift=Link.ONE_CARD,
    fill=Fill.ANY,
)
_game("josephine", _thieves, lift=Link.SAME_SUIT)
_streets = _game("streets", _thieves, build=_ALTERNATE)
_number_ten = _game("number-ten", _streets, pattern=grid(10, 4, 2), lift=_ALTERNATE)
_game("rank-and-file", _number_ten, pattern=grid(10, 4, 3))

_game(
    "golf",
    _vegas,
    pattern=grid(7, 5),
    fill=Fill.NONE,
    homes=None,
    waste_build=up_or_down,
    clear_to_win=True,
    **_linked(Link.ONE_CARD),
)
