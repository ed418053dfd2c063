"""Why a deal is lost."""

import pickle

import attrs
import pytest
from helpers import board, needs_kernel

import spiderfamily as sf


@needs_kernel
@pytest.mark.parametrize(
    ("name", "deal", "words"),
    [
        ("scorpion", 1, "8S needs 9S, which is under KS; KS lies face down under 4C."),
        ("wasp", 8, "each waits for another"),
        ("wasp", 1362, "too few columns"),
        ("yukon", 10, "never get home"),
        ("simple-simon", 6, "too few places"),
        ("golf", 1, "was tried or ruled out, in {states:,} positions."),
    ],
)
def test_a_loss_has_a_reason(name, deal, words):
    result = sf.solve(sf.Game(name, deal))
    assert words.format(states=result.states) in result.reason
    assert pickle.loads(pickle.dumps(result)).reason == result.reason


def test_nothing_else_has_one():
    assert sf.solve(sf.Game("scorpion", 5)).reason is None
    assert sf.solve(sf.Game("spider", 1), state_limit=1).reason is None


def test_a_position_with_no_move():
    rules = attrs.evolve(
        sf.SCORPION, deck=sf.Deck(suits="S", ranks=2), pattern=sf.Pattern(["U", "U"])
    )
    assert sf.solve(rules, board("AS 2S")).reason.endswith("there is no move.")
