"""Agreement with PySolFC's rules and with known winning lines."""

import json

import pytest
from helpers import CATALOGUE, REFERENCE, played, winning_lines

import spiderfamily as sf


def assert_same(layout, position):
    assert layout.tableau == tuple(map(sf.Pile.parse, position["tableau"]))
    assert " ".join(map(str, layout.stock)) == position["stock"]
    assert len(layout.foundations) == position["completed"]


def perft(rules, layout, depth):
    moves = rules.legal_moves(layout)
    if depth == 1:
        return len(moves)
    return sum(perft(rules, rules.apply(layout, move), depth - 1) for move in moves)


def test_the_catalogue_is_the_33_reference_games():
    assert sorted(sf.ruleset_names()) == CATALOGUE
    assert len(CATALOGUE) == 33


@pytest.mark.parametrize("name", CATALOGUE)
def test_agrees_with_pysolfc(name):
    rules = sf.get_ruleset(name)
    for line in (REFERENCE / "rules" / f"{name}.jsonl").read_text().splitlines():
        record = json.loads(line)
        game = sf.Game(rules, deal=record["deal"])
        assert_same(game.layout, record["start"])
        assert [perft(rules, game.layout, n) for n in (1, 2, 3)] == record["perft"]
        for step in record["playout"]:
            assert sorted(map(str, game.legal_moves())) == step["legal"].split()
            game.play(step["move"])
            if "after" in step:
                assert_same(game.layout, step["after"])
        assert (game.status is sf.Status.WON) == record["won"]


@pytest.mark.parametrize("name", ["scorpion", "easy-scorpion", "simple-simon", "wasp"])
def test_winning_lines_replay_save_and_undo(name):
    rules = sf.get_ruleset(name)
    assert winning_lines(name)
    for deal, line in winning_lines(name):
        game = played(rules, deal, line)
        loaded = sf.loads(sf.dumps(game))
        assert loaded == game
        assert game.status is loaded.status is sf.Status.WON
        while loaded.can_undo:
            assert loaded.undo().undo() == loaded.layout
        assert loaded.layout == rules.deal(deal)
