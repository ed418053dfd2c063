"""Positions as arrays, and moves as numbers.

Trained policies depend on every number here, so a change needs a new environment id.
_kernel/batch/encoding.pxd does the same in C.
"""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .._core.cards import ALL_CARDS, Card
from .._core.checks import whole_number
from .._core.errors import IllegalMoveError, InvalidArgumentError, InvalidLayoutError, quote
from .._core.layout import Layout, View
from .._core.moves import DEAL, DealStock, Move, Transfer
from .._core.pickling import public
from .._core.piles import all_cards, shown_cards
from .._rules.arguments import to_rules
from .._rules.interface import checked_progress, has_progress, tables_of
from .._rules.ruleset import Ruleset
from .._rules.tables import Tables
from .._rules.validation import check_pile_counts
from ._spaces import Actions

Observation: TypeAlias = NDArray[np.int16]
Mask: TypeAlias = NDArray[np.bool_]
_Row: TypeAlias = tuple[int, int, int, int, int]

PROGRESS_POINTS = 2**24  # for all of a `progress` hook's range
STATE, PILE, PLACE, ABOVE, UNDER = COLUMNS = range(5)
UNSEEN, FACE_UP, COVERED, GONE, FACE_DOWN, IN_STOCK = range(6)
ON_NOTHING, ON_FACE_DOWN, ON_OTHER, BUILT, JOINED = range(5)


