from collections.abc import Collection, Iterable, Mapping
from typing import final

from ..._core.layout import Layout
from ..._core.moves import Move
from ..core.rules import NativeRules

@final
class Guide:
    """The queue and the memory of one search. Past `memory_limit` it raises `MemoryError`.

    Unless it `is_exact`, it takes piles to be interchangeable and a waste to be its top
    card, which a hook may not. If it `has_symmetry`, piles are known to be so. If it
    `foresees`, it takes a move to do only what the fields say, and offers no position
    twice. `rest` is a number for all that a hook can see and the kernel's positions lack.
    Each `variation` but 0 varies the weights in a way of its own.
    """

    def __init__(
        self,
        rules: NativeRules,
        start: Layout,
        pruning: Collection[str],
        weights: Mapping[str, int],
        is_exact: bool,
        has_symmetry: bool,
        foresees: bool,
        variation: int,
        memory_limit: int,
    ) -> None: ...
    def enter(self, layout: Layout, rest: int) -> bool:
        """Whether a position is new, and not proved lost."""

    def offer(
        self, number: int, moves: Iterable[Move], depth: int, charge: int, rest: int
    ) -> None:
        """Queue the moves of the position just entered, under a number for it."""

    def take(self) -> tuple[int, tuple[int, int, int]] | None:
        """The most promising move that is queued, after its position's number."""
