"""The best plans for a view, by whichever search suits the game."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Collection

from ..._core.budget import Budget
from ..._core.checks import whole_number
from ..._core.layout import View, visible_cards
from ..._core.moves import Move
from ..._rules.hidden_cards import Known, fill_in, guess_hidden, hidden_places, unseen_cards
from ..._rules.interface import in_suits_of, tables_of
from ..._rules.lookahead import shows_a_card
from ..._rules.ruleset import Ruleset
from ..._rules.unknown import UNKNOWN
from ..._solver.engines import choose_engine, quick_search
from ..._solver.result import Engine
from ..._solver.shares import targets_overlap
from .._seeds import view_seed
from .decision import Decision, Plan
from .python_search import find_plans
from .styles import guesses_help
from .wins import winning_line

_STATES = 80_000
_GUESSING_STATES = 450_000
_GUESSING_STATES_AS_IN_ALASKA = 250_000  # where a state takes nearly twice as long
_PYTHON_STATES = 500
_SOLVER_STATES = 300_000
_FOR_EACH_WANTED = 20  # plans, since many start with the same move


def default_states(rules: Ruleset, view: View) -> int:
    if choose_engine(rules) == "python":
        return _PYTHON_STATES
    if view.hidden < 2 or not guesses_help(rules):
        return _STATES
    is_like_alaska = view.homes and targets_overlap(tables_of(rules))
    return _GUESSING_STATES_AS_IN_ALASKA if is_like_alaska else _GUESSING_STATES


def best_plans(
    rules: Ruleset,
    view: View,
    seen: Collection[View],
    *,
    seed: int,
    state_limit: int | None = None,
    count: int = 1,
    known: Known | None = None,
    budget: Budget | None = None,
) -> list[Plan]:
    """Up to `count` plans, best first, no two of which start with the same move.

    They pass through a seen view only if no plan is found that does not. While no plan
    is found the search goes on past `state_limit`, so an empty list means that the game
    is over, is as good as over, or that the budget has stopped it.
    """
    engine = choose_engine(rules)
    if state_limit is None:
        state_limit = default_states(rules, view)
    unseen, known = unseen_cards(rules, view), known or {}
    rng = random.Random(view_seed(seed, view))
    if known:
        guess_hidden(view, unseen, known, rng)  # which refuses what cannot be so
    decision = Decision(
        rules=in_suits_of(rules, visible_cards(view)),
        view=view,
        blank=fill_in(view, [known.get(place, UNKNOWN) for place in hidden_places(view)]),
        unknown=list((Counter(unseen) - Counter(known.values())).elements()),
        known=known,
        seen=seen,
        rng=rng,
        budget=(budget or Budget()).part(whole_number("state_limit", state_limit, 1)),
    )
    if not rules.useful_moves(view):
        return []
    plans = _solve(decision, _solver_states(decision, engine))
    if len(plans) < count:
        plans += _search(decision, engine, 1 if count == 1 else _FOR_EACH_WANTED * count)
    by_first_move: dict[Move, Plan] = {}
    for plan in plans:
        by_first_move.setdefault(plan.moves[0], plan)
    return list(by_first_move.values())[:count]


def _solver_states(decision: Decision, engine: Engine) -> int:
    """The solver may go over the limit, since one solution ends the game."""
    limit = decision.budget.limit
    return max(2 * limit, min(10 * limit, _SOLVER_STATES) if engine == "native" else 0)


def _solve(decision: Decision, states: int) -> list[Plan]:
    """Follow a solution, if the hidden cards can lie in only one way and one is found."""
    rules, view = decision.rules, decision.view
    if len(set(decision.unknown)) > 1:
        return []
    if not view.hidden:
        line = winning_line(rules, view, decision.seen, decision.budget, states)
        return [Plan(line, 1, "win")] if line else []
    layout = fill_in(view, decision.guess())
    moves = quick_search(rules, layout, decision.budget.part(states), shorten=True).moves
    for length, move in enumerate(moves, 1):
        step = rules.step(layout, move)
        if shows_a_card(step.events):
            return [Plan(tuple(moves[:length]), 1, "guesses")]
        if (layout := step.after).view() in decision.seen:
            return []
    return [Plan(tuple(moves), 1, "win")] if moves else []


def _search(decision: Decision, engine: Engine, most: int) -> list[Plan]:
    if engine == "python":
        return find_plans(decision)
    from .native import find_plans as find_natively

    return find_natively(decision, most)
