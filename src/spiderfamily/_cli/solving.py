"""The commands that search: solve and survey."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any, TypeAlias

import click

from .. import players
from .._checks import deal_number
from .._errors import InvalidArgumentError
from .._notation.moves import format_move
from .._solver.api import solve
from .._solver.result import Engine
from .._solver.task import DEFAULT_MEMORY, SURVEY_MEMORY
from .sources import open_game, open_rules

_Command: TypeAlias = Callable[..., None]

_MEGABYTE = 1_000_000
_PLAYERS: dict[str, Callable[[int], players.Player]] = {
    "random": players.RandomPlayer,
    "strategy": players.StrategyPlayer,
    "sampling": players.SamplingPlayer,
}

_time_limit = click.option(
    "--time-limit",
    type=click.FloatRange(min=0),
    metavar="SECONDS",
    help="For each deal.  [default: 60, or none with --state-limit]",
)
_state_limit = click.option(
    "--state-limit",
    type=click.IntRange(min=1),
    metavar="STATES",
    help="For each deal. It makes the result repeatable.",
)
_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")


def _memory_limit(default: int) -> Callable[[_Command], _Command]:
    return click.option(
        "--memory-limit",
        type=click.IntRange(min=1),
        metavar="MB",
        default=default // _MEGABYTE,
        show_default=True,
    )


@click.command("solve")
@click.argument("game")
@click.argument("number", metavar="[DEAL]", required=False)
@_time_limit
@_state_limit
@_memory_limit(DEFAULT_MEMORY)
@click.option("--engine", type=click.Choice(["native", "python"]))
@_json
def solve_command(
    game: str,
    number: str | None,
    time_limit: float | None,
    state_limit: int | None,
    memory_limit: int,
    engine: Engine | None,
    as_json: bool,
) -> None:
    """Win a deal, board or save, or prove it lost, seeing every card.

    The output can be piped into play.
    """
    from tqdm import tqdm

    start = open_game(game, number)
    with tqdm(unit=" states", unit_scale=True, delay=1, leave=False, disable=None) as bar:
        result = solve(
            start.rules,
            start.layout,
            time_limit=time_limit,
            state_limit=state_limit,
            memory_limit=memory_limit * _MEGABYTE,
            engine=engine,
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
        click.echo(json.dumps(answer))
        return
    click.echo(f"# {result}")
    for move in result.moves:
        click.echo(format_move(start.rules, start.layout, move))
        start.play(move)


@click.command("survey")
@click.argument("game")
@click.argument("deals", default="1000")
@click.option(
    "--player", type=click.Choice(list(_PLAYERS)), help="Play instead of solving."
)
@click.option("--seed", default=0, help="The player's seed.")
@click.option(
    "--csv", "path", metavar="FILE", help="Stream rows to FILE, or resume from it."
)
@click.option("--jobs", type=click.IntRange(min=1), help="Workers.  [default: one a core]")
@_time_limit
@_state_limit
@_memory_limit(SURVEY_MEMORY)
@_json
def survey_command(
    game: str,
    deals: str,
    player: str | None,
    seed: int,
    memory_limit: int,
    as_json: bool,
    **options: Any,
) -> None:
    """Measure how often a game can be won.

    DEALS is a count from deal 1, such as 1000, or a range, such as 501-1000.
    """
    from .._survey.api import survey

    first, dash, last = deals.rpartition("-")
    numbers = range(deal_number(first) if dash else 1, deal_number(last) + 1)
    if not numbers:
        raise InvalidArgumentError(f"the range {deals} runs backwards")
    result = survey(
        open_rules(game),
        numbers,
        player=_PLAYERS[player](seed) if player else None,
        memory_limit=memory_limit * _MEGABYTE,
        **options,
    )
    fields = ("name", "total", "solved", "unsolvable", "lost", "unknown", "interval")
    click.echo(json.dumps({f: getattr(result, f) for f in fields}) if as_json else result)
