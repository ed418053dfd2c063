"""A network in the making, and the examples that it is still learning from."""

from __future__ import annotations

import random

import numpy as np

from . import learning
from .learning import Examples, Weights

_PART = 512  # examples
_PARTS_A_BATCH = 4
_REUSE = 3  # how often an example is learnt from
_MEMORY = 100  # rounds, at most


class Learner:
    def __init__(self, weights: Weights, average: Weights) -> None:
        self.weights = weights
        self.average = average  # over the last rounds: it is what plays
        self._optimizer = learning.Optimizer(weights)
        self._memory: list[Examples] = []

    def learn(
        self, examples: Examples, round_: int, rng: random.Random, rate: float, decay: float
    ) -> None:
        """Learn from a round's examples, mixed with earlier ones."""
        count = len(examples.scores)
        parts = np.array_split(np.arange(count), count // _PART)
        fresh = [learning.some_of(examples, rows) for rows in parts]
        kept = min(_MEMORY, 4 + round_ // 4) * len(fresh)
        self._memory = (self._memory + fresh)[-kept:]
        pool = fresh + rng.choices(self._memory, k=len(fresh) * (_REUSE - 1))
        rng.shuffle(pool)
        for start in range(0, len(pool) - _PARTS_A_BATCH + 1, _PARTS_A_BATCH):
            batch = learning.joined(pool[start : start + _PARTS_A_BATCH])
            _, found = learning.gradients(self.weights, batch)
            self._optimizer.step(self.weights, found, rate, decay)
        share = max(0.1, 1 / (1 + round_ / 4))
        for name, values in self.average.items():
            values += share * (self.weights[name] - values)
