"""Undo and redo that reach across a restart or a new deal."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from .._core.moves import Move
from .._game.game import Game

_GAMES_KEPT = 50


class Timeline:
    """Changes `game` in place, and remembers each game that it leaves."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._earlier: tuple[Game, ...] = ()
        self._later: tuple[tuple[Game, Game], ...] = ()  # a game as it was left; the next

    @property
    def can_undo(self) -> bool:
        return self.game.can_undo or bool(self._earlier)

    @property
    def can_redo(self) -> bool:
        return self.game.can_redo or self._is_where_it_was_left()

    def _is_where_it_was_left(self) -> bool:
        return bool(self._later) and self._later[-1][0] == self.game

    def play(self, move: Move, auto_home: bool) -> None:
        self.game.take_turn(move, auto_home=auto_home)
        self._later = ()

    def start(self, game: Game) -> None:
        self._later = ()
        self._leave_for(game)

    def _leave_for(self, game: Game) -> None:
        self._earlier = (*self._earlier, self.game.copy())[-_GAMES_KEPT:]
        self.game._become(game.copy())

    def undo(self) -> None:
        if self.game.can_undo or not self._earlier:
            self.game.undo_turn()
        else:
            self._later += ((self._earlier[-1], self.game.copy()),)
            self.game._become(self._earlier[-1].copy())
            self._earlier = self._earlier[:-1]

    def redo(self) -> None:
        if self._is_where_it_was_left():
            self._leave_for(self._later[-1][1])
            self._later = self._later[:-1]
        else:
            self.game.redo_turn()

    @contextlib.contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Take back whatever was done inside, if it ends in an error or an interrupt."""
        game, earlier, later = self.game.copy(), self._earlier, self._later
        try:
            yield
        except BaseException:
            if self.game != game:
                self.game._become(game)
            self._earlier, self._later = earlier, later
            raise
