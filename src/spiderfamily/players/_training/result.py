"""Whether training has paid: the new network against the default, on the same deals."""

from __future__ import annotations

import functools
import time
from typing import TYPE_CHECKING

import attrs

from ..._core.budget import Cancel
from ..._core.display import Printed
from ..._core.intervals import difference_bound
from ..._core.pickling import PickledByName, public
from ..._rules.ruleset import Ruleset
from ..._solver.engines import as_searched
from .._planner.networks import Network, network_for
from .._planner.styles import style_for

if TYPE_CHECKING:
    from ..._kernel.player.planner import Planner

_FIRST_DEAL = 10**13  # past those that are trained on
_FEWEST_DEALS = 10
_STATES = 300  # for each plan


@public("spiderfamily.players")
@attrs.frozen(kw_only=True, getstate_setstate=False)
class TrainingResult(Printed, PickledByName):
    """What `train` made, and how it did beside the default in quick play of new deals.

    >>> from spiderfamily.players import train
    >>> print(train("spiderette", "mine.weights", minutes=0))
    The network has learnt from ... games. In quick play of 10 new deals it won ...

    Attributes:
        games: How many the network has learnt from.
        deals: How many new deals were then played, with it and without it.
        won: Of those, with the network.
        won_by_default: And without it.
        interval: The 95% interval for its gain, as a share of the deals.
    """

    games: int
    deals: int
    won: int
    won_by_default: int
    interval: tuple[float, float]

    def __str__(self) -> str:
        low, high = self.interval
        verdict = "That is too close to call."
        if low > 0:
            verdict = "It is clearly better."
        elif high < 0:
            verdict = "It is clearly worse: train for longer, or play without it."
        return (
            f"The network has learnt from {self.games:,} games. In quick play of "
            f"{self.deals:,} new deals it won {self.won:,}, and the default "
            f"{self.won_by_default:,}. {verdict}"
        )


def try_against_default(
    rules: Ruleset, network: Network, seconds: float, cancel: Cancel | None
) -> TrainingResult:
    from .._planner.native import new_planner  # which needs the kernel

    default, stop_at = network_for(rules, None), time.thread_time() + seconds

    @functools.cache
    def planners_for(rules: Ruleset) -> list[Planner]:
        return [
            new_planner(rules, style_for(rules, n), n and n.numbers)
            for n in (network, default)
        ]

    pairs: list[tuple[bool, ...]] = []
    while len(pairs) < _FEWEST_DEALS or (
        time.thread_time() < stop_at and not (cancel and cancel.is_set())
    ):
        searched, layout = as_searched(rules, rules.deal(_FIRST_DEAL + len(pairs)))
        ends = (p.play_out(layout, _STATES, False) for p in planners_for(searched))
        pairs.append(tuple(is_won for is_won, *_ in ends))
    both, gained, lost = map(pairs.count, [(True, True), (True, False), (False, True)])
    low, high = (difference_bound(gained, lost, len(pairs), side) for side in (-1, 1))
    return TrainingResult(
        games=network.games,
        deals=len(pairs),
        won=both + gained,
        won_by_default=both + lost,
        interval=(low, high),
    )
