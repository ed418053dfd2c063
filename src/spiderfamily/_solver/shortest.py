"""Spending the rest of a search's limits on a shorter win."""

from __future__ import annotations

from .._core.moves import Move
from .engines import run_beam
from .result import Engine
from .task import Task

_FIRST_WIDTH = 10
_GROWTH = 3


def shortest_win(engine: Engine, task: Task, moves: list[Move]) -> tuple[list[Move], bool]:
    """The shortest win that ever wider beams find, and whether none can be shorter."""
    width, proved = _FIRST_WIDTH, not moves
    while not proved and task.budget.spend() and task.budget.left:
        found = run_beam(engine, task, width, len(moves))
        moves, width = found.moves or moves, width * _GROWTH
        proved = found.outcome == "unsolvable"
        if found.outcome in ("states", "memory", "stopped"):
            break
    return moves, proved
