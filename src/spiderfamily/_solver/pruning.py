"""Which pruning rules are sound for a ruleset. The arguments are in kernel_parts/."""

from .._rules.properties import properties
from .._rules.ruleset import Ruleset

ALL_PRUNING = frozenset({"symmetry", "deadlock", "order"})


def sound_pruning(rules: Ruleset) -> frozenset[str]:
    if rules._hooked:
        return frozenset()
    known = properties(rules._tables)
    if known.one_place:
        return ALL_PRUNING
    # With a lift rule the deadlock test is sound too, but rarely repays its cost.
    if known.graded and rules._tables.lift is None:
        return frozenset({"symmetry", "deadlock"})
    return frozenset({"symmetry"})
