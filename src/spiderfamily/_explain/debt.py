"""Measures of how tangled a game is."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

import attrs

from .._core.cards import Card
from .._core.display import Explained
from .._core.layout import Layout, View
from .._core.pickling import public
from .._core.words import counted, listing
from .._rules.arguments import takes_view
from .._rules.interface import tables_of
from .._rules.ruleset import Ruleset
from .._rules.tables import Tables


@public()
@attrs.frozen
class Debt(Explained):
    """The cross-suit joins on the table, each of which must be undone to win.

    >>> sf.count_debt(sf.SIMPLE_SIMON, sf.parse_layout("a: 9S 8H 7H 6C")).count
    2

    Attributes:
        joins: Each such card, paired with the card that it lies on.
        explanation: The same as a sentence.
    """

    joins: tuple[tuple[Card, Card], ...]
    explanation: str

    @property
    def count(self) -> int:
        """How many joins there are."""
        return len(self.joins)


@takes_view
def count_debt(rules: Ruleset, view: View | Layout) -> Debt:
    """Find the cards that are built on a card with which they cannot finish.

    >>> print(sf.count_debt(sf.SIMPLE_SIMON, sf.parse_layout("a: 9S 8H 7H 6C")))
    2 cross-suit joins must still be undone: 8H on 9S and 6C on 7H.
    """
    tables = tables_of(rules)
    cards = set(rules.deck.cards)
    if all(tables.joins(card, onto) for card in cards for onto in tables.targets_of(card)):
        return Debt((), "This game has no debt: a card may stay wherever it can be built.")
    breaks = _breaks(tables, view.view())
    joins = tuple((card, under) for card, under in breaks if tables.builds_on(card, under))
    if not joins:
        return Debt((), "No cross-suit join is left to undo.")
    where = listing(f"{card} on {under}" for card, under in joins)
    how_many = counted(len(joins), "cross-suit join")
    return Debt(joins, f"{how_many} must still be undone: {where}.")


def disorder(rules: Ruleset, view: View) -> int:
    """A measure that every real gain lowers, and that shifting cards about does not."""
    tables = tables_of(rules)
    breaks = sum(2 - tables.builds_on(card, under) for card, under in _breaks(tables, view))
    waiting = sum(map(len, view.cells + view.reserves + view.waste))
    if tables.clear_to_win:
        return 3 * sum(map(len, view.tableau)) + view.hidden
    waiting += sum(map(bool, view.seen_stock))
    in_use = sum(map(bool, view.tableau))
    return 3 * view.hidden + breaks + in_use + 2 * waiting - 2 * sum(map(len, view.homes))


def _breaks(tables: Tables, view: View) -> Iterator[tuple[Card, Card]]:
    for pile in view.tableau:
        for under, card in pairwise(pile.face_up):
            if not tables.joins(card, under):
                yield card, under
