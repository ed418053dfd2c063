"""What an engine is given, and what it gives back."""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from .._core.budget import Budget
from .._core.layout import Layout
from .._core.moves import Move
from .._rules.ruleset import Ruleset

DEFAULT_MEMORY = 800_000_000  # bytes for one search
SURVEY_MEMORY = 4_000_000_000  # for all of a survey's searches together

# To give up is to find no win, after dropping or confusing some positions.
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
    is_guided: bool = True  # under hooks, the kernel may order the search


class Finding(NamedTuple):
    outcome: Outcome
    moves: list[Move]
