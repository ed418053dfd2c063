"""What a worker does with a deal."""

from __future__ import annotations

import copy
import math
import time

import attrs

from .._core.budget import USUAL_SECONDS
from .._core.deals import Deal
from .._core.moves import Move
from .._rules.ruleset import Ruleset, Status
from .._solver.solving import solve
from ..players import Player, play_out
from .rows import WINS, Row

_MOST_BYTES_A_STATE = 1000


@attrs.frozen(kw_only=True)
class Attempt:
    outcome: str
    moves: tuple[Move, ...]
    states: int = 0
    short_of_memory: bool = False  # whether more memory might have decided the deal


@attrs.frozen(kw_only=True)
class Trial:
    rules: Ruleset
    player: Player | None
    time_limit: float | None
    state_limit: int | None
    memory_limit: int
    max_moves: int
    solutions: bool

    def run(self, deal: Deal) -> tuple[Row, bool]:
        """A deal's row, and whether its search was short of memory."""
        started = time.perf_counter()
        found = self.attempt(deal)
        seconds = round(time.perf_counter() - started, 4)
        keep = self.solutions and found.outcome in WINS
        solution = " ".join(map(str, found.moves)) if keep else ""
        row = Row(deal, found.outcome, len(found.moves), found.states, seconds, solution)
        return row, found.short_of_memory

    def goes_beyond(self, row: Row) -> bool:
        """Whether these limits allow more than an unknown deal has had."""
        if self.player is not None:
            return self.max_moves > row.moves
        seconds = self.time_limit
        if seconds is None:
            seconds = math.inf if self.state_limit else USUAL_SECONDS
        return seconds > row.seconds and (self.state_limit or math.inf) > row.states

    def attempt(self, deal: Deal) -> Attempt:
        layout = self.rules.deal(deal)
        if self.player is None:
            result = solve(
                self.rules,
                layout,
                time_limit=self.time_limit,
                state_limit=self.state_limit,
                memory_limit=self.memory_limit,
            )
            # A search that nears its memory drops its helpers before it gives up.
            near = result.states * _MOST_BYTES_A_STATE > self.memory_limit
            return Attempt(
                outcome=result.verdict.value,
                moves=result.moves,
                states=result.states,
                short_of_memory=result.limit == "memory" or bool(result.limit and near),
            )
        # A fresh copy, so that a deal's outcome does not depend on its batch.
        player = copy.deepcopy(self.player)
        game = play_out(self.rules, layout, player, max_moves=self.max_moves)
        moves = tuple(step.move for step in game.history)
        if game.status is Status.WON:
            return Attempt(outcome="won", moves=moves)
        cut_short = len(moves) == self.max_moves and game.status is Status.PLAYING
        return Attempt(outcome="unknown" if cut_short else "lost", moves=moves)
