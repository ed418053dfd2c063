"""Keeping to one plan from hint to hint.

A hint keeps no state, and planning afresh after each move could wander. So it goes back
to the view at which a card was last shown, and retraces the plans that `BestPlayer`
would have made since: a new one wherever the last ended, or the player left it.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence

import attrs

from .._layout import View
from .._player import Plan, best_plans
from .._rules.ruleset import Ruleset
from .._worlds import foresee

_MOST_PLANS = 3
_MOST_STATES = 100_000  # after so many, what time is left goes to a fresh plan

# The last questions, each with its answer and the states that it took. They most often
# serve the next hint too.
_recent: deque[tuple[tuple[object, ...], list[Plan], int]] = deque(maxlen=_MOST_PLANS)


def plan_under_way(
    rules: Ruleset,
    views: Sequence[View],
    state_limit: int | None,
    keep_going: Callable[[int], bool],
) -> Plan | None:
    """What is left of the plan at the last of a game's views, if it is quickly retraced."""
    now = turn = len(views) - 1
    while turn and _stage(views[turn - 1]) == _stage(views[now]):
        turn -= 1
    spent = 0
    for _ in range(_MOST_PLANS):
        if spent >= _MOST_STATES:
            break
        seen = {*views[: turn + 1]}
        plans, states = _plans(rules, views[turn], seen, state_limit, keep_going)
        spent += states
        if not plans:
            break
        for done, move in enumerate(plans[0].moves):
            if turn == now:
                return attrs.evolve(plans[0], moves=plans[0].moves[done:])
            turn += 1
            if foresee(rules, views[turn - 1], move)[0] != views[turn]:
                break
    return None


def _stage(view: View) -> tuple[int, int]:
    return view.hidden, len(view.piles)


def _plans(
    rules: Ruleset,
    view: View,
    seen: set[View],
    state_limit: int | None,
    keep_going: Callable[[int], bool],
) -> tuple[list[Plan], int]:
    question, spent = (rules, view, seen, state_limit), 0
    for asked, plans, states in tuple(_recent):
        if asked == question:
            return plans, states

    def counting(states: int) -> bool:
        nonlocal spent
        spent = states
        return keep_going(states)

    plans = best_plans(
        rules, view, seen, seed=0, state_limit=state_limit, keep_going=counting
    )
    if keep_going(0):
        _recent.append((question, plans, spent))
    return plans, spent
