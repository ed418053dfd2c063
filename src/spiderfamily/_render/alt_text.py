"""A picture in words, for those who cannot see it."""

from __future__ import annotations

import itertools
from collections.abc import Collection, Iterable

from .._core.cards import Card
from .._core.layout import View
from .._core.words import counted, listing
from .places import Place, places_of

_MOST_NAMED = 4


def spoken(card: Card) -> str:
    return f"{card.rank.name} of {card.suit.name}".lower()


def contents(place: Place) -> str:
    """As in "2 cards face down, ace of spades, four of hearts"."""
    parts = []
    for card, same in itertools.groupby(place.cards):
        count = len(list(same))
        parts += [spoken(card)] * count if card else [f"{counted(count, 'card')} face down"]
    return ", ".join(parts) or "empty"


def summary(view: View, caption: str, lit: Collection[str], arrows: Collection[str]) -> str:
    """A sentence or two: what is on the table, and what the picture points out."""
    kinds = itertools.groupby(place.kind for place in places_of(view))
    parts = [counted(len(list(same)), kind) for kind, same in kinds]
    if face_down := sum(pile.hidden for pile in view.piles):
        parts.append(f"{counted(face_down, 'card')} face down")
    if view.stock_size:
        parts.append(f"{counted(view.stock_size, 'card')} in the stock")
    if view.foundations:
        parts.append(counted(len(view.foundations), "finished run"))
    sentences = [caption, f"A solitaire table with {listing(parts or ['no cards'])}"]
    if arrows:
        sentences.append(f"Arrows: {_some(arrows)}")
    if lit:
        sentences.append(f"Highlighted: {_some(lit)}")
    return " ".join(f"{sentence}." for sentence in sentences if sentence)


def _some(items: Collection[str]) -> str:
    named = list(items)[:_MOST_NAMED]
    rest = len(items) - len(named)
    return "; ".join(named) + (f"; and {rest} more" if rest else "")


def details(places: Iterable[Place]) -> str:
    """Every pile, from its most buried card."""
    return " ".join(f"{place.name.capitalize()}: {contents(place)}." for place in places)
