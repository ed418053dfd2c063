from typing import Literal, final

from ..._core.layout import Layout
from ..._core.moves import Move
from .hooks import Hooks

@final
class Sweep:
    """One search. Past `memory_limit` it raises `MemoryError`.

    The stock must go once onto the waste, and no card may be hidden there or covered.
    """

    def __init__(
        self, hooks: Hooks, start: Layout, *, hides_suit: bool, memory_limit: int
    ) -> None: ...
    @property
    def outcome(self) -> Literal["solved", "unsolvable", "suit", "gave up"] | None:
        """It ends with "suit" if a hook reads the suit that is hidden."""

    def run(self, states: int) -> int:
        """Ask about so many positions, or fewer if it ends."""

    def moves(self) -> list[Move]:
        """The way to the last position that was asked about."""
