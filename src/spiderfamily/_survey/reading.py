"""Reading a survey's CSV file, as it was written or as a spreadsheet saved it."""

from __future__ import annotations

import csv
import io
import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from .._core.deals import deal_number, is_microsoft
from .._core.errors import ParseError, SpiderFamilyError, located, quote
from .._core.files import as_text
from .rows import OUTCOMES, WINS, Row, Setup, Tally, parse_setup, parse_solution, version_of

COLUMNS = ("deal", "outcome", "moves", "states", "seconds", "setup")
COLUMNS_WITH_SOLUTIONS = (*COLUMNS[:-1], "solution", "setup")
LONGEST_LINE = 1000
LONGEST_LINE_WITH_SOLUTION = 10_000_000
_MOST_TITLE_LINES = 20
_HEADERS = (",".join(COLUMNS), ",".join(COLUMNS_WITH_SOLUTIONS))

# 1234, or with its thousands marked as in 1,234 or 1 234, or 1234.0.
_WHOLE = re.compile(
    r"([0-9]{1,30}|[1-9][0-9]{0,2}(?:[,.'\s\u2019][0-9]{3}){1,9})(?:[.,]0{1,2})?"
)
_DECIMAL = re.compile("[0-9]*[.,]?[0-9]+(e[-+]?[0-9]+)?")
_OPEN_QUOTE = re.compile(r'(^|[,;\t|])"')
_ROUNDED = re.compile(r"[0-9][.,]?[0-9]*e\+?[0-9]+")
# What may be left of each cell that we write, when a kill cuts its row short.
_STARTS = {
    "deal": "(ms?)?[0-9]*",
    **dict.fromkeys(("moves", "states"), "[0-9]*"),
    "outcome": "|".join(word[:n] for word in OUTCOMES for n in range(len(word) + 1)),
    "seconds": "([0-9][0-9.e-]*)?",
    "solution": "[a-z0-9>: ]*",
    "setup": "(v([123](-[0-9a-z-]*)?)?)?",
}


