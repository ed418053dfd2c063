"""A move and its reason, from what the player sees."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

import attrs

from .._core.budget import Budget, Cancel, Progress, checked_budget
from .._core.cards import Card
from .._core.checks import whole_number
from .._core.display import Printed
from .._core.layout import Layout, View
from .._core.moves import Move
from .._core.pickling import PickledByName, public
from .._explain.deadlocks import find_deadlock
from .._game.game import Game
from .._rules.arguments import InPlay, takes_game_or_view
from .._rules.hidden_cards import fill_in
from .._rules.ruleset import Ruleset, Status
from .._solver.effort import scaled_states
from .._solver.result import Verdict
from .._solver.solving import solve_within
from ..players._advice import Adviser
from ..players._dead_ends import is_dead_end
from ..players._plan_keeper import PlanKeeper
from ..players._planner.decision import Plan
from ..players._planner.planning import best_plans
from .hint_words import say_plan

_MOST_RETRACED = 3  # plans
_RETRACED_STATES = 100_000  # after so many, what time is left goes to a fresh plan
DEAD_END = "This is a dead end: no moves can show a card, deal or make progress."


@public()
@attrs.frozen(getstate_setstate=False)
class Hint(Printed, PickledByName):
    """A suggested move.

    >>> layout = sf.SIMPLE_SIMON.deal(1)
    >>> sf.hint(sf.SIMPLE_SIMON, layout.view()).move in sf.SIMPLE_SIMON.legal_moves(layout)
    True

    Attributes:
        move: A legal move.
        reason: The move in words, and why to play it.
        plan: That move and those meant to follow, as far as the next card shown.
        others: The next-best hints, if more `choices` were asked for.
    """

    move: Move
    reason: str
    plan: tuple[Move, ...] = attrs.field(default=(), kw_only=True)
    others: tuple[Hint, ...] = attrs.field(default=(), kw_only=True)

    def __str__(self) -> str:
        return "\n".join([self.reason, *(f"Or: {other}" for other in self.others)])


@takes_game_or_view
def hint(
    rules: Ruleset,
    view: View | Layout | InPlay,
    seen: Iterable[View] = (),
    *,
    state_limit: int | None = None,
    choices: int = 1,
    progress: Progress | None = None,
    cancel: Cancel | None = None,
) -> Hint | None:
    """Suggest what `players.BestPlayer` would play, without looking at any hidden card.

    With nothing hidden the hint follows a solution, and says so when there is
    none. The same arguments always give the same hint.

    >>> print(sf.hint(sf.Game("simple-simon", 6)))
    This game cannot be won from here. ...

    Args:
        rules: The game. A `Game` stands for this argument and the next two.
        view: What the player sees of a whole position.
        seen: The game's earlier views, oldest first. A hint leads back to one only
            if nothing else shows a card, so following hints comes to an end.
        state_limit: The search's budget. The default takes a second at most.
        choices: How many different first moves to suggest, at most.
        progress: Called about ten times a second with the states so far.
        cancel: Set this event, from any thread, to get the best hint so far.

    Returns:
        A hint, or None when no move leads anywhere new.
    """
    budget = checked_budget(math.inf, None, progress, cancel)
    if isinstance(view, Game):
        seen = [step.before.view() for step in view.history]
        keeper = vars(view).setdefault("_plans", PlanKeeper())
        return hint_knowing(
            {}, rules, view.view, seen, choices, state_limit, budget, keeper
        )
    view = view.view() if isinstance(view, View | Layout) else view.view
    return hint_knowing({}, rules, view, seen, choices, state_limit, budget, PlanKeeper())


def hint_knowing(
    known: Mapping[tuple[int, int], Card],
    rules: Ruleset,
    view: View,
    seen: Iterable[View],
    choices: int,
    state_limit: int | None,
    budget: Budget,
    keeper: PlanKeeper,
) -> Hint | None:
    """`hint`, for a player who has learnt the hidden cards at some of a coach's places."""
    views = [other.view() for other in seen]
    if views[-1:] != [view]:
        views.append(view)
    past, choices = set(views), whole_number("choices", choices, 1)
    if state_limit is not None:
        whole_number("state_limit", state_limit, 1)
    question = rules, state_limit, dict(known)
    plan = functools.partial(
        best_plans, rules, seed=0, state_limit=state_limit, budget=budget
    )
    if not (keeper or known):
        _retrace(rules, views, question, keeper, plan, budget)
    kept = keeper.rest_from(view, question)
    plans = [kept] if kept else []
    if len(plans) < choices:
        fresh = plan(view, past, count=choices, known=known)
        plans += [p for p in fresh if not kept or p.moves[0] != kept.moves[0]]
        del plans[choices:]
        if plans and not budget.stopped_by:
            keeper.keep(rules, view, question, plans[0])
    if not plans:
        move = Adviser().advise(rules, view, past)
        if move is None:
            return None
        plans = [Plan((move,), 0, "score")]
    best, *others = (
        Hint(plan.moves[0], say_plan(rules, view, plan), plan=plan.moves) for plan in plans
    )
    preface, caveat = (
        ("", "") if plans[0].basis == "win" else _doubts(rules, view, state_limit, budget)
    )
    reason = " ".join(filter(None, [preface, best.reason, caveat]))
    return attrs.evolve(best, reason=reason, others=tuple(others))


def _retrace(
    rules: Ruleset,
    views: Sequence[View],
    question: object,
    keeper: PlanKeeper,
    plan: Callable[[View, Collection[View]], list[Plan]],
    budget: Budget,
) -> None:
    """Make the plans that earlier hints would have, since a card was last shown.

    A caller that keeps no game between hints then still stays with one plan.
    """
    now = first = len(views) - 1
    while first and _stage(views[first - 1]) == _stage(views[now]):
        first -= 1
    made = 0
    for turn, view in enumerate(views[first:now], first):
        if keeper.rest_from(view, question):
            continue
        if made == _MOST_RETRACED or budget.spent >= _RETRACED_STATES:
            return
        made += 1
        for found in plan(view, {*views[: turn + 1]}):
            keeper.keep(rules, view, question, found)


def _stage(view: View) -> tuple[int, int]:
    return view.hidden, len(view.piles)


def _doubts(
    rules: Ruleset, view: View, state_limit: int | None, budget: Budget
) -> tuple[str, str]:
    """What to say before and after a plan that is not a sure win."""
    if deadlock := find_deadlock(rules, view):
        return deadlock.explanation, ""
    if view.hidden:
        return "", "A hint cannot see the hidden cards, so it may be wrong."
    states = state_limit or scaled_states(rules, 50_000)
    verdict = solve_within(rules, fill_in(view, ()), budget.part(states)).verdict
    return {
        Verdict.UNSOLVABLE: "This game cannot be won from here.",
        Verdict.SOLVED: "The win that was found goes back through an earlier position.",
        Verdict.UNKNOWN: "No win was found within the limit.",
    }[verdict], ""


def next_hint(
    game: Game, *, choices: int = 1, cancel: Cancel | None = None
) -> tuple[Move | None, str]:
    """The hint for a game in progress, and what to tell its player."""
    if game.status is Status.WON:
        return None, "The game is won."
    if is_dead_end(game.rules, game.view):
        return None, DEAD_END
    found = hint(game, choices=choices, cancel=cancel)
    return (found.move, str(found)) if found else (None, "No move leads anywhere new.")
