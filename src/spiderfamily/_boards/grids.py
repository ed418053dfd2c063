"""Lines of cards read as a table whose columns run down the page."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from .._core.errors import ParseError, located, quote
from .._core.words import counted, letter
from .line_reader import Row
from .slots import Column, is_gap, parse_slot

_WORD = re.compile(r"[^\s,;|]+")
_DELIMITER = re.compile(r"[\t,;|]")
_WIDE_SPACE = re.compile(r"\s\s")
_NARROWEST = 3  # a card and a space

_Cells = list[tuple[int, str]]  # each word of a line, with its column


class UnclearTableError(ParseError):
    """The lines do make a table, but do not show which column some card is in."""


def read_down(
    rows: Sequence[Row], columns: int, header: Row | None, dealt: Sequence[int] = ()
) -> list[Column]:
    """The columns of a table. `header` is a line with one word over each.

    `dealt` is how many cards each column starts the game with.

    Raises:
        ParseError: If a card is in no column, or has a gap above it.
    """
    rows = [row for row in rows if row.words]
    placed = (
        _by_delimiters(rows, columns, header)
        or _by_order(rows, columns, header, dealt)
        or _by_position(rows, columns, header)
    )
    piles = _piles(rows, placed, columns)
    for column, pile in enumerate(piles):
        if pile and pile[-1].down and pile[-1].card:
            raise ParseError(
                f"column {letter(column)} ends in a face-down card: was a line broken "
                "in two?"
            )
    return piles


def _piles(rows: Sequence[Row], placed: list[_Cells], columns: int) -> list[Column]:
    piles: list[Column] = [()] * columns
    for place, (row, cells) in enumerate(zip(rows, placed, strict=True)):
        with located(f"line {row.number}"):
            for column, word in cells:
                if is_gap(word):
                    continue
                if not 0 <= column < columns:
                    raise ParseError(
                        f"{word} lies outside the {counted(columns, 'column')}"
                    )
                if len(piles[column]) != place:
                    fault = (
                        "has a gap above it" if len(piles[column]) < place else "is extra"
                    )
                    raise ParseError(
                        f"{word} {fault} in column {letter(column)}: "
                        "line the cards up, or write -- for each gap"
                    )
                piles[column] += (parse_slot(word),)
    return piles


def _by_delimiters(
    rows: Sequence[Row], columns: int, header: Row | None
) -> list[_Cells] | None:
    """Cells as a spreadsheet or a Markdown table has them, if the lines are such."""
    lines = [row.text for row in (header, *rows) if row]
    table = [[field.split() for field in _DELIMITER.split(line)] for line in lines]
    if any(len(words) > 1 for fields in table for words in fields) or not any(
        map(_DELIMITER.search, lines)
    ):
        return None
    bare = [line for line in lines if not _DELIMITER.search(line)]
    if any(line[0].isspace() for line in bare) or any(
        "    " in x for x in lines if "\t" in x
    ):
        return None  # spaces may stand for some of the tabs
    placed = [
        [(i, words[0]) for i, words in enumerate(fields) if words] for fields in table
    ]
    widths = [len(fields) for fields in table[bool(header) :]]
    is_padded = any(not fields[-1] for fields in table[bool(header) :])
    for row, (above, width) in zip(rows[1:], pairwise(widths), strict=True):
        if width > above or (is_padded and width != above):
            raise ParseError(
                f"line {row.number} has {counted(width, 'cell')} and the one above has "
                f"{above}: was a line broken in two?"
            )
    if header:
        margin = placed.pop(0)[0][0]
    elif all(len(fields) == columns + 2 and not fields[0] for fields in table):
        margin = 1
    else:
        margin = max(0, min(placed[0][0][0], placed[0][-1][0] + 1 - columns))
    return [[(i - margin, word) for i, word in cells] for cells in placed]


def _words(row: Row) -> list[re.Match[str]]:
    # A suit symbol may be followed by a variation selector, which takes no room.
    return list(_WORD.finditer(re.sub("[\ufe0e\ufe0f]", "", row.text).expandtabs()))


def _by_order(
    rows: Sequence[Row], columns: int, header: Row | None, dealt: Sequence[int]
) -> list[_Cells] | None:
    """Cells by their order alone, if each line has a word for every column still going.

    A short line may also be taken from the left, if nothing in it looks like a gap and
    either gaps are written out, or the result has the shape of the deal.
    """
    going, placed, is_sure = list(range(columns)), [], True
    margin = min((_words(row)[0].start() for row in (header, *rows) if row), default=0)
    for row in rows:
        words = _words(row)
        if len(words) == len(going) and not any(is_gap(word[0]) for word in words):
            cells = [(i, word[0]) for i, word in zip(going, words, strict=True)]
        elif len(words) >= columns or _is_packed(words, margin):
            cells = list(enumerate(word[0] for word in words))
            is_sure &= len(words) >= columns
        else:
            return None
        placed.append(cells)
        going = [column for column, word in cells if not is_gap(word)]
    heights = Counter(i for cells in placed for i, word in cells if not is_gap(word))
    has_marks = any(is_gap(word) for cells in placed for _, word in cells)
    is_dealt = [heights[column] for column in range(columns)] == list(dealt)
    return placed if is_sure or has_marks or is_dealt else None


def _by_position(rows: Sequence[Row], columns: int, header: Row | None) -> list[_Cells]:
    """Cells by where they lie. Each must be exactly under one of the first line's."""
    lines = list(map(_words, rows))
    if not lines:
        return []
    with located(f"line {rows[0].number}"):
        top = _first_row(lines[0], columns, _words(header) if header else None)
    placed = []
    for row, words in zip(rows, lines, strict=True):
        with located(f"line {row.number}"):
            under = [_under(lines[0], word) for word in words]
            pairs = zip(under, words, strict=True)
            placed.append([(top[i] if top else i, word[0]) for i, word in pairs])
    _piles(rows, placed, columns)
    if not top:
        raise UnclearTableError(
            f"line {rows[0].number}: it is not clear which columns are empty: "
            "write -- for each"
        )
    # Web pages squeeze spaces together, people leave them out, and tabs have no one width.
    is_tight = any(b.start() - a.start() <= _NARROWEST for a, b in pairwise(lines[0]))
    shows_gaps = [
        bool(_WIDE_SPACE.search(r.text[lines[0][0].start() :].rstrip())) for r in rows
    ]
    for row, words, above, is_wide in zip(
        rows, lines, [columns, *map(len, lines)], shows_gaps, strict=False
    ):
        may_be_squeezed = is_tight and not (is_wide if len(words) > 1 else any(shows_gaps))
        if len(words) < above and (may_be_squeezed or "\t" in row.text):
            raise UnclearTableError(
                f"line {row.number} does not show which columns it skips: "
                "write -- for each gap, even at the end of the line"
            )
    return placed


