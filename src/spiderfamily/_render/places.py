"""The places on a table, and what they are called.

A *slot* names a place in the markup, for the playable table: ``stock``, ``f2`` for a
finished run, ``c3`` for ``view.piles[3]`` and ``c3p5`` for a card in that pile.
"""

from __future__ import annotations

import attrs

from .._core.cards import Card
from .._core.layout import KINDS, View
from .._core.piles import PileView, shown_cards
from .._core.words import letter


def slot(pile: int, place: int = -1) -> str:
    """The slot of a card, or with no place that of the space under the pile."""
    return f"c{pile}" if place < 0 else f"c{pile}p{place}"


@attrs.frozen
class Place:
    """A pile, with its index in ``view.piles``."""

    index: int
    kind: str
    pile: PileView

    @property
    def name(self) -> str:
        return f"{self.kind} {letter(self.index)}"

    @property
    def top_slot(self) -> str:
        return slot(self.index, len(self.pile) - 1)

    @property
    def cards(self) -> list[Card | None]:
        """The cards from the most buried, with None for each that is face down."""
        return shown_cards(self.pile)


def places_of(view: View) -> list[Place]:
    piles = [(kind, pile) for field, kind in KINDS.items() for pile in getattr(view, field)]
    return [Place(index, kind, pile) for index, (kind, pile) in enumerate(piles)]
