from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Literal, TypeAlias, final

# Each column's cards, each column's count of hidden cards, and the stock.
_Position: TypeAlias = tuple[list[bytes], list[int], bytes]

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
        one_place: bool,
        stock_rule: str,
        pruning: Collection[str],
        weights: Mapping[str, int],
    ) -> None: ...
    def search(
        self,
        position: _Position,
        avoid: Sequence[_Position],
        state_limit: int,
        memory_limit: int,
        keep_going: Callable[[int], bool] | None,
        tidy: bool,
        first_try: int,
    ) -> tuple[
        Literal["solved", "unsolvable", "states", "memory", "stopped"],
        list[tuple[int, int, int]],
        int,
    ]:
        """Return the outcome, the winning line and the number of states.

        A move is a source, a target and a count, which is 0 to deal.
        The search does not enter the positions in `avoid`.
        `keep_going` is asked now and then, with the states so far.
        `tidy` shortens the line.
        After `first_try` states, other searches take turns with the main one.
        """
