"""Quick play under hooks: the kernel plans, and the true rules make each move."""

from __future__ import annotations

import attrs

from .._core.budget import Budget
from .._core.layout import Layout
from .._core.moves import Move
from .._rules.hidden_cards import blank_layout, shown_stock
from .._rules.interface import hooks_of, make_legal_move
from .._rules.ruleset import Ruleset
from ..players._planner import python_search
from ..players._planner.decision import Decision
from ..players._planner.lines import from_bytes
from ..players._planner.native import ANY_MARGIN, planner_for
from ..players._planner.planning import new_decision
from ..players._planner.referee import Referee

_MOST_PLANS = 400  # in one game
_RIVALS = 30  # the plans that are tried if the best is refused
_FOR_EXTRA_MOVES, _FOR_FORBIDS = 4, 60  # positions that one search asks about
_STATES_TO_LIST_MOVES, _STATES_TO_CHECK_A_MOVE = 120, 20  # what a question counts for
_STATES_A_PLAN_IN_PYTHON = 150  # what the rest of the work counts for
_PYTHON_STATES_A_PLAN, _PYTHON_STATES_A_GAME = 100, 3000
_STATES_A_PYTHON_STATE = 30


class HookedPlayouts:
    """Plays guesses at one decision's hidden cards, and spends from its budget."""

    def __init__(self, decision: Decision, states: int) -> None:
        self.rules, self.budget, self.states = decision.rules, decision.budget, states
        self.plain = Ruleset.based_on(self.rules)
        self.planner = planner_for(attrs.evolve(decision, rules=self.plain))

    def wins(self, layout: Layout) -> bool:
        in_python = Budget(_PYTHON_STATES_A_GAME)
        for _ in range(_MOST_PLANS):
            if self.rules.is_won(layout.view()):
                break
            after = self._after_plan(layout, in_python)
            if after is None:
                break
            layout = after
        return self.rules.is_won(layout.view())

    def _after_plan(self, layout: Layout, in_python: Budget) -> Layout | None:
        planner, blank = self.planner, blank_layout(layout.view())
        in_stock = zip(layout.stock, shown_stock(layout), strict=True)
        unseen = [card for pile in layout.piles for card in pile.face_down]
        unseen += [card for card, seen in in_stock if not seen]
        planner.set_position(blank, bytes([card._index for card in unseen]))
        hooks = hooks_of(self.rules)
        lenient = Referee(self.rules, layout, _FOR_EXTRA_MOVES, is_strict=False)
        self._search(lenient if "extra_moves" in hooks else None)
        if after := self._first_allowed(layout, 1):
            return after
        if "forbids" not in hooks or not planner.plans(1, ANY_MARGIN):
            return self._first_allowed(layout, _RIVALS)
        self._search(Referee(self.rules, layout, _FOR_FORBIDS, is_strict=True))
        return (
            self._first_allowed(layout, 1)
            or self._first_allowed(layout, _RIVALS)
            or self._after_detour(layout, in_python)
        )

    def _after_detour(self, layout: Layout, budget: Budget) -> Layout | None:
        """The way round a forbidden move may be one that the kernel finds pointless."""
        if not budget.left:
            return None
        part = budget.part(_PYTHON_STATES_A_PLAN)
        decision = new_decision(self.rules, layout.view(), (), 0, {}, part, None)
        plans = python_search.find_plans(decision)
        self.budget.spend(_STATES_A_PYTHON_STATE * part.spent)
        return self._followed(layout, plans[0].moves) if plans else None

    def _search(self, referee: Referee | None) -> None:
        before = self.planner.states
        self.planner.search(self.states, 8 * self.states, referee=referee)
        asking = 0
        if referee:
            lists = "extra_moves" in hooks_of(self.rules)
            asking = referee.asked * (
                _STATES_TO_LIST_MOVES if lists else _STATES_TO_CHECK_A_MOVE
            )
        self.budget.spend(self.planner.states - before + asking + _STATES_A_PLAN_IN_PYTHON)

    def _first_allowed(self, layout: Layout, count: int) -> Layout | None:
        for moves, *_ in self.planner.plans(count, ANY_MARGIN):
            if after := self._followed(layout, from_bytes(moves)):
                return after
        return None

    def _followed(self, layout: Layout, moves: tuple[Move, ...]) -> Layout | None:
        """Where they lead, up to a win or a change by `after_move`. None if refused."""
        has_after_move = "after_move" in hooks_of(self.rules)
        for move in moves:
            if self.rules.why_not(layout, move):
                return layout if self.rules.is_won(layout.view()) else None
            before, layout = layout, make_legal_move(self.rules, layout, move)
            if has_after_move and layout != make_legal_move(self.plain, before, move):
                break
        return layout
