"""Worker processes that leave Ctrl-C to their parent, and end when it does."""

from __future__ import annotations

import contextlib
import multiprocessing.connection
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator

from .progress_bar import is_missing


def can_start_processes() -> bool:
    """A windowed program may lack the two streams that joblib needs for that."""
    return not (is_missing(sys.stdout) or is_missing(sys.stderr))


def start_worker(
    initializer: Callable[..., object] | None = None, arguments: Iterable[object] = ()
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Ctrl-C, the parent ends its workers
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if initializer:
        initializer(*arguments)


def _exit_with_parent() -> None:
    """End this worker when its parent ends, by whatever signal."""
    if (parent := multiprocessing.parent_process()) is None:
        return
    if parent.sentinel is not None:
        multiprocessing.connection.wait([parent.sentinel])
    else:  # joblib's own processes have no sentinel on POSIX
        while os.getppid() == parent.pid:
            time.sleep(0.2)
    os._exit(1)


@contextlib.contextmanager
def hiding_dropped_tasks() -> Iterator[None]:
    """Keep a stop from printing a traceback.

    After killing its workers, joblib 1.6 may look up a task that it has just dropped. That
    ends its manager thread with a KeyError, when the thread has no more work to do.
    """
    report = threading.excepthook

    def report_others(error: threading.ExceptHookArgs) -> None:
        is_manager = error.thread and error.thread.name == "ExecutorManagerThread"
        if not (is_manager and error.exc_type is KeyError):
            report(error)

    threading.excepthook = report_others
    try:
        yield
    finally:
        if threading.excepthook is report_others:
            threading.excepthook = report
