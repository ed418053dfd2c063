"""Places of cards as the coach's player names them: ``c3``, ``c``, ``stock2`` or ``7H``."""

from __future__ import annotations

import re

from .._coach.coach import Coach
from .._coach.tracking import Place
from .._coach.typed_cards import read_cards
from .._core.cards import Card
from .._core.errors import ParseError, quote
from .._core.layout import pile_name
from .._core.piles import shown_cards
from .._core.words import column_of, counted, letter, listing
from .._rules.hidden_cards import STOCK

_PLACE = re.compile(r"(stock|[a-z])([0-9]{0,3})")
_MOST_NAMED = 8


def place_name(place: Place) -> str:
    return f"{'stock' if place[0] == STOCK else letter(place[0])}{place[1] + 1}"


def read_corrections(coach: Coach, text: str) -> dict[Place, Card | str]:
    """Read pairs of a place and its right card, such as ``7H 7D, c3 KS``."""
    words = re.findall(r"[^\s,;=>]+", re.sub(r"stock\s+(?=\d+\s)", "stock", text.lower()))
    words = [word for word in words if word not in ("to", "is", "-")]
    if not words or len(words) % 2:
        raise ParseError(
            "write the wrong card or its place, then the right card: fix 7H 7D"
        )
    pairs = zip(words[::2], words[1::2], strict=True)
    return {_find(coach, where): card for where, card in pairs}


def _find(coach: Coach, word: str) -> Place:
    view = coach.view
    if not (place := _PLACE.fullmatch(word)):
        return _find_card(coach, word)
    if place[1] == "stock":
        pile, size, name = STOCK, view.stock_size, "the stock"
    elif (pile := column_of(place[1])) < len(view.piles):
        size, name = len(view.piles[pile]), pile_name(view, pile)
    else:
        raise ParseError(f"there is no pile {place[1]}")
    number = int(place[2]) if place[2] else 1 if pile == STOCK else size
    if not 1 <= number <= size:
        raise ParseError(f"there is no card {word}: {name} holds {counted(size, 'card')}")
    return pile, number - 1


def _find_card(coach: Coach, word: str) -> Place:
    cards = read_cards(coach.rules, word)
    if len(cards) != 1:
        raise ParseError(f"{quote(word)} is not one card")
    places = places_of_known(coach, cards[0])
    if not places:
        raise ParseError(f"no {cards[0]} is known to be on the table or in the stock")
    if len(places) > 1:
        names = listing(map(place_name, places[:_MOST_NAMED]))
        raise ParseError(f"{cards[0]} is at {names}: name the place that is wrong instead")
    return places[0]


def places_of_known(coach: Coach, card: Card) -> list[Place]:
    """Where a card shows, or is known to be hidden."""
    shown = [
        (index, place)
        for index, pile in enumerate(coach.view.piles)
        for place, other in enumerate(shown_cards(pile))
        if other == card
    ]
    return shown + [place for place, other in coach.known.items() if other == card]
