"""What the game and the coach share at the prompt: reading commands, and keeping work."""

from __future__ import annotations

import cmd
import contextlib
import copy
import inspect
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click

from .._coach.chances import win_chance
from .._coach.coach import Coach
from .._coach.hints import CAVEAT, Hint, needs_caveat
from .._coach.typed_cards import read_cards
from .._core.errors import InvalidArgumentError, ParseError, SpiderFamilyError, quote
from .._core.files import as_text
from .._core.layout import View, visible_cards
from .._core.moves import Transfer
from .._explain.card_moves import explain_card
from .._game.game import Game
from .._rules.interface import in_suits_of
from .._rules.move_text import format_move
from .._rules.ruleset import Ruleset, Status
from .._saves.documents import save
from .review import reviewed
from .screen import one_line, say
from .sources import may_be_replaced


class Dialogue(cmd.Cmd):
    """Obeys line after line. A mistake gives one line of text, and the talk goes on.

    Each ``do_`` method is a command, and its docstring is its line of the help.
    """

    network: str | None = None

    def __init__(self) -> None:
        self.is_typed = self.use_rawinput = sys.stdin.isatty()
        super().__init__(
            stdin=None if self.is_typed else as_text(sys.stdin.buffer, "replace")
        )
        self.prompt = "> " * self.is_typed
        self._saved = copy.copy(self.position())
        self.has_warned = False

    def position(self) -> Game | Coach:
        raise NotImplementedError

    def otherwise(self, line: str) -> None:
        """Take a line that is no command. It may be blank."""
        raise NotImplementedError

    def run(self) -> None:
        try:
            self.cmdloop()
        finally:
            self.keep_unsaved()

    def onecmd(self, line: str) -> bool:
        word, *rest = line.split(maxsplit=1) or [""]
        if line == "EOF" or line.strip().lower() in ("quit", "exit"):
            return True
        command = getattr(self, f"do_{'help' if word == '?' else word.lower()}", None)
        arguments = [text.strip().strip("\"'") for text in rest]
        try:
            if command:
                attempt(_called, command, word, *arguments)
            elif not word.startswith("#") or word[1:].isdecimal():
                attempt(self.otherwise, line.strip())
        except KeyboardInterrupt:
            if not self.is_typed:
                raise
            click.echo("\nStopped.")
        return False

    def lines(self) -> Iterator[str]:
        """The next lines of input, for a command that needs more."""
        if not self.is_typed:
            yield from iter(self.stdin.readline, "")
            return
        with contextlib.suppress(EOFError):
            while True:
                yield input(self.prompt)

    def keep_unsaved(self) -> None:
        """Offer to save a game that is about to be dropped. With no answer, put it by."""
        position = self.position()
        if position == self._saved or position.status is Status.WON:
            return
        if self.is_typed:
            with contextlib.suppress(KeyboardInterrupt, OSError):
                say("To keep this game, type a file name. To drop it, press Enter.")
                for path in map(str.strip, self.lines()):
                    if not path or attempt(self.do_save, path):
                        return
        spare = Path(
            click.get_app_dir("spiderfamily"),
            f"last-{type(position).__name__}.json".lower(),
        )
        with contextlib.suppress(OSError, SpiderFamilyError):
            spare.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            save(position, spare)
            say(f"The game was not saved, so it has been put in {spare}.")

    def warn_once(self, found: Hint | None) -> None:
        if not self.has_warned and needs_caveat(found, self.position().view):
            self.has_warned = True
            say(CAVEAT)

    def mark_saved(self) -> None:
        self._saved = copy.copy(self.position())

    def do_help(self, _topic: str = "") -> None:
        """help: list these commands"""
        entries = [*_ways_to_move(self.position().view)]
        for kind in type(self).__mro__[:2]:
            commands = (
                value for name, value in vars(kind).items() if name.startswith("do_")
            )
            entries += [
                line for c in commands for line in inspect.cleandoc(c.__doc__).splitlines()
            ]
        for entry in [*entries, "quit: leave"]:
            usage, _, meaning = entry.partition(": ")
            click.echo(f"{usage:11} {meaning}")

    def do_moves(self) -> None:
        """moves: list the legal moves"""
        say(_listed_moves(self.position().rules, self.position().view))

    def do_why(self, card: str) -> None:
        """why 7H: say what must happen before 7H can move"""
        rules, view = self.position().rules, self.position().view
        cards = read_cards(in_suits_of(rules, visible_cards(view)), card)
        if len(cards) != 1:
            raise ParseError("name one card, as in: why 7H")
        say(explain_card(rules, view, cards[0]))

    def do_chance(self) -> None:
        """chance: say how often a strong player wins from here, without peeking"""
        found = win_chance(self.position(), network=self.network)
        say(f"The chance of winning is {found}.")

    def do_review(self) -> None:
        """review: grade the moves so far, and name the better ones"""
        say(reviewed(self.position(), self.network))

    def do_rules(self) -> None:
        """rules: explain the game"""
        say(self.position().rules.describe())

    def do_save(self, file: str) -> None:
        """save FILE: keep the game"""
        path = os.path.expanduser(file)
        if not may_be_replaced(path):
            if self.is_typed:
                say(f"{file} is not a saved game. Type yes to replace it.")
            if not self.is_typed or next(self.lines(), "").strip().lower() not in (
                "y",
                "yes",
            ):
                raise InvalidArgumentError(
                    f"{file} is not a saved game, so it was left alone: choose another name"
                )
        save(self.position(), path)
        self.mark_saved()
        click.echo(f"Saved to {file}.")


