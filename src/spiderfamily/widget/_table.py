"""The widget, which carries requests from the page and scenes back to it."""

from __future__ import annotations

import json
import weakref
from typing import Any

import anywidget
import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import display

from .._core.files import StrPath
from .._game.game import Game, status_line
from .._game.scores import Scheme
from .._rules.ruleset import Ruleset
from ..web import PAGE_FOLDER, TableSession
from ._still import Still

_tables: weakref.WeakSet[Table] = weakref.WeakSet()


class Table(anywidget.AnyWidget):
    """Table(game, *, auto_home=True, score=None, network=None, four_colors=False)

    A game to play with the mouse, by touch or from the keyboard.

    Every move made on the page, and a new deal too, happens to `game` itself.
    The page is sent only what the player sees, and the legal moves.

    >>> game = sf.Game(sf.SCORPION, deal=1)
    >>> table = Table(game)
    >>> step = game.play("7D 8D")
    >>> table.refresh()

    Args:
        game: The game to play, or rules for a new one.
        auto_home: Whether safe cards go home by themselves. The page has a switch for it.
        score: A scheme, as for `score`.
        network: A file that `players.train` has written for the game.
        four_colors: Draw clubs green and diamonds blue.
    """

    _esm = (PAGE_FOLDER / "table.bundle.js").read_text("utf-8")
    _css = (PAGE_FOLDER / "table.css").read_text("utf-8")
    _scene_text = traitlets.Unicode().tag(sync=True)  # JSON, since JupyterLite drops a None
    _answered = traitlets.Unicode().tag(sync=True)  # the latest request's ticket
    _still_name = traitlets.Unicode().tag(sync=True)

    def __init__(
        self,
        game: Game | Ruleset | str,
        *,
        auto_home: bool = True,
        score: str | Scheme | None = None,
        network: StrPath | None = None,
        four_colors: bool = False,
    ) -> None:
        self._session: TableSession = TableSession(
            game, auto_home=auto_home, score=score, network=network, four_colors=four_colors
        )
        for other in list(_tables):
            if other.game is game:  # tables on one game agree on what Undo takes back
                self._session._timeline = other._session._timeline
                self._session._show()
        self._still = Still(self._session._still)
        self._scene = self._session._scene
        super().__init__(_scene_text=json.dumps(self._scene), _still_name=self._still.name)
        self.on_msg(self._receive)
        _tables.add(self)
        if shell := get_ipython():
            shell.events.register("post_run_cell", _alert_stale_tables)

    @property
    def game(self) -> Game:
        """The game on the table."""
        return self._session.game

    def refresh(self) -> None:
        """Show the game as it is now. In Jupyter, the end of each cell does this too."""
        self._session._show()
        if self._publish():
            self._update_others()

    def _receive(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        try:
            self._session.handle(request)
            has_changed = self._publish()
        finally:
            self._answered = str(request.get("ticket", ""))
        if has_changed:  # after the answer, since the page refuses input until it has that
            self._update_others()

    def _publish(self) -> bool:
        """Send the scene, and say whether the game in it has changed."""
        before, self._scene = self._scene, self._session._scene
        self._scene_text = json.dumps(self._scene)
        return bool(self._scene["version"] != before["version"])

    def _update_others(self) -> None:
        _alert_stale_tables()
        self._still.update()

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """Add a still picture, for viewers that cannot run widgets."""
        if self._session._is_stale:
            self.refresh()
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return {**data, "image/svg+xml": self._still.draw()}, metadata

    def _ipython_display_(self) -> None:
        """Show the still picture apart, where it can be kept up to date."""
        data, metadata = self._repr_mimebundle_()
        del data["image/svg+xml"]
        display(data, metadata=metadata, raw=True)  # type: ignore[no-untyped-call]
        self._still.display()

    def __repr__(self) -> str:
        return f"<Table: {status_line(self.game, with_deal=True)}>"


def _alert_stale_tables(_cell: object = None) -> None:
    """Have each page that is behind its game ask for a new scene.

    A table whose output is gone has no page, and so costs no drawing.
    """
    for table in list(_tables):
        if table._session._is_stale:
            table.send("stale")
