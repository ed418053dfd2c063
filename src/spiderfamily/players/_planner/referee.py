"""What the kernel's search asks of the hooks."""

from __future__ import annotations

from ..._core.layout import Layout
from ..._core.moves import DEAL, Move, Transfer
from ..._rules.interface import hooks_of, make_legal_move
from ..._rules.ruleset import Ruleset
from .lines import from_bytes, to_bytes


class Referee:
    """Follows a search from position to position, by the numbers of its nodes.

    Attributes:
        is_strict: Whether it asks `forbids` about each move. Once it has followed `most`
            positions, a strict referee ends the search, and any other lets it go on alone.
    """

    def __init__(self, rules: Ruleset, start: Layout, most: int, is_strict: bool) -> None:
        """`start` has a guess at the hidden cards, so that hooks see only real ones."""
        self.is_strict = is_strict
        self._rules, self._plain = rules, Ruleset.based_on(rules)
        self._start, self._most, self.asked = start, most, 0
        self._layouts: dict[int, Layout] = {}

    @property
    def is_done(self) -> bool:
        return self.asked >= self._most

    def follow(self, node: int, parent: int, line: bytes) -> bool:
        """Make the moves from a parent to its node. False if one is forbidden.

        Node 0 starts a new search.
        """
        if not node:
            self._layouts, self.asked = {node: self._start}, 0
            return True
        layout, self.asked = self._layouts[parent], self.asked + 1
        for move in from_bytes(line):
            if self._forbids(layout, move):
                return False
            layout = make_legal_move(self._plain, layout, move)
        self._layouts[node] = layout
        return True

    def allows_deal(self, node: int) -> bool:
        return not self._forbids(self._layouts[node], DEAL)

    def extra_moves(self, node: int) -> bytes:
        """Moves that the fields allow may be among them."""
        if "extra_moves" not in hooks_of(self._rules):
            return b""
        return to_bytes(self._rules.legal_moves(self._layouts[node]))

    def _forbids(self, layout: Layout, move: Move) -> bool:
        if isinstance(move, Transfer) and move.count > len(
            layout.piles[move.source].face_up
        ):
            return True  # a guessed card has finished a run, which the kernel cannot know
        return self.is_strict and bool(self._rules.forbids(layout.view(), move))