def _called(command: Callable[..., object], word: str, *arguments: str) -> None:
    try:
        inspect.signature(command).bind(*arguments)
    except TypeError:
        fault = "takes nothing after it" if arguments else "needs more"
        raise ParseError(f"{word} {fault}: type help to see how") from None
    command(*arguments)


def _ways_to_move(view: View) -> Iterator[str]:
    yield "7H 8H: move 7H, with all that lies on it, onto 8H"
    yield "7H c: move 7H to pile c; a bare 7H does where only one move fits"
    if view.waste and not view.homes:
        yield "7H waste: put 7H on the waste, in a game like Golf"
    if view.cells:
        yield "7H cell: move 7H to an empty cell"
    if view.homes:
        yield "7H home: move 7H to its home"
    yield "gb: move from pile g to pile b; g>b:3 moves three cards"
    if view.cells and view.homes:
        yield "53 6a 2h: standard notation, for one move or a whole solution"
    if view.stock_size or view.waste:
        yield "deal: " + (
            "draw, or turn the waste over" if view.waste else "deal from the stock"
        )


def _listed_moves(rules: Ruleset, view: View) -> str:
    """The legal moves. Empty cells are all alike, so only the first is offered."""
    cells = range(len(view.tableau), len(view.tableau) + len(view.cells))
    empty = [index for index in cells if not view.piles[index]]
    texts = [
        format_move(rules, view, move)
        for move in rules.legal_moves(view)
        if not isinstance(move, Transfer)
        or move.target not in (empty if move.source in cells else empty[1:])
    ]
    return ", ".join(texts) or "There is no legal move."


def attempt(command: Callable[..., object], *arguments: Any) -> bool:
    """Run a command, and return whether it worked. If not, say why."""
    try:
        if any("\0" in str(argument) for argument in arguments):
            raise ParseError("the line holds a null character")
        command(*arguments)
    except BrokenPipeError:
        raise
    except (SpiderFamilyError, OSError) as error:
        say(one_line(error))
        return False
    return True


def how_many(text: str) -> int:
    """The number after a command such as ``undo``."""
    if not (text.isdecimal() and len(text) < 9 and int(text)):
        raise ParseError(f"expected a number of moves, not {quote(text)}")
    return int(text)
