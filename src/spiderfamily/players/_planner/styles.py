"""How the kernel searches a game."""

from __future__ import annotations

import math
from typing import NamedTuple

import attrs

from ..._rules.interface import tables_of
from ..._rules.proofs import proofs_for
from ..._rules.ruleset import Ruleset
from .networks import Network

_WELL_TRAINED = 50_000  # games


@attrs.frozen(kw_only=True)
class Style:
    """Charges are in the units of the plain score, where a hidden card costs 0.2."""

    # A network's correction hardly changes across moves that can be undone, so the plain
    # score keeps a say. These are the parts of the correction that count:
    steering: float = 0.75  # in choosing which position to try next
    foresight: float = 0  # likewise, of what it expects a search from there to find
    trust: float = 1.0  # in choosing the plan

    step_charge: float = 0.002  # for each move, in steering
    gap_charge: float = 0.3  # for each empty column, so that using one is tried early
    split_charge: float = 1.0  # for parting joined cards
    crowd_charge: float = 0.23  # as a group of like positions is tried more and more
    likeness_charge: float = 0  # for the positions like it that have been met
    repeat_charge: float = 0.9  # for a move that makes no column new to its group
    turn_charge: float = 0.25  # for each card turned, since only the first is played for
    move_charge: float = 0.001  # for each move, in choosing the plan
    looks_first: bool = True  # go through the stock before playing, where that is free


_AS_IN_SPIDER = Style(
    steering=0.62,
    foresight=0.12,
    step_charge=0,
    gap_charge=0.4,
    split_charge=1.5,
    crowd_charge=0,
    likeness_charge=0.62,
    repeat_charge=1,
    turn_charge=0.21,
)


def usual_style(rules: Ruleset) -> Style:
    tables = tables_of(rules)
    is_like_spider = tables.has_runs and not (tables.lifts_freely or tables.side_piles)
    return _AS_IN_SPIDER if is_like_spider else Style()


def style_for(rules: Ruleset, network: Network | None) -> Style:
    """What a network has learnt from few games is partly luck, so it is trusted less."""
    games = min(max(network.games, 0), _WELL_TRAINED) if network else _WELL_TRAINED
    style, trust = usual_style(rules), math.sqrt(games / _WELL_TRAINED)
    return attrs.evolve(
        style,
        trust=trust,
        steering=trust * style.steering,
        foresight=trust * style.foresight,
    )


class Thinking(NamedTuple):
    """How a limit on states is spent. Glance, search, outlook and hunt are shares of it."""

    usual_limit: int = 150_000
    glance: float = 0.05
    search: float = 0.25
    outlook: float = 0.006
    hunt: float = 1  # for any plan at all, when none has been found
    close_plans: int = 6
    close: float = 0.35  # in the log of the odds
    surely_lost: float = -4  # estimates past which thinking longer gains little
    surely_won: float = 3.5
    nearly_won: float = 3.5  # past this, the limit falls in step with the odds of losing
    value_as_tries: float = 6  # how many tries a plan's own value counts for
    value_as_deals: float = 25  # a deal's outcomes vary far more
    enough_tries: int = 24  # of each plan that is still in the race
    enough_deals: int = 100
    least_states: int = 4000  # a smaller limit is better spent on one search


# In Spider much can be done before the next card shows, and a long search finds it. With
# fewer suits most games are won, so most losses start in positions that look good.
_FEW_SUITS = Thinking(close_plans=10, close=0.5, value_as_tries=2, enough_tries=39)
_BY_GAME = {
    "spider": Thinking(usual_limit=170_000, glance=0.03, search=0.5, outlook=0.0035),
    "spider-2-suits": _FEW_SUITS._replace(
        usual_limit=550_000,
        glance=0.007,
        search=0.45,
        outlook=0.002,
        hunt=0.15,
        nearly_won=1.6,
        surely_won=5,
    ),
    "spider-1-suit": _FEW_SUITS._replace(
        usual_limit=360_000,
        glance=0.014,
        outlook=0.003,
        hunt=0.25,
        nearly_won=2.3,
        surely_won=5.5,
    ),
}


def thinking_for(network: Network) -> Thinking:
    return _BY_GAME.get(network.game, Thinking())


def guesses_help(rules: Ruleset) -> bool:
    """Whether solving guesses at the hidden cards tells plans apart.

    Where cards move with all that lies on them, few moves can be undone, and with one
    deck the solver soon proves a wrong one lost. In Spider nearly every guess can be won
    after any move.
    """
    tables = tables_of(rules)
    return tables.lifts_freely and len(tables.deck) <= 52 and tables.passes == 1


def solves_scorpion(rules: Ruleset) -> bool:
    """Whether Scorpion's own solver suits a game. Its many guesses then say the most."""
    return "scorpion" in proofs_for(rules)


def solves_klondike(rules: Ruleset) -> bool:
    """Whether Klondike's own solver, which is quick enough to judge plans, suits a game."""
    return "klondike" in proofs_for(rules)
