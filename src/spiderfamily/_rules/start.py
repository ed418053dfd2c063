"""The first layout of a numbered deal."""

from __future__ import annotations

import functools

from .._core.deals import Deal
from .._core.layout import Layout, new_layout
from .._core.piles import Pile, new_pile
from .deck import shuffled, top_rank
from .pattern import Pattern, cards_dealt, lay_out
from .policies import StockRule
from .tables import Tables, with_base

_EMPTY = Pile()


def first_layout(tables: Tables, pattern: Pattern, number: Deal) -> Layout:
    """The cards as they are dealt, before any is turned up or removed."""
    cards = shuffled(tables.deck, number)
    for card in tables.home_starts:
        cards.remove(card)
    table = _before_the_deal(tables)
    homes, waste = list(table.homes), table.waste
    if tables.has_dealt_base:
        base = cards.pop(0 if tables.base == "first" else cards_dealt(pattern))
        rows = with_base(tables, base.rank).rows_of("home")
        homes[[row.empty for row in rows].index(base._bit)] = new_pile((), (base,))
    (piles, cells, reserves), stock = lay_out(pattern, cards, top_rank(tables.deck))
    if tables.stock_rule is StockRule.DRAW:
        waste = (new_pile((), tuple(stock[: tables.stock_draw])),)
        del stock[: tables.stock_draw]
    if tables.side_piles:
        piles += [*cells, *table.cells[len(cells) :], *reserves, *waste, *homes]
    return new_layout(table, tuple(piles), tuple(stock), ())


@functools.lru_cache(maxsize=128)
def _before_the_deal(tables: Tables) -> Layout:
    """A game's piles, empty but for the cards that start at home."""

    def empty(kind: str) -> list[Pile]:
        return [_EMPTY] * len(tables.rows_of(kind))

    return Layout(
        empty("column"),
        cells=empty("cell"),
        reserves=empty("reserve"),
        waste=empty("waste"),
        homes=[new_pile((), (card,)) for card in tables.home_starts] or empty("home"),
    )
