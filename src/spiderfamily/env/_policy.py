"""A trained policy as a player."""

from __future__ import annotations

from collections.abc import Callable, Set
from typing import SupportsIndex

import attrs

from .._core.errors import IllegalMoveError, InvalidArgumentError, located, quote
from .._core.layout import View
from .._core.moves import Move
from .._core.pickling import public
from .._rules.lookahead import Lookahead, shows_a_card
from .._rules.ruleset import Ruleset
from ._encoding import Encoding, Mask, Observation


@public("spiderfamily.env")
@attrs.frozen
class PolicyPlayer:
    """Lets a policy play wherever a player may, as in `survey` and `play_out`.

    A player has only the view, so a policy that was trained with `reveal` does not fit.

    >>> player = PolicyPlayer(lambda observation, mask: mask.argmax())
    >>> sf.survey(sf.SCORPION, range(1, 11), player=player, jobs=1).total
    10

    Attributes:
        policy: Given an observation and a mask, returns an action that the mask allows.
        avoid_repeats: Also mask each move that leads back to a view seen in this game,
            and give up when no other is left. That stops a policy from going in circles.
    """

    policy: Callable[[Observation, Mask], SupportsIndex]
    avoid_repeats: bool = attrs.field(default=False, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if not callable(self.policy):
            raise InvalidArgumentError(
                "policy: expected a function of an observation and a mask, "
                f"not {quote(self.policy)}"
            )

    def choose(
        self, rules: Ruleset, view: View, seen: Set[View] = frozenset()
    ) -> Move | None:
        """Ask the policy for a move."""
        view, encoding = view.view(), Encoding(rules)
        moves = (
            _new_moves(rules, view, seen) if self.avoid_repeats else rules.legal_moves(view)
        )
        if not moves:
            return None
        action = self.policy(encoding.observe(view), encoding._mask_of(view, moves))
        with located("policy"):
            move = encoding.to_move(view, action)
            if move not in moves:
                raise IllegalMoveError(f"the mask forbids action {action}, which is {move}")
        return move


def _new_moves(rules: Ruleset, view: View, seen: Set[View]) -> tuple[Move, ...]:
    lookahead = Lookahead(rules, view)
    outcomes = ((move, *lookahead.after(move)) for move in rules.useful_moves(view))
    return tuple(
        move
        for move, after, events in outcomes
        if shows_a_card(events, view) or after not in seen
    )
