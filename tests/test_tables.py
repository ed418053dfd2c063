"""The tables, and the properties of them on which proofs rest."""

import attrs
import pytest
from helpers import board, card

import spiderfamily as sf
from spiderfamily import SCORPION
from spiderfamily._rules import features, proofs
from spiderfamily._rules.stuck_cards import stuck_cards
from spiderfamily._rules.summary import summarize
from spiderfamily._solver.pruning import sound_pruning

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
        ({}, "columns deadlock order symmetry"),
        ({"fill": "any"}, "columns deadlock order rings symmetry"),
        ({"build": "any-suit"}, "deadlock symmetry"),
        ({"build": "same-color", "complete": "same-color"}, "deadlock symmetry"),
        ({"lift": "same-suit"}, "symmetry"),
        ({"build": "any-suit", "lift": "same-suit"}, "counting shapes symmetry"),
        ({"build": "any-suit-wrap", "lift": "same-suit"}, "shapes symmetry"),
        (
            {"stock_rule": "refill", "runs": sf.Runs(leave=False)},
            "columns deadlock order symmetry",
        ),
        ({"cells": sf.Cells(1)}, "symmetry"),
        ({"runs": sf.Runs(limit=3)}, "symmetry"),
        ({"homes": sf.Homes()}, "symmetry"),
        ({"homes": sf.Homes(), "complete": None}, "safe_moves symmetry targets"),
        ({"homes": sf.Homes(take_back=True), "complete": None}, "safe_moves symmetry"),
        ({"homes": sf.Homes(up="CS", down="HD"), "complete": None}, "symmetry"),
        (
            {"homes": sf.Homes(), "complete": None, "build": "any-suit"},
            "safe_moves symmetry targets",
        ),
        ({"deck": sf.Deck(copies=2)}, "symmetry"),
        ({"build": "same-suit-wrap", "complete": "same-suit-wrap"}, "symmetry"),
    ],
)
def test_pruning_follows_the_tables(changes, rules):
    assert sorted(sound_pruning(attrs.evolve(SCORPION, **changes))) == rules.split()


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
    assert stuck_cards(sf.get_ruleset("wasp")._tables, board(*piles)) == []


def test_the_table_of_games():
    assert (
        " ".join(summarize(SCORPION))
        == "scorpion 1 CSHD 7 12 same-suit free same-suit king 3 allow -"
    )
    assert " ".join(summarize(sf.SIMPLE_SIMON)) == (
        "simple-simon 1 CSHD 10 0 any-suit same-suit same-suit any none -"
    )


def every_feature():
    """The name of each field, and of each field of a part, that proofs must decide on."""
    names = set(attrs.fields_dict(sf.Ruleset)).difference(features.BASIC_FIELDS, ["runs"])
    for part in sf.Deck, sf.Cells, sf.Homes, sf.Runs, sf.Pattern:
        fields = [field.name for field in attrs.fields(part) if field.init]
        names.update(f"{part.__name__.lower()}.{name}" for name in fields)
    return names - {"deck.copies", "deck.suits", "deck.ranks", "pattern.rows"}


def test_each_field_has_been_decided_on():
    """A new field switches the kernel and every proof off, until proofs.py lists it."""
    assert every_feature() <= proofs.KNOWN_FEATURES["kernel"]


def test_a_field_that_no_proof_knows_switches_them_all_off():
    rules = attrs.evolve(SCORPION)
    vars(rules)["_features"] = frozenset({"a_later_field"})
    assert not any(proofs.may_try(proof, rules) for proof in proofs.KNOWN_FEATURES)
    assert not sound_pruning(rules)
    assert sf.solve(rules, rules.deal(1), state_limit=10).engine == "python"
