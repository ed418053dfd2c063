"""The order in which the first cards are dealt."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable
from itertools import islice, zip_longest

import attrs

from .._core.cards import Card, Rank
from .._core.checks import whole_number
from .._core.errors import InvalidRulesetError, quote
from .._core.pickling import PickledByName, public
from .._core.piles import Pile, all_cards, new_pile, pile_of
from .._core.words import MAX_COLUMNS, letter
from .deck import MAX_CARDS, to_flag

_FROM_THE_RIGHT = "<"
_ROW = re.compile(r"<?[UD.]*(\|[UD.]*){0,2}", re.IGNORECASE)


def _at_most(limit: int, field: str, what: str, values: object) -> list[object]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise InvalidRulesetError(f"{field}: expected a list, not {quote(values)}")
    items = list(islice(values, limit + 1))
    if len(items) > limit:
        raise InvalidRulesetError(f"{field}: there may be at most {limit} {what}")
    return items


def _rows(value: Iterable[str]) -> tuple[str, ...]:
    """The rows, with each part padded to the same width in all of them."""
    rows, starts = [], []
    for row in _at_most(MAX_CARDS, "pattern.rows", "rows", value):
        if not isinstance(row, str) or not _ROW.fullmatch(row):
            raise InvalidRulesetError(
                f"pattern.rows: {quote(row)} is not a row: write U (face up), "
                "D (face down) or . (no card) for each column"
            )
        columns, cells, reserves = _parts(row.upper())
        if "D" in cells:
            raise InvalidRulesetError("pattern: cells are dealt face up")
        starts.append(_FROM_THE_RIGHT * row.startswith(_FROM_THE_RIGHT))
        rows.append((columns, cells.rstrip("."), reserves))
    widths = [max((len(row[part]) for row in rows), default=0) for part in range(3)]
    if not 1 <= widths[0] <= MAX_COLUMNS:
        raise InvalidRulesetError(
            f"pattern: a game has 1 to {MAX_COLUMNS} columns, not {widths[0]}"
        )
    if sum(widths) > MAX_COLUMNS:
        raise InvalidRulesetError(f"pattern: a game has at most {MAX_COLUMNS} piles")
    padded = tuple(
        start + "|".join(map(str.ljust, row, widths, "...")).rstrip("|")
        for start, row in zip(starts, rows, strict=True)
    )
    if any("UD" in marks for marks in _marks(padded, 2)):
        raise InvalidRulesetError("pattern: a reserve's face-down cards are dealt first")
    return padded


def _parts(row: str) -> list[str]:
    """A row's marks for the columns, the cells and the reserves."""
    return f"{row}||".removeprefix(_FROM_THE_RIGHT).split("|")[:3]


def _marks(rows: tuple[str, ...], part: int) -> list[str]:
    """What each pile of one part is dealt, buried card first."""
    piles = zip(*(_parts(row)[part] for row in rows), strict=True)
    return ["".join(marks).replace(".", "") for marks in piles]


def _slots(rows: tuple[str, ...]) -> tuple[tuple[int, str], ...]:
    """Where in its row each card is, and its mark, in dealing order."""
    slots: list[tuple[int, str]] = []
    for row in rows:
        marks = row.removeprefix(_FROM_THE_RIGHT)
        cards = [slot for slot in enumerate(marks) if slot[1] in "UD"]
        slots += cards if marks == row else reversed(cards)
    return tuple(slots)


def dealing_order(rows: tuple[str, ...]) -> object:
    widths = tuple(map(len, rows[0].removeprefix(_FROM_THE_RIGHT).split("|")))
    return widths if len(widths) > 1 else widths[0], _slots(rows)


@functools.lru_cache(maxsize=256)
def _hash(rows: tuple[str, ...]) -> int:
    return hash(dealing_order(rows))


def _counts(field: str, values: Iterable[int]) -> list[int]:
    return [
        whole_number(field, value, 0, MAX_CARDS, InvalidRulesetError)
        for value in _at_most(MAX_COLUMNS, field, "columns", values)
    ]


