"""A game whose homes start at another rank, as one in which they start at the lowest.

The searches and the proofs know only homes of that kind. The ranks are renamed in a
circle, and since a move names only piles, each is the same in both games.
"""

from __future__ import annotations

import functools
from typing import Any, TypeVar

import attrs

from .._core.cards import ALL_CARDS, Card, Rank
from .._core.layout import Layout, View, grouped
from .._core.piles import AnyPile, Pile
from .deck import Deck
from .fields import RuleFields, field_values
from .policies import Link, fill_mask, link_rows, wrapping

_R = TypeVar("_R", bound=RuleFields)
_P = TypeVar("_P", Layout, View)


@attrs.frozen
class Rotation:
    """Renames each card so many ranks lower, going round from the lowest to the top."""

    deck: Deck
    steps: int

    @staticmethod
    def of(rules: RuleFields, position: Layout | View) -> Rotation:
        """With hooks, which would see the new names, it renames nothing."""
        base = rules._tables.with_base_of(position).base
        if not isinstance(base, Rank) or rules._hooks:
            return Rotation(rules.deck, 0)
        return Rotation(rules.deck, base - rules.deck.lowest)

    def card(self, card: Card) -> Card:
        place = card.rank - self.deck.lowest
        if not (card._bit and 0 <= place < self.deck.ranks):
            return card
        return ALL_CARDS[card._index - place + (place - self.steps) % self.deck.ranks]

    def position(self, position: _P) -> _P:
        if not self.steps:
            return position
        changes: dict[str, Any] = grouped(position, list(map(self._pile, position.piles)))
        changes["foundations"] = [map(self.card, run) for run in position.foundations]
        changes["seen_stock"] = [card and self.card(card) for card in position.seen_stock]
        if isinstance(position, Layout):
            changes["stock"] = map(self.card, position.stock)
        return attrs.evolve(position, **changes)

    def _pile(self, pile: Any) -> AnyPile:
        changes = {
            "face_up": map(self.card, pile.face_up),
            "covered": [(place, self.card(card)) for place, card in pile.covered],
        }
        if isinstance(pile, Pile):
            changes["face_down"] = map(self.card, pile.face_down)
        renamed: AnyPile = attrs.evolve(pile, **changes)
        return renamed

    def rules(self, rules: _R) -> _R:
        """A ruleset for these positions only: its deals are not the game's."""
        if rules._tables.base is None or rules._hooks:
            return rules
        rotated: _R = _rotated(self, rules)
        return rotated


@functools.lru_cache(maxsize=128)
def _rotated(rotation: Rotation, rules: RuleFields) -> Any:
    old = {rotation.card(card): card for card in ALL_CARDS}
    deck, fields = rules.deck, field_values(rules)

    def renamed(link: Link, is_home: bool = False) -> Any:
        rows = link_rows(link, deck)
        return lambda card, onto: (
            rows[old[card]._index] & old[onto]._bit
            and not (is_home and onto.rank == deck.lowest)
        )

    for name in ("build", "lift", "complete", "waste_build"):
        if fields[name] not in (None, Link.ONE_CARD):
            fields[name] = renamed(fields[name])
    fill, homes, lengths = fill_mask(rules.fill, deck), fields["homes"], rules.runs.length
    fields["fill"] = lambda card: fill & old[card]._bit
    fields["homes"] = attrs.evolve(
        homes, base=None, build=renamed(wrapping(homes.build), is_home=True)
    )
    if isinstance(lengths, tuple):
        fields["runs"] = attrs.evolve(rules.runs, length=lambda c: lengths[old[c]._index])
    return attrs.evolve(rules, **fields)
