"""What a table does with the page's requests. All the rules stay on this side.

Each request names the version of the game that it was made on, and is refused if the
game has changed since. The outcome, even of an error, is a new scene.
"""

from __future__ import annotations

import functools
import traceback
from pathlib import Path
from typing import Any

import attrs

from .._core.errors import SpiderFamilyError
from .._core.layout import Layout
from .._core.moves import DEAL, Move
from .._game.game import Game
from .._game.typed_deals import typed_deal
from .._render.canvas import Style
from .._render.setting import Setting
from . import _questions
from ._motion import motion_between
from ._scene import bare_outlook, chosen_move, drawn, outlook_of, pictures_of
from ._search import Search
from ._timeline import Timeline

_POLL_SECONDS = 0.15
_STALE = "The game has changed since this table was drawn. Here it is now."
_WAY_BACK = "Undo brings back the game that you left."


class Session:
    """A game as one table shows it.

    Attributes:
        scene: What the page should show, as JSON.
    """

    def __init__(self, timeline: Timeline, style: Style) -> None:
        self.game, self.timeline = timeline.game, timeline
        self.scene: dict[str, Any] = {}
        self._style = style
        self._setting = Setting()
        self._shown: Game | None = None
        self._outlook: dict[str, Any] = {}
        self._solution: dict[Layout, Move] = {}
        self._search: Search[_questions.Answer] | None = None
        self.show()

    @property
    def is_stale(self) -> bool:
        return self.game != self._shown

    def still(self) -> str:
        """The last scene as a plain picture."""
        return drawn((self._shown or self.game).view, self._setting, self._style).on_felt()

    def handle(self, request: dict[str, Any]) -> None:
        try:
            with self.timeline.all_or_nothing():
                self._answer(request)
        except (Exception, KeyboardInterrupt) as error:
            self._show_failure(_explain(error))

    def _answer(self, request: dict[str, Any]) -> None:
        action = request.get("do")
        if action == "poll":
            if self.is_stale:
                self.show()
            self._await_search()
        elif action == "cancel":
            if self._search:
                self._stop_search()
                self.show("The search was cancelled.")
        elif self.is_stale or request.get("version") != self.scene["version"]:
            self.show(_STALE, refused=True)
        elif self._search is None:
            self._obey(request)

    def _obey(self, request: dict[str, Any]) -> None:
        game, timeline = self.game, self.timeline
        match request:
            case {
                "do": "move",
                "source": int(source),
                "place": int(place),
                "target": int() | None as target,
            }:
                self._play(chosen_move(game, source, place, target))
            case {"do": "deal"}:
                self._play(DEAL)
            case {"do": "next"} if game.layout in self._solution:
                self._play(self._solution[game.layout])
            case {"do": "undo"}:
                timeline.undo()
                self.show()
            case {"do": "redo"}:
                timeline.redo()
                self.show()
            case {"do": "restart"}:
                fresh = game.copy()
                fresh.restart()
                self._start(fresh)
            case {"do": "new", "deal": str(text)} if text.strip():
                self._start(Game(game.rules, deal=typed_deal(game.rules, text)))
            case {"do": "new", "difficulty": str(difficulty)} if difficulty:
                question = functools.partial(_questions.new_deal, difficulty)
                self._begin("new", f"Looking for a winnable, {difficulty} deal…", question)
            case {"do": "new"}:
                self._start(Game(game.rules))
            case {"do": "hint" | "solve" | "finish"} if self._outlook["won"]:
                self.show("The game is won already.")
            case {"do": "hint"}:
                self._begin("hint", "Looking for a good move…", _questions.hint)
            case {"do": "solve"}:
                self._begin("solve", "Searching for a win…", _questions.can_be_won)
            case {"do": "finish"}:
                self._begin("finish", "Looking for a way to finish…", _questions.finish)

    def _play(self, move: Move) -> None:
        self.timeline.play(move)
        self.show()

    def _start(self, game: Game, message: str = "") -> None:
        played = self.game.can_undo or self.game.can_redo
        self.timeline.start(game)
        self.show(f"{message} {_WAY_BACK if played else ''}".strip())

    def _begin(self, kind: str, notice: str, question: _questions.Question) -> None:
        self._search = Search(kind, notice, functools.partial(question, self.game.copy()))
        self._await_search()
        if self._search:
            self.show()

    def _await_search(self) -> None:
        answer = self._search.wait(_POLL_SECONDS) if self._search else None
        if answer is None:
            return
        self._search = None
        self._solution = answer.solution or self._solution
        if answer.game:
            self._start(answer.game, answer.message)
        else:
            self.show(answer.message, arrow=answer.arrow)

    def _stop_search(self) -> None:
        if self._search:
            self._search.cancel()
        self._search = None

    def show(
        self,
        message: str = "",
        *,
        arrow: Move | None = None,
        refused: bool = False,
        afresh: bool = False,
    ) -> None:
        """Make a new scene, or after an error leave the last one."""
        if self.is_stale or afresh:
            self._stop_search()
            self._outlook, self._setting = (
                outlook_of(self.game),
                self.game._setting(with_deal=True),
            )
        self._compose(message, arrow=arrow, refused=refused)

    def _show_failure(self, message: str) -> None:
        try:
            self.show(message, refused=True, afresh=True)
        except Exception:  # a hook fails on this very position: show just the cards
            self._outlook = bare_outlook(self.game)
            self._setting = attrs.evolve(self._setting, caption=self.game.rules.name)
            self._compose(message, refused=True)

    def _compose(
        self, message: str, *, arrow: Move | None = None, refused: bool = False
    ) -> None:
        game, shown, search = self.game.copy(), self._shown, self._search
        scene = {
            **self._outlook,
            "statusLine": self._setting.caption,
            "serial": self.scene.get("serial", 0) + 1,
            "version": self.scene.get("version", 0) + (game != shown),
            "pictures": pictures_of(game.view, self._setting, self._style, arrow),
            "motion": shown and motion_between(shown, game),
            "message": message or self._outlook["standing"],
            "refused": refused,
            "canUndo": self.timeline.can_undo,
            "canRedo": self.timeline.can_redo,
            "canRestart": game.can_undo,
            "onSolution": game.layout in self._solution,
            "search": search and {"kind": search.kind, "notice": search.notice},
            "difficulties": _questions.DIFFICULTIES,
        }
        self._shown, self.scene = game, scene


def _explain(error: BaseException) -> str:
    if isinstance(error, KeyboardInterrupt):
        return "Python was interrupted. The game is as it was."
    if isinstance(error, SpiderFamilyError):
        text = str(error)
        return f"{text[:1].upper()}{text[1:]}."
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return (
        f"{type(error).__name__} in {frame.name} ({Path(frame.filename).name}, "
        f"line {frame.lineno}): {error}. The game is as it was."
    )
