"""Checks of numeric arguments."""

import operator
import re
from typing import SupportsIndex

from ._errors import InvalidArgumentError, SpiderFamilyError, quote

LAST_DEAL = 10**20


def _within(value: object, low: int, high: int | None) -> int | None:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        return None
    number = operator.index(value)
    return number if low <= number and (high is None or number <= high) else None


def whole_number(
    name: str,
    value: object,
    low: int,
    high: int | None = None,
    error: type[SpiderFamilyError] = InvalidArgumentError,
) -> int:
    """Return the value as an int, or raise an error that names it."""
    number = _within(value, low, high)
    if number is None:
        span = f"of at least {low}" if high is None else f"from {low} to {high}"
        raise error(f"{name}: expected a whole number {span}, not {quote(value)}")
    return number


def deal_number(value: SupportsIndex | str) -> int:
    """Return a deal number, given as an integer or as its digits."""
    if isinstance(value, str) and re.fullmatch(r"\s*[0-9]{1,30}\s*", value):
        value = int(value)
    number = _within(value, 1, LAST_DEAL)
    if number is None:
        raise InvalidArgumentError(
            f"a deal number is a whole number from 1 to 10^20, not {quote(value)}"
        )
    return number
