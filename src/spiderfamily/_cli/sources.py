"""From the GAME and DEAL arguments to rules and games."""

from __future__ import annotations

import os

from .._checks import deal_number
from .._errors import InvalidArgumentError, ParseError, located
from .._game import Game
from .._layout import Layout
from .._notation.boards import parse_layout
from .._registry import get_ruleset, ruleset_names
from .._rules.ruleset import Ruleset
from .._saves.api import load, loads
from .._saves.files import read_text


def _is_path(argument: str) -> bool:
    return os.path.exists(argument) or bool(os.path.splitext(argument)[1][1:2].isalpha())


def _is_json(text: str) -> bool:
    return text.lstrip().startswith(("{", "["))


def _open(argument: str) -> Game | Ruleset:
    if argument in ruleset_names() or not _is_path(argument):
        return get_ruleset(argument)
    text = read_text(argument)
    with located(argument):
        value = loads(text) if _is_json(text) or not text.strip() else None
        if not isinstance(value, Game | Ruleset):
            raise ParseError(
                "this is not a save or a rules file; for a board, name the game first"
            )
        return value


def open_rules(game: str) -> Ruleset:
    """The rules of a game's name, a rules file or a save."""
    value = _open(game)
    return value.rules if isinstance(value, Game) else value


def open_game(game: str, deal: str | None, *, or_random: bool = False) -> Game:
    """A save, or a game's deal number or board file."""
    value = _open(game)
    if deal is None:
        if isinstance(value, Game):
            return value
        if or_random:
            return Game(value)
        raise InvalidArgumentError("give a deal number or a board file after the game")
    rules = value.rules if isinstance(value, Game) else value
    if deal.isdecimal() or not _is_path(deal):
        return Game(rules, deal=deal_number(deal))
    text = read_text(deal)
    with located(deal):
        start = loads(text, rules=rules) if _is_json(text) else parse_layout(text, rules)
        if isinstance(start, Ruleset):
            raise ParseError("this is a rules file: give it in place of the game's name")
        return Game(rules, layout=start) if isinstance(start, Layout) else start


def open_save(path: str) -> Game:
    return load(os.path.expanduser(path), Game)
