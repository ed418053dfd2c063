"""Holding many games, in the kernel or as `Game`s, with the same results."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._core.deals import Deal
from .._core.errors import InvalidArgumentError
from .._game.game import Game
from .._rules.interface import has_own_deal, has_progress, tables_of
from .._rules.pattern import dealt_piles_in_order
from .._rules.ruleset import Ruleset, Status
from .._solver.engines import choose_engine
from .._solver.native import native_rules
from .._solver.result import Engine
from ._encoding import COLUMNS, Encoding, Mask, Observation

Numbers: TypeAlias = NDArray[np.int32]

NO_ACTION = -1
PLAYING, WON, STUCK = range(3)
_STATUSES = {Status.PLAYING: PLAYING, Status.WON: WON, Status.STUCK: STUCK}


class Seen(NamedTuple):
    """New arrays, with an entry for each game that was asked about."""

    observations: Observation
    masks: Mask
    scores: Numbers
    statuses: NDArray[np.uint8]
    played: Mask


class Games(Protocol):
    def deal(self, indexes: list[int], numbers: Sequence[Deal]) -> None:
        """Start these games afresh."""

    def step(self, indexes: Numbers, actions: Numbers) -> Seen:
        """Play each of these games' actions if it is legal, and see how they stand."""

    def game(self, index: int) -> Game:
        """One game so far, which the caller must not change."""


def new_games(encoding: Encoding, size: int, reveal: bool, wanted: Engine | None) -> Games:
    rules = encoding.rules
    needs_python = (
        has_own_deal(rules) or has_progress(rules) or tables_of(rules).has_dealt_base
    )
    if choose_engine(rules, wanted) == "native" and not needs_python:
        return NativeGames(encoding, size, reveal)
    if wanted == "native":
        raise InvalidArgumentError(
            "engine: the native engine cannot run a subclass's deal or progress, "
            "or a game whose base rank is dealt"
        )
    return PythonGames(encoding, reveal)


class _Dealing:
    """How the kernel deals a game. Unless it `is_plain`, the kernel calls `deal`."""

    def __init__(self, rules: Ruleset) -> None:
        deck, tables = rules.deck, tables_of(rules)
        self.deal, self.is_plain = (
            rules.deal,
            not (deck.reverse or rules.pattern.kings_under),
        )
        self.deck = [card.index for card in deck.cards]
        self.packet = len(deck) // deck.copies if deck.apart else len(deck)
        self.home_starts = [card.index for card in tables.home_starts]
        self.order = dealt_piles_in_order(rules.pattern, len(tables.rows_of("cell")))


class PythonGames:
    def __init__(self, encoding: Encoding, reveal: bool) -> None:
        self._encoding, self._reveal = encoding, reveal
        self._games: dict[int, Game] = {}

    def deal(self, indexes: list[int], numbers: Sequence[Deal]) -> None:
        for index, number in zip(indexes, numbers, strict=True):
            self._games[index] = Game(self._encoding.rules, deal=number)

    def step(self, indexes: Numbers, actions: Numbers) -> Seen:
        encoding, games = self._encoding, [self._games[i] for i in indexes.tolist()]
        played = list(map(self._play, games, actions.tolist()))
        layouts = [game.layout for game in games]
        observations = [encoding.observe(each, reveal=self._reveal) for each in layouts]
        return Seen(
            np.array(observations),
            np.array(list(map(encoding.mask, layouts))),
            np.array(list(map(encoding._score, layouts, observations)), np.int32),
            np.array([_STATUSES[game.status] for game in games], np.uint8),
            np.array(played),
        )

    def _play(self, game: Game, action: int) -> bool:
        move = (
            None if action == NO_ACTION else self._encoding._find_move(game.layout, action)
        )
        if move is None or game.rules.why_not(game.layout, move):
            return False
        game.play(move)
        return True

    def game(self, index: int) -> Game:
        return self._games[index]


class NativeGames:
    def __init__(self, encoding: Encoding, size: int, reveal: bool) -> None:
        from .._kernel.batch.games import Batch

        self._encoding, self._size, self._reveal = encoding, size, reveal
        rules = encoding.rules
        self._batch = Batch(
            native_rules(rules), _Dealing(rules), size, encoding._under, reveal
        )
        self._deals: dict[int, Deal] = {}
        self._replayed: dict[int, Game] = {}  # those asked for, as they were then

    def deal(self, indexes: list[int], numbers: Sequence[Deal]) -> None:
        self._batch.deal(indexes, numbers)
        self._deals.update(zip(indexes, numbers, strict=True))
        for index in self._replayed.keys() & indexes:
            del self._replayed[index]

    def step(self, indexes: Numbers, actions: Numbers) -> Seen:
        found = self._batch.step(indexes.tobytes(), actions.tobytes())
        rows, masks, scores, statuses, played = found
        return Seen(
            np.frombuffer(rows, np.int16).reshape(len(indexes), -1, len(COLUMNS)),
            np.frombuffer(masks, np.bool_).reshape(len(indexes), -1),
            np.frombuffer(scores, np.int32),
            np.frombuffer(statuses, np.uint8),
            np.frombuffer(played, np.bool_),
        )

    def game(self, index: int) -> Game:
        if index not in self._replayed:
            self._replayed[index] = Game(self._encoding.rules, deal=self._deals[index])
        game = self._replayed[index]
        for action in self._batch.history(index, len(game.history)):
            game.play(self._encoding.to_move(game.layout, action))
        return game

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy plays the same actions again."""
        games = [(i, deal, self._batch.history(i, 0)) for i, deal in self._deals.items()]
        return NativeGames, (self._encoding, self._size, self._reveal), games

    def __setstate__(self, games: list[tuple[int, int, list[int]]]) -> None:
        for index, number, actions in games:
            self.deal([index], [number])
            for action in actions:
                self._batch.play(index, action)
