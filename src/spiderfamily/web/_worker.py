"""The Python that a static page's Web Worker runs."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Callable

from .._core.errors import SpiderFamilyError
from .._game.game import Game
from .._rules.games.registry import get_ruleset
from .._rules.ruleset import Ruleset
from .._saves.documents import from_dict
from ._session import TableSession


def start(settings: str, is_cancelled: Callable[[], bool]) -> Callable[[str], str]:
    """Open the saved game, or else the linked deal. Return what answers each message."""
    given = json.loads(settings)
    games = [
        get_ruleset(entry) if isinstance(entry, str) else from_dict(entry, Ruleset)
        for entry in given["games"]
    ]
    rules, fault = next((r for r in games if r.name == given["game"]), games[0]), ""
    if given["game"] not in (None, rules.name):
        fault = "The link is for a game that this page does not have."
    try:
        game = Game(rules, None if fault else given["deal"])
    except SpiderFamilyError:
        game, fault = (
            Game(rules),
            "The link's deal number is not one, so here is another deal.",
        )
    session = TableSession(game, games=games)
    session._is_cancelled = is_cancelled
    if fault:
        session._show(fault, refused=True)
    elif given["save"]:
        with contextlib.suppress(SpiderFamilyError):  # as from a newer release
            session.restore(given["save"])

    def answer(message: str) -> str:
        reply = session.handle(json.loads(message))
        return json.dumps(reply | {"save": session.dumps()})

    return answer
