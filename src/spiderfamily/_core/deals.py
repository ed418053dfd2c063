"""Deal numbers, as programs give them and as people type them."""

from __future__ import annotations

import random
import re
from collections.abc import Iterator
from typing import SupportsIndex, TypeAlias

import attrs

from .checks import number_within
from .errors import InvalidArgumentError, quote

# A number, or text such as "ms495505" for one of Microsoft's that has other cards than
# the plain number does.
Deal: TypeAlias = int | str

LAST_DEAL = 10**20
FIRST_TWISTER_DEAL = 32000  # those below it are shuffled as Microsoft's FreeCell does
LAST_MICROSOFT_DEAL = 2**33 - 1
_LONGEST_DEAL = 60
_TYPED_DEAL = re.compile(
    r"#?\s*(?P<microsoft>[Mm][Ss])?\s*(?P<digits>[0-9]+(?:(?:[-,_]\s?|\s)[0-9]+)*)"
)


def deal_number(value: SupportsIndex | str) -> Deal:
    """Return a deal in its one spelling, from an integer or as PySolFC shows and reads it.

    >>> deal_number("#ms617"), deal_number("1,000,000"), deal_number("MS 495,505")
    (617, 1000000, 'ms495505')
    """
    given = value
    if isinstance(value, str) and (typed := _typed_deal(value)):
        value = int(re.sub("[^0-9]", "", typed["digits"]))
        if typed["microsoft"] and value > LAST_MICROSOFT_DEAL:
            raise InvalidArgumentError(
                f"{quote(given)}: Microsoft's deals end at ms{LAST_MICROSOFT_DEAL}"
            )
        if typed["microsoft"] and value >= FIRST_TWISTER_DEAL:
            return f"ms{value}"
    number = number_within(value, 1, LAST_DEAL)
    if number is None:
        raise InvalidArgumentError(
            f"a deal number is a whole number from 1 to 10^20, not {quote(value)}"
        )
    return number


def _typed_deal(text: str) -> re.Match[str] | None:
    text = text.strip()
    return _TYPED_DEAL.fullmatch(text) if len(text) <= _LONGEST_DEAL else None


def is_microsoft(deal: object) -> bool:
    """Whether a deal is spelt with "ms"."""
    return isinstance(deal, str) and "ms" in deal.lower()


def seed_of(deal: Deal) -> int:
    """The number in a deal from `deal_number`."""
    return deal if isinstance(deal, int) else int(deal[2:])


def random_deal() -> int:
    """One of too many deals for anyone to find by trying them all."""
    return random.SystemRandom().randrange(LAST_DEAL // 10, LAST_DEAL)


@attrs.frozen
class DealRange:
    """Deals in a row, which may be Microsoft's."""

    numbers: range
    are_microsoft: bool

    def __iter__(self) -> Iterator[Deal]:
        for number in self.numbers:
            is_other = self.are_microsoft and number >= FIRST_TWISTER_DEAL
            yield f"ms{number}" if is_other else number

    def __len__(self) -> int:
        return len(self.numbers)


def deals_from(start: SupportsIndex | str, count: int) -> DealRange:
    """So many deals from one on, or as many as there are."""
    first, microsoft = seed_of(deal_number(start)), is_microsoft(start)
    last = LAST_MICROSOFT_DEAL if microsoft else LAST_DEAL
    return DealRange(range(first, min(first + count, last + 1)), microsoft)


def deal_range(text: str) -> DealRange:
    """Read a count from deal 1, a range, or one deal marked with ``#`` or ``ms``.

    >>> list(deal_range("2")), list(deal_range("#617")), list(deal_range("ms31999-32000"))
    ([1, 2], [617], [31999, 'ms32000'])
    """
    first, dash, last = text.rpartition("-")
    if "-" in first:
        raise InvalidArgumentError(
            f"{quote(text)} has several dashes, and here a dash means a range: "
            "write each deal number without them"
        )
    end = seed_of(deal_number(last))
    if not dash:
        return deals_from(1, end) if last.strip()[0].isdigit() else deals_from(last, 1)
    if (start := seed_of(deal_number(first))) > end:
        raise InvalidArgumentError(f"the range {text} runs backwards")
    if is_microsoft(text):
        deal_number(f"ms{end}")  # which refuses an end past Microsoft's last
    return DealRange(range(start, end + 1), is_microsoft(text))
