"""Properties of the tables on which proofs and explanations rest."""

from __future__ import annotations

import functools

import attrs

from .._core.cards import cards_in, mask_of
from .tables import Tables


@attrs.frozen
class Properties:
    """
    Attributes:
        heads: The cards that lie on nothing in a finished run.
        graded: The deck has no twins, and every run goes down one rank at a time
            from a head.
        one_place: Also, cards build just as they complete, each on one card and
            under one card at most, and any face-up card may be lifted.
        heads_only: Also, only heads enter an empty column.
    """

    heads: int
    graded: bool
    one_place: bool
    heads_only: bool


@functools.lru_cache(maxsize=64)
def properties(tables: Tables) -> Properties:
    cards = tables.deck.cards
    heads = mask_of(card for card in cards if not tables.complete[card._index])
    graded = len(set(cards)) == len(cards) and all(
        {onto.rank for onto in cards_in(tables.complete[card._index])}
        == (set() if card.rank == tables.deck.ranks else {card.rank + 1})
        for card in cards
    )
    one_place = (
        graded
        and tables.lift is None
        and tables.build == tables.complete
        and all(row.bit_count() <= 1 for row in tables.build + tables.takes)
    )
    return Properties(heads, graded, one_place, one_place and not tables.fill & ~heads)