def _is_packed(words: list[re.Match[str]], margin: int) -> bool:
    """Whether no space before a word is wide enough to be a missing card."""
    ends = [margin - 1, *(word.end() for word in words)]
    return all(w.start() - end <= _NARROWEST for w, end in zip(words, ends, strict=False))


def _under(above: list[re.Match[str]], word: re.Match[str], is_header: bool = False) -> int:
    """Which of the words above starts or ends with this one. A heading may be centred."""
    over = [
        index
        for index, other in enumerate(above)
        if (shift := (other.start() - word.start()) * (other.end() - word.end())) == 0
        or (is_header and shift < 0)
    ]
    if len(over) != 1:
        raise ParseError(
            f"{quote(word[0])} is not under one column: "
            "line the cards up, or write -- for each gap"
        )
    return over[0]


def _first_row(
    words: list[re.Match[str]], columns: int, header: list[re.Match[str]] | None
) -> list[int]:
    """The column of each word of the first line, or none if that is not plain."""
    if len(words) >= columns:
        return list(range(len(words)))
    if header:
        is_spread = header[-1].start() - header[0].start() >= _NARROWEST * (columns - 1)
        return [_under(header, word, is_header=True) for word in words] if is_spread else []
    # Columns are evenly spaced, and lined up on the left or on the right.
    edges = max([w.start() for w in words], [w.end() for w in words], key=_common_step)
    step, width, first = _common_step(edges), edges[-1] - edges[0], words[0]
    pitches = [
        pitch
        for pitch in range(_NARROWEST, step + 1)
        if step % pitch == 0
        and 0 in (first.start() % pitch, first.end() % pitch)
        and first.start() // pitch + width // pitch < columns
    ]
    if len(pitches) != 1:
        return []
    return [first.start() // pitches[0] + (edge - edges[0]) // pitches[0] for edge in edges]


def _common_step(edges: list[int]) -> int:
    return math.gcd(*(edge - edges[0] for edge in edges))
