"""The strongest player."""

from __future__ import annotations

from collections.abc import Iterator, Set
from typing import ClassVar

import attrs

from .._checks import whole_number
from .._layout import View
from .._moves import Move
from .._player import best_plans
from .._rules.ruleset import Ruleset
from .._worlds import foresee
from ._following import Follower


@attrs.frozen
class BestPlayer:
    """The strongest player that does not peek, for whatever game it is given.

    It searches the moves up to the next card shown, and judges where they lead by a
    score derived from the rules, which learned weights sharpen in the popular games.
    With nothing hidden it follows a solution. The same seed and views give the same
    moves.

    >>> rules = sf.get_ruleset("spider-1-suit")
    >>> play_out(rules, rules.deal(1), BestPlayer(state_limit=1000)).status
    <Status.WON: 'won'>

    Attributes:
        seed: Decides its guesses at the hidden cards.
        state_limit: About how many positions it may search for each card that it shows.
            More play better. The default is that of `hint`.
    """

    _revision: ClassVar[int] = 1  # raised when the play changes, for survey files
    seed: int = 0
    state_limit: int | None = attrs.field(default=None, kw_only=True)
    _follower: Follower = attrs.field(factory=Follower, init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        if self.state_limit is not None:
            whole_number("state_limit", self.state_limit, 1)

    def choose(
        self, rules: Ruleset, view: View, seen: Set[View] = frozenset()
    ) -> Move | None:
        """Go on with the present plan, or make a new one."""
        view = view.view()
        return self._follower.next_move(
            rules, view, lambda: self._new_plan(rules, view, seen)
        )

    def _new_plan(
        self, rules: Ruleset, view: View, seen: Set[View]
    ) -> Iterator[tuple[View, Move]]:
        plans = best_plans(rules, view, seen, seed=self.seed, state_limit=self.state_limit)
        for move in plans[0].moves if plans else ():
            yield view, move
            view, _ = foresee(rules, view, move)
