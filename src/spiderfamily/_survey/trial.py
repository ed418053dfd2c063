"""What a worker does with a batch of deals."""

from __future__ import annotations

import copy
import time

import attrs

from .._rules.ruleset import Ruleset, Status
from .._solver.api import solve
from ..players import Player, play_out
from .rows import Row


@attrs.frozen(kw_only=True)
class Trial:
    rules: Ruleset
    player: Player | None
    time_limit: float | None
    state_limit: int | None
    memory_limit: int
    max_moves: int

    def run(self, deals: list[int]) -> list[Row]:
        rows = []
        for deal in deals:
            started = time.perf_counter()
            outcome, moves, states = self._try(deal)
            seconds = round(time.perf_counter() - started, 4)
            rows.append(Row(deal, outcome, moves, states, seconds))
        return rows

    def _try(self, deal: int) -> tuple[str, int, int]:
        layout = self.rules.deal(deal)
        if self.player is None:
            result = solve(
                self.rules,
                layout,
                time_limit=self.time_limit,
                state_limit=self.state_limit,
                memory_limit=self.memory_limit,
            )
            return result.verdict.value, len(result.moves), result.states
        # A fresh copy, so that a deal's outcome does not depend on its batch.
        player = copy.deepcopy(self.player)
        game = play_out(self.rules, layout, player, max_moves=self.max_moves)
        moves = len(game.history)
        if game.status is Status.WON:
            return "won", moves, 0
        cut_short = moves == self.max_moves and game.status is Status.PLAYING
        return "unknown" if cut_short else "lost", moves, 0
