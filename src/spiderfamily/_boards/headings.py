"""The ways in which people name a board's columns, before each one or over them all."""

from __future__ import annotations

import re

from .._core.cards import split_words
from .._core.words import MAX_COLUMNS, letter

_WORD = r"(?:column|col|pile|stack|tableau|cascade)\.?"
_BEFORE = re.compile(
    rf"\s*(?:(?:{_WORD}|[tcp](?=\s?[0-9]))\s*#?\s*)?"
    r"(?:([a-z]|[0-9]{1,2})\s*[:)]|([0-9]{1,2})\.(?=\s|$)"
    r"|[(\[]([a-z]|[0-9]{1,2})[)\]]:?(?=\s|$))",
    re.IGNORECASE,
)
_OVER = re.compile(
    rf"(?<![^\s,;|])(?:(?:{_WORD}|[tp](?=[0-9])) ?#?)?"
    r"[(\[]?([a-z]|[0-9]{1,2})[)\]:.]?(?![^\s,;|])",
    re.IGNORECASE,
)


def split_heading(line: str) -> tuple[str, str] | None:
    """A line such as ``Column 3: 7H`` as the column's letter or number, and the rest."""
    found = _BEFORE.match(line)
    if not found or found[0].strip().lower() == "[x]":  # which is a hidden card
        return None
    return (found[1] or found[2] or found[3]).lower(), line[found.end() :]


def as_header(line: str) -> str | None:
    """A line that names the columns in order, with one word as wide as each name."""
    names = [name.lower() for name in _OVER.findall(line)]
    count = len(names)
    orders = (map(letter, range(count)), range(1, count + 1), range(count))
    if split_words(_OVER.sub("", line)) or count > MAX_COLUMNS:
        return None
    if not any(names == list(map(str, order)) for order in orders):
        return None
    return _OVER.sub(lambda found: found[0].replace(" ", "_"), line)
