"""Agreement with PySolFC's rules and with known winning lines."""

import re
from string import ascii_lowercase

import pytest
from helpers import CATALOGUE, played, recorded_games, winning_lines

import spiderfamily as sf

# Our fields, and the recordings' keys for them.
KEYS = {
    "tableau": "tableau",
    "cells": "cells",
    "reserves": "reserves",
    "waste": "waste",
    "homes": "foundations",
}


def assert_same(layout, position):
    for field, key in KEYS.items():
        assert getattr(layout, field) == tuple(map(sf.Pile.parse, position.get(key, ())))
    assert " ".join(map(str, layout.stock)) == position["stock"]
    assert len(layout.foundations) == position["completed"]
    assert layout.redeals in (0, position.get("pass", 1) - 1)


def read_move(layout, text):
    if text == "deal":
        return sf.DealStock()
    names = list(ascii_lowercase[: len(layout.tableau)])
    for field, key in list(KEYS.items())[1:]:
        numbers = range(1, len(getattr(layout, field)) + 1)
        names += [key if key == "waste" else f"{key[:-1]}{number}" for number in numbers]
    source, target, count = re.split("[>:]", text)
    return sf.Transfer(names.index(source), names.index(target), int(count))


def perft(rules, layout, depth):
    moves = rules.legal_moves(layout)
    if depth == 1:
        return len(moves)
    return sum(perft(rules, rules.apply(layout, move), depth - 1) for move in moves)


def test_the_catalogue_is_the_90_reference_games():
    assert sorted(sf.ruleset_names()) == CATALOGUE
    assert len(CATALOGUE) == 90


@pytest.mark.parametrize("name", CATALOGUE)
def test_agrees_with_pysolfc(name):
    rules = sf.get_ruleset(name)
    for record in recorded_games(name):
        game = sf.Game(rules, deal=record["deal"])
        assert_same(game.layout, record["start"])
        for depth, count in enumerate(record["perft"], 1):
            assert perft(rules, game.layout, depth) == count
        for step in record["playout"]:
            legal = [read_move(game.layout, text) for text in step["legal"].split()]
            assert sorted(game.legal_moves(), key=str) == sorted(legal, key=str)
            made = game.play(read_move(game.layout, step["move"]))
            assert made.undo() == made.before
            if "after" in step:
                assert_same(game.layout, step["after"])
                if rules.stock_passes:
                    assert game.layout.redeals == step["after"].get("pass", 1) - 1
        assert (game.status is sf.Status.WON) == record["won"]
        rules.validate(game.layout)
        assert sf.loads(sf.dumps(game)) == game


@pytest.mark.parametrize("name", ["scorpion", "easy-scorpion", "simple-simon", "wasp"])
def test_winning_lines_replay_save_and_undo(name):
    rules = sf.get_ruleset(name)
    assert winning_lines(name)
    for number, (deal, line) in enumerate(winning_lines(name)):
        game = played(rules, deal, line)
        assert game.status is sf.Status.WON
        if number >= 100:  # saving and undoing are the slow part
            continue
        loaded = sf.loads(sf.dumps(game))
        assert loaded == game
        assert loaded.status is sf.Status.WON
        while loaded.can_undo:
            assert loaded.undo().undo() == loaded.layout
        assert loaded.layout == rules.deal(deal)
