"""Moves as the kernel's planner takes and gives them."""

from __future__ import annotations

from collections.abc import Iterable

from ..._core.moves import DEAL, Move, Transfer
from ..._rules.movegen import TRANSFERS


def from_bytes(line: bytes) -> tuple[Move, ...]:
    moves: list[Move] = []
    for start in range(0, len(line), 4):
        source, target, count, draws = line[start : start + 4]
        moves += [*[DEAL] * draws, TRANSFERS[source, target, count] if count else DEAL]
    return tuple(moves)


def to_bytes(moves: Iterable[Move]) -> bytes:
    return b"".join(
        bytes([m.source, m.target, m.count, 0] if isinstance(m, Transfer) else 4)
        for m in moves
    )
