from collections.abc import Callable

from ..._core.layout import Layout
from ..core.rules import NativeRules
from ..search.solver import Found

# The arguments are as for `Solver.search`.
def solve_klondike(
    rules: NativeRules,
    layout: Layout,
    state_limit: int,
    memory_limit: int,
    spend: Callable[[int], bool],
    tidy: bool,
) -> Found | None: ...
def solve_canfield(
    rules: NativeRules,
    layout: Layout,
    state_limit: int,
    memory_limit: int,
    spend: Callable[[int], bool],
    tidy: bool,
    is_exact: bool = False,  # skip the searches that take like cards for one
) -> Found | None: ...
def solve_golf(
    rules: NativeRules,
    layout: Layout,
    state_limit: int,
    memory_limit: int,
    spend: Callable[[int], bool],
    tidy: bool,
) -> Found | None: ...
def solve_freecell(
    rules: NativeRules,
    layout: Layout,
    state_limit: int,
    memory_limit: int,
    spend: Callable[[int], bool],
    tidy: bool,
) -> Found | None: ...
def try_klondike_guesses(
    rules: NativeRules, blank: Layout, plan: bytes, guesses: list[bytes], states: int
) -> tuple[list[int], int]:
    """The states in which each guess is won after the plan, or 0, and all the states spent.

    A guess has a card for each stand-in of the columns. The stock must have none.
    """

def weigh_golf(
    rules: NativeRules, blank: Layout, unseen: bytes, spend: Callable[[], bool]
) -> list[tuple[list[tuple[int, int, int]], float]]:
    """The best plays before a draw, with their chance, for each first move.

    The waste has a card, and the columns hide none. `spend` is called for each draw, and
    nothing is found if it says to stop.
    """
