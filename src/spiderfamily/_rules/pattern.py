"""The order in which the first cards are dealt."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from itertools import accumulate, islice

import attrs

from .._cards import Card
from .._checks import whole_number
from .._errors import InvalidRulesetError, quote
from .._layout import Layout, new_layout, new_pile
from .._words import MAX_COLUMNS, letter
from .deck import MAX_CARDS


def _at_most(limit: int, field: str, what: str, values: object) -> list[object]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise InvalidRulesetError(f"{field}: expected a list, not {quote(values)}")
    items = list(islice(values, limit + 1))
    if len(items) > limit:
        raise InvalidRulesetError(f"{field}: there may be at most {limit} {what}")
    return items


def _rows(value: Iterable[str]) -> tuple[str, ...]:
    rows = []
    for row in _at_most(MAX_CARDS, "pattern.rows", "rows", value):
        if not isinstance(row, str) or row.strip("UuDd."):
            raise InvalidRulesetError(
                f"pattern.rows: {quote(row)} is not a row: write U (face up), "
                "D (face down) or . (no card) for each column"
            )
        rows.append(row.upper())
    width = max(map(len, rows), default=0)
    if not 1 <= width <= MAX_COLUMNS:
        raise InvalidRulesetError(
            f"pattern: a game has 1 to {MAX_COLUMNS} columns, not {width}"
        )
    padded = tuple(row.ljust(width, ".") for row in rows)
    for column, marks in enumerate(zip(*padded, strict=True)):
        if "UD" in "".join(marks).replace(".", ""):
            raise InvalidRulesetError(
                f"pattern: column {letter(column)} is dealt a face-down card "
                "on a face-up one"
            )
    return padded


def _slots(rows: tuple[str, ...]) -> tuple[tuple[int, str], ...]:
    """The column and mark of each card, in dealing order."""
    return tuple([slot for row in rows for slot in enumerate(row) if slot[1] != "."])


def dealing_order(rows: tuple[str, ...]) -> object:
    return len(rows[0]), _slots(rows)


def _counts(field: str, values: Iterable[int]) -> list[int]:
    return [
        whole_number(field, value, 0, MAX_CARDS, InvalidRulesetError)
        for value in _at_most(MAX_COLUMNS, field, "columns", values)
    ]


@attrs.frozen(cache_hash=True)
class Pattern:
    """The dealing order. The cards left over are the stock.

    Each row is one pass from the left, with a mark for each column: ``U`` for
    a face-up card, ``D`` for a face-down one and ``.`` for none.

    >>> pattern = sf.Pattern([".DD", "..D", "UUU"])
    >>> pattern.heights, pattern.face_down
    ((1, 2, 3), (0, 1, 2))
    """

    rows: tuple[str, ...] = attrs.field(converter=_rows, eq=dealing_order)

    @staticmethod
    def from_heights(
        heights: Iterable[int], *, face_down: int | Iterable[int] = 0
    ) -> Pattern:
        """Deal row by row until each column has its height.

        `face_down` is how many cards are hidden in each column: one number for
        all of them, or a list from the left, which may stop short.

        >>> sf.Pattern.from_heights([7] * 7, face_down=[3] * 4) == sf.SCORPION.pattern
        True
        """
        sizes = _counts("pattern.heights", heights)
        hidden = _counts(
            "pattern.face_down",
            face_down if isinstance(face_down, Iterable) else [face_down] * len(sizes),
        )
        if len(hidden) > len(sizes):
            raise InvalidRulesetError(
                f"pattern.face_down: {len(hidden)} numbers for {len(sizes)} columns"
            )
        hidden += [0] * (len(sizes) - len(hidden))
        columns = []
        for column, (size, down) in enumerate(zip(sizes, hidden, strict=True)):
            if down > size:
                raise InvalidRulesetError(
                    f"pattern.face_down: column {letter(column)} cannot hide "
                    f"{down} of its {size} cards"
                )
            columns.append(("D" * down + "U" * (size - down)).ljust(max(1, *sizes), "."))
        return Pattern(map("".join, zip(*columns, strict=True)))

    @property
    def columns(self) -> int:
        """How many columns there are."""
        return len(self.rows[0])

    @property
    def heights(self) -> tuple[int, ...]:
        """How many cards each column is dealt."""
        return tuple(len(m) - m.count(".") for m in zip(*self.rows, strict=True))

    @property
    def face_down(self) -> tuple[int, ...]:
        """How many of each column's cards are dealt face down."""
        return tuple(marks.count("D") for marks in zip(*self.rows, strict=True))


@functools.lru_cache(maxsize=64)
def _gathering(rows: tuple[str, ...]) -> tuple[list[int], list[tuple[int, int, int]]]:
    """The dealt cards' turns sorted by column, and where each pile starts, turns, ends."""
    slots = _slots(rows)
    turns = sorted(range(len(slots)), key=lambda turn: slots[turn][0])
    pattern = Pattern(rows)
    starts = accumulate(pattern.heights, initial=0)
    piles = zip(starts, pattern.face_down, pattern.heights, strict=False)
    return turns, [(start, start + down, start + size) for start, down, size in piles]


def lay_out(pattern: Pattern, cards: list[Card]) -> Layout:
    """Deal the cards, first card first."""
    turns, bounds = _gathering(pattern.rows)
    dealt = tuple([cards[turn] for turn in turns])
    piles = [new_pile(dealt[start:up], dealt[up:end]) for start, up, end in bounds]
    return new_layout(tuple(piles), tuple(cards[len(turns) :]), ())
