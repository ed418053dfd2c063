"""Winnable deals, and how hard each is beside the others of its game."""

from __future__ import annotations

import math
from typing import Any

from .._core.budget import Budget, Cancel, Progress, checked_budget
from .._core.checks import whole_number
from .._core.deals import deals_from
from .._core.display import TextEnum
from .._core.errors import InvalidArgumentError, quote
from .._core.layout import Layout
from .._core.pickling import public
from .._core.words import listing
from .._kernel import is_built
from .._rules.arguments import AnyRules, to_rules
from .._rules.interface import hooks_of
from .._rules.ruleset import Ruleset
from .._solver.effort import scaled_states
from .._solver.result import Verdict
from .._solver.solving import solve_within
from .ease import WINNING_STATES, cuts_for, ease_of


@public()
class Difficulty(TextEnum):
    """Which third of its game's winnable deals a deal is in, for players who do not peek.

    >>> sf.Difficulty("easy")
    <Difficulty.EASY: 'easy'>

    Attributes:
        EASY: The third in which they get furthest.
        MEDIUM: The middle one.
        HARD: The last. The solver still wins these, by seeing every card.
    """

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


def grade_deal(rules: AnyRules, deal: int | str) -> Difficulty | None:
    """How hard a numbered deal is, or None if no win was found.

    A grade is the same on every run and platform, but may change in a later release. The
    first grade in a variant of your own takes longer, since other deals are measured.

    >>> print(sf.grade_deal(sf.SCORPION, 1))
    None
    """
    rules, budget = to_rules(rules), Budget()
    layout = rules.deal(deal)
    _check_kernel()
    is_won = _is_won(rules, layout, scaled_states(rules, WINNING_STATES), budget)
    return _grade(rules, layout, budget) if is_won else None


def find_deal(
    rules: AnyRules,
    difficulty: Difficulty | str | None = None,
    start: int | str = 1,
    *,
    tries: int = 1000,
    time_limit: float | None = None,
    state_limit: int | None = None,
    progress: Progress | None = None,
    cancel: Cancel | None = None,
) -> int | Any:
    """The first deal from `start` on that the solver wins, or None if none is found.

    >>> deal = sf.find_deal("scorpion", "easy")
    >>> sf.grade_deal("scorpion", deal)
    <Difficulty.EASY: 'easy'>
    >>> sf.find_deal("simple-simon", start=6)
    7

    Args:
        rules: The game.
        difficulty: A `Difficulty` or its name, or None for any.
        start: The first deal to try.
        tries: How many deals to try.
        time_limit: In seconds. The default is 60, or none if `state_limit` is given.
        state_limit: The solver's, for each deal. One that takes more is passed over.
        progress: Called after each deal with the number tried so far.
        cancel: Set this event, from any thread, to give up.
    """
    checked_budget(None, None, progress)
    wanted = None if difficulty is None else _to_difficulty(difficulty)
    seconds = math.inf if time_limit is None and state_limit else time_limit
    budget = checked_budget(seconds, None, None, cancel)
    return _first(to_rules(rules), wanted, start, tries, state_limit, budget, progress)


def find_winnable_deal(
    rules: AnyRules,
    start: int | str = 1,
    *,
    tries: int = 1000,
    state_limit: int = WINNING_STATES,
    progress: Progress | None = None,
    cancel: Cancel | None = None,
) -> int | Any:
    """`find_deal` for any difficulty, with no limit on time.

    Each of `tries` deals gets `state_limit` states, so the answer is repeatable,
    and a deal too hard for that is passed over. None means that none was won, or
    that `cancel` was set. `progress` is given the states so far, over all the deals.

    >>> sf.find_winnable_deal("simple-simon", 6)
    7
    """
    budget = checked_budget(math.inf, None, progress, cancel)
    return _first(to_rules(rules), None, start, tries, state_limit, budget, None)


def _first(
    rules: Ruleset,
    wanted: Difficulty | None,
    start: int | str,
    tries: int,
    states: int | None,
    budget: Budget,
    count_tries: Progress | None,
) -> int | Any:
    if wanted:
        _check_kernel()
    states = scaled_states(rules, WINNING_STATES) if states is None else states
    states = whole_number("state_limit", states, 1)
    for tried, deal in enumerate(deals_from(start, whole_number("tries", tries, 1)), 1):
        layout = rules.deal(deal)
        if not budget.spend():
            break
        is_won = _is_won(rules, layout, states, budget)
        if is_won and (not wanted or _grade(rules, layout, budget) is wanted):
            return deal
        if count_tries:
            count_tries(tried)
    return None


def _is_won(rules: Ruleset, layout: Layout, states: int, budget: Budget) -> bool:
    result = solve_within(rules, layout, budget.part(states))
    if result.limit == "states" and not hooks_of(rules):
        _check_kernel()  # which might have won it
    return result.verdict is Verdict.SOLVED


def _grade(rules: Ruleset, layout: Layout, budget: Budget) -> Difficulty | None:
    if (cuts := cuts_for(rules, budget)) is None:
        return None
    ease = ease_of(rules, layout)
    return list(Difficulty)[sum(ease < cut for cut in cuts)]


def _check_kernel() -> None:
    if not is_built():
        raise InvalidArgumentError(
            "this needs the compiled kernel, or the deal and its grade would differ "
            "between devices: install a wheel, or reinstall with a C compiler at hand"
        )


def _to_difficulty(value: Difficulty | str) -> Difficulty:
    try:
        return Difficulty(value.strip().lower() if isinstance(value, str) else value)
    except ValueError:
        names = listing((repr(grade.value) for grade in Difficulty), "or")
        raise InvalidArgumentError(
            f"difficulty: expected {names}, not {quote(value)}"
        ) from None
