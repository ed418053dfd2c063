"""A survey's counts, records, solutions and comparisons."""

import json
import math

import pytest
from helpers import needs_kernel, wins
from survey_samples import FILE, SMALL, Picker, outcomes, refused, survey

import spiderfamily as sf
from spiderfamily import SCORPION, players
from spiderfamily._core.intervals import difference_bound
from spiderfamily._survey.rows import Row
from spiderfamily.players import RandomPlayer

pytestmark = needs_kernel


@pytest.mark.parametrize(
    ("solved", "unsolvable", "unknown", "interval"),
    [
        (81, 182, 0, (0.2553, 0.3662)),
        (0, 20, 0, (0, 0.1611)),
        (20, 0, 0, (0.8389, 1)),
        (0, 0, 20, (0, 1)),
        (0, 0, 0, (0, 1)),
    ],
)
def test_the_wilson_interval(solved, unsolvable, unknown, interval):
    counts = {"solved": solved, "unsolvable": unsolvable, "unknown": unknown, "lost": 0}
    assert sf.Survey(name="", rows=list, **counts).interval == pytest.approx(
        interval, abs=5e-5
    )


def test_limits_give_unknown_and_a_players_failure_is_not_a_proof():
    assert survey([1, 2], sf.SIMPLE_SIMON, state_limit=2, path=None).unknown == 2
    assert survey([1, 2], sf.SIMPLE_SIMON, memory_limit=9, path=None).unknown == 2
    assert (
        survey([1, 2], SCORPION, player=RandomPlayer(), max_moves=1, path=None).unknown == 2
    )
    result = survey([1, 2], SCORPION, player=RandomPlayer())
    assert (result.lost, result.unsolvable, result.name) == (2, 0, "scorpion, RandomPlayer")


@pytest.mark.parametrize(
    "options",
    [
        {"deals": 100},
        {"deals": [1, 0]},
        {"jobs": 0},
        {"player": RandomPlayer},
        {"key": 1},
        {"path": "."},
    ],
)
def test_bad_arguments(options):
    with pytest.raises(sf.InvalidArgumentError):
        survey(**options)


@pytest.mark.parametrize("path", [None, FILE])
@pytest.mark.parametrize(("rules", "player"), [(SCORPION, None), (SMALL, Picker(0))])
def test_kept_solutions_win(rules, player, path):
    result = survey(range(1, 21), rules, player=player, path=path, solutions=True)
    found = dict(result.solutions())
    assert len(found) == result.solved > 0
    assert all(wins(rules, rules.deal(deal), moves) for deal, moves in found.items())
    for row in result.records():
        assert row["solution"] == " ".join(map(str, found.get(row["deal"], ())))
    if path:
        assert dict(sf.load_survey(path).solutions()) == found


def test_a_file_has_all_its_solutions_or_none():
    whole = dict(survey(solutions=True, path=None).solutions())
    survey(range(1, 4), solutions=True)
    assert dict(survey().solutions()) == whole
    FILE.unlink()
    with pytest.raises(sf.InvalidArgumentError, match="solutions=True"):
        survey().solutions()
    refused("without solutions", solutions=True)


def test_solutions_on_the_command_line(cli):
    command = ("survey", "scorpion", 5, "--jobs", 1, "--solutions")
    [moves] = json.loads(cli(*command, "--json")[1])["solutions"].values()
    assert wins(SCORPION, SCORPION.deal(5), moves)
    assert cli(*command)[1].startswith(f"5: {' '.join(moves)}\nscorpion: 1 of 5 won")
    assert cli(*command, "--csv", FILE)[1].startswith("scorpion: 1 of 5 won")
    assert sf.load_survey(FILE).records()[4]["solution"].split() == moves


@pytest.mark.parametrize("name", [n for n in players.__all__ if n[1:].endswith("Player")])
def test_the_command_line_offers_each_built_in_player(cli, name):
    sf.register(SMALL)
    word = name.removesuffix("Player").lower()
    assert cli("survey", "small", 1, "--jobs", 1, "--player", word)[1].startswith(
        f"small, {name}: "
    )


def made_of(text):
    """A survey from a letter for each deal: won, lost or unknown."""
    words = {"w": "won", "l": "lost", "u": "unknown"}
    rows = [Row(deal, words[letter], 0, 0, 0) for deal, letter in enumerate(text, 1)]
    counts = dict(zip(("solved", "lost", "unknown"), map(text.count, "wlu"), strict=True))
    return sf.Survey(name="", rows=rows.copy, unsolvable=0, **counts)


def test_pairs_show_a_difference_that_the_two_intervals_hide():
    first, second = made_of("w" * 60 + "l" * 40), made_of("w" * 48 + "l" * 50 + "ww")
    assert first.interval[0] < second.interval[1]
    found = first.compare(second)
    # 10/102 ± 1.96 √((16/102 - (10/102)²) / 102)
    assert found.interval == pytest.approx((0.0236, 0.1725), abs=5e-5)
    assert str(found) == (
        "+10.0% of 100 deals (95% interval +2.4% to +17.3%): "
        "12 won by the first only, 2 by the second only, 0 unknown"
    )
    assert second.compare(first).interval == (-found.interval[1], -found.interval[0])


def test_unknown_deals_widen_a_comparison_to_both_of_their_ends():
    found = made_of("wwwluuul").compare(made_of("wluuwlul"))
    assert (found.both, found.only_first, found.only_second, found.unknown) == (1, 1, 0, 5)
    assert found.interval == (
        made_of("wwwlllll").compare(made_of("wlwwwlwl")).interval[0],
        made_of("wwwlwwwl").compare(made_of("wlllwlll")).interval[1],
    )


@pytest.mark.parametrize(("up", "down"), [(0.3, 0.1), (0.05, 0.05), (0.1, 0), (0.5, 0.4)])
def test_the_paired_interval_holds_the_truth_about_95_times_in_100(up, down):
    n, held = 60, 0
    for a in range(n + 1):
        for b in range(n + 1 - a):
            if difference_bound(a, b, n, -1) <= up - down <= difference_bound(a, b, n, 1):
                ways = math.comb(n, a) * math.comb(n - a, b)
                held += ways * up**a * down**b * (1 - up - down) ** (n - a - b)
    assert 0.94 < held < 0.995


def test_a_comparison_pairs_by_deal_and_needs_the_same_deals():
    result = survey(path=None)
    same = result.compare(survey(range(10, 0, -1)))
    assert (same.both, same.only_first, same.only_second) == (result.solved, 0, 0)
    for deals, odd in [(range(1, 10), 10), (range(2, 12), 1)]:
        with pytest.raises(sf.InvalidArgumentError, match=f"deal {odd} has no pair"):
            result.compare(survey(deals, path=None))


def test_pandas_and_parquet():
    pandas = pytest.importorskip("pandas")
    pytest.importorskip("pyarrow")
    assert pandas.DataFrame(survey().records()).equals(
        pandas.read_csv(FILE).drop(columns="setup")
    )
    result = survey([5, 93500419852916506624], path=None)
    pandas.DataFrame(result.columns()).to_parquet("rows.parquet")
    back = pandas.read_parquet("rows.parquet")
    assert [(int(d), o, m) for d, o, m, *_ in back.to_numpy()] == outcomes(result)


def test_the_plot():
    pytest.importorskip("matplotlib").use("agg")
    result = survey()
    axes = sf.plot_surveys({"$easy^$": result})
    axes.figure.savefig("plot.png")
    assert [bar.get_width() for bar in axes.patches] == [result.solved / 10]
