"""Opening a survey that was made before."""

from __future__ import annotations

import functools
from pathlib import Path

from .._core.errors import ParseError
from .._core.files import StrPath
from .reading import Reader, first_rows
from .result import Survey, from_counts
from .rows import Row, Setup, Tally


def load_survey(path: StrPath) -> Survey:
    """Open a survey's file, without playing a deal or changing the file.

    The survey may be finished, cut short or still running, and from any release.
    It is named after the file.

    >>> result = sf.survey(sf.SCORPION, range(1, 101), path="hundred.csv", jobs=1)
    >>> print(sf.load_survey("hundred.csv"))
    hundred: 11 of 100 won (95% interval 6.3% to 18.6%), 89 unsolvable, 0 unknown

    Raises:
        ParseError: Naming the line at fault.
        OSError: If the file cannot be read.
    """
    reader = Reader(Path(path).absolute())
    tally = Tally()
    kept: list[Row] = []
    once = not reader.path.is_file()  # a pipe cannot be read again
    last: Setup | None = None
    for setup, row in reader:
        if last and setup != last and not setup.may_follow(last):
            raise ParseError(
                f"{reader.path}: line {reader.line}: the rows from here on were made by "
                "another survey; give each survey a file of its own"
            )
        last = setup
        tally.add(row)
        if once:
            kept.append(row)
    if not reader.columns:
        raise ParseError(f"{reader.path}: the file is empty, or ends within its header")
    rows = (
        kept.copy
        if once
        else functools.partial(
            first_rows, reader.path, tally.counts.total(), tally.checksum
        )
    )
    has_solutions = last.solutions if last else "solution" in reader.columns
    return from_counts(reader.path.stem, tally.counts, rows, has_solutions)
