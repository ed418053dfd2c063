"""Rulesets as rows of a table, for the command line and the docs."""

from .deck import letters
from .ruleset import Ruleset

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
)


def summarize(rules: Ruleset) -> tuple[str, ...]:
    """One cell for each of `HEADINGS`."""
    deck, pattern = rules.deck, rules.pattern
    stock = len(deck) - sum(pattern.heights)
    return (
        rules.name,
        f"{deck.copies} {letters(deck)}",
        str(pattern.columns),
        str(sum(pattern.face_down)),
        str(rules.build),
        str(rules.lift or "free"),
        str(rules.complete),
        str(rules.fill),
        f"{stock} {rules.stock_rule.value}" if stock else "none",
    )
