"""The atlas command, on a few deals, and the table that it left in the docs."""

import csv
import importlib.util
from pathlib import Path

import pytest
from helpers import needs_kernel

import spiderfamily as sf

pytestmark = needs_kernel
ROOT = Path(__file__).parents[2]


def table(path="atlas.csv"):
    with open(path, encoding="utf-8") as file:
        return {line["game"]: line for line in csv.DictReader(file)}


@pytest.fixture
def atlas(monkeypatch):
    if not (script := ROOT / "benchmarks/atlas.py").exists():
        pytest.skip("needs the benchmarks folder")
    monkeypatch.syspath_prepend(script.parent)
    spec = importlib.util.spec_from_file_location("atlas", script)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    small = module.Size(100, 100_000)
    monkeypatch.setattr(module, "SIZES", {"scorpion": small, "easy-scorpion": small})
    return lambda *words: module.main([*words, "--jobs", "1", "--table", "atlas.csv"])


def test_the_atlas_shares_out_its_time_and_goes_on_where_it_stopped(atlas):
    games = ["scorpion", "easy-scorpion"]
    atlas(*games, "--cpu-minutes", "1e-9")
    assert [0 < int(line["deals"]) < 100 for line in table().values()] == [True, True]
    atlas(*games)
    for game in games:
        won = sf.survey(sf.get_ruleset(game), range(1, 101), jobs=1).solved
        assert list(table()[game].values())[1:5] == ["100", f"{won}", f"{100 - won}", "0"]


def test_a_line_that_had_another_limit_on_states_is_begun_again(atlas):
    atlas("scorpion")
    whole = Path("atlas.csv").read_text()
    Path("atlas.csv").write_text(whole.replace(",0,", ",7,").replace("100,000", "5,000"))
    atlas("scorpion")
    assert Path("atlas.csv").read_text() == whole


def test_the_published_table_adds_up():
    lines = table(ROOT / "docs/atlas.csv")
    assert lines and set(lines) <= set(sf.ruleset_names())
    for line in lines.values():
        parts = (int(line[key]) for key in ("won", "unsolvable", "unknown"))
        assert sum(parts) == int(line["deals"])
