"""What happens in a move, in the detail that an animation needs.

A *place* counts from 0 at the most buried card of a column, face-down or not.
"""

from __future__ import annotations

from typing import TypeAlias

import attrs

from ._cards import Card, format_cards
from ._display import Printed
from ._layout import Layout, Pile
from ._moves import Move
from ._words import letter, listing


@attrs.frozen
class CardsMoved:
    """Cards went from one column to another. The places are the first card's.

    >>> sf.Game(sf.SCORPION, deal=1).play("7D 8D").events[0]
    CardsMoved(cards=(Card.parse('7D'), Card.parse('8C')), source=4, source_place=5, target=0, target_place=7)
    """  # noqa: E501

    cards: tuple[Card, ...]
    source: int
    source_place: int
    target: int
    target_place: int

    def __str__(self) -> str:
        source, target = letter(self.source), letter(self.target)
        return f"moved {format_cards(self.cards)} from {source} to {target}"


@attrs.frozen
class CardTurned:
    """An exposed card turned face up.

    >>> layout = sf.parse_layout("a: <2C> 7H\\nb: 8H")
    >>> sf.SCORPION.step(layout, sf.Transfer(0, 1, 1)).events[1]
    CardTurned(card=Card.parse('2C'), column=0, place=0)
    """

    card: Card
    column: int
    place: int

    def __str__(self) -> str:
        return f"turned up {self.card} in {letter(self.column)}"


@attrs.frozen
class StockDealt:
    """Cards came off the stock: ``cards[i]`` went to ``columns[i]`` at ``places[i]``.

    >>> print(sf.Game(sf.SCORPION, deal=1).play("deal").events[0])
    dealt 9C to a, 2H to b and 6H to c
    """

    cards: tuple[Card, ...]
    columns: tuple[int, ...]
    places: tuple[int, ...]

    def __str__(self) -> str:
        pairs = zip(self.cards, self.columns, strict=True)
        return "dealt " + listing(f"{card} to {letter(at)}" for card, at in pairs)


@attrs.frozen
class RunCompleted:
    """A finished run left a column, from `place` on, for a foundation.

    >>> layout = sf.parse_layout("a: KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S\\nb: AS")
    >>> print(sf.SCORPION.step(layout, sf.Transfer(1, 0, 1)).events[1])
    finished KS to AS in a
    """

    cards: tuple[Card, ...]
    column: int
    place: int
    foundation: int

    def __str__(self) -> str:
        return f"finished {self.cards[0]} to {self.cards[-1]} in {letter(self.column)}"


Event: TypeAlias = CardsMoved | CardTurned | StockDealt | RunCompleted


@attrs.frozen
class Step(Printed):
    """A move with the layouts around it and its events, in the order they happen.

    >>> step = sf.SCORPION.step(sf.SCORPION.deal(1), sf.Transfer(4, 0, 2))
    >>> print(step)
    moved 7D 8C from e to a
    >>> step.undo() == step.before
    True
    """

    move: Move
    before: Layout
    after: Layout
    events: tuple[Event, ...]

    def undo(self) -> Layout:
        """The layout that reversing the events gives, starting from `after`."""
        down = [pile.face_down for pile in self.after.tableau]
        up = [pile.face_up for pile in self.after.tableau]
        stock, foundations = self.after.stock, self.after.foundations
        for event in reversed(self.events):
            match event:
                case CardsMoved(cards=cards, source=source, target=target):
                    up[target] = up[target][: -len(cards)]
                    up[source] += cards
                case CardTurned(card=card, column=column):
                    up[column] = up[column][1:]
                    down[column] += (card,)
                case StockDealt(cards=cards, columns=columns):
                    stock = cards + stock
                    for column in columns:
                        up[column] = up[column][:-1]
                case RunCompleted(cards=cards, column=column):
                    foundations = foundations[:-1]
                    up[column] += cards
        return Layout(map(Pile, down, up), stock, foundations)

    def __str__(self) -> str:
        return "; ".join(map(str, self.events))
