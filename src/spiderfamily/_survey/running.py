"""Making a survey."""

from __future__ import annotations

import contextlib
import functools
import itertools
from collections.abc import Iterable, Iterator, Sized
from pathlib import Path
from typing import Any

import attrs

from .._core.budget import checked_budget
from .._core.checks import number_within, whole_number
from .._core.deals import Deal, DealRange, deal_number
from .._core.errors import InvalidArgumentError, quote
from .._core.files import StrPath
from .._core.progress_bar import progress_bar
from .._rules.arguments import AnyRules, to_rules
from .._solver.task import DEFAULT_MEMORY, SURVEY_MEMORY
from ..players._play_out import Player, check_player, move_limit
from . import workers
from .fingerprint import fingerprint
from .reading import Reader, first_rows
from .result import Survey, from_counts
from .resuming import resume
from .rows import Row, Tally
from .trial import Trial
from .writing import Writer, locked

_MOST_JOBS = 10**6


def survey(
    rules: AnyRules,
    deals: Iterable[int | str],
    *,
    player: Player | None = None,
    path: StrPath | None = None,
    jobs: int | None = None,
    time_limit: float | None = None,
    state_limit: int | None = None,
    memory_limit: int | None = None,
    max_moves: int | None = None,
    progress: bool | None = None,
    solutions: bool = False,
    key: str | None = None,
) -> Survey:
    """Measure how often a game can be won, or how often a player wins it.

    It runs on joblib, so ``joblib.parallel_config(backend="dask")`` sends it to
    a cluster.

    >>> result = sf.survey("simple-simon", range(1, 21), jobs=1)
    >>> result.solved, result.unsolvable, result.unknown
    (18, 2, 0)

    Args:
        rules: The game.
        deals: Deal numbers, each of them once.
        player: Who plays. The default is the solver, which sees every card.
        path: A CSV file that the rows stream to, instead of staying in memory.
            If it exists, the survey resumes from it, and tries its unknown deals
            again if the limits are higher now.
        jobs: How many workers to use, as for joblib. The default is joblib's ``n_jobs`` if
            that is configured, or else one for each core.
        time_limit: For the solver on each deal, as in `solve`.
        state_limit: For the solver on each deal, as in `solve`.
        memory_limit: Bytes for all the searches on this machine, or on a cluster for
            each. The default is 4 GB. One search gets at most the default of `solve`.
        max_moves: For the player on each deal, as in `players.play_out`.
        progress: Whether to show a bar. The default shows one in a terminal or
            a notebook, after a second.
        solutions: Whether to keep the moves of each win, for `Survey.solutions`.
        key: Your own name for this version of your bot or hooks. With either, a
            file resumes only if it was made with the same key.

    Raises:
        ParseError: If the file was made under other rules, by another player or
            for other deals. It is left as it was.
        InvalidArgumentError: If another survey is writing to the file.
    """
    if isinstance(deals, str) or not isinstance(deals, Iterable):
        raise InvalidArgumentError(
            f"deals: expected deal numbers such as range(1, 101), not {quote(deals)}"
        )
    if not isinstance(key, str | None):
        raise InvalidArgumentError(f'key: expected text such as "1", not {quote(key)}')
    if jobs is not None and not number_within(jobs, -_MOST_JOBS, _MOST_JOBS):
        raise InvalidArgumentError(
            f"jobs: expected a number of workers, or -1 for one a core, not {quote(jobs)}"
        )
    rules = to_rules(rules)
    _check_limits(player, time_limit, state_limit, memory_limit)
    memory = (
        SURVEY_MEMORY
        if memory_limit is None
        else whole_number("memory_limit", memory_limit, 1)
    )
    trial = Trial(
        rules=rules,
        player=player,
        time_limit=time_limit,
        state_limit=state_limit,
        memory_limit=min(memory, DEFAULT_MEMORY),
        max_moves=move_limit(rules, max_moves),
        solutions=bool(solutions),
    )
    name = rules.name if player is None else f"{rules.name}, {_player_name(player)}"
    todo, tally = _each_once(deals), Tally()
    again: dict[Deal, int] = {}
    kept: list[Row] = []
    with contextlib.ExitStack() as stack:
        if path is not None:
            reader = Reader(Path(path).absolute())
            stack.enter_context(locked(reader.path))
            setup = fingerprint(rules, player, key, trial.solutions)
            tally, setup, again = resume(reader, setup, trial, todo)
            trial = attrs.evolve(trial, solutions=setup.solutions)
            writer = Writer(reader, setup)
        done = tally.counts.total()
        bar = progress_bar(
            progress, desc=name, total=_count(deals), initial=done, unit=" deals"
        )
        stack.enter_context(bar)
        better: dict[int, Row] = {}
        try:
            rows = workers.run(trial, itertools.chain(again, todo), jobs, memory)
            for row in stack.enter_context(contextlib.closing(rows)):
                if path is None:
                    kept.append(row)
                elif row.deal in again:
                    better[again[row.deal]] = row
                else:
                    writer.write(row)
                tally.add(row)
                bar.update()
        finally:
            if better:
                writer.replace(better)
    if path is None:
        return from_counts(name, tally.counts, kept.copy, trial.solutions)
    stored = functools.partial(
        first_rows, reader.path, tally.counts.total(), tally.checksum
    )
    return from_counts(name, tally.counts, stored, trial.solutions)


def _check_limits(
    player: Player | None,
    time_limit: float | None,
    state_limit: int | None,
    memory_limit: int | None,
) -> None:
    """Refuse the solver's limits where a player would ignore them."""
    checked_budget(time_limit, state_limit)
    if player is None:
        return
    check_player(player)
    given = {
        "time_limit": time_limit,
        "state_limit": state_limit,
        "memory_limit": memory_limit,
    }
    for name in (name for name, limit in given.items() if limit is not None):
        raise InvalidArgumentError(
            f"{name}: it limits the solver, not a player; give the player a limit of its "
            "own, as in BestPlayer(state_limit=1000)"
        )


def _each_once(deals: Iterable[int | str]) -> Iterator[Deal]:
    """Refuse a repeat, which would count one deal's luck twice."""

    def checked() -> Iterator[Deal]:
        met: set[Deal] = set()
        for deal in map(deal_number, deals):
            if deal in met:
                raise InvalidArgumentError(f"deals: deal {deal} is given twice")
            met.add(deal)
            yield deal

    if isinstance(deals, range | DealRange):
        return map(deal_number, deals)
    return iter(list(checked())) if isinstance(deals, Sized) else checked()


def _count(deals: Iterable[object]) -> int | None:
    try:
        return len(deals) if isinstance(deals, Sized) else None
    except OverflowError:
        return None


def _player_name(player: Any) -> str:
    """Its class, with the settings that are not the usual ones."""
    fields = attrs.fields(type(player)) if attrs.has(type(player)) else ()
    settings = [
        f"{field.name}={value}"
        for field in fields
        if field.repr
        and isinstance(value := getattr(player, field.name), int | float | str)
        and value != field.default
    ]
    return type(player).__name__ + f"({', '.join(settings)})" * bool(settings)
