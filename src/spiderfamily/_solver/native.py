"""The native engine: handing positions to the compiled kernel."""

from __future__ import annotations

import functools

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
_FIRST_TRY = 10_000  # states, enough for 99 in 100 wins of Simple Simon


@functools.lru_cache(maxsize=256)
def _kernel(rules: Ruleset, pruning: frozenset[str]) -> Kernel:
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
        one_place=properties(tables).one_place,
        stock_rule=rules.stock_rule.value,
        pruning=pruning,
        weights=weights_for(rules),
    )


def _encode(layout: Layout) -> tuple[list[bytes], list[int], bytes]:
    return (
        [bytes([c._index for c in p.face_down + p.face_up]) for p in layout.tableau],
        [len(pile.face_down) for pile in layout.tableau],
        bytes([card._index for card in layout.stock]),
    )


def search(task: Task) -> Finding:
    outcome, line, states = _kernel(task.rules, task.pruning).search(
        _encode(task.layout),
        [_encode(layout) for layout in task.avoid],
        min(task.state_limit or _UNLIMITED, _UNLIMITED),
        min(task.memory_limit, _UNLIMITED),
        task.keep_going,
        task.shorten,
        _FIRST_TRY,
    )
    return Finding(outcome, [TRANSFERS[move] if move[2] else DEAL for move in line], states)
