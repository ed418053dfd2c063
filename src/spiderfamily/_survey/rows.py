"""A survey's rows, and the CSV file that they stream to."""

from __future__ import annotations

import contextlib
import csv
import itertools
import os
import re
from collections.abc import Callable, Generator, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from .._checks import deal_number
from .._errors import ParseError, SpiderFamilyError, located, quote
from .._saves.api import check_version

VERSION = 1
_COLUMNS = ("deal", "outcome", "moves", "states", "seconds", "setup")
_HEADER = ",".join(_COLUMNS)
_MOST_TITLE_LINES = 20
_FORMS = {
    "setup": re.compile(r"v[0-9]+-\w+-.*"),
    "outcome": re.compile("solved|unsolvable|unknown|won|lost"),
    "deal": re.compile("[0-9]+"),
    "moves": re.compile("[0-9]+"),
    "states": re.compile("[0-9]+"),
    "seconds": re.compile("[0-9]*[.,]?[0-9]+(e[-+]?[0-9]+)?"),
}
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


class _Shape(NamedTuple):
    """How a file is laid out, which a spreadsheet may have changed."""

    separator: str
    columns: tuple[str, ...]


def _lines(path: Path) -> Generator[tuple[int, str], None, None]:
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        for number, line in enumerate(
            iter(lambda: file.readline(_LONGEST_LINE + 1), ""), 1
        ):
            if len(line) > _LONGEST_LINE:
                raise ParseError(
                    f"line {number}: a line has at most {_LONGEST_LINE} characters"
                )
            if line.strip(",; \t\n"):
                yield number, line.replace("\0", " ")


def _cells(line: str, separator: str) -> tuple[str, ...]:
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return tuple(cell.strip().lower() for cell in cells)


def _read_header(lines: Iterator[tuple[int, str]]) -> _Shape | None:
    """None means a file that was cut off before its header ended."""
    titled = False
    for _, line in itertools.islice(lines, _MOST_TITLE_LINES + 1):
        if not titled and _HEADER.startswith(line):
            return None
        for separator in ",;\t":
            columns = _cells(line, separator)
            if set(columns) >= set(_COLUMNS) and line.endswith("\n"):
                return _Shape(separator, columns)
        titled = True
    if titled:
        raise ParseError(f"this is not a survey: it lacks the header {_HEADER!r}")
    return None


def read_rows(path: Path, setup: Setup) -> Iterator[tuple[int, Row]]:
    """Each whole row with its line number. A last line that was cut off is passed over."""
    with located(path), contextlib.closing(_lines(path)) as lines:
        shape = _read_header(lines)
        for number, line in lines:
            if shape and line.endswith("\n"):
                try:
                    cells = dict(
                        zip(shape.columns, _cells(line, shape.separator), strict=False)
                    )
                    yield number, _parse(cells, setup)
                except SpiderFamilyError as error:
                    raise ParseError(f"line {number}: {error}") from None


def _parse(cells: dict[str, str], setup: Setup) -> Row:
    for name, form in _FORMS.items():
        if not form.fullmatch(cells.get(name, "")):
            raise ParseError(f"{quote(cells.get(name, ''))} is not a value for {name}")
    version, rules, player = cells["setup"][1:].split("-", 2)
    check_version(int(version), VERSION)
    if (rules, player) != setup:
        other = "under other rules" if rules != setup.rules else "by another player"
        raise ParseError(f"this survey was made {other}; choose a new file")
    return Row(
        deal_number(cells["deal"]),
        cells["outcome"],
        int(cells["moves"]),
        int(cells["states"]),
        float(cells["seconds"].replace(",", ".")),
    )


@contextlib.contextmanager
def appending(path: Path, setup: Setup) -> Iterator[Callable[[Iterable[Row]], None]]:
    """Add rows to a new file, or to one that `read_rows` has accepted."""
    with open(path, "a+b") as file:
        with contextlib.closing(_lines(path)) as lines:
            shape = _read_header(lines)
        start = file.seek(max(0, file.seek(0, os.SEEK_END) - 4 * _LONGEST_LINE))
        tail = file.read()
        file.truncate(start + max(tail.rfind(b"\n"), tail.rfind(b"\r")) + 1)
        if shape is None:
            shape = _Shape(",", _COLUMNS)
            file.write(f"{_HEADER}\n".encode())
        # No cell is a user's text, so none needs quoting.
        cells = [f"{{{_COLUMNS.index(c)}}}" if c in _COLUMNS else "" for c in shape.columns]
        template, stamp = shape.separator.join(cells) + "\n", str(setup)

        def write(rows: Iterable[Row]) -> None:
            file.write("".join(template.format(*row, stamp) for row in rows).encode())
            file.flush()

        yield write
