"""How the kernel searches a game."""

from __future__ import annotations

import math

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
    trust: float = 1.0  # in choosing the plan

    step_charge: float = 0.002  # for each move, in steering
    gap_charge: float = 0.3  # for each empty column, so that using one is tried early
    split_charge: float = 1.0  # for parting joined cards
    crowd_charge: float = 0.23  # as a group of like positions is tried more and more
    repeat_charge: float = 0.9  # for a move that makes no column new to its group
    turn_charge: float = 0.25  # for each card turned, since only the first is played for
    move_charge: float = 0.001  # for each move, in choosing the plan
    looks_first: bool = True  # go through the stock before playing, where that is free


def style_for(network: Network | None) -> Style:
    """What a network has learnt from few games is partly luck, so it is trusted less."""
    games = min(max(network.games, 0), _WELL_TRAINED) if network else _WELL_TRAINED
    trust = math.sqrt(games / _WELL_TRAINED)
    return Style(trust=trust, steering=trust * Style().steering)


def guesses_help(rules: Ruleset) -> bool:
    """Whether solving guesses at the hidden cards tells plans apart.

    Where cards move with all that lies on them, few moves can be undone, and with one
    deck the solver soon proves a wrong one lost. In Spider nearly every guess can be won
    after any move.
    """
    tables = tables_of(rules)
    return tables.lifts_freely and len(tables.deck) <= 52 and tables.passes == 1


def solves_klondike(rules: Ruleset) -> bool:
    """Whether Klondike's own solver, which is quick enough to judge plans, suits a game."""
    return "klondike" in proofs_for(rules)
