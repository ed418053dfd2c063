"""The site command."""

from __future__ import annotations

import click

from .sources import open_rules


@click.command("site")
@click.argument("folder")
@click.argument("games", metavar="[GAME]...", nargs=-1)
@click.option(
    "--pyodide",
    metavar="FOLDER",
    default="node_modules/pyodide",
    show_default=True,
    help="Where npm install pyodide@0.29 has put it.",
)
@click.option(
    "--wheel", metavar="FILE", help="This library for Pyodide.  [default: from pip]"
)
def site_command(
    folder: str, games: tuple[str, ...], pyodide: str, wheel: str | None
) -> None:
    """Write a web page to play on, which needs no Python on its server."""
    from ..web import write_site

    page = write_site(folder, map(open_rules, games), pyodide=pyodide, wheel=wheel)
    click.echo(f"Wrote {page}. To try it: python -m http.server --directory {folder}")
