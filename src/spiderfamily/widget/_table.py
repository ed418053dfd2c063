"""The widget, which carries requests from the page and scenes back to it."""

from __future__ import annotations

import weakref
from typing import Any

import anywidget
import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import display

from .._core.errors import InvalidArgumentError
from .._game.game import Game, status_line
from .._render.canvas import Style
from .._rules.text.description import sections
from . import _page
from ._session import Session
from ._still import Still
from ._timeline import Timeline

_tables: weakref.WeakSet[Table] = weakref.WeakSet()


class Table(anywidget.AnyWidget):
    """Table(game, *, four_colors=False)

    A game to play with the mouse, by touch or from the keyboard.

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

    _esm = _page.script()
    _css = _page.FOLDER / "table.css"
    _scene = traitlets.Dict().tag(sync=True)
    _answered = traitlets.Unicode().tag(sync=True)  # the latest request's ticket
    _rules_text = traitlets.Tuple().tag(sync=True)
    _still_name = traitlets.Unicode().tag(sync=True)

    def __init__(self, game: Game, *, four_colors: bool = False) -> None:
        if not isinstance(game, Game):
            raise InvalidArgumentError(
                f"game: expected a Game, not a {type(game).__name__}"
            )
        # Tables on one game agree on what Undo takes back.
        shared = [table._session.timeline for table in list(_tables) if table.game is game]
        timeline = shared[0] if shared else Timeline(game)
        self._session: Session = Session(timeline, Style(four_colors=four_colors))
        self._still = Still(self._session.still)
        super().__init__(
            _scene=self._session.scene,
            _rules_text=[
                (name, " ".join(text)) for name, text in sections(game.rules).items()
            ],
            _still_name=self._still.name,
        )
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
        self._session.show()
        self._publish()

    def _receive(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        try:
            self._session.handle(request)
            self._publish()
        finally:
            self._answered = str(request.get("ticket", ""))

    def _publish(self) -> None:
        before, self._scene = self._scene, self._session.scene
        if self._scene["version"] != before["version"]:
            _alert_stale_tables()
            self._still.update()

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """Add a still picture, for viewers that cannot run widgets."""
        if self._session.is_stale:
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
        if table._session.is_stale:
            table.send("stale")
