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


class OneGapStays(sf.Ruleset):
    ignores_pile_order = True

    def forbids(self, view, move):
        fills = isinstance(move, sf.Transfer) and not view.piles[move.target]
        return "one gap stays" if fills and sum(not p for p in view.tableau) == 1 else None


def test_a_promise_to_ignore_the_order_of_piles_saves_states_and_changes_no_verdict():
    class Unpromised(OneGapStays):
        pass

    states = [0, 0]
    for seed in range(60):
        parent = games.any_game(random.Random(seed), most_cards=9)
        promised, plain = (
            sf.solve(kind.based_on(parent), parent.deal(1), state_limit=600)
            for kind in (OneGapStays, Unpromised)
        )
        assert plain.verdict in (promised.verdict, "unknown"), seed
        if plain.verdict == "unsolvable":
            states = [states[0] + promised.states, states[1] + plain.states]
    assert states[0] < states[1] / 2


@pytest.mark.parametrize("name", ["scorpion-towers", "bebop"])
def test_most_deals_of_the_games_with_hooks_are_decided_in_few_states(name):
    results = [sf.solve(sf.Game(name, deal), state_limit=2000) for deal in range(1, 7)]
    assert sum(result.verdict != "unknown" for result in results) >= 4


def test_new_starts_win_what_one_long_search_misses_and_keep_to_the_limit():
    games = [sf.Game("bebop", deal) for deal in (700, 706, 709)]
    assert all(sf.solve(game, state_limit=12_000).verdict == "solved" for game in games)
    stopped = sf.solve(games[0], state_limit=1500)
    assert (stopped.limit, stopped.states) == ("states", 1500)
