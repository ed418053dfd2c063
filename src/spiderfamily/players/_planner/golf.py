"""Plans for a game like Golf, where the chance of every table can be worked out."""

from __future__ import annotations

import math

from ..._core.moves import DEAL
from ..._rules.proofs import proofs_for
from ..._solver.native import as_moves, native_rules
from .decision import Decision, Plan

_TABLES_A_STATE = 64  # for each draw
_MOST_TABLES = 2_000_000  # which take under 250 MB
_LEAST_CHANCE = 1e-9


def golf_plans(decision: Decision) -> list[Plan]:
    """A plan for each first move, best first, if the game and the limit suit."""
    rules, view, budget = decision.rules, decision.view, decision.budget
    if not ("golf" in proofs_for(rules) and view.waste[0].face_up):
        return []
    tables = math.prod(len(pile) + 1 for pile in view.tableau)
    states = tables // _TABLES_A_STATE
    is_large = tables > _MOST_TABLES or states * (view.stock_size + 1) > budget.limit
    if is_large or not view.stock_size or any(pile.hidden for pile in view.tableau):
        return []
    from ..._kernel.compact.solvers import weigh_golf

    unseen = bytes([card._index for card in decision.unknown])
    found = weigh_golf(
        native_rules(rules), decision.blank, unseen, lambda: budget.spend(states)
    )
    plans = []
    for line, chance in found:
        moves = as_moves(line)
        wins = len(moves) == sum(map(len, view.tableau))
        share = min(max(chance, _LEAST_CHANCE), 1 - _LEAST_CHANCE)
        estimate = round(math.log(share / (1 - share)), 6)
        plans.append(Plan((*moves, *[DEAL] * (not wins)), chance, wins, estimate))
    return sorted(plans, key=lambda plan: (not plan.wins, -plan.value))
