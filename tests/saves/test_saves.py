import hashlib
import json
import os
import pickle
import re

import attrs
import pytest
from helpers import DATA, board, played, run

import spiderfamily as sf
from spiderfamily import SCORPION
from spiderfamily._saves.kinds import KINDS_OF_FILE
from spiderfamily._survey.rows import VERSION as SURVEY_VERSION


@pytest.fixture
def game():
    game = played(SCORPION, 1, ["5C 6C", "a>e:1", "deal"])
    game.undo()
    return game


def test_a_twenty_digit_deal_survives_as_a_string():
    game = sf.Game(SCORPION, deal=93500419852916506624)
    assert json.loads(sf.dumps(game))["deal"] == "93500419852916506624"
    assert sf.loads(sf.dumps(game)).deal_number == 93500419852916506624


def test_version_1_files_keep_opening(game):
    assert sf.load(DATA / "formats/game-1.json") == game
    assert sf.load(DATA / "formats/layout-1.json") == game.layout
    rules = sf.load(DATA / "formats/rules-1.json", sf.Ruleset)
    assert rules == sf.Ruleset(
        deck=sf.Deck(copies=2, suits="SH", ranks=3),
        pattern=sf.Pattern([".D.", "UUU"]),
        build=lambda card, onto: card.rank == onto.rank,
        lift="any-suit-wrap",
        fill=lambda card: card.rank == 1,
        stock_rule="skip",
    )
    assert rules.name == "sample"


def edit(path, value):
    def change(data):
        *parents, last = path
        for key in parents:
            data = data[key]
        if value is ...:
            del data[last]
        else:
            data[last] = value

    return change


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (edit(["version"], 99), "version: 99 is newer than this release reads"),
        (edit(["version"], 0), "version: expected a whole number"),
        (edit(["version"], "1"), "version: expected a whole number"),
        (edit(["version"], ...), "version: expected a whole number"),
        (edit(["start", "foundations"], [""] * 100_001), "at most 100,000 characters"),
        (edit(["format"], ...), "format: .* the key is missing"),
        (edit(["format"], "other"), "format: .* not 'other'"),
        (edit(["score"], 5), "^unknown key 'score'"),
        (edit(["start", "talon"], ""), "start: unknown key 'talon'"),
        (edit(["moves"], ...), "moves: required field missing"),
        (edit(["moves"], "deal"), "moves: expected a list"),
        (edit(["moves", 1], 7), "moves: item 2 should be text"),
        (edit(["moves", 1], "a>b:1"), "moves, move 2: cannot put 8D on QS"),
        (edit(["redo", 0], "??"), "redo, move 1: '\\?\\?' is not a move"),
        (edit(["deal"], "0"), "deal: a deal number is .* not 0"),
        (edit(["deal"], "abc"), "deal: a deal number is .* not 'abc'"),
        (edit(["deal"], 1), "deal: expected text in quotes"),
        (edit(["deal"], "2"), "deal: the cards in start are not those of deal 2"),
        (edit(["start"], []), "start: expected an object"),
        (edit(["start", "stock"], "9C 2H"), "start: 6H is missing"),
        (edit(["start", "stock"], "9C 2H 6H 6H"), "start: 6H appears 2 times"),
        (edit(["start", "stock"], "9C 2H 6X"), "start: stock: '6X' is not a card"),
        (edit(["start", "stock"], "9C " * 40_000), "at most 100,000 characters"),
        (edit(["start", "foundations"], ["X"]), "start: foundations: 'X' is not a card"),
        (edit(["start", "tableau", 1], "2X"), "start: column b: '2X' is not a card"),
        (edit(["start", "tableau", 6], ...), "7 columns, but the layout has 6"),
        (edit(["start", "tableau"], [""] * 27), "at most 26 columns"),
        (edit(["rules", "fill"], "queen"), "rules: fill: 'queen' is not a policy"),
        (edit(["redo"], ["deal"] * 999_999), "at most 1,000,000, not 1,000,001"),
    ],
)
def test_an_edited_save_names_the_fault(game, change, words):
    data = sf.to_dict(game)
    change(data)
    with pytest.raises(sf.SpiderFamilyError, match=words):
        sf.from_dict(data)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "the file is empty"),
        ("[]", "expected a JSON object"),
        ('{\n"format": "spiderfa', "line 2, column 11: the JSON is broken or cut short"),
        ('{"a": 1, "a": 2}', "the key 'a' is given twice"),
        ('{"a": ' + "[" * 20 + "]" * 20 + "}", "nested more than 20"),
        ('{"a": ' + "[" * 20 + "]" * 20 + ', "b": []}', "nested more than 20"),
        ('{"a": ' + "[" * 19 + "]" * 19 + "}", "format: expected"),
        (json.dumps(dict.fromkeys(range(1001))), "at most 1,000 keys"),
        ("[" * 5000, "nested more than 20"),
        ("[" + "{}," * 10_000 + "0]", "more than 10,000 brackets"),
        ('{"a": ' + "9" * 5000 + "}", "too many digits"),
        (" " * 32_000_001, "at most 32,000,000 characters"),
    ],
    ids=range(12),
)
def test_a_broken_file_names_the_cause(tmp_path, text, words):
    (tmp_path / "save.json").write_text(text)
    with pytest.raises(sf.ParseError, match=f"^save.json: .*{words}"):
        sf.load("save.json")


