"""The train command."""

from __future__ import annotations

import click

from ..players import train
from .sources import open_rules


@click.command("train")
@click.argument("game")
@click.option("--out", metavar="FILE", required=True, help="The network file to write.")
@click.option(
    "--minutes",
    type=click.FloatRange(min=0),
    default=10,
    show_default=True,
    help="CPU time, counting every job's.",
)
@click.option("--jobs", type=int, default=1, show_default=True, help="Processes that play.")
@click.option("--afresh", is_flag=True, help="Do not start from the default network.")
@click.option("--seed", type=click.IntRange(min=0), default=0)
def train_command(
    game: str, out: str, minutes: float, jobs: int, afresh: bool, seed: int
) -> None:
    """Learn a network for a game, to give to --network.

    Run it again to go on from its checkpoint, until --minutes are spent in all.
    """
    try:
        result = train(
            open_rules(game), out, minutes=minutes, jobs=jobs, afresh=afresh, seed=seed
        )
    except ImportError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Wrote {out}. {result}")
