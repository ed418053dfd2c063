"""The kernel's shortcuts: they decide what is hard without."""

import pytest
from helpers import WASP, wins

import spiderfamily as sf
from spiderfamily import EASY_SCORPION, SIMPLE_SIMON, Verdict
from spiderfamily._core.budget import Budget
from spiderfamily._solver.task import Task

native = pytest.importorskip("spiderfamily._solver.native")
pytest.importorskip("spiderfamily._kernel.search.solver")


@pytest.mark.parametrize(
    ("rules", "deal"),
    [
        pytest.param(WASP, 1362, id="too few columns"),
        pytest.param(WASP, 1406, id="too few columns for the knots"),
        pytest.param(EASY_SCORPION, 847446, id="two moves that close a ring"),
        pytest.param(EASY_SCORPION, 405554, id="a knot with one cutter"),
    ],
)
def test_losses_with_a_host_of_positions_are_proved_at_a_glance(rules, deal):
    assert sf.solve(rules, rules.deal(deal), state_limit=1).verdict is Verdict.UNSOLVABLE


@pytest.mark.parametrize("deal", [9205, 30169, 71388])
def test_shapes_prove_losses_of_millions_of_positions(deal):
    task = Task(
        SIMPLE_SIMON,
        SIMPLE_SIMON.deal(deal),
        frozenset({"symmetry", "shapes"}),
        Budget(200_000),
    )
    assert native.search(task).outcome == "unsolvable"


def test_an_exact_rank_rules_out_a_win_that_only_shapes_have(change_shares):
    change_shares(first_try=1, scout=0, beams=0, restarts=0, main=1)
    game = sf.Game(SIMPLE_SIMON, 22142597527379560184)
    assert sf.solve(game, state_limit=2_000_000).verdict is Verdict.UNSOLVABLE


@pytest.mark.parametrize(
    ("game", "deal", "states", "verdict"),
    [
        pytest.param("wasp", 72797, 3000, "unsolvable", id="rings that hold every column"),
        pytest.param("wasp", 48036, 3000, "unsolvable", id="what the stock covers"),
        pytest.param(
            "simple-simon", 23702, 200_000, "unsolvable", id="suits that never match"
        ),
        pytest.param(
            "simple-simon",
            63811960178510623386,
            300_000,
            "unsolvable",
            id="a run, then a loss",
        ),
        pytest.param("yukon", 3000018, 1, "unsolvable", id="few conflicts that matter"),
        pytest.param("streets-and-alleys", 3000162, 60_000, "solved", id="the scout"),
        pytest.param(
            "streets-and-alleys", 3000880, 250_000, "solved", id="a win that blurring hides"
        ),
        pytest.param("spider", 3000000, 20_000, "solved", id="stages that take turns"),
    ],
)
def test_each_class_of_hard_deal_is_decided(game, deal, states, verdict):
    rules = sf.get_ruleset(game)
    assert sf.solve(rules, rules.deal(deal), state_limit=states).verdict.value == verdict


@pytest.mark.parametrize("megabytes", [4, 5, 6])
def test_the_other_searches_leave_scarce_memory_to_the_main_one(megabytes):
    result = sf.solve(SIMPLE_SIMON, SIMPLE_SIMON.deal(3733), memory_limit=megabytes * 10**6)
    assert result.verdict is Verdict.SOLVED


def test_short_searches_win_repeatably_where_the_main_search_goes_astray(change_shares):
    rules = sf.get_ruleset("double-scorpion")
    layout = rules.deal(1024)
    result = sf.solve(rules, layout, state_limit=60_000)
    assert wins(rules, layout, result.moves)
    assert sf.solve(rules, layout, state_limit=60_000) == result
    change_shares(first_try=10**9)
    assert sf.solve(rules, layout, state_limit=60_000).limit == "states"


@pytest.mark.parametrize(
    ("game", "deal", "verdict", "states"),
    [
        ("yukon", 40_000_557, "solved", 5000),  # past moves that are hard to prove lost
        ("yukon", 40_000_338, "unsolvable", 40_000),  # by a second, longer test of targets
        ("canfield", 40_000_047, "unsolvable", 200_000),  # where like cards trade places
        ("canfield", 33700442573580456056, "unsolvable", 1000),  # with the talon at hand
    ],
)
def test_an_easier_game_keeps_a_hard_search_short(game, deal, verdict, states):
    assert sf.solve(sf.Game(game, deal), state_limit=states).verdict == verdict
