from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Literal, TypeAlias, final

from .._layout import Layout
from .rules import NativeRules

_Found: TypeAlias = tuple[
    Literal["solved", "unsolvable", "states", "memory", "stopped", "gave up"],
    list[tuple[int, int, int]],
    int,
]

@final
class Solver:
    def __init__(
        self,
        rules: NativeRules,
        pruning: Collection[str],
        weights: Mapping[str, int],
        shares: Mapping[str, int],
    ) -> None: ...
    def search(
        self,
        layout: Layout,
        avoid: Sequence[Layout],
        state_limit: int,
        memory_limit: int,
        keep_going: Callable[[int], bool] | None,
        tidy: bool,
    ) -> _Found:
        """Return the outcome, the winning line and the number of states.

        A move is a source, a target and a count, which is 0 to deal.
        The search does not enter the positions in `avoid`.
        `keep_going` is asked now and then, with the states so far.
        `tidy` shortens the line.
        """

    def search_beam(
        self,
        layout: Layout,
        width: int,
        bound: int,
        state_limit: int,
        memory_limit: int,
        keep_going: Callable[[int], bool] | None,
    ) -> _Found:
        """The same, for a win in under `bound` moves, of a layout that is not yet won."""

    def moves_to_try(self, layout: Layout) -> list[tuple[int, int, int]] | None:
        """What the pruning leaves of the moves, for tests. None means proved lost."""
