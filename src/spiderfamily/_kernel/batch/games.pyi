from collections.abc import Callable, Sequence
from typing import Protocol, final

from ..._core.deals import Deal
from ..._core.layout import Layout
from ..core.rules import NativeRules

class _Dealing(Protocol):
    @property
    def deal(self) -> Callable[[Deal], Layout]: ...
    @property
    def is_plain(self) -> bool: ...

@final
class Batch:
    """So many games of a ruleset without hooks. Each must be dealt before use.

    `under` has a byte for each pair of cards, which says how one lies on the other.
    """

    def __init__(
        self, rules: NativeRules, dealing: _Dealing, size: int, under: bytes, reveal: bool
    ) -> None: ...
    def deal(self, indexes: list[int], numbers: Sequence[Deal]) -> None:
        """Start these games afresh."""

    def play(self, index: int, action: int) -> bool:
        """Play an action if it is legal, and return whether it was."""

    def step(self, indexes: bytes, actions: bytes) -> tuple[bytearray, ...]:
        """Play an action in each of these games, both given as int32s.

        Return their observations, masks, scores and statuses, and which of them moved.
        """

    def history(self, index: int, start: int) -> list[int]:
        """The actions that a game has played, leaving out the first `start`."""
