from array import array
from collections.abc import Callable, Iterable, Mapping
from typing import final

from ..._core.layout import Layout, View
from ..core.rules import NativeRules

FEATURE_COUNT: int

@final
class Planner:
    """Searches for plans from one position, for one thread.

    Cards are given by index, and a move as its source, target and count, where a count
    of 0 deals. An estimate is the log of the odds of winning, or without a network the
    plain score. It is 1000 for a win and -1000 for a loss.
    """

    def __init__(
        self,
        rules: NativeRules,
        deck: bytes,
        style: Mapping[str, float],
        network: array[int] | None,
    ) -> None: ...
    @property
    def states(self) -> int:
        """How many positions all searches so far have met."""

    def set_position(self, position: Layout | View, unseen: bytes) -> None:
        """Take a view, or a layout with stand-ins, and the cards that are not known."""

    def play(self, moves: Iterable[tuple[int, int, int]], cards: bytes) -> int:
        """Make moves, show the first of `cards` where they turn any, and say how many."""

    def search(
        self,
        states: int,
        most: int,
        avoided: Iterable[Layout | View] = (),
        spend: Callable[[int], bool] | None = None,
    ) -> bool:
        """Whether a plan is found in `states`, or else by going on up to `most`."""

    def plans(
        self, most: int, margin: float = 0, is_brief: bool = True, must_show: bool = False
    ) -> list[tuple[list[tuple[int, int, int]], float, float]]:
        """The search's best plans, each as its moves, its value and its estimate.

        A brief plan leaves out the moves that can wait until its card has been seen.
        `must_show` leaves out the plans of more than one move that show no card.
        """

    def outlook(
        self, moves: Iterable[tuple[int, int, int]], cards: bytes, states: int, most: int
    ) -> float:
        """The estimate of the best plan, were these moves to show these cards."""

    def features(self, part: float = 1) -> tuple[bytes, float] | None:
        """The counts of the features, and the plain score, that the best plan aims for.

        With `part` below 1, they are those of a position that far along the way, or
        None if a plan could end there.
        """
