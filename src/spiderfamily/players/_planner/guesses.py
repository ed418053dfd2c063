"""Comparing plans by solving guesses at the hidden cards."""

from __future__ import annotations

import contextlib
import functools
import itertools
import math
from collections.abc import Callable
from typing import NamedTuple

import attrs

from ..._core.budget import Budget
from ..._core.moves import DEAL, Transfer
from ..._kernel.guesses.guesses import Guesses
from ..._rules.interface import tables_of
from ..._rules.proofs import proofs_for
from ..._solver.native import native_rules
from .decision import Decision, Plan, chance
from .styles import solves_scorpion

_STATES_A_TURN = 30_000  # between two chances to stop
_STATES_A_SAFE_GUESS = 3000  # of the limit: a plan that loses none of so many is taken
_FIRST_GUESSES = 8
_MOST_GUESSES = 20_000
_FRUITLESS = 4  # one in so many of the states may go by with no winnable guess
_FOR_VALUE = 0.06  # the share of the guesses that all of the best plan's value is worth
_FOR_VALUE_AS_IN_RUSSIAN = 0.002  # with homes and single targets, values tell little
_FOR_OWN_VALUE = 0.6  # by a network that was trained on this very game
_FOR_OWN_VALUE_AS_IN_WASP = 0.3  # where guesses tell more
_FOR_MOVE = 0.001  # and a move, since the guesses flatter whoever commits early
_TELLING_LOSSES = 10  # once the leader has so many, the plans that fail soonest drop out
_LAST_RIVALS = 6
_CHOICES_A_LIMIT = 4  # so many further choices may take as many states again as the first


class _Terms(NamedTuple):
    """What differs from game to game in a race."""

    for_value: float
    for_dealing: float = 0.02  # a charge like that for a move
    states_a_close_guess: int = 400  # of the limit: after so many, the leader is taken


_IN_SCORPION = _Terms(for_value=0.1, for_dealing=0.06, states_a_close_guess=150)


class _OutOfStatesError(Exception):
    pass


def new_guesses(decision: Decision, plans: list[Plan], room: int) -> Guesses:
    lines = [
        [
            (m.source, m.target, m.count) if isinstance(m, Transfer) else (0, 0, 0)
            for m in plan.moves
        ]
        for plan in plans
    ]
    return Guesses(
        native_rules(decision.rules),
        proofs_for(decision.rules) - {"draws", "supermoves"},
        decision.blank,
        bytes([card._index for card in decision.shuffled(decision.unknown)]),
        int(decision.rng.random() * 2**53),
        lines,
        room,
    )


class _Race:
    """Finds the plan whose lost guesses and charge add up to least."""

    def __init__(
        self, decision: Decision, plans: list[Plan], charges: list[float], terms: _Terms
    ) -> None:
        self.budget, self.charges = decision.budget, charges
        self.most_guesses = min(
            max(decision.budget.limit // terms.states_a_close_guess, _FIRST_GUESSES),
            _MOST_GUESSES,
        )
        self.guesses = new_guesses(decision, plans, self.most_guesses)
        self.rivals = sorted(range(len(plans)), key=charges.__getitem__)
        self.leader = self.rivals[0]

    def _finish(self, work: Callable[[int], bool]) -> None:
        budget, guesses, is_done = self.budget, self.guesses, False
        while not is_done:
            is_fruitless = guesses.states > budget.limit // _FRUITLESS
            if not budget.left or (is_fruitless and not guesses):
                raise _OutOfStatesError
            before = guesses.states
            is_done = work(min(budget.left, _STATES_A_TURN))
            budget.spend(guesses.states - before)

    def _loses_fewer(self, plan: int, most: float) -> bool:
        if self.guesses.lost(plan) < most:
            self._finish(functools.partial(self.guesses.try_plan, plan, most))
        return self.guesses.lost(plan) < most

    def _compare(self) -> None:
        guesses, charges = self.guesses, self.charges
        self._loses_fewer(self.leader, math.inf)
        for plan in self.rivals:
            handicap = (charges[plan] - charges[self.leader]) * len(guesses)
            if self._loses_fewer(plan, guesses.lost(self.leader) - handicap - 1e-9):
                self.leader = plan

    def run(self) -> None:
        """Add guesses round by round, and drop rivals, until the leader is plain."""
        guesses, wanted = self.guesses, _FIRST_GUESSES
        enough = self.budget.limit // _STATES_A_SAFE_GUESS
        while True:
            self._finish(functools.partial(guesses.add, wanted, self.leader))
            self._compare()
            count, lost = len(guesses), guesses.lost(self.leader)
            if (
                count < wanted
                or count == self.most_guesses
                or (count >= enough and not lost)
            ):
                return
            if lost >= _TELLING_LOSSES:
                lasting = sorted(self.rivals, key=guesses.won, reverse=True)
                kept = {self.leader, *lasting[: max(_LAST_RIVALS, len(lasting) // 2)]}
                self.rivals = [plan for plan in self.rivals if plan in kept]
            wanted += wanted // 2

    def next_best(self, plans: list[int], budget: Budget) -> int:
        """The best of some plans that have been beaten.

        The race stops trying a plan once it is behind, so its losses are not all known yet.
        """
        self.budget, self.leader, self.rivals = budget, plans[0], plans[:_LAST_RIVALS]
        with contextlib.suppress(_OutOfStatesError):
            self._compare()
        return self.leader


def _worth_of_values(decision: Decision) -> float:
    has_single = tables_of(decision.rules).has_single_targets()
    if decision.has_own_network:
        return _FOR_OWN_VALUE_AS_IN_WASP if has_single else _FOR_OWN_VALUE
    return _FOR_VALUE_AS_IN_RUSSIAN if has_single and decision.view.homes else _FOR_VALUE


def rank_by_guesses(decision: Decision, plans: list[Plan]) -> list[Plan]:
    """Put first the plan that loses the fewest guesses, with a say for its own value."""
    if not plans or plans[0].wins:
        return plans
    values = [plan.value if plan.estimate is None else chance(plan.value) for plan in plans]
    best = max(values)
    is_scorpion = solves_scorpion(decision.rules)
    terms = _IN_SCORPION if is_scorpion else _Terms(_worth_of_values(decision))
    charges = [
        _FOR_MOVE * len(plan.moves)
        + terms.for_dealing * (plan.moves[-1] == DEAL)
        + terms.for_value * (1 - value / best if best > 0 else min(1, best - value))
        for plan, value in zip(plans, values, strict=True)
    ]
    race = _Race(decision, plans, charges, terms)
    order, guesses = race.rivals[:], race.guesses
    with contextlib.suppress(_OutOfStatesError):
        race.run()
    if not guesses:
        return [attrs.evolve(plan, guessed=0) for plan in plans] if guesses.drawn else plans
    chosen, beaten = [race.leader], sorted(order, key=guesses.won, reverse=True)
    rest, states = beaten, decision.budget.limit // max(decision.choices, _CHOICES_A_LIMIT)
    for _ in range(decision.choices - 1):
        rest = [p for p in rest if plans[p].moves[0] != plans[chosen[-1]].moves[0]]
        if not rest:
            break
        chosen.append(race.next_best(rest, decision.budget.part(states)))
    order = chosen + [plan for plan in beaten if plan not in chosen]
    shares = ((len(guesses) - guesses.lost(plan)) / guesses.drawn for plan in order)
    return [
        attrs.evolve(plans[plan], value=share, guessed=share)
        for plan, share in zip(order, itertools.accumulate(shares, min), strict=True)
    ]
