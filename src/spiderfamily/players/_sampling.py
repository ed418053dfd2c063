"""Choosing moves by guessing at the hidden cards and solving the guesses.

Taking the move that wins in most guesses flatters any move that only puts off
a choice, since each guess is then solved by someone who sees its cards. So what
is compared here is whole plans: lines of play that run up to the next card
turned or dealt, and are the same in every guess. Short plans that turn a card
come first, and the first that loses no guess is taken at once.
"""

from __future__ import annotations

import random
from collections.abc import Collection, Iterator

from .._core.budget import Budget
from .._core.cards import Card
from .._core.frontier import Frontier
from .._core.layout import Layout, View
from .._core.moves import Move, Transfer
from .._explain.debt import disorder
from .._rules.hidden_cards import fill_in, shown_stock, unseen_cards
from .._rules.interface import make_legal_move
from .._rules.lookahead import foresee, shows_a_card
from .._rules.ruleset import Ruleset
from .._solver.engines import quick_search
from ._seeds import view_seed

_STATES_PER_GUESS = 3000
_OVERHEAD = 40  # the cost of setting up a search, or of trying a move, in states
_MOST_UNDECIDED = 8  # before any guess is won: the game is too hard to sample


class Sampler:
    """One decision, within a budget of states."""

    def __init__(self, rules: Ruleset, view: View, seed: int, states: int) -> None:
        self.rules, self.view = rules, view
        self.rng = random.Random(view_seed(seed, view))
        self.budget = self.left = states

    def best_plan(self, guesses: int, seen: Collection[View]) -> tuple[Move, ...]:
        """There is none if no guess was won, or no plan wins any."""
        layouts = self._winnable_guesses(guesses)
        best: tuple[Move, ...] = ()
        fewest = len(layouts)
        for steps in self._plans(seen) if layouts else ():
            losses = self._losses(steps[-1], layouts, fewest)
            if losses < fewest:
                best, fewest = tuple(move for _, move in steps), losses
            if fewest == 0 or self.left <= 0:
                break
        return best

    def _outcome(self, layout: Layout, states: int) -> str:
        budget = Budget(min(states, self.budget))
        finding = quick_search(self.rules, layout, budget)
        self.left -= budget.spent + _OVERHEAD
        return finding.outcome

    def _winnable_guesses(self, wanted: int) -> list[list[Card]]:
        """A guess that is lost already is lost under every plan, so it is dropped."""
        cards = unseen_cards(self.rules, self.view)
        layouts: list[list[Card]] = []
        known: dict[tuple[Card, ...], str] = {}
        undecided = 0
        while len(layouts) < wanted and self.left > 0.7 * self.budget:
            cards.sort(key=lambda _: self.rng.random())  # the same on every Python
            guess = tuple(cards)
            if guess in known:
                self.left -= _OVERHEAD
            else:
                known[guess] = self._outcome(fill_in(self.view, guess), _STATES_PER_GUESS)
                undecided += known[guess] == "states"
                if known[guess] == "solved":
                    layouts.append(cards[:])
            if undecided >= _MOST_UNDECIDED and undecided == len(known):
                break
        return layouts

    def _plans(self, seen: Collection[View]) -> Iterator[tuple[tuple[View, Move], ...]]:
        """Plans that turn a card, shortest first; then those that deal, tidiest first."""
        frontier = Frontier[tuple[View, tuple[tuple[View, Move], ...]]]()
        frontier.met.update(seen, [self.view])
        frontier.add((self.view, ()))
        deals = []
        floor = self.left / 3 if self.view.stock_size else 0
        for view, steps in frontier:
            if self.left <= floor:
                break
            for move in self.rules.useful_moves(view):
                plan = (*steps, (view, move))
                if not isinstance(move, Transfer) and None in shown_stock(view):
                    deals.append(plan)
                    continue
                self.left -= _OVERHEAD
                after, events = foresee(self.rules, view, move)
                if shows_a_card(events, view) or self.rules.is_won(after):
                    yield plan
                elif frontier.is_new(after):
                    frontier.add((after, plan))
        yield from sorted(deals, key=lambda plan: disorder(self.rules, plan[-1][0]))

    def _losses(self, last: tuple[View, Move], layouts: list[list[Card]], most: int) -> int:
        """Count the guesses lost, up to `most`. They move to the front for next time."""
        view, move = last
        losses = 0
        for index in range(len(layouts)):
            layout = make_legal_move(self.rules, fill_in(view, layouts[index]), move)
            if self._outcome(layout, 2 * _STATES_PER_GUESS) != "solved":
                layouts.insert(0, layouts.pop(index))
                losses += 1
            if losses >= most or self.left < -self.budget / 4:
                return most
        return losses
