"""A survey's rows, and the CSV file that they stream to."""

from __future__ import annotations

import contextlib
import csv
import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from .._checks import deal_number
from .._errors import ParseError, located, quote
from .._saves.api import check_version

VERSION = 1
_HEADER = "deal,outcome,moves,states,seconds,setup"
_OUTCOMES = ("solved", "unsolvable", "unknown", "won", "lost")
_LONGEST_LINE = 1000


class Row(NamedTuple):
    deal: int
    outcome: str
    moves: int
    states: int
    seconds: float


class Setup(NamedTuple):
    """Digests of what a survey's results depend on. Every row of a file repeats them."""

    rules: str
    player: str

    def __str__(self) -> str:
        return f"v{VERSION}-{self.rules}-{self.player}"


def read_rows(path: Path, setup: Setup) -> Iterator[tuple[int, Row]]:
    """Each whole row with its line number. A last line that was cut off is passed over."""
    with open(path, encoding="utf-8-sig", errors="replace") as file, located(path):
        started, expected = False, str(setup)
        for number, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE), ""), 1):
            whole = line.endswith("\n")
            try:
                if len(line) == _LONGEST_LINE:
                    raise ParseError(f"a line has fewer than {_LONGEST_LINE} characters")
                cells = [
                    cell.strip() for cell in next(csv.reader([line.replace("\0", " ")]))
                ]
                if not any(cells):
                    continue
                if not started:
                    _check_header(",".join(cells).lower(), whole)
                    started = True
                elif whole:
                    yield number, _parse(cells, setup, expected)
            except ValueError as error:
                raise ParseError(f"line {number}: {error}") from None


def _check_header(header: str, whole: bool) -> None:
    if header != _HEADER and (whole or not _HEADER.startswith(header)):
        raise ParseError(f"a survey starts with {_HEADER!r}, not {quote(header)}")


def _parse(cells: list[str], setup: Setup, expected: str) -> Row:
    if len(cells) != len(Row._fields) + 1:
        raise ParseError(f"expected {len(Row._fields) + 1} values, not {len(cells)}")
    deal, outcome, moves, states, seconds, made_under = cells
    if made_under.lower() != expected:
        match = re.fullmatch(r"v([0-9]+)-(\w+)-.*", made_under.lower())
        if not match:
            raise ParseError(f"{quote(made_under)} is not a survey's setup")
        check_version(int(match[1]), VERSION)
        other = "under other rules" if match[2] != setup.rules else "by another player"
        raise ParseError(f"this survey was made {other}; choose a new file")
    if outcome.lower() not in _OUTCOMES:
        raise ParseError(f"{quote(outcome)} is not an outcome")
    return Row(deal_number(deal), outcome.lower(), int(moves), int(states), float(seconds))


@contextlib.contextmanager
def appending(path: Path, setup: Setup) -> Iterator[Callable[[Iterable[Row]], None]]:
    """Add rows to a new file, or to one that `read_rows` has accepted."""
    with open(path, "a+b") as file:
        start = file.seek(max(0, file.seek(0, os.SEEK_END) - 4 * _LONGEST_LINE))
        tail = file.read()
        kept = tail[: max(tail.rfind(b"\n"), tail.rfind(b"\r")) + 1]
        file.truncate(start + len(kept))
        if not start and not kept.decode("utf-8-sig", "replace").strip(", \t\r\n"):
            file.write(f"{_HEADER}\n".encode())

        def write(rows: Iterable[Row]) -> None:
            # No cell is a user's text, so none needs quoting.
            end = f",{setup}\n"
            file.write("".join(",".join(map(str, row)) + end for row in rows).encode())
            file.flush()

        yield write
