"""A game typed in other suits: other programs deal one-suit Spider in spades."""

from __future__ import annotations

import functools
import itertools
import operator
import re
from collections.abc import Iterable
from typing import TypeVar, cast

import attrs

from .._core.cards import Card, Suit
from .fields import RuleFields, added_fields
from .tables import Tables

_R = TypeVar("_R", bound=RuleFields)


def renamed_for(rules: _R, cards: Iterable[Card]) -> _R:
    """The same game with a deck in these cards' suits, or `rules` if there is none."""
    if rules._tables.has_every_suit or rules.homes:
        return rules
    typed = frozenset([card.suit for card in cards])
    if typed.issubset(rules.deck.suits) or rules._hooks or added_fields(rules):
        return rules
    return cast(_R, _renamed(rules, rules.name, typed) or rules)


@functools.lru_cache(maxsize=32)
def _renamed(rules: RuleFields, _name: str, typed: frozenset[Suit]) -> RuleFields | None:
    """The name is an argument because equal rulesets may differ in it."""
    ours = list(dict.fromkeys(rules.deck.suits))
    choices = [c for c in itertools.permutations(Suit, len(ours)) if typed.issubset(c)]
    for choice in sorted(choices, key=lambda c: sum(map(operator.ne, c, ours))):
        new = dict(zip(ours, choice, strict=True))
        deck = attrs.evolve(rules.deck, suits=[new[suit] for suit in rules.deck.suits])
        renamed = attrs.evolve(rules, deck=deck)
        if _play(renamed._tables) == _play(rules._tables):
            return renamed
    return None


def _play(tables: Tables) -> list[object]:
    """All that the rules say of the cards, in the deck's order."""
    cards = list(dict.fromkeys(tables.deck.cards))

    def of(card: Card) -> object:
        links = [
            (
                tables.builds_on(card, c),
                tables.completes_on(card, c),
                tables.lift_length((c, card)),
            )
            for c in cards
        ]
        return links, tables.may_fill(card), tables.run_length[card._index]

    return list(map(of, cards))


def is_shown_in_spades(rules: RuleFields) -> bool:
    """One-suit games are dealt in clubs, as PySolFC's are, but players expect spades."""
    return set(rules.deck.suits) == {Suit.CLUBS}


def in_spades(text: str) -> str:
    """Words about such a game, for its player."""
    return re.sub(r"\b((?:10|[2-9ATJQK]))C\b", r"\1S", text).replace("clubs", "spades")


def in_clubs(typed: str) -> str:
    """The other way, for what the player types."""
    return re.sub(r"(?i)\b(10|[2-9ATJQK])[S♠♤]\ufe0f?(?!\w)", r"\1C", typed)
