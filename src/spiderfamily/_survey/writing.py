"""Adding rows to a survey's CSV file, one survey at a time."""

from __future__ import annotations

import contextlib
import csv
import io
import itertools
import os
from collections.abc import Iterator, Mapping
from pathlib import Path

import filelock

from .._core.errors import InvalidArgumentError
from .._core.files import check_writable, replacing
from .reading import COLUMNS, COLUMNS_WITH_SOLUTIONS, Reader
from .rows import Row, Setup


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Make the file if it is new, and keep other surveys from writing to it.

    The system drops the lock when its holder dies. The empty lock file stays,
    since deleting it would let two later surveys each lock a different one.
    """
    if path.exists() and not path.is_file():
        raise InvalidArgumentError(
            f"{path}: a survey needs an ordinary file to resume from"
        )
    check_writable(path)
    path.open("ab").close()
    target = path.resolve()
    lock = filelock.FileLock(target.with_name(f".{target.name}.lock"))
    try:
        lock.acquire(timeout=0)
    except filelock.Timeout:
        raise InvalidArgumentError(
            f"{path}: another survey is writing to this file; wait for it to end"
        ) from None
    try:
        yield
    finally:
        lock.release()


class Writer:
    """Adds rows to a file that a `Reader` has gone through, in the file's own layout."""

    def __init__(self, reader: Reader, setup: Setup) -> None:
        self._path, self._stamp = reader.path, str(setup)
        ours = COLUMNS_WITH_SOLUTIONS if setup.solutions else COLUMNS
        columns = self._columns = reader.columns or ours
        self._separator = reader.separator
        # No cell is a user's text, so none needs quoting.
        fields = (*Row._fields, "setup")
        cells = [f"{{{fields.index(name)}}}" if name in ours else "" for name in columns]
        self._template = reader.separator.join(cells) + "\n"
        if reader.cut_off:
            os.truncate(self._path, self._path.stat().st_size - reader.cut_off)
        elif not reader.last_line.endswith(("\n", "\r")):
            self._append("\n")
        if not reader.columns:
            self._append(",".join(columns) + "\n")

    def write(self, row: Row) -> None:
        self._append(self._template.format(*row, self._stamp))

    def replace(self, rows: Mapping[int, Row]) -> None:
        """Put rows in place of those that start on these lines. Other cells are kept."""
        ours = {name: place for place, name in enumerate((*Row._fields, "setup"))}
        with (
            replacing(self._path) as new,
            self._path.open(encoding="utf-8", errors="surrogateescape", newline="") as old,
        ):
            numbered = enumerate(old, 1)
            for number, line in numbered:
                if row := rows.get(number):
                    lines = itertools.chain([line], (more for _, more in numbered))
                    cells = next(csv.reader(lines, delimiter=self._separator))
                    for place, name in enumerate(self._columns[: len(cells)]):
                        if name in ours:
                            cells[place] = str((*row, self._stamp)[ours[name]])
                    text = io.StringIO()
                    end = "\r\n" if line.endswith("\r\n") else "\n"
                    csv.writer(
                        text, delimiter=self._separator, lineterminator=end
                    ).writerow(cells)
                    line = text.getvalue()
                new.write(line.encode(errors="surrogateescape"))

    def _append(self, text: str) -> None:
        with self._path.open("ab") as file:
            file.write(text.encode())
