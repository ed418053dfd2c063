"""Digests that tell rules and players apart. They are part of the file format.

Built-in rules and players are data, so their digests tell all. Nothing can tell whether a
user's own code has changed, so there the user's key decides.
"""

from __future__ import annotations

from typing import Any

import attrs

from .. import players
from .._rules.digest import digest, rules_digest
from .._rules.games.registry import built_in_subclass
from .._rules.ruleset import Ruleset
from ..players import Player
from ..players._planner.networks import read_network
from .rows import NO_KEY, SOLVER, VERSION, Setup


def fingerprint(
    rules: Ruleset, player: Player | None, key: str | None, solutions: bool
) -> Setup:
    key_digest = NO_KEY if key is None else digest(key)
    return Setup(
        VERSION, rules_digest(rules), _player_digest(player), key_digest, solutions
    )


def is_own_bot(player: Player | None) -> bool:
    return player is not None and type(player) is not getattr(
        players, type(player).__name__, None
    )


def has_own_rules(rules: Ruleset) -> bool:
    return type(rules) not in (Ruleset, built_in_subclass(type(rules).__name__))


def _player_digest(player: Any) -> str:
    """A built-in player's `_revision` is raised whenever its play changes."""
    if player is None:
        return SOLVER
    if is_own_bot(player):
        return digest(["own", type(player).__name__])
    settings = attrs.asdict(player, recurse=False, filter=lambda field, _: field.init)
    if network := settings.pop("network", None):
        settings["network"] = read_network(network).numbers.tobytes()
    return digest([type(player).__name__, settings, player._revision])
