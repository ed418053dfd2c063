"""The review command."""

from __future__ import annotations

import json

import click

from .._coach.coach import Coach
from .._coach.game_review import GameReview, review_game
from .._core.files import write_text
from .._core.progress_bar import progress_bar
from .._game.game import Game
from .options import json_option, network_option
from .screen import say
from .sources import open_save


def reviewed(game: Game | Coach, network: str | None) -> GameReview:
    moves = len(game.history if isinstance(game, Game) else game.moves)
    with progress_bar(None, total=moves, unit=" moves") as bar:
        return review_game(game, network=network, progress=lambda _: bar.update())


@click.command("review")
@click.argument("save")
@click.option("--html", metavar="FILE", help="Write the chart and the pictures as a page.")
@network_option
@json_option
def review_command(save: str, html: str | None, network: str | None, as_json: bool) -> None:
    """Grade each move of a saved game, on what its player could see."""
    review = reviewed(open_save(save), network)
    if html:
        head = '<!doctype html><meta charset="utf-8"><title>Review</title>'
        write_text(html, f"{head}{review._repr_html_()}\n")
    if not as_json:
        say(review)
        return
    turns = [
        {name: str(getattr(turn, name)) for name in ("move", "best", "grade")}
        | {name: round(getattr(turn, name), 4) for name in ("before", "after", "luck")}
        for turn in review.turns
    ]
    click.echo(json.dumps({"accuracy": review.accuracy, "turns": turns}))
