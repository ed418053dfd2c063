"""The requests that take a search, and their answers in a player's words."""

from __future__ import annotations

import itertools
import threading
from collections.abc import Callable, Sequence
from typing import TypeAlias

import attrs

from .._coach.hints import next_hint
from .._coach.shortcuts import auto_finish
from .._core.budget import Cancel
from .._core.deals import random_deal
from .._core.layout import Layout
from .._core.moves import Move
from .._core.words import counted
from .._game.game import Game
from .._rules.ruleset import Ruleset
from .._solver.result import Verdict
from .._solver.solving import solve
from .._survey.difficulty import Difficulty, find_deal

DIFFICULTIES = [grade.value for grade in Difficulty]
_SECONDS_TO_SOLVE = 10


@attrs.frozen
class Answer:
    """What to say, with a move to draw, moves to offer or a game to start."""

    message: str
    arrow: Move | None = None
    solution: dict[Layout, Move] = attrs.field(factory=dict)
    game: Game | None = None


Question: TypeAlias = Callable[[Game, threading.Event], Answer]


def hint(game: Game, cancel: Cancel) -> Answer:
    move, text = next_hint(game, cancel=cancel)
    return Answer(text, arrow=move)


def can_be_won(game: Game, cancel: Cancel) -> Answer:
    result = solve(game.rules, game.layout, time_limit=_SECONDS_TO_SOLVE, cancel=cancel)
    if result.verdict is Verdict.SOLVED:
        length = counted(len(result.moves), "move")
        return Answer(
            f"Yes: seeing every card, the solver wins in {length}.",
            solution=_by_position(game.rules, game.layout, result.moves),
        )
    if result.verdict is Verdict.UNSOLVABLE:
        return Answer("No: even seeing every card, this game cannot be won from here.")
    return Answer(f"Unknown: the solver reached its limit on {result.limit}.")


def finish(game: Game, cancel: Cancel) -> Answer:
    moves = auto_finish(game.rules, game.view)
    if not moves:
        return Answer("No quick way to finish was found.")
    return Answer(
        f"Finishing in {counted(len(moves), 'move')}.",
        solution=_by_position(game.rules, game.layout, moves),
    )


def new_deal(difficulty: str, game: Game, cancel: Cancel) -> Answer:
    deal = find_deal(game.rules, difficulty, random_deal(), cancel=cancel)
    if deal is None:
        return Answer(f"No {difficulty} deal of this game was found in time.")
    return Answer(
        f"This deal is {difficulty}, and can be won.", game=Game(game.rules, deal=deal)
    )


def _by_position(
    rules: Ruleset, layout: Layout, moves: Sequence[Move]
) -> dict[Layout, Move]:
    layouts = itertools.accumulate(moves, rules.apply, initial=layout)
    return dict(zip(layouts, moves, strict=False))
