"""A game played at the prompt, or from piped input."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator

import click

from .._analysis.cards import explain_card
from .._analysis.deadlocks import find_deadlock
from .._analysis.hints import next_hint
from .._cards import Card
from .._errors import ParseError, SpiderFamilyError
from .._game import Game
from .._notation.moves import format_move
from .._rules.ruleset import Status
from .._saves.api import save
from .screen import one_line, show
from .sources import open_save

_HELP = """\
7H 8H       move 7H, with all that lies on it, onto 8H
7H c        move 7H to column c; a bare 7H does where only one move fits
a>c:3       move three cards from column a to column c
deal        deal from the stock
moves       list the legal moves
hint        suggest a move, without looking at hidden cards
why 7H      say what must happen before 7H can move
undo, redo, restart
save FILE, load FILE
quit"""


class Session:
    def __init__(self, game: Game) -> None:
        self.game = game

    def run(self) -> None:
        self._show()
        for line in _lines():
            line = line.strip()
            if line.lower() in ("quit", "exit", "q"):
                return
            if line and not line.startswith("#"):
                try:
                    self._obey(line)
                except BrokenPipeError:
                    raise
                except (SpiderFamilyError, OSError) as error:
                    click.echo(one_line(error))

    def _obey(self, line: str) -> None:
        game = self.game
        changes: dict[str, Callable[[], object]] = {
            "undo": game.undo,
            "redo": game.redo,
            "restart": game.restart,
        }
        questions = {
            "help": lambda: _HELP,
            "?": lambda: _HELP,
            "moves": self._moves,
            "hint": self._hint,
        }
        with_argument = {"save": self._save, "load": self._load, "why": self._why}
        word, *rest = line.split(maxsplit=1)
        if command := with_argument.get(word.lower()):
            if not rest or "\0" in rest[0]:
                raise ParseError(f"{word} needs more: type help to see how")
            command(rest[0].strip("\"'"))
        elif question := questions.get(line.lower()):
            click.echo(question())
        else:
            changes.get(line.lower(), lambda: game.play(line))()
            click.echo()
            self._show()

    def _show(self) -> None:
        show(self.game)
        status = self.game.status
        if status is Status.WON:
            click.echo("You won!")
        elif status is Status.STUCK:
            click.echo("No move is left. Type undo, restart or quit.")
        elif deadlock := find_deadlock(self.game.rules, self.game.view):
            click.echo(f"Deadlock! {deadlock}")

    def _hint(self) -> str:
        _, text = next_hint(self.game)
        return text

    def _why(self, name: str) -> None:
        click.echo(explain_card(self.game.rules, self.game.view, Card.parse(name)))

    def _moves(self) -> str:
        game = self.game
        moves = [format_move(game.rules, game.layout, move) for move in game.legal_moves()]
        return ", ".join(moves) or "There is no legal move."

    def _save(self, path: str) -> None:
        save(self.game, os.path.expanduser(path))
        click.echo(f"Saved to {path}.")

    def _load(self, path: str) -> None:
        self.game = open_save(path)
        self._show()


def _lines() -> Iterator[str]:
    if not sys.stdin.isatty():
        yield from click.open_file("-", encoding="utf-8-sig", errors="replace")
        return
    click.echo("Type a move such as 7H 8H, or help.")
    while True:
        try:
            yield input("> ")
        except EOFError:
            click.echo()
            return
