"""The commands, and the one place where a mistake becomes a line of text."""

from __future__ import annotations

import contextvars
import io
import os
import sys
import warnings

import click

from .._boards.board_text import format_layout
from .._core.errors import SpiderFamilyError
from .._core.files import write_text
from .._game.game import Game
from .._game.scores import SCHEMES
from .._render.svg import to_svg
from .._rules.games.registry import get_ruleset, ruleset_names
from .._rules.text.summary import HEADINGS, summarize
from .._saves.documents import dumps
from .._survey.difficulty import Difficulty, find_deal
from ..players._planner.networks import network_for
from .coaching import coach_command
from .hint import hint_command
from .options import network_option
from .review import review_command
from .screen import one_line, show, wrapped
from .session import Session
from .site import site_command
from .solve import solve_command
from .sources import open_game, open_rules
from .survey import survey_command
from .train import train_command


@click.group(
    invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="spiderfamily")
@click.pass_context
def cli(context: click.Context) -> None:
    """Play, solve and survey solitaire, or get help with a game.

    GAME is a name, a rules file or a save. DEAL is a number from 1 to 10^20,
    a board file, or - for a board on standard input.
    """
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


@cli.command()
def games() -> None:
    """List the games and their rules."""
    rows = [HEADINGS, *(summarize(get_ruleset(name)) for name in ruleset_names())]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())


@cli.command()
@click.argument("game")
def describe(game: str) -> None:
    """Explain how a game is played."""
    click.echo(wrapped(open_rules(game).describe()))


@cli.command()
@click.argument("game")
def rules(game: str) -> None:
    """Print a game's rules as a JSON file to edit."""
    click.echo(dumps(open_rules(game)), nl=False)


@cli.command()
@click.argument("game")
@click.argument("number", metavar="[DEAL]", required=False)
@click.option(
    "--reveal", is_flag=True, help="Show the hidden cards too, as a board file does."
)
@click.option(
    "--svg",
    metavar="[FILE]",
    is_flag=False,
    flag_value="-",
    help="Write a picture, to standard output if no file is named.",
)
def deal(game: str, number: str | None, reveal: bool, svg: str | None) -> None:
    """Show a deal."""
    dealt = open_game(game, number)
    if svg == "-":
        click.echo(to_svg(dealt, reveal=reveal))
    elif svg:
        write_text(svg, to_svg(dealt, reveal=reveal) + "\n")
    elif reveal:
        click.echo(format_layout(dealt.layout))
    else:
        show(dealt)


@cli.command()
@click.argument("game")
@click.argument("number", metavar="[DEAL]", required=False)
@click.option(
    "--winnable", is_flag=True, help="Take the next deal that the solver can win."
)
@click.option(
    "--difficulty",
    type=click.Choice([grade.value for grade in Difficulty], case_sensitive=False),
    help="Take the next winnable deal of this grade.",
)
@click.option(
    "--auto-home/--no-auto-home",
    default=None,
    help="Send safe cards home after each move.  [default: on, unless moves are piped in]",
)
@click.option("--score", type=click.Choice(list(SCHEMES)), help="[default: the game's own]")
@network_option
def play(
    game: str,
    number: str | None,
    winnable: bool,
    difficulty: str | None,
    auto_home: bool | None,
    score: str | None,
    network: str | None,
) -> None:
    """Play a game, or resume a save. Moves may be typed or piped in."""
    start = open_game(game, number, or_random=True)
    if winnable or difficulty:
        rules, first = start.rules, start.deal_number
        if first is None or start.can_undo or start.can_redo:
            option = "--difficulty" if difficulty else "--winnable"
            raise click.UsageError(
                f"{option} picks a new deal, so it takes no board or save"
            )
        if sys.stderr.isatty():
            click.echo("Looking for a deal...", err=True)
        found = find_deal(rules, difficulty, first)
        if found is None:
            raise click.ClickException(
                f"no {difficulty or 'winnable'} deal was found near deal {first}"
            )
        start = Game(rules, deal=found)
    network_for(start.rules, network)
    auto_home = sys.stdin.isatty() if auto_home is None else auto_home
    contextvars.copy_context().run(Session(start, auto_home, score, network).run)


cli.add_command(hint_command)
cli.add_command(coach_command)
cli.add_command(review_command)
cli.add_command(train_command)
cli.add_command(site_command)
cli.add_command(solve_command)
cli.add_command(survey_command)


def main(arguments: list[str] | None = None) -> None:
    warnings.formatwarning = lambda message, *_, **__: f"warning: {message}\n"
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed, as under pythonw or a service
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        cli.main(arguments, prog_name="spiderfamily", standalone_mode=False)
    except click.Abort:
        sys.exit(130)
    except (SpiderFamilyError, OSError, click.ClickException) as error:
        click.echo(one_line(error), err=True)
        sys.exit(2 if isinstance(error, click.UsageError) else 1)
