"""Action spaces whose `sample` takes the boolean masks that the environments give."""

from __future__ import annotations

import copy
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector.utils import batch_space


def _as_int8(mask: Any) -> Any:
    return mask.astype(np.int8) if getattr(mask, "dtype", None) == np.bool_ else mask


class Actions(spaces.Discrete[np.int64]):
    def sample(self, mask: Any = None, probability: Any = None) -> np.int64:
        return super().sample(_as_int8(mask), probability)


class BatchOfActions(spaces.MultiDiscrete):
    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        masks = None if mask is None else tuple(map(_as_int8, mask))
        return super().sample(masks, probability)


@batch_space.register
def _batch(space: Actions, n: int = 1) -> BatchOfActions:
    return BatchOfActions(np.full(n, space.n), seed=copy.deepcopy(space.np_random))