def test_every_truncation_is_refused(game):
    text = sf.dumps(game).rstrip()
    for length in range(len(text)):
        with pytest.raises(sf.ParseError):
            sf.loads(text[:length])


def test_files_as_windows_saves_them(game, tmp_path):
    text = sf.dumps(game).replace("\n", "\r\n")
    (tmp_path / "save.json").write_bytes(text.encode("utf-8-sig"))
    assert sf.load("save.json") == sf.loads("\ufeff" + text) == game
    (tmp_path / "save.json").write_bytes(text.encode("utf-16"))
    assert sf.load("save.json") == sf.loads(text.encode("utf-16")) == game
    (tmp_path / "save.json").write_bytes(text.replace("scorpion", "é").encode("cp1252"))
    with pytest.raises(sf.ParseError, match="not UTF-8"):
        sf.load("save.json")


def test_kind_and_rules_must_match(game):
    assert sf.loads(sf.dumps(game), sf.Game, rules=SCORPION) == game
    with pytest.raises(sf.ParseError, match="expected 'spiderfamily-layout'"):
        sf.loads(sf.dumps(game), sf.Layout)
    with pytest.raises(sf.ParseError, match="other rules than 'simple-simon'"):
        sf.loads(sf.dumps(game), rules=sf.SIMPLE_SIMON)
    with pytest.raises(sf.InvalidLayoutError):
        sf.loads(sf.dumps(game.layout), rules=sf.SIMPLE_SIMON)
    with pytest.raises(sf.InvalidArgumentError, match="kind"):
        sf.loads(sf.dumps(game), SCORPION)
    with pytest.raises(sf.InvalidArgumentError, match="not a Card"):
        sf.dumps(sf.Card.parse("7H"))


