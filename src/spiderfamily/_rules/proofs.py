"""Which proofs may be tried on a ruleset.

A proof is off unless the rules are known to suit it. It lists here each feature that its
argument allows for, by its name in `features.new_features`. Any other feature, and any
hook, switches it off. What a proof asks of the tables is checked beside its code.
"""

from __future__ import annotations

import functools

from .ruleset import Ruleset

# These decide only how the cards are first laid out.
_DEALING = frozenset({"deck.apart"})

# The kernel plays by all of these, and its keys tell apart the piles that they do.
_PILES_AND_STOCK = frozenset(
    """
    deck.lowest build lift complete stock_rule stock_draw stock_last
    cells cells.count cells.deep pattern.cells pattern.reserves pattern.covered
    homes homes.up homes.down homes.build homes.take_back homes.started
    runs.leave runs.limit runs.length
    """.split()  # noqa: SIM905
)

# With these, cards still never leave the tableau but in a finished run. Some proofs take
# every card outside it to be at hand, however it comes in, and a run to leave if it could.
_WAYS_IN = frozenset(
    {"stock_rule", "stock_draw", "stock_last", "pattern.reserves", "runs.leave"}
)

_HOMES = frozenset(
    {"homes", "homes.up", "homes.take_back", "homes.started", "complete", "lift"}
)

KNOWN_FEATURES: dict[str, frozenset[str]] = {
    "kernel": _DEALING | _PILES_AND_STOCK,
    "symmetry": _DEALING | _PILES_AND_STOCK,
    # The stock is empty by then, and no run ever finishes.
    "safe_moves": _DEALING | _PILES_AND_STOCK - {"runs.leave", "runs.limit", "runs.length"},
    "deadlock": _DEALING | _WAYS_IN,
    "columns": _DEALING | _WAYS_IN,
    "rings": _DEALING | _WAYS_IN,
    "order": _DEALING | _WAYS_IN,
    "shapes": _DEALING | _HOMES,
    "counting": _DEALING | {"lift"},
    "targets": _DEALING | _HOMES - {"homes.take_back"},
    # Under stock_last, forbidding a move may allow a deal.
    "parent": _DEALING | _PILES_AND_STOCK - {"stock_last"},
    "stuck cards": _DEALING,  # find_deadlock and move_chain
}


@functools.lru_cache(maxsize=64)
def proofs_that_know(features: tuple[str, ...]) -> frozenset[str]:
    return frozenset(
        proof for proof, known in KNOWN_FEATURES.items() if known.issuperset(features)
    )


def fields_suit(proof: str, rules: Ruleset) -> bool:
    """Whether a proof knows every field that the ruleset uses, leaving hooks aside."""
    return proof in proofs_that_know(tuple(rules._features))


def may_try(proof: str, rules: Ruleset) -> bool:
    return not rules._hooked and fields_suit(proof, rules)
