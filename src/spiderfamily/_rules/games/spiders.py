"""The Spiders and Scorpions of plain columns, each game as a difference from its parent."""

import functools

from ..deck import Deck
from ..pattern import Pattern
from ..policies import Fill, Link, StockRule
from .building import PARENTS, add_game, grid
from .main_games import EASY_SCORPION, SCORPION, SIMPLE_SIMON

GAMES = [SCORPION, EASY_SCORPION, SIMPLE_SIMON]
PARENTS[EASY_SCORPION.name] = SCORPION
_game = functools.partial(add_game, GAMES)

_TWO, _THREE, _FOUR = Deck(copies=2), Deck(copies=3), Deck(copies=4)
_ALTERNATE = Link.ALTERNATE_COLOR

_game("wasp", SCORPION, fill=Fill.ANY)
_game("wasp-2", EASY_SCORPION, fill=Fill.ANY)
_game("scorpion-tail", SCORPION, build=_ALTERNATE, complete=_ALTERNATE)
_game("double-scorpion", SCORPION, deck=_TWO, pattern=grid(10, 10, [4] * 5))
_game("triple-scorpion", SCORPION, deck=_THREE, pattern=grid(13, 12, [5] * 5))

SPIDER = _game(
    "spider",
    SIMPLE_SIMON,
    deck=_TWO,
    pattern=Pattern(["D" * 10] * 4 + ["D..D..D..D", "U" * 10]),
    stock_rule=StockRule.FORBID,
)
_game("spider-1-suit", SPIDER, deck=Deck(copies=2, suits="CCCC"))
_game("spider-2-suits", SPIDER, deck=Deck(copies=2, suits="CCHH"))
RELAXED_SPIDER = _game("relaxed-spider", SPIDER, stock_rule=StockRule.ALLOW)
_game("open-spider", SPIDER, pattern=Pattern(["U" * 10] * 4 + ["U..U..U..U", "U" * 10]))
_game("black-widow", SPIDER, lift=Link.ANY_SUIT)
_game("tarantula", SPIDER, lift=Link.SAME_COLOR)
_game("grandmothers-game", RELAXED_SPIDER, pattern=grid(10, 6))

SPIDERETTE = _game(
    "spiderette",
    SPIDER,
    deck=Deck(),
    pattern=Pattern([("D" * width).rjust(7, ".") for width in range(6, 0, -1)] + ["U" * 7]),
)
_game("baby-spiderette", SPIDERETTE, lift=Link.ANY_SUIT)
_game("will-o-the-wisp", SPIDERETTE, pattern=grid(7, 3, 2))
_game("fair-maids", SPIDERETTE, pattern=grid(7, 4, 3), lift=_ALTERNATE, complete=_ALTERNATE)

_game("mrs-mop", SIMPLE_SIMON, deck=_TWO, pattern=grid(13, 8))
_game(
    "simon-jester",
    SIMPLE_SIMON,
    deck=_TWO,
    pattern=Pattern(["U" * width for width in range(1, 14)] + ["." + "U" * 13]),
)

_big = _game("big-spider", SPIDER, deck=_THREE, pattern=grid(13, 6, 5))
_game("big-spider-1-suit", _big, deck=Deck(copies=3, suits="CCCC"))
_game("big-spider-2-suits", _big, deck=Deck(copies=3, suits="CCHH"))
_game("spider-3x3", _big, deck=Deck(copies=3, suits="CSH"), pattern=grid(13, 5, 4))
_game("spider-4-decks", _big, deck=_FOUR)
_game("chinese-spider", _big, deck=Deck(copies=4, suits="CSH"), pattern=grid(12, 6, 5))

_divorce = _game(
    "grounds-for-a-divorce",
    SPIDER,
    pattern=grid(10, 5),
    build=Link.ANY_SUIT_WRAP,
    lift=Link.SAME_SUIT_WRAP,
    complete=Link.SAME_SUIT_WRAP,
    stock_rule=StockRule.SKIP,
)
_game("big-divorce", _divorce, deck=_THREE, pattern=grid(13, 6, 5))
_game("very-big-divorce", _divorce, deck=_FOUR, pattern=grid(12, 6, 5))

_york = _game(
    "york",
    _divorce,
    pattern=Pattern.from_heights([8, 8] + [9] * 8 + [8, 8]),
    stock_rule=StockRule.ALLOW,
)
_game("big-york", _york, deck=_THREE, pattern=Pattern.from_heights([12] + [11] * 12 + [12]))
