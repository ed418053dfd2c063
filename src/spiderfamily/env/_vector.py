"""The environment for many games at once."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from .._core.checks import whole_number
from .._core.deals import Deal, deal_number
from .._core.errors import InvalidArgumentError, located, quote
from .._core.pickling import public
from .._game.game import Game
from .._rules.ruleset import Ruleset
from .._solver.result import Engine
from ..players._play_out import MAX_MOVES
from ._encoding import Encoding, Mask, Observation
from ._engines import NO_ACTION, PLAYING, WON, Numbers, Seen
from ._episodes import METADATA, Episodes, Illegal, Reward, check_options, draw_deal

_MOST_GAMES = 2**20


@public("spiderfamily.env")
class SolitaireVectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Many games, stepped together in the kernel. ``gymnasium.make_vec`` makes it.

    It returns what Gymnasium's ``SyncVectorEnv`` over as many of `SolitaireEnv` would.

    >>> envs = gymnasium.make_vec("spiderfamily/Solitaire-v0", 256, rules="scorpion")
    >>> observations, info = envs.reset(seed=0)
    >>> actions = info["action_mask"].argmax(axis=1)
    >>> observations, rewards, terminated, truncated, info = envs.step(actions)
    >>> observations.shape, len(envs.game(255).history)
    ((256, 53, 5), 1)

    Args:
        num_envs: How many games there are.
        rules: As in `SolitaireEnv`, like `reward`, `reveal`, `render_mode` and `engine`.
        max_episode_steps: When an episode is truncated. None or -1 sets no limit.
        autoreset_mode: When a game that has ended is dealt again. By default the next
            step does that, and ignores the game's action.

    Attributes:
        encoding: Converts between this game's actions and moves.
    """

    encoding: Encoding
    metadata = {**METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int,
        rules: Ruleset | str = "spider",
        *,
        reward: Reward = "win",
        reveal: bool = False,
        render_mode: str | None = None,
        engine: Engine | None = None,
        illegal: Illegal = "warn",
        max_episode_steps: int | None = MAX_MOVES,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        self.num_envs = size = whole_number("num_envs", num_envs, 1, _MOST_GAMES)
        self._limit: float = np.inf
        if max_episode_steps not in (None, -1):
            self._limit = whole_number("max_episode_steps", max_episode_steps, 1)
        self._mode = _autoreset_mode(autoreset_mode)
        self.metadata = {**METADATA, "autoreset_mode": self._mode}
        self.render_mode = render_mode
        self.encoding = Encoding(rules)
        self._episodes = Episodes(self.encoding, size, reward, reveal, engine, illegal)
        self.single_observation_space, self.single_action_space = self.encoding._spaces()
        self.observation_space = batch_space(self.single_observation_space, size)
        self.action_space = batch_space(self.single_action_space, size)
        self._generators: dict[int, np.random.Generator] = {}
        self._steps = np.zeros(size, np.int64)
        self._ended = np.zeros(size, np.bool_)

    def game(self, index: int) -> Game:
        """A copy of one game so far, with its history and its hidden cards."""
        return self._episodes.game(whole_number("index", index, 0, self.num_envs - 1))

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal every game, or those in ``options["reset_mask"]``.

        Game `i` is seeded with ``seed + i``, or from a list. ``options["deal"]`` is one
        deal number for all games, or a list with one for each.
        """
        given = check_options(options, "deal", "reset_mask")
        chosen = self._chosen(given.get("reset_mask"))
        deals = self._for_each("deal", given.get("deal"))
        deals = [None if deal is None else deal_number(deal) for deal in deals]
        seeds = self._for_each("seed", seed)
        seeds = [None if each is None else whole_number("seed", each, 0) for each in seeds]
        if seed is not None and not isinstance(seed, Iterable):
            super().reset(seed=seeds[0])
            seeds = [each + index for index, each in enumerate(seeds)]

        indexes = np.flatnonzero(chosen).tolist()
        for i in indexes:
            if seeds[i] is not None or i not in self._generators:
                self._generators[i], _ = seeding.np_random(seeds[i])
        self._deal(indexes, [deals[i] or draw_deal(self._generators[i]) for i in indexes])
        seen = self._episodes.look()
        return seen.observations, self._info(seen, np.zeros_like(chosen))

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], Mask, Mask, dict[str, Any]]:
        """Play an action in each game.

        Raises:
            InvalidArgumentError: If one is not in the action space. No game changes.
        """
        self._episodes.check_dealt()
        acting = ~self._ended
        numbers = self._checked(actions, acting)
        if self._mode is AutoresetMode.DISABLED and not acting.all():
            raise gymnasium.error.ResetNeeded(
                f"game {acting.argmin()} has ended: "
                "call reset(options={'reset_mask': terminated | truncated})"
            )
        self._deal_ended()
        seen, rewards = self._episodes.step(numbers)
        self._steps += acting
        terminated = acting & (seen.statuses != PLAYING)
        truncated = self._steps >= self._limit
        self._ended = terminated | truncated
        info = self._info(seen, acting & ~seen.played)
        if self._mode is AutoresetMode.SAME_STEP and self._ended.any():
            info = self._restart_now(seen, info)
        return seen.observations, rewards, terminated, truncated, info

    def action_masks(self) -> Mask:
        """For each game and action, whether it is legal now."""
        return self._episodes.look().masks

    def render(self) -> Any:
        """Each game as text or as SVG, as `render_mode` says."""
        mode = self.render_mode
        return mode and tuple(self._episodes.render(i, mode) for i in range(self.num_envs))

    def _deal(self, indexes: list[int], numbers: Sequence[Deal]) -> None:
        if indexes:
            self._episodes.deal(indexes, numbers)
            self._steps[indexes], self._ended[indexes] = 0, False

    def _deal_ended(self) -> None:
        indexes = np.flatnonzero(self._ended).tolist()
        self._deal(indexes, [draw_deal(self._generators[i]) for i in indexes])

    def _restart_now(self, seen: Seen, info: dict[str, Any]) -> dict[str, Any]:
        """Put new games into `seen`, and return an info with how the old ones ended."""
        ended = self._ended.copy()
        indexes = np.flatnonzero(ended).astype(np.int32)
        last_seen = np.full(self.num_envs, None, object)
        for index in indexes.tolist():
            last_seen[index] = seen.observations[index].copy()
        last_info = {name: np.zeros_like(values) for name, values in info.items()}
        last_info["deal"][:] = None
        for name, values in info.items():
            last_info[name][indexes] = values[indexes]
        self._deal_ended()
        fresh = self._episodes.look(indexes)
        seen.observations[indexes], seen.masks[indexes] = fresh.observations, fresh.masks
        seen.statuses[indexes] = fresh.statuses
        return self._info(seen, info["illegal"] & ~ended) | {
            "final_obs": last_seen,
            "_final_obs": ended,
            "final_info": last_info,
            "_final_info": ended.copy(),
        }

    def _info(self, seen: Seen, illegal: Mask) -> dict[str, Any]:
        """Gymnasium pairs each entry with one that says which games have it."""
        info = {
            "action_mask": seen.masks,
            "deal": self._episodes.deals.copy(),
            "illegal": illegal,
            "is_success": seen.statuses == WON,
        }
        return info | {f"_{name}": np.ones(self.num_envs, np.bool_) for name in info}

    def _checked(self, actions: ArrayLike, acting: Mask) -> Numbers:
        given = np.asarray(actions)
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu":
            raise InvalidArgumentError(
                f"actions: expected {self.num_envs} whole numbers, "
                f"not {given.dtype.name} of shape {given.shape}"
            )
        outside = acting & ((given < 0) | (given > self.encoding._deal_action))
        if outside.any():
            with located(f"game {outside.argmax()}"):
                self.encoding._checked(int(given[outside.argmax()]))
        return np.where(acting, given.astype(np.int32), np.int32(NO_ACTION))

    def _chosen(self, reset_mask: ArrayLike | None) -> Mask:
        if reset_mask is None:
            return np.ones(self.num_envs, np.bool_)
        chosen = np.asarray(reset_mask)
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
            raise InvalidArgumentError(f"reset_mask: expected {self.num_envs} booleans")
        if not chosen.all():
            self._episodes.check_dealt()
        return chosen

    def _for_each(self, name: str, value: object) -> list[Any]:
        if isinstance(value, str) or not isinstance(value, Sequence | np.ndarray):
            return [value] * self.num_envs
        if len(value) != self.num_envs:
            raise InvalidArgumentError(
                f"{name}: expected one, or one for each of the {self.num_envs} games, "
                f"not {len(value)}"
            )
        return list(value)


def _autoreset_mode(value: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(value)
    except ValueError:
        raise InvalidArgumentError(
            "autoreset_mode: expected 'NextStep', 'SameStep' or 'Disabled', "
            f"not {quote(value)}"
        ) from None
