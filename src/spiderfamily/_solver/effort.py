"""How many states a quick answer may search."""

from .._rules.ruleset import Ruleset
from .engines import choose_engine

_PYTHON_COST = 40  # kernel states for one of the Python engine's


def scaled_states(rules: Ruleset, states: int = 250_000) -> int:
    """What takes as long as so many states of one deck in the kernel.

    The default lasts about a second at most.
    """
    cost = _PYTHON_COST if choose_engine(rules) == "python" else 1
    return states * 52 // (cost * max(52, len(rules.deck)))
