"""Turns for the search that proves games like Golf lost soonest under hooks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._core.budget import Budget
from .._rules.interface import hooks_of, tables_of
from .._rules.policies import StockRule
from .._rules.ruleset import Ruleset
from . import native
from .task import Finding, Task

if TYPE_CHECKING:
    from .._kernel.hooked.sweep import Sweep

HEAD_START = 30_000  # states for the usual search, which finds most wins in fewer
_SHARE = 7  # states after those, for each of its own
_MOST_STATES = 4_000_000  # a game that needs more is left to the usual search
_STATES_A_TURN = 112  # between two chances to stop
_MEMORY_SHARE = 4  # it may take one in so many of the bytes


def _suits_sweep(task: Task) -> bool:
    tables, hooks, layout = tables_of(task.rules), hooks_of(task.rules), task.layout
    return (
        tables.stock_rule in (StockRule.DRAW, StockRule.WASTE)
        and tables.passes == 1
        and (tables.clear_to_win or "is_won" in hooks)
        and "after_move" not in hooks
        and not (task.avoid or layout.seen_stock or layout.waste[0].hidden)
        and not any(pile.covered for pile in layout.piles)
    )


class Sweeper:
    """It stops for good once it has a `finding`, or learns that the game is not for it."""

    def __init__(self, task: Task) -> None:
        self.task, self.is_over = task, not _suits_sweep(task)
        self.finding: Finding | None = None
        self._sweep: Sweep | None = None
        self._hides_suit, self._spent = True, 0

    def is_due(self) -> bool:
        others = self.task.budget.spent - self._spent
        return not self.is_over and self._spent <= _SHARE * (others - HEAD_START)

    def take_turn(self, budget: Budget) -> None:
        try:
            sweep = self._sweep = self._sweep or self._new_sweep()
            states = sweep.run(min(budget.left, _STATES_A_TURN))
        except MemoryError:
            self._sweep, self.is_over = None, True
            return
        self._spent += states
        budget.spend(states)
        if sweep.outcome == "suit":
            self._sweep, self._hides_suit = None, False
        elif sweep.outcome or self._spent > _MOST_STATES:
            self._sweep, self.is_over = None, True
            if sweep.outcome == "solved":
                self.finding = Finding("solved", sweep.moves())
            elif sweep.outcome == "unsolvable":
                self.finding = Finding("unsolvable", [])

    def _new_sweep(self) -> Sweep:
        from .._kernel.hooked.hooks import Hooks
        from .._kernel.hooked.sweep import Sweep

        rules = self.task.rules
        return Sweep(
            Hooks(rules, native.native_rules(Ruleset.based_on(rules))),
            self.task.layout,
            hides_suit=self._hides_suit,
            memory_limit=min(self.task.memory_limit, 2**62) // _MEMORY_SHARE,
        )
