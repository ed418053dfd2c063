"""Long work that leaves the table free to hear "Cancel"."""

from __future__ import annotations

import concurrent.futures
import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from .._core.budget import Cancel

_T = TypeVar("_T")


class Search(Generic[_T]):
    """Starts `work` on a thread of its own. It must touch neither the game nor the table.

    A Python in the browser has no threads. There the work waits for the page's first
    poll, so that the page has been told of it, and only `is_cancelled` can stop it.

    Attributes:
        kind: The request that started it.
        notice: What the table says meanwhile.
        blocks: Whether Python answers nothing while it runs.
    """

    def __init__(
        self,
        kind: str,
        notice: str,
        work: Callable[[Cancel], _T],
        is_cancelled: Callable[[], bool],
    ) -> None:
        self.kind, self.notice, self.blocks = kind, notice, False
        self._work, self._is_cancelled, self._is_stopped = work, is_cancelled, False
        self._outcome: concurrent.futures.Future[_T] = concurrent.futures.Future()
        try:
            threading.Thread(target=self._run, daemon=True).start()
        except RuntimeError:
            self.blocks = True

    def _run(self) -> None:
        try:
            self._outcome.set_result(self._work(self))
        except BaseException as error:
            self._outcome.set_exception(error)

    def is_set(self) -> bool:
        self._is_stopped = self._is_stopped or bool(self._is_cancelled())
        return self._is_stopped

    def wait(self, seconds: float) -> _T | None:
        """The result, or None if it takes longer. An error in the work is raised here."""
        if self.blocks and not self._outcome.done():
            self._run()
        done, _ = concurrent.futures.wait([self._outcome], seconds)
        return self._outcome.result() if done and not self._is_stopped else None

    def cancel(self) -> None:
        self._is_stopped = True
