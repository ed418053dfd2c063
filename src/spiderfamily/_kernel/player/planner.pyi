from array import array
from collections.abc import Callable, Iterable, Mapping
from typing import Protocol, final

from ..._core.layout import Layout, View
from ..core.rules import NativeRules

NUMBERS: int  # in a network
SHAPE: dict[str, int]
TABLE_GROUPS: list[tuple[int, tuple[int, ...], str]]
SUIT_GROUPS: list[tuple[int, tuple[int, ...], str]]

class _Referee(Protocol):
    is_strict: bool
    @property
    def is_done(self) -> bool: ...
    def follow(self, node: int, parent: int, line: bytes) -> bool: ...
    def allows_deal(self, node: int) -> bool: ...
    def extra_moves(self, node: int) -> bytes: ...

@final
class Planner:
    """Searches for plans from one position, for one thread.

    A card is one byte, its index. A move is four: its source, target and count, where a
    count of 0 deals, and the draws before it. An estimate is the log of the odds of
    winning, or without a network the plain score. It is 1000 for a win, -1000 for a loss.
    """

    def __init__(
        self,
        rules: NativeRules,
        deck_size: int,
        style: Mapping[str, float],
        network: array[int] | None,
        vector_bits: int = 512,
    ) -> None:
        """Narrower vectors are slower, and give the same results."""

    @property
    def states(self) -> int:
        """How many positions all searches so far have met."""

    @property
    def nodes(self) -> int:
        """How many the last search met. They are numbered from 0, which was its start."""

    @property
    def promise(self) -> float:
        """What the network expected of the last search, before it began."""

    def set_position(self, position: Layout | View, unseen: bytes) -> None:
        """Take a view, or a layout with stand-ins, and the cards that are not known."""

    def play(self, moves: bytes, cards: bytes) -> int:
        """Make moves, show the first of `cards` where they turn any, and say how many."""

    def search(
        self,
        states: int,
        most: int,
        idea: bytes = b"",
        avoided: Iterable[Layout | View] = (),
        spend: Callable[[int], bool] | None = None,
        referee: _Referee | None = None,
    ) -> float | None:
        """The estimate of the best plan found in `states`, or else by going on to `most`.

        `idea` is a line of moves to try first, unless a `referee` answers for hooks.
        """

    def search_from(self, node: int, states: int, most: int) -> float | None:
        """The same, from a node of the last search."""

    def outlook(
        self, moves: bytes, cards: bytes, states: int, most: int, idea: bytes = b""
    ) -> float | None:
        """The same, were these moves to show these cards."""

    def play_out(
        self, layout: Layout, states: int, knows_stock: bool
    ) -> tuple[bool, int, int, int]:
        """Play a game without peeking, with so many states a plan.

        Return whether it was won, the cards left with each hidden one counted twice, how
        many plans were made, and the sum of the face-down cards at each deal of a row.
        """

    def next_cards(self, number: int, count: int, seed: int) -> bytes:
        """An order of the unseen cards. Over `count` orders, the first spans the ranks."""

    def promises(self, moves: bytes, count: int, seed: int) -> list[float]:
        """The `promise` after these moves, for so many such orders."""

    def plans(
        self, most: int, margin: float = 0, is_brief: bool = True, must_show: bool = False
    ) -> list[tuple[bytes, bytes, float, float, int]]:
        """The last search's best plans: the moves, those to follow, value, estimate, node.

        A brief plan leaves out the moves that can wait until its card has been seen.
        `must_show` leaves out the plans of more than one move that show no card.
        """

    def features(self, node: int) -> tuple[bytes, float]:
        """A node's features, as 16-bit indexes, and its plain score."""
