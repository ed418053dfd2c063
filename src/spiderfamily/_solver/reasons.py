"""Why a position is lost, in a player's words."""

from __future__ import annotations

from .._core.layout import Layout
from .._core.words import counted
from .._kernel import is_built
from .._rules.interface import tables_of
from .._rules.proofs import proofs_for
from .._rules.ruleset import Ruleset
from .._rules.stuck_cards import Dependencies
from .._rules.text.circles import smallest_circle
from . import native

# The proofs that need no search, and what each shows.
_AT_A_GLANCE = {
    "deadlock": "some cards can never move, since each waits for another of them",
    "buried": "some cards can never move, since all that they could go on stays buried",
    "columns": "too few columns can be emptied to hold the cards that must be set aside",
    "cells": "there are too few cells to hold the cards that must be set aside",
    "targets": "too few cards can be freed to build on, so some never get home",
    "stranded": "some cards can never be uncovered, since no move may fill a column",
    "waste": "the columns cannot hold the cards that must come off the waste",
    "waste_runs": "the columns cannot hold the cards that must come off the waste",
    "shortage": "too few cards are left to fill the columns, so the stock cannot be dealt",
}


def lost_because(proof: str) -> str:
    """For one of the proofs that need no search."""
    return f"The game is lost: {_AT_A_GLANCE[proof]}."


def why_lost(rules: Ruleset, layout: Layout, states: int) -> str:
    """For a layout that a search of so many states has proved lost."""
    proofs = proofs_for(rules)
    if not rules.legal_moves(layout):
        return "The game is lost: there is no move."
    is_plain = not any(pile.covered for pile in layout.tableau)
    if "stuck cards" in proofs and is_plain:
        circle = smallest_circle(Dependencies(tables_of(rules), layout))
        if circle:
            return circle.explanation
    if states <= 1 and is_built() and "kernel" in proofs:
        for name in filter(proofs.__contains__, _AT_A_GLANCE):
            if native.is_lost_at_a_glance(rules, layout, name):
                return lost_because(name)
        if "counting" in proofs:
            return "The game is lost: the cards that must move have too few places to go."
    return (
        "The game is lost: every way to play it was tried or ruled out, "
        f"in {counted(states, 'position')}."
    )