class Reader:
    """Goes through a file once. Its attributes then say how to add rows to the file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.separator = ","
        self.columns: tuple[str, ...] = ()  # none until a header is found
        self.encoding = "utf-8"
        self.line = 0
        self.row_start = 0  # the line on which the latest row starts
        self.cut_off = 0  # bytes at the end, of a row or header that was never finished
        self.last_line = "\n"

    def __iter__(self) -> Iterator[tuple[Setup, Row]]:
        # A note may be in any encoding; our own cells are ASCII.
        with (
            open(self.path, "rb") as stream,
            as_text(stream, errors="replace") as file,
            located(self.path),
        ):
            self.encoding = file.encoding
            lines = self._lines(file)
            self._read_header(lines)
            for line in lines:
                self.row_start = self.line
                try:
                    if found := self._read_row(line, lines):
                        yield found
                except (SpiderFamilyError, csv.Error) as error:
                    raise ParseError(f"line {self.line}: {error}") from None

    def _lines(self, file: TextIO) -> Iterator[str]:
        while True:
            has_solutions = "solution" in self.columns
            longest = LONGEST_LINE_WITH_SOLUTION if has_solutions else LONGEST_LINE
            if not (line := file.readline(longest + 2)):
                return
            self.line += 1
            if not self.columns and "\0" in line.strip("\0"):
                raise ParseError("the file is not text: save it as CSV")
            if len(line.rstrip("\r\n")) > longest:
                raise ParseError(
                    f"line {self.line}: a line has at most {longest} characters"
                )
            self.last_line = line
            yield line.replace("\0", " ")  # a power cut can leave zeros

    def _read_header(self, lines: Iterator[str]) -> None:
        titled = False
        filled = (line for line in lines if line.strip(',;" \t\r\n'))
        for line in itertools.islice(filled, _MOST_TITLE_LINES + 1):
            for _ in range(_MOST_TITLE_LINES):  # a quoted heading may hold line breaks
                if _OPEN_QUOTE.search(line) and line.count('"') % 2:
                    line += next(lines, "")
            for separator in ",;\t|":
                text = io.StringIO(line, newline="")
                cells = next(csv.reader(text, delimiter=separator, skipinitialspace=True))
                columns = tuple(cell.strip().lower() for cell in cells)
                if set(columns) >= set(COLUMNS):
                    if twice := [name for name in COLUMNS if columns.count(name) > 1]:
                        raise ParseError(
                            f"line {self.line}: two columns are called {twice[0]!r}"
                        )
                    self.separator, self.columns = separator, columns
                    return
            if not titled and any(header.startswith(line) for header in _HEADERS):
                self.cut_off = len(line)
                return
            titled = True
        if titled:
            raise ParseError(f"this is not a survey: it lacks the header {_HEADERS[0]!r}")

    def _read_row(self, line: str, lines: Iterator[str]) -> tuple[Setup, Row] | None:
        """None stands for a blank row, a note, a row of totals or a cut-off row."""
        cells = [cell.strip().lower() for cell in self._split(line, lines)]
        named = dict(zip(self.columns, cells, strict=False))
        try:
            return _parse(named)
        except SpiderFamilyError:
            if self._is_cut_off(line):
                self.cut_off = len(line)
            elif any(map(version_of, cells)) or (
                named.get("deal", "").isdigit() and named.get("outcome")
            ):
                raise
        return None

    def _split(self, line: str, lines: Iterator[str]) -> list[str]:
        if '"' not in line:
            return line.split(self.separator)

        def with_more() -> Iterator[str]:  # a quoted note may hold line breaks
            first = self.line
            yield line
            while more := next(lines, ""):  # `yield from` would close the lines too
                yield more
            self.line = first
            raise ParseError("a quotation mark is never closed")

        rows = csv.reader(with_more(), delimiter=self.separator, skipinitialspace=True)
        return next(rows)

    def _is_cut_off(self, line: str) -> bool:
        cells = line.rstrip(" ").split(self.separator)
        return (
            not line.endswith(("\n", "\r"))
            and len(cells) <= len(self.columns)
            and all(
                re.fullmatch(_STARTS.get(name, ""), cell)
                for name, cell in zip(self.columns, cells, strict=False)
            )
        )


def _parse(cells: dict[str, str]) -> tuple[Setup, Row]:
    setup = parse_setup(cells.get("setup", ""))
    outcome, seconds = cells.get("outcome", ""), cells.get("seconds", "")
    deal = cells.get("deal", "")
    if outcome not in OUTCOMES:
        raise ParseError(f"{quote(outcome)} is not a value for outcome")
    if not _DECIMAL.fullmatch(seconds):
        raise ParseError(f"{quote(seconds)} is not a value for seconds")
    row = Row(
        deal_number(deal if is_microsoft(deal) else _whole(cells, "deal")),
        outcome,
        _whole(cells, "moves"),
        _whole(cells, "states"),
        float(seconds.replace(",", ".")),
        " ".join(cells.get("solution", "").split()) if setup.solutions else "",
    )
    if setup.solutions and outcome in WINS:
        found = len(parse_solution(row.solution))
        if found != row.moves:
            raise ParseError(f"the solution has {found} moves, but should have {row.moves}")
    return setup, row


def _whole(cells: dict[str, str], name: str) -> int:
    text = cells.get(name, "")
    if text.isascii() and text.isdigit() and len(text) <= 30:
        return int(text)
    if found := _WHOLE.fullmatch(text):
        return int(re.sub("[^0-9]", "", found[1]))
    rounded = ": a spreadsheet rounded it, so import that column as text"
    raise ParseError(
        f"{quote(text)} is not a value for {name}"
        + (rounded if _ROUNDED.fullmatch(text) else "")
    )


def first_rows(path: Path, count: int, checksum: int | None = None) -> Iterator[Row]:
    """Read a survey's rows again, if they are still the ones that it counted."""

    def rows() -> Iterator[Row]:
        return (row for _, row in itertools.islice(Reader(path), count))

    tally = Tally()
    for row in rows():
        tally.add(row)
    if tally.counts.total() != count or checksum not in (None, tally.checksum):
        raise ParseError(
            f"{path}: the file has changed since this survey was made; "
            "load_survey opens it as it is now"
        )
    return rows()
