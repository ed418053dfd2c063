"""Rulesets as rows of a table, for the command line and the docs."""

from collections import Counter

from ..._core.words import counted
from ..deck import letters
from ..pattern import cards_dealt
from ..ruleset import Ruleset

HEADINGS = (
    "game",
    "deck",
    "columns",
    "hidden",
    "build",
    "lift",
    "complete",
    "fill",
    "stock",
    "other piles",
)


def summarize(rules: Ruleset) -> tuple[str, ...]:
    """One cell for each of `HEADINGS`."""
    deck, pattern = rules.deck, rules.pattern
    stock = len(deck) - cards_dealt(pattern) - len(rules._tables.home_starts)
    kinds = Counter(row.kind for row in rules._tables.side_piles)
    stay = "" if rules.runs.leave else ", stay"
    return (
        rules.name,
        f"{deck.copies} {letters(deck)}",
        str(pattern.columns),
        str(sum(pattern.face_down)),
        str(rules.build),
        str(rules.lift or "free"),
        f"{rules.complete or 'none'}{stay}",
        str(rules.fill),
        f"{stock} {rules.stock_rule.value}" if stock else "none",
        ", ".join(counted(count, kind) for kind, count in kinds.items()) or "-",
    )
