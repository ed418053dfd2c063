"""Options that several commands share."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

import click

_Command: TypeAlias = Callable[..., None]

MEGABYTE = 1_000_000

time_limit_option = click.option(
    "--time-limit",
    type=click.FloatRange(min=0),
    metavar="SECONDS",
    help="For each deal.  [default: 60, or none with --state-limit]",
)
state_limit_option = click.option(
    "--state-limit",
    type=click.IntRange(min=1),
    metavar="STATES",
    help="For each deal. It makes the result repeatable.",
)
network_option = click.option(
    "--network", metavar="FILE", help="A network that the train command wrote for the game."
)
json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print JSON, for programs."
)


def memory_limit_option(default: int) -> Callable[[_Command], _Command]:
    """It is typed in megabytes, and given to the command in bytes."""
    return click.option(
        "--memory-limit",
        type=click.IntRange(min=1),
        metavar="MB",
        callback=lambda _context, _option, value: value and value * MEGABYTE,
        help=f"[default: {default // MEGABYTE}]",
    )
