"""What a hook is handed, to move and deal cards within a move."""

from __future__ import annotations

from collections.abc import Sequence

from .._core.checks import whole_number
from .._core.errors import InvalidRulesetError, quote
from .._core.layout import View
from .._core.moves import Transfer
from .._core.pickling import public
from .._core.piles import AnyPile
from .effects import Effects
from .unknown import view_without_unknown


@public()
class Dealer:
    """What `Ruleset.after_move` is handed, to move and deal cards within a move.

    What it does is part of the move's events, and one undo takes it all back.
    Cards turn up and runs leave after each call.

    >>> class Topped(sf.Ruleset):
    ...     def after_move(self, before, move, dealer):
    ...         if isinstance(move, sf.Transfer):
    ...             dealer.deal(move.source)
    >>> print(sf.Game(Topped.based_on(sf.SCORPION), deal=1).play("7D 8D"))
    moved 7D 8C from e to a; dealt 9C to e
    """

    def __init__(self, effects: Effects) -> None:
        self._effects = effects

    @property
    def view(self) -> View:
        """What a player sees at this point of the move."""
        return view_without_unknown(self._effects.layout())

    def move(self, transfer: Transfer) -> None:
        """Move face-up cards, whatever the rules of building and lifting say."""
        check_transfer("after_move", self._effects.piles, transfer)
        self._effects.make(transfer)

    def deal(self, pile: int, count: int = 1, *, face_down: int = 0) -> None:
        """Deal `face_down` cards to a pile, then `count` face up, while cards last."""
        effects, error = self._effects, InvalidRulesetError
        pile = whole_number("after_move: pile", pile, 0, len(effects.piles) - 1, error)
        count = whole_number("after_move: count", count, 1, None, error)
        face_down = whole_number("after_move: face_down", face_down, 0, None, error)
        effects.deal([pile] * min(count, len(effects.stock)), face_down)
        effects.settle([pile])


def check_transfer(hook: str, piles: Sequence[AnyPile], move: object) -> None:
    if not (
        isinstance(move, Transfer)
        and move.source != move.target
        and 0 <= move.source < len(piles)
        and 0 <= move.target < len(piles)
        and 0 < move.count <= len(piles[move.source].face_up)
    ):
        raise InvalidRulesetError(
            f"{hook}: {quote(move)} does not take face-up cards from one pile to another"
        )
