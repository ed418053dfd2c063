"""The library's messages as the table says them: by what is drawn there."""

from __future__ import annotations

import re

from .._core.cards import Suit
from .._rules.ruleset import Ruleset
from .._rules.suits import in_spades, is_shown_in_spades

# Only the columns are sure to have their letters over them.
_UNLETTERED = [
    (re.compile(pattern), words)
    for pattern, words in (
        (r"\binto cell [a-z]\b", "into a cell"),
        (r"\bfrom (cell|home) [a-z]\b", r"from its \1"),
        (r"\bto home [a-z]\b", "home"),
        (r"\bfree cell [a-z]\b", "free a cell"),
        (r"\bfree cells (?:[a-z], )*[a-z] and [a-z]\b", "free some cells"),
        (r"\breserve [a-z]\b", "the reserve"),
        (r"\b(cell|home) [a-z](?=[.,:]| is )", r"that \1"),
    )
]
_CARD = re.compile(r"\b([2-9ATJQK])([CSHD])\b")


def as_drawn(rules: Ruleset, text: str) -> str:
    if is_shown_in_spades(rules):
        text = in_spades(text)
    for pattern, words in _UNLETTERED:
        text = pattern.sub(words, text)
    return _CARD.sub(lambda card: card[1].replace("T", "10") + Suit(card[2]).symbol, text)
