"""A ruleset's policies as bit masks over the cards of its deck."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import attrs

from .._cards import ALL_CARDS, Card, cards_in, mask_of
from .deck import Deck
from .policies import Fill, Link, StockRule, fill_mask, link_rows


class Kinds(NamedTuple):
    """Cards that may go to just the same places are of one kind, to list moves quickly."""

    of_card: tuple[int, ...]
    taken_by_card: tuple[tuple[int, ...], ...]
    filling: tuple[int, ...]


@attrs.frozen(cache_hash=True)
class Tables:
    """Rows are indexed by ``Card._index`` and hold ``Card._bit`` masks.

    Cards outside the deck are in no mask, so equal tables mean equal play.
    """

    deck: Deck
    build: tuple[int, ...]  # what each card may go on
    takes: tuple[int, ...]  # what may go on each card
    lift: tuple[int, ...] | None  # what each card may be lifted with; None for all
    complete: tuple[int, ...]  # what each card lies on in a finished run
    fill: int
    stock_rule: StockRule
    kinds: Kinds = attrs.field(eq=False)


def tabulate(
    deck: Deck,
    build: Link,
    lift: Link | None,
    complete: Link,
    fill: Fill,
    stock_rule: StockRule,
) -> Tables:
    in_deck = mask_of(deck.cards)

    def within_deck(rows: Sequence[int]) -> tuple[int, ...]:
        return tuple(rows[c._index] & in_deck if c._bit & in_deck else 0 for c in ALL_CARDS)

    builds = within_deck(link_rows(build, deck.ranks))
    lifts = None if lift is None else within_deck(link_rows(lift, deck.ranks))
    takes = tuple(
        sum(1 << index for index, row in enumerate(builds) if row & onto._bit)
        for onto in ALL_CARDS
    )
    filling = fill_mask(fill, deck.ranks) & in_deck
    ways = [(builds[card._index], bool(filling & card._bit)) for card in ALL_CARDS]
    kind_of = tuple(map(ways.index, ways))

    def kinds_in(mask: int) -> tuple[int, ...]:
        return tuple({kind_of[card._index] for card in cards_in(mask)})

    return Tables(
        deck=deck,
        build=builds,
        takes=takes,
        lift=None if lifts == within_deck([in_deck] * 52) else lifts,
        complete=within_deck(link_rows(complete, deck.ranks)),
        fill=filling,
        stock_rule=stock_rule,
        kinds=Kinds(kind_of, tuple(map(kinds_in, takes)), kinds_in(filling)),
    )


def linked_length(rows: tuple[int, ...], cards: tuple[Card, ...]) -> int:
    """How many cards at the exposed end are joined by a link."""
    place = last = len(cards) - 1
    while place > 0 and rows[cards[place]._index] & cards[place - 1]._bit:
        place -= 1
    return last - place + 1 if cards else 0
