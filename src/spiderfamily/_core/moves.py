"""The two kinds of move."""

from __future__ import annotations

import functools
import operator
import re
from typing import Protocol, SupportsIndex, TypeAlias

import attrs

from .checks import whole_number
from .errors import ParseError, quote
from .layout import Layout, View
from .pickling import public
from .words import column_of, letter


class _InPlay(Protocol):
    """A `Game` or a `Coach`."""

    @property
    def view(self) -> View: ...


@public()
@attrs.frozen(init=False)
class Transfer:
    """Move the last `count` cards of one pile to another.

    `source` and `target` are indexes into `Layout.piles`, which starts with the columns.

    >>> print(sf.Transfer(source=0, target=2, count=3))
    a>c:3
    """

    source: int
    target: int
    count: int = 1

    def __init__(
        self, source: SupportsIndex, target: SupportsIndex, count: SupportsIndex = 1
    ) -> None:
        _set_source(self, operator.index(source))
        _set_target(self, operator.index(target))
        _set_count(self, operator.index(count))

    @staticmethod
    def from_place(
        position: Layout | View | _InPlay, source: int, place: int, target: int
    ) -> Transfer:
        """Move the card that was clicked, with all that lies on it.

        `place` counts from 0 at the most buried card, face-down ones included.

        >>> sf.Transfer.from_place(sf.Game("scorpion", 1), source=4, place=5, target=0)
        Transfer(source=4, target=0, count=2)
        """
        piles = (position if isinstance(position, Layout | View) else position.view).piles
        whole_number("source", source, 0, len(piles) - 1)
        return Transfer(source, target, len(piles[source]) - place)

    def __str__(self) -> str:
        return f"{letter(self.source)}>{letter(self.target)}:{self.count}"


# Twice as quick as attrs' own way to fill a frozen value. A hook may make millions.
_set_source, _set_target, _set_count = (
    vars(Transfer)[name].__set__ for name in ("source", "target", "count")
)


@public()
@attrs.frozen
class DealStock:
    """Deal from the stock, as the game's `StockRule` says: most often a card a column.

    Where the stock is drawn onto a waste and has run out, this turns the waste over.

    >>> print(sf.DealStock())
    deal
    """

    def __str__(self) -> str:
        return "deal"


Move: TypeAlias = Transfer | DealStock

DEAL = DealStock()


_PLAIN_TRANSFER = re.compile("([a-z])>([a-z]):([0-9]{1,4})")


@functools.lru_cache(maxsize=20_000)
def read_plain_move(text: str) -> Move:
    """The opposite of ``str(move)``."""
    if text == str(DEAL):
        return DEAL
    if found := _PLAIN_TRANSFER.fullmatch(text):
        return Transfer(column_of(found[1]), column_of(found[2]), int(found[3]))
    raise ParseError(f"{quote(text)} is not a move: write it like a>c:3 or deal")
