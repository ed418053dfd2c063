"""The kernel's shortcuts: they change no verdict, and they decide what is hard without."""

import random
from collections import Counter

import attrs
import pytest
from helpers import WASP, board, subsets, wins

import spiderfamily as sf
from spiderfamily import EASY_SCORPION, SIMPLE_SIMON, Verdict
from spiderfamily._solver.pruning import sound_pruning
from spiderfamily._solver.task import Task

native = pytest.importorskip("spiderfamily._solver.native")


def like_scorpion(rng):
    """A game without twins, too big for brute force in Python."""
    deck = sf.Deck(suits=rng.choice(["SH", "CSH", "CSHD"]), ranks=rng.randint(4, 6))
    heights = [0] * rng.randint(3, 5)
    for _ in range(len(deck) - rng.choice([0, 0, 2, 3, 6])):
        heights[rng.randrange(len(heights))] += 1
    hidden = [rng.randint(0, min(3, height)) for height in heights]
    return attrs.evolve(
        sf.SCORPION,
        deck=deck,
        pattern=sf.Pattern.from_heights(heights, face_down=hidden),
        stock_rule=rng.choice(list(sf.StockRule)),
        fill=rng.choice(["any", "king", lambda card: rng.random() < 0.3]),
    )


def like_scorpion_tail(rng):
    return attrs.evolve(
        like_scorpion(rng), build="alternate-color", complete="alternate-color"
    )


def like_simple_simon(rng):
    def by_chance(card, onto):
        return rng.random() < 0.3

    return attrs.evolve(
        like_scorpion(rng),
        build="any-suit",
        lift=rng.choice(["same-suit", "same-suit", "alternate-color", by_chance]),
        complete=rng.choice(["same-suit", "same-suit", "same-color"]),
        fill=rng.choice(["any", "any", "king"]),
    )


@pytest.mark.parametrize(
    ("family", "expected"),
    [
        (like_scorpion, "columns deadlock order symmetry"),
        (like_scorpion_tail, "deadlock symmetry"),
        (like_simple_simon, "shapes symmetry"),
    ],
)
def test_pruning_changes_no_verdict(family, expected, no_first_try):
    verdicts, shortened = Counter(), Counter()
    for seed in range(60):
        rules = family(random.Random(seed))
        for deal in range(1, 16):
            layout = rules.deal(deal)
            plain = sf.solve(rules, layout, prune=False, state_limit=30_000)
            verdicts[plain.verdict] += 1
            if plain.verdict is Verdict.UNKNOWN:
                continue
            for pruning in subsets(sound_pruning(rules)):
                finding = native.search(Task(rules, layout, pruning))
                assert finding.outcome == plain.verdict.value, (seed, deal, pruning)
                if len(pruning) == 1 and plain.verdict is Verdict.UNSOLVABLE:
                    shortened[min(pruning)] += finding.states < plain.states
    assert min(verdicts[Verdict.SOLVED], verdicts[Verdict.UNSOLVABLE]) > 135
    assert all(shortened[rule] > 5 for rule in expected.split()), shortened


def test_a_knot_can_be_undone_by_parking_a_card_that_lay_in_its_place():
    rules = attrs.evolve(
        sf.SCORPION,
        deck=sf.Deck(suits="S", ranks=5),
        pattern=sf.Pattern.from_heights([4, 1, 0]),
        fill=lambda card: card.rank == 1,
    )
    layout = board("4S 2S AS 3S", "5S", columns=3)
    assert sf.solve(rules, layout).verdict is Verdict.SOLVED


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
    result = sf.solve(SIMPLE_SIMON, SIMPLE_SIMON.deal(deal), state_limit=200_000)
    assert result.verdict is Verdict.UNSOLVABLE


@pytest.mark.parametrize("megabytes", [4, 5, 6])
def test_the_other_searches_leave_scarce_memory_to_the_main_one(megabytes):
    result = sf.solve(SIMPLE_SIMON, SIMPLE_SIMON.deal(3733), memory_limit=megabytes * 10**6)
    assert result.verdict is Verdict.SOLVED


def test_scouts_win_repeatably_where_the_main_search_goes_astray(monkeypatch):
    rules = sf.get_ruleset("double-scorpion")
    layout = rules.deal(1004)
    result = sf.solve(rules, layout, state_limit=150_000)
    assert wins(rules, layout, result.moves)
    assert sf.solve(rules, layout, state_limit=150_000) == result
    monkeypatch.setattr(native, "_FIRST_TRY", 10**9)
    assert sf.solve(rules, layout, state_limit=150_000).limit == "states"
