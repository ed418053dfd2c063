"""From what the planner thinks of a plan to how often `BestPlayer` then wins.

benchmarks/calibrate.py fits the weights, on games that no network was trained on.
"""

from __future__ import annotations

import functools
import json
import math
from importlib import resources

from ..._core.layout import View
from ..._rules.games.registry import get_ruleset
from ..._rules.interface import in_suits_of
from ..._rules.ruleset import Ruleset
from .decision import Plan, chance
from .networks import as_data, network_name, shipped_network

_SURE = 7  # a log of the odds past which nothing is told apart
_POOR = -1  # below this log of the odds, a network may err at another rate
_GUESSES = 200  # that a share is taken to rest on, so that 0 and 1 are not certain


@functools.cache
def _weights_by_name() -> dict[str, list[float]]:
    file = resources.files(__package__) / "weights" / "calibration.json"
    weights: dict[str, list[float]] = json.loads(file.read_text("ascii"))
    return weights


@functools.lru_cache(maxsize=128)
def calibration_for(rules: Ruleset) -> list[float] | None:
    for name, weights in _weights_by_name().items():
        if in_suits_of(get_ruleset(name), rules.deck.cards) == as_data(rules):
            return weights
    return None


def log_odds_of(won: float, count: int) -> float:
    """With half a win and half a loss more, so that none or all is not certain."""
    return math.log((won + 0.5) / (count - won + 0.5))


def signals(rules: Ruleset, view: View, plan: Plan) -> list[float]:
    """What a chance is worked out from. Each is a term of its log of the odds."""
    estimate, hidden = (
        max(-_SURE, min(plan.estimate or 0, _SURE)),
        view.hidden / len(rules.deck),
    )
    won = _GUESSES * (0.5 if plan.guessed is None else plan.guessed)
    guessed = log_odds_of(won, _GUESSES)
    poor = min(estimate - _POOR, 0)
    return [1, estimate, guessed, hidden, estimate * hidden, guessed * hidden, poor]


def chance_of(rules: Ruleset, view: View, plan: Plan, is_shipped: bool) -> float | None:
    """None if the plan was found without a network.

    The share of guesses won is no chance by itself, since the solver sees every card.
    """
    if plan.wins:
        return 1.0
    if plan.estimate is None:
        return None
    weights = calibration_for(rules) if is_shipped else None
    if is_shipped and not weights and plan.guessed is None:  # as in the network's game
        weights = _weights_by_name().get(network_name(rules) or "")
    if not weights:
        return chance(plan.estimate)
    terms = zip(weights, signals(rules, view, plan), strict=True)
    return chance(math.fsum(weight * signal for weight, signal in terms))


def chance_to_tell(
    rules: Ruleset, view: View, plan: Plan, is_shipped: bool
) -> float | None:
    """None too where a network is borrowed: it ranks plans, but by another game's odds."""
    rests_on_network = plan.estimate is not None and not plan.wins
    if is_shipped and rests_on_network and not calibration_for(rules):
        name = network_name(rules)
        if name and not shipped_network(name).was_trained_on(rules):
            return None
    return chance_of(rules, view, plan, is_shipped)
