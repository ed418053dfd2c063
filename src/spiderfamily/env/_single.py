"""The environment for one game at a time."""

from __future__ import annotations

from typing import Any, SupportsIndex

import gymnasium
import numpy as np

from .._core.deals import deal_number
from .._core.pickling import public
from .._game.game import Game
from .._rules.ruleset import Ruleset
from .._solver.result import Engine
from ._encoding import Encoding, Mask, Observation
from ._engines import PLAYING, WON, Seen
from ._episodes import METADATA, Episodes, Illegal, Reward, check_options, draw_deal


@public("spiderfamily.env")
class SolitaireEnv(gymnasium.Env[Observation, SupportsIndex]):
    """One game at a time. ``gymnasium.make`` makes it, and adds a limit of 1,000 steps.

    An episode terminates when the game is won or stuck. An action that the mask
    forbids changes nothing, earns 0, and sets ``info["illegal"]``.

    >>> env = gymnasium.make("spiderfamily/Solitaire-v0", rules="scorpion")
    >>> observation, info = env.reset(options={"deal": 1})
    >>> observation.shape, info["action_mask"].nonzero()[0].tolist()
    ((53, 5), [...315...364])
    >>> observation, reward, terminated, truncated, info = env.step(315)
    >>> print(env.unwrapped.game.history[-1])
    moved 7D 8C from e to a

    Args:
        rules: A game, or its name.
        reward: "win" gives 1 for a win. "progress" adds a little for each card that
            is turned up, joined to its run or finished, or else the gain in the
            `Ruleset.progress` hook.
        reveal: Put the face-down cards and the stock in the observation.
        render_mode: "ansi" for text, or "svg".
        engine: "native" or "python", to insist on one. Their results are the same.
        illegal: "warn" once the mask has forbidden ten actions, "raise" an
            `IllegalMoveError` for any, or "ignore" them.

    Attributes:
        encoding: Converts between this game's actions and moves.
    """

    encoding: Encoding
    metadata = dict(METADATA)  # noqa: RUF012 (Gymnasium declares it)

    def __init__(
        self,
        rules: Ruleset | str = "spider",
        *,
        reward: Reward = "win",
        reveal: bool = False,
        render_mode: str | None = None,
        engine: Engine | None = None,
        illegal: Illegal = "warn",
    ) -> None:
        self.encoding = Encoding(rules)
        self.observation_space, self.action_space = self.encoding._spaces()
        self.render_mode = render_mode
        self.metadata = dict(METADATA)  # Gymnasium's vector environments write in it
        self._episodes = Episodes(self.encoding, 1, reward, reveal, engine, illegal)

    @property
    def game(self) -> Game:
        """A copy of the game so far, with its history and its hidden cards."""
        return self._episodes.game(0)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal a game by chance, or the one in ``options={"deal": number}``."""
        chosen = check_options(options, "deal").get("deal")
        number = None if chosen is None else deal_number(chosen)
        super().reset(seed=seed)
        self._episodes.deal([0], [number or draw_deal(self.np_random)])
        seen = self._episodes.look()
        return seen.observations[0], self._info(seen, illegal=False)

    def step(
        self, action: SupportsIndex
    ) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play an action.

        Raises:
            InvalidArgumentError: If it is not in the action space. Nothing changes.
        """
        actions = np.array([self.encoding._checked(action)], np.int32)
        seen, rewards = self._episodes.step(actions)
        ended, info = (
            bool(seen.statuses[0] != PLAYING),
            self._info(seen, not seen.played[0]),
        )
        return seen.observations[0], float(rewards[0]), ended, False, info

    def action_masks(self) -> Mask:
        """For each action, whether it is legal now. sb3-contrib asks for this."""
        mask: Mask = self._episodes.look().masks[0]
        return mask

    def render(self) -> Any:
        """The game as text or as SVG, as `render_mode` says."""
        return self.render_mode and self._episodes.render(0, self.render_mode)

    def _info(self, seen: Seen, illegal: bool) -> dict[str, Any]:
        return {
            "action_mask": seen.masks[0],
            "deal": self._episodes.deals[0],
            "illegal": illegal,
            "is_success": bool(seen.statuses[0] == WON),
        }
