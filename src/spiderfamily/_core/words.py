"""Small pieces of wording that messages share."""

from collections.abc import Iterable
from string import ascii_lowercase

MAX_COLUMNS = len(ascii_lowercase)


def letter(column: int) -> str:
    """A column's letter, or its bare index where no letter fits."""
    return ascii_lowercase[column] if 0 <= column < MAX_COLUMNS else f"[{column}]"


def column_of(letter: str) -> int:
    return ascii_lowercase.index(letter.lower())


def listing(items: Iterable[object], last: str = "and") -> str:
    """Join as in "7H, 8H and 9H"."""
    *head, tail = map(str, items)
    return f"{', '.join(head)} {last} {tail}" if head else tail


def counted(number: int, noun: str) -> str:
    """Count as in "1 card" and "2 cards"."""
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def unsure_percent(chance: float) -> str:
    """Never 0% or 100%, which would read as proved."""
    return f"{min(max(chance, 0.01), 0.99):.0%}"
