"""Win chances in a game without a network of its own, from guesses that are played out."""

from __future__ import annotations

from typing import NamedTuple

from .._rules.hidden_cards import fill_in
from .._rules.ruleset import Status
from .._solver.effort import scaled_states
from .._solver.engines import choose_engine, quick_search
from ..players import StrategyPlayer, play_out
from ..players._planner.decision import Decision

_STATES_A_PLAN, _MOST_GUESSES = 300, 200
_PYTHON_MOVES = 600  # in all the guesses that are played out without the kernel
_STATES_A_GUESS = 3000  # to prove it lost


class Tally(NamedTuple):
    guesses: int
    won: int  # by a quick player
    solved: int  # by a short search that sees every card
    proved_lost: int


def play_guesses(decision: Decision, states: int) -> Tally:
    """At least one, however few states there are."""
    rules, view, budget = decision.rules, decision.view, decision.budget
    planner = None
    if choose_engine(rules) == "native":
        from ..players._planner.native import planner_for

        planner = planner_for(decision)
    won = solved = lost = count = moves = 0
    start = budget.spent
    while not count or (
        count < _MOST_GUESSES
        and budget.spend()
        and budget.spent - start < states
        and moves < _PYTHON_MOVES
    ):
        layout, count = fill_in(view, decision.guess()), count + 1
        part = budget.part(scaled_states(rules, _STATES_A_GUESS))
        outcome = quick_search(rules, layout, part).outcome
        solved += outcome == "solved"
        if outcome == "unsolvable":
            lost, moves = lost + 1, moves + (0 if planner else 30)
        elif planner:
            before = planner.states
            won += planner.play_out(layout, _STATES_A_PLAN, bool(view.seen_stock))[0]
            budget.spend(planner.states - before)
        else:
            game = play_out(rules, layout, StrategyPlayer(), max_moves=_PYTHON_MOVES // 2)
            won, moves = won + (game.status is Status.WON), moves + len(game.history) + 30
    return Tally(count, won, solved, lost)
