from collections.abc import Iterable
from typing import Any, final

from ..._core.layout import Layout, View

@final
class NativeRules:
    """A ruleset's tables, for the kernel's other modules to take as an argument."""

    def __init__(self, tables: Any, heads: int, one_place: bool) -> None:
        """The arguments are a ruleset's `Tables`, and two of their `Properties`."""

    def play(
        self, layout: Layout | View, moves: Iterable[tuple[int, int, int]]
    ) -> dict[str, Any]:
        """What the kernel holds after these moves, for tests to compare with the rules."""

    def count_lines(self, layout: Layout, length: int) -> int:
        """How many lines of so many legal moves there are, which is also called perft."""
