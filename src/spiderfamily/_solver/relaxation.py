"""Easier games whose loss proves the real one lost.

A lost position can have millions of followers that differ only in which suit
lies where, although the loss hangs on a few ranks. In the easier game, all the
cards of some ranks are the same card, and two cards link wherever any two that
they stand for do. Every real move is then legal, and the two games keep step
until a run leaves. A real finished run is a finished run there too, and the
first one wins the easier game. So where that cannot be won, no real run is
ever finished.
"""

from __future__ import annotations

import attrs

from .._cards import ALL_CARDS, Card, cards_in
from .._rules.policies import Fill, Link
from .._rules.ruleset import Ruleset


def _stand_in(rules: Ruleset, blind: tuple[int, ...], card: Card) -> Card:
    return Card(card.rank, rules.deck.suits[0]) if card.rank in blind else card


def blind_faces(rules: Ruleset, blind: tuple[int, ...]) -> bytes:
    """A translation table from each card's index to that of the card it becomes."""
    return bytes(_stand_in(rules, blind, card)._index for card in ALL_CARDS).ljust(256)


def blind_rules(rules: Ruleset, blind: tuple[int, ...]) -> Ruleset:
    """The rules for the cards that `blind_faces` gives."""
    if not blind:
        return rules
    tables, faces = rules._tables, blind_faces(rules, blind)

    def merged(mask: int) -> int:
        return sum({1 << faces[card._index] for card in cards_in(mask)})

    def link(rows: tuple[int, ...]) -> Link:
        result = [0] * len(rows)
        for index, row in enumerate(rows):
            result[faces[index]] |= merged(row)
        return Link(tuple(result))

    return attrs.evolve(
        rules,
        build=link(tables.build),
        lift=link(tables.lift) if tables.lift else None,
        complete=link(tables.complete),
        fill=Fill(merged(tables.fill)),
    )
