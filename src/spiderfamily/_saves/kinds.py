"""Each kind of document: its name, its newest version, and how it is written and read."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from .._coach.coach import Coach
from .._core.errors import ParseError, quote
from .._core.events import Event
from .._core.layout import Layout, View
from .._core.moves import Move
from .._game.game import Game
from .._rules.hidden_cards import unseen_cards
from .._rules.interface import checked_layout, in_suits_of
from .._rules.ruleset import Ruleset
from . import client
from .coaches import read_coach, write_coach
from .games import read_game, read_layout, write_game, write_layout
from .rules import read_rules, write_rules
from .schema import GameData, LayoutData, RulesData, structure


class Kind(NamedTuple):
    format: str
    holds: Any  # a class, or a union of them
    newest: int
    write: Callable[[Any], dict[str, Any]]
    read: Callable[[dict[str, Any], Ruleset | None], object]


def _check_same(found: Ruleset, wanted: Ruleset | None) -> None:
    if wanted is not None and found != in_suits_of(wanted, found.deck.cards):
        raise ParseError(f"rules: the file holds other rules than {quote(wanted.name)}")


def _game(body: dict[str, Any], rules: Ruleset | None) -> Game:
    game = read_game(structure(body, GameData), rules)
    _check_same(game.rules, rules)
    return game


def _layout(body: dict[str, Any], rules: Ruleset | None) -> Layout:
    layout = read_layout(structure(body, LayoutData))
    return layout if rules is None else checked_layout(rules, layout)


def _rules(body: dict[str, Any], rules: Ruleset | None) -> Ruleset:
    found = read_rules(structure(body, RulesData), rules)
    _check_same(found, rules)
    return found


def _view(body: dict[str, Any], rules: Ruleset | None) -> View:
    view = client.read_view(body)
    if rules is not None:
        unseen_cards(rules, view)
    return view


def _move(body: dict[str, Any], _rules: Ruleset | None) -> object:
    return client.read_tagged(body, client.MOVES)


def _event(body: dict[str, Any], _rules: Ruleset | None) -> object:
    return client.read_tagged(body, client.EVENTS)


KINDS_OF_FILE = (
    Kind("spiderfamily-game", Game, 3, write_game, _game),
    Kind("spiderfamily-layout", Layout, 3, write_layout, _layout),
    Kind("spiderfamily-rules", Ruleset, 3, write_rules, _rules),
    Kind("spiderfamily-view", View, 2, client.write_view, _view),
    Kind("spiderfamily-move", Move, 1, client.write_tagged, _move),
    Kind("spiderfamily-event", Event, 2, client.write_tagged, _event),
    Kind("spiderfamily-coach", Coach, 2, write_coach, read_coach),
)
