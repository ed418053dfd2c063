"""The player's network in NumPy: learning its weights, and rounding them for the kernel."""

from __future__ import annotations

import itertools
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..._kernel.player.planner import SHAPE, SUIT_GROUPS, TABLE_GROUPS

Array: TypeAlias = NDArray[Any]
Weights: TypeAlias = dict[str, Array]

_OWN = 0.3  # how fast a feature's own weights learn, beside those that it shares
_OWN_DECAY = 5  # how much more they are pulled towards zero
_STEP = 2  # between the values that a feature's weight may have, to keep files small
_HEADS = SHAPE["heads"]


def _sharing(groups: list[tuple[int, tuple[int, ...], str]]) -> Any:
    """A matrix from the weights that are learnt to those of each feature.

    Each feature has weights of its own, which come first. Features that differ only in rank
    also share some, and so do the steps of a number. What holds for all of them is then
    learnt from all of their examples.
    """
    features: list[dict[object, float]] = []
    for start, shape, kinds in groups:
        assert start == len(features), "the groups do not match the kernel's features"
        for index in itertools.product(*map(range, shape)):
            classes = tuple(i for i, kind in zip(index, kinds, strict=True) if kind == "c")
            shares: dict[object, float] = {(start, classes): 1}
            for axis, (i, kind) in enumerate(zip(index, kinds, strict=True)):
                if kind == "n":
                    shares[start, "slope", axis, classes] = (i - (shape[axis] - 1) / 2) / 4
                elif kind == "c":
                    shares[start, "class", axis, i] = 0.7
            features.append(shares)
    names = dict.fromkeys(itertools.chain.from_iterable(features))
    shared = np.array([[shares.get(name, 0) for name in names] for shares in features])
    return sparse.csr_array(np.hstack([_OWN * np.eye(len(features)), shared]), dtype="f4")


_SHARING = {"table": _sharing(TABLE_GROUPS), "suit": _sharing(SUIT_GROUPS)}
_TABLE, _SUIT = (matrix.shape[0] for matrix in _SHARING.values())


class Examples(NamedTuple):
    """Positions, each with the chance that one of the network's results should give."""

    table: Any  # a sparse row of features for each
    suit: Any  # and four rows, one for each suit
    scores: Array
    heads: Array
    chances: Array


