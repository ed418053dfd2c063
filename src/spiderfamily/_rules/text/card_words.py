"""Sets of cards, and tables of which card lies on which, in a player's words."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Iterable, Sequence

from ..._core.cards import Card, Rank, Suit
from ..._core.words import listing
from ..deck import Deck

_SUITS: dict[str, Callable[[Suit, Suit], bool]] = {
    "of the same suit": lambda a, b: a is b,
    "of any suit": lambda a, b: True,
    "of the same colour": lambda a, b: a.is_red == b.is_red,
    "of the other colour": lambda a, b: a.is_red != b.is_red,
    "of another suit": lambda a, b: a is not b,
}
# By how many ranks the card underneath is higher.
_STEPS: dict[str, Callable[[int], bool]] = {
    "one rank higher": lambda step: step == 1,
    "one rank higher or lower": lambda step: abs(step) == 1,
    "one rank lower": lambda step: step == -1,
    "two ranks higher": lambda step: step == 2,
    "of the same rank": lambda step: step == 0,
    "of any higher rank": lambda step: step > 0,
    "of any lower rank": lambda step: step < 0,
    "of any rank": lambda step: True,
}


def rank_name(rank: Rank) -> str:
    return rank.name.lower()


def suit_names(suits: Iterable[Suit]) -> str:
    return listing(suit.name.lower() for suit in suits)


def _one(rank: Rank) -> str:
    return f"{'an' if rank in (Rank.ACE, Rank.EIGHT) else 'a'} {rank_name(rank)}"


def cards_in_words(cards: Sequence[Card], deck: Deck) -> str:
    """Such as "a king or a queen", or else the cards one by one."""
    ranks = sorted({card.rank for card in cards}, reverse=True)
    if set(cards) == {card for card in deck.cards if card.rank in ranks}:
        return listing(map(_one, ranks), "or")
    return listing(cards, "or")


@functools.lru_cache(maxsize=64)
def link_in_words(table: tuple[int, ...], deck: Deck) -> str:
    """What the card underneath must be, such as "one rank higher and of the same suit".

    It takes the plain rule that fits the most cards, and then names the exceptions.
    """
    cards = list(dict.fromkeys(deck.cards))
    actual = {card: [c for c in cards if table[card._index] & c._bit] for card in cards}

    def misfits(way: tuple[str, str]) -> list[Card]:
        step, suits = _STEPS[way[0]], _SUITS[way[1]]
        return [
            card
            for card in cards
            if actual[card]
            != [c for c in cards if step(c.rank - card.rank) and suits(card.suit, c.suit)]
        ]

    way = min(itertools.product(_STEPS, _SUITS), key=lambda way: len(misfits(way)))
    odd = misfits(way)
    if 2 * len(odd) > len(cards):
        return f"as follows: {_exceptions(cards, actual)}"
    one_suit = len(set(deck.suits)) == 1
    words = way[0] if one_suit else f"{way[0]} and {way[1]}"
    return f"{words} (but {_exceptions(odd, actual)})" if odd else words


def _exceptions(odd: list[Card], actual: dict[Card, list[Card]]) -> str:
    """Whole ranks that behave alike, or else the cards one by one."""
    clauses = []
    for rank in sorted({card.rank for card in odd}):
        group = [card for card in actual if card.rank == rank]
        if words := _rank_rule(group, actual):
            clauses.append(f"{_one(rank)} goes on {words}")
        else:
            clauses += [
                f"{card} goes on {listing(actual[card] or ['nothing'], 'or')}"
                for card in group
                if card in odd
            ]
    return "; ".join(clauses)


def _rank_rule(group: list[Card], actual: dict[Card, list[Card]]) -> str | None:
    ranks = sorted({onto.rank for card in group for onto in actual[card]})
    if not ranks:
        return "nothing"
    for words, suits in _SUITS.items():
        if all(
            actual[card]
            == [c for c in actual if c.rank in ranks and suits(card.suit, c.suit)]
            for card in group
        ):
            return f"{listing(map(_one, ranks), 'or')} {words}"
    return None
