"""The loop of every best-first search that is written in Python."""

from __future__ import annotations

import heapq
import itertools
from collections.abc import Hashable, Iterator
from typing import Generic, TypeVar

_T = TypeVar("_T")


class Frontier(Generic[_T]):
    """What a search has met, and what it has yet to try. Iterate to take the cheapest.

    Items wait in groups, and each one taken makes the rest of its group dearer by
    `crowding`, so that no group has the search to itself.
    """

    def __init__(self, *, newest_first: bool = False, crowding: float = 0) -> None:
        self.met: set[Hashable] = set()
        self._heaps: dict[int, list[tuple[float, int, _T]]] = {}
        self._charges: dict[int, float] = {}
        self._order = itertools.count(step=-1 if newest_first else 1)
        self._crowding = crowding

    def is_new(self, key: Hashable) -> bool:
        """Note a key, and tell whether this is the first time."""
        before = len(self.met)
        self.met.add(key)
        return len(self.met) > before

    def add(self, item: _T, cost: float = 0, group: int = 0) -> None:
        heapq.heappush(self._heaps.setdefault(group, []), (cost, next(self._order), item))

    def __len__(self) -> int:
        return sum(map(len, self._heaps.values()))

    def clear(self) -> None:
        """Drop what is waiting. What has been met stays known."""
        self._heaps.clear()

    def __iter__(self) -> Iterator[_T]:
        heaps, charges = self._heaps, self._charges
        while heaps:
            group = min(heaps, key=lambda name: heaps[name][0][0] + charges.get(name, 0))
            charges[group] = charges.get(group, 0) + self._crowding
            item = heapq.heappop(heaps[group])[-1]
            if not heaps[group]:
                del heaps[group]
            yield item
