"""Scores, worked out from a game's history."""

from __future__ import annotations

from collections.abc import Callable

from .._core.errors import InvalidArgumentError, quote
from .._core.events import CardsMoved, CardTurned, WasteTurned
from .._core.layout import kind_of
from .._core.moves import Transfer
from .._core.words import listing
from .._rules.games.registry import get_ruleset
from .._rules.interface import tables_of
from .._rules.proofs import proofs_for_tables
from .._rules.ruleset import Ruleset
from .game import Game, checked_game

Scheme = Callable[[Game], int]
_STANDARD_POINTS = {
    ("waste", "column"): 5,
    ("waste", "home"): 10,
    ("column", "home"): 10,
    ("home", "column"): -15,
}


def _plain(game: Game) -> int:
    start, now = game.start, game.layout
    if game.rules.clear_to_win:
        return max(0, sum(map(len, start.tableau)) - sum(map(len, now.tableau)))
    tables = tables_of(game.rules)
    lying = sum(tables.finished_length(p.face_up) for p in now.tableau) * tables.runs_stay
    return sum(map(len, now.homes)) + sum(map(len, now.foundations)) + lying


def _spider(game: Game) -> int:
    moves = sum(isinstance(step.move, Transfer) for step in game.history)
    return 500 - moves - 2 * game.undos + 100 * len(game.layout.foundations)


def _standard(game: Game) -> int:
    points, turned = 0, 0
    for event in (event for step in game.history for event in step.events):
        if isinstance(event, CardsMoved):
            kinds = kind_of(game.start, event.source), kind_of(game.start, event.target)
            points += _STANDARD_POINTS.get(kinds, 0)
        elif isinstance(event, CardTurned):
            points += 5 * (event.column < len(game.start.tableau))
        elif isinstance(event, WasteTurned):
            turned += 1
            points -= 100 if game.rules.stock_draw == 1 else 20 * (turned >= 3)
        points = max(points, 0)
    return points


def _vegas(game: Game) -> int:
    return 5 * _plain(game) - len(game.rules.deck)


SCHEMES: dict[str, Scheme] = {
    "plain": _plain,
    "spider": _spider,
    "standard": _standard,
    "vegas": _vegas,
}


def _customary(rules: Ruleset) -> str:
    if "klondike" in proofs_for_tables(tables_of(rules)):
        return "vegas" if rules.stock_passes else "standard"
    spider = get_ruleset("spider")
    is_spider = (rules.pattern, rules.stock_rule) == (spider.pattern, spider.stock_rule)
    return "spider" if is_spider and tables_of(rules).run_limit else "plain"


def to_scheme(rules: Ruleset, scheme: str | Scheme | None) -> Scheme:
    if callable(scheme):
        return scheme
    name = _customary(rules) if scheme is None else scheme
    if not isinstance(name, str) or name.strip().lower() not in SCHEMES:
        raise InvalidArgumentError(
            f"scheme: expected {listing(map(repr, SCHEMES), 'or')}, or a function of a "
            f"game, not {quote(scheme)}"
        )
    return SCHEMES[name.strip().lower()]


def score(game: Game, scheme: str | Scheme | None = None) -> int:
    """A game's score so far: by default the customary one for its rules.

    >>> game = sf.Game("klondike", 1)
    >>> sf.score(game), sf.score(game, "vegas"), sf.score(sf.Game("spider", 1))
    (0, -52, 500)
    >>> sf.score(game, lambda game: 1000 - len(game.turns))
    1000

    Args:
        game: The game.
        scheme: ``"spider"`` or ``"standard"`` as in Windows, ``"vegas"``, ``"plain"`` for
            a point for each card that is done with, or a function of the game.
    """
    return to_scheme(checked_game(game).rules, scheme)(game)
