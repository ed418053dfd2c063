"""From the GAME and DEAL arguments to rules, games and coaches."""

from __future__ import annotations

import os
import sys
from typing import TypeAlias

from .._boards.board_text import parse_layout
from .._coach.coach import Coach
from .._core.errors import InvalidArgumentError, ParseError, located
from .._core.files import MAX_CHARACTERS, read_stream, read_text
from .._core.json_text import parse_json, refuse_xml, without_comments
from .._core.layout import Layout, View
from .._game.game import Game
from .._game.typed_deals import typed_deal
from .._rules.games.registry import get_ruleset, ruleset_names
from .._rules.ruleset import Ruleset
from .._saves.documents import loads
from ..formats._solvitaire import TABLEAU, parse_solvitaire_deal

_Save: TypeAlias = Game | Coach

_STANDARD_INPUT = "-"


def _is_path(argument: str) -> bool:
    return os.path.exists(argument) or bool(os.path.splitext(argument)[1][1:2].isalpha())


def _json_in(text: str) -> str | None:
    """The JSON of a file that holds some, less comment lines and Markdown fences."""
    if len(text) <= MAX_CHARACTERS:  # or else it was cut short, and is to be refused
        text = without_comments(text)
    return text if text.lstrip().startswith(("{", "[")) else None


def _read(path: str) -> str:
    return read_stream(sys.stdin.buffer) if path == _STANDARD_INPUT else read_text(path)


def _open_file(path: str) -> _Save | Ruleset:
    with located(path):
        text = read_text(path)
        refuse_xml(text)
        data = _json_in(text) if text.strip() else text
        value = None if data is None or f'"{TABLEAU}"' in data else loads(data)
        if not isinstance(value, Game | Coach | Ruleset):
            raise ParseError(
                "this is not a save or a rules file; for a board, name the game first"
            )
        return value


def _open(game: str) -> _Save | Ruleset:
    is_name = game in ruleset_names() or not _is_path(game)
    return get_ruleset(game) if is_name else _open_file(game)


def _rules_of(value: _Save | Ruleset) -> Ruleset:
    return value if isinstance(value, Ruleset) else value.rules


def open_rules(game: str) -> Ruleset:
    """The rules of a game's name, a rules file or a save."""
    return _rules_of(_open(game))


def open_position(game: str, deal: str | None, *, hiding: bool) -> _Save | Ruleset:
    """A save, a deal, a board, or with none of these the bare rules.

    With `hiding`, a board may leave cards unknown, and becomes a coach.
    """
    value = _open(game)
    if deal is None:
        return value
    rules = _rules_of(value)
    if deal != _STANDARD_INPUT and (deal.isdecimal() or not _is_path(deal)):
        return Game(rules, deal=typed_deal(rules, deal))
    with located("standard input" if deal == _STANDARD_INPUT else deal):
        text = _read(deal)
        start: object
        if (data := _json_in(text)) is None:
            start = Coach(rules, text) if hiding else parse_layout(text, rules)
        elif f'"{TABLEAU}"' in data:
            start = parse_solvitaire_deal(data, rules)
        else:
            start = loads(data, rules=rules)
        if isinstance(start, Game | Coach):
            return start
        if isinstance(start, Layout | View) and hiding:
            return Coach(rules, start)
        if isinstance(start, Layout):
            return Game(rules, layout=start)
        if isinstance(start, Ruleset):
            raise ParseError("this is a rules file: give it in place of the game's name")
        raise ParseError("this is not a board with every card, or a save")


def open_game(game: str, deal: str | None, *, or_random: bool = False) -> Game:
    """A save, or a game's deal number or board file. Every card must be known."""
    value = open_position(game, deal, hiding=False)
    if isinstance(value, Coach):
        with located(deal or game):
            return value.to_game()
    if isinstance(value, Game):
        return value
    if or_random:
        return Game(value)
    raise InvalidArgumentError(
        "give a deal number or a board file after the game; "
        "a number that starts with # needs quotes"
    )


def open_save(path: str) -> _Save:
    value = _open_file(os.path.expanduser(path))
    if isinstance(value, Ruleset):
        raise ParseError(f"{path}: this is a rules file, not a saved game")
    return value


def may_be_replaced(path: str) -> bool:
    """Whether nothing but a saved game of ours would be lost by saving to a file."""
    if not os.path.isfile(path) or not os.path.getsize(path):
        return True
    try:
        data = parse_json(read_text(path))
    except ParseError:
        return False
    ours = "spiderfamily-game", "spiderfamily-coach"
    return isinstance(data, dict) and data.get("format") in ours
