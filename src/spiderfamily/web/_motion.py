"""A change in a game as journeys between slots, with no card named."""

from __future__ import annotations

from typing import Any

from .._core.events import rewind
from .._game.game import Game
from .._render.places import slot


def motion_between(old: Game, new: Game) -> dict[str, Any] | None:
    """Each moved card's slot before and after, and the slots of those that turn over.

    None unless one game is the other with more moves made.
    """
    fewer, more = sorted((old.history, new.history), key=len)
    if old.start != new.start or len(fewer) == len(more) or fewer != more[: len(fewer)]:
        return None
    # Name each card by its slot after the steps, and carry the names back through them.
    last = more[-1].after
    piles = [[slot(i, p) for p in range(len(pile))] for i, pile in enumerate(last.piles)]
    runs = [[f"f{index}"] * len(run) for index, run in enumerate(last.foundations)]
    stock = ["stock"] * len(last.stock)
    events = [event for step in more[len(fewer) :] for event in step.events]
    turned = rewind(events, piles, stock, runs)
    ends = [(slot(i, p), end) for i, pile in enumerate(piles) for p, end in enumerate(pile)]
    ends += [("stock", end) for end in stock]
    if len(new.history) < len(old.history):
        ends = [(end, start) for start, end in ends]
    return {
        "journeys": [(start, end) for start, end in ends if start != end],
        "turned": [end for start, end in ends if start == end and end in turned],
    }
