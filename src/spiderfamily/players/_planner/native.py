"""Finding plans in the kernel."""

from __future__ import annotations

from array import array
from collections.abc import Callable
from typing import NamedTuple

import attrs

from ..._kernel.player.planner import Planner
from ..._rules.hidden_cards import fill_in
from ..._rules.lookahead import foresee
from ..._rules.ruleset import Ruleset
from ..._rules.unknown import UNKNOWN
from ..._solver.native import native_rules
from .decision import WON, Decision, Plan
from .guesses import rank_by_guesses
from .klondike_guesses import knows_the_stock, think_by_guesses
from .lines import from_bytes
from .look_ahead import Found, look_past, think
from .referee import Referee
from .styles import (
    Style,
    Thinking,
    guesses_help,
    solves_klondike,
    solves_scorpion,
    style_for,
    thinking_for,
)

_LEAST_EFFORT = 60_000  # states that are searched, whatever the limit, to find any plan
_PLANNING_SHARE = 60  # where guesses are solved, one in so many states finds the plans
_STATES_A_PLAN = 25  # of those
_DEEPER = 3  # times as many, with a network that can tell the longer plans apart
_FEWEST_PLANS, _MOST_PLANS = 30, 1000
ANY_MARGIN = 100
_LOOKING_SHARE = 0.16  # of the states, where guesses are solved as well
_BEFORE_GUESSES = Thinking(outlook=0.005, close_plans=8, close=0.6)


def new_planner(rules: Ruleset, style: Style, network: array[int] | None) -> Planner:
    return Planner(native_rules(rules), len(rules.deck), attrs.asdict(style), network)


def planner_for(decision: Decision) -> Planner:
    rules, network = decision.rules, decision.network
    planner = new_planner(rules, style_for(rules, network), network and network.numbers)
    planner.set_position(decision.blank, bytes([card._index for card in decision.unknown]))
    return planner


class Wanted(NamedTuple):
    """What one search is asked for."""

    states: int
    most: int  # plans
    margin: float = ANY_MARGIN  # by which a plan may be worse than the best
    must_show: bool = False  # a card, if it has more than one move


def search_for(
    decision: Decision, planner: Planner, wanted: Wanted, referee: Referee | None = None
) -> list[Found]:
    """Keep away from the views that have been seen, unless that leaves no plan."""
    rules, view, (states, most, margin, must_show) = decision.rules, decision.view, wanted
    stand_ins = [decision.known.get(place, UNKNOWN) for place in decision.places]
    hidden = [pile.hidden for pile in view.piles]
    past = [
        fill_in(other, stand_ins)
        for other in decision.seen
        if other.hidden == view.hidden
        and [pile.hidden for pile in other.piles] == hidden
        and other != view
    ]
    # With a stock at hand, states are slow, and a plan is found soon or there is none.
    how = thinking_for(decision.network) if decision.network else Thinking()
    hunt = 0 if solves_klondike(rules) else round(how.hunt * decision.budget.limit)
    effort = max(_LEAST_EFFORT, hunt)
    spend = decision.budget.spend

    def plans_found(is_brief: bool) -> list[Found]:
        plans = planner.plans(most, margin, is_brief, must_show)
        return [Found(*plan) for plan in plans or planner.plans(most, margin, is_brief)]

    if past and planner.search(states, effort, b"", past, spend, referee) is not None:
        plans = plans_found(is_brief=True)
        firsts = {from_bytes(plan.moves)[0] for plan in plans}
        if any(foresee(rules, view, move)[0] in decision.seen for move in firsts):
            return plans_found(is_brief=False)
        return plans
    planner.search(states, effort, b"", (), spend, referee)
    return plans_found(is_brief=True)


def find_plans(
    decision: Decision,
    most: int,
    search_by: Callable[[Decision, Planner, Wanted], list[Found]] = search_for,
) -> list[Plan]:
    """At least `most` plans if there are so many, best first."""
    planner, budget = planner_for(decision), decision.budget

    def as_plan(found: Found) -> Plan:
        estimate = found.estimate if decision.network else None
        return Plan(from_bytes(found.moves), found.value, found.estimate == WON, estimate)

    def search(states: int, count: int, margin: float) -> list[Found]:
        margin = ANY_MARGIN if most > 1 else margin
        return search_by(decision, planner, Wanted(states, max(count, most), margin))

    if decision.unknown and guesses_help(decision.rules):
        states = budget.limit // _PLANNING_SHARE
        count = max(most, min(states // _STATES_A_PLAN, _MOST_PLANS), _FEWEST_PLANS)
        states *= _DEEPER if decision.has_own_network else 1
        # Guesses flatter a plan that gets a card home and stops short of the gamble.
        wanted = Wanted(states, count, must_show=bool(decision.view.homes))
        found = search_by(decision, planner, wanted)
        looks_past = decision.has_own_network and not solves_scorpion(decision.rules)
        if looks_past and budget.limit >= Thinking().least_states:
            part = budget.part(round(budget.limit * _LOOKING_SHARE))
            found = look_past(planner, found, part, _seed(decision), _BEFORE_GUESSES)
        return rank_by_guesses(decision, list(map(as_plan, found)))
    if decision.network and decision.unknown:
        if solves_klondike(decision.rules) and knows_the_stock(decision):
            return list(map(as_plan, think_by_guesses(decision, search)))
        how = thinking_for(decision.network)
        return list(map(as_plan, think(planner, search, budget, _seed(decision), how)))
    return list(map(as_plan, search(budget.limit, 1, 0)))


def _seed(decision: Decision) -> int:
    return int(decision.rng.random() * 2**53)
