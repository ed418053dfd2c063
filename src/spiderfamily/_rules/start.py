"""The first layout of a numbered deal."""

from __future__ import annotations

import functools

from .._core.deals import Deal
from .._core.layout import Layout, new_layout
from .._core.piles import Pile, new_pile
from .deck import shuffled
from .pattern import Pattern, lay_out
from .tables import Tables

_EMPTY = Pile()


def first_layout(tables: Tables, pattern: Pattern, number: Deal) -> Layout:
    """The cards as they are dealt, before any is turned up or removed."""
    cards = shuffled(tables.deck, number)
    for card in tables.home_starts:
        cards.remove(card)
    (piles, cells, reserves), stock = lay_out(pattern, cards)
    table = _before_the_deal(tables)
    if tables.side_piles:
        piles += [*cells, *table.cells[len(cells) :], *reserves, *table.waste, *table.homes]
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
