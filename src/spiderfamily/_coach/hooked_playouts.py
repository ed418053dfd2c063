"""Quick play under hooks: the kernel plans, and the true rules make each move."""

from __future__ import annotations

import attrs

from .._core.layout import Layout
from .._core.moves import Move
from .._rules.hidden_cards import blank_layout, shown_stock
from .._rules.interface import hooks_of, make_legal_move
from .._rules.ruleset import Ruleset
from ..players._planner.decision import Decision
from ..players._planner.native import from_bytes, planner_for
from ..players._planner.under_hooks import asker_for

_MOST_PLANS = 400  # in one game
_RIVALS, _ANY_MARGIN = 30, 100  # the plans that are tried if the best is refused
_QUESTIONS = 4  # to `extra_moves`, for each plan
_STATES_A_PLAN_IN_PYTHON = 150  # what the rest of the work counts for


class HookedPlayouts:
    """Plays guesses at one decision's hidden cards, and spends from its budget."""

    def __init__(self, decision: Decision, states: int) -> None:
        self.rules, self.budget, self.states = decision.rules, decision.budget, states
        self.plain = Ruleset.based_on(self.rules)
        self.planner = planner_for(attrs.evolve(decision, rules=self.plain))

    def wins(self, layout: Layout) -> bool:
        for _ in range(_MOST_PLANS):
            after = None if self.rules.is_won(layout.view()) else self._after_plan(layout)
            if after is None:
                break
            layout = after
        return self.rules.is_won(layout.view())

    def _after_plan(self, layout: Layout) -> Layout | None:
        planner, blank = self.planner, blank_layout(layout.view())
        in_stock = zip(layout.stock, shown_stock(layout), strict=True)
        unseen = [card for pile in layout.piles for card in pile.face_down]
        unseen += [card for card, seen in in_stock if not seen]
        planner.set_position(blank, bytes([card._index for card in unseen]))
        before, ask = planner.states, asker_for(self.rules, blank, _QUESTIONS)
        planner.search(self.states, 8 * self.states, ask=ask)
        self.budget.spend(planner.states - before + _STATES_A_PLAN_IN_PYTHON)
        for count in 1, _RIVALS:
            for moves, *_ in planner.plans(count, _ANY_MARGIN):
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
