"""The commands, and the one place where a mistake becomes a line of text."""

from __future__ import annotations

import sys

import click

from .._errors import SpiderFamilyError
from .._notation.boards import format_layout
from .._registry import get_ruleset, ruleset_names
from .._rules.summary import HEADINGS, summarize
from .._saves.api import dumps
from .screen import one_line, show
from .session import Session
from .sources import open_game, open_rules


@click.group(
    invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="spiderfamily")
@click.pass_context
def cli(context: click.Context) -> None:
    """Play, solve and survey Spider-family solitaire.

    GAME is a name, a rules file or a save. DEAL is a number from 1 to 10^20,
    or a board file.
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
def rules(game: str) -> None:
    """Print a game's rules as a JSON file to edit."""
    click.echo(dumps(open_rules(game)), nl=False)


@cli.command()
@click.argument("game")
@click.argument("number", metavar="[DEAL]", required=False)
@click.option("--reveal", is_flag=True, help="Write a board file, hidden cards and all.")
def deal(game: str, number: str | None, reveal: bool) -> None:
    """Show a deal."""
    dealt = open_game(game, number)
    if reveal:
        click.echo(format_layout(dealt.layout))
    else:
        show(dealt)


@cli.command()
@click.argument("game")
@click.argument("number", metavar="[DEAL]", required=False)
def play(game: str, number: str | None) -> None:
    """Play a game, or resume a save. Moves may be typed or piped in."""
    Session(open_game(game, number, or_random=True)).run()


def main(arguments: list[str] | None = None) -> None:
    try:
        cli.main(arguments, prog_name="spiderfamily", standalone_mode=False)
    except click.Abort:
        sys.exit(130)
    except (SpiderFamilyError, OSError, click.ClickException) as error:
        click.echo(one_line(error), err=True)
        sys.exit(2 if isinstance(error, click.UsageError) else 1)
