"""The solver for guesses in Scorpion, checked against the main solver."""

import math
import random
from collections import Counter

import attrs
import pytest

import spiderfamily as sf
from spiderfamily._rules.proofs import proofs_for
from spiderfamily._solver.native import native_rules

player_guesses = pytest.importorskip("spiderfamily._kernel.guesses.guesses")

PLENTY = 10**9  # states


def with_pattern(*columns):
    pattern = sf.Pattern(["".join(row) for row in zip(*columns, strict=True)])
    return attrs.evolve(sf.SCORPION, name=f"{len(columns)}-columns", pattern=pattern)


SUITED = [
    sf.SCORPION,
    sf.get_ruleset("easy-scorpion"),
    with_pattern(*["DDUUUUU"] * 4, *["UUUUUU."] * 4),  # with no stock
    with_pattern(*["DUUUUUU"] * 2, *["UUUUUU."] * 6),  # with two cards in it
]
TOO_LARGE = [
    with_pattern(*["DUUUU"] * 10),
    with_pattern(*["DUUUUU"] * 8),  # with four cards in the stock
]


def new_guesses(rules, layout, line=(), proofs=None):
    """Nothing is unknown, so the one guess is the layout itself."""
    proofs = proofs or proofs_for(rules)
    guesses = player_guesses.Guesses(
        native_rules(rules), proofs, layout, b"", 1, [[*line]], 1
    )
    guesses.add(1, 0, PLENTY)
    return guesses


def share_lost(rules, layout, line):
    """1 if moves are found to lose a layout that was found won, and 0.7 if undecided."""
    guesses = new_guesses(rules, layout, line)
    guesses.try_plan(0, math.inf, PLENTY)
    return guesses.lost(0)


def is_winnable(rules, layout):
    verdict = sf.solve(rules, layout).verdict
    assert verdict is not sf.Verdict.UNKNOWN
    return verdict is sf.Verdict.SOLVED


@pytest.mark.parametrize("rules", SUITED, ids=lambda rules: rules.name)
def test_a_deal_is_found_won_only_if_it_is_and_nearly_always_then(rules):
    assert "scorpion" in proofs_for(rules)
    found = Counter(
        (is_winnable(rules, layout), bool(new_guesses(rules, layout)))
        for layout in map(rules.deal, range(1, 1501))
    )
    assert not found[False, True]
    assert found[True, False] < 0.04 * found[True, True]


@pytest.mark.parametrize("rules", SUITED, ids=lambda rules: rules.name)
def test_a_move_is_found_to_lose_just_where_it_does(rules):
    rng, found = random.Random(1), Counter()
    for layout in map(rules.deal, range(1, 601)):
        while new_guesses(rules, layout) and (moves := rules.legal_moves(layout)):
            move = rng.choice(moves)
            is_deal = isinstance(move, sf.DealStock)
            step = (0, 0, 0) if is_deal else (move.source, move.target, move.count)
            lost, layout = share_lost(rules, layout, [step]), rules.apply(layout, move)
            found[is_winnable(rules, layout), lost] += 1
    assert found[True, 0] > 500
    assert found[False, 1] > 20
    assert not found[False, 0]
    assert not found[True, 1]


@pytest.mark.parametrize("rules", TOO_LARGE, ids=lambda rules: rules.name)
def test_a_table_that_is_too_large_goes_to_the_usual_solver(rules):
    usual = proofs_for(rules) - {"scorpion"}
    assert usual != proofs_for(rules)
    for layout in map(rules.deal, range(1, 21)):
        both = new_guesses(rules, layout), new_guesses(rules, layout, proofs=usual)
        assert both[0].states == both[1].states


def test_it_suits_only_games_with_scorpions_own_rules():
    games = map(sf.get_ruleset, sf.ruleset_names())
    suited = {rules.name for rules in games if "scorpion" in proofs_for(rules)}
    assert suited == {"scorpion", "easy-scorpion"}
