"""Comparing close plans by what could be done after the cards that they show."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

from ..._kernel.player.planner import Planner
from .decision import Decision, chance

_BATCH = 13
# How many tries a plan's own value counts for. A deal's outcomes vary far more.
_VALUE_AS_TRIES = 6
_VALUE_AS_DEALS = 30
_SEARCHES = 150  # the limit is enough for so many, were each to use all of its states
_OVERHEAD = 20  # the cost of setting up a search, in states


class Found(NamedTuple):
    """A plan as the kernel gives it."""

    line: list[tuple[int, int, int]]
    value: float
    estimate: float

    @property
    def deals(self) -> bool:
        return self.line[-1][2] == 0


def rank_by_outlook(
    decision: Decision, planner: Planner, plans: list[Found]
) -> list[Found]:
    """Try each plan on the same next cards, and drop the worse half after each batch."""
    if len(plans) < 2:
        return plans
    states = decision.budget.limit // _SEARCHES + 30
    weight = _VALUE_AS_DEALS if plans[0].deals else _VALUE_AS_TRIES
    totals, tries = [0.0] * len(plans), 0
    order, racing = list(range(len(plans))), len(plans)

    def standing(plan: int) -> float:
        mean = min(max(totals[plan] / tries, 1e-6), 1 - 1e-6)
        return round(tries * math.log(mean / (1 - mean)) + weight * plans[plan].value, 6)

    while decision.budget.left and tries < 4 * weight:
        for cards in _next_cards(decision):
            before = planner.states
            for plan in order[:racing]:
                outlook = planner.outlook(plans[plan].line, cards, states, 3 * states)
                totals[plan] += chance(outlook)
            tries += 1
            decision.budget.spend(planner.states - before + _OVERHEAD * racing)
            if not decision.budget.left:
                break
        order[:racing] = sorted(order[:racing], key=standing, reverse=True)
        racing = max(2, (racing + 1) // 2)
    return [plans[plan] for plan in order]


def _next_cards(decision: Decision) -> Iterator[bytes]:
    """A batch of orders for the unknown cards, whose first cards spread over the ranks."""
    cards = sorted(decision.unknown, key=lambda card: (card.rank, card._index))
    size, offset = min(len(cards), _BATCH), decision.rng.random()
    for step in sorted(range(size), key=lambda step: step * 5 % _BATCH):
        first = min(int((step + offset) * len(cards) / size), len(cards) - 1)
        rest = decision.shuffled(cards[:first] + cards[first + 1 :])
        yield bytes([card._index for card in (cards[first], *rest)])
