"""Play under a subclass's hooks."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from .._checks import whole_number
from .._errors import InvalidRulesetError, quote
from .._layout import View
from .._moves import DEAL, DealStock, Move, Transfer
from .._piles import AnyPile
from .effects import Effects
from .movegen import IN_ORDER, fits, holds_up_stock, list_transfers, stock_is_ready
from .refusals import ALREADY_WON, refusal
from .unknown import view_without_unknown

if TYPE_CHECKING:
    from .ruleset import Ruleset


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
        _check_possible("after_move", self._effects.piles, transfer)
        self._effects.make(transfer)

    def deal(self, pile: int, count: int = 1, *, face_down: int = 0) -> None:
        """Deal `face_down` cards to a pile, then `count` face up, while cards last."""
        effects, error = self._effects, InvalidRulesetError
        pile = whole_number("after_move: pile", pile, 0, len(effects.piles) - 1, error)
        count = whole_number("after_move: count", count, 1, None, error)
        face_down = whole_number("after_move: face_down", face_down, 0, None, error)
        effects.deal([pile] * min(count, len(effects.stock)), face_down)
        effects.settle([pile])


def _check_possible(hook: str, piles: Sequence[AnyPile], move: object) -> None:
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


def _extra_moves(rules: Ruleset, view: View) -> list[Move]:
    if "extra_moves" not in rules._overrides:
        return []
    try:
        moves = list(rules.extra_moves(view))
    except RecursionError:
        raise _circular("extra_moves") from None
    for move in moves:
        if not isinstance(move, DealStock):
            _check_possible("extra_moves", view.piles, move)
    return [move for move in moves if view.stock_size or move != DEAL]


def _forbidden(rules: Ruleset, view: View, move: Move) -> str | None:
    try:
        reason = rules.forbids(view, move)
    except RecursionError:
        raise _circular("forbids") from None
    if not reason:
        return None
    return reason if isinstance(reason, str) else f"the rules forbid {move} here"


def is_won(rules: Ruleset, view: View) -> bool:
    try:
        return rules.is_won(view)
    except RecursionError:
        raise _circular("is_won") from None


def _circular(hook: str) -> InvalidRulesetError:
    return InvalidRulesetError(
        f"{hook}: the hook asks the rules a question that calls it again, without end; "
        "ask the rules without hooks, as in sf.Ruleset.based_on(self).legal_moves(view)"
    )


def _transfers(rules: Ruleset, view: View, extra: list[Move]) -> list[Move]:
    moves = list_transfers(rules._tables, view)
    if extra:
        every = {move for move in moves + extra if isinstance(move, Transfer)}
        moves = [*sorted(every, key=IN_ORDER)]
    return [move for move in moves if _forbidden(rules, view, move) is None]


def legal_moves(rules: Ruleset, view: View) -> list[Move]:
    if is_won(rules, view):
        return []
    tables, extra = rules._tables, _extra_moves(rules, view)
    moves = _transfers(rules, view, extra)
    deals = stock_is_ready(tables, view) and not holds_up_stock(tables, view, moves)
    if (deals or DEAL in extra) and _forbidden(rules, view, DEAL) is None:
        moves.append(DEAL)
    return moves


def why_not(rules: Ruleset, view: View, move: Move) -> str | None:
    if is_won(rules, view):
        return ALREADY_WON
    tables = rules._tables
    if isinstance(move, Transfer):
        allowed = fits(tables, view, move)
    else:
        allowed = move == DEAL and stock_is_ready(tables, view)
        if allowed and tables.stock_last:
            others = _transfers(rules, view, _extra_moves(rules, view))
            allowed = not holds_up_stock(tables, view, others)
    if allowed or move in _extra_moves(rules, view):
        return _forbidden(rules, view, move)
    return refusal(rules, view, move)
