"""Keeping to a plan from one move to the next."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from .._layout import View
from .._moves import Move
from .._rules.ruleset import Ruleset


class Follower:
    """Holds the rest of a plan, for as long as the game goes as the plan foresaw."""

    def __init__(self) -> None:
        self._steps: list[tuple[Ruleset, View, Move]] = []  # last move first

    def next_move(
        self,
        rules: Ruleset,
        view: View,
        new_plan: Callable[[], Iterable[tuple[View, Move]]],
    ) -> Move | None:
        """`new_plan` gives each move with the view that it is made from."""
        if not self._steps or self._steps[-1][:2] != (rules, view):
            self._steps = [(rules, *step) for step in new_plan()][::-1]
        return self._steps.pop()[2] if self._steps else None
