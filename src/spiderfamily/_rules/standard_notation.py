"""FreeCell's standard notation: ``53``, ``6a``, ``a4`` and ``2h``.

Columns count from 1, cells are letters from ``a``, and ``h`` is the card's home.
Freecell Solver may add ``v`` and the number of cards, in hexadecimal.
"""

from __future__ import annotations

import re

from .._core.layout import Layout, View
from .._core.moves import Transfer
from .._core.words import column_of

STANDARD_MOVE = re.compile(r"(10|[0-9a-g])[->]?(10|[0-9a-h])(?:v([0-9a-f]{1,2}))?")


def standard_moves(position: Layout | View, text: str) -> list[Transfer]:
    """The moves, legal or not, that lower-case text could stand for, the longest first."""
    found = STANDARD_MOVE.fullmatch(text)
    if not found:
        return []
    sources, targets = _piles(position, found[1]), _piles(position, found[2])
    if not (sources and targets):
        return []
    most = len(position.piles[sources[0]].face_up) if found[2].isdigit() else 1
    counts = [int(found[3], 16)] if found[3] else range(max(most, 1), 0, -1)
    return [Transfer(sources[0], target, count) for count in counts for target in targets]


def _piles(position: Layout | View, name: str) -> range:
    columns, piles = len(position.tableau), len(position.piles)
    if name == "h":
        return range(piles - len(position.homes), piles)
    if name.isdigit():
        return range(columns)[int(name) - 1 : int(name)]
    return range(columns, columns + len(position.cells))[column_of(name) :][:1]
