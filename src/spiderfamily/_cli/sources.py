"""From the GAME and DEAL arguments to rules, games and coaches."""

from __future__ import annotations

import os
from typing import TypeAlias

import click

from .._checks import deal_number
from .._coach.coach import Coach
from .._errors import InvalidArgumentError, ParseError, located
from .._game import Game
from .._layout import Layout, View
from .._notation.boards import parse_layout
from .._registry import get_ruleset, ruleset_names
from .._rules.ruleset import Ruleset
from .._saves.api import loads
from .._saves.files import MAX_CHARACTERS, read_text, without_comments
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
    if path != _STANDARD_INPUT:
        return read_text(path)
    stream = click.open_file(path, encoding="utf-8-sig", errors="replace")
    return str(stream.read(MAX_CHARACTERS + 1))


def _open_file(path: str) -> _Save | Ruleset:
    with located(path):
        text = read_text(path)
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
        return Game(rules, deal=deal_number(deal))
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
