"""What a survey found."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from statistics import NormalDist
from typing import Any

import attrs

from .._display import Printed
from .rows import Row

_Z = NormalDist().inv_cdf(0.975)


def _wilson(wins: int, total: int, side: int) -> float:
    if wins == (0 if side < 0 else total):
        return float(side > 0)
    spread = _Z * math.sqrt(wins * (total - wins) / total + _Z**2 / 4)
    return (wins + _Z**2 / 2 + side * spread) / (total + _Z**2)


@attrs.frozen(kw_only=True)
class Survey(Printed):
    """The counts of a survey, and its rows.

    >>> print(sf.survey(sf.SCORPION, range(1, 101), jobs=1))
    scorpion: 11 of 100 won (95% interval 6.3% to 18.6%), 89 unsolvable, 0 unknown

    Attributes:
        name: The game's name, with the player's if there was one.
        solved: Deals won, by the solver or by the player.
        unsolvable: Deals that the solver proved lost.
        lost: Deals on which the player got stuck or gave up.
        unknown: Deals that a limit stopped.
    """

    name: str = attrs.field(eq=False)
    solved: int
    unsolvable: int
    lost: int
    unknown: int
    _rows: Callable[[], Iterable[Row]] = attrs.field(eq=False, repr=False)

    @property
    def total(self) -> int:
        """How many deals were tried."""
        return self.solved + self.unsolvable + self.lost + self.unknown

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval of the share won.

        Unknown deals count as lost at the low end and as won at the high end.
        """
        low = _wilson(self.solved, self.total, -1)
        return low, _wilson(self.solved + self.unknown, self.total, 1)

    def records(self) -> list[dict[str, Any]]:
        """A dict for each deal, as ``pandas.DataFrame`` takes them.

        The keys are ``deal``, ``outcome``, ``moves``, ``states`` and ``seconds``.
        A survey with a file reads them from it.
        """
        return [row._asdict() for row in self._rows()]

    def __str__(self) -> str:
        digits = 1 if self.total < 20_000 else 2
        low, high = (f"{end:.{digits}%}" for end in self.interval)
        unwon = f"{self.lost:,} lost" if self.lost else f"{self.unsolvable:,} unsolvable"
        return (
            f"{self.name}: {self.solved:,} of {self.total:,} won "
            f"(95% interval {low} to {high}), {unwon}, {self.unknown:,} unknown"
        )
