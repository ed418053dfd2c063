"""Whether a board without labels has a line for each column, or columns that run down.

Many texts can be cut into columns both ways. A wrong guess would be a wrong
board with all the right cards, which nothing later could catch. So a reading
is taken only on evidence, and otherwise the user is asked to mark the board.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from .._core.errors import ParseError
from .._core.words import counted, letter
from .._rules.interface import tables_of
from .._rules.pattern import covers_cards
from .._rules.ruleset import Ruleset
from .grids import UnclearTableError, read_down
from .line_reader import Draft, Row
from .slots import Column, covers_a_card, is_gap, opening, turn_unknowns

_CHANCE = 8  # more cards than this seldom lie in order by luck alone


def read_under_header(rows: list[Row], header: Row, rules: Ruleset | None) -> list[Column]:
    """The columns of a board that is marked as running down."""
    dealt = list(map(len, opening(rules).tableau)) if rules else ()
    return read_down(rows, len(header.words), header, dealt)


def read_unlabelled(draft: Draft, rules: Ruleset) -> list[Column]:
    """The columns of a board that has no letters beside them or above them."""
    columns = rules.pattern.columns
    written = [row for row in draft.rows if not row.blank]
    dealt = [len(column) for column in opening(rules).tableau]
    lines = _one_line_a_column(draft.rows, columns)
    across = [row.slots for row in lines or written]
    across += [()] * (columns - len(across))
    if any(row.slots and any(map(is_gap, row.words)) for row in written):
        return read_down(written, columns, None, dealt)
    heights = [sum(len(row.slots) > i for row in written) for i in range(columns)]
    if lines and _has_blank_between(lines) and not _has_holes(written) and heights != dealt:
        return across
    try:
        if not written or any(row.colon or not row.slots for row in written):
            raise ParseError("a line is marked as a column")
        down = read_down(written, columns, None, dealt)
    except UnclearTableError as error:
        if not (lines and _is_packed_left(written)):
            raise ParseError(
                f"{error}, or ':' before each line if the columns run across"
            ) from None
        down = [
            tuple(row.slots[i] for row in written if row.slots[i:]) for i in range(columns)
        ]
    except ParseError as error:
        if lines and _may_be_a_spoilt_table(rules, written, across, len(draft.stock or ())):
            raise ParseError(
                f"{error}; if the columns run across, start each line with ':'"
            ) from None
        if lines:
            return across
        raise ParseError(
            f"the game has {counted(columns, 'column')}, but the board has "
            f"{counted(len(written), 'column line')} and "
            f"{counted(len(draft.rows) - len(written), 'blank line')}: {_marks(columns)}"
        ) from None
    stock = len(draft.stock or ())
    across_fits = len(across) == columns and _could_arise(rules, across, stock)
    down_fits = _could_arise(rules, down, stock)
    across_dealt = across_fits and list(map(len, across)) == dealt
    down_dealt = down_fits and list(map(len, down)) == dealt
    if any(len(left) < len(right) for left, right in pairwise(down)):
        # There are gaps, which a line for each column has no use for.
        if down_fits or not (lines and across_fits):
            return down
    elif down_dealt and not across_dealt:
        return down
    elif not lines:
        if down_fits and not across_fits:
            return down
    elif across_fits and not down_dealt:
        # Play builds cards on each other, and only along the real columns.
        lead = _built(rules, across) - _built(rules, down)
        if (
            across_dealt
            or (lead > 0 and draft.headed)
            or (lead > -_CHANCE and not down_fits)
        ):
            return across
    raise ParseError(
        f"it is not clear whether the columns run across or down: {_marks(columns)}"
    )


def _has_holes(rows: list[Row]) -> bool:
    """Whether some card is set further along its line than a list would set it."""
    texts = [row.text.rstrip(" \t,;|") for row in rows if not row.colon]
    gaps = [len(gap) for text in texts for gap in re.findall(r"(?<=\S) +(?=\S)", text)]
    margins = [len(text) - len(text.lstrip(" ")) for text in texts]
    return any(re.search(r"^\t|[\t,;|] *[\t,;|]", text) for text in texts) or any(
        sizes and max(sizes) - min(sizes) > 2 for sizes in (gaps, margins)
    )


def _may_be_a_spoilt_table(
    rules: Ruleset, rows: list[Row], across: list[Column], stock: int
) -> bool:
    """Whether lines that make no table may have been one, before a slip or a line break."""
    if any(row.colon for row in rows):
        return False
    is_spread = any(re.search(r"\S(\s\s|\s*[\t|])", row.text.strip()) for row in rows)
    return _has_holes(rows) or (is_spread and not _could_arise(rules, across, stock))


def _is_packed_left(rows: list[Row]) -> bool:
    return all(" ".join(row.words) == row.text.strip() for row in rows)


def _marks(columns: int) -> str:
    return (
        "start each column's line with ':', even an empty one's, or, if the columns "
        f"run down, put a line of their letters (a to {letter(columns - 1)}) above them "
        "and write -- for each gap"
    )


def _one_line_a_column(rows: list[Row], columns: int) -> list[Row]:
    """The lines that stand for the columns, or none if their number is wrong.

    Blank lines are empty columns, unless the other lines are enough.
    """
    written = [row for row in rows if not row.blank]
    if len(written) == columns:
        return written
    if len(rows) == columns - 1 and rows and rows[-1].blank:
        return [*rows, rows[-1]]  # an editor has dropped the last blank line's end
    if len(rows) >= columns and all(row.blank for row in rows[columns:]):
        return rows[:columns]
    return []


def _has_blank_between(lines: list[Row]) -> bool:
    filled = [index for index, row in enumerate(lines) if not row.blank]
    return bool(filled) and filled[-1] - filled[0] >= len(filled)


def _built(rules: Ruleset, tableau: Sequence[Column]) -> int:
    """How many cards lie on one that they could have been built on."""
    return sum(
        tables_of(rules).builds_on(over.card, under.card)
        for column in tableau
        for under, over in pairwise(column)
        if over.card
    )


def _could_arise(rules: Ruleset, tableau: Sequence[Column], stock: int) -> bool:
    """Whether play from a deal could give these columns, by a few quick tests."""
    start = opening(rules)
    tableau = turn_unknowns(tableau, rules)
    most_hidden = max(sum(slot.down for slot in column) for column in start.tableau)
    rounds = max(0, -((stock - len(start.stock)) // len(tableau)))  # of the stock, so far
    tables = tables_of(rules)
    for column, dealt in zip(tableau, start.tableau, strict=True):
        hidden = sum(slot.down for slot in column)
        if hidden > most_hidden or (column and column[-1].down):
            return False
        if covers_a_card(column) and not covers_cards(rules.pattern):
            return False
        # Where only runs move, a card past the dealt ones was built on or dealt on.
        added = column[max(len(dealt) - 1, hidden) :]
        unbuilt = sum(
            not tables.builds_on(over.card, under.card)
            for under, over in pairwise(added)
            if under.card and over.card
        )
        if not tables.lifts_freely and unbuilt > rounds:
            return False
    return True
