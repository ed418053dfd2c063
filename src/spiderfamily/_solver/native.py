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
from .relaxation import blind_faces, blind_rules
from .task import Finding, Task
from .weights import weights_for

_UNLIMITED = 2**63 - 1
_FIRST_TRY = 150_000  # states, after which a position is probably lost
_PROBE = 20_000  # states, within which an easier game's win is nearly always found


@functools.lru_cache(maxsize=256)
def _kernel(rules: Ruleset, pruning: frozenset[str], blind: tuple[int, ...]) -> Kernel:
    tables = blind_rules(rules, blind)._tables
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
        one_run_wins=bool(blind),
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


class _Searches:
    """Searches of one position that share the task's limits."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.states = 0
        self.allowed = min(task.state_limit or _UNLIMITED, _UNLIMITED)
        self.position = _encode(task.layout)

    def run(self, most: int = _UNLIMITED, blind: tuple[int, ...] = ()) -> Finding:
        """Search the game, or the easier one that is blind to these ranks' suits."""
        task, spent, (piles, hidden, stock) = self.task, self.states, self.position
        ask = task.keep_going
        if spent >= self.allowed:
            return Finding("states", [], spent)
        if spent and ask and not ask(spent):
            return Finding("stopped", [], spent)
        if blind:
            faces = blind_faces(task.rules, blind)
            piles, stock = [pile.translate(faces) for pile in piles], stock.translate(faces)
        outcome, line, states = _kernel(task.rules, task.pruning, blind).search(
            (piles, hidden, stock),
            [] if blind else [_encode(layout) for layout in task.avoid],
            min(most, self.allowed - spent),
            min(task.memory_limit, _UNLIMITED),
            None if ask is None else lambda states: ask(spent + states),
            task.shorten and not blind,
        )
        self.states += states
        moves = [TRANSFERS[move] if move[2] else DEAL for move in line]
        return Finding(outcome, moves, self.states)


def search(task: Task) -> Finding:
    searches = _Searches(task)
    if "relaxation" not in task.pruning:
        return searches.run()
    finding = searches.run(_FIRST_TRY)
    if finding.outcome != "states":
        return finding
    return _refute(searches) or searches.run()


def _refute(searches: _Searches) -> Finding | None:
    """Try to prove an easier game lost. None means that the real one is still open."""
    blind: tuple[int, ...] = ()
    for rank in range(1, searches.task.rules.deck.ranks + 1):
        finding = searches.run(_PROBE, (*blind, rank))
        if finding.outcome == "states":
            blind += (rank,)
        elif finding.outcome != "solved":
            return finding
    tried = _FIRST_TRY
    while blind:
        finding = searches.run(blind=blind)
        if finding.outcome != "solved":
            return finding
        # The real game may be a hard win too, so give it as much as has been spent.
        if searches.states > 4 * tried:
            tried = searches.states
            finding = searches.run(tried)
            if finding.outcome != "states":
                return finding
        blind = blind[:-1]
    return None
