"""How often a game is won from here, by a player who does not peek."""

from __future__ import annotations

import math

import attrs

from .._core.budget import Budget, Cancel, Progress, checked_budget
from .._core.checks import whole_number
from .._core.display import Printed
from .._core.files import StrPath
from .._core.layout import Layout, View
from .._core.pickling import PickledByName, public
from .._core.words import unsure_percent
from .._explain.deadlocks import is_deadlocked
from .._kernel import is_built
from .._rules.arguments import takes_view
from .._rules.hidden_cards import fill_in
from .._rules.ruleset import Ruleset, Status
from .._solver.effort import scaled_states
from .._solver.engines import quick_search
from ..players._dead_ends import can_never_deal, is_dead_end
from ..players._planner.calibration import calibration_for, chance_of
from ..players._planner.decision import Decision
from ..players._planner.networks import network_for
from ..players._planner.planning import best_plans, new_decision, plans_natively
from .playouts import chance_and_range, play_guesses

_CALIBRATED_ERROR, _TRAINED_ERROR = 0.05, 0.15
_PLAYING_STATES = 400_000


@public()
@attrs.frozen(getstate_setstate=False)
class WinChance(Printed, PickledByName):
    """How often `players.BestPlayer` wins from a view.

    >>> print(sf.win_chance(sf.Game("simple-simon", 1)))
    100%

    Attributes:
        chance: From 0 to 1.
        low: The least that it is likely to be.
        high: The most. The two are equal where the chance is proved.
    """

    chance: float
    low: float
    high: float

    def __str__(self) -> str:
        if self.low == self.high:
            return f"{self.chance:.0%}"
        return f"{unsure_percent(self.chance)} ({self.low:.0%} to {self.high:.0%})"


_WON, _LOST = WinChance(1.0, 1.0, 1.0), WinChance(0.0, 0.0, 0.0)


@takes_view
def win_chance(
    rules: Ruleset,
    view: View | Layout,
    *,
    state_limit: int | None = None,
    network: StrPath | None = None,
    progress: Progress | None = None,
    cancel: Cancel | None = None,
) -> WinChance:
    """How often `players.BestPlayer` wins from here, without looking at any hidden card.

    With nothing hidden the solver says. In the most played games their own network
    does, most of them calibrated on whole games. In the others, guesses at the hidden cards
    are played out by a quicker player, with an allowance for its weaker play. The range
    says how rough the answer is.

    >>> found = sf.win_chance(sf.Game("spider", 1))
    >>> 0 < found.low < found.chance < found.high < 1
    True

    Args:
        rules: The game. A `Game` stands for this argument and the next.
        view: What the player sees of a whole position.
        state_limit: The search's budget. The default seldom takes over a second.
        network: A file that `players.train` has written for the game.
        progress: Called about ten times a second with the states so far.
        cancel: Set this event, from any thread, to get a rougher answer at once.
    """
    if state_limit is not None:
        whole_number("state_limit", state_limit, 1)
    budget = checked_budget(math.inf, None, progress, cancel)
    return chance_within(rules, view.view(), state_limit, network, budget)


def chance_within(
    rules: Ruleset, view: View, states: int | None, network: StrPath | None, budget: Budget
) -> WinChance:
    found = network_for(rules, network) if network or plans_natively(rules) else None
    decision = new_decision(rules, view, (), 0, {}, budget, found)
    if rules.status(view) is not Status.PLAYING:
        return _WON if rules.status(view) is Status.WON else _LOST
    if len(set(decision.unknown)) <= 1:
        layout = fill_in(decision.view, decision.guess())
        part = budget.part(states or scaled_states(rules, 500_000))
        outcome = quick_search(decision.rules, layout, part).outcome
        if outcome in ("solved", "unsolvable"):
            return _WON if outcome == "solved" else _LOST
        return WinChance(0.5, 0.0, 1.0)
    if is_deadlocked(rules, view) or can_never_deal(rules, view):
        return _LOST
    if is_dead_end(rules, view, state_limit=200):
        return _LOST
    is_calibrated = not network and is_built() and calibration_for(rules)
    if not (network or is_calibrated or decision.has_own_network):
        return _played_out(decision, states)
    plans = best_plans(
        rules, view, (), seed=0, state_limit=states, budget=budget, network=network
    )
    if plans and plans[0].wins:
        return _WON
    chance = chance_of(rules, view, plans[0], network is None) if plans else 0.0
    if chance is None:
        return _played_out(decision, states)
    error = _CALIBRATED_ERROR if is_calibrated else _TRAINED_ERROR
    error = 1 if budget.stopped_by else error
    return WinChance(chance, max(chance - error, 0), min(chance + error, 1))


def _played_out(decision: Decision, states: int | None) -> WinChance:
    tally = play_guesses(decision, states or _PLAYING_STATES)
    return WinChance(*chance_and_range(decision.rules, tally))
