"""What the single and the batched environment share: deals, rewards and pictures."""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .._core.deals import Deal
from .._core.errors import IllegalMoveError, InvalidArgumentError, quote
from .._core.words import listing
from .._game.game import Game
from .._render.svg import to_svg
from .._rules.interface import has_progress
from .._solver.result import Engine
from ._encoding import PROGRESS_POINTS, Encoding, Mask
from ._engines import NO_ACTION, WON, Numbers, Seen, new_games

Reward: TypeAlias = Literal["win", "progress"]

Illegal: TypeAlias = Literal["warn", "raise", "ignore"]
_FAULTS_TO_WARN = 10  # Gymnasium's own checker plays a few illegal actions
METADATA = {"render_modes": ["ansi", "svg"], "render_fps": 4}

# Chance picks among these, which leaves the short numbers fresh for measuring a policy.
_DRAWN_DEALS = range(10**9, 10**18)


def draw_deal(generator: np.random.Generator) -> int:
    """Uses raw bits, because NumPy promises to keep their sequence, and not `integers`."""
    first, end = _DRAWN_DEALS.start, _DRAWN_DEALS.stop
    return first + generator.bit_generator.random_raw() % (end - first)


def check_options(options: Mapping[str, Any] | None, *known: str) -> Mapping[str, Any]:
    if not isinstance(options, Mapping | None):
        raise InvalidArgumentError(f"options: expected a dict, not {quote(options)}")
    for name in options or ():
        if name not in known:
            expected = listing([repr(each) for each in known], "or")
            raise InvalidArgumentError(f"options: expected {expected}, not {quote(name)}")
    return options or {}


class DealNumber(int):
    """Gymnasium would put a plain `int` in an array that cannot hold twenty digits."""


class Episodes:
    _if_illegal, _faults = "warn", 0

    def __init__(
        self,
        encoding: Encoding,
        size: int,
        reward: Reward,
        reveal: bool,
        engine: Engine | None,
        illegal: Illegal,
    ) -> None:
        if illegal not in ("warn", "raise", "ignore"):
            raise InvalidArgumentError(
                f"illegal: expected 'warn', 'raise' or 'ignore', not {quote(illegal)}"
            )
        if reward not in ("win", "progress"):
            raise InvalidArgumentError(
                f"reward: expected 'win' or 'progress', not {quote(reward)}"
            )
        if not isinstance(reveal, bool):
            raise InvalidArgumentError(
                f"reveal: expected True or False, not {quote(reveal)}"
            )
        self._games = new_games(encoding, size, reveal, engine)
        self._reveal, self._if_illegal = reveal, illegal
        points = PROGRESS_POINTS if has_progress(encoding.rules) else len(encoding.cards)
        self._point = 1 / points if reward == "progress" else 0.0
        self._everyone = np.arange(size, dtype=np.int32)
        self._scores = np.zeros(size, np.int32)
        self._dealt = False
        self.deals: NDArray[Any] = np.zeros(size, object)

    def deal(self, indexes: list[int], numbers: Sequence[Deal]) -> None:
        """Start these games afresh. The first call must name every game."""
        self._games.deal(indexes, numbers)
        self.deals = self.deals.astype(object, copy=False)
        for index, deal in zip(indexes, numbers, strict=True):
            self.deals[index] = DealNumber(deal) if isinstance(deal, int) else deal
        self._dealt = True

    def look(self, indexes: Numbers | None = None) -> Seen:
        """How these games stand, or all. The next reward counts from here."""
        self.check_dealt()
        some = self._everyone if indexes is None else indexes
        seen = self._games.step(some, np.full(len(some), NO_ACTION, np.int32))
        self._scores[some] = seen.scores
        return seen

    def step(self, actions: Numbers) -> tuple[Seen, NDArray[np.float64]]:
        """How the games stand afterwards, and their rewards."""
        self.check_dealt()
        if self._if_illegal == "raise":
            masks = self._games.step(self._everyone, np.full_like(actions, NO_ACTION)).masks
            if complaint := _complaint(actions, masks[self._everyone, actions], masks):
                raise IllegalMoveError(complaint)
        seen = self._games.step(self._everyone, actions)
        is_watched = self._if_illegal == "warn" and self._faults < _FAULTS_TO_WARN
        complaint = _complaint(actions, seen.played, seen.masks) if is_watched else None
        self._faults += bool(complaint)
        if complaint and self._faults == _FAULTS_TO_WARN:
            advice = "Such steps change nothing, unless you pass illegal='raise'"
            warnings.warn(f"{complaint}. {advice}", stacklevel=3)
        gains = (seen.scores - self._scores) * self._point + (seen.statuses == WON)
        self._scores = seen.scores
        return seen, np.where(seen.played, gains, 0.0)

    def game(self, index: int) -> Game:
        self.check_dealt()
        return self._games.game(index).copy()

    def render(self, index: int, mode: str) -> str:
        # Checked only now: Stable-Baselines3 asks every environment for "rgb_array".
        if mode not in ("ansi", "svg"):
            raise InvalidArgumentError(
                f"render_mode: expected 'ansi' or 'svg', not {quote(mode)}"
            )
        game = self.game(index)
        return str(game) if mode == "ansi" else to_svg(game, reveal=self._reveal)

    def check_dealt(self) -> None:
        if not self._dealt:
            raise gymnasium.error.ResetNeeded("no game has been dealt yet: call reset()")


def _complaint(actions: Numbers, is_legal: Mask, masks: Mask) -> str | None:
    """About the first illegal action. In a game with no move, any action will do."""
    wrong = np.flatnonzero(~is_legal & (actions != NO_ACTION))
    for index in wrong[masks[wrong].any(axis=1)]:
        game = f" in game {index}" * (len(actions) > 1)
        return (
            f"action {actions[index]} is illegal{game}: choose one that the mask allows, "
            'as action_space.sample(info["action_mask"]) does'
        )
    return None
