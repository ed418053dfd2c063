"""How far from a win a layout looks: the main terms of the kernel's scoring."""

from __future__ import annotations

import functools
import math
from collections import Counter

from .._core.cards import Card
from .._core.layout import Layout
from .._core.piles import Pile, all_cards
from .._rules.interface import tables_of
from .._rules.movegen import accepted
from .._rules.ruleset import Ruleset
from .weights import weights_for


class Scorer:
    def __init__(self, rules: Ruleset) -> None:
        self.tables, self.weights = tables_of(rules), weights_for(rules, has_stages=False)
        self.homes = self.tables.rows_of("home")
        self.similar: Counter[int] = Counter()
        self.column_cost = functools.lru_cache(maxsize=4096)(self._column_cost)

    def priority(self, layout: Layout, depth: int) -> float:
        """A cost, with charges for the moves made and for like layouts met before."""
        weights = self.weights
        cost = (weights["stock"] + weights["away"]) * len(layout.stock)
        for kind, piles in (
            ("cell", layout.cells),
            ("reserve", layout.reserves + layout.waste),
        ):
            cost += (weights[kind] + weights["away"]) * sum(map(len, piles))
        cost += sum(weights["tall_home"] * len(home) ** 2 // 16 for home in layout.homes)
        wanted = 0
        for mask in map(accepted, self.homes, layout.homes):
            wanted |= mask
        kind_of_layout = len(layout.stock) + hash(wanted)
        for pile in layout.tableau:
            column_cost, gaps = self.column_cost(pile, wanted)
            cost += column_cost
            kind_of_layout += gaps
        self.similar[kind_of_layout] += 1
        similar = math.sqrt(self.similar[kind_of_layout])
        return cost + (weights["move"] * depth + weights["same_gaps"] * similar) / 4

    def _column_cost(self, pile: Pile, wanted: int) -> tuple[int, int]:
        """The cost, and a key of the cards that lie where they could not be built."""
        weights, tables, cards = self.weights, self.tables, all_cards(pile)
        cost = weights["hidden"] * pile.hidden + weights["away"] * len(cards)
        cost += weights["column"] * bool(cards)
        gaps: list[tuple[int, int]] = []
        lowest = 13
        for place, card in enumerate(cards):
            if card._bit & wanted:
                cost += weights["above_next"] * (len(cards) - 1 - place)
            if place and not tables.completes_on(card, under := cards[place - 1]):
                cost += weights["buried"] * len(gaps) // 4 + self._pair_cost(card, under)
                if not tables.builds_on(card, under):
                    gaps.append((under._index, card._index))
                if card.rank > lowest:
                    cost += weights["above_lower"]
                    cost += weights["above_low"] * (14 - lowest) // 12
            lowest = min(lowest, card.rank)
        return cost, sum(map(hash, gaps))

    def _pair_cost(self, card: Card, under: Card) -> int:
        weights, tables = self.weights, self.tables
        if not tables.builds_on(card, under):
            return weights["gap"] + weights["head_on_card"] * tables.is_king(card)
        in_suit = not tables.has_runs and card.suit is under.suit
        return weights["lifted_link" if in_suit else "loose_link"]
