"""A move and its reason, from what the player sees."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Literal

import attrs

from .._core.budget import Budget, Cancel, Progress, checked_budget
from .._core.cards import Card
from .._core.checks import whole_number
from .._core.display import Printed
from .._core.files import StrPath
from .._core.layout import Layout, View
from .._core.moves import Move, Transfer
from .._core.pickling import PickledByName, public
from .._core.words import counted, unsure_percent
from .._explain.deadlocks import find_deadlock
from .._game.game import Game
from .._rules.arguments import InPlay, takes_game_or_view
from .._rules.hidden_cards import fill_in
from .._rules.ruleset import Ruleset, Status
from .._rules.turns import gesture, to_turns
from .._solver.effort import scaled_states
from .._solver.reasons import lost_because
from .._solver.result import Verdict
from .._solver.solving import solve_within
from ..players._advice import Adviser
from ..players._dead_ends import can_never_deal, is_dead_end
from ..players._plan_keeper import PlanKeeper
from ..players._planner.decision import Plan
from ..players._planner.planning import best_plans
from .aims import Aim, Purpose, aims_of
from .choices import chances_after
from .hint_words import say_plan

_MOST_RETRACED = 3  # plans
_RETRACED_STATES = 100_000  # after so many, what time is left goes to a fresh plan
_FEW_TURNS = 5
DEAD_END = "This is a dead end: no moves can show a new card or make progress."
LOST = "This game cannot be won from here."
CAVEAT = "A hint cannot see the hidden cards, so it may be wrong."


@public()
@attrs.frozen(getstate_setstate=False)
class Hint(Printed, PickledByName):
    """A suggested move, in words and as data.

    >>> found = sf.hint(sf.Game("simple-simon", 1))
    >>> found.outlook, found.chance, found.move == found.plan[0] == found.turns[0][0]
    ('won', 1.0, True)

    Attributes:
        move: A legal move.
        reason: The move in words, and why to play it.
        plan: That move and those meant to follow, as far as the next card shown.
        others: The next-best hints, if more `choices` were asked for.
        turns: The plan as turns for `Game.take_turn`.
        cards: The cards that the first turn moves, the most buried first.
        piles: Where from and where to. Neither has any for a deal.
        aims: What the next few turns achieve, the most telling first.
        chance: How often the game is won after this move, as for `win_chance`. In an
            undecided game without a network of its own, it is None unless several
            `choices` were asked for. Under most hooks it is None even then.
        outlook: ``"won"`` if the plan leads to a win, ``"lost"`` if the game is proved
            lost, and otherwise ``"open"``: then the hint may be wrong.
    """

    move: Move
    reason: str
    plan: tuple[Move, ...] = attrs.field(default=(), kw_only=True)
    others: tuple[Hint, ...] = attrs.field(default=(), kw_only=True)
    turns: tuple[tuple[Move, ...], ...] = attrs.field(default=(), kw_only=True)
    cards: tuple[Card, ...] = attrs.field(default=(), kw_only=True)
    piles: tuple[int, ...] = attrs.field(default=(), kw_only=True)
    aims: tuple[Aim, ...] = attrs.field(default=(Aim(Purpose.TIDY),), kw_only=True)
    chance: float | None = attrs.field(default=None, kw_only=True)
    outlook: Literal["won", "lost", "open"] = attrs.field(default="open", kw_only=True)

    @property
    def purpose(self) -> Purpose:
        """That of the first of the `aims`."""
        return self.aims[0].purpose

    def __str__(self) -> str:
        def said(found: Hint) -> str:
            if self.others and found.chance is not None and found.outlook == "open":
                return f"{found.reason} It wins about {unsure_percent(found.chance)}."
            return found.reason

        return "\n".join([said(self), *(f"Or: {said(other)}" for other in self.others)])


def hint_from(
    rules: Ruleset, start: View | Layout, plan: Plan, chance: float | None
) -> Hint:
    """Of a long win, only the next few turns are put into words."""
    view, turns = start.view(), to_turns(rules, start, plan.moves)
    said, aims = turns, aims_of(rules, view, plan.moves)
    for count in range(1, _FEW_TURNS + 1) if plan.wins else ():
        said = turns[:count]
        aims = aims_of(rules, view, [move for turn in said for move in turn])
        if aims[0].purpose not in (Purpose.TIDY, Purpose.LENGTHEN_RUNS):
            break
    reason, first = say_plan(rules, start, said, aims), gesture(rules, view, turns[0])[0]
    if plan.wins and aims[0].purpose is not Purpose.WIN:
        is_whole = isinstance(start, Layout) or not view.hidden
        length = f" in {counted(len(turns), 'turn')}" * is_whole
        reason += f" It starts a win{length}."
    return Hint(
        plan.moves[0],
        reason,
        plan=plan.moves,
        turns=turns,
        cards=view.piles[first.source].face_up[-first.count :]
        if isinstance(first, Transfer)
        else (),
        piles=(first.source, first.target) if isinstance(first, Transfer) else (),
        aims=aims,
        chance=chance,
        outlook="won" if plan.wins else "open",
    )


def as_lost(found: Hint, why: str = LOST) -> Hint:
    if found.outlook == "lost":
        return found
    others = tuple(attrs.evolve(o, chance=0.0, outlook="lost") for o in found.others)
    reason = f"{why} {found.reason}"
    return attrs.evolve(found, reason=reason, others=others, chance=0.0, outlook="lost")


@takes_game_or_view
def hint(
    rules: Ruleset,
    view: View | Layout | InPlay,
    seen: Iterable[View] = (),
    *,
    state_limit: int | None = None,
    choices: int = 1,
    network: StrPath | None = None,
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
        state_limit: The search's budget. The default seldom takes over a second.
        choices: How many different first moves to suggest, at most.
        network: A file that `players.train` has written for the game.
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
            {}, rules, view.view, seen, choices, state_limit, budget, keeper, network
        )
    view = view.view() if isinstance(view, View | Layout) else view.view
    return hint_knowing(
        {}, rules, view, seen, choices, state_limit, budget, PlanKeeper(), network
    )


def hint_knowing(
    known: Mapping[tuple[int, int], Card],
    rules: Ruleset,
    view: View,
    seen: Iterable[View],
    choices: int,
    state_limit: int | None,
    budget: Budget,
    keeper: PlanKeeper,
    network: StrPath | None = None,
) -> Hint | None:
    """`hint`, for a player who has learnt the hidden cards at some of a coach's places."""
    views = [other.view() for other in seen]
    if views[-1:] != [view]:
        views.append(view)
    past, choices = set(views), whole_number("choices", choices, 1)
    if state_limit is not None:
        whole_number("state_limit", state_limit, 1)
    question = rules, state_limit, dict(known), network
    plan = functools.partial(
        best_plans, rules, seed=0, state_limit=state_limit, budget=budget, network=network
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
        plans = [Plan((move,))]
    chances = chances_after(rules, view, plans, network, choices, state_limit, budget)
    best, *others = (
        hint_from(rules, view, *pair) for pair in zip(plans, chances, strict=True)
    )
    best = attrs.evolve(best, others=tuple(others))
    return best if plans[0].wins else _with_doubts(best, rules, view, state_limit, budget)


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


def _with_doubts(
    found: Hint, rules: Ruleset, view: View, state_limit: int | None, budget: Budget
) -> Hint:
    """Say first what is known against a plan that is not a sure win."""
    if deadlock := find_deadlock(rules, view):
        return as_lost(found, deadlock.explanation)
    if can_never_deal(rules, view):
        return as_lost(found, lost_because("shortage"))
    if view.hidden:
        return found
    states = state_limit or scaled_states(rules, 50_000)
    verdict = solve_within(rules, fill_in(view, ()), budget.part(states)).verdict
    if verdict is Verdict.UNSOLVABLE:
        return as_lost(found)
    doubt = "No win was found within the limit."
    if verdict is Verdict.SOLVED:
        doubt = "The win that was found goes back through an earlier position."
    return attrs.evolve(found, reason=f"{doubt} {found.reason}")


def next_hint(
    game: Game,
    *,
    choices: int = 1,
    cancel: Cancel | None = None,
    network: StrPath | None = None,
) -> tuple[Hint | None, str]:
    """The hint for a game in progress, and what to tell its player."""
    if game.status is Status.WON:
        return None, "The game is won."
    if is_dead_end(game.rules, game.view):
        return None, DEAD_END
    found = hint(game, choices=choices, cancel=cancel, network=network)
    return found, str(found or "No move leads anywhere new.")


def needs_caveat(found: Hint | None, view: View) -> bool:
    """Whether a front end should say `CAVEAT`, if it has not in this game."""
    return found is not None and found.outlook == "open" and view.hidden > 0
