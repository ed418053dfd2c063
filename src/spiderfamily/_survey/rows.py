"""A survey's rows, and the stamp that says what made them."""

from __future__ import annotations

import functools
import re
import zlib
from collections import Counter
from typing import NamedTuple

from .._core.deals import Deal
from .._core.errors import ParseError, quote
from .._core.json_text import check_version
from .._core.moves import Move, read_plain_move

VERSION = 3
SOLVER = "solver"
NO_KEY = "nokey"
WINS = ("solved", "won")
OUTCOMES = (*WINS, "unsolvable", "lost", "unknown")

_DIGEST = "[0-9a-f]{12}"
_DIGESTS = f"({_DIGEST})-({_DIGEST}|{SOLVER})"
_STAMP = re.compile(
    f"v1-{_DIGESTS}|v[23]-{_DIGESTS}-({_DIGEST}|{NO_KEY})-(outcomes|solutions)"
)
_VERSION = re.compile("v([0-9]{1,9})-")


class Row(NamedTuple):
    deal: Deal
    outcome: str
    moves: int
    states: int
    seconds: float
    solution: str = ""


class Tally:
    """The count of each outcome in some rows, and a sum that tells them from other rows."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.checksum = 0

    def add(self, row: Row) -> None:
        self.counts[row.outcome] += 1
        text = f"{row.deal} {row.outcome} {row.moves} {row.states} {row.solution}"
        self.checksum += zlib.crc32(text.encode())


class Setup(NamedTuple):
    """Digests of what a survey's results depend on. Every row of a file repeats them."""

    version: int
    rules: str
    player: str
    key: str = NO_KEY
    solutions: bool = False

    def may_follow(self, earlier: Setup) -> bool:
        """Whether resuming can lead from one stamp to the other in the same file."""
        same_play = (self.rules, self.player) == (earlier.rules, earlier.player)
        return (
            (same_play or self.version > earlier.version)
            and earlier.key in (self.key, NO_KEY)
            and self.solutions == earlier.solutions
        )

    def __str__(self) -> str:
        kept = "solutions" if self.solutions else "outcomes"
        return f"v{VERSION}-{self.rules}-{self.player}-{self.key}-{kept}"


def version_of(stamp: str) -> int | None:
    """The format's version, if the text starts as a stamp does."""
    start = _VERSION.match(stamp)
    return int(start[1]) if start else None


@functools.lru_cache(maxsize=16)
def parse_setup(stamp: str) -> Setup:
    if (version := version_of(stamp)) is not None:
        check_version(version, VERSION)
    if not (found := _STAMP.fullmatch(stamp)):
        raise ParseError(f"{quote(stamp)} is not a value for setup")
    if version == 1:
        return Setup(1, found[1], found[2])
    return Setup(version or VERSION, found[3], found[4], found[5], found[6] == "solutions")


def parse_solution(text: str) -> tuple[Move, ...]:
    return tuple(map(read_plain_move, text.split()))
