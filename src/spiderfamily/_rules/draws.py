"""What drawing from the stock would bring to the top of the waste."""

from __future__ import annotations

from collections.abc import Iterator

from .._core.cards import Card
from .._core.layout import Layout, View
from .._core.piles import shown_cards
from .policies import StockRule
from .tables import Tables


def draws_freely(tables: Tables) -> bool:
    """Whether a draw changes nothing but which of the waste's cards can be played."""
    is_drawn = tables.stock_rule is StockRule.DRAW and not tables.stock_last
    return is_drawn and tables.rows_of("waste")[0].gives


def cards_to_draw(
    tables: Tables, position: Layout | View
) -> Iterator[tuple[int, Card | None]]:
    """Each card that draws can reach, after how many it takes.

    It ends with None if a draw shows a card that has not been seen.
    """
    waste = shown_cards(position.waste[0])
    row = [*waste, *(position.seen_stock or [None] * position.stock_size)]
    drawn, draws, reached = len(waste), 0, {0, len(waste)}
    may_turn = bool(row) and position.redeals + 1 != tables.passes
    while drawn < len(row) or may_turn:
        before, draws = drawn, draws + 1
        may_turn = may_turn and drawn < len(row)
        drawn = min(drawn + tables.stock_draw, len(row)) if drawn < len(row) else 0
        if not all(card and card._bit for card in row[before:drawn]):
            yield draws, None
            return
        if drawn not in reached:
            reached.add(drawn)
            yield draws, row[drawn - 1]
