"""Grades of deals, and finding a deal of a grade."""

import threading

import pytest
from helpers import needs_kernel

import spiderfamily as sf

pytestmark = needs_kernel


@pytest.mark.parametrize("grade", sf.Difficulty)
def test_the_first_deal_of_a_grade_is_found_and_can_be_won(grade):
    rules, tried = sf.EASY_SCORPION, []
    deal = sf.find_deal(rules, grade.value.upper(), 3000, progress=tried.append)
    assert [sf.grade_deal(rules, n) is grade for n in range(3000, deal + 1)].index(
        True
    ) == len(tried)
    assert sf.solve(rules, rules.deal(deal)).verdict is sf.Verdict.SOLVED


def test_a_stopped_search_finds_nothing_rather_than_a_false_hard_deal():
    cancel = threading.Event()
    cancel.set()
    assert sf.find_deal(sf.SIMPLE_SIMON, "hard", cancel=cancel) is None
    assert sf.find_deal(sf.SIMPLE_SIMON, "hard", time_limit=0) is None
    assert sf.find_deal(sf.SCORPION, "easy", tries=4) is None
