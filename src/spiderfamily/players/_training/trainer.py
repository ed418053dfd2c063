"""Rounds of self-play and learning, with a checkpoint to go on from."""

from __future__ import annotations

import contextlib
import itertools
import json
import random
import time
from array import array
from collections.abc import Generator
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from ..._core.errors import InvalidArgumentError, ParseError
from ..._core.files import replacing
from ..._rules.digest import rules_digest
from ..._rules.ruleset import Ruleset
from .._planner.networks import Network
from . import learning
from .learner import Learner
from .learning import Examples, Weights
from .rounds import Played, Round, play_rounds

_UNTAUGHT = 4  # rounds, before a new network is good enough to play by
_TRACE = 0.6  # see `SelfPlay`
_COUNTS = ("rounds", "games", "seconds", "risk", "inherited")  # in a checkpoint
# How far the training has got, and the settings there. In between they change evenly.
_AFRESH: dict[str, tuple[float, ...]] = {
    "share": (0, 0.05, 0.3, 0.6, 1),
    "states": (150, 300, 400, 700, 1200),
    "rate": (1.5e-3, 1e-3, 4e-4, 1.5e-4, 3e-5),
    "decay": (2, 2, 1.5, 0.6, 0.4),
    "consolation": (0.25, 0.2, 0.15, 0.05, 0.02),
}
_GOING_ON: dict[str, tuple[float, ...]] = {  # from a finished network
    "share": (0, 0.5, 1),
    "states": (500, 700, 1100),
    "rate": (1.3e-4, 7e-5, 1.5e-5),
    "decay": (0.4, 0.4, 0.4),
    "consolation": (0.04, 0.02, 0.02),
}


class Trainer:
    """With a `start`, it goes on from that network. A checkpoint overrides that."""

    def __init__(self, rules: Ruleset, seed: int, start: Network | None) -> None:
        self.rules, self.seed = rules, seed
        self.rounds = self.games = 0
        self.inherited = start.games if start else 0
        self.seconds = 0.0  # of CPU time
        self.risk = 0.5  # of losing a game, over the last rounds
        self._start = start
        self._learner: Learner | None = None
        self._is_used: Weights = {}

    def network(self) -> Network:
        assert self._learner, "there has been no round yet"
        whole = learning.whole_numbers(self._learner.average, self._is_used)
        numbers, games = array("h", whole.tobytes()), self.inherited + self.games
        return Network(numbers, self.rules.name, rules_digest(self.rules), games)

    def run(self, seconds: float, jobs: int) -> Generator[float, None, None]:
        """Play and learn until the time is spent. Yield each round's share of games won."""
        rounds = (self._round(n, seconds) for n in itertools.count(self.rounds + 1))
        is_new = not self._starts_with_own()
        with contextlib.closing(play_rounds(rounds, jobs, is_new)) as results:
            while not self.rounds or self.seconds < seconds:
                played, started = next(results), time.thread_time()
                self._learn(played, self._settings(seconds))
                self.seconds += played.seconds + time.thread_time() - started
                yield played.won

    def _round(self, number: int, seconds: float) -> Round:
        """By the network and the settings of this moment."""
        now, plays = self._settings(seconds), self._start if self.inherited else None
        if self.rounds >= (1 if self.inherited else _UNTAUGHT):
            plays = self.network()
        needs_odds = not (self.rounds or self._starts_with_own())  # for `match_odds`
        return Round(
            rules=self.rules,
            network=plays.numbers if plays else None,
            seed=f"{self.seed} {number}",
            states=round(now["states"]),
            consolation=now["consolation"],
            usual_risk=self.risk,
            trace=1 if needs_odds else _TRACE,
        )

    def _starts_with_own(self) -> bool:
        return self._start is not None and self._start.was_trained_on(self.rules)

    def _settings(self, seconds: float) -> dict[str, float]:
        schedule = _GOING_ON if self.inherited else _AFRESH
        share = self.seconds / max(seconds, 1)
        return {
            k: float(np.interp(share, schedule["share"], v)) for k, v in schedule.items()
        }

    def _learn(self, played: Played, now: dict[str, float]) -> None:
        examples, rng = played.examples, random.Random(f"{self.seed} learn {self.rounds}")
        self._learner = self._learner or self._first_learner(examples)
        for part in ("table", "suit"):
            found = getattr(examples, part)
            is_used = self._is_used.setdefault(part, np.zeros(found.shape[1], bool))
            is_used[found.indices] = True
        self._learner.learn(examples, self.rounds, rng, now["rate"], now["decay"])
        self.rounds, self.games = self.rounds + 1, self.games + played.games
        self.risk += max(0.2, 1 / self.rounds) * (1 - played.won - self.risk)

    def _first_learner(self, examples: Examples) -> Learner:
        if self._start:
            numbers = np.array(self._start.numbers)
            weights, self._is_used = learning.weights_from(numbers, examples)
            if not self._starts_with_own():
                learning.match_odds(weights, examples)
        else:
            weights = learning.new_weights(examples, np.random.default_rng(self.seed))
        return Learner(weights, {k: values.copy() for k, values in weights.items()})

    def save(self, path: Path) -> None:
        assert self._learner, "there has been no round yet"
        counts = {name: getattr(self, name) for name in _COUNTS}
        groups = {
            "weights": self._learner.weights,
            "average": self._learner.average,
            "is_used": self._is_used,
        }
        arrays: dict[str, Any] = {
            f"{group}/{name}": values
            for group, members in groups.items()
            for name, values in members.items()
        }
        with replacing(path) as file:
            np.savez(file, about=json.dumps([rules_digest(self.rules), counts]), **arrays)

    def restore(self, path: Path) -> None:
        groups: dict[str, Weights] = {"weights": {}, "average": {}, "is_used": {}}
        try:
            with np.load(path, allow_pickle=False) as file:
                arrays = dict(file)
            digest, counts = json.loads(str(arrays.pop("about")))
            self.rounds, self.games = int(counts["rounds"]), int(counts["games"])
            self.seconds, self.risk = float(counts["seconds"]), float(counts["risk"])
            self.inherited = int(counts["inherited"])
            for key, values in arrays.items():
                group, name = key.split("/")
                groups[group][name] = values
            self._learner = Learner(groups["weights"], groups["average"])
            self._is_used = groups["is_used"]
            self.network()
        except (ValueError, LookupError, TypeError, EOFError, BadZipFile):
            raise ParseError(
                f"{path} is not a whole checkpoint: delete it to start afresh"
            ) from None
        if digest != rules_digest(self.rules):
            raise InvalidArgumentError(
                f"{path} is a checkpoint for other rules: delete it, or choose another name"
            )
