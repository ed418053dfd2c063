"""Checks of numeric arguments."""

import operator

from .errors import InvalidArgumentError, SpiderFamilyError, quote


def number_within(value: object, low: int, high: int | None) -> int | None:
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
    number = number_within(value, low, high)
    if number is None:
        span = f"of at least {low}" if high is None else f"from {low} to {high}"
        raise error(f"{name}: expected a whole number {span}, not {quote(value)}")
    return number
