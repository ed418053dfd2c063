"""Shorthand for writing the catalogue."""

from typing import Any

from ..pattern import Pattern
from ..ruleset import Ruleset

# The game that each was made from, by name.
PARENTS: dict[str, Ruleset] = {}


def add_game(
    games: list[Ruleset],
    name: str,
    parent: Ruleset,
    kind: type[Ruleset] = Ruleset,
    **changes: Any,
) -> Ruleset:
    """Add a game to a list, as a difference from its parent."""
    games.append(kind.based_on(parent, name=name, **changes))
    PARENTS[name] = parent
    return games[-1]


def grid(
    columns: int, height: int, face_down: int | list[int] = 0, **beside: Any
) -> Pattern:
    return Pattern.from_heights([height] * columns, face_down=face_down, **beside)
