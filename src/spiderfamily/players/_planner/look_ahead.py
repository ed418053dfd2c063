"""Searching for plans, and comparing the close ones by what could follow their cards."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable
from typing import NamedTuple

from ..._core.budget import Budget
from ..._kernel.player.planner import Planner
from .decision import WON, chance
from .styles import Thinking

BATCH = 13  # orders of the unseen cards, whose first cards spread over the ranks
_OVERHEAD = 20  # the cost of setting up a search, in states
_LEAST_GLANCE = 200  # states


class Found(NamedTuple):
    """A plan as the kernel gives it."""

    moves: bytes
    idea: bytes
    value: float
    estimate: float
    node: int

    @property
    def deals(self) -> bool:
        return self.moves[-2] == 0


def think(
    planner: Planner,
    search: Callable[[int, int, float], list[Found]],
    budget: Budget,
    seed: int,
    how: Thinking,
) -> list[Found]:
    """`search` is given its states, and how many plans within what margin are wanted."""
    limit = budget.limit
    if limit < how.least_states:
        return search(limit, 1, 0)
    found = search(max(round(how.glance * limit), _LEAST_GLANCE), 1, 0)
    if not (found and how.surely_lost < found[0].estimate < how.surely_won and budget.left):
        return found
    if found[0].estimate > how.nearly_won:
        share = math.exp(how.nearly_won - found[0].estimate)
        limit = max(round(share * limit), how.least_states)
        budget = budget.part(min(limit, budget.left))
    found = search(round(how.search * limit), how.close_plans, how.close) or found
    return look_past(planner, found, budget, seed, how)


def look_past(
    planner: Planner, found: list[Found], budget: Budget, seed: int, how: Thinking
) -> list[Found]:
    """Judge the best few plans again, by what could follow the cards that they show."""
    close = [
        plan
        for plan in found[: how.close_plans]
        if plan.value >= found[0].value - how.close
    ]
    if len(close) < 2 or found[0].estimate == WON:
        return found
    return _race(planner, close, budget, seed, how) + found[len(close) :]


def outlook(
    planner: Planner, plan: Found, cards: bytes, states: int, budget: Budget
) -> float:
    """The chance after a plan has shown the first of these cards."""
    before = planner.states
    estimate = planner.outlook(plan.moves, cards, states, 3 * states, plan.idea)
    budget.spend(planner.states - before + _OVERHEAD)
    return 0 if estimate is None else chance(estimate)


def log_odds(share: float) -> float:
    share = min(max(share, 1e-6), 1 - 1e-6)
    return round(math.log(share / (1 - share)), 6)


def _race(
    planner: Planner, plans: list[Found], budget: Budget, seed: int, how: Thinking
) -> list[Found]:
    """Try each plan on the same next cards, and drop the worse half after each batch."""
    states = round(how.outlook * budget.limit) + 30
    weight, enough = how.value_as_tries, how.enough_tries
    if any(plan.deals for plan in plans):
        weight, enough = how.value_as_deals, how.enough_deals
    totals, standings, tries = [0.0] * len(plans), [p.value for p in plans], 0
    order, racing = list(range(len(plans))), len(plans)
    while budget.left and tries < enough:
        for step in range(BATCH):
            cards = planner.next_cards(step * 5 % BATCH + tries - step, BATCH, seed)
            for plan in order[:racing]:
                totals[plan] += outlook(planner, plans[plan], cards, states, budget)
            tries += 1
            if budget.stopped_by:
                break
        for plan in order[:racing]:
            ahead = tries * log_odds(totals[plan] / tries)
            standings[plan] = (ahead + weight * plans[plan].value) / (tries + weight)
        order[:racing] = sorted(order[:racing], key=standings.__getitem__, reverse=True)
        racing = max(2, (racing + 1) // 2)
    estimates = itertools.accumulate((standings[plan] for plan in order), min)
    return [
        plans[plan]._replace(value=estimate, estimate=estimate)
        for plan, estimate in zip(order, estimates, strict=True)
    ]