@public()
@attrs.frozen(repr=False, getstate_setstate=False, unsafe_hash=False)
class Pattern(PickledByName):
    """The dealing order. The cards left over are the stock.

    Each row is one pass from the left, with a mark for each column: ``U`` for
    a face-up card, ``D`` for a face-down one and ``.`` for none. Marks after a
    ``|`` deal to the cells, and after a second one to reserves. A row that
    starts with ``<`` is dealt from the right.

    >>> pattern = sf.Pattern([".DD", "..D", "UUU"])
    >>> pattern.heights, pattern.face_down
    ((1, 2, 3), (0, 1, 2))
    >>> pattern = sf.Pattern(["UUU|.U", "||UU"])
    >>> pattern.cells, pattern.reserves
    ((0, 1), (1, 1))

    Attributes:
        rows: The marks.
        kings_under: After the deal, each king of a column changes places with the
            most buried card under it that is no king, as in Baker's Dozen.
    """

    rows: tuple[str, ...] = attrs.field(converter=_rows, eq=dealing_order)
    kings_under: bool = attrs.field(
        default=False,
        kw_only=True,
        validator=lambda _pattern, _field, value: to_flag("pattern.kings_under", value),
    )

    def __hash__(self) -> int:
        return _hash(self.rows)

    def __repr__(self) -> str:
        return f"Pattern(rows={self.rows!r}{', kings_under=True' * self.kings_under})"

    @staticmethod
    def from_heights(
        heights: Iterable[int],
        *,
        face_down: int | Iterable[int] = 0,
        cells: Iterable[int] = (),
        reserves: Iterable[int] = (),
    ) -> Pattern:
        """Deal row by row until each column has its height.

        `face_down` is how many cards are hidden in each column: one number for
        all of them, or a list from the left, which may stop short. `cells` and
        `reserves` are the heights of those piles, which are dealt afterwards.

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
        return Pattern(
            [
                *map("".join, zip(*columns, strict=True)),
                *_beside("|", "pattern.cells", cells),
                *_beside("||", "pattern.reserves", reserves),
            ]
        )

    @property
    def columns(self) -> int:
        """How many columns there are."""
        return len(_parts(self.rows[0])[0])

    @property
    def heights(self) -> tuple[int, ...]:
        """How many cards each column is dealt."""
        return tuple(map(len, _marks(self.rows, 0)))

    @property
    def face_down(self) -> tuple[int, ...]:
        """How many of each column's cards are dealt face down."""
        return tuple(marks.count("D") for marks in _marks(self.rows, 0))

    @property
    def cells(self) -> tuple[int, ...]:
        """How many cards each cell is dealt, as far as the last that gets any."""
        return tuple(map(len, _marks(self.rows, 1)))

    @property
    def reserves(self) -> tuple[int, ...]:
        """How many cards each reserve is dealt."""
        return tuple(map(len, _marks(self.rows, 2)))


def _beside(bars: str, field: str, heights: Iterable[int]) -> list[str]:
    piles = ["U" * height for height in _counts(field, heights)]
    return [bars + "".join(row) for row in zip_longest(*piles, fillvalue=".")]


def dealt_piles_in_order(pattern: Pattern, cells: int) -> list[tuple[int, bool]]:
    """For each card, its pile in a game with so many cells, and whether it is face down."""
    columns = pattern.columns
    piles = [*range(columns), -1, *range(columns, columns + len(pattern.cells)), -1]
    piles += range(columns + cells, columns + cells + len(pattern.reserves))
    return [(piles[place], mark == "D") for place, mark in _slots(pattern.rows)]


def cards_dealt(pattern: Pattern) -> int:
    return len(_slots(pattern.rows))


@functools.lru_cache(maxsize=128)
def covers_cards(pattern: Pattern) -> bool:
    """Whether a face-down card is dealt onto a face-up one."""
    return any("UD" in marks for marks in _marks(pattern.rows, 0))


@functools.lru_cache(maxsize=128)
def _gathering(rows: tuple[str, ...]) -> tuple[list[int], list[tuple[int, int, int, int]]]:
    """The dealt cards' turns sorted by pile, and each pile's part and bounds among them.

    The bounds are where it starts, where its face-up cards do, and where it ends.
    """
    slots = _slots(rows)
    turns = sorted(range(len(slots)), key=lambda turn: slots[turn][0])
    bounds, start = [], 0
    for part in range(3):
        for marks in _marks(rows, part):
            bounds.append((part, start, start + marks.count("D"), start + len(marks)))
            start += len(marks)
    return turns, bounds


def _with_kings_under(cards: tuple[Card, ...], king: Rank) -> tuple[Card, ...]:
    column, sunk = list(cards), 0
    for place, card in enumerate(cards):
        if card.rank == king:
            column[sunk], column[place], sunk = card, column[sunk], sunk + 1
    return tuple(column)


def lay_out(
    pattern: Pattern, cards: list[Card], king: Rank
) -> tuple[list[list[Pile]], list[Card]]:
    """Deal the cards in order: the columns, cells and reserves, and then the stock."""
    turns, bounds = _gathering(pattern.rows)
    dealt = tuple([cards[turn] for turn in turns])
    piles: list[list[Pile]] = [[], [], []]
    for part, start, up, end in bounds:
        pile = dealt[start:end]
        if pattern.kings_under and part == 0:
            pile = _with_kings_under(pile, king)
        piles[part].append(new_pile(pile[: up - start], pile[up - start :]))
    if covers_cards(pattern):
        piles[0] = [
            pile_of(all_cards(pile), [mark == "D" for mark in marks])
            for pile, marks in zip(piles[0], _marks(pattern.rows, 0), strict=True)
        ]
    return piles, cards[len(turns) :]
