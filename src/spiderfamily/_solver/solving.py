"""Solving a position."""

from __future__ import annotations

import functools
import time

from .._core.budget import Budget, Cancel, Progress, checked_budget
from .._core.checks import whole_number
from .._core.layout import Layout
from .._rules.arguments import takes_layout
from .._rules.proofs import proofs_for
from .._rules.ruleset import Ruleset, Status
from .engines import as_searched, choose_engine, run
from .reasons import why_lost
from .result import Engine, Limit, SolveResult, Verdict
from .shortest import shortest_win
from .task import DEFAULT_MEMORY, Task


@takes_layout
def solve(
    rules: Ruleset,
    layout: Layout,
    *,
    time_limit: float | None = None,
    state_limit: int | None = None,
    memory_limit: int = DEFAULT_MEMORY,
    engine: Engine | None = None,
    prune: bool = True,
    shortest: bool = False,
    progress: Progress | None = None,
    cancel: Cancel | None = None,
) -> SolveResult:
    """Win a position or prove it lost. The solver sees every card, hidden or not.

    >>> game = sf.Game("simple-simon", 1)
    >>> result = sf.solve(game)
    >>> steps = [game.play(move) for move in result.moves]
    >>> result.verdict.value, game.status.value
    ('solved', 'won')

    Args:
        rules: The game. A `Game` stands for this argument and the next.
        layout: A position that passes `Ruleset.validate`.
        time_limit: In seconds. The default is 60, or none if `state_limit` is given.
        state_limit: The most positions to search. With this and no time limit,
            the result is the same on every run.
        memory_limit: The most bytes that the search may hold.
        engine: ``"native"`` or ``"python"``. The default is native where it can be.
        prune: False turns off every pruning rule, to test them.
        shortest: Once there is a win, spend the rest of the limits on a shorter one,
            unless it is proved that there is none.
        progress: Called about ten times a second with the states so far.
        cancel: Set this event, from any thread, to stop the search.
    """
    budget = checked_budget(time_limit, state_limit, progress, cancel)
    memory = whole_number("memory_limit", memory_limit, 1)
    return solve_within(rules, layout, budget, memory, engine, prune, shortest)


def solve_within(
    rules: Ruleset,
    layout: Layout,
    budget: Budget,
    memory_limit: int = DEFAULT_MEMORY,
    engine: Engine | None = None,
    prune: bool = True,
    shortest: bool = False,
) -> SolveResult:
    """`solve`, on a budget that nothing has been spent from."""
    started = time.perf_counter()
    rules.validate(layout)
    searched, start = as_searched(rules, layout)
    pruning = proofs_for(searched) if prune else frozenset()
    task = Task(searched, start, pruning, budget, memory_limit, is_guided=engine is None)
    engine = choose_engine(rules, engine)
    (outcome, moves), proved_shortest = run(engine, task), False
    limit: Limit | None = None
    if outcome == "stopped":
        limit = budget.stopped_by
    elif outcome == "states" or outcome == "memory":
        limit = outcome
    elif outcome == "solved":
        if shortest:
            moves, proved_shortest = shortest_win(engine, task, moves)
        if engine == "python" or start is not layout:  # the kernel checks its own wins
            end = functools.reduce(rules.apply, moves, layout)
            if rules.status(end) is not Status.WON:
                raise RuntimeError(f"the {engine} engine gave a line that does not win")
    return SolveResult(
        verdict=Verdict.UNKNOWN if limit else Verdict(outcome),
        moves=tuple(moves),
        limit=limit,
        states=budget.spent,
        seconds=time.perf_counter() - started,
        engine=engine,
        proved_shortest=proved_shortest,
        reason=functools.partial(why_lost, searched, start, budget.spent)
        if outcome == "unsolvable"
        else None,
    )
