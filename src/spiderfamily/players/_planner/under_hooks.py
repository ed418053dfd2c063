"""Plans from the kernel for rules with hooks.

The kernel plans by the fields, and by any extra moves that it is told of. Its plans are
then checked against the hooks. Only if the best is refused does it search again, and ask
`forbids` as it goes, which is far slower. It does not know what `after_move` will do.
"""

from __future__ import annotations

import functools
import itertools
import random

import attrs

from ..._core.layout import View
from ..._core.moves import Transfer
from ..._kernel.player.planner import Planner
from ..._rules.hidden_cards import fill_in
from ..._rules.interface import hooks_of, tables_of
from ..._rules.lookahead import foresee, shows_a_card
from ..._rules.policies import StockRule
from ..._rules.ruleset import Ruleset
from . import native, python_search
from .decision import Decision, Plan
from .lines import from_bytes
from .look_ahead import Found
from .referee import Referee

_PLANS = 200  # of which some must be allowed
_FOR_EXTRA_MOVES, _FOR_FORBIDS = 1000, 4000  # positions that one search asks about
_RIVALS = 20  # so many allowed plans are tried against an `is_won` hook


def find_plans(decision: Decision, most: int) -> list[Plan]:
    """Best first."""
    rules, network = decision.rules, decision.network
    if "is_won" in hooks_of(rules):  # the kernel would not notice a win that is near
        part = decision.budget.part(python_search.USUAL_STATES)
        near = python_search.find_plans(attrs.evolve(decision, budget=part))
        if wins := [plan for plan in near if plan.wins]:
            return wins
        most = max(most, _RIVALS)
    plain = Ruleset.based_on(rules)
    by_fields = attrs.evolve(
        decision,
        rules=plain,
        has_own_network=network is not None and network.was_trained_on(plain),
    )
    found = native.find_plans(by_fields, most, functools.partial(_allowed_plans, decision))
    allowed = filter(None, (_as_allowed(decision, plan) for plan in found))
    return sorted(itertools.islice(allowed, most), key=lambda plan: not plan.wins)


def _allowed_plans(
    decision: Decision, by_fields: Decision, planner: Planner, wanted: native.Wanted
) -> list[Found]:
    rules, hooks = decision.rules, hooks_of(decision.rules)
    start = fill_in(decision.view, attrs.evolve(decision, rng=random.Random(0)).guess())
    many = wanted._replace(most=max(wanted.most, _PLANS), margin=native.ANY_MARGIN)

    def is_allowed(plan: Found) -> bool:
        return _as_allowed(decision, Plan(from_bytes(plan.moves))) is not None

    referee = Referee(rules, start, _FOR_EXTRA_MOVES, is_strict=False)
    found = native.search_for(
        by_fields, planner, many, referee if "extra_moves" in hooks else None
    )
    if found and "forbids" in hooks and not is_allowed(found[0]):
        referee = Referee(rules, start, _FOR_FORBIDS, is_strict=True)
        found += native.search_for(by_fields, planner, many, referee)
        found.sort(key=lambda plan: -plan.value)
    by_moves: dict[bytes, Found] = {}
    for plan in found:
        by_moves.setdefault(plan.moves, plan)
    return list(itertools.islice(filter(is_allowed, by_moves.values()), wanted.most))


def _as_allowed(decision: Decision, plan: Plan) -> Plan | None:
    """The plan, if the hooks allow it, up to a win or a change by `after_move`."""
    rules, view = decision.rules, decision.view
    plain = Ruleset.based_on(rules) if "after_move" in hooks_of(rules) else None
    for length, move in enumerate(plan.moves, 1):
        if rules.why_not(view, move):
            return None
        after, events = foresee(rules, view, move)
        shows = shows_a_card(events, view)  # then `after` is no view to give to a hook
        if not shows and rules.is_won(after):
            return attrs.evolve(plan, moves=plan.moves[:length], wins=True)
        if shows or (plain and events != foresee(plain, view, move)[1]):
            plan = attrs.evolve(plan, moves=plan.moves[:length])
            break
        view = after
    if _blocks_the_deal(rules, view) and not _blocks_the_deal(rules, decision.view):
        return None
    return attrs.evolve(plan, wins=False)


def _blocks_the_deal(rules: Ruleset, view: View) -> bool:
    """Whether a column must be filled before the next deal, and nothing may enter it."""
    gaps = {column for column, pile in enumerate(view.tableau) if not pile}
    if not (gaps and view.stock_size and tables_of(rules).stock_rule is StockRule.FORBID):
        return False
    moves = rules.legal_moves(view)
    return not gaps <= {move.target for move in moves if isinstance(move, Transfer)}
