"""Two surveys of the same deals, compared deal by deal."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterable

import attrs

from .._core.display import Printed
from .._core.errors import InvalidArgumentError
from .._core.intervals import difference_bound
from .._core.pickling import PickledByName, public
from .rows import WINS, Row


@public()
@attrs.frozen(kw_only=True, getstate_setstate=False)
class SurveyComparison(Printed, PickledByName):
    """How much more often one survey won than another. `Survey.compare` makes it.

    >>> games = sf.get_ruleset("wasp"), sf.SCORPION
    >>> wasp, scorpion = (sf.survey(rules, range(1, 21), jobs=1) for rules in games)
    >>> found = wasp.compare(scorpion)
    >>> found.only_second, found.interval[0] > 0
    (0, True)

    Attributes:
        total: How many deals each survey tried.
        both: Deals that both won.
        only_first: Deals that the first won and the second failed.
        only_second: Deals that the second won and the first failed.
        unknown: Deals that a limit stopped in either survey.
        difference: The first's share of wins, less the second's.
        interval: Bonett and Price's 95% interval for the difference. Unknown deals
            count against the first at the low end, and for it at the high end.
        names: What the two surveys are called in print.
    """

    total: int
    both: int
    only_first: int
    only_second: int
    unknown: int
    difference: float
    interval: tuple[float, float]
    names: tuple[str, str] = attrs.field(default=("the first", "the second"), eq=False)

    def __str__(self) -> str:
        digits = 1 if self.total < 20_000 else 2
        middle, low, high = (f"{x:+.{digits}%}" for x in (self.difference, *self.interval))
        return (
            f"{middle} of {self.total:,} deals (95% interval {low} to {high}): "
            f"{self.only_first:,} won by {self.names[0]} only, "
            f"{self.only_second:,} by {self.names[1]} only, {self.unknown:,} unknown"
        )


def compare(first: Iterable[Row], second: Iterable[Row]) -> SurveyComparison:
    pairs = Counter(_pairs(first, second))
    total = pairs.total()

    def count(ours: str, theirs: str) -> int:
        return sum(pairs[a, b] for a in ours.split() for b in theirs.split())

    low = count("won", "failed"), count("failed unknown", "won unknown")
    high = count("won unknown", "failed unknown"), count("failed", "won")
    lead = count("won", "failed unknown") - count("failed unknown", "won")
    return SurveyComparison(
        total=total,
        both=pairs["won", "won"],
        only_first=pairs["won", "failed"],
        only_second=pairs["failed", "won"],
        unknown=total - count("won failed", "won failed"),
        difference=lead / max(total, 1),
        interval=(difference_bound(*low, total, -1), difference_bound(*high, total, 1)),
    )


def _pairs(first: Iterable[Row], second: Iterable[Row]) -> Iterable[tuple[str, str]]:
    kinds = {**dict.fromkeys(WINS, "won"), "unknown": "unknown"}
    sides = (
        sorted(
            ((r.deal, kinds.get(r.outcome, "failed")) for r in rows),
            key=lambda x: str(x[0]),
        )
        for rows in (first, second)
    )
    for ours, theirs in itertools.zip_longest(*sides):
        if not (ours and theirs and ours[0] == theirs[0]):
            odd = min((side[0] for side in (ours, theirs) if side), key=str)
            raise InvalidArgumentError(
                f"the surveys must be of the same deals, but deal {odd} has no pair"
            )
        yield ours[1], theirs[1]
