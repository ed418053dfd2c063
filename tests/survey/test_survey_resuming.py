"""A survey resumes from its own rows, and from no others."""

import csv
import json
import shutil
from pathlib import Path

import attrs
import pytest
from helpers import DATA, NotOntoA, OneRunWins, needs_kernel
from survey_samples import (
    FILE,
    SMALL,
    LaterDeal,
    NoLongMoves,
    Picker,
    outcomes,
    refused,
    survey,
)

import spiderfamily as sf
from spiderfamily import SCORPION
from spiderfamily._rules.digest import rules_digest
from spiderfamily._survey.trial import Trial
from spiderfamily.players import RandomPlayer, StrategyPlayer

pytestmark = [needs_kernel, pytest.mark.filterwarnings("error::UserWarning")]
MANY = range(1, 61)


def sample(name):
    shutil.copyfile(DATA / f"formats/survey-{name}.csv", FILE)


def test_a_resume_only_does_what_is_left(monkeypatch):
    survey(range(1, 6))
    tried, run = [], Trial.run
    monkeypatch.setattr(
        Trial, "run", lambda self, deal: tried.append(deal) or run(self, deal)
    )
    assert survey(range(1, 9), attrs.evolve(SMALL, name="renamed")).total == 8
    assert len(survey(range(1, 3)).records()) == 2
    assert tried == [6, 7, 8]


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        ({}, {"rules": attrs.evolve(SMALL, fill="any")}, "other rules"),
        ({}, {"rules": LaterDeal.based_on(SMALL)}, "other rules"),
        ({"rules": NoLongMoves.based_on(SMALL)}, {}, "other rules"),
        (
            {"rules": NotOntoA.based_on(SMALL)},
            {"rules": OneRunWins.based_on(SMALL)},
            "other rules",
        ),
        ({}, {"player": RandomPlayer()}, "another player"),
        ({}, {"player": Picker(0)}, "another player"),
        ({"player": RandomPlayer(1)}, {"player": RandomPlayer(2)}, "another player"),
        ({"player": RandomPlayer()}, {"player": StrategyPlayer()}, "another player"),
        ({"key": "1"}, {"key": "2"}, "with another key"),
        ({"key": "1"}, {}, "with a key"),
        ({}, {"deals": range(2, 12)}, "line 2: the file has deal 1 where .* has deal 2"),
    ],
)
def test_a_file_made_otherwise_is_refused_and_left_alone(first, second, words):
    survey(**first)
    refused(words, **second)


def hooked(**methods):
    return type("Variant", (sf.Ruleset,), methods).based_on(SMALL)


@pytest.mark.parametrize(
    "own",
    [
        {"player": Picker(0)},
        {"rules": NoLongMoves.based_on(SMALL)},
        {"rules": LaterDeal.based_on(SMALL)},
    ],
)
def test_code_of_your_own_resumes_only_under_the_same_key(own):
    survey(**own)
    refused("without a key", **own)
    refused("without a key", **own, key="new")
    FILE.unlink()
    survey(**own, key="1")
    refused("with another key", **own, key="2")
    refused("with a key", **own)
    assert survey(MANY, **own, key="1").total == 60


@pytest.mark.parametrize(
    ("options", "low"),
    [({}, {"state_limit": 2}), ({"player": RandomPlayer()}, {"max_moves": 2})],
)
def test_unknown_deals_are_tried_again_when_the_limit_is_raised(options, low):
    assert survey(**options, **low).unknown
    head, *rows = FILE.read_text().splitlines()
    FILE.write_text(f"{head},note\n" + "".join(f'{row},"a,\nb"\n' for row in rows))
    before = FILE.read_bytes()
    assert survey(**options, **low).unknown
    assert FILE.read_bytes() == before
    found = survey(range(1, 13), **options)
    assert outcomes(found) == outcomes(survey(range(1, 13), path=None, **options))
    assert (found, FILE.read_text().count('"a,\nb"')) == (sf.load_survey(FILE), 10)


@pytest.mark.parametrize("deals", [[5, 6, 5], iter([5, "#ms5"])])
def test_a_repeated_deal_is_refused(deals):
    with pytest.raises(sf.InvalidArgumentError, match="deal 5 is given twice"):
        survey(deals, path=None)


@pytest.mark.parametrize("limit", ["time_limit", "state_limit", "memory_limit"])
def test_the_solvers_limits_are_refused_beside_a_player(limit):
    with pytest.raises(sf.InvalidArgumentError, match=f"{limit}: it limits the solver"):
        survey(player=RandomPlayer(), **{limit: 5})


def test_a_player_whose_play_changed_does_not_resume_its_old_file(monkeypatch):
    survey(player=RandomPlayer())
    monkeypatch.setattr(RandomPlayer, "_revision", 99)
    refused("an earlier release's", player=RandomPlayer())