def test_a_failed_save_leaves_the_old_file_whole(game, tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    sf.save(game, "save.json")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space") as caught:
        sf.save(sf.Game(SCORPION, deal=2), "save.json")
    assert caught.value.filename == "save.json"
    assert sf.load("save.json") == game
    assert [path.name for path in tmp_path.iterdir()] == ["save.json"]


@pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
def test_saving_keeps_a_link_and_its_files_mode(game, tmp_path):
    (tmp_path / "real.json").touch(0o600)
    (tmp_path / "link.json").symlink_to("real.json")
    sf.save(game, "link.json")
    assert sf.load("real.json") == game
    assert (tmp_path / "real.json").stat().st_mode & 0o777 == 0o600


def test_a_very_long_game_loads():
    layout = board(run("S", "Q"), "KS", done="CHD", columns=10)
    data = sf.to_dict(sf.Game(sf.SIMPLE_SIMON, layout=layout))
    data["moves"] = ["b>c:1", "c>b:1"] * 50_000
    del data["turns"]
    game = sf.loads(json.dumps(data))
    assert (len(game.history), game.layout) == (100_000, layout)


def test_every_reader_takes_kind_and_rules(game):
    sf.save(game, "save.json")
    for read, source in [(sf.load, "save.json"), (sf.from_dict, sf.to_dict(game))]:
        with pytest.raises(sf.ParseError, match="format"):
            read(source, sf.Ruleset)
        with pytest.raises(sf.ParseError, match="other rules"):
            read(source, rules=sf.SIMPLE_SIMON)
    assert sf.loads(sf.dumps(game.layout), rules=SCORPION) == game.layout


def test_a_save_is_written_as_its_sample(game):
    assert sf.dumps(game) == (DATA / "formats/game-3.json").read_text()


def test_a_game_too_long_to_load_is_not_saved(game, monkeypatch):
    monkeypatch.setattr("spiderfamily._saves.games.MAX_MOVES", 3)
    assert sf.loads(sf.dumps(game)) == game
    monkeypatch.setattr("spiderfamily._saves.games.MAX_MOVES", 2)
    with pytest.raises(sf.ParseError, match="at most 2, not 3"):
        sf.dumps(game)


def test_the_widest_layout_round_trips():
    layout = board(columns=26)
    assert sf.loads(sf.dumps(layout)) == sf.parse_layout(sf.format_layout(layout)) == layout


def test_version_2_files_keep_opening():
    paths = [DATA / f"formats/{kind}-2.json" for kind in ("game", "layout", "rules")]
    game, layout, rules = map(sf.load, paths)
    assert game.rules == sf.get_ruleset("freecell")
    assert (len(game.history), str(game.redo())) == (2, "moved AC from f to m")
    assert layout == sf.get_ruleset("trillium").deal(1)
    assert [len(pile) for pile in rules.deal(1).piles] == [3] * 5 + [2, 0, 1, 3, 1, 1, 1]


def test_version_3_files_with_a_waste_keep_opening():
    paths = [DATA / f"formats/{kind}-3-waste.json" for kind in ("game", "layout", "rules")]
    game, layout, rules = map(sf.load, paths)
    assert (game.rules, rules) == (
        sf.get_ruleset("klondike-draw-3"),
        sf.get_ruleset("canfield"),
    )
    assert game.layout == layout and layout.seen_stock == layout.stock


def test_every_version_of_every_format_has_a_sample_and_is_in_the_manual():
    samples = "".join(path.read_text() for path in DATA.glob("formats/*.json"))
    found = set(re.findall(r'"format": "([\w-]+)",\s*"version": (\d+)', samples))
    manual = (DATA.parents[1] / "docs/saves.md").read_text()
    for kind in KINDS_OF_FILE:
        versions = [str(version) for version in range(1, kind.newest + 1)]
        assert {(kind.format, version) for version in versions} <= found
        assert re.search(rf"`{kind.format}` \|.*\| {', '.join(versions)} \|", manual)
    for version in range(1, SURVEY_VERSION + 1):
        assert f",v{version}-" in (DATA / f"formats/survey-{version}.csv").read_text()


def test_the_first_33_games_deal_and_list_their_moves_as_first_released():
    digests = json.loads((DATA / "formats/saves-0.1.json").read_text())
    assert tuple(digests) == sf.ruleset_names()[:33]
    for name, digest in digests.items():
        game = sf.Game(sf.get_ruleset(name), deal=7)
        game.play(game.legal_moves()[0])
        first = re.sub(r',\n  "turns.*\n.*', "", sf.dumps(game)).replace('n": 3', 'n": 1')
        text = first + " ".join(map(str, game.legal_moves()))
        assert hashlib.sha256(text.encode()).hexdigest().startswith(digest), name


def test_pickles_of_the_first_release_load_whole():
    old = pickle.loads((DATA / "formats/values-0.1.pickle").read_bytes())
    game = played(sf.SCORPION, 1, ["7D 8D", "deal"])
    game.undo()
    assert (old["game"], old["view"]) == (game, game.view)
    assert old["game"].redo() == game.redo()
    assert old["spider"] == sf.get_ruleset("spider-2-suits")
    assert attrs.evolve(old["spider"], name="mine").deal(1).cells == ()
    assert all(player.choose(game.rules, game.view, set()) for player in old["players"])
    assert all(repr(answer) and str(answer) for answer in old["answers"])


def test_a_built_in_hook_game_loads_even_when_changed():
    game = sf.Game(attrs.evolve(sf.get_ruleset("bebop"), fill="king"), deal=1)
    assert sf.loads(sf.dumps(game)) == game


def test_pickles_of_the_second_release_load_whole():
    old = pickle.loads((DATA / "formats/values-0.2.pickle").read_bytes())
    game = played(sf.get_ruleset("freecell"), 617, ["a cell", "b cell"])
    game.undo()
    assert (old["game"], old["view"], len(old["game"].turns)) == (game, game.view, 1)
    assert " ".join(map(str, old["coach"].known.values())) == "9C 2H 6H"
    assert old["coach"].play("deal") == ()
    assert all(rules == sf.get_ruleset(rules.name) for rules in old["rules"])
    start = sf.Game(SCORPION, 5)
    assert all(player.choose(SCORPION, start.view, set()) for player in old["players"])
    assert all(repr(answer) and str(answer) for answer in old["answers"])
    assert [deal for deal, _ in old["survey"].solutions()] == [5]


def test_an_environment_pickled_by_the_second_release_plays_on():
    pytest.importorskip("gymnasium")
    pytest.importorskip("spiderfamily._kernel.batch.games")
    env = pickle.loads((DATA / "formats/env-0.2.pickle").read_bytes())
    env.step(364)
    assert env.game == played(SCORPION, 1, ["7D 8D", "deal"])


def test_new_pickles_name_no_private_module():
    old = pickle.loads((DATA / "formats/values-0.2.pickle").read_bytes())
    del old["survey"]
    old["rules"] = old["rules"][1:3]
    assert not re.findall(rb"spiderfamily[\w.]*\._\w+", pickle.dumps(old))
