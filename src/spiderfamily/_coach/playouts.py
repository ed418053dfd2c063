"""Win chances in a game without a network of its own, from guesses that are played out.

The player of the guesses must be quick, so it wins less often than `BestPlayer` would.
benchmarks/calibrate_playouts.py fits the weights that make up for that.
"""

from __future__ import annotations

import functools
import json
import math
from importlib import resources
from typing import NamedTuple

from .._core.intervals import share_bound
from .._rules.hidden_cards import fill_in
from .._rules.interface import hooks_of
from .._rules.ruleset import Ruleset, Status
from .._solver.effort import scaled_states
from .._solver.engines import choose_engine, quick_search
from ..players import StrategyPlayer, play_out
from ..players._planner.calibration import log_odds_of
from ..players._planner.decision import Decision, chance
from ..players._planner.planning import plans_natively
from ..players._planner.styles import guesses_help

_STATES_A_PLAN, _MOST_GUESSES = 300, 200
_PYTHON_MOVES = 600  # in all the guesses that are played out without the kernel
_STATES_A_GUESS = 3000  # to prove it lost
_ERROR = 1  # in the log of the odds: an allowance, since one fit serves many games
_STRONGER = 3  # at most about so many times `StrategyPlayer`'s odds are `BestPlayer`'s


class Tally(NamedTuple):
    guesses: int
    won: int  # by a quick player
    solved: int  # by a short search that sees every card
    proved_lost: int

    @property
    def open(self) -> int:
        return self.guesses - self.proved_lost

    @property
    def open_share(self) -> float:
        return (self.open + 0.5) / (self.guesses + 0.5)


def play_guesses(decision: Decision, states: int) -> Tally:
    """At least one, however few states there are."""
    rules, view, budget = decision.rules, decision.view, decision.budget
    if hooks_of(rules) and plans_natively(rules):
        return _play_under_hooks(decision, states)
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


def _play_under_hooks(decision: Decision, states: int) -> Tally:
    """A short search would tell little there, so only the guesses won count as solved."""
    from .hooked_playouts import HookedPlayouts

    playouts, budget = HookedPlayouts(decision, _STATES_A_PLAN), decision.budget
    stop, won, count = budget.spent + states, 0, 0
    while not count or (count < _MOST_GUESSES and budget.spend() and budget.spent < stop):
        won += playouts.wins(fill_in(decision.view, decision.guess()))
        count += 1
    return Tally(count, won, won, 0)


def kind_of_game(rules: Ruleset) -> str:
    """Where `BestPlayer` solves guesses, the quick player's wins say little about it."""
    return "solves guesses" if guesses_help(rules) and not hooks_of(rules) else "searches"


def signals(tally: Tally, side: int = 0) -> list[float]:
    """The terms of the log of the odds of winning a guess that is not proved lost.

    A `side` of -1 or 1 gives the quick player as few or as many wins as are likely.
    """
    count = tally.open
    won = count * share_bound(tally.won, count, side) if side else tally.won
    return [1, log_odds_of(won, count), log_odds_of(tally.solved, count)]


@functools.cache
def _weights_by_kind() -> dict[str, list[float]]:
    file = resources.files(__package__) / "playouts.json"
    weights: dict[str, list[float]] = json.loads(file.read_text("ascii"))
    return weights


def chance_and_range(rules: Ruleset, tally: Tally) -> tuple[float, float, float]:
    """`BestPlayer`'s chance, and the least and the most that it is likely to be."""
    if not plans_natively(rules):
        return _from_classic_play(tally)
    weights = _weights_by_kind()[kind_of_game(rules)]

    def at(side: int) -> float:
        terms = zip(weights, signals(tally, side), strict=True)
        share = share_bound(tally.open, tally.guesses, side) if side else tally.open_share
        return share * chance(math.fsum(w * signal for w, signal in terms) + side * _ERROR)

    return at(0), at(-1), at(1)


def _from_classic_play(tally: Tally) -> tuple[float, float, float]:
    """There is no fit for play that the kernel cannot plan."""
    count, won = tally.guesses, tally.won
    low, high = share_bound(won, count, -1), share_bound(won, count, 1)
    high = _STRONGER * high / (1 + (_STRONGER - 1) * high)
    high = max(low, min(high, share_bound(tally.open, count, 1)))
    return min(max((won + 0.5) / (count + 1), low), high), low, high
