"""The search for rules with hooks, which the kernel runs and this steers.

Hooks are asked only about the positions that are expanded. The kernel scores the many
more that are merely met.
"""

from __future__ import annotations

import functools

import attrs

from .._core.layout import Layout
from .._core.moves import Move, Transfer
from .._rules.interface import hooks_of, make_legal_move, tables_of
from .._rules.proofs import proofs_for, proofs_under_forbids
from .._rules.ruleset import Ruleset
from . import native
from .python_engine import shortened
from .sweeping import Sweeper
from .task import Finding, Outcome, Task
from .weights import weights_for

_STATES_A_TURN = 16  # between two chances to stop; a hook may be slow
# States of the kernel for a question about the game without its `forbids`.
_FIRST_QUESTION, _LATER_QUESTION, _ASK_EVERY = 1_000_000, 2000, 100
_FIRST_RESTART = 1200  # states; each later one has a third more
_NATIVE_STATES_PER_STATE = 50  # about as many take the time of one here


def search(task: Task) -> Finding:
    """First as if no hook told piles apart, which wins sooner but may prove nothing."""
    sweeper = Sweeper(task)
    for is_exact in (False, True):
        try:
            found = _with_restarts(task, is_exact, sweeper)
        except MemoryError:
            return Finding("memory", [])
        if found.outcome != "gave up":
            break
    return found._replace(moves=shortened(task, found.moves))


def _with_restarts(task: Task, is_exact: bool, sweeper: Sweeper) -> Finding:
    """With several decks, a long search has mostly lost its way, so it starts anew."""
    if len(task.rules.deck) <= 52 or "parent" in task.pruning:
        return _Search(task, is_exact).finding(sweeper)
    states, variation = _FIRST_RESTART, 0
    while True:
        part = task._replace(budget=task.budget.part(min(states, task.budget.left)))
        found = _Search(part, is_exact, variation).finding(sweeper)
        if found.outcome != "states" or not task.budget.left:
            return found
        states, variation = states + states // 3, variation + 1


class _Search:
    def __init__(self, task: Task, is_exact: bool, variation: int = 0) -> None:
        from .._kernel.hooked.guide import Guide
        from .._kernel.hooked.hooks import Hooks

        rules, self.task, self.is_exact = task.rules, task, is_exact
        self.parent, weights = Ruleset.based_on(rules), weights_for(rules)
        self.asks_parent = "parent" in task.pruning
        if "is_won" in hooks_of(rules):  # which may well want cards beside the columns
            weights |= dict.fromkeys(("reserve", "waste", "stock"), 0)
        proofs = proofs_under_forbids(tables_of(rules)) if self.asks_parent else frozenset()
        self.guide = Guide(
            Hooks(rules, native.native_rules(self.parent)),
            task.layout,
            functools.partial(make_legal_move, rules),
            pruning=proofs | (task.pruning & {"symmetry"}),
            weights=weights,
            variation=variation,
            is_exact=is_exact,
            has_after_move="after_move" in hooks_of(rules),
            memory_limit=min(task.memory_limit, 2**62),
        )

    def finding(self, sweeper: Sweeper) -> Finding:
        task, guide = self.task, self.guide
        task.budget.spend(1)
        guide.start(task.layout, [layout for layout in task.avoid if layout != task.layout])
        outcome = self._run(sweeper) if len(guide) else "unsolvable"
        if sweeper.finding:
            return sweeper.finding
        moves, number = [], len(guide) - 1
        while outcome == "solved" and number:
            number, move = guide.step_to(number)
            moves.append(move)
        return Finding(outcome, moves[::-1])

    def _run(self, sweeper: Sweeper) -> Outcome:
        guide, budget = self.guide, self.task.budget
        asks_first = self.asks_parent and not (self.is_exact or guide.has_won)
        if asks_first and self._follow_parent(0, _FIRST_QUESTION):
            return "unsolvable"
        ask_at = len(guide) + _ASK_EVERY
        while not guide.has_won:
            if not guide.has_moves:
                return "unsolvable" if guide.is_proof else "gave up"
            if not budget.left:
                return "stopped" if budget.stopped_by else "states"
            if sweeper.finding:
                return sweeper.finding.outcome
            if sweeper.is_due():
                sweeper.take_turn(budget)
            elif self.asks_parent and len(guide) >= ask_at:
                self._follow_parent(len(guide) - 1, _LATER_QUESTION)
                ask_at = len(guide) + _ASK_EVERY
            else:
                budget.spend(guide.run(min(budget.left, _STATES_A_TURN)))
        return "solved"

    def _follow_parent(self, number: int, states: int) -> bool:
        """If a position can be won with every move allowed, follow that win while it is.

        True means that it cannot, and so it is lost with fewer moves too.
        """
        task, budget, guide = self.task, self.task.budget, self.guide
        part = budget.part(
            min(states, _NATIVE_STATES_PER_STATE * budget.left), is_counted=False
        )
        layout, parent = guide.layout(number), self.parent
        line: list[Move] = []
        while True:
            found = native.search(
                Task(parent, layout, proofs_for(parent), part, task.memory_limit)
            )
            if found.outcome == "unsolvable" and parent is self.parent:
                return True
            line = found.moves or line
            refused = _first_refused(task.rules, layout, found.moves)
            if not (isinstance(refused, Transfer) and refused.count > 1 and part.left):
                break
            # A guess, and the commonest use of the hook: too many cards were lifted.
            parent = attrs.evolve(parent, lift_limit=refused.count - 1)
        for move in line:
            if not budget.left or task.rules.why_not(guide.layout(number), move):
                break
            count = len(guide)
            budget.spend(1)
            guide.play(number, move)
            if guide.has_won or len(guide) == count:
                break
            number = count
        return False


def _first_refused(rules: Ruleset, layout: Layout, moves: list[Move]) -> Move | None:
    for move in moves:
        if rules.why_not(layout, move):
            return move
        layout = make_legal_move(rules, layout, move)
    return None
