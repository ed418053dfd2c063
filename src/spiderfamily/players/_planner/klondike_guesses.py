"""Comparing plans in Klondike, once the stock is known, by solving guesses at the columns.

A network sees little of how one play shifts the later draws, and the solver sees it all.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable

from ..._kernel.compact.solvers import try_klondike_guesses
from ..._rules.unknown import UNKNOWN
from ..._solver.native import native_rules
from .decision import WON, Decision, chance
from .look_ahead import Found, log_odds

_PLANNING_SHARE = 30  # one in so many states finds the plans
_LEAST_STATES = 4000  # a smaller limit is better spent on one search
_PLANS, _MARGIN = 8, 2  # in the log of the odds
_BATCH, _MOST_GUESSES = 16, 512
_STATES_A_GUESS = 1500  # one that takes more counts as lost
_QUICK_WIN, _FOR_SLOW_WIN = 250, 0.7  # a win that takes more states is often a fluke
_SOLVER_STATES_A_STATE = 2  # since they take less time
_FOR_VALUE = 0.5  # what the network's chance counts for, beside the share that is won
_CLEAR_LEAD = 2.2  # standard errors


def knows_the_stock(decision: Decision) -> bool:
    cards = decision.blank.stock + decision.blank.waste[0].face_down
    return all(card is not UNKNOWN for card in cards)


def think_by_guesses(
    decision: Decision, search: Callable[[int, int, float], list[Found]]
) -> list[Found]:
    """`search` is as for `think`. The leader gets the network's best estimate."""
    limit = decision.budget.limit
    if limit < _LEAST_STATES:
        return search(limit, 1, 0)
    found = search(max(limit // _PLANNING_SHARE, _LEAST_STATES // 2), _PLANS, _MARGIN)
    if len(found) < 2 or found[0].estimate == WON:
        return found
    ranked = _race(decision, found[:_PLANS])
    offset = found[0].estimate - log_odds(ranked[0][1])
    estimates = itertools.accumulate((offset + log_odds(s) for _, s in ranked), min)
    plans = [
        plan._replace(value=estimate, estimate=estimate)
        for (plan, _), estimate in zip(ranked, estimates, strict=True)
    ]
    last = plans[-1].estimate
    return plans + [p._replace(estimate=min(p.estimate, last)) for p in found[_PLANS:]]


def _race(decision: Decision, plans: list[Found]) -> list[tuple[Found, float]]:
    """The plans, best first, with standings from 0 to 1. Those clearly behind drop out."""
    rules, budget = native_rules(decision.rules), decision.budget
    wins: dict[Found, list[float]] = {plan: [] for plan in plans}
    racing, dropped = plans[:], list[Found]()

    def standing(plan: Found) -> float:
        share = math.fsum(wins[plan]) / max(len(wins[plan]), 1)
        return (share + _FOR_VALUE * chance(plan.value)) / (1 + _FOR_VALUE)

    def is_behind(plan: Found, leader: Found) -> bool:
        differences = math.fsum(
            (a - b) ** 2 for a, b in zip(wins[plan], wins[leader], strict=True)
        )
        error = math.sqrt(differences + 0.5) / len(wins[plan]) / (1 + _FOR_VALUE)
        return standing(leader) - standing(plan) > _CLEAR_LEAD * error

    while budget.left and len(racing) > 1 and len(wins[racing[0]]) < _MOST_GUESSES:
        orders = (decision.shuffled(decision.unknown) for _ in range(_BATCH))
        guesses = [bytes([card._index for card in order]) for order in orders]
        for plan in racing:
            won, states = try_klondike_guesses(
                rules, decision.blank, plan.moves, guesses, _STATES_A_GUESS
            )
            wins[plan] += [_FOR_SLOW_WIN if n > _QUICK_WIN else min(n, 1) for n in won]
            budget.spend(states // _SOLVER_STATES_A_STATE + 10 * _BATCH)
        racing.sort(key=standing, reverse=True)
        behind = [plan for plan in racing if is_behind(plan, racing[0])]
        racing, dropped = [p for p in racing if p not in behind], behind + dropped
    return [(plan, standing(plan)) for plan in racing + dropped]
