"""What an engine is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, NamedTuple, TypeAlias

from .._core.budget import Budget
from .._core.layout import Layout
from .._core.moves import Move
from .._rules.ruleset import Ruleset

DEFAULT_MEMORY = 800_000_000  # bytes for one search
SURVEY_MEMORY = 4_000_000_000  # for all of a survey's searches together

# Only a beam gives up: it has found no win, but had to drop positions.
Outcome: TypeAlias = Literal[
    "solved", "unsolvable", "states", "memory", "stopped", "gave up"
]


class Task(NamedTuple):
    """A valid layout to search."""

    rules: Ruleset
    layout: Layout
    pruning: frozenset[str]
    budget: Budget
    memory_limit: int = DEFAULT_MEMORY
    shorten: bool = True
    avoid: tuple[Layout, ...] = ()  # with any, "unsolvable" proves nothing
    # Searches a layout, for so many states, in the same game without its `forbids`.
    ask_parent: Callable[[Layout, int], Finding] | None = None


class Finding(NamedTuple):
    outcome: Outcome
    moves: list[Move]