@public("spiderfamily.env")
class Encoding:
    """How the environment turns a game's positions into arrays, and its moves into numbers.

    Every card of the deck has a row in the observation. Twins take their rows in the
    order that they show, pile by pile from the most buried card. The action
    ``row * piles + target`` moves a row's card, with all that lies on it, to a pile.
    The last action deals.

    >>> encoding, view = Encoding("scorpion"), sf.SCORPION.deal(1).view()
    >>> action = encoding.to_action(view, sf.parse_move(sf.SCORPION, view, "7D 8D"))
    >>> row, target = divmod(action, len(view.piles))
    >>> print(action, encoding.cards[row], target, encoding.to_move(view, action))
    315 7D 0 e>a:2
    >>> encoding.observe(view)[row].tolist(), bool(encoding.mask(view)[action])
    ([1, 4, 5, 1, 2], True)

    Args:
        rules: A game, or its name.
    """

    def __init__(self, rules: Ruleset | str) -> None:
        self._rules = to_rules(rules)
        self._tables = tables_of(self._rules)
        self._cards, self._rows_of, self._under = _numbering(self._tables)
        self._piles = len(self._tables.rows)
        self._deal_action = len(self._cards) * self._piles

    def __getstate__(self) -> dict[str, Ruleset]:
        return {"_rules": self._rules}

    def __setstate__(self, state: dict[str, Ruleset]) -> None:
        Encoding.__init__(self, state["_rules"])

    @property
    def rules(self) -> Ruleset:
        """The game."""
        return self._rules

    @property
    def cards(self) -> tuple[Card, ...]:
        """The card of each row but the last, which is about the stock."""
        return self._cards

    def observe(self, position: Layout | View, *, reveal: bool = False) -> Observation:
        """The observation: each card's state, pile, place, cards above, and what is under.

        It is made from the view alone. With `reveal` it has a layout's hidden cards too.
        """
        if reveal and not isinstance(position, Layout):
            raise InvalidArgumentError("reveal: a view does not hold its hidden cards")
        found = [*self._shown(position)]
        found += [(c, (GONE, 0, 0, 0, 0)) for run in position.foundations for c in run]
        stock = position.seen_stock
        if reveal and isinstance(position, Layout):
            found += self._face_down(position)
            stock = position.stock
        found += [
            (card, (IN_STOCK, 0, place, len(stock) - 1 - place, ON_NOTHING))
            for place, card in enumerate(reversed(stock))
            if card
        ]
        rows = [(UNSEEN, 0, 0, 0, 0)] * len(self._cards)
        for row, values in self._numbered(found):
            rows[row] = values
        return np.array([*rows, (0, 0, position.redeals, position.stock_size, 0)], np.int16)

    def mask(self, position: Layout | View) -> Mask:
        """For each action, whether it is legal."""
        return self._mask_of(position, self._rules.legal_moves(position))

    def to_action(self, position: Layout | View, move: Move) -> int:
        """The number of a move, legal or not.

        Raises:
            IllegalMoveError: If it does not take a card that shows to a pile.
        """
        return self._actions(position, [move])[0]

    def to_move(self, position: Layout | View, action: SupportsIndex) -> Move:
        """The move that an action stands for, legal or not.

        Raises:
            IllegalMoveError: If the action's card does not show in any pile.
        """
        move = self._find_move(position, self._checked(action))
        if move is None:
            card = self._cards[int(action) // self._piles]
            raise IllegalMoveError(f"action {action} moves a {card} that shows in no pile")
        return move

    def _spaces(self) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
        cards = len(self._cards)
        highest = np.tile([IN_STOCK, self._piles, cards, cards, JOINED], (cards + 1, 1))
        highest[-1, PLACE] = max(cards, self._tables.passes or 0)
        observations = spaces.Box(0, highest.astype(np.int16), dtype=np.int16)
        return observations, Actions(self._deal_action + 1)

    def _checked(self, action: object) -> int:
        if isinstance(action, np.ndarray):
            action = action.tolist()  # a number only if the array has no axes
        return whole_number("action", action, 0, self._deal_action)

    def _find_move(self, position: Layout | View, action: int) -> Move | None:
        if action == self._deal_action:
            return DEAL
        wanted, target = divmod(action, self._piles)
        for row, values in self._numbered(self._shown(position)):
            if row == wanted:
                return Transfer(values[PILE], target, values[ABOVE] + 1)
        return None

    def _mask_of(self, position: Layout | View, moves: Iterable[Move]) -> Mask:
        mask = np.zeros(self._deal_action + 1, np.bool_)
        mask[self._actions(position, moves)] = True
        return mask

    def _actions(self, position: Layout | View, moves: Iterable[Move]) -> list[int]:
        shown = self._numbered(self._shown(position))
        rows = {(values[PILE], values[ABOVE] + 1): row for row, values in shown}
        actions = []
        for move in moves:
            if isinstance(move, DealStock):
                actions.append(self._deal_action)
            elif (
                isinstance(move, Transfer)
                and (move.source, move.count) in rows
                and 0 <= move.target < self._piles
            ):
                actions.append(rows[move.source, move.count] * self._piles + move.target)
            else:
                raise IllegalMoveError(
                    f"{quote(move)} does not take a card that shows to a pile"
                )
        return actions

    def _score(self, position: Layout | View, observation: Observation) -> int:
        """What the reward for progress is the change in."""
        if has_progress(self._rules):
            return round(PROGRESS_POINTS * checked_progress(self._rules, position.view()))
        joined = observation[:, UNDER] == JOINED
        joined &= observation[:, PILE] < self._tables.columns
        joined &= observation[:, STATE] != FACE_DOWN
        done = sum(map(len, position.homes)) + sum(map(len, position.foundations))
        done -= sum(map(len, position.tableau)) * self._tables.clear_to_win
        return 2 * done + int(joined.sum()) - sum([pile.hidden for pile in position.piles])

    def _numbered(self, found: Iterable[tuple[Card, _Row]]) -> Iterator[tuple[int, _Row]]:
        """Give each card the first of its rows that no twin has taken."""
        taken = [0] * len(ALL_CARDS)
        for card, values in found:
            index = card._index
            if taken[index] == len(self._rows_of[index]):
                raise InvalidLayoutError(
                    f"the position has more of {card} than the deck of {self._rules.name}"
                )
            yield self._rows_of[index][taken[index]], values
            taken[index] += 1

    def _shown(self, position: Layout | View) -> Iterator[tuple[Card, _Row]]:
        check_pile_counts(self._tables, position)
        for index, pile in enumerate(position.piles):
            shown = shown_cards(pile)
            last, first_up = len(shown) - 1, len(shown) - len(pile.face_up)
            for place, card in enumerate(shown):
                if card is not None:
                    state = FACE_UP if place >= first_up else COVERED
                    under = self._lies_on(card, shown, place)
                    yield card, (state, index, place, last - place, under)

    def _face_down(self, layout: Layout) -> Iterator[tuple[Card, _Row]]:
        for index, pile in enumerate(layout.piles):
            shown = shown_cards(pile)
            for place, card in enumerate(all_cards(pile)):
                if shown[place] is None:
                    under = self._lies_on(card, shown, place)
                    yield card, (FACE_DOWN, index, place, len(shown) - 1 - place, under)

    def _lies_on(self, card: Card, shown: list[Card | None], place: int) -> int:
        if place == 0:
            return ON_NOTHING
        under = shown[place - 1]
        if under is None:
            return ON_FACE_DOWN
        return self._under[card._index * len(ALL_CARDS) + under._index]


@functools.lru_cache(maxsize=128)
def _numbering(tables: Tables) -> tuple[tuple[Card, ...], list[list[int]], bytes]:
    """The card of each row, the rows of each card, and how each card lies on each."""
    cards = tuple(sorted(tables.deck.cards))
    rows_of: list[list[int]] = [[] for _ in ALL_CARDS]
    for row, card in enumerate(cards):
        rows_of[card.index].append(row)

    def lies_on(card: Card, under: Card) -> int:
        if tables.joins(card, under):
            return JOINED
        return BUILT if tables.builds_on(card, under) else ON_OTHER

    return cards, rows_of, bytes(lies_on(a, b) for a in ALL_CARDS for b in ALL_CARDS)
