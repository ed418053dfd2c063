"""The games with more than plain columns, each as a difference from its parent."""

import functools

from ..._core.cards import Card, Rank
from ..deck import Deck
from ..parts import Cells, Homes, Runs
from ..pattern import Pattern
from ..policies import Fill, Link, StockRule
from ..ruleset import Ruleset
from .building import add_game, grid
from .hooked import Bebop, ScorpionTowers
from .main_games import SCORPION
from .spiders import RELAXED_SPIDER, SPIDERETTE

GAMES: list[Ruleset] = []
_game = functools.partial(add_game, GAMES)

_ONE, _TWO, _THREE = Deck(), Deck(copies=2), Deck(copies=3)
_ANY, _ALTERNATE = Link.ANY_SUIT, Link.ALTERNATE_COLOR
_STAY = Runs(leave=False)
_TAKE_BACK = Homes(take_back=True)


def up_or_down_in_suit(card: Card, onto: Card) -> bool:
    return card.suit is onto.suit and abs(card.rank - onto.rank) == 1


def lower_in_suit(card: Card, onto: Card) -> bool:
    return card.suit is onto.suit and card.rank < onto.rank


def by_twos(card: Card, onto: Card) -> bool:
    if Rank.ACE in (card.rank, onto.rank):
        return card.rank == onto.rank
    return card.rank + 2 == onto.rank


def by_twos_in_suit(card: Card, onto: Card) -> bool:
    if card.rank is Rank.ACE:
        return by_twos(card, onto) and card.suit.is_red == onto.suit.is_red
    return by_twos(card, onto) and card.suit is onto.suit


def _striped(columns: int) -> Pattern:
    return Pattern(mark * columns for mark in "DUDU")


# Scorpions with cells or reserves, or whose runs stay.
_MICE = [0] * 7 + [3] * 3
_mice = _game("three-blind-mice", SCORPION, pattern=grid(10, 5, _MICE, reserves=[1, 1]))
_game("farmers-wife", _mice, build=_ALTERNATE, complete=_ALTERNATE)
_game("how-they-run", _mice, pattern=grid(10, 5, _MICE, cells=[1, 1]), cells=Cells(2))
_game(
    "scorpion-head",
    SCORPION,
    pattern=Pattern.from_heights([8] * 3 + [7] * 4, face_down=[0] * 3 + [4] * 4),
    cells=Cells(4),
)
_game(
    "applegate",
    SCORPION,
    pattern=grid(7, 7, [0] + [2] * 6, reserves=[1, 1, 1]),
    build=Link.SAME_SUIT_WRAP,
    runs=_STAY,
)
_game(
    "chelicera",
    SCORPION,
    pattern=Pattern.from_heights([4] * 4 + [7] * 3),
    stock_rule=StockRule.REFILL,
    stock_draw=3,
    runs=_STAY,
)
_game(
    "scorpion-towers",
    SCORPION,
    ScorpionTowers,
    pattern=grid(10, 5, cells=[0, 1, 1]),
    lift=Link.SAME_SUIT,
    fill=Fill.ANY,
    cells=Cells(4),
    runs=_STAY,
)

# Spiders with cells or a waste.
_web = _game(
    "spider-web",
    RELAXED_SPIDER,
    deck=_ONE,
    pattern=Pattern.from_heights([4] * 3 + [3] * 4),
    cells=Cells(1),
)
_tail = _game("long-tail", _web, pattern=grid(5, 1, cells=[2]), cells=Cells(1, deep=True))
_game("short-tail", _tail, deck=_TWO, pattern=grid(8, 1, cells=[2]))
_game("astrocyte", RELAXED_SPIDER, pattern=grid(8, 8, 7), cells=Cells(4))
_game("rachel", SPIDERETTE, pattern=grid(6, 1), lift=_ANY, stock_rule=StockRule.WASTE)

