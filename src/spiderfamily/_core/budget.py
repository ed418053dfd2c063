"""What a search may spend, and how its caller watches it and stops it."""

from __future__ import annotations

import math
import numbers
import sys
import time
from collections.abc import Callable
from typing import Literal, Protocol, TypeAlias

from .checks import whole_number
from .errors import InvalidArgumentError, quote

USUAL_SECONDS = 60
_REPORT_EVERY = 0.1  # seconds
_NO_LIMIT = 2**62

Progress: TypeAlias = Callable[[int], object]


class Cancel(Protocol):
    """Anything like a ``threading.Event``."""

    def is_set(self) -> bool: ...


class Budget:
    """Limits on states and time, with a way to report progress and one to cancel.

    A search counts its states with `spend`, which says whether it may go on, and it
    keeps within `left`.
    """

    def __init__(
        self,
        states: int | None = None,
        seconds: float = math.inf,
        progress: Progress | None = None,
        cancel: Cancel | None = None,
    ) -> None:
        self.limit = _NO_LIMIT if states is None else min(states, _NO_LIMIT)
        self.spent = 0
        self.stopped_by: Literal["time", "cancelled"] | None = None
        self._progress, self._cancel = progress, cancel
        self._whole: Budget | None = None
        self._is_counted = True
        self._report_at = time.perf_counter()
        self._deadline = self._report_at + seconds

    def part(self, states: int | None = None, *, is_counted: bool = True) -> Budget:
        """A budget with its own limit on states, which stops when this one does."""
        part = Budget(states)
        part._whole, part._is_counted = self, is_counted
        part.stopped_by = self.stopped_by
        return part

    @property
    def left(self) -> int:
        """The states that may still be spent."""
        return 0 if self.stopped_by else max(0, self.limit - self.spent)

    def spend(self, states: int = 0) -> bool:
        """Count more states. False means that time is up, or the search is cancelled."""
        self.spent += states
        if self._whole:
            self._whole.spend(states * self._is_counted)
            self.stopped_by = self._whole.stopped_by
            return not self.stopped_by
        now = time.perf_counter()
        if self._progress and self.spent and now >= self._report_at:
            self._report_at = now + _REPORT_EVERY
            self._progress(self.spent)
        if self._cancel and self._cancel.is_set():
            self.stopped_by = "cancelled"
        elif now >= self._deadline:
            self.stopped_by = "time"
        return not self.stopped_by


def checked_budget(
    time_limit: float | None,
    state_limit: int | None,
    progress: Progress | None = None,
    cancel: Cancel | None = None,
    *,
    usual_seconds: float = USUAL_SECONDS,
) -> Budget:
    """A budget from a caller's arguments. A limit on states replaces the usual time."""
    if state_limit is not None:
        state_limit = whole_number("state_limit", state_limit, 1)
    if time_limit is None:
        time_limit = usual_seconds if state_limit is None else math.inf
    elif not isinstance(time_limit, numbers.Real) or not time_limit >= 0:
        raise InvalidArgumentError(
            f"time_limit: expected a number of seconds, not {quote(time_limit)}"
        )
    if not (progress is None or callable(progress)):
        raise InvalidArgumentError(f"progress: expected a function, not {quote(progress)}")
    if not (cancel is None or hasattr(cancel, "is_set")):
        raise InvalidArgumentError(
            f"cancel: expected a threading.Event, not {quote(cancel)}"
        )
    return Budget(state_limit, min(time_limit, sys.float_info.max), progress, cancel)
