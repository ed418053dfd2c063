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
