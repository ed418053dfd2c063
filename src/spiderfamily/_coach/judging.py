"""What one move cost, beside the best, judged on what the player could see."""

from __future__ import annotations

import functools
import math
import statistics
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from .._core.budget import Budget
from .._core.events import CardsMoved
from .._core.files import StrPath
from .._core.layout import Layout, View
from .._core.moves import Move, Transfer
from .._rules.draws import draws_freely
from .._rules.hidden_cards import fill_in
from .._rules.interface import hooks_of, make_legal_move, tables_of
from .._rules.lookahead import foresee, shows_a_card
from .._rules.ruleset import Ruleset
from .._solver.effort import scaled_states
from .._solver.engines import quick_search
from ..players._planner.calibration import chance_of
from ..players._planner.decision import Decision, Plan
from ..players._planner.lines import from_bytes, to_bytes
from ..players._planner.networks import network_for
from ..players._planner.planning import best_plans, new_decision
from ..players._planner.styles import guesses_help, solves_klondike

if TYPE_CHECKING:
    from ..players._planner.look_ahead import Found

_SEARCH = 40_000  # states, for the best plan before a move and after it
_FIRST_LOOK, _CLOSER_LOOK = (13, 300), (52, 800)  # so many next cards, at so many states
_SUSPICIOUS = 0.02  # of the chance: a move that seems to cost more gets the closer look
_FIRST_GUESSES, _MORE_GUESSES = 40, 300
_STATES_A_GUESS, _STATES_IN_THE_OPEN = 3000, 200_000


class Judgement(NamedTuple):
    kept: float  # the share of the chance that the move kept
    best: Move


class Judge:
    """Only what is clearly lost counts, so that noise is not blamed on the player."""

    def __init__(self, rules: Ruleset, network: StrPath | None, budget: Budget) -> None:
        self.rules, self.path, self.budget = rules, network, budget
        self.network = None if hooks_of(rules) else network_for(rules, network)
        self._best_plan = functools.lru_cache(maxsize=2)(self._search)

    def judge(self, view: View, move: Move) -> Judgement:
        if _can_be_undone(self.rules, view, move) or len(self.rules.useful_moves(view)) < 2:
            return Judgement(1, move)
        decision = self._decision(view)
        is_open = len(set(decision.unknown)) <= 1
        by_solver = is_open or guesses_help(self.rules) or solves_klondike(self.rules)
        if self.network and not by_solver:
            return self._by_network(decision, view, move)
        return self._by_guesses(decision, view, move, is_open)

    def _decision(self, view: View) -> Decision:
        return new_decision(self.rules, view, (), 0, {}, self.budget.part(), self.network)

    def _search(self, view: View) -> Found | None:
        from ..players._planner.look_ahead import Found
        from ..players._planner.native import planner_for

        planner = planner_for(self._decision(view))
        planner.search(_SEARCH, 2 * _SEARCH, b"", (), self.budget.spend)
        return next((Found(*plan) for plan in planner.plans(1)), None)

    def _by_network(self, decision: Decision, view: View, move: Move) -> Judgement:
        from ..players._planner.look_ahead import log_odds

        best = self._best_plan(view)
        if best is None or from_bytes(best.moves)[0] == move:
            return Judgement(1, move)
        after, events = foresee(self.rules, view, move)
        played, better = (
            best._replace(moves=to_bytes([move]), idea=b""),
            from_bytes(best.moves)[0],
        )
        if not shows_a_card(events, view):
            if (rest := self._best_plan(after)) is None:
                return Judgement(float(self.rules.is_won(after)), better)
            played = rest._replace(moves=played.moves + rest.moves)
        for tries, states in (_FIRST_LOOK, _CLOSER_LOOK):
            at_best, cost = _compared(decision, best, played, tries, states)
            if cost <= _SUSPICIOUS * at_best:
                return Judgement(1, move)
        low, high = (
            chance_of(
                self.rules, view, Plan((move,), estimate=log_odds(share)), not self.path
            )
            for share in (at_best - cost, at_best)
        )
        return Judgement(min(1, (low or 0) / high) if high else 1, better)

    def _by_guesses(
        self, decision: Decision, view: View, move: Move, is_open: bool
    ) -> Judgement:
        rules, budget = decision.rules, self.budget
        states = scaled_states(rules, _STATES_IN_THE_OPEN if is_open else _STATES_A_GUESS)

        def outcome(layout: Layout, moves: Sequence[Move] = ()) -> str:
            end = functools.reduce(functools.partial(make_legal_move, rules), moves, layout)
            return quick_search(rules, end, budget.part(states)).outcome

        def guesses(count: int) -> list[Layout]:
            return [fill_in(decision.view, decision.guess()) for _ in range(count)]

        if not any(
            outcome(layout, [move]) == "unsolvable" and outcome(layout) == "solved"
            for layout in guesses(1 if is_open else _FIRST_GUESSES)
        ):
            return Judgement(1, move)
        if is_open:
            return Judgement(
                0, quick_search(rules, guesses(1)[0], budget.part(states)).moves[0]
            )
        plans = best_plans(self.rules, view, (), seed=0, budget=budget, network=self.path)
        if not plans or plans[0].moves[0] == move:
            return Judgement(1, move)
        costs, limit = list[int](), budget.spent + 100 * states
        for layout in guesses(_MORE_GUESSES):
            if len(costs) < _FIRST_GUESSES or budget.spent < limit:
                at_best, played = outcome(layout, plans[0].moves), outcome(layout, [move])
                if at_best == "solved" or played == "solved":
                    costs.append((played == "unsolvable") - (at_best != "solved"))
        cost = _surely([*costs, 0])  # guesses never prove that the whole chance went
        return Judgement(1 - cost, plans[0].moves[0] if cost else move)


def _can_be_undone(rules: Ruleset, view: View, move: Move) -> bool:
    after, events = foresee(rules, view, move)
    if not isinstance(move, Transfer):
        is_free = rules.stock_passes is None and draws_freely(tables_of(rules))
        in_step = is_free and not (
            view.stock_size and len(view.waste[0]) % rules.stock_draw
        )
        return in_step and not hooks_of(rules)
    back = Transfer(move.target, move.source, move.count)
    is_plain = len(events) == 1 and isinstance(events[0], CardsMoved)
    return (
        is_plain
        and not rules.why_not(after, back)
        and foresee(rules, after, back)[0] == view
    )


def _compared(
    decision: Decision, best: Found, played: Found, tries: int, states: int
) -> tuple[float, float]:
    """The best plan's chance, and how much lower the other's is on the same cards."""
    from ..players._planner.look_ahead import BATCH, outlook
    from ..players._planner.native import planner_for

    planner, seed = planner_for(decision), int(decision.rng.random() * 2**53)
    pairs = [
        [outlook(planner, plan, cards, states, decision.budget) for plan in (best, played)]
        for cards in (planner.next_cards(number, BATCH, seed) for number in range(tries))
    ]
    return statistics.fmean(a for a, _ in pairs), _surely([a - b for a, b in pairs])


def _surely(costs: Sequence[float]) -> float:
    """Their mean, less its standard error."""
    if len(costs) < 2:
        return 0
    return max(0, statistics.fmean(costs) - statistics.stdev(costs) / math.sqrt(len(costs)))
