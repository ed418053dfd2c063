"""Rounds of self-play and learning, with a checkpoint to go on from."""

from __future__ import annotations

import json
import random
from array import array
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import attrs
import numpy as np

from ..._core.errors import InvalidArgumentError, ParseError
from ..._core.files import replacing
from ..._rules.digest import rules_digest
from ..._rules.ruleset import Ruleset
from ..._solver.engines import as_searched
from .._planner.native import new_planner
from .._planner.networks import Network
from .._planner.styles import usual_style
from . import learning
from .learning import Examples, Weights
from .self_play import Row, SelfPlay

_FIRST_DEAL, _DEALS = 10**9, 10**12  # measurements use deals of twenty digits
_EXAMPLES = 20_480  # a round
_PART = 512  # examples; four parts make a batch
_REUSE = 3  # how often an example is learnt from
_MEMORY = 100  # rounds, at most
_UNTAUGHT = 4  # rounds, before the network is good enough to play by
_HASTY = 0.15  # the share of the games that do not look through the stock first
_COUNTS = ("rounds", "games", "seconds", "risk")  # in a checkpoint
# How far the training has got, and the settings there. In between they change evenly.
_SCHEDULE = {
    "share": (0, 0.05, 0.3, 0.6, 1),
    "states": (150, 300, 400, 700, 1200),
    "rate": (1.5e-3, 1e-3, 4e-4, 1.5e-4, 3e-5),
    "decay": (2, 2, 1.5, 0.6, 0.4),
    "consolation": (0.25, 0.2, 0.15, 0.05, 0.02),
}


class Trainer:
    def __init__(self, rules: Ruleset, seed: int) -> None:
        self.rules, self.seed = rules, seed
        self.rounds = self.games = 0
        self.seconds = 0.0
        self.risk = 0.0  # of losing a game, over the last rounds
        self.weights: Weights = {}
        self.average: Weights = {}  # over the last rounds: it is what plays
        self.is_used: Weights = {}
        self._optimizer: learning.Optimizer | None = None
        self._memory: list[Examples] = []

    def network(self) -> Network:
        numbers = array("h", learning.whole_numbers(self.average, self.is_used).tobytes())
        return Network(numbers, self.rules.name, rules_digest(self.rules), self.games)

    def run_round(self, share: float) -> float:
        """Play and learn once. Return the share of the games that were won."""
        now = {
            k: float(np.interp(share, _SCHEDULE["share"], v)) for k, v in _SCHEDULE.items()
        }
        rng = random.Random(f"{self.seed} {self.rounds}")
        rows, won = self._play(rng, round(now["states"]), now["consolation"])
        rng.shuffle(rows)
        self._learn(learning.examples_from(rows), rng, now["rate"], now["decay"])
        self.rounds, self.games = self.rounds + 1, self.games + len(won)
        self.risk += max(0.2, 1 / self.rounds) * (1 - sum(won) / len(won) - self.risk)
        return sum(won) / len(won)

    def _play(
        self, rng: random.Random, states: int, consolation: float
    ) -> tuple[list[Row], list[float]]:
        numbers = self.network().numbers if self.rounds >= _UNTAUGHT else None
        planners: dict[object, Any] = {}
        rows, won = list[Row](), list[float]()
        while len(rows) < _EXAMPLES:
            looks_first = self.rules.stock_passes is not None or rng.random() > _HASTY
            style = attrs.evolve(usual_style(self.rules), looks_first=looks_first)
            deal = _FIRST_DEAL + rng.randrange(_DEALS)
            rules, layout = as_searched(self.rules, self.rules.deal(deal))
            if (rules, style) not in planners:
                planners[rules, style] = new_planner(rules, style, numbers)
            game = SelfPlay(planners[rules, style], rng, numbers is not None, self.risk)
            won.append(game.play(layout, states, consolation))
            rows += game.rows
            if len(won) == _EXAMPLES and len(rows) < _PART:
                raise InvalidArgumentError(
                    "rules: this game gives a player no choices to learn"
                )
        return rows, won

    def _learn(
        self, examples: Examples, rng: random.Random, rate: float, decay: float
    ) -> None:
        if not self.weights:
            self.weights = learning.new_weights(examples, np.random.default_rng(self.seed))
            self.average = {name: values.copy() for name, values in self.weights.items()}
        for part in ("table", "suit"):
            found = getattr(examples, part)
            self.is_used.setdefault(part, np.zeros(found.shape[1], bool))[found.indices] = (
                True
            )
        parts = np.array_split(np.arange(len(examples.scores)), _EXAMPLES // _PART)
        fresh = [learning.some_of(examples, rows) for rows in parts]
        kept = min(_MEMORY, 4 + self.rounds // 4) * len(fresh)
        self._memory = (self._memory + fresh)[-kept:]
        pool = fresh + rng.choices(self._memory, k=len(fresh) * (_REUSE - 1))
        rng.shuffle(pool)
        self._optimizer = self._optimizer or learning.Optimizer(self.weights)
        for start in range(0, len(pool), 4):
            _, found = learning.gradients(
                self.weights, learning.joined(pool[start : start + 4])
            )
            self._optimizer.step(self.weights, found, rate, decay)
        share = max(0.1, 1 / (1 + self.rounds / 4))
        for name, values in self.average.items():
            values += share * (self.weights[name] - values)

    def save(self, path: Path) -> None:
        counts = {name: getattr(self, name) for name in _COUNTS}
        arrays: dict[str, Any] = {
            f"{group}/{name}": values
            for group in ("weights", "average", "is_used")
            for name, values in getattr(self, group).items()
        }
        with replacing(path) as file:
            np.savez(file, about=json.dumps([rules_digest(self.rules), counts]), **arrays)

    def restore(self, path: Path) -> None:
        try:
            with np.load(path, allow_pickle=False) as file:
                arrays = dict(file)
            digest, counts = json.loads(str(arrays.pop("about")))
            self.rounds, self.games = int(counts["rounds"]), int(counts["games"])
            self.seconds, self.risk = float(counts["seconds"]), float(counts["risk"])
            for key, values in arrays.items():
                group, name = key.split("/")
                {"weights": self.weights, "average": self.average, "is_used": self.is_used}[
                    group
                ][name] = values
            self.network()
        except (ValueError, LookupError, TypeError, EOFError, BadZipFile):
            raise ParseError(
                f"{path} is not a whole checkpoint: delete it to start afresh"
            ) from None
        if digest != rules_digest(self.rules):
            raise InvalidArgumentError(
                f"{path} is a checkpoint for other rules: delete it, or choose another name"
            )
