"""Deciding whether the rows in a file are this survey's own, and which to try again."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import attrs

from .._core.deals import Deal
from .._core.errors import ParseError
from .fingerprint import has_own_rules, is_own_bot
from .reading import Reader
from .rows import NO_KEY, SOLVER, Row, Setup, Tally
from .trial import Trial

_FIRST_ROWS = 10
_FEW_STATES = 10_000


class Resumed(NamedTuple):
    tally: Tally  # of the rows that stand as they are
    setup: Setup  # for any further rows
    again: dict[Deal, int]  # each unknown deal that gets more room now, with its line


def resume(reader: Reader, setup: Setup, trial: Trial, todo: Iterator[Deal]) -> Resumed:
    """Check a file, and take its deals from `todo`."""
    tally, again = Tally(), {}
    stored: Setup | None = None
    for stamp, row in reader:
        if stamp != stored and (difference := _difference(stamp, setup, trial)):
            raise ParseError(
                f"{reader.path}: line {reader.line}: this survey was made {difference}; "
                "choose a new file"
            )
        stored = stamp
        if (deal := next(todo, None)) is None:
            continue  # the file goes further than this survey; still check it
        if deal != row.deal:
            raise ParseError(
                f"{reader.path}: line {reader.line}: the file has deal {row.deal} where "
                f"this survey has deal {deal}; give the same deals in the same order, "
                "or a new file"
            )
        if stamp.version == 1 and tally.counts.total() < _FIRST_ROWS:
            _check_deal(reader, row, trial)
        if row.outcome == "unknown" and trial.goes_beyond(row):
            again[deal] = reader.row_start
        else:
            tally.add(row)
    if setup.solutions and reader.columns and "solution" not in reader.columns:
        raise ParseError(
            f"{reader.path}: it has no column for solutions; choose a new file"
        )
    if not reader.encoding.startswith("utf-8"):
        raise ParseError(f"{reader.path}: to resume from this file, save it as UTF-8")
    return Resumed(tally, setup._replace(solutions=(stored or setup).solutions), again)


def _check_deal(reader: Reader, row: Row, trial: Trial) -> None:
    """Version 1's digest left out a subclass's own `deal`, so only a verdict shows one."""
    found = attrs.evolve(trial, state_limit=_FEW_STATES).attempt(row.deal).outcome
    if {row.outcome, found} == {"solved", "unsolvable"}:
        raise ParseError(
            f"{reader.path}: line {reader.line}: deal {row.deal} is {found}, so this "
            "survey was made under other rules; choose a new file"
        )


def _difference(stored: Setup, setup: Setup, trial: Trial) -> str | None:
    own_bot, own_rules = is_own_bot(trial.player), has_own_rules(trial.rules)
    # Before version 3, a bot's digest was of its attributes.
    is_old_bot = own_bot and stored.version < 3 and stored.player != SOLVER
    if stored.rules != setup.rules:
        return "under other rules"
    if stored.player != setup.player and not is_old_bot:
        return "by another player, or by an earlier release's"
    if stored.key == NO_KEY and (own_bot or own_rules):
        return (
            "without a key, so nothing shows that your bot or hooks are unchanged. "
            'load_survey reads it. To resume a survey, start it with key="1"'
        )
    if stored.key not in (setup.key, NO_KEY):
        return "with a key" if setup.key == NO_KEY else "with another key"
    return "without solutions" if setup.solutions and not stored.solutions else None
