"""The order in which the player's search tries Spider's positions."""

import functools
import random

import attrs
import pytest
from helpers import needs_kernel

import spiderfamily as sf
from spiderfamily._rules.hidden_cards import unseen_cards
from spiderfamily.players import BestPlayer
from spiderfamily.players._planner.decision import chance
from spiderfamily.players._planner.networks import network_for
from spiderfamily.players._planner.styles import Style, usual_style

pytestmark = needs_kernel
RULES = sf.get_ruleset("spider-2-suits")
STATES = 3000


@functools.cache
def views_after_deals():
    """Where most cards can be moved, and so where plans are longest."""
    rng, views, player = random.Random(1), [], BestPlayer(state_limit=100)
    for _ in range(100):
        game, seen = sf.Game(RULES, rng.randrange(10**19, 10**20)), set()
        while game.view.stock_size and (move := player.choose(RULES, game.view, seen)):
            seen.add(game.view)
            game.play(move)
            if isinstance(move, sf.DealStock):
                views.append(game.view)
    return views


def planner_with(style):
    from spiderfamily.players._planner.native import new_planner

    return new_planner(RULES, style, network_for(RULES, None).numbers)


def best_plan(planner, view):
    planner.set_position(view, bytes(c._index for c in unseen_cards(RULES, view)))
    planner.search(STATES, STATES)
    return planner.plans(1)


def chances(style):
    from spiderfamily.players._planner.look_ahead import Found

    planner = planner_with(style)
    plans = [best_plan(planner, view) for view in views_after_deals()]
    return [chance(Found(*found[0]).value) if found else 0 for found in plans]


@pytest.mark.parametrize(
    "other",
    [Style(), attrs.evolve(usual_style(RULES), likeness_charge=0)],
    ids=["other games' order", "no charge for likeness"],
)
def test_putting_like_positions_off_finds_better_plans(other):
    pairs = zip(chances(usual_style(RULES)), chances(other), strict=True)
    gains = [ours - theirs for ours, theirs in pairs]
    gained, lost = (sum(max(side * gain, 0) for gain in gains) for side in (1, -1))
    assert gained > 2 * lost + 0.1


def test_a_search_does_not_depend_on_the_searches_before_it():
    used = planner_with(usual_style(RULES))
    for view in views_after_deals()[:20]:
        afresh = best_plan(planner_with(usual_style(RULES)), view)
        assert best_plan(used, view) == best_plan(used, view) == afresh