@pytest.mark.parametrize(
    ("name", "options", "won"),
    [
        ("1", {"rules": SCORPION}, 1),
        ("2-bot", {"player": Picker(0), "key": "1"}, 7),
        ("3", {"rules": SCORPION}, 1),
    ],
)
def test_released_files_open_and_resume(name, options, won):
    sample(name)
    before = FILE.read_bytes()
    assert sf.load_survey(FILE).solved == won
    fresh = [row[:2] for row in outcomes(survey(range(1, 16), path=None, **options))]
    for _ in range(2):
        assert [row[:2] for row in outcomes(survey(range(1, 16), **options))] == fresh
    assert FILE.read_bytes().startswith(before)
    assert sf.load_survey(FILE).total == 15


@pytest.mark.parametrize(
    "path", sorted(DATA.glob("formats/survey-*.csv")), ids=lambda p: p.stem
)
def test_every_released_file_opens_whole(path):
    _, *rows = csv.reader(path.read_text().splitlines())
    assert outcomes(sf.load_survey(path)) == [(int(r[0]), r[1], int(r[2])) for r in rows]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("1", {"rules": NotOntoA.based_on(SCORPION)}),
        ("1", {"rules": SCORPION, "player": Picker(0)}),
        ("1-bot", {"player": Picker(-1)}),
        ("1-bot", {"player": RandomPlayer()}),
        ("1-hook", {}),
        ("1-hook", {"rules": OneRunWins.based_on(SMALL)}),
        ("1-deal", {}),
        ("1-deal", {"rules": hooked(deal=lambda self, number: SMALL.deal(number + 99))}),
    ],
)
def test_released_files_are_refused_to_other_code(name, options):
    sample(name)
    refused("choose a new file", **options)


def test_the_digests_of_released_games_never_change():
    released = json.loads(Path(DATA, "formats/survey-1-digests.json").read_text())
    assert {name: rules_digest(sf.get_ruleset(name)) for name in released} == released


CHANGES = {
    "deck": [
        sf.Deck(copies=2, lowest=2),
        sf.Deck(copies=2, ranks=12),
        sf.Deck(copies=2),
        sf.Deck(copies=2, apart=True),
        sf.Deck(suits="SSHH"),
        sf.Deck(reverse=True),
    ],
    "pattern": [sf.get_ruleset("easy-scorpion").pattern],
    "build": ["any-suit"],
    "lift": ["same-suit", sf.Link.ONE_CARD],
    "complete": ["any-suit", None],
    "fill": ["any", "none"],
    "stock_rule": [rule for rule in sf.StockRule if rule is not SCORPION.stock_rule],
    "stock_draw": [2, 3],
    "stock_last": [True],
    "stock_passes": [2, None],
    "lift_whole": [True],
    "lift_limit": [1, 2],
    "reserve_fills": [True],
    "waste_build": ["any-suit", "same-suit"],
    "clear_to_win": [True],
    "cells": [sf.Cells(1), sf.Cells(2), sf.Cells(1, deep=True)],
    "homes": [
        sf.Homes(),
        sf.Homes(up="SHDC"),
        sf.Homes(up="CS", down="HD"),
        sf.Homes(take_back=True),
        sf.Homes(base="first"),
        sf.Homes(base="last"),
        sf.Homes(base=sf.Rank.TWO),
        sf.Homes(build="any-suit"),
        sf.Homes(build=lambda card, onto: card.rank + 1 == onto.rank != 5),
    ],
    "runs": [sf.Runs(leave=False), sf.Runs(limit=2), sf.Runs(length=4)],
}


def test_every_field_but_the_name_is_in_the_digest():
    assert set(CHANGES) == set(attrs.fields_dict(sf.Ruleset)) - {"name"}
    reserve = sf.Pattern.from_heights([6] * 7, reserves=[3])
    drawn = attrs.evolve(SCORPION, stock_rule="draw", pattern=reserve)
    variants = [SCORPION, drawn]
    for field, values in CHANGES.items():
        is_rare = field in ("stock_passes", "reserve_fills", "waste_build")
        base = drawn if is_rare else SCORPION
        variants += [attrs.evolve(base, **{field: value}) for value in values]
    assert len(set(map(rules_digest, variants))) == len(variants)


def test_each_game_resumes_from_its_own_file_and_has_a_stamp_of_its_own():
    stamps = set()
    for name in sf.ruleset_names():
        options = {"rules": sf.get_ruleset(name), "path": f"{name}.csv", "max_moves": 1}
        survey([1], player=RandomPlayer(), **options)
        assert survey([1, 2], player=RandomPlayer(), **options).total == 2
        stamps.add(Path(options["path"]).read_text().rpartition(",")[2])
    assert len(stamps) == len(sf.ruleset_names())
