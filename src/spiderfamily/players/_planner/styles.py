"""How the kernel searches a game, and with which network."""

from __future__ import annotations

import functools
import sys
import zlib
from array import array
from importlib import resources

import attrs

from ..._rules.interface import tables_of
from ..._rules.ruleset import Ruleset


@attrs.frozen(kw_only=True)
class Style:
    """Charges are in the units of the plain score, where a hidden card costs 0.2."""

    # A network's correction hardly changes across moves that can be undone, so the plain
    # score keeps a say. These are the parts of the correction that count:
    steering: float = 0.5  # in choosing which position to try next
    trust: float = 0.75  # in choosing the plan

    step_charge: float = 0.01  # for each move, in steering
    gap_charge: float = 0.5  # for each empty column, so that using one is tried early
    split_charge: float = 1.0  # for parting joined cards
    crowd_charge: float = 0.15  # as a group of like positions is tried more and more
    repeat_charge: float = 0.45  # for a move that makes no column new to its group
    turn_charge: float = 0.1  # for each card turned, since only the first is played for
    move_charge: float = 0.001  # for each move, in choosing the plan


def guesses_help(rules: Ruleset) -> bool:
    """Whether solving guesses at the hidden cards tells plans apart.

    Where cards move with all that lies on them, few moves can be undone, and with one
    deck the solver soon proves a wrong one lost. In Spider nearly every guess can be won
    after any move.
    """
    tables = tables_of(rules)
    return tables.lifts_freely and len(tables.deck) <= 52


def has_single_targets(rules: Ruleset) -> bool:
    """Whether no card has two places to go, so that a few gambles decide a game."""
    tables = tables_of(rules)
    return all(len(tables.targets_of(card)) <= 1 for card in tables.deck.cards)


def network_name(rules: Ruleset) -> str | None:
    """The network that was trained on games like this one, if there is any."""
    tables = tables_of(rules)
    kinds = {row.kind for row in tables.side_piles}
    if tables.deck.ranks != 13 or tables.runs_stay:
        return None
    if tables.lifts_freely:
        return "scorpion" if kinds <= {"home"} else None
    if kinds:
        return None
    return "spider-1-suit" if len(set(tables.deck.suits)) == 1 else "spider"


@functools.cache
def load_network(name: str) -> array[int]:
    """A file holds the low bytes of 16-bit numbers and then their high bytes, deflated."""
    file = resources.files(__package__) / "weights" / f"{name}.bin"
    planes = zlib.decompress(file.read_bytes())
    data, half = bytearray(len(planes)), len(planes) // 2
    low = int(sys.byteorder == "big")
    data[low::2], data[1 - low :: 2] = planes[:half], planes[half:]
    return array("h", data)
