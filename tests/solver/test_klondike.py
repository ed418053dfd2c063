"""Klondike's own search, against a peer's verdicts and against the general search."""

import pytest
from helpers import counted_search, needs_kernel, verdicts, wins

import spiderfamily as sf

pytestmark = needs_kernel


@pytest.mark.parametrize("name", ["klondike-draw-1", "klondike-draw-3"])
def test_no_verdict_differs_from_lonelybots(name):
    rules = sf.get_ruleset(name)
    for row in verdicts(name):
        layout = rules.deal(int(row["deal"]))
        result = sf.solve(rules, layout, state_limit=30_000_000)
        assert row["verdict"] in (result.verdict, "unknown"), row
        assert wins(rules, layout, result.moves) == (result.verdict == "solved")


@pytest.mark.parametrize("name", ["klondike-draw-3", "vegas-klondike"])
def test_the_general_search_agrees_on_whole_decks(name):
    rules, lost = sf.get_ruleset(name), 0
    for deal in range(1, 41):
        general = counted_search(rules, rules.deal(deal), {"symmetry", "draws"}, 30_000)
        if general.outcome != "states":
            assert sf.solve(rules, rules.deal(deal)).verdict == general.outcome, deal
            lost += general.outcome == "unsolvable"
    assert lost


@pytest.mark.parametrize("name", ["klondike-draw-3", "golf"])
def test_a_search_stays_within_its_memory(name):
    results = [sf.solve(sf.Game(name, n), memory_limit=200_000) for n in range(1, 20)]
    assert "memory" in {result.limit for result in results}
