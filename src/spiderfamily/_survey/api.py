"""Running a survey across cores or a cluster."""

from __future__ import annotations

import contextlib
import functools
import itertools
import sys
import warnings
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sized
from pathlib import Path
from typing import NoReturn

import joblib
from tqdm import tqdm

from .._checks import deal_number, whole_number
from .._errors import InvalidArgumentError, ParseError, quote
from .._rules.ruleset import Ruleset
from .._saves.files import StrPath
from .._solver.api import seconds_allowed
from .._solver.task import DEFAULT_MEMORY, SURVEY_MEMORY
from ..players._play_out import MAX_MOVES, Player, check_player
from .fingerprint import fingerprint
from .result import Survey
from .rows import Row, Setup, appending, read_rows
from .trial import Trial

_BATCH_SECONDS = 0.25
_LARGEST_BATCH = 2000


def survey(
    rules: Ruleset,
    deals: Iterable[int],
    *,
    player: Player | None = None,
    path: StrPath | None = None,
    jobs: int | None = None,
    time_limit: float | None = None,
    state_limit: int | None = None,
    memory_limit: int = SURVEY_MEMORY,
    max_moves: int = MAX_MOVES,
    progress: bool | None = None,
) -> Survey:
    """Measure how often a game can be won, or how often a player wins it.

    It runs on joblib, so ``joblib.parallel_config(backend="dask")`` sends it to
    a cluster.

    >>> result = sf.survey(sf.SIMPLE_SIMON, range(1, 21), jobs=1)
    >>> result.solved, result.unsolvable, result.unknown
    (18, 2, 0)

    Args:
        rules: The game.
        deals: Deal numbers.
        player: Who plays. The default is the solver, which sees every card.
        path: A CSV file that the rows stream to, instead of staying in memory.
            If it exists, the survey resumes from it.
        jobs: How many workers to use. The default is one for each core.
        time_limit: For the solver on each deal, as in `solve`.
        state_limit: For the solver on each deal, as in `solve`.
        memory_limit: Bytes, shared out among all the workers' searches.
        max_moves: For the player on each deal.
        progress: Whether to show a bar. The default shows one in a terminal or
            a notebook, after a second.

    Raises:
        ParseError: If the file was made under other rules, by another player or
            for other deals. It is left as it was.
    """
    if isinstance(deals, str) or not isinstance(deals, Iterable):
        raise InvalidArgumentError(
            f"deals: expected deal numbers such as range(1, 101), not {quote(deals)}"
        )
    if player is not None:
        check_player(player)
    seconds_allowed(time_limit, state_limit)
    n_jobs = -1 if jobs is None else whole_number("jobs", jobs, 1)
    share = whole_number("memory_limit", memory_limit, 1) // joblib.effective_n_jobs(n_jobs)
    trial = Trial(
        rules=rules,
        player=player,
        time_limit=time_limit,
        state_limit=state_limit,
        memory_limit=max(1, min(share, DEFAULT_MEMORY)),
        max_moves=max_moves,
    )
    name = rules.name if player is None else f"{rules.name}, {type(player).__name__}"
    todo = map(deal_number, deals)
    counts: Counter[str] = Counter()
    kept: list[Row] = []
    rows: Callable[[], Iterable[Row]] = kept.copy
    store: Callable[[list[Row]], None] = kept.extend
    with contextlib.ExitStack() as stack:
        if path is not None:
            file, setup = Path(path).absolute(), fingerprint(rules, player)
            if file.exists():
                counts.update(_resume(file, setup, todo))
            store = stack.enter_context(appending(file, setup))
        bar = stack.enter_context(_bar(name, deals, counts.total(), progress))
        for batch in stack.enter_context(contextlib.closing(_run(trial, todo, n_jobs))):
            store(batch)
            counts.update(row.outcome for row in batch)
            bar.update(len(batch))
    if path is not None:
        rows = functools.partial(_first_rows, file, setup, counts.total())
    return Survey(
        name=name,
        solved=counts["solved"] + counts["won"],
        unsolvable=counts["unsolvable"],
        lost=counts["lost"],
        unknown=counts["unknown"],
        rows=rows,
    )


def _resume(path: Path, setup: Setup, todo: Iterator[int]) -> Iterator[str]:
    """The outcomes in the file, whose rows are in the order of the deals."""
    for line, row in read_rows(path, setup):
        deal = next(todo, None)
        if deal is None:
            continue  # the file goes further than this survey; still check it
        if deal != row.deal:
            raise ParseError(
                f"{path}: line {line}: the file has deal {row.deal} where this survey "
                f"has deal {deal}; give the same deals in the same order, or a new file"
            )
        yield row.outcome


def _first_rows(path: Path, setup: Setup, count: int) -> Iterator[Row]:
    return (row for _, row in itertools.islice(read_rows(path, setup), count))


def _run(
    trial: Trial, todo: Iterator[int], n_jobs: int
) -> Generator[list[Row], None, None]:
    """Results in order, from batches sized by how long the deals so far have taken."""
    done, seconds = 0, 1e-9

    def batches() -> Iterator[list[int]]:
        while True:
            size = min(int(_BATCH_SECONDS * done / seconds), 4 * done, _LARGEST_BATCH)
            if not (batch := list(itertools.islice(todo, max(1, size)))):
                return
            yield batch

    parallel = joblib.Parallel(n_jobs=n_jobs, batch_size=1, return_as="generator")
    results = parallel(joblib.delayed(trial.run)(batch) for batch in batches())
    try:
        for rows in results:
            done += len(rows)
            seconds += sum(row.seconds for row in rows)
            yield rows
    finally:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # joblib warns of the work that a stop drops
            results.close()


def _bar(name: str, deals: Iterable[int], done: int, show: bool | None) -> tqdm[NoReturn]:
    total = None
    if isinstance(deals, Sized):
        with contextlib.suppress(OverflowError):
            total = len(deals)
    wanted = (sys.stderr.isatty() or "ipykernel" in sys.modules) if show is None else show
    return tqdm(
        desc=name,
        total=total,
        initial=done,
        unit=" deals",
        disable=not wanted,
        delay=0 if show else 1,
        leave=False,
    )
