"""How hard a deal is, by whether fair players of rising strength win it."""

from __future__ import annotations

import math
from collections.abc import Callable, Set

from .._core.budget import Cancel, Progress, checked_budget
from .._core.checks import whole_number
from .._core.deals import Deal, deal_number, deals_from
from .._core.display import TextEnum
from .._core.errors import InvalidArgumentError, quote
from .._core.layout import View
from .._core.moves import Move
from .._core.pickling import public
from .._core.words import listing
from .._kernel import is_built
from .._rules.arguments import AnyRules, to_rules
from .._rules.ruleset import Ruleset, Status
from .._solver.effort import scaled_states
from .._solver.result import Verdict
from .._solver.solving import solve, solve_within
from ..players import BestPlayer, play_out

# Each player's state limit. With nothing hidden, a small one already wins nearly always.
_STRENGTHS, _STRENGTHS_IN_THE_OPEN = (10, 100, 1000), (10, 30, 100)
_GLANCE, _PROOF = 3000, 500_000  # the solver's states before the players, and after


@public()
class Difficulty(TextEnum):
    """How a winnable deal goes for three players of rising strength, who do not peek.

    >>> sf.Difficulty("easy")
    <Difficulty.EASY: 'easy'>

    Attributes:
        EASY: All three win it.
        MEDIUM: Some do.
        HARD: None does, but the solver wins it by seeing every card.
    """

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


def grade_deal(rules: AnyRules, deal: int | str) -> Difficulty | None:
    """How hard a numbered deal is, or None if no win was found.

    A grade is the same on every run, but may change in a later release.

    >>> print(sf.grade_deal(sf.SCORPION, 1))
    None
    """
    return _grade(to_rules(rules), deal_number(deal), None, lambda: False)


def find_deal(
    rules: AnyRules,
    difficulty: Difficulty | str,
    start: int | str = 1,
    *,
    tries: int = 1000,
    time_limit: float | None = None,
    progress: Progress | None = None,
    cancel: Cancel | None = None,
) -> int | str | None:
    """The first winnable deal of a difficulty from `start` on, or None if none is found.

    >>> deal = sf.find_deal(sf.SCORPION, "easy")
    >>> sf.grade_deal(sf.SCORPION, deal)
    <Difficulty.EASY: 'easy'>

    Args:
        rules: The game.
        difficulty: A `Difficulty`, or its name.
        start: The first deal to try.
        tries: How many deals to try.
        time_limit: In seconds. The default is 60.
        progress: Called after each deal with the number tried so far.
        cancel: Set this event, from any thread, to give up.
    """
    wanted, budget = (
        _to_difficulty(difficulty),
        checked_budget(time_limit, None, None, cancel),
    )
    for tried, deal in enumerate(deals_from(start, whole_number("tries", tries, 1)), 1):
        grade = _grade(to_rules(rules), deal, wanted, lambda: not budget.spend())
        if not budget.spend():  # a player that was stopped has not really lost
            return None
        if grade is wanted:
            return deal
        if progress:
            progress(tried)
    return None


def find_winnable_deal(
    rules: AnyRules,
    start: int | str = 1,
    *,
    tries: int = 1000,
    state_limit: int = 500_000,
    progress: Progress | None = None,
    cancel: Cancel | None = None,
) -> int | str | None:
    """The first deal from `start` on that the solver wins, seeing every card.

    Each of `tries` deals gets `state_limit` states, so the answer is repeatable,
    and a deal too hard for that is passed over. None means that none was won, or
    that `cancel` was set. `progress` is given the states so far, over all the deals.

    >>> sf.find_winnable_deal("simple-simon", 6)
    7
    """
    rules, budget = to_rules(rules), checked_budget(math.inf, state_limit, progress, cancel)
    for deal in deals_from(start, whole_number("tries", tries, 1)):
        if not budget.spend():
            break
        if (
            solve_within(rules, rules.deal(deal), budget.part(state_limit)).verdict
            == "solved"
        ):
            return deal
    return None


def _to_difficulty(value: Difficulty | str) -> Difficulty:
    try:
        return Difficulty(value.strip().lower() if isinstance(value, str) else value)
    except ValueError:
        names = listing((repr(grade.value) for grade in Difficulty), "or")
        raise InvalidArgumentError(
            f"difficulty: expected {names}, not {quote(value)}"
        ) from None


def _grade(
    rules: Ruleset, deal: Deal, wanted: Difficulty | None, stopped: Callable[[], bool]
) -> Difficulty | None:
    """Gives up, with None, as soon as the grade cannot be the one that is wanted."""
    if not is_built():
        raise InvalidArgumentError(
            "grading needs the compiled kernel, or a deal's grade would differ between "
            "devices: install a wheel, or reinstall with a C compiler at hand"
        )
    layout = rules.deal(deal)
    verdict = solve(rules, layout, state_limit=scaled_states(rules, _GLANCE)).verdict
    if verdict is Verdict.UNSOLVABLE:
        return None
    outcomes = set()
    strengths = _STRENGTHS if layout.view().hidden else _STRENGTHS_IN_THE_OPEN
    for seed, states in enumerate(strengths):
        player = _Stoppable(BestPlayer(seed, state_limit=states), stopped)
        won = play_out(rules, layout, player).status is Status.WON
        outcomes.add(won)
        if len(outcomes) == 2:
            return Difficulty.MEDIUM
        if wanted is (Difficulty.HARD if won else Difficulty.EASY):
            return None
    if True in outcomes:
        return Difficulty.EASY
    if verdict is Verdict.UNKNOWN and wanted is not Difficulty.MEDIUM and not stopped():
        verdict = solve(rules, layout, state_limit=scaled_states(rules, _PROOF)).verdict
    return Difficulty.HARD if verdict is Verdict.SOLVED else None


class _Stoppable:
    """A player that gives up when it is told to."""

    def __init__(self, player: BestPlayer, stopped: Callable[[], bool]) -> None:
        self.player, self.stopped = player, stopped

    def choose(self, rules: Ruleset, view: View, seen: Set[View], /) -> Move | None:
        return None if self.stopped() else self.player.choose(rules, view, seen)
