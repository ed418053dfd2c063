"""The requests that take a search, and their answers in a player's words."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from typing import TypeAlias

import attrs

from .._coach.chances import win_chance
from .._coach.game_review import GameReview, review_game
from .._coach.hints import needs_caveat, next_hint
from .._coach.shortcuts import auto_finish
from .._core.budget import Cancel
from .._core.deals import random_deal
from .._core.files import StrPath
from .._core.layout import Layout
from .._core.moves import Move
from .._core.words import counted
from .._game.game import Game
from .._rules.ruleset import Ruleset
from .._rules.turns import gesture
from .._solver.result import Verdict
from .._solver.solving import solve
from .._survey.difficulty import Difficulty, find_deal

DIFFICULTIES = [grade.value for grade in Difficulty]
_SECONDS_TO_SOLVE = 10


@attrs.frozen
class Answer:
    """What to say, with a move to draw, moves to offer, a game to start or a review."""

    message: str
    arrow: Move | None = None
    solution: dict[Layout, Move] = attrs.field(factory=dict)
    game: Game | None = None
    review: GameReview | None = None
    may_be_wrong: bool = False


Question: TypeAlias = Callable[[Game, Cancel], Answer]


def hint(network: StrPath | None, game: Game, cancel: Cancel) -> Answer:
    found, text = next_hint(game, cancel=cancel, network=network)
    arrow = gesture(game.rules, game.view, found.turns[0])[0] if found else None
    return Answer(text, arrow, may_be_wrong=needs_caveat(found, game.view))


def chance(network: StrPath | None, game: Game, cancel: Cancel) -> Answer:
    found = win_chance(game, network=network, cancel=cancel)
    if found.low == found.high:
        return Answer(f"This game {'can' if found.chance else 'cannot'} be won from here.")
    return Answer(f"A strong player who does not peek wins from here about {found}.")


def review(network: StrPath | None, game: Game, cancel: Cancel) -> Answer:
    return Answer("", review=review_game(game, network=network, cancel=cancel))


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
    return Answer(
        "Unknown: the solver found no answer in time. The game may still be winnable."
    )


def finish(game: Game, cancel: Cancel) -> Answer:
    moves = auto_finish(game.rules, game.view)
    if not moves:
        return Answer("This game still needs some thought.")
    return Answer(
        f"Finishing in {counted(len(moves), 'move')}.",
        solution=_by_position(game.rules, game.layout, moves),
    )


def new_deal(rules: Ruleset, difficulty: str, _game: Game, cancel: Cancel) -> Answer:
    deal = find_deal(rules, difficulty, random_deal(), cancel=cancel)
    if deal is None:
        return Answer(f"No {difficulty} deal of this game was found in time.")
    return Answer(
        f"This deal is {difficulty}, and can be won.", game=Game(rules, deal=deal)
    )


def _by_position(
    rules: Ruleset, layout: Layout, moves: Sequence[Move]
) -> dict[Layout, Move]:
    layouts = itertools.accumulate(moves, rules.apply, initial=layout)
    return dict(zip(layouts, moves, strict=False))
