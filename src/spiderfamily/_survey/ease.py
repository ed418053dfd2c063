"""How easy a deal is, as a number that is the same on every platform.

Several quick players, who do not peek, play it out. The further they get, and the sooner
they turn cards up, the easier it is.
"""

from __future__ import annotations

import functools
import itertools
import json
from importlib import resources

from .._core.budget import Budget
from .._core.layout import Layout
from .._core.moves import DEAL
from .._rules.digest import rules_digest
from .._rules.interface import checked_progress
from .._rules.proofs import proofs_for
from .._rules.ruleset import Ruleset, Status
from .._solver.effort import scaled_states
from .._solver.engines import as_searched, choose_engine, quick_search
from ..players import StrategyPlayer, play_out
from ..players._planner.networks import network_for
from ..players._planner.styles import Style
from .fingerprint import has_own_rules

WINNING_STATES = 500_000
_PLAIN_PLAYERS = 1, 6, 25, 80, 250  # states a plan
_TRAINED_PLAYERS = 10, 30, 80, 160, 320
_FOR_A_WIN, _FOR_A_CARD = 6000, 2000  # the second is shared among the deck; a plan costs 1
# For each face-down card when a row is dealt. It parts the deals that all of them win.
_FOR_DEALING_ON = 100
_FOR_A_DRAW = 4000  # in Golf, for each that the shortest win needs
_NO_CARD_DONE = -_FOR_A_CARD * len(_PLAIN_PLAYERS + _TRAINED_PLAYERS)
_FIRST_SAMPLE = 10**12
_SAMPLES, _MOST_TRIES = 45, 1500
_HASTE = 20  # once many deals have been left unknown, each gets so much less
_measured: dict[Ruleset, list[int]] = {}  # for the games that are not in the catalogue


def ease_of(rules: Ruleset, layout: Layout) -> int:
    if choose_engine(rules) == "python":
        game = play_out(rules, layout, StrategyPlayer())
        done = (
            round(_FOR_A_CARD * checked_progress(rules, game.view)) - 10 * game.view.hidden
        )
        return done + (game.status is Status.WON) * _FOR_A_WIN - len(game.history)
    from ..players._planner.native import new_planner

    network, (rules, layout) = network_for(rules, None), as_searched(rules, layout)
    ease = 0
    for numbers, limits in (
        (None, _PLAIN_PLAYERS),
        (network and network.numbers, _TRAINED_PLAYERS),
    ):
        planner = new_planner(rules, Style(), numbers)  # as when the grades were fitted
        for states in limits:
            won, left, plans, covered = planner.play_out(layout, states, False)
            ease += _FOR_A_WIN - plans if won else -_FOR_A_CARD * left // len(rules.deck)
            ease -= _FOR_DEALING_ON * covered
    budget = Budget(scaled_states(rules, WINNING_STATES))
    if "golf" in proofs_for(rules):  # where the quick players seldom get far
        return ease - _FOR_A_DRAW * quick_search(rules, layout, budget).moves.count(DEAL)
    if ease == _NO_CARD_DONE:  # then the solver tells these apart
        quick_search(rules, layout, budget)
        return ease - budget.spent
    return ease


def measured_cuts(
    rules: Ruleset, budget: Budget, samples: int = _SAMPLES
) -> list[int] | None:
    """The eases that part a game's winnable deals into thirds, unless the budget stops."""
    states, eases = scaled_states(rules, WINNING_STATES), list[int]()
    unknown = 0
    for deal in itertools.islice(
        itertools.count(_FIRST_SAMPLE), _MOST_TRIES * samples // _SAMPLES
    ):
        layout = rules.deal(deal)
        part = budget.part(states if unknown < samples // 3 else states // _HASTE)
        outcome = quick_search(rules, layout, part).outcome
        if outcome == "solved":
            eases.append(ease_of(rules, layout))
        unknown += outcome == "states"
        if not budget.spend():
            return None
        if len(eases) == samples:
            break
    eases.sort()
    return [eases[len(eases) * third // 3] if eases else 0 for third in (1, 2)]


@functools.cache
def _known_cuts() -> dict[str, list[int]]:
    """Those of the catalogue, by digest. benchmarks/difficulty.py writes them."""
    games = json.loads((resources.files(__package__) / "cuts.json").read_text("ascii"))
    return {game["digest"]: game["cuts"] for game in games.values()}


def cuts_for(rules: Ruleset, budget: Budget) -> list[int] | None:
    known, digest = _known_cuts(), rules_digest(rules)
    if digest in known and not has_own_rules(rules):
        return known[digest]
    if rules not in _measured and (cuts := measured_cuts(rules, budget)):
        _measured[rules] = cuts
    return _measured.get(rules)
