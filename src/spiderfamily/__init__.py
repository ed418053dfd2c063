"""Spider-family solitaire: play it, script it, solve it and explain it.

>>> game = sf.Game(sf.SCORPION, deal=1)
>>> print(game.play("7D 8D"))
moved 7D 8C from e to a
"""

import importlib
from typing import TYPE_CHECKING

from ._cards import Card, Rank, Suit
from ._errors import (
    HistoryError,
    IllegalMoveError,
    InvalidArgumentError,
    InvalidLayoutError,
    InvalidRulesetError,
    ParseError,
    SpiderFamilyError,
    UnknownRulesetError,
)
from ._events import CardsMoved, CardTurned, Event, RunCompleted, Step, StockDealt
from ._game import Game
from ._layout import Layout, Pile, PileView, View
from ._moves import DealStock, Move, Transfer
from ._notation.moves import format_move, parse_move
from ._registry import get_ruleset, register, ruleset_names
from ._rules.deck import Deck
from ._rules.pattern import Pattern
from ._rules.policies import Fill, Link, StockRule
from ._rules.ruleset import Ruleset, Status
from ._variants import EASY_SCORPION, SCORPION, SIMPLE_SIMON

if TYPE_CHECKING:
    from ._notation.boards import format_layout, parse_layout
    from ._saves.api import dumps, from_dict, load, loads, save, to_dict

__version__ = "0.1.0"

__all__ = [
    "EASY_SCORPION",
    "SCORPION",
    "SIMPLE_SIMON",
    "Card",
    "CardTurned",
    "CardsMoved",
    "DealStock",
    "Deck",
    "Event",
    "Fill",
    "Game",
    "HistoryError",
    "IllegalMoveError",
    "InvalidArgumentError",
    "InvalidLayoutError",
    "InvalidRulesetError",
    "Layout",
    "Link",
    "Move",
    "ParseError",
    "Pattern",
    "Pile",
    "PileView",
    "Rank",
    "Ruleset",
    "RunCompleted",
    "SpiderFamilyError",
    "Status",
    "Step",
    "StockDealt",
    "StockRule",
    "Suit",
    "Transfer",
    "UnknownRulesetError",
    "View",
    "dumps",
    "format_layout",
    "format_move",
    "from_dict",
    "get_ruleset",
    "load",
    "loads",
    "parse_layout",
    "parse_move",
    "register",
    "ruleset_names",
    "save",
    "to_dict",
]

# These load on first use, which keeps `import spiderfamily` quick.
_LAZY = {
    "_notation.boards": ("format_layout", "parse_layout"),
    "_saves.api": ("dumps", "from_dict", "load", "loads", "save", "to_dict"),
}

if not TYPE_CHECKING:  # so that type checkers still flag a misspelt name

    def __getattr__(name: str) -> object:
        for module, names in _LAZY.items():
            if name in names:
                value = getattr(importlib.import_module(f".{module}", __name__), name)
                globals()[name] = value
                return value
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
