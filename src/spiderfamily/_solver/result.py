"""What the solver answers."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal, NoReturn, TypeAlias

import attrs

from .._core.display import Printed, TextEnum
from .._core.moves import Move
from .._core.pickling import PickledByName, public
from .._core.words import counted

Engine: TypeAlias = Literal["native", "python"]
Limit: TypeAlias = Literal["time", "states", "memory", "cancelled"]


@public()
class Verdict(TextEnum):
    """``SOLVED`` comes with moves, ``UNSOLVABLE`` is proved, and all else is ``UNKNOWN``.

    >>> sf.solve(sf.Game("scorpion", 1)).verdict == "unsolvable"
    True
    """

    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"
    UNKNOWN = "unknown"


@public()
@attrs.frozen(kw_only=True, getstate_setstate=False)
class SolveResult(Printed, PickledByName):
    """A verdict and how it was reached.

    >>> result = sf.solve(sf.SIMPLE_SIMON, sf.SIMPLE_SIMON.deal(1), state_limit=10)
    >>> result.verdict, result.limit, result.states
    (<Verdict.UNKNOWN: 'unknown'>, 'states', 10)

    Attributes:
        verdict: Solved, unsolvable or unknown.
        moves: For a solved position, moves that replay through `Ruleset.apply`.
        limit: For an unknown one, what stopped the search: ``"time"``,
            ``"states"``, ``"memory"`` or ``"cancelled"``.
        states: How many positions were searched.
        seconds: How long it took. It is not part of equality.
        engine: ``"native"`` or ``"python"``.
        proved_shortest: Whether it was proved that no win has fewer moves, which
            only ``shortest=True`` tries.
    """

    verdict: Verdict
    moves: tuple[Move, ...]
    limit: Limit | None
    states: int
    seconds: float = attrs.field(eq=False)
    engine: Engine
    proved_shortest: bool = False
    _reason: Callable[[], str] | str | None = attrs.field(
        default=None, eq=False, repr=False
    )

    @property
    def reason(self) -> str | None:
        """For an unsolvable position, why, as a sentence. It may name hidden cards.

        >>> print(sf.solve(sf.Game("wasp", 1362)).reason)
        The game is lost: too few columns can be emptied to hold the cards that must be set aside.
        """  # noqa: E501
        return self._reason() if callable(self._reason) else self._reason

    def __getstate__(self) -> dict[str, Any]:
        return PickledByName.__getstate__(self) | {"_reason": self.reason}

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "a SolveResult is neither true nor false, since there are three verdicts: "
            'write result.verdict == "solved"'
        )

    def __str__(self) -> str:
        answer = self.verdict.value
        if self.verdict is Verdict.SOLVED:
            answer += f" in {counted(len(self.moves), 'move')}"
            answer += ", the fewest possible" * self.proved_shortest
        elif self.limit == "cancelled":
            answer += ": cancelled"
        elif self.limit:
            answer += f": stopped by the limit on {self.limit}"
        effort = f"{counted(self.states, 'state')}, {self.seconds:.3f} s"
        return f"{answer} ({effort}, {self.engine} engine)"
