"""Plans from the kernel for rules with hooks.

The kernel plans by the fields, and by any extra moves that it is told of. Its plans are
then checked against the hooks. It does not know what `after_move` will do.
"""

from __future__ import annotations

import itertools

import attrs

from ..._core.layout import Layout, View
from ..._core.moves import Transfer
from ..._rules.interface import hooks_of, make_legal_move, tables_of
from ..._rules.lookahead import foresee, shows_a_card
from ..._rules.policies import StockRule
from ..._rules.ruleset import Ruleset
from ..._rules.unknown import UNKNOWN
from . import native, python_search
from .decision import Asker, Decision, Plan

_PLANS = 200  # of which some must be allowed
_QUESTIONS = 1000  # to `extra_moves`, in one search
_MAY_WIN = 20  # so many allowed ones are tried against an `is_won` hook


def find_plans(decision: Decision, most: int) -> list[Plan]:
    """Best first."""
    rules, network = decision.rules, decision.network
    if "is_won" in hooks_of(rules):  # the kernel would not notice a win that is near
        part = decision.budget.part(python_search.USUAL_STATES)
        near = python_search.find_plans(attrs.evolve(decision, budget=part))
        if wins := [plan for plan in near if plan.wins]:
            return wins
        most = max(most, _MAY_WIN)
    plain = Ruleset.based_on(rules)
    by_fields = attrs.evolve(
        decision,
        rules=plain,
        has_own_network=network is not None and network.was_trained_on(plain),
        ask=asker_for(rules, decision.blank, _QUESTIONS),
        allows=lambda moves: _as_allowed(decision, Plan(moves)) is not None,
    )
    plans = native.find_plans(by_fields, max(most, _PLANS))
    allowed = filter(None, (_as_allowed(decision, plan) for plan in plans))
    return sorted(itertools.islice(allowed, most), key=lambda plan: not plan.wins)


def asker_for(rules: Ruleset, start: Layout, most: int) -> Asker | None:
    """What tells a search from `start` the extra moves of its first `most` positions."""
    if "extra_moves" not in hooks_of(rules):
        return None
    plain, layouts = Ruleset.based_on(rules), dict[int, Layout]()

    def ask(node: int, parent: int, line: bytes) -> bytes | None:
        if not node:
            layouts.clear()
        if len(layouts) == most:
            return None
        layout = layouts[parent] if node else start
        for move in native.from_bytes(line):
            layout = make_legal_move(plain, layout, move)
        layouts[node] = layout
        if any(card is UNKNOWN for pile in layout.piles for card in pile.face_up):
            return b""
        return native.to_bytes(rules.legal_moves(layout))

    return ask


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
