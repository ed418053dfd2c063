"""Which cards can never move, where each card has one place to go.

Every card but a king ends on its successor, and unless it lies there face up
already, it has to be moved there. It can be only if it is or can turn face up
and its successor can be exposed; and if its successor lies above it in its own
pile, only after a card up to that one has left. A card can be exposed only if
it is already, or the card on it can leave. Kings, unseen cards and the stock
are all assumed to do what is wanted. Whatever real play moves is in the least
set closed under these rules, so a card left out of it loses the game.

The argument needs `Properties.heads_only`: with other ways to move, it is wrong.
"""

from __future__ import annotations

from .._core.cards import ALL_CARDS, Card
from .._core.layout import Layout, View
from .._core.piles import Pile
from .tables import Tables


class Dependencies:
    """What each known card of a position waits for. A view's hidden cards are unknown."""

    def __init__(self, tables: Tables, position: Layout | View) -> None:
        self.tables = tables
        piles = position.tableau
        self.known = [
            p.face_down + p.face_up if isinstance(p, Pile) else p.face_up for p in piles
        ]
        self.face_down = {c for p in piles if isinstance(p, Pile) for c in p.face_down}
        self.where = {
            card: (column, place)
            for column, cards in enumerate(self.known)
            for place, card in enumerate(cards)
        }

    def successor(self, card: Card) -> Card | None:
        """The card that this one goes on, or None for a king."""
        mask = self.tables.build[card._index]
        return ALL_CARDS[mask.bit_length() - 1] if mask else None

    def cover(self, card: Card) -> Card | None:
        column, place = self.where[card]
        cards = self.known[column]
        return cards[place + 1] if place + 1 < len(cards) else None

    def lies_above(self, upper: Card, lower: Card) -> bool:
        (column, place), (other_column, other_place) = self.where[upper], self.where[lower]
        return column == other_column and place > other_place

    def is_placed(self, card: Card) -> bool:
        onto = self.successor(card)
        if onto is None or onto not in self.where or onto in self.face_down:
            return False
        return self.cover(onto) == card

    def needs(self, card: Card) -> list[tuple[Card, ...]]:
        """Groups of cards, from each of which one must leave before this card can."""
        groups: list[tuple[Card, ...]] = []
        if card in self.face_down and (cover := self.cover(card)):
            groups.append((cover,))
        onto = self.successor(card)
        if onto in self.where:
            if cover := self.cover(onto):
                groups.append((cover,))
            if self.lies_above(onto, card):
                column, place = self.where[card]
                groups.append(self.known[column][place + 1 : self.where[onto][1] + 1])
        return groups

    def frozen(self) -> set[Card]:
        """The cards that can never leave the card that they lie on."""
        waiting = {card: self.needs(card) for card in self.where}
        while free := [
            card
            for card, groups in waiting.items()
            if all(any(other not in waiting for other in group) for group in groups)
        ]:
            for card in free:
                del waiting[card]
        return set(waiting)

    def stuck(self) -> list[Card]:
        """The cards that must move and never can, column by column."""
        frozen = self.frozen()
        return [
            card
            for card in self.where
            if card in frozen and self.successor(card) and not self.is_placed(card)
        ]


def stuck_cards(tables: Tables, position: Layout | View) -> list[Card]:
    """The cards that prove a position lost, in a game that `proofs` lets this suit."""
    return Dependencies(tables, position).stuck()
