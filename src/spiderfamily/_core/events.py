"""What happens in a move, in the detail that an animation needs.

A *column*, *source* or *target* is an index into `Layout.piles`. A *place* counts
from 0 at the most buried card of a pile, face-down or not.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias, TypeVar

import attrs

from .cards import Card, format_cards
from .display import Printed
from .layout import Layout, new_layout
from .moves import Move
from .pickling import PickledByName, public
from .piles import all_cards, pile_of, shown_cards
from .words import counted, letter, listing

_T = TypeVar("_T")


@public()
@attrs.frozen
class CardsMoved:
    """Cards went from one pile to another. The places are the first card's.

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


@public()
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


@public()
@attrs.frozen(getstate_setstate=False)
class StockDealt(PickledByName):
    """Cards came off the stock: ``cards[i]`` went to ``columns[i]`` at ``places[i]``.

    That may be a deal, a card turned onto the waste, or a refill. Before them,
    `face_down` cards, which are not named, went to ``columns[0]``.

    >>> print(sf.Game(sf.SCORPION, deal=1).play("deal").events[0])
    dealt 9C to a, 2H to b and 6H to c
    """

    cards: tuple[Card, ...]
    columns: tuple[int, ...]
    places: tuple[int, ...]
    face_down: int = attrs.field(default=0, kw_only=True)

    def __str__(self) -> str:
        pairs = zip(self.cards, self.columns, strict=True)
        dealt = [f"{card} to {letter(at)}" for card, at in pairs]
        if self.face_down:
            dealt.insert(0, f"{self.face_down} face down to {letter(self.columns[0])}")
        return f"dealt {listing(dealt)}"


@public()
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


@public()
@attrs.frozen
class WasteTurned:
    """The waste, which is pile `column`, was turned over to become the stock.

    Its most buried card is the next to be drawn. Of its `count` cards, that many were
    `face_down`, which happens only in a board that was typed so.

    >>> layout = sf.parse_layout("waste: 7H 2C\\na: KS")
    >>> print(sf.get_ruleset("klondike").step(layout, sf.DealStock()))
    turned the waste of 2 cards over
    """

    column: int
    count: int
    face_down: int = 0

    def __str__(self) -> str:
        return f"turned the waste of {counted(self.count, 'card')} over"


Event: TypeAlias = CardsMoved | CardTurned | StockDealt | RunCompleted | WasteTurned


@public()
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
        after = self.after
        piles = [
            [
                _Lying(card, shown is None)
                for card, shown in zip(all_cards(p), shown_cards(p), strict=True)
            ]
            for p in after.piles
        ]
        stock = list(map(_Lying, after.stock))
        runs = [list(map(_Lying, run)) for run in after.foundations]
        for turned in rewind(self.events, piles, stock, runs):
            turned.face_down = True
        return new_layout(
            self.before,
            tuple([pile_of([x.card for x in p], [x.face_down for x in p]) for p in piles]),
            tuple([x.card for x in stock]),
            after.foundations[: len(runs)],
        )

    def __str__(self) -> str:
        return "; ".join(map(str, self.events))


@attrs.define
class _Lying:
    card: Card
    face_down: bool = False


def rewind(
    events: Sequence[Event], piles: list[list[_T]], stock: list[_T], runs: list[list[_T]]
) -> list[_T]:
    """Carry tokens, one for each card, back to where the cards lay before the events.

    Returns the tokens of the cards that lay face down in a pile, and no longer do.
    """
    turned = []
    for event in reversed(events):
        match event:
            case CardsMoved(cards=cards, source=source, target=target):
                piles[source] += piles[target][-len(cards) :]
                del piles[target][-len(cards) :]
            case CardTurned(column=column, place=place):
                turned.append(piles[column][place])
            case StockDealt(columns=columns, face_down=face_down):
                for column in reversed(columns[:1] * face_down + columns):
                    stock.insert(0, piles[column].pop())
            case RunCompleted(column=column):
                piles[column] += runs.pop()
            case WasteTurned(column=column, face_down=face_down):
                piles[column] += stock
                turned += stock[:face_down]
                stock.clear()
    return turned
