"""Handing positions to the compiled kernel."""

from __future__ import annotations

import functools
from collections.abc import Iterable

from .._cards import Card
from .._layout import Layout
from .._moves import DEAL
from .._rules.movegen import TRANSFERS
from .._rules.policies import EVERY_CARD
from .._rules.properties import properties
from .._rules.ruleset import Ruleset
from .kernel import Kernel
from .task import Finding, Task
from .weights import weights_for

_UNLIMITED = 2**63 - 1


def make_kernel(rules: Ruleset, pruning: frozenset[str], weights: dict[str, int]) -> Kernel:
    tables = rules._tables
    return Kernel(
        build=tables.build,
        takes=tables.takes,
        lift=tables.lift or (EVERY_CARD,) * 52,
        complete=tables.complete,
        fill=tables.fill,
        heads=properties(tables).heads,
        ranks=rules.deck.ranks,
        columns=rules.pattern.columns,
        stock_rule=rules.stock_rule.value,
        pruning=pruning,
        weights=weights,
    )


@functools.lru_cache(maxsize=64)
def _kernel(rules: Ruleset, pruning: frozenset[str]) -> Kernel:
    return make_kernel(rules, pruning, weights_for(rules))


def _indexes(cards: Iterable[Card]) -> bytes:
    return bytes([card._index for card in cards])


def encode(layout: Layout) -> tuple[list[bytes], list[int], bytes]:
    return (
        [_indexes(pile.face_down + pile.face_up) for pile in layout.tableau],
        [len(pile.face_down) for pile in layout.tableau],
        _indexes(layout.stock),
    )


def search(task: Task) -> Finding:
    outcome, line, states = _kernel(task.rules, task.pruning).search(
        *encode(task.layout),
        min(task.state_limit or _UNLIMITED, _UNLIMITED),
        min(task.memory_limit, _UNLIMITED),
        task.keep_going,
        task.shorten,
    )
    return Finding(outcome, [TRANSFERS[move] if move[2] else DEAL for move in line], states)
