"""The tables, and the properties of them on which proofs rest."""

import attrs
import pytest
from helpers import board, card

import spiderfamily as sf
from spiderfamily import SCORPION
from spiderfamily._rules import proofs
from spiderfamily._rules.interface import tables_of
from spiderfamily._rules.proofs import proofs_for
from spiderfamily._rules.stuck_cards import stuck_cards
from spiderfamily._rules.tables import Tables
from spiderfamily._rules.text.summary import summarize

SUITS = {
    "same-suit": lambda a, b: a is b,
    "any-suit": lambda a, b: True,
    "same-color": lambda a, b: a.is_red == b.is_red,
    "alternate-color": lambda a, b: a.is_red != b.is_red,
}


@pytest.mark.parametrize("wrap", ["", "-wrap"])
@pytest.mark.parametrize("name", SUITS)
def test_each_named_link_is_its_definition(name, wrap):
    def link(card, onto):
        follows = onto.rank == card.rank + 1 or (wrap and (card.rank, onto.rank) == (13, 1))
        return follows and SUITS[name](card.suit, onto.suit)

    named = getattr(sf.Link, (name + wrap).upper().replace("-", "_"))
    assert attrs.evolve(SCORPION, build=link).build == named


@pytest.mark.parametrize(
    ("changes", "rules"),
    [
        ({}, "columns deadlock order scorpion symmetry"),
        ({"fill": "any"}, "columns deadlock order rings symmetry"),
        ({"build": "any-suit"}, "deadlock symmetry"),
        ({"build": "same-color", "complete": "same-color"}, "deadlock symmetry"),
        ({"lift": "same-suit"}, "buried symmetry"),
        ({"build": "any-suit", "lift": "same-suit"}, "buried counting shapes symmetry"),
        ({"build": "any-suit-wrap", "lift": "same-suit"}, "shapes symmetry"),
        (
            {"stock_rule": "refill", "runs": sf.Runs(leave=False)},
            "columns deadlock order symmetry",
        ),
        ({"cells": sf.Cells(1)}, "cells symmetry"),
        ({"runs": sf.Runs(limit=3)}, "symmetry"),
        ({"homes": sf.Homes()}, "symmetry"),
        ({"homes": sf.Homes(), "complete": None}, "safe_moves symmetry targets"),
        (
            {"homes": sf.Homes(take_back=True), "complete": None},
            "safe_moves symmetry targets",
        ),
        ({"homes": sf.Homes(up="CS", down="HD"), "complete": None}, "symmetry"),
        (
            {"homes": sf.Homes(), "complete": None, "build": "any-suit"},
            "safe_moves symmetry targets",
        ),
        ({"deck": sf.Deck(copies=2)}, "buried symmetry"),
        ({"build": "same-suit-wrap", "complete": "same-suit-wrap"}, "symmetry"),
    ],
)
def test_pruning_follows_the_tables(changes, rules):
    assert (
        sorted(
            proofs_for(attrs.evolve(SCORPION, **changes))
            - {"kernel", "stuck cards", "chains"}
        )
        == rules.split()
    )


@pytest.mark.parametrize(
    ("piles", "stuck"),
    [
        (["<8H> 7H"], ["8H", "7H"]),
        (["8H 7H"], []),
        (["<8H> 2C 7H"], []),
        (["<7H> 6H 2C", "8H"], ["7H", "6H"]),
        (["8H 6H 7H"], ["6H", "7H"]),
        (["7H 6H 8H"], []),
        (["6H 2C 7H", "KS"], []),
        (["7H 5C 8H", "<6C> KD"], []),
        (["9H 7H 8H KD"], ["7H", "8H"]),
        (["9H 7H 2C 8H"], []),
        (["9H 6H 8H 7H"], ["6H", "8H"]),
        (["KS AH"], []),
        (["6H JC", "QC 5H"], ["JC", "5H"]),
    ],
)
def test_stuck_cards_with_every_card_known(piles, stuck):
    assert stuck_cards(SCORPION._tables, board(*piles)) == list(map(card, stuck))
    assert "stuck cards" not in proofs_for(sf.get_ruleset("wasp"))


def test_the_table_of_games():
    assert " | ".join(summarize(SCORPION)) == (
        "scorpion | 52 in four suits | 7, 12 cards face down | "
        "down in suit | 3 cards | none"
    )


def test_the_proofs_have_been_told_of_every_part_of_the_tables():
    """Before adding a name here, give it a trait in proofs.py if it changes the play."""
    assert {field.name for field in attrs.fields(Tables) if field.eq} == {
        *["deck", "build", "takes", "lift", "complete", "fill", "columns", "covers_cards"],
        *["stock_rule", "stock_draw", "stock_last", "run_length", "runs_stay", "run_limit"],
        *["side_piles", "home_starts", "base", "passes", "lift_whole", "lift_limit"],
        *["reserve_fills", "clear_to_win"],
    }


def test_a_trait_that_no_proof_knows_switches_them_all_off(monkeypatch):
    monkeypatch.setattr(proofs, "traits_of", lambda tables: frozenset({"a later trait"}))
    assert not proofs.proofs_for_tables.__wrapped__(tables_of(SCORPION))