def examples_from(rows: list[tuple[bytes, float, int, float]]) -> Examples:
    features, scores, heads, chances = zip(*rows, strict=True)
    index = np.frombuffer(b"".join(features), np.uint16).astype(np.int32)
    row = np.repeat(np.arange(len(rows), dtype=np.int32), [len(f) // 2 for f in features])
    is_table = index < _TABLE
    suit, column = np.divmod(index[~is_table] - _TABLE, _SUIT)

    def counts(rows: Array, columns: Array, shape: tuple[int, int]) -> Any:
        return sparse.csr_array((np.ones(len(rows), np.int8), (rows, columns)), shape)

    return Examples(
        counts(row[is_table], index[is_table], (len(rows), _TABLE)),
        counts(4 * row[~is_table] + suit, column, (4 * len(rows), _SUIT)),
        np.array(scores, "f4"),
        np.array(heads, np.int8),
        np.array(chances, "f4"),
    )


def some_of(examples: Examples, rows: Array) -> Examples:
    table, suit, *rest = examples
    suit_rows = (4 * rows[:, None] + np.arange(4)).ravel()
    return Examples(table[rows], suit[suit_rows], *[array[rows] for array in rest])


def joined(parts: list[Examples]) -> Examples:
    tables, suits, *rest = zip(*parts, strict=True)
    return Examples(
        sparse.vstack(tables, "csr"),
        sparse.vstack(suits, "csr"),
        *map(np.concatenate, rest),
    )


def new_weights(examples: Examples, rng: np.random.Generator) -> Weights:
    """A network that knows only the plain score. The "mean" entries stay fixed."""
    chance = np.clip(examples.chances.mean(), 0.01, 0.99)
    weights = {
        "second": rng.uniform(
            -0.06, 0.06, (SHAPE["table"] + SHAPE["suit"], SHAPE["units"])
        ),
        "second bias": np.full(SHAPE["units"], 0.1),
        "outputs": np.tile(rng.normal(0, 0.03, (SHAPE["units"], 1)), _HEADS),
        "plain": np.full(_HEADS, 0.6),
        "mean score": np.array(examples.scores.mean()),
    }
    for part, sharing in _SHARING.items():
        weights[part] = rng.normal(0, 0.015, (sharing.shape[1], SHAPE[part]))
        weights[part][: sharing.shape[0]] = 0
        weights[f"{part} bias"] = np.full(SHAPE[part], 0.2 if part == "table" else 0.05)
        weights[f"mean {part}"] = getattr(examples, part).mean(axis=0)
    # The table's first sums go straight to the results. In the kernel they hold an offset
    # for the plain score too, so they must not feed the second layer.
    weights["table"][:, :_HEADS] = weights["second"][:_HEADS] = 0
    weights["table bias"][:_HEADS] = np.log(chance / (1 - chance))
    return {name: array.astype("f4") for name, array in weights.items()}


def weights_from(numbers: Array, examples: Examples) -> tuple[Weights, Weights]:
    """Undo `whole_numbers`: the weights of a finished network, and the features it uses.

    As much of each row as can be goes to the shared weights, where learning would put it.
    """
    weights: Weights = {"mean score": np.array(examples.scores.mean())}
    is_used: Weights = {}

    def take(unit: int, *shape: int) -> Array:
        nonlocal numbers
        first, numbers = np.split(numbers, [np.prod(shape)])
        return np.asarray(first.reshape(shape) / unit)

    for part, sharing in _SHARING.items():
        features, mean = sharing.shape[0], getattr(examples, part).mean(axis=0)
        rows, bias = take(512, features, SHAPE[part]), take(512, SHAPE[part])
        used = is_used[part] = np.count_nonzero(rows, axis=1) > 0
        shares = sharing[:, features:].toarray()[used]
        penalty = _OWN**2 / (1 + _OWN_DECAY) * np.eye(shares.shape[1])
        shared = np.linalg.solve(shares.T @ shares + penalty, shares.T @ rows[used])
        own = np.zeros_like(rows)
        own[used] = (rows[used] - shares @ shared) / _OWN
        weights[part], weights[f"mean {part}"] = np.vstack([own, shared]), mean
        weights[f"{part} bias"] = bias + mean @ (sharing @ weights[part])
    weights["second"] = take(1024, SHAPE["table"] + SHAPE["suit"], SHAPE["units"])
    weights["second bias"] = take(1024, SHAPE["units"])
    weights["outputs"] = take(1024, _HEADS, SHAPE["units"]).T
    weights["plain"] = take(4096, _HEADS)
    weights["table bias"][:_HEADS] += weights["plain"] * weights["mean score"]
    return {name: array.astype("f4") for name, array in weights.items()}, is_used


def match_odds(weights: Weights, examples: Examples) -> None:
    """Shift every result alike, so that another game's network has this game's odds.

    Learning alone sets the odds right slowly, from the end of the game backwards.
    """
    stopped = some_of(examples, np.flatnonzero(examples.heads == 0))
    for step in 2, 1, 0.5, 0.25, 0.125, 0.06:
        slope = gradients(weights, stopped)[1]["table bias"][0]
        weights["table bias"][:_HEADS] -= step * np.sign(slope)


def _first_layer(weights: Weights, part: str) -> tuple[Array, Array]:
    """The features' rows, and the bias, which makes up for the features' means."""
    rows = _SHARING[part] @ weights[part]
    return rows, weights[f"{part} bias"] - weights[f"mean {part}"] @ rows


def gradients(weights: Weights, batch: Examples) -> tuple[float, Weights]:
    """The batch's cross-entropy, and how that changes with each weight."""
    size, sums, active = len(batch.scores), {}, {}
    inputs = {part: getattr(batch, part).astype("f4") for part in _SHARING}
    for part in _SHARING:
        rows, bias = _first_layer(weights, part)
        sums[part] = inputs[part] @ rows
        sums[part] += bias
        active[part] = sums[part].clip(0, 4)
    pooled = np.hstack([active["table"], active["suit"].reshape(size, 4, -1).sum(axis=1)])
    second = pooled @ weights["second"] + weights["second bias"]
    units, scores = second.clip(0, 8), batch.scores - weights["mean score"]
    results = units @ weights["outputs"] + sums["table"][:, :_HEADS]
    result = (results + np.outer(scores, weights["plain"]))[np.arange(size), batch.heads]
    loss = np.mean(np.logaddexp(0, result) - batch.chances * result)

    by_result = np.zeros_like(results)
    by_result[np.arange(size), batch.heads] = (np.tanh(result / 2) + 1) / 2 - batch.chances
    by_result /= size
    by_second = by_result @ weights["outputs"].T * (units == second)
    by_table, by_suit = np.hsplit(by_second @ weights["second"].T, [SHAPE["table"]])
    found = {
        "plain": scores @ by_result,
        "outputs": units.T @ by_result,
        "second": pooled.T @ by_second,
        "second bias": by_second.sum(axis=0),
    }
    found["second"][:_HEADS] = 0
    for part, by_active in ("table", by_table), ("suit", by_suit.repeat(4, axis=0)):
        by_sums = by_active * (active[part] == sums[part])
        if part == "table":
            by_sums[:, :_HEADS] += by_result
        by_bias = found[f"{part} bias"] = by_sums.sum(axis=0)
        by_rows = inputs[part].T @ by_sums - np.outer(weights[f"mean {part}"], by_bias)
        found[part] = _SHARING[part].T @ by_rows
    return float(loss), found


class Optimizer:
    """Adam, with decay: games are mostly luck, so without it a network learns noise."""

    def __init__(self, weights: Weights) -> None:
        self.means = {name: np.zeros_like(array) for name, array in weights.items()}
        self.squares = {name: np.zeros_like(array) for name, array in weights.items()}
        self.steps = 0

    def step(self, weights: Weights, found: Weights, rate: float, decay: float) -> None:
        self.steps += 1
        size = rate * (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for name, gradient in found.items():
            mean, square, array = self.means[name], self.squares[name], weights[name]
            gradient += 1e-15  # smaller numbers would be slow to work with
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (np.square(gradient, out=gradient) - square)
            if name in _SHARING:
                array[: _SHARING[name].shape[0]] *= 1 - rate * decay
            if name in (*_SHARING, "second"):
                array *= 1 - rate * decay / _OWN_DECAY
            array -= size * mean / (np.sqrt(square) + 1e-8)
        np.clip(weights["second"], -3.99, 3.99, out=weights["second"])
        np.clip(weights["outputs"], -1.99, 1.99, out=weights["outputs"])


def whole_numbers(weights: Weights, is_used: dict[str, Array]) -> Array:
    """The weights in the order and the units of `read_network` in the kernel.

    A feature that no example had gets zeros, which take no room in a file.
    """
    parts = []
    for part in _SHARING:
        rows, bias = _first_layer(weights, part)
        if part == "table":
            bias[:_HEADS] -= weights["plain"] * weights["mean score"]
        parts += [(512 / _STEP * rows * is_used[part][:, None]).round() * _STEP, 512 * bias]
    parts += [1024 * weights[name] for name in ("second", "second bias")]
    parts += [1024 * weights["outputs"].T, 4096 * weights["plain"]]
    whole = np.concatenate([array.ravel() for array in parts]).round()
    return whole.clip(-32768, 32767).astype(np.int16)
