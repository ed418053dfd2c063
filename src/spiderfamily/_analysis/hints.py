"""A move and its reason, from what the player sees."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterable, Mapping

import attrs

from .._cards import Card
from .._checks import whole_number
from .._display import Printed
from .._game import Game
from .._layout import Layout, View
from .._moves import Move
from .._pickling import PickledByName
from .._player import Plan, best_plans
from .._rules.ruleset import Ruleset, Status
from .._solver.api import solve
from .._solver.result import Verdict
from .._worlds import fill_in
from .advice import Adviser
from .budgets import scaled_states
from .dead_ends import is_dead_end
from .deadlocks import find_deadlock
from .following import plan_under_way
from .plans import say_plan

DEAD_END = "This is a dead end: no moves can show a card, deal or make progress."
_PROGRESS_EVERY = 0.1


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


def hint(
    rules: Ruleset,
    view: View | Layout,
    seen: Iterable[View] = (),
    *,
    state_limit: int | None = None,
    choices: int = 1,
    progress: Callable[[int], object] | None = None,
    cancel: threading.Event | None = None,
) -> Hint | None:
    """Suggest what `players.BestPlayer` would play, without looking at any hidden card.

    With nothing hidden the hint follows a solution, and says so when there is
    none. The same arguments always give the same hint.

    >>> print(sf.hint(sf.SIMPLE_SIMON, sf.SIMPLE_SIMON.deal(6).view()))
    This game cannot be won from here. ...

    Args:
        rules: The game.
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
    return hint_knowing(
        {}, rules, view.view(), seen, choices, state_limit, progress, cancel
    )


def hint_knowing(
    known: Mapping[tuple[int, int], Card],
    rules: Ruleset,
    view: View,
    seen: Iterable[View],
    choices: int,
    state_limit: int | None = None,
    progress: Callable[[int], object] | None = None,
    cancel: threading.Event | None = None,
) -> Hint | None:
    """`hint`, for a player who has learnt the hidden cards at some of a coach's places."""
    views = [other.view() for other in seen]
    if views[-1:] != [view]:
        views.append(view)
    past, choices = set(views), whole_number("choices", choices, 1)
    keep_going = _watcher(progress, cancel)
    if state_limit is not None:
        whole_number("state_limit", state_limit, 1)
    kept = None if known else plan_under_way(rules, views, state_limit, keep_going)
    plans = [kept] if kept else []
    if len(plans) < choices:
        fresh = best_plans(
            rules,
            view,
            past,
            seed=0,
            state_limit=state_limit,
            count=choices,
            known=known,
            keep_going=keep_going,
        )
        plans += [p for p in fresh if not kept or p.moves[0] != kept.moves[0]]
        del plans[choices:]
    if not plans:
        move = Adviser().advise(rules, view, past)
        if move is None:
            return None
        plans = [Plan((move,), 0, "score")]
    best, *others = (
        Hint(plan.moves[0], say_plan(rules, view, plan), plan=plan.moves) for plan in plans
    )
    preface, caveat = (
        ("", "") if plans[0].basis == "win" else _doubts(rules, view, state_limit, cancel)
    )
    reason = " ".join(filter(None, [preface, best.reason, caveat]))
    return attrs.evolve(best, reason=reason, others=tuple(others))


def _watcher(
    progress: Callable[[int], object] | None, cancel: threading.Event | None
) -> Callable[[int], bool]:
    report_at, most = 0.0, 0

    def keep_going(states: int) -> bool:
        nonlocal report_at, most
        most = max(most, states)
        if progress and (now := time.perf_counter()) >= report_at:
            report_at = now + _PROGRESS_EVERY
            progress(most)
        return not (cancel and cancel.is_set())

    return keep_going


def _doubts(
    rules: Ruleset, view: View, state_limit: int | None, cancel: threading.Event | None
) -> tuple[str, str]:
    """What to say before and after a plan that is not a sure win."""
    if deadlock := find_deadlock(rules, view):
        return deadlock.explanation, ""
    if view.hidden:
        return "", "A hint cannot see the hidden cards, so it may be wrong."
    states = state_limit or scaled_states(rules, 50_000)
    verdict = solve(rules, fill_in(view, ()), state_limit=states, cancel=cancel).verdict
    return {
        Verdict.UNSOLVABLE: "This game cannot be won from here.",
        Verdict.SOLVED: "The win that was found goes back through an earlier position.",
        Verdict.UNKNOWN: "No win was found within the limit.",
    }[verdict], ""


def next_hint(
    game: Game, *, choices: int = 1, cancel: threading.Event | None = None
) -> tuple[Move | None, str]:
    """The hint for a game in progress, and what to tell its player."""
    if game.status is Status.WON:
        return None, "The game is won."
    if is_dead_end(game.rules, game.view):
        return None, DEAD_END
    seen = [step.before.view() for step in game.history]
    found = hint(game.rules, game.view, seen, choices=choices, cancel=cancel)
    return (found.move, str(found)) if found else (None, "No move leads anywhere new.")
