"""Play under a subclass's hooks."""

from __future__ import annotations

from .._core.errors import InvalidRulesetError
from .._core.layout import View
from .._core.moves import DEAL, DealStock, Move, Transfer
from .._core.refusal import Refusal, RefusalKind
from .dealer import check_transfer
from .fields import RuleFields
from .movegen import (
    IN_ORDER,
    can_be_dealt,
    fits,
    holds_up_stock,
    list_transfers,
    stock_is_ready,
)
from .text.refusals import ALREADY_WON, refusal


def _extra_moves(rules: RuleFields, view: View) -> list[Move]:
    if "extra_moves" not in rules._hooks:
        return []
    try:
        moves = list(rules.extra_moves(view))
    except RecursionError:
        raise _circular("extra_moves") from None
    for move in moves:
        if not isinstance(move, DealStock):
            check_transfer("extra_moves", view.piles, move)
        elif not can_be_dealt(rules._tables, view):
            cause = "it has no pile to go to" if view.stock_size else "it is empty"
            raise InvalidRulesetError(f"extra_moves: the stock cannot be dealt: {cause}")
    return moves


def _forbidden(rules: RuleFields, view: View, move: Move) -> Refusal | None:
    try:
        reason = rules.forbids(view, move)
    except RecursionError:
        raise _circular("forbids") from None
    if not reason:
        return None
    words = reason if isinstance(reason, str) else f"the rules forbid {move} here"
    if not isinstance(move, Transfer):
        return Refusal(words, RefusalKind.FORBIDDEN)
    card = view.piles[move.source].face_up[-move.count]
    return Refusal(words, RefusalKind.FORBIDDEN, [card], (move.source, move.target))


def is_won(rules: RuleFields, view: View) -> bool:
    if "is_won" not in rules._hooks:  # then another hook is to blame for any recursion
        return rules.is_won(view)
    try:
        return rules.is_won(view)
    except RecursionError:
        raise _circular("is_won") from None


def _circular(hook: str) -> InvalidRulesetError:
    return InvalidRulesetError(
        f"{hook}: the hook asks the rules a question that calls it again, without end; "
        "ask the rules without hooks, as in sf.Ruleset.based_on(self).legal_moves(view)"
    )


def _transfers(rules: RuleFields, view: View, extra: list[Move]) -> list[Move]:
    moves = list_transfers(rules._tables, view)
    if extra:
        every = {move for move in moves + extra if isinstance(move, Transfer)}
        moves = [*sorted(every, key=IN_ORDER)]
    return [move for move in moves if _forbidden(rules, view, move) is None]


def legal_moves(rules: RuleFields, view: View) -> list[Move]:
    if is_won(rules, view):
        return []
    tables, extra = rules._tables, _extra_moves(rules, view)
    moves = _transfers(rules, view, extra)
    deals = stock_is_ready(tables, view) and not holds_up_stock(tables, view, moves)
    if (deals or DEAL in extra) and _forbidden(rules, view, DEAL) is None:
        moves.append(DEAL)
    return moves


def why_not(rules: RuleFields, view: View, move: Move) -> Refusal | None:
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
