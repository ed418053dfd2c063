"""What the terminal shows."""

import os
import shutil
import sys
import textwrap
from contextvars import ContextVar

import click

from .._core.cards import Card
from .._core.layout import View
from .._core.text_table import draw_table
from .._explain.deadlocks import find_deadlock
from .._game.game import Game, status_line
from .._game.scores import score
from .._rules.interface import tables_of
from .._rules.ruleset import Ruleset, Status
from .._rules.suits import in_spades
from ..players._dead_ends import is_dead_end

# Whether the clubs of the game in play are written as spades.
SPADES = ContextVar("SPADES", default=False)


def _as_shown(text: object) -> str:
    return in_spades(str(text)) if SPADES.get() else str(text)


def _face(card: Card) -> str:
    if os.environ.get("NO_COLOR"):
        return _as_shown(card)
    return click.style(_as_shown(card), fg="red" if card.suit.is_red else None, bold=True)


def show(game: Game, scheme: str | None = None) -> None:
    caption = f"{status_line(game, with_deal=True)} | score {score(game, scheme)}"
    show_table(game.rules, game.view, caption)


def show_table(rules: Ruleset, view: View, caption: str) -> None:
    click.echo(draw_table(view, _face, tables_of(rules).run_count))
    click.echo(f"\n{caption}")


def verdict(rules: Ruleset, view: View, way_out: str) -> str | None:
    """What to announce if the game is over or cannot be won. No hidden card is used."""
    status = rules.status(view)
    if status is Status.WON:
        return "You won!"
    if status is Status.STUCK:
        return f"No move is left. {way_out}"
    if deadlock := find_deadlock(rules, view):
        return f"Deadlock! {deadlock}"
    if is_dead_end(rules, view):
        return f"Dead end! The moves that are left lead nowhere. {way_out}"
    return None


def wrapped(text: object) -> str:
    """Break long lines between words, but only on a terminal."""
    if not sys.stdout.isatty():
        return str(text)
    width = min(shutil.get_terminal_size().columns - 1, 100)
    return "\n".join(
        textwrap.fill(line, width, subsequent_indent="  " * line.startswith("- "))
        for line in str(text).splitlines()
    )


def say(text: object) -> None:
    click.echo(wrapped(_as_shown(text)))


def one_line(error: Exception) -> str:
    """A mistake, as the user should read it."""
    if isinstance(error, OSError) and error.filename:
        message = f"{error.filename}: {error.strerror}"
    elif isinstance(error, click.ClickException):
        message = error.format_message()
    else:
        message = str(error)
    return "error: " + " ".join(message.splitlines())
