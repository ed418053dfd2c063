"""Keeping to a plan from one move to the next."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import attrs

from .._core.layout import Layout, View
from .._core.moves import Move
from .._rules.hidden_cards import blank_layout
from .._rules.interface import make_legal_move
from .._rules.ruleset import Ruleset
from .._rules.unknown import UNKNOWN
from ._planner.decision import Plan


class PlanKeeper:
    """Holds a plan, for as long as the game stays on its way.

    Planning afresh after each move would cost more, and could wander.
    """

    def __init__(self) -> None:
        self._question: object = None
        self._rests: dict[View, Plan] = {}

    def __bool__(self) -> bool:
        return bool(self._rests)

    def rest_from(self, view: View, question: object) -> Plan | None:
        """What is left of the plan, if it was kept for this question and leads here."""
        return self._rests.get(view) if question == self._question else None

    def keep(
        self, rules: Ruleset, start: View | Layout, question: object, plan: Plan
    ) -> Plan:
        """From a view, the plan is kept as far as the first card that it shows.

        Where it comes back to a view, the moves in between are left out.
        """
        self._question, self._rests = question, {}
        layout = start if isinstance(start, Layout) else blank_layout(start)
        for done, move in enumerate(plan.moves):
            if any(card is UNKNOWN for pile in layout.piles for card in pile.face_up):
                break
            self._rests[layout.view()] = attrs.evolve(plan, moves=plan.moves[done:])
            layout = make_legal_move(rules, layout, move)
        return self._rests.get(start.view(), plan)

    def next_move(
        self, rules: Ruleset, view: View, new_plans: Callable[[], Sequence[Plan]]
    ) -> Move | None:
        """Go on with the plan, or else take the first of some new ones."""
        plan = self.rest_from(view, rules)
        if plan is None and (plans := new_plans()):
            plan = self.keep(rules, view, rules, plans[0])
        return plan.moves[0] if plan else None

    def __reduce__(self) -> tuple[type[PlanKeeper], tuple[()]]:
        return PlanKeeper, ()
