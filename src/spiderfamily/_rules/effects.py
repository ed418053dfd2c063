"""Making a legal move, with the flips and removals that follow it."""

from __future__ import annotations

from collections.abc import Iterable

from .._cards import Card
from .._events import CardsMoved, CardTurned, Event, RunCompleted, StockDealt
from .._layout import Layout, Pile, new_layout, new_pile
from .._moves import Move, Transfer
from .policies import StockRule
from .tables import Tables, linked_length


def make_move(
    tables: Tables, layout: Layout, move: Move, events: list[Event] | None
) -> Layout:
    """Make a move that has been checked, adding to `events` if there is a list."""
    piles = list(layout.tableau)
    if not isinstance(move, Transfer):
        columns = _deal(tables, piles, layout.stock, events)
        stock = layout.stock[len(columns) :]
        return settle(tables, piles, stock, layout.foundations, columns, events)
    source, target, count = move.source, move.target, move.count
    giver, taker = piles[source], piles[target]
    cards = giver.face_up[-count:]
    piles[source] = new_pile(giver.face_down, giver.face_up[:-count])
    piles[target] = new_pile(taker.face_down, taker.face_up + cards)
    if events is not None:
        events.append(CardsMoved(cards, source, len(giver) - count, target, len(taker)))
    return settle(tables, piles, layout.stock, layout.foundations, (source, target), events)


def _deal(
    tables: Tables, piles: list[Pile], stock: tuple[Card, ...], events: list[Event] | None
) -> tuple[int, ...]:
    skip = tables.stock_rule is StockRule.SKIP
    columns = tuple(i for i, pile in enumerate(piles) if pile or not skip) or (0,)
    columns = columns[: len(stock)]
    cards = stock[: len(columns)]
    if events is not None:
        events.append(StockDealt(cards, columns, tuple(len(piles[i]) for i in columns)))
    for column, card in zip(columns, cards, strict=True):
        piles[column] = new_pile(piles[column].face_down, (*piles[column].face_up, card))
    return columns


def settle(
    tables: Tables,
    piles: list[Pile],
    stock: tuple[Card, ...],
    foundations: tuple[tuple[Card, ...], ...],
    columns: Iterable[int],
    events: list[Event] | None,
) -> Layout:
    """Remove finished runs from these columns, and turn up their exposed cards."""
    size = tables.deck.ranks
    for column in columns:
        pile = piles[column]
        while (
            len(pile.face_up) >= size
            and linked_length(tables.complete, pile.face_up) >= size
        ):
            run = pile.face_up[-size:]
            pile = piles[column] = new_pile(pile.face_down, pile.face_up[:-size])
            if events is not None:
                events.append(RunCompleted(run, column, len(pile), len(foundations)))
            foundations += (run,)
        if not pile.face_up and pile.face_down:
            piles[column] = new_pile(pile.face_down[:-1], pile.face_down[-1:])
            if events is not None:
                events.append(CardTurned(pile.face_down[-1], column, len(pile) - 1))
    return new_layout(tuple(piles), stock, foundations)
