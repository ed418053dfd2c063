from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Literal, final

@final
class Kernel:
    """Cards are indexes from 0 to 51, and sets of cards are masks of them."""

    def __init__(
        self,
        *,
        build: Sequence[int],
        takes: Sequence[int],
        lift: Sequence[int],
        complete: Sequence[int],
        fill: int,
        heads: int,
        ranks: int,
        columns: int,
        stock_rule: str,
        pruning: Collection[str],
        weights: Mapping[str, int],
    ) -> None: ...
    def search(
        self,
        piles: list[bytes],
        hidden: list[int],
        stock: bytes,
        state_limit: int,
        memory_limit: int,
        keep_going: Callable[[int], bool] | None,
        tidy: bool,
    ) -> tuple[
        Literal["solved", "unsolvable", "states", "memory", "stopped"],
        list[tuple[int, int, int]],
        int,
    ]:
        """Return the outcome, the winning line and the number of states.

        A move is a source, a target and a count, which is 0 to deal.
        `keep_going` is asked now and then, with the states so far.
        `tidy` shortens the line.
        """
