"""The search for rules with hooks, against the same rules written as data."""

import random

import attrs
import pytest
import random_games as games
from helpers import WASP, GolfByHooks, NotOntoA, OneRunWins, needs_kernel, wins

import spiderfamily as sf

pytestmark = needs_kernel


class TwoAtMost(sf.Ruleset):
    def forbids(self, view, move):
        return "too many" if getattr(move, "count", 0) > 2 else None


@pytest.mark.parametrize("family", [games.like_a_cramped_wasp, games.like_yukon])
def test_a_limit_on_lifts_gives_the_same_verdicts_as_a_hook_and_as_a_field(family):
    met = set()
    for seed in range(40):
        rules = family(random.Random(seed))
        layout = rules.deal(1)
        hooked = sf.solve(TwoAtMost.based_on(rules), layout, state_limit=3000)
        field = sf.solve(attrs.evolve(rules, lift_limit=2), layout, prune=False)
        assert hooked.verdict in (field.verdict, "unknown"), seed
        met.add(hooked.verdict)
    assert {"solved", "unsolvable"} <= met


@pytest.mark.parametrize("hooks", [NotOntoA, OneRunWins])
def test_the_kernel_guides_it_to_the_verdicts_of_plain_python(hooks):
    met = set()
    for seed in range(40):
        rules = hooks.based_on(games.any_game(random.Random(seed), most_cards=9))
        guided, plain = (
            sf.solve(rules, rules.deal(1), state_limit=400, engine=engine, prune=not engine)
            for engine in (None, "python")
        )
        if "unknown" not in (guided.verdict, plain.verdict):
            assert guided.verdict == plain.verdict, seed
            met.add(guided.verdict)
    assert len(met) == 2


def test_most_deals_of_a_hooked_wasp_are_decided_in_few_states():
    rules = TwoAtMost.based_on(WASP)
    results = [sf.solve(rules, rules.deal(n), state_limit=2000) for n in range(1, 11)]
    assert sum(result.verdict != "unknown" for result in results) >= 7


def test_a_win_under_extra_moves_and_is_won_replays():
    rules = GolfByHooks.with_columns(4, 3)
    result = sf.solve(rules, rules.deal(1), state_limit=20_000)
    assert wins(rules, rules.deal(1), result.moves)
