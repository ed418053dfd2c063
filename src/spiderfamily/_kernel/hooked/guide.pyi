from collections.abc import Callable, Collection, Mapping
from typing import final

from ..._core.layout import Layout
from ..._core.moves import Move
from .hooks import Hooks

@final
class Guide:
    """One search. Past `memory_limit` it raises `MemoryError`.

    Unless it `is_exact`, it takes piles to be interchangeable, a waste to be its top card,
    and a move to do only what the fields say, though a hook may tell otherwise. `apply`
    makes a move in Python. Each `variation` but 0 varies the weights in a way of its own.
    The positions that have been expanded are numbered from 0, and `len` counts them.
    """

    def __init__(
        self,
        hooks: Hooks,
        start: Layout,
        apply: Callable[[Layout, Move], Layout],
        *,
        pruning: Collection[str],
        weights: Mapping[str, int],
        variation: int,
        is_exact: bool,
        has_after_move: bool,
        memory_limit: int,
    ) -> None: ...
    def __len__(self) -> int: ...
    @property
    def has_won(self) -> bool:
        """Whether the last position is won."""

    @property
    def has_moves(self) -> bool:
        """Whether any are left to try."""

    @property
    def is_proof(self) -> bool:
        """Whether all positions that were taken for one are alike to the hooks."""

    def start(self, layout: Layout, avoided: Collection[Layout]) -> None:
        """Expand the first position, unless it is proved lost."""

    def run(self, states: int) -> int:
        """Try so many of the most promising moves, or fewer if it wins or has no more."""

    def play(self, number: int, move: Move) -> None:
        """Try a legal move of a position out of turn."""

    def step_to(self, number: int) -> tuple[int, Move]:
        """The position before, and the move from there."""

    def layout(self, number: int) -> Layout: ...
