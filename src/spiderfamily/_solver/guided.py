"""The search for rules with hooks: Python plays the moves, and the kernel chooses them.

Hooks are asked only about the positions that are expanded. The kernel scores the many
more that are merely met.
"""

from __future__ import annotations

from collections.abc import Hashable

import attrs

from .._core.layout import Layout
from .._core.moves import DEAL, Move, Transfer
from .._rules.interface import (
    checked_progress,
    has_progress,
    hooks_of,
    make_legal_move,
    tables_of,
)
from .._rules.movegen import TRANSFERS
from .._rules.proofs import proofs_for, proofs_under_forbids
from .._rules.ruleset import Ruleset
from . import native
from .python_engine import shortened
from .task import Finding, Outcome, Task
from .weights import weights_for

_BYTES_A_POSITION = 1500  # an upper estimate
_FOR_PROGRESS = 6000  # for all of a `progress` hook's range
# States of the kernel for a question about the game without its `forbids`.
_FIRST_QUESTION, _LATER_QUESTION, _ASK_EVERY = 1_000_000, 2000, 100
_FIRST_RESTART = 1200  # states; each later one has a third more
_NATIVE_STATES_PER_STATE = 50  # about as many take the time of one here


def search(task: Task) -> Finding:
    """First as if no hook told piles apart, which finds wins sooner but proves nothing."""
    for is_exact in (True,) if "symmetry" in task.pruning else (False, True):
        try:
            found = _with_restarts(task, is_exact)
        except MemoryError:
            return Finding("memory", [])
        if found.outcome != "gave up":
            break
    return found._replace(moves=shortened(task, found.moves))


def _with_restarts(task: Task, is_exact: bool) -> Finding:
    """With several decks, a long search has mostly lost its way, so it starts anew."""
    if len(task.rules.deck) <= 52 or "parent" in task.pruning:
        return _Search(task, is_exact).finding()
    states, variation = _FIRST_RESTART, 0
    while True:
        part = task._replace(budget=task.budget.part(min(states, task.budget.left)))
        found = _Search(part, is_exact, variation).finding()
        if found.outcome != "states" or not task.budget.left:
            return found
        states, variation = states + states // 3, variation + 1


class _Search:
    def __init__(self, task: Task, is_exact: bool, variation: int = 0) -> None:
        from .._kernel.search.guide import Guide

        rules, self.task, self.is_exact = task.rules, task, is_exact
        self.parent, weights = Ruleset.based_on(rules), weights_for(rules)
        self.asks_parent = "parent" in task.pruning
        self.is_first = not is_exact or "symmetry" in task.pruning
        if "is_won" in hooks_of(rules):  # which may well want cards beside the columns
            weights |= dict.fromkeys(("reserve", "waste", "stock"), 0)
        self.guide = Guide(
            native.native_rules(self.parent),
            task.layout,
            proofs_under_forbids(tables_of(rules)) if self.asks_parent else (),
            weights,
            is_exact,
            "symmetry" in task.pruning,
            not (is_exact and "after_move" in hooks_of(rules)),
            variation,
            min(task.memory_limit // 2, 2**62),
        )
        # Each position that has been expanded, its depth, and the way there.
        self.nodes: list[tuple[Layout, int, int, Move]] = []
        self.rests: dict[Hashable, int] = {}
        for layout in task.avoid:
            if layout != task.layout:
                self.guide.enter(layout, self._rest(layout))

    def _rest(self, layout: Layout) -> int:
        covered = tuple([pile.covered for pile in layout.tableau])
        face_down = layout.waste and layout.waste[0].face_down
        rest = layout.foundations, layout.seen_stock, covered, face_down
        return self.rests.setdefault(rest, len(self.rests))

    def finding(self) -> Finding:
        task, nodes, budget = self.task, self.nodes, self.task.budget
        outcome = self._enter(task.layout, -1, DEAL)
        if not outcome and nodes and self.asks_parent and self.is_first:
            outcome = self._follow_parent(0, _FIRST_QUESTION)
        while not outcome:
            if not (offer := self.guide.take()):
                outcome = "unsolvable" if self.is_exact else "gave up"
            elif not budget.left:
                outcome = "stopped" if budget.stopped_by else "states"
            elif len(nodes) * _BYTES_A_POSITION > task.memory_limit // 2:
                outcome = "memory"
            else:
                count, move = len(nodes), TRANSFERS[offer[1]] if offer[1][2] else DEAL
                outcome = self._play(offer[0], move)
                if (
                    not outcome
                    and self.asks_parent
                    and count < len(nodes)
                    and not count % _ASK_EVERY
                ):
                    outcome = self._follow_parent(count, _LATER_QUESTION)
        moves, number = [], len(nodes) - 1
        while outcome == "solved" and number:
            _, _, number, move = nodes[number]
            moves.append(move)
        return Finding(outcome, moves[::-1])

    def _play(self, number: int, move: Move) -> Outcome | None:
        after = make_legal_move(self.task.rules, self.nodes[number][0], move)
        return self._enter(after, number, move)

    def _enter(self, layout: Layout, before: int, move: Move) -> Outcome | None:
        rules, rest = self.task.rules, self._rest(layout)
        self.task.budget.spend(1)
        if not self.guide.enter(layout, rest):
            return "unsolvable" if before < 0 else None
        depth, view = self.nodes[before][1] + 1 if self.nodes else 0, layout.view()
        self.nodes.append((layout, depth, before, move))
        moves = rules.legal_moves(view)
        if not moves and rules.is_won(view):
            return "solved"
        gain = _FOR_PROGRESS * checked_progress(rules, view) if has_progress(rules) else 0
        self.guide.offer(len(self.nodes) - 1, moves, depth, -round(gain), rest)
        return None

    def _follow_parent(self, number: int, states: int) -> Outcome | None:
        """If a position can be won with every move allowed, follow that win while it is."""
        task, budget = self.task, self.task.budget
        part = budget.part(
            min(states, _NATIVE_STATES_PER_STATE * budget.left), is_counted=False
        )
        layout, parent = self.nodes[number][0], self.parent
        line: list[Move] = []
        while True:
            found = native.search(
                Task(parent, layout, proofs_for(parent), part, task.memory_limit)
            )
            if found.outcome == "unsolvable" and parent is self.parent and not number:
                return "unsolvable"
            line = found.moves or line
            refused = _first_refused(task.rules, layout, found.moves)
            if not (isinstance(refused, Transfer) and refused.count > 1 and part.left):
                break
            # A guess, and the commonest use of the hook: too many cards were lifted.
            parent = attrs.evolve(parent, lift_limit=refused.count - 1)
        for move in line:
            if not budget.left or task.rules.why_not(self.nodes[number][0], move):
                break
            count = len(self.nodes)
            if (outcome := self._play(number, move)) or len(self.nodes) == count:
                return outcome
            number = count
        return None


def _first_refused(rules: Ruleset, layout: Layout, moves: list[Move]) -> Move | None:
    for move in moves:
        if rules.why_not(layout, move):
            return move
        layout = make_legal_move(rules, layout, move)
    return None
