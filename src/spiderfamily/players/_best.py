"""The strongest player."""

from __future__ import annotations

import os
from collections.abc import Set
from typing import ClassVar

import attrs

from .._core.checks import whole_number
from .._core.files import StrPath
from .._core.layout import View
from .._core.moves import Move
from .._core.pickling import PickledByName, public
from .._kernel import is_built
from .._rules.interface import hooks_of
from .._rules.ruleset import Ruleset
from ._advice import Adviser
from ._plan_keeper import PlanKeeper
from ._planner.networks import read_network
from ._planner.planning import best_plans


def _to_path(network: StrPath | None) -> str | None:
    return None if network is None or not read_network(network) else os.fspath(network)


@public("spiderfamily.players")
@attrs.frozen(getstate_setstate=False)
class BestPlayer(PickledByName):
    """The strongest player that does not peek, for whatever game it is given.

    It searches the moves up to the next card shown, and judges where they lead by a
    network in the popular games, and elsewhere by a score derived from the rules.
    With nothing hidden it follows a solution. The same seed and views give the same
    moves.

    >>> rules = sf.get_ruleset("spider-1-suit")
    >>> play_out(rules, rules.deal(1), BestPlayer(state_limit=1000)).status
    <Status.WON: 'won'>

    Attributes:
        seed: Decides its guesses at the hidden cards.
        state_limit: About how many positions it may search for each card that it shows.
            More play better. The default is that of `hint`.
        network: A file that `train` has written for the game.
    """

    _revision: ClassVar[int] = 15  # raised when the play changes, for survey files
    seed: int = 0
    state_limit: int | None = attrs.field(default=None, kw_only=True)
    network: str | None = attrs.field(default=None, kw_only=True, converter=_to_path)
    _adviser: Adviser = attrs.field(factory=Adviser, init=False, eq=False, repr=False)
    _plans: PlanKeeper = attrs.field(factory=PlanKeeper, init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        if self.state_limit is not None:
            whole_number("state_limit", self.state_limit, 1)

    def choose(
        self, rules: Ruleset, view: View, seen: Set[View] = frozenset()
    ) -> Move | None:
        """Go on with the present plan, or make a new one."""
        view = view.view()
        move = self._plans.next_move(
            rules,
            view,
            lambda: best_plans(
                rules,
                view,
                seen,
                seed=self.seed,
                state_limit=self.state_limit,
                network=self.network,
            ),
        )
        if move is None and (hooks_of(rules) or not is_built()):
            return self._adviser.advise(rules, view, seen, self.seed)
        return move
