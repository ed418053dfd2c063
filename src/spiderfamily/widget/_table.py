"""The Python half of the playable table. All the rules stay here."""

from __future__ import annotations

import itertools
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from .._analysis.deadlocks import find_deadlock
from .._analysis.hints import next_hint
from .._checks import deal_number
from .._errors import InvalidArgumentError, SpiderFamilyError
from .._game import Game, status_line
from .._layout import Layout
from .._moves import DEAL, Move, Transfer
from .._render.api import draw_arrows
from .._render.table import Canvas, Style
from .._rules.deck import run_count
from .._solver.api import solve
from .._solver.result import Verdict
from .._words import counted
from ._motion import motion

_SECONDS_TO_SOLVE = 10
_TABLE_HEIGHT = 480


class Table(anywidget.AnyWidget):
    """A game to play with the mouse, by touch or from the keyboard.

    Every move made on the page, and a new deal too, happens to `game` itself.
    The page is sent only what the player sees, and the legal moves.

    >>> game = sf.Game(sf.SCORPION, deal=1)
    >>> table = Table(game)
    >>> step = game.play("7D 8D")
    >>> table.refresh()

    Args:
        game: The game to play.
        four_colors: Draw clubs green and diamonds blue.
    """

    _esm = Path(__file__).with_name("table.js")
    _css = Path(__file__).with_name("table.css")
    _scene = traitlets.Dict().tag(sync=True)

    def __init__(self, game: Game, *, four_colors: bool = False) -> None:
        if not isinstance(game, Game):
            raise InvalidArgumentError(
                f"game: expected a Game, not a {type(game).__name__}"
            )
        super().__init__()
        self._game = game
        self._style = Style(four_colors=four_colors, min_height=_TABLE_HEIGHT)
        self._shown = game.layout
        self._solution: dict[Layout, Move] = {}
        self._serial = itertools.count()
        self.on_msg(self._receive)
        self.refresh()

    @property
    def game(self) -> Game:
        """The game on the table."""
        return self._game

    def refresh(self) -> None:
        """Show the game as it is now, after moves made in code."""
        step = self._game.history[-1:]
        self._show(
            motion=motion(step[0]) if step and step[0].before == self._shown else None
        )

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """Add a still picture, for viewers that cannot run widgets."""
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return {**data, "image/svg+xml": self._game._repr_svg_()}, metadata

    def __repr__(self) -> str:
        return f"<Table: {status_line(self._game)}>"

    def _receive(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        if self._game.layout != self._shown:
            self._show("The game has changed since this table was drawn. Here it is now.")
            return
        try:
            self._obey(request)
        except SpiderFamilyError as error:
            text = str(error)
            self._show(f"{text[0].upper()}{text[1:]}.", refused=True)

    def _obey(self, request: dict[str, Any]) -> None:
        game = self._game
        match request:
            case {
                "do": "move",
                "source": int(source),
                "place": int(place),
                "target": int(to),
            }:
                self._play(Transfer.from_place(game.layout, source, place, to))
            case {"do": "deal"}:
                self._play(DEAL)
            case {"do": "next"} if game.layout in self._solution:
                self._play(self._solution[game.layout])
            case {"do": "undo"}:
                self._show(motion=motion(game.undo(), backwards=True))
            case {"do": "redo"}:
                self._show(motion=motion(game.redo()))
            case {"do": "restart"}:
                game.restart()
                self._show()
            case {"do": "new", "deal": str(text)}:
                deal = deal_number(text) if text.strip() else None
                game._become(Game(game.rules, deal=deal))
                self._show()
            case {"do": "hint"}:
                move, text = next_hint(game)
                self._show(text, arrow=move)
            case {"do": "solve"}:
                self._show(self._solve())

    def _play(self, move: Move) -> None:
        self._show(motion=motion(self._game.play(move)))

    def _solve(self) -> str:
        rules, layout = self._game.rules, self._game.layout
        result = solve(rules, layout, time_limit=_SECONDS_TO_SOLVE)
        layouts = itertools.accumulate(result.moves, rules.apply, initial=layout)
        self._solution = dict(zip(layouts, result.moves, strict=False))
        if result.verdict is Verdict.SOLVED:
            length = counted(len(result.moves), "move")
            return f"Yes: seeing every card, the solver wins in {length}."
        if result.verdict is Verdict.UNSOLVABLE:
            return "No: even seeing every card, this game cannot be won from here."
        return f"Unknown: the solver reached its limit on {result.limit}."

    def _show(
        self,
        message: str = "",
        *,
        motion: dict[str, Any] | None = None,
        arrow: Move | None = None,
        refused: bool = False,
    ) -> None:
        game, view = self._game, self._game.view
        canvas = Canvas(view, self._style, revealed=None)
        canvas.table(run_count(game.rules.deck))
        draw_arrows(canvas, [arrow] if arrow else [])
        self._shown = game.layout
        self._scene = {
            "serial": next(self._serial),
            "svg": canvas.on_felt(game.rules.name, ""),
            "piles": [{"size": len(pile), "hidden": pile.hidden} for pile in view.tableau],
            "moves": [
                [move.source, len(view.tableau[move.source]) - move.count, move.target]
                for move in game.legal_moves()
                if isinstance(move, Transfer)
            ],
            "status": game.status.value,
            "statusLine": status_line(game),
            "message": message or str(find_deadlock(game.rules, view) or ""),
            "refused": refused,
            "canUndo": game.can_undo,
            "canRedo": game.can_redo,
            "onSolution": game.layout in self._solution,
            "motion": motion,
        }
