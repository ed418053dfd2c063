from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Literal, TypeAlias, final

from ..._core.layout import Layout
from ..core.rules import NativeRules

Found: TypeAlias = tuple[
    Literal["solved", "unsolvable", "states", "memory", "stopped", "gave up"],
    list[tuple[int, int, int]],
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
        spend: Callable[[int], bool],
        tidy: bool,
    ) -> Found:
        """Return the outcome and the winning line.

        A move is a source, a target and a count, which is 0 to deal.
        The search does not enter the positions in `avoid`.
        `spend` is told of the states met since its last call, and says whether to go on.
        `tidy` shortens the line.
        """

    def search_beam(
        self,
        layout: Layout,
        width: int,
        bound: int,
        state_limit: int,
        memory_limit: int,
        spend: Callable[[int], bool],
    ) -> Found:
        """The same, for a win in under `bound` moves, of a layout that is not yet won."""

    def is_lost_at_a_glance(self, layout: Layout) -> bool:
        """Whether a proof that needs no search shows it."""

    def moves_to_try(self, layout: Layout) -> list[tuple[int, int, int]] | None:
        """What the pruning leaves of the moves, for tests. None means proved lost."""
