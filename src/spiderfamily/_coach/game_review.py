"""A whole game graded move by move, with luck kept apart from skill."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from html import escape

import attrs

from .._core.budget import Budget, Cancel, Progress, checked_budget
from .._core.display import Printed, TextEnum
from .._core.errors import InvalidArgumentError
from .._core.files import StrPath
from .._core.layout import View
from .._core.moves import Move
from .._core.pickling import PickledByName, public
from .._core.words import counted, unsure_percent
from .._explain.move_words import say_briefly, say_move
from .._game.game import Game, checked_game
from .._render.chart import line_chart
from .._render.svg import to_svg
from .._rules.ruleset import Ruleset
from .chances import chance_within
from .coach import Coach
from .judging import Judge, Judgement

_STATES_A_CHANCE = 60_000
_EVEN, _LEAST_SCALE = 0.5, 0.1
_MOST_TOLD = 8
_HARSHNESS = 4.4  # a move that loses a fifth of the chance scores 41


@public()
class Grade(TextEnum):
    """How much of the chance a move gave away, before any new card showed.

    In a game whose chance never reached a half, the points shrink in proportion.

    >>> sf.Grade.BLUNDER == "blunder"
    True

    Attributes:
        BEST: None that could be measured.
        GOOD: Under 5 points.
        INACCURACY: From 5.
        MISTAKE: From 10.
        BLUNDER: From 15.
    """

    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


_COLOURS = {Grade.INACCURACY: "#2b7fd4", Grade.MISTAKE: "#e08a00", Grade.BLUNDER: "#c8202f"}


@public()
@attrs.frozen(kw_only=True, getstate_setstate=False)
class ReviewedMove(Printed, PickledByName):
    """One move of a `GameReview`. Its chances run from 0 to 1.

    >>> game = sf.Game("simple-simon", 1)
    >>> step = game.play(sf.hint(game).move)
    >>> sf.review_game(game).turns[0].grade
    <Grade.BEST: 'best'>

    Attributes:
        number: Which move it was, from 1.
        view: What the player saw.
        move: What was played.
        best: What would have been best.
        before: The chance of winning before it.
        after: The chance after it, but before any new card showed.
        luck: What the new cards then added, or took if it is negative.
        grade: The fall from `before` to `after`, in a word.
        explanation: All this as a sentence.
    """

    number: int
    view: View = attrs.field(repr=False)
    move: Move
    best: Move
    before: float
    after: float
    luck: float
    grade: Grade
    explanation: str = attrs.field(repr=False)

    def __str__(self) -> str:
        return self.explanation

    def _repr_html_(self) -> str:
        pictures = [("Played", self.move), ("Better", self.best)][
            : 1 + (self.best != self.move)
        ]
        figures = "".join(
            f'<figure style="margin:0;max-width:420px"><figcaption>{name}</figcaption>'
            f"{to_svg(self.view, arrows=move)}</figure>"
            for name, move in pictures
        )
        row = f'<div style="display:flex;flex-wrap:wrap;gap:12px">{figures}</div>'
        return f"<p>{escape(self.explanation)}</p>{row}"


@public()
@attrs.frozen(getstate_setstate=False)
class GameReview(Printed, PickledByName):
    """What `review_game` finds. A notebook draws the chance, and each mistake.

    >>> print(sf.review_game(sf.Game("spider", 1)))
    There is no move to review.

    Attributes:
        turns: One for each move.
        accuracy: From 0 to 100. Each move counts by how much was at stake.
    """

    turns: tuple[ReviewedMove, ...]
    accuracy: float

    @property
    def mistakes(self) -> tuple[ReviewedMove, ...]:
        """The inaccuracies, mistakes and blunders, the most costly first."""
        faults = (turn for turn in self.turns if turn.grade in _COLOURS)
        return tuple(sorted(faults, key=lambda turn: turn.after - turn.before))

    @property
    def luck(self) -> float:
        """What all the new cards added to the chance, or took from it."""
        return math.fsum(turn.luck for turn in self.turns)

    def _summary(self) -> str:
        if not self.turns:
            return "There is no move to review."
        cost, luck = sum(turn.before - turn.after for turn in self.turns), self.luck
        faults = (
            counted(len(self.mistakes), "poor move") if self.mistakes else "no poor move"
        )
        return (
            f"Accuracy {self.accuracy:.0f} of 100, with {faults}. The chance of winning "
            f"began at {_percent(self.turns[0].before)}. "
            f"Play cost {100 * cost:.0f} points, and luck "
            f"{'added' if luck >= 0 else 'took'} {100 * abs(luck):.0f}."
        )

    def _chart(self) -> str:
        chances = [turn.before for turn in self.turns]
        chances += [turn.after + turn.luck for turn in self.turns[-1:]]
        marks = [(t.number, _COLOURS[t.grade], t.explanation) for t in self.mistakes]
        return line_chart(chances, marks, "The chance of winning, move by move")

    def __str__(self) -> str:
        return "\n".join([self._summary(), *map(str, self.mistakes[:_MOST_TOLD])])

    def _repr_html_(self) -> str:
        faults = "".join(turn._repr_html_() for turn in self.mistakes[:_MOST_TOLD])
        return f"<p>{self._summary()}</p>{self._chart()}{faults}"


def review_game(
    game: Game | Coach,
    *,
    network: StrPath | None = None,
    progress: Progress | None = None,
    cancel: Cancel | None = None,
) -> GameReview:
    """Grade every move on what the player could see, and name the better one.

    Two games that showed the same cards get the same review.

    >>> game = sf.Game("spider", 1)
    >>> step = game.play("deal")
    >>> turn = sf.review_game(game).turns[0]
    >>> turn.after < turn.before, turn.best != turn.move
    (True, True)

    Args:
        game: The game, or a coach that has followed one.
        network: A file that `players.train` has written for the game.
        progress: Called after each move with the number reviewed so far.
        cancel: Set this event, from any thread, to get a review of those moves only.
    """
    checked_budget(None, None, progress, cancel)
    if isinstance(game, Coach):
        if game.needed:
            raise InvalidArgumentError("name the cards that turned up before a review")
        views, moves = game._views()
    else:
        views = [*(step.before.view() for step in checked_game(game).history), game.view]
        moves = [step.move for step in game.history]
    budget, found = Budget(cancel=cancel), []
    for judged in _judged(game.rules, views, moves, network, budget):
        found.append(judged)
        if progress:
            progress(len(found))
    peak = max((before for before, _, _ in found), default=1)
    scale = min(1, max(peak / _EVEN, _LEAST_SCALE))
    turns = tuple(
        _reviewed(game.rules, number + 1, views[number], moves[number], *judged, scale)
        for number, judged in enumerate(found)
    )
    return GameReview(turns, _accuracy(turns))


def _judged(
    rules: Ruleset,
    views: Sequence[View],
    moves: Sequence[Move],
    network: StrPath | None,
    budget: Budget,
) -> Iterator[tuple[float, Judgement, float]]:
    """For each move: the chance before it, its judgement, and the next chance."""

    def chance_at(view: View) -> float:
        return chance_within(
            rules, view, _STATES_A_CHANCE if view.hidden else None, network, budget
        ).chance

    judge, chance = Judge(rules, network, budget), chance_at(views[0]) if moves else 0
    for view, move, after in zip(views, moves, views[1:], strict=False):
        judgement = judge.judge(view, move) if chance else Judgement(1, move)
        is_new = after.hidden < view.hidden or rules.is_won(after)
        before, chance = chance, chance_at(after) if is_new else chance * judgement.kept
        if not budget.spend():
            return
        yield before, judgement, chance


def _reviewed(
    rules: Ruleset,
    number: int,
    view: View,
    move: Move,
    before: float,
    judgement: Judgement,
    next_chance: float,
    scale: float,
) -> ReviewedMove:
    after = before * judgement.kept
    points = 100 * (before - after) / scale
    grade = list(Grade)[min(1 + int(points // 5), 4)] if points else Grade.BEST
    played, better = (say_briefly(rules, view, m) for m in (move, judgement.best))
    if points and played == better:  # twin cards, which only their piles tell apart
        played, better = (say_move(rules, view, m) for m in (move, judgement.best))
    words = f"Move {number}, {played}: {grade}."
    if points:
        words += f" The chance fell from {_percent(before)} to {_percent(after)}."
        words += f" Better was: {better}."
    return ReviewedMove(
        number=number,
        view=view,
        move=move,
        best=judgement.best if points else move,
        before=before,
        after=after,
        luck=next_chance - after,
        grade=grade,
        explanation=words,
    )


def _percent(chance: float) -> str:
    """Only a chance that is proved is 0 or 1, and no other is rounded to look so."""
    return f"{chance:.0%}" if chance in (0, 1) else unsure_percent(chance)


def _accuracy(turns: Sequence[ReviewedMove]) -> float:
    """The mean of two means, as on Lichess: the harmonic one lets a single blunder tell."""
    at_stake = [turn for turn in turns if turn.before]
    if not at_stake:
        return 100.0
    scores = [math.exp(_HARSHNESS * (turn.after / turn.before - 1)) for turn in at_stake]
    pairs = [(turn.before, score) for turn, score in zip(at_stake, scores, strict=True)]
    stake = sum(weight for weight, _ in pairs)
    mean = sum(weight * score for weight, score in pairs) / stake
    return round(50 * (mean + stake / sum(weight / score for weight, score in pairs)), 1)
