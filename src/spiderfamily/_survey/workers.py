"""Spreading a survey's deals over cores or a cluster."""

from __future__ import annotations

import contextlib
import itertools
import warnings
from collections.abc import Generator, Iterable, Iterator
from typing import Any

import attrs
import joblib

from .._core.deals import Deal
from .._core.processes import can_start_processes, hiding_dropped_tasks, start_worker
from .rows import Row
from .trial import Trial

_DEALS_A_ROUND = 500  # for each worker, where results come back only all together
_PROCESSES = ("LokyBackend", "MultiprocessingBackend")
_ON_THIS_MACHINE = (*_PROCESSES, "SequentialBackend", "ThreadingBackend")

_Result = tuple[Row, bool]


def run(
    trial: Trial, todo: Iterator[Deal], jobs: int | None, memory: int
) -> Generator[Row, None, None]:
    """The deals' rows, in order.

    Workers on this machine share `memory`. Where a share is less than the trial
    allows, a deal that ran short is tried again with the full amount, by fewer
    workers, so that its verdict does not depend on how many there are.
    """
    backend, configured = _configured()
    workers = joblib.effective_n_jobs(jobs or configured or -1)
    share = trial.memory_limit
    if backend is None or type(backend).__name__ in _ON_THIS_MACHINE:
        share = max(1, min(share, memory // workers))
    first_try = attrs.evolve(trial, memory_limit=share)
    a_round = None if _streams(backend) else _DEALS_A_ROUND * workers
    held: list[_Result] = []  # from the first deal to try again, until the workers pause

    def until_held(first: Deal) -> Iterator[Deal]:
        for deal in itertools.islice(itertools.chain([first], todo), a_round):
            yield deal
            if held:
                return

    for first in todo:
        with contextlib.closing(_spread(first_try, until_held(first), workers)) as results:
            for row, short in results:
                if held or (short and share < trial.memory_limit):
                    held.append((row, short))
                else:
                    yield row
        if again := [row.deal for row, short in held if short]:
            fewer = min(len(again), memory // trial.memory_limit)
            redone = iter([row for row, _ in _spread(trial, again, fewer)])
            yield from (next(redone) if short else row for row, short in held)
            held.clear()


def _configured() -> tuple[Any, int | None]:
    """The backend and the jobs that ``joblib.parallel_config`` has set, if any."""
    with joblib.parallel_config() as config:
        backend, jobs = config["backend"], config["n_jobs"]
    is_set = isinstance(backend, joblib.ParallelBackendBase)
    return backend if is_set else None, jobs if isinstance(jobs, int) else None


def _streams(backend: Any) -> bool:
    return backend is None or bool(backend.supports_return_generator)


def _spread(
    trial: Trial, deals: Iterable[Deal], jobs: int
) -> Generator[_Result, None, None]:
    backend, _ = _configured()
    options: dict[str, Any] = {}
    if backend is None or type(backend).__name__ in _PROCESSES:
        theirs = backend.backend_kwargs if backend else {}
        options["initializer"] = start_worker
        options["initargs"] = theirs.get("initializer"), theirs.get("initargs", ())
        if not can_start_processes():
            options = {"backend": "threading"}
    if _streams(backend):
        options["return_as"] = "generator"
    tasks = map(joblib.delayed(trial.run), deals)
    with hiding_dropped_tasks():
        results = joblib.Parallel(n_jobs=jobs, **options)(tasks)
        try:
            for result in results:  # noqa: UP028 (`yield from` would close it, and warn)
                yield result
        finally:
            if isinstance(results, Generator):
                with warnings.catch_warnings():  # of the work that a stop drops
                    warnings.simplefilter("ignore")
                    results.close()
