"""Running the invariants on a ruleset."""

from __future__ import annotations

import functools
import random

import hypothesis

from .._boards.board_text import format_layout
from .._core.checks import whole_number
from .._core.deals import seed_of
from .._core.errors import InvalidArgumentError, SpiderFamilyError
from .._core.moves import Move
from .._game.game import Game
from .._rules.arguments import AnyRules, to_rules
from .._rules.interface import hooks_of
from .._rules.ruleset import Ruleset
from .._solver.solving import solve
from ._endgames import endgame
from ._invariants import EACH_GAME, EACH_POSITION, Check
from ._strategies import Script, scripts

_ENDGAME_STATES = 500
_AIMLESS_MOVES = 10


class RulesetCheckError(SpiderFamilyError, AssertionError):
    """A ruleset broke an invariant.

    >>> class NeverStuck(sf.Ruleset):
    ...     def status(self, position):
    ...         return sf.Status.PLAYING
    >>> check_ruleset(NeverStuck.based_on(sf.SCORPION))
    Traceback (most recent call last):
    spiderfamily.testing.RulesetCheckError: status_fits: the status is PLAYING, not STUCK; ...

    Attributes:
        check: The name of the check that failed.
        game: The smallest failing game that was found, at the failing position.
    """  # noqa: E501

    __module__ = "spiderfamily.testing"
    check: str
    game: Game


def check_ruleset(rules: AnyRules, *, examples: int = 25, max_moves: int = 60) -> None:
    """Play `examples` seeded games, and check the library's invariants at each move.

    Then do the same from as many endgames, each played to a win if one is found.

    >>> check_ruleset(attrs.evolve(sf.SCORPION, fill=sf.Fill.ANY), examples=5)

    Raises:
        RulesetCheckError: With the smallest failing game found.
    """
    failures: list[RulesetCheckError] = []
    rules = to_rules(rules)

    @hypothesis.settings(
        max_examples=whole_number("examples", examples, 1),
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(hypothesis.HealthCheck),
        report_multiple_bugs=False,
        phases=(hypothesis.Phase.generate, hypothesis.Phase.shrink),
    )
    @hypothesis.given(scripts(whole_number("max_moves", max_moves, 0)))
    def search(script: Script) -> None:
        try:
            _play(rules, script)
        except RulesetCheckError as error:
            failures.append(error)
            raise AssertionError from None

    try:
        search()
    except (AssertionError, hypothesis.errors.Flaky):  # a hook with state is flaky
        if not failures:
            raise
    if failures:
        raise min(
            failures, key=lambda f: (len(f.game.history), seed_of(f.game.deal_number or 0))
        )
    for seed in range(examples):
        _play_endgame(rules, random.Random(seed), max_moves)


def _play_endgame(rules: Ruleset, rng: random.Random, max_moves: int) -> None:
    game = Game(rules, layout=endgame(rules, rng))
    _run(EACH_POSITION, game)
    line = _way_to_win(game)
    for turn in range(min(len(line) or _AIMLESS_MOVES, max_moves)):
        if not (legal := game.legal_moves()):
            break
        game.play(line[turn] if line else rng.choice(legal))
        _run(EACH_POSITION, game)
    _run(EACH_GAME, game)


def _way_to_win(game: Game) -> tuple[Move, ...]:
    """A line that wins without the hooks if they allow it, since they may be at fault."""
    search = functools.partial(solve, engine="python", state_limit=_ENDGAME_STATES)
    plain = Ruleset.based_on(game.rules)
    try:
        line = search(plain, plain.settle(game.layout), engine="native").moves
    except InvalidArgumentError:  # there is no kernel, or not for this game
        line = search(plain, plain.settle(game.layout)).moves
    if not hooks_of(game.rules):
        return line
    try:
        trial = game.copy()
        for move in line:
            if move in trial.legal_moves():
                trial.play(move)
        if line and len(trial.history) == len(line):
            return line
        return search(game.rules, game.layout).moves
    except Exception as error:
        complaint = f"{type(error).__name__}: {error}"
        raise _failure("search", f"a search from here met {complaint}", game) from error


def _play(rules: Ruleset, script: Script) -> None:
    game = Game(rules, deal=script.deal)
    _run(EACH_POSITION, game)
    for move in script.moves(game):
        game.play(move)
        _run(EACH_POSITION, game)
    _run(EACH_GAME, game)


def _run(checks: tuple[Check, ...], game: Game) -> None:
    for check in checks:
        cause = None
        try:
            complaint = check(game)
        except Exception as error:
            cause, complaint = error, f"{type(error).__name__}: {error}"
        if complaint:
            raise _failure(check.__name__, complaint, game) from cause


def _failure(check: str, complaint: str, game: Game) -> RulesetCheckError:
    moves = " ".join(str(step.move) for step in game.history)
    when = f"after {moves}" if moves else "at the start"
    where = f"in deal {game.deal_number}, {when}"
    if game.deal_number is None:
        where = f"in this endgame, {when}\n{format_layout(game.start)}"
    failure = RulesetCheckError(f"{check}: {complaint}\n{where}")
    failure.check, failure.game = check, game
    return failure
