"""Why a move is refused, as words and as data."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from .cards import Card
from .display import TextEnum
from .pickling import public


@public()
class RefusalKind(TextEnum):
    """The rule that a move breaks.

    >>> sf.SCORPION.why_not(sf.parse_layout("a: 7H\\nb:"), sf.Transfer(0, 1)).kind
    <RefusalKind.CANNOT_FILL: 'cannot-fill'>

    Attributes:
        NOT_A_MOVE: It names no such pile, too many cards or none, or one pile twice.
        ALREADY_WON: The game is over.
        FACE_DOWN: It takes or lands on a face-down card.
        CANNOT_LIFT: Those cards do not move together, or not from there.
        CANNOT_BUILD: The card does not go on that one.
        CANNOT_FILL: The card may not enter an empty column.
        NOT_DUE: No home is ready for the card.
        NO_ROOM: The pile is full, or never takes such cards.
        STOCK_EMPTY: There is nothing to deal, and no pass is left.
        COLUMN_EMPTY: The stock is dealt only while every column has a card.
        CANNOT_DEAL: The stock may not be dealt now, for another reason.
        FORBIDDEN: A `forbids` hook says no.
    """

    NOT_A_MOVE = "not-a-move"
    ALREADY_WON = "already-won"
    FACE_DOWN = "face-down"
    CANNOT_LIFT = "cannot-lift"
    CANNOT_BUILD = "cannot-build"
    CANNOT_FILL = "cannot-fill"
    NOT_DUE = "not-due"
    NO_ROOM = "no-room"
    STOCK_EMPTY = "stock-empty"
    COLUMN_EMPTY = "column-empty"
    CANNOT_DEAL = "cannot-deal"
    FORBIDDEN = "forbidden"


@public()
class Refusal(str):
    """A sentence that says why a move is refused, with its facts for an app to reword.

    >>> refusal = sf.SCORPION.why_not(sf.parse_layout("a: 7H\\nb: 9H"), sf.Transfer(0, 1))
    >>> print(refusal.kind, *refusal.cards, refusal.piles, *refusal.needs)
    cannot-build 7H 9H (0, 1) 8H

    Attributes:
        kind: The rule that is broken.
        cards: The card that would move, then the one in its way, if any.
        piles: The move's source and target, or the empty columns that hold up a deal.
        needs: The cards that would have done in place of that one.
    """

    kind: RefusalKind
    cards: tuple[Card, ...]
    piles: tuple[int, ...]
    needs: tuple[Card, ...]

    def __new__(
        cls,
        words: str,
        kind: RefusalKind,
        cards: Iterable[Card] = (),
        piles: Iterable[int] = (),
        needs: Iterable[Card] = (),
    ) -> Refusal:
        new = super().__new__(cls, words)
        new.kind, new.cards, new.piles, new.needs = kind, (*cards,), (*piles,), (*needs,)
        return new

    def __reduce__(self) -> tuple[Any, ...]:
        return Refusal, (str(self), self.kind, self.cards, self.piles, self.needs)
