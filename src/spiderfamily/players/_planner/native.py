"""Finding plans in the kernel."""

from __future__ import annotations

from array import array

import attrs

from ..._core.moves import DEAL, Move
from ..._kernel.player.planner import Planner
from ..._rules.hidden_cards import fill_in
from ..._rules.lookahead import foresee
from ..._rules.movegen import TRANSFERS
from ..._rules.ruleset import Ruleset
from ..._rules.unknown import UNKNOWN
from ..._solver.native import native_rules
from .decision import Decision, Plan, chance
from .guesses import rank_by_guesses
from .look_ahead import Found, rank_by_outlook
from .styles import Style, guesses_help, load_network, network_name

WON = 1000  # the kernel's estimate

_STYLE = Style()
_LEAST_EFFORT = 60_000  # states that are searched, whatever the limit, to find any plan
_PLANNING_SHARE = (
    60  # where guesses are solved, one in so many states goes to finding plans
)
_STATES_A_PLAN = 25  # of those
_FEWEST_PLANS, _MOST_PLANS = 30, 1000
_CLOSE_PLANS = 6
_CLOSE = 0.25  # in the log of the odds
_ANY_MARGIN = 100
_SURELY_LOST, _SURELY_WON = -3.5, 3  # estimates past which thinking longer gains little
_LOOKING_AHEAD = 8000  # a smaller limit is better spent on the first search alone


def new_planner(rules: Ruleset, style: Style, network: array[int] | None) -> Planner:
    deck = bytes([card._index for card in rules.deck.cards])
    return Planner(native_rules(rules), deck, attrs.asdict(style), network)


def find_plans(decision: Decision, most: int) -> list[Plan]:
    """At least `most` plans if there are so many, best first."""
    name = network_name(decision.rules)
    planner = new_planner(decision.rules, _STYLE, load_network(name) if name else None)
    planner.set_position(decision.blank, bytes([c._index for c in decision.unknown]))

    def as_plan(found: Found) -> Plan:
        moves = tuple(map(_move, found.line))
        if found.estimate == WON and not decision.known:
            return Plan(moves, 1, "win")
        if name:
            return Plan(moves, chance(found.estimate), "network")
        return Plan(moves, min(found.value, 0), "score")

    if decision.unknown and guesses_help(decision.rules):
        states = decision.budget.limit // _PLANNING_SHARE
        most = max(most, min(states // _STATES_A_PLAN, _MOST_PLANS), _FEWEST_PLANS)
        # Guesses flatter a plan that gets a card home and stops short of the gamble.
        must_show = bool(decision.view.homes)
        found = _search(decision, planner, states, most, _ANY_MARGIN, must_show)
        lines = [other.line for other in found]
        return rank_by_guesses(decision, list(map(as_plan, found)), lines)
    limit, margin = decision.budget.limit, _ANY_MARGIN if most > 1 else _CLOSE
    most = max(most, _CLOSE_PLANS)
    if not (name and decision.unknown and limit >= _LOOKING_AHEAD):
        return list(map(as_plan, _search(decision, planner, limit, most, margin)))
    found = _search(decision, planner, limit // 10, most, margin)
    if found and _SURELY_LOST < found[0].estimate < _SURELY_WON and decision.budget.left:
        found = _search(decision, planner, limit // 2, most, margin) or found
        close = [
            other
            for other in found[:_CLOSE_PLANS]
            if other.value >= found[0].value - _CLOSE and other.deals == found[0].deals
        ]
        others = [other for other in found if other not in close]
        found = rank_by_outlook(decision, planner, close) + others
    return list(map(as_plan, found))


def _search(
    decision: Decision,
    planner: Planner,
    states: int,
    most: int,
    margin: float,
    must_show: bool = False,
) -> list[Found]:
    """Keep away from the views that have been seen, unless that leaves no plan."""
    rules, view = decision.rules, decision.view
    stand_ins = [decision.known.get(place, UNKNOWN) for place in decision.places]
    hidden = [pile.hidden for pile in view.piles]
    past = [
        fill_in(other, stand_ins)
        for other in decision.seen
        if other.stock_size == view.stock_size
        and [pile.hidden for pile in other.piles] == hidden
        and other != view
    ]
    effort = max(_LEAST_EFFORT, decision.budget.limit)

    def plans_found(is_brief: bool) -> list[Found]:
        plans = planner.plans(most, margin, is_brief, must_show)
        return [Found(*plan) for plan in plans or planner.plans(most, margin, is_brief)]

    if past and planner.search(states, effort, past, decision.budget.spend):
        plans = plans_found(is_brief=True)
        firsts = {_move(plan.line[0]) for plan in plans}
        if any(foresee(rules, view, move)[0] in decision.seen for move in firsts):
            return plans_found(is_brief=False)
        return plans
    planner.search(states, effort, (), decision.budget.spend)
    return plans_found(is_brief=True)


def _move(move: tuple[int, int, int]) -> Move:
    return TRANSFERS[move] if move[2] else DEAL
