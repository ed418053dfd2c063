"""What a search for plans is given, and what it gives back."""

from __future__ import annotations

import functools
import math
import random
from collections.abc import Collection

import attrs

from ..._core.budget import Budget
from ..._core.cards import Card
from ..._core.layout import Layout, View
from ..._core.moves import Move
from ..._rules.hidden_cards import Known, hidden_places
from ..._rules.ruleset import Ruleset
from .networks import Network

WON = 1000  # the kernel's estimate of a win


@attrs.frozen
class Plan:
    """Moves up to the one that shows a card, deals, wins or gets cards off the table.

    Attributes:
        moves: At least one.
        value: Higher is better, among the plans of one decision.
        wins: Whether the game is won by these moves, or by known ones after them.
        estimate: A network's log of the odds of winning, if there is a network.
        guessed: The share of guesses at the hidden cards that it was not seen to lose,
            if guesses were solved.
    """

    moves: tuple[Move, ...]
    value: float = 0
    wins: bool = False
    estimate: float | None = None
    guessed: float | None = None


@attrs.define(kw_only=True, slots=False)
class Decision:
    """One position to decide."""

    rules: Ruleset
    view: View
    blank: Layout  # the view with the known cards, and stand-ins for the others
    unknown: list[Card]  # the cards that the stand-ins stand for
    known: Known
    seen: Collection[View]
    rng: random.Random
    budget: Budget
    network: Network | None
    has_own_network: bool  # it was trained on this very game, and not just on a like one
    choices: int = 1  # how many first moves are wanted, each with a fair estimate

    def shuffled(self, cards: list[Card]) -> list[Card]:
        return sorted(cards, key=lambda _: self.rng.random())  # the same on every Python

    @functools.cached_property
    def places(self) -> list[tuple[int, int]]:
        return hidden_places(self.view)

    def guess(self) -> tuple[Card, ...]:
        """One way for the hidden cards to lie, in the order that `fill_in` takes them."""
        cards = self.shuffled(self.unknown)
        if not self.known:
            return tuple(cards)
        return tuple([self.known.get(place) or cards.pop() for place in self.places])


def chance(log_odds: float) -> float:
    """Rounded, so that every machine agrees."""
    return round(1 / (1 + math.exp(-max(log_odds, -30))), 9)
