"""What a picture shows of a game, beyond where the cards lie."""

from __future__ import annotations

import attrs

from .._core.cards import Card


@attrs.frozen(kw_only=True)
class Setting:
    """A game describes itself with this, so that pictures need know no rule.

    Attributes:
        caption: A line to write under the cards.
        runs: How many finished runs to leave room for.
        has_stock: Whether the stock has a place, even when it is spent.
        home_starts: For each home, the cards that it takes when empty.
        deep_cells: Whether a cell holds more than one card.
        fanned: How many of the waste's cards to spread out.
        can_turn: Whether the waste may be turned over, once the stock is spent.
    """

    caption: str = ""
    runs: int = 0
    has_stock: bool = True
    home_starts: tuple[tuple[Card, ...], ...] = ()
    deep_cells: bool = False
    fanned: int = 1
    can_turn: bool = False
