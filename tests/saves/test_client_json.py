"""Views, moves and events as JSON for an app's client."""

import json
import random

import pytest
from helpers import DATA, shuffle_hidden

import spiderfamily as sf


@pytest.mark.parametrize(
    "name", ["scorpion", "trillium", "bebop", "rachel", "cicely", "canfield"]
)
def test_all_that_a_client_sees_round_trips_and_holds_nothing_hidden(name):
    game, rng = sf.Game(sf.get_ruleset(name), deal=5), random.Random(0)
    while game.legal_moves() and len(game.history) < 20:
        step = game.play(rng.choice(game.legal_moves()))
        for value in (game.view, step.move, *step.events):
            assert sf.from_dict(json.loads(json.dumps(sf.to_dict(value)))) == value
        assert sf.to_dict(shuffle_hidden(game.layout, 1).view()) == sf.to_dict(game.view)
        assert sf.loads(sf.dumps(game.view), sf.View, rules=game.rules) == game.view


KINDS = {*sf.Move.__args__, *sf.Event.__args__}


def test_version_2_keeps_opening():
    samples = json.loads((DATA / "formats/client-2.json").read_text())
    values = [sf.from_dict(sample) for sample in samples]
    assert {type(v) for v in values} == KINDS | {sf.View}
    assert any(getattr(v, "redeals", 0) and v.seen_stock for v in values)
    assert list(map(sf.to_dict, values)) == samples


def test_version_1_keeps_opening():
    samples = json.loads((DATA / "formats/client-1.json").read_text())
    values = [sf.from_dict(sample) for sample in samples]
    assert [sf.from_dict(sf.to_dict(value)) for value in values] == values
    assert values[0] == sf.get_ruleset("trillium").deal(1).view()
    assert {type(v) for v in values[1:]} == KINDS - {sf.WasteTurned}


MOVE = sf.to_dict(sf.Transfer(0, 1, 1))
VIEW = sf.to_dict(sf.SCORPION.deal(1).view())
DEALT = sf.to_dict(sf.Game(sf.SCORPION, deal=1).play("deal").events[0])


@pytest.mark.parametrize(
    ("data", "kind", "words"),
    [
        (MOVE | {"source": "0"}, sf.Move, "source: expected a whole number from 0 to 25"),
        (MOVE | {"count": True}, sf.Move, "count: expected"),
        (MOVE | {"count": 10**5000}, sf.Move, "count: expected"),
        (MOVE | {"type": ["deal"]}, sf.Move, "type: expected 'transfer' or 'deal'"),
        (MOVE | {"type": "deal"}, sf.Move, "unknown key"),
        (MOVE | {"version": 2}, sf.Move, "newer than this release"),
        (MOVE, sf.DealStock, "expected a DealStock, not a Transfer"),
        (MOVE, sf.Event, "format: expected 'spiderfamily-event'"),
        (MOVE | {"format": {}}, None, "format: expected"),
        (VIEW | {"tableau": [["7X"]]}, sf.View, "tableau: '7X' is not a card"),
        (VIEW | {"tableau": ["7H"]}, sf.View, "tableau: expected a list"),
        (VIEW | {"cells": [[]] * 20}, sf.View, "at most 26 columns and other piles"),
        (VIEW | {"cells": [[None] * 400]}, sf.View, "at most 416 cards"),
        (VIEW | {"foundations": [[None]]}, sf.View, "foundations: expected a card"),
        (VIEW | {"stock_size": -1}, sf.View, "stock_size"),
        (DEALT | {"places": [1]}, sf.Event, "a column and a place for each"),
    ],
)
def test_bad_json_gets_our_error(data, kind, words):
    with pytest.raises(sf.ParseError, match=words):
        sf.from_dict(data, kind)


def test_a_view_is_checked_against_rules_if_they_are_given():
    with pytest.raises(sf.InvalidLayoutError):
        sf.from_dict(VIEW | {"stock_size": 2}, rules=sf.SCORPION)


def test_bytes_are_read_as_utf_8():
    assert sf.loads(sf.dumps(sf.SCORPION).encode("utf-8-sig")) == sf.SCORPION
    for bad in (b"\xff\xfe{", None):
        with pytest.raises(sf.SpiderFamilyError, match=r"UTF-8|str or bytes"):
            sf.loads(bad)


@pytest.mark.parametrize("name", ["scorpion", "trillium", "spider-1-suit", "rachel"])
def test_a_sampled_layout_fits_its_view_and_its_seed(name):
    rules = sf.get_ruleset(name)
    view = rules.deal(1).view()
    first, again, other = (sf.sample_layout(rules, view, seed) for seed in (1, 1, 2))
    assert first == again != other
    assert first.view() == other.view() == view
    rules.validate(first)
