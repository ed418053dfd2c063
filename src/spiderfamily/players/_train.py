"""Training a network for a game."""

from __future__ import annotations

import contextlib
import numbers
import os
import time
from pathlib import Path

from .._core.budget import Cancel
from .._core.checks import whole_number
from .._core.errors import InvalidArgumentError, ParseError, quote
from .._core.files import StrPath
from .._core.progress_bar import progress_bar
from .._rules.arguments import AnyRules, to_rules
from .._solver.engines import choose_engine
from ._planner.networks import network_for, read_network, write_network
from ._training.result import TrainingResult, try_against_default

_BETWEEN_CHECKPOINTS = 60  # seconds
_MOST_JOBS = 60  # Windows waits on no more processes
_FOR_TRYING = 0.05  # more time, as a share of that spent


def train(
    rules: AnyRules,
    out: StrPath,
    *,
    minutes: float = 10,
    jobs: int = 1,
    afresh: bool = False,
    seed: int = 0,
    progress: bool | None = None,
    cancel: Cancel | None = None,
) -> TrainingResult:
    """Learn a network by self-play, for ``BestPlayer(network=out)``, hints and chances.

    It needs the ``train`` extra, and rules without hooks. It starts from the network that
    plays the game by default, if there is one. Each minute it writes `out` and a
    checkpoint beside it. Called again, it goes on from that checkpoint, until `minutes`
    have been spent in all. It then takes a twentieth as long again to try the network
    against the default.

    >>> train("spiderette", "mine.weights", minutes=0).games > 0
    True

    Args:
        rules: The game.
        out: The file to write. Only a network file is replaced.
        minutes: How much CPU time to spend, counting every job's.
        jobs: How many processes play the games. One more learns from them.
        afresh: Start from nothing, even where there is a network to start from.
        seed: Decides the deals and the first weights.
        progress: Whether to show a bar. By default there is one in a terminal or notebook.
        cancel: Set this event, from any thread, to stop after the present round.

    Returns:
        How it did. Print it to see whether the network is worth using.
    """
    rules, jobs = to_rules(rules), whole_number("jobs", jobs, 1, _MOST_JOBS)
    choose_engine(rules, "native")
    if not (isinstance(minutes, numbers.Real) and 0 <= minutes < 10**6):
        raise InvalidArgumentError(f"minutes: expected a number, not {quote(minutes)}")
    if os.path.exists(out) and os.path.getsize(out):
        try:
            read_network(out).check_suits(rules)
        except (ParseError, InvalidArgumentError):
            raise InvalidArgumentError(
                f"{os.fspath(out)} is not a network for these rules, so it is left as it "
                "is: choose another name"
            ) from None
    try:
        from ._training.trainer import Trainer
    except ModuleNotFoundError as error:
        raise ImportError("training needs: pip install 'spiderfamily[train]'") from error
    start = None if afresh else network_for(rules, None)
    trainer = Trainer(rules, whole_number("seed", seed, 0), start)
    if (checkpoint := Path(f"{os.fspath(out)}.checkpoint")).exists():
        trainer.restore(checkpoint)

    def save() -> None:
        trainer.save(checkpoint)
        write_network(trainer.network(), out)

    seconds = 60 * minutes
    saved_at, total = time.monotonic(), max(seconds, 1)
    layout = "{l_bar}{bar}| {remaining} left{postfix}"
    with (
        progress_bar(
            progress, total=total, initial=trainer.seconds, bar_format=layout
        ) as bar,
        contextlib.closing(trainer.run(seconds, jobs)) as rounds,
    ):
        for won in rounds:
            bar.set_postfix_str(f"{trainer.games:,} games, now winning {won:.0%}", False)
            bar.update(min(trainer.seconds, total) - bar.n)
            if cancel and cancel.is_set():
                break
            if time.monotonic() - saved_at >= _BETWEEN_CHECKPOINTS:
                save()
                saved_at = time.monotonic()
        save()
    trying = _FOR_TRYING * seconds / jobs
    return try_against_default(rules, trainer.network(), trying, cancel)
