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
) -> tuple[list[bool], int]:
    """Whether each guess is won within so many states after the plan, and the states spent.

    A guess has a card for each stand-in of the columns. The stock must have none.
    """
