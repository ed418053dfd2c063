"""A stand-in for hidden cards, so that a move can be tried out on a view."""

from __future__ import annotations

from collections.abc import Iterable

from .._core.cards import Card
from .._core.layout import Layout, View, new_view
from .._core.piles import Pile, PileView, new_pile, seen_pile, shown_cards, view_of


class _Unknown(Card):
    """It is in no table's mask, and so links with nothing."""

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "_index", 52)
        object.__setattr__(self, "_bit", 0)

    def __str__(self) -> str:
        return "an unknown card"

    __repr__ = __str__


UNKNOWN: Card = _Unknown(1, "C")


def without_unknown(pile: Pile) -> PileView:
    """A pile's view, with stand-ins face down even if they have been turned or dealt."""
    for card in pile.face_up:
        if card is UNKNOWN:
            return view_of([None if c is UNKNOWN else c for c in shown_cards(pile)])
    return seen_pile(pile)


def view_without_unknown(layout: Layout) -> View:
    return new_view(layout, map(without_unknown, layout.piles))


def view_with_guesses(layout: Layout, guesses: Iterable[Card]) -> View:
    """The view, with these cards in place of the stand-ins that lie face up."""
    cards = iter(guesses)

    def guessed(pile: Pile) -> Pile:
        if all(card is not UNKNOWN for card in pile.face_up):
            return pile
        face_up = tuple([next(cards) if c is UNKNOWN else c for c in pile.face_up])
        return new_pile(pile.face_down, face_up, pile.covered)

    return new_view(layout, [without_unknown(guessed(pile)) for pile in layout.piles])
