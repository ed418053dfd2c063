"""Cards as a player reports them, with as little typing as will do."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable

from .._core.cards import Card, Suit, find_card, split_words
from .._core.errors import InvalidArgumentError, InvalidLayoutError, quote
from .._core.words import listing
from .._rules.interface import in_suits_of
from .._rules.ruleset import Ruleset

_CARD = re.compile(r"(10|[2-9ATJQK])([CSHD♣♠♥♦♧♤♡♢][\ufe0e\ufe0f]?)?", re.IGNORECASE)
_ONE_TOO_MANY = {1: "a second", 2: "a third", 3: "a fourth", 4: "a fifth", 8: "a ninth"}


def read_cards(rules: Ruleset, cards: str | Card | Iterable[Card | str]) -> list[Card]:
    """Read cards, even with no space between. In a game of one suit, ranks will do."""
    if not isinstance(cards, Card | Iterable):
        raise InvalidArgumentError(f"expected cards, not {quote(cards)}")
    only = rules.deck.suits[0] if len(set(rules.deck.suits)) == 1 else None
    found: list[Card] = []
    for item in [cards] if isinstance(cards, str | Card) else cards:
        if isinstance(item, Card):
            found.append(item)
        elif isinstance(item, str):
            for word in split_words(item):
                found += _read_word(word, found[-1].suit if only and found else only)
        else:
            raise InvalidArgumentError(f"{quote(item)} is not a card")
    return found


def _read_word(word: str, only: Suit | None) -> list[Card]:
    names = [
        rank + (suit or (only.value if only else "")) for rank, suit in _CARD.findall(word)
    ]
    if _CARD.sub("", word) or not all(map(find_card, names)):
        names = [word]  # for Card.parse to say what a card is
    return list(map(Card.parse, names))


def check_possible(
    rules: Ruleset, known: Iterable[Card | None], new: Iterable[Card]
) -> None:
    """Refuse the first new card that the deck cannot hold beside those before it."""
    seen = Counter(filter(None, known))
    for card in new:
        deck = in_suits_of(rules, [*seen, card]).deck
        if not {other.suit for other in (*seen, card)} <= set(deck.suits):
            used = in_suits_of(rules, seen).deck.suits
            suits = listing(suit.name.lower() for suit in dict.fromkeys(used))
            raise InvalidLayoutError(f"there is no {card}: this game is played in {suits}")
        copies = deck.cards.count(card)
        if not copies:
            raise InvalidLayoutError(f"there is no {card} in this game's deck")
        if seen[card] >= copies:
            which = _ONE_TOO_MANY.get(copies, "another")
            raise InvalidLayoutError(
                f"there cannot be {which} {card}: the deck has {copies}"
            )
        seen[card] += 1
