"""The hint command."""

from __future__ import annotations

import json

import click

from .._coach.coach import Coach
from .._coach.hints import CAVEAT, DEAD_END, Hint, hint, needs_caveat
from .._core.errors import InvalidArgumentError, InvalidLayoutError
from .._core.layout import pile_name
from .._game.game import Game
from .._rules.move_text import format_move
from .._rules.ruleset import Status
from ..players._dead_ends import is_dead_end
from .options import json_option, network_option
from .screen import say
from .sources import open_position

NO_HINT = "No move leads anywhere new."


@click.command("hint")
@click.argument("game")
@click.argument("board", required=False)
@click.option(
    "--choices",
    type=click.IntRange(min=1),
    default=1,
    help="How many moves to suggest, the best first.",
)
@network_option
@json_option
def hint_command(
    game: str, board: str | None, choices: int, network: str | None, as_json: bool
) -> None:
    """Suggest one move.

    BOARD is a file, - for standard input, or a deal number. Write ## for a
    hidden card, or <7H> for one that you know:

    \b
        stock: 30
        a: ## ## 9S 8S
        b: ## <7H> KD
        c:
    """
    position = open_position(game, board, hiding=True)
    if not isinstance(position, Game | Coach):
        raise InvalidArgumentError("give a board file or a deal number after the game")
    found, reason = _advice(position, choices, network)
    if not as_json:
        say(found or reason)
        if needs_caveat(found, position.view):
            say(CAVEAT)
        return
    answer = (
        _as_data(position, found)
        if found
        else {"move": None, "text": None, "reason": reason, "plan": []}
    )
    others = [_as_data(position, other) for other in found.others] if found else []
    click.echo(json.dumps(answer | {"others": others, "status": position.status.value}))


def _as_data(position: Game | Coach, found: Hint) -> dict[str, object]:
    return {
        "move": str(found.move),
        "text": format_move(position.rules, position.view, found.move),
        "reason": found.reason,
        "plan": list(map(str, found.plan)),
        "purpose": found.purpose.value,
        "chance": found.chance,
    }


def _advice(
    position: Game | Coach, choices: int, network: str | None
) -> tuple[Hint | None, str]:
    """A hint, or else why there is none."""
    if isinstance(position, Coach) and position.needed:
        raise InvalidLayoutError(
            f"{pile_name(position.view, position.needed[0][0])} has an unknown card "
            "where the game shows one face up: name that card"
        )
    if position.status is not Status.PLAYING:
        won = position.status is Status.WON
        return None, "The game is won." if won else "No move is left."
    if is_dead_end(position.rules, position.view):
        return None, DEAD_END
    if isinstance(position, Coach):
        return position.hint(choices=choices, network=network), NO_HINT
    return hint(position, choices=choices, network=network), NO_HINT
