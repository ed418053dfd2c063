"""The chance of winning after each of a hint's choices."""

from __future__ import annotations

import math
from collections.abc import Sequence

from .._core.budget import Budget
from .._core.files import StrPath
from .._core.layout import View
from .._rules.ruleset import Ruleset
from .._solver.engines import choose_engine
from ..players._planner.calibration import chance_to_tell
from ..players._planner.decision import Plan
from .chances import chance_within

# In playouts of many games, the log of the odds fell by about so much for each unit of
# a plan's value. Past the most, a borrowed network's values had stopped meaning anything.
_FALL_A_VALUE, _MOST_FALL = 0.8, 1


def chances_after(
    rules: Ruleset,
    view: View,
    plans: Sequence[Plan],
    network: StrPath | None,
    choices: int,
    states: int | None,
    budget: Budget,
) -> list[float | None]:
    """The plans come best first, so no chance is put above an earlier one.

    Without a network of the game's own, guesses must be played out. That takes longer than
    the plans did, so it is done only if there are `choices` to compare.
    """
    chances = [chance_to_tell(rules, view, plan, network is None) for plan in plans]
    can_play_out = view.hidden > 1 and choose_engine(rules) == "native"
    if choices > 1 and chances[0] is None and can_play_out and not budget.stopped_by:
        best = chance_within(rules, view, states, None, budget)
        if best.high - best.low < 1:
            chances = [best.chance, *(_beside(best.chance, plans[0], p) for p in plans[1:])]
    least = 1.0
    for number, chance in enumerate(chances):
        if chance is not None and not plans[number].wins:
            least = chances[number] = min(least, chance)
    return chances


def _beside(chance: float, best: Plan, plan: Plan) -> float:
    """A plan's chance, from the best one's. Playouts are too few to tell plans apart."""
    if plan.wins:
        return 1.0
    if best.guessed and plan.guessed is not None:
        return chance * (plan.guessed / best.guessed)
    if best.guessed is not None or plan.guessed is not None:
        return chance  # their values cannot be compared
    odds = math.exp(-min(_FALL_A_VALUE * max(best.value - plan.value, 0), _MOST_FALL))
    return round(chance * odds / (1 - chance + chance * odds), 9)
