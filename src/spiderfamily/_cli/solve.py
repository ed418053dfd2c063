"""The solve command."""

from __future__ import annotations

import json

import click

from .._core.progress_bar import progress_bar
from .._rules.move_text import format_move
from .._solver.result import Engine
from .._solver.solving import solve
from .._solver.task import DEFAULT_MEMORY
from .options import (
    json_option,
    memory_limit_option,
    state_limit_option,
    time_limit_option,
)
from .sources import open_game


@click.command("solve")
@click.argument("game")
@click.argument("number", metavar="[DEAL]", required=False)
@time_limit_option
@state_limit_option
@memory_limit_option(DEFAULT_MEMORY)
@click.option("--engine", type=click.Choice(["native", "python"]))
@click.option(
    "--shortest", is_flag=True, help="Spend the rest of the limits on a shorter win."
)
@json_option
def solve_command(
    game: str,
    number: str | None,
    time_limit: float | None,
    state_limit: int | None,
    memory_limit: int | None,
    engine: Engine | None,
    shortest: bool,
    as_json: bool,
) -> None:
    """Win a deal, board or save, or prove it lost, seeing every card.

    The output can be piped into play.
    """
    start = open_game(game, number)
    with progress_bar(None, unit=" states", unit_scale=True) as bar:
        result = solve(
            start,
            time_limit=time_limit,
            state_limit=state_limit,
            memory_limit=memory_limit or DEFAULT_MEMORY,
            engine=engine,
            shortest=shortest,
            progress=lambda states: bar.update(states - bar.n),
        )
    if as_json:
        answer = {
            "verdict": result.verdict.value,
            "moves": list(map(str, result.moves)),
            "limit": result.limit,
            "states": result.states,
            "seconds": round(result.seconds, 6),
            "engine": result.engine,
        }
        if result.reason:
            answer["reason"] = result.reason
        if shortest:
            answer["proved_shortest"] = result.proved_shortest
        click.echo(json.dumps(answer))
        return
    click.echo(f"# {result}")
    if result.reason:
        click.echo(f"# {result.reason}")
    for move in result.moves:
        click.echo(format_move(start.rules, start.layout, move))
        start.play(move)