# Spiders that are built home card by card.
_spidike = _game(
    "spidike",
    SPIDERETTE,
    pattern=Pattern(row.replace("D", "U") for row in SPIDERETTE.pattern.rows),
    complete=None,
    fill=Fill.KING,
    stock_rule=StockRule.ALLOW,
    homes=_TAKE_BACK,
)
_fred = _game("freds-spider", _spidike, deck=_TWO, pattern=grid(10, 5), fill=Fill.ANY)
_game("freds-spider-3-decks", _fred, deck=_THREE, pattern=grid(13, 5))
_game("incompatibility", _fred, stock_rule=StockRule.SKIP)
_game("bebop", _fred, Bebop, pattern=grid(8, 8, 7), lift=_ANY)
_game(
    "cicely",
    _fred,
    pattern=Pattern(["|" + "U" * 8] + ["U" * 8] * 4),
    build=up_or_down_in_suit,
    lift=Link.ONE_CARD,
    stock_draw=4,
    cells=Cells(8),
    homes=Homes(up="CSHD", down="CSHD", take_back=True),
)

# Spiders in alternating colours, and with other links.
_trillium = _game(
    "trillium",
    RELAXED_SPIDER,
    pattern=_striped(13),
    build=_ALTERNATE,
    lift=_ALTERNATE,
    complete=_ALTERNATE,
    runs=_STAY,
)
_game("lily", _trillium, fill=Fill.KING)
_robin = _game(
    "wake-robin", _trillium, pattern=_striped(9), build=_ANY, lift=_ANY, complete=_ANY
)
_game("wake-robin-3-decks", _robin, deck=_THREE, pattern=_striped(13))
_game(
    "microbe", _trillium, deck=Deck(copies=2, apart=True), pattern=_striped(11), runs=Runs()
)
_fechter = _game(
    "fechters-game",
    _trillium,
    pattern=_striped(12),
    fill=Fill.KING,
    stock_rule=StockRule.SKIP_KINGS,
    runs=Runs(),
)
_game(
    "rouge-et-noir",
    _fechter,
    pattern=Pattern([*("<" + "D" * width for width in range(7, 0, -1)), "<UUUUUUUUU."]),
    stock_rule=StockRule.ALLOW,
    homes=Homes(up="CSHD", build=_ALTERNATE),
    runs=Runs(limit=4),
)
_game(
    "autumn-leaves",
    RELAXED_SPIDER,
    deck=_ONE,
    pattern=Pattern(["DDDDDD", "DDDDDD", "DD..DD", "UUUUUU"]),
    build=lower_in_suit,
    runs=_STAY,
)
_game(
    "the-jolly-roger",
    RELAXED_SPIDER,
    pattern=grid(13, 3),
    build=by_twos,
    lift=by_twos_in_suit,
    complete=by_twos_in_suit,
    runs=Runs(length=lambda card: 4 if card.rank is Rank.ACE else 6),
)

# Relatives from outside the family.
YUKON = _game(
    "yukon",
    SCORPION,
    pattern=Pattern([*SPIDERETTE.pattern.rows[:-1], *[".UUUUUU"] * 4, "UUUUUUU"]),
    build=_ALTERNATE,
    complete=None,
    homes=Homes(),
)
_russian = _game("russian-solitaire", YUKON, build=Link.SAME_SUIT)
_game("alaska", _russian, build=up_or_down_in_suit)
_streets = _game(
    "streets-and-alleys",
    YUKON,
    pattern=Pattern.from_heights([7] * 4 + [6] * 4),
    build=_ANY,
    lift=Link.ONE_CARD,
    fill=Fill.ANY,
)
_game("beleaguered-castle", _streets, pattern=grid(8, 6), homes=Homes(started=True))
_freecell = _game("freecell", _streets, build=_ALTERNATE, cells=Cells(4), homes=_TAKE_BACK)
_bakers = _game("bakers-game", _freecell, build=Link.SAME_SUIT)
_eight_off = _game(
    "eight-off",
    _bakers,
    pattern=grid(8, 6, cells=[1, 0, 1, 0, 1, 0, 1]),
    fill=Fill.KING,
    cells=Cells(8),
)
_game("seahaven-towers", _eight_off, pattern=grid(10, 5, cells=[0, 1, 1]), cells=Cells(4))
_game(
    "bakers-dozen",
    _streets,
    deck=Deck(reverse=True),
    pattern=Pattern(["U" * 13] * 4, kings_under=True),
    fill=Fill.NONE,
    homes=_TAKE_BACK,
)
