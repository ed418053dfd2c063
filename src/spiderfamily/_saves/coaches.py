"""A coach as plain data: its first position with all that was told, and its moves."""

from __future__ import annotations

from typing import Any

import attrs

from .._boards.board_text import MAX_BOARD_CHARACTERS
from .._boards.deck_check import check_board
from .._boards.slots import (
    Board,
    board_as_text,
    board_from_text,
)
from .._coach.coach import Coach
from .._core.errors import ParseError, located, quote
from .._core.layout import KINDS
from .._core.moves import read_plain_move
from .._core.words import MAX_COLUMNS
from .._rules.interface import in_suits_of
from .._rules.ruleset import Ruleset
from .rules import read_rules, write_rules
from .schema import LayoutData, Lines, RulesData, structure

MAX_MOVES = 10_000


@attrs.frozen(kw_only=True)
class CoachData:
    """In `start`, an unknown card is ``##`` if it is hidden, and ``??`` if it shows."""

    rules: RulesData
    start: LayoutData
    moves: Lines


def write_coach(coach: Coach) -> dict[str, Any]:
    _check_length(len(coach.moves))
    return {
        "rules": write_rules(coach._rules),
        "start": board_as_text(coach._start()),
        "moves": list(map(str, coach.moves)),
    }


def read_coach(body: dict[str, Any], rules: Ruleset | None) -> Coach:
    """Replay the moves, checking each."""
    data = structure(body, CoachData)
    _check_length(len(data.moves))
    with located("rules"):
        found = read_rules(data.rules, rules)
        if rules is not None and found != in_suits_of(rules, found.deck.cards):
            raise ParseError(f"the file holds other rules than {quote(rules.name)}")
    with located("start"):
        check_board(found, start := _read_start(data.start))
    coach = object.__new__(Coach)
    with located("moves"):
        coach._begin(found, start, tuple(map(read_plain_move, data.moves)))
    return coach


def _read_start(data: LayoutData) -> Board:
    texts = {field: getattr(data, field) or [] for field in KINDS}
    piles = [text for group in texts.values() for text in group]
    lines = [data.stock, data.seen_stock, *data.foundations, *piles]
    if len(piles) > MAX_COLUMNS or sum(map(len, lines)) + len(lines) > MAX_BOARD_CHARACTERS:
        raise ParseError(
            f"a board has at most {MAX_COLUMNS} piles "
            f"and {MAX_BOARD_CHARACTERS:,} characters"
        )
    return board_from_text(attrs.asdict(data))


def _check_length(moves: int) -> None:
    if moves > MAX_MOVES:
        raise ParseError(
            f"moves: a coach's save holds at most {MAX_MOVES:,}, not {moves:,}"
        )
