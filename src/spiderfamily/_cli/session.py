"""A game played at the prompt, or from piped input."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import cast

import click

from .._coach.hints import next_hint
from .._coach.shortcuts import auto_finish
from .._core.cards import split_words
from .._core.deals import random_deal
from .._core.errors import IllegalMoveError, InvalidArgumentError, ParseError, located
from .._core.layout import Layout
from .._core.moves import Move, Transfer
from .._core.words import listing
from .._game.game import Game
from .._game.typed_deals import typed_deal
from .._rules.move_text import standard_move
from .._rules.standard_notation import STANDARD_MOVE
from .._rules.suits import in_clubs, is_shown_in_spades
from .._survey.difficulty import Difficulty, find_deal
from ..formats._standard import parse_standard_solution
from .dialogue import Dialogue, how_many
from .screen import SPADES, say, show, verdict
from .sources import open_save


class Session(Dialogue):
    def __init__(
        self, game: Game, auto_home: bool, scheme: str | None, network: str | None
    ) -> None:
        self.game, self.auto_home, self.scheme, self.network = (
            game,
            auto_home,
            scheme,
            network,
        )
        self.hinted: tuple[Layout, Sequence[Move]] | None = None
        super().__init__()

    def position(self) -> Game:
        return self.game

    def preloop(self) -> None:
        self._show()
        if self.is_typed:
            click.echo("Type a move such as 7H 8H, or help.")

    def onecmd(self, line: str) -> bool:
        if SPADES.get() and not line.strip().lower().startswith(("save", "load")):
            line = in_clubs(line)
        return line.strip().lower() == "q" or super().onecmd(line)

    def otherwise(self, line: str) -> None:
        words = split_words(line.lower())
        if len(words) > 2 and all(map(STANDARD_MOVE.fullmatch, words)):
            self._play_standard(words)
        elif line and not line.startswith("#"):
            self._play(line)

    def _play(self, move: Move | str | Iterable[Move]) -> None:
        game = self.game
        made = len(game.copy().take_turn(move))
        steps = game.take_turn(move, auto_home=self.auto_home)[made:]
        gone = [
            step.before.piles[cast(Transfer, step.move).source].face_up[-1]
            for step in steps
        ]
        if gone:
            say(f"\n{listing(gone)} went home.")
        self._changed()

    def _play_standard(self, words: list[str]) -> None:
        """A whole solution, or else moves that each fit in just one way."""
        try:
            self._play(parse_standard_solution(" ".join(words), self.game))
        except ParseError:
            trial = self.game.copy()
            for word in words:
                with located(word):
                    trial.take_turn(standard_move(trial.rules, trial.view, word))
            self.game = trial
            self._changed()

    def _show(self) -> None:
        SPADES.set(is_shown_in_spades(self.game.rules))
        show(self.game, self.scheme)
        if news := verdict(self.game.rules, self.game.view, "Type undo, restart or new."):
            say(news)

    def _changed(self) -> None:
        click.echo()
        self._show()

    def _start(self, game: Game) -> None:
        self.keep_unsaved()
        self.game, self.has_warned = game, False
        self.mark_saved()
        self._changed()

    def do_hint(self, choices: str = "1") -> None:
        """hint: suggest a move, without looking at hidden cards; hint 3 for three"""
        found, text = next_hint(self.game, choices=how_many(choices), network=self.network)
        self.hinted = (self.game.layout, found.turns[0]) if found else None
        say(text)
        self.warn_once(found)

    def do_auto(self, switch: str = "") -> None:
        """auto off: leave safe cards where they are; auto on sends them home again"""
        if switch.lower() not in ("", "on", "off"):
            raise ParseError("type auto on, or auto off")
        self.auto_home = switch.lower() == "on" if switch else not self.auto_home
        say(
            "Safe cards "
            f"{'go home by themselves' if self.auto_home else 'stay where they are'}."
        )

    def do_ok(self) -> None:
        """ok: play the hint"""
        if not self.hinted or self.hinted[0] != self.game.layout:
            raise InvalidArgumentError("no move has been suggested: type hint")
        self._play(self.hinted[1])

    def do_finish(self) -> None:
        """finish: play out a game that needs no more thought"""
        if self.game.view.hidden:
            raise IllegalMoveError("cannot finish while cards are hidden")
        moves = auto_finish(self.game)
        if moves is None:
            raise IllegalMoveError("this game still needs thought: type hint for help")
        self._play(moves)

    def do_undo(self, count: str = "1") -> None:
        """undo: take back a turn; undo 5 for five"""
        for _ in range(min(how_many(count), len(self.game.turns)) or 1):
            self.game.undo_turn()
        self._changed()

    def do_redo(self) -> None:
        """redo: play it again"""
        self.game.redo_turn()
        self._changed()

    def do_restart(self) -> None:
        """restart: go back to the deal"""
        game = self.game.copy()
        game.restart()
        self._start(game)

    def do_new(self, deal: str = "") -> None:
        """new: deal again; new 617 for a number, or new easy"""
        rules = self.game.rules
        if deal.lower() not in list(Difficulty):
            self._start(Game(rules, typed_deal(rules, deal) if deal else None))
        elif found := find_deal(rules, deal, random_deal()):
            self._start(Game(rules, found))
        else:
            say(f"No {deal.lower()} deal was found in time.")

    def do_load(self, file: str) -> None:
        """load FILE: go on with a saved game"""
        saved = open_save(file)
        self._start(saved if isinstance(saved, Game) else saved.to_game())
