"""The first line of a position copied from a screen: unlabelled cells, then homes."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator

from .._core.cards import find_card, split_words
from .._rules.interface import tables_of
from .._rules.ruleset import Ruleset
from .headings import as_header, split_heading
from .slots import is_gap

_WIDE_GAP = re.compile(r"(?<=\S)(?:\s{3,}|\s*\|\s*)(?=\S)")
_LABELLED = re.compile(r"^\W*(?:free ?cell|fc|cell|home|found|deck)\w*:", re.I | re.M)


def with_top_line_labelled(text: str, rules: Ruleset) -> Iterator[str]:
    """The board for each way to part its first line of cards into cells and homes.

    The deck tells which way is right, since a home's card stands for all below it. Only
    for an ace can it not, and then a wide gap or a bar does.
    """
    tables = tables_of(rules)
    cells, homes = len(tables.rows_of("cell")), len(tables.rows_of("home"))
    if not homes or _LABELLED.search(text):
        return
    lines = text.splitlines()
    for number, line in enumerate(lines):  # noqa: B007
        words = split_words(line)
        if (
            split_heading(line)
            or line.lstrip().startswith(":")
            or (words and as_header(line))
        ):
            return
        if words and all(find_card(word) or is_gap(word) for word in words):
            break
    else:
        return
    splits = [n for n in range(len(words) + 1) if n <= cells and len(words) - n <= homes]
    parts = _WIDE_GAP.split(line.strip())
    if len(parts) == 2 and len(words) > 2 and len(split_words(parts[0])) in splits:
        splits = [len(split_words(parts[0]))]
    rest = lines[number + 1 :]
    for split in splits:
        labelled = [f"cells: {' '.join(words[:split])}"] * bool(cells)
        labelled.append(f"homes: {' '.join(words[split:])}")
        yield "\n".join([*labelled, *itertools.dropwhile(lambda x: not x.strip(), rest)])
