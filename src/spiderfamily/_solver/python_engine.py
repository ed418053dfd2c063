"""The Python engine: searches that use only a ruleset's public methods."""

from __future__ import annotations

import itertools
from collections.abc import Hashable
from typing import NamedTuple

from .._core.frontier import Frontier
from .._core.layout import Layout
from .._core.moves import Move
from .._core.piles import Pile
from .._rules.interface import hooks_of, make_legal_move, tables_of
from .._rules.ruleset import Ruleset, Status
from .._rules.stuck_cards import stuck_cards
from .scoring import Scorer
from .task import Finding, Outcome, Task

_BYTES_PER_STATE = 1000  # an upper estimate, as are the next two
_BYTES_PER_PILE = 24
_BYTES_PER_CARD = 4


# A line of play as a linked list, last move first.
_Line = tuple[Move, "_Line"] | None


class _Node(NamedTuple):
    layout: Layout
    depth: int
    line: _Line


class _Decided(Exception):
    """Ends a search from wherever it has got to."""

    def __init__(self, outcome: Outcome, line: _Line = None) -> None:
        self.outcome, self.line = outcome, line


def search(task: Task) -> Finding:
    """Best first. Every position is kept until the end, so an empty queue is a proof."""
    if task.rules.status(task.layout) is Status.WON:
        task.budget.spend(1)
        return Finding("solved", [])
    return _Search(task).finding()


def search_beam(task: Task, width: int, bound: int) -> Finding:
    """Look for a win in under `bound` moves, keeping `width` positions at each depth."""
    return _Beam(task, width, bound).finding()


class _Search:
    def __init__(self, task: Task) -> None:
        self.task, self.rules = task, task.rules
        self.start = _Node(task.layout, 0, None)
        size = _BYTES_PER_PILE * len(task.layout.piles) + _BYTES_PER_CARD * len(
            task.rules.deck
        )
        self.room = task.memory_limit // (_BYTES_PER_STATE + size)
        self.finds_stuck = "stuck cards" in task.pruning
        self.scorer = Scorer(task.rules)
        self.frontier = Frontier[_Node](newest_first=True)
        self.frontier.met.update(_key(task, x) for x in (task.layout, *task.avoid))
        task.budget.spend(1)

    def finding(self) -> Finding:
        moves: list[Move] = []
        try:
            outcome = self.run()
        except _Decided as end:
            outcome, moves = end.outcome, shortened(self.task, _unrolled(end.line))
        except MemoryError:
            self.frontier.clear()
            outcome = "memory"
        return Finding(outcome, moves)

    def run(self) -> Outcome:
        self.frontier.add(self.start)
        for node in self.frontier:
            self.expand(node)
        return "unsolvable"

    def expand(self, node: _Node) -> None:
        if self.finds_stuck and stuck_cards(tables_of(self.rules), node.layout):
            return
        for move in self.rules.useful_moves(node.layout):
            self.play(node, move)

    def play(self, node: _Node, move: Move) -> _Node:
        """Make a move, and queue the position if it is new."""
        task, frontier = self.task, self.frontier
        if not task.budget.spend():
            raise _Decided("stopped")
        after = _Node(
            self.rules.apply(node.layout, move), node.depth + 1, (move, node.line)
        )
        if not frontier.is_new(_key(task, after.layout)):
            return after
        if not task.budget.left:
            raise _Decided("states")
        if len(frontier.met) > self.room:
            raise _Decided("memory")
        task.budget.spend(1)
        if _is_won(self.rules, after.layout):
            raise _Decided("solved", after.line)
        frontier.add(after, self.scorer.priority(after.layout, after.depth))
        return after


class _Beam(_Search):
    def __init__(self, task: Task, width: int, bound: int) -> None:
        super().__init__(task)
        self.width, self.bound = width, bound

    def run(self) -> Outcome:
        kept, has_dropped = [self.start], False
        for _ in range(self.bound - 1):
            for node in kept:
                self.expand(node)
            has_dropped |= len(self.frontier) > self.width
            kept = list(itertools.islice(self.frontier, self.width))
            self.frontier.clear()
        return "gave up" if has_dropped else "unsolvable"


def _is_won(rules: Ruleset, layout: Layout) -> bool:
    if hooks_of(rules):
        return rules.status(layout) is Status.WON
    return tables_of(rules).is_won(layout)


def _pile_key(pile: Pile) -> bytes:
    cards = bytes([card._index for card in pile.face_down + pile.face_up])
    covered = repr(pile.covered).encode() if pile.covered else b""
    return b"%d %b\xff%b" % (len(pile.face_down), cards, covered)


def _key(task: Task, layout: Layout) -> Hashable:
    """An exact key. A hook may tell any piles apart, or do anything to the stock."""
    piles = list(map(_pile_key, layout.piles))
    tables, is_hooked = tables_of(task.rules), hooks_of(task.rules)
    stock: object = len(layout.stock)
    if is_hooked or tables.passes != 1:
        stock = bytes([card._index for card in layout.stock])
    if is_hooked:
        return *piles, stock, layout.seen_stock, layout.redeals, layout.foundations
    if "symmetry" in task.pruning:
        if not layout.stock or tables.has_waste:
            piles[: tables.columns] = sorted(piles[: tables.columns])
        beside = zip(tables.side_piles, piles[tables.columns :], strict=True)
        piles[tables.columns :] = sorted(
            b"%b %d %b" % (row.kind.encode(), row.alike, pile) for row, pile in beside
        )
    return *piles, stock, layout.redeals, len(layout.foundations)


def _unrolled(line: _Line) -> list[Move]:
    moves = []
    while line:
        move, line = line
        moves.append(move)
    return moves[::-1]


def shortened(task: Task, moves: list[Move]) -> list[Move]:
    """Take each shortcut that one move offers to a later position of the line."""
    if not task.shorten:
        return moves
    rules = task.rules
    layouts = list(itertools.accumulate(moves, rules.apply, initial=task.layout))
    turn_of = {layout: turn for turn, layout in enumerate(layouts)}
    short, turn = [], 0
    while turn < len(moves):
        here = layouts[turn]
        leads = {
            move: turn_of.get(make_legal_move(rules, here, move), 0)
            for move in rules.legal_moves(here)
        }
        short.append(max(leads, key=leads.__getitem__))
        turn = leads[short[-1]]
    return short
