"""The survey command."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any

import click

from .. import players
from .._core.deals import deal_range
from .._game.typed_deals import check_unambiguous
from .._solver.task import SURVEY_MEMORY
from .options import (
    json_option,
    memory_limit_option,
    network_option,
    state_limit_option,
    time_limit_option,
)
from .sources import open_rules

# "strategy" for StrategyPlayer, and so on.
_PLAYERS: dict[str, Callable[..., players.Player]] = {
    name.removesuffix("Player").lower(): getattr(players, name)
    for name in players.__all__
    if name.endswith("Player") and name != "Player"
}


@click.command("survey")
@click.argument("game")
@click.argument("deals", default="1000")
@click.option(
    "--player", type=click.Choice(list(_PLAYERS)), help="Play instead of solving."
)
@click.option("--seed", type=int, help="The player's seed.")
@click.option(
    "--csv", "path", metavar="FILE", help="Stream rows to FILE, or resume from it."
)
@click.option(
    "--solutions",
    is_flag=True,
    help="Keep the moves of each win: in FILE if there is one, or else in the output.",
)
@network_option
@click.option("--jobs", type=int, help="Workers.  [default: one a core]")
@time_limit_option
@state_limit_option
@memory_limit_option(SURVEY_MEMORY)
@json_option
def survey_command(
    game: str,
    deals: str,
    player: str | None,
    seed: int | None,
    network: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Measure how often a game can be won.

    DEALS is a count from deal 1, such as 1000, or a range, such as 501-1000.
    """
    from .._survey.running import survey

    numbers, rules = deal_range(deals), open_rules(game)
    if "-" in deals:
        check_unambiguous(rules, deals, numbers)
    if seed is not None and not player:
        raise click.UsageError("--seed is for a --player: the solver has none")
    if network and player != "best":
        raise click.UsageError("--network is for --player best")
    settings: dict[str, Any] = {"seed": seed or 0} | (
        {"network": network} if network else {}
    )
    if player in ("best", "sampling"):
        settings["state_limit"] = options.pop("state_limit")
    result = survey(
        rules, numbers, player=_PLAYERS[player](**settings) if player else None, **options
    )
    fields = ("name", "total", "solved", "unsolvable", "lost", "unknown", "interval")
    answer = {field: getattr(result, field) for field in fields}
    wins = {}
    if options["solutions"] and options["path"] is None:
        wins = {str(deal): list(map(str, moves)) for deal, moves in result.solutions()}
        answer["solutions"] = wins
    if as_json:
        click.echo(json.dumps(answer))
        return
    for deal, moves in wins.items():
        click.echo(f"{deal}: {' '.join(moves)}")
    click.echo(result)
