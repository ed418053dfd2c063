"""Rulesets as rows of a table, for the command line and the docs."""

from collections import Counter

from ..._core.words import counted
from ..policies import StockRule, in_words
from ..ruleset import Ruleset
from .description import stock_size

HEADINGS = ("game", "cards", "columns", "builds", "stock", "other piles")
_SUITS = {1: "one suit", 2: "two suits", 3: "three suits", 4: "four suits"}


def summarize(rules: Ruleset) -> tuple[str, ...]:
    """One cell for each of `HEADINGS`."""
    pattern, hidden = rules.pattern, sum(rules.pattern.face_down)
    kinds = Counter(row.kind for row in rules._tables.side_piles)
    builds = "its own way" if any(rules._tables.build) else "nothing"
    return (
        rules.name,
        f"{len(rules.deck)} in {_SUITS[len(set(rules.deck.suits))]}",
        f"{pattern.columns}, " + (f"{hidden} cards face down" if hidden else "all face up"),
        in_words(rules.build) or builds,
        _stock(rules),
        ", ".join(counted(count, kind) for kind, count in kinds.items()) or "none",
    )


def _stock(rules: Ruleset) -> str:
    if not (size := stock_size(rules)):
        return "none"
    if rules.stock_rule is not StockRule.DRAW:
        return counted(size, "card")
    passes = {None: "any passes", 1: "one pass"}.get(rules.stock_passes)
    return f"{size}, draw {rules.stock_draw}, {passes or f'{rules.stock_passes} passes'}"
