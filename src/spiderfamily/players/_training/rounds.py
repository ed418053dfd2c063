"""Playing a round of games to learn from, in this process or in others."""

from __future__ import annotations

import itertools
import random
import time
from array import array
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Future
from typing import Any, NamedTuple

import attrs

from ..._core.errors import InvalidArgumentError
from ..._core.processes import can_start_processes, hiding_dropped_tasks, start_worker
from ..._rules.ruleset import Ruleset
from ..._solver.engines import as_searched
from .._planner.native import new_planner
from .._planner.styles import usual_style
from .learning import Examples, examples_from
from .self_play import Row, SelfPlay

EXAMPLES = 20_480  # a round
_FEWEST_EXAMPLES = 512  # from that many games
_FIRST_DEAL, _DEALS = 10**9, 10**12  # measurements use deals of twenty digits
_HASTY = 0.15  # the share of the games that do not look through the stock first


class Round(NamedTuple):
    rules: Ruleset
    network: array[int] | None
    seed: str
    states: int  # for each plan
    consolation: float
    usual_risk: float
    trace: float


class Played(NamedTuple):
    examples: Examples  # shuffled
    games: int
    won: float  # as a share of the games
    seconds: float  # of CPU time


def play(round_: Round) -> Played:
    started, rng = time.thread_time(), random.Random(round_.seed)
    planners: dict[object, Any] = {}
    rows, won = list[Row](), list[float]()
    while len(rows) < EXAMPLES:
        looks_first = round_.rules.stock_passes is not None or rng.random() > _HASTY
        style = attrs.evolve(usual_style(round_.rules), looks_first=looks_first)
        deal = _FIRST_DEAL + rng.randrange(_DEALS)
        rules, layout = as_searched(round_.rules, round_.rules.deal(deal))
        if (rules, style) not in planners:
            planners[rules, style] = new_planner(rules, style, round_.network)
        has_network = round_.network is not None
        game = SelfPlay(
            planners[rules, style], rng, has_network, round_.usual_risk, round_.trace
        )
        won.append(game.play(layout, round_.states, round_.consolation))
        rows += game.rows
        if len(won) == EXAMPLES and len(rows) < _FEWEST_EXAMPLES:
            raise InvalidArgumentError(
                "rules: this game gives a player no choices to learn"
            )
    rng.shuffle(rows)
    examples = examples_from(rows)
    return Played(examples, len(won), sum(won) / len(won), time.thread_time() - started)


def play_rounds(
    rounds: Iterator[Round], jobs: int, is_new: bool
) -> Generator[Played, None, None]:
    """Round after round, until the generator is closed.

    Workers play ahead of the learning, by a network that is some rounds old. One that
    `is_new` changes fast at first, so then their lead grows by one round at a time.
    """
    while jobs == 1 or not can_start_processes():
        yield play(next(rounds))
    from joblib.externals.loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(jobs, initializer=start_worker)
    waiting, longest = deque[Future[Played]](), jobs + jobs // 2 + 1
    try:
        for lead in itertools.count(1 if is_new else longest):
            while len(waiting) < min(lead, longest):
                waiting.append(pool.submit(play, next(rounds)))
            yield waiting.popleft().result()
    finally:
        with hiding_dropped_tasks():
            pool.shutdown(kill_workers=True)
