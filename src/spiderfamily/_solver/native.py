"""The native engine: handing positions to the compiled kernel."""

from __future__ import annotations

import functools
from collections.abc import Callable

from .._kernel.rules import native_rules
from .._kernel.solver import Solver
from .._moves import DEAL
from .._rules.movegen import TRANSFERS
from .._rules.ruleset import Ruleset
from .shares import shares_for
from .task import Finding, Outcome, Task
from .weights import weights_for

_UNLIMITED = 2**63 - 1
_WIDEST = 2**24


@functools.lru_cache(maxsize=256)
def _solver(rules: Ruleset, pruning: frozenset[str]) -> Solver:
    return Solver(native_rules(rules), pruning, weights_for(rules), shares_for(rules))


def _limits(task: Task) -> tuple[int, int, Callable[[int], bool] | None]:
    states = min(task.state_limit or _UNLIMITED, _UNLIMITED)
    return states, min(task.memory_limit, _UNLIMITED), task.keep_going


def _finding(outcome: Outcome, line: list[tuple[int, int, int]], states: int) -> Finding:
    return Finding(outcome, [TRANSFERS[move] if move[2] else DEAL for move in line], states)


def search(task: Task) -> Finding:
    solver = _solver(task.rules, task.pruning)
    return _finding(*solver.search(task.layout, task.avoid, *_limits(task), task.shorten))


def search_beam(task: Task, width: int, bound: int) -> Finding:
    """Look for a win in under `bound` moves, keeping `width` positions at each depth."""
    solver = _solver(task.rules, task.pruning)
    return _finding(
        *solver.search_beam(task.layout, min(width, _WIDEST), bound, *_limits(task))
    )
