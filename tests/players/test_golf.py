"""In Golf the player works out the chance of every table."""

import functools
import statistics

import attrs
import pytest
from helpers import needs_kernel, shuffle_hidden

import spiderfamily as sf
from spiderfamily.players import BestPlayer, StrategyPlayer, play_out
from spiderfamily.players._planner.planning import best_plans

pytestmark = needs_kernel
SMALL = attrs.evolve(
    sf.get_ruleset("golf"), deck=sf.Deck(ranks=7), pattern=sf.Pattern.from_heights([4] * 5)
)


def chance_by_recursion(layout):
    """As if each draw could be any card of the stock."""

    @functools.cache
    def chance(columns, top, draws):
        if not any(columns):
            return 1
        ways = [
            chance((*columns[:i], ranks[:-1], *columns[i + 1 :]), ranks[-1], draws)
            for i, ranks in enumerate(columns)
            if ranks and abs(ranks[-1] - top) == 1
        ]
        if draws:
            ways += [
                statistics.fmean(chance(columns, c.rank, draws - 1) for c in layout.stock)
            ]
        return max(ways, default=0)

    columns = tuple(tuple(card.rank for card in pile.face_up) for pile in layout.tableau)
    return chance(columns, layout.waste[0].face_up[-1].rank, len(layout.stock))


@pytest.mark.parametrize("deal", [1, 2, 3])
def test_the_best_plan_has_the_chance_that_plain_recursion_gives(deal):
    layout = SMALL.apply(SMALL.deal(deal), sf.DealStock())
    (plan,) = best_plans(SMALL, layout.view(), (), seed=0)
    assert plan.value == pytest.approx(chance_by_recursion(layout), rel=1e-4)
    assert sf.hint(SMALL, shuffle_hidden(layout, deal)).move == plan.moves[0]


def test_it_wins_far_more_than_the_classic_advice():
    best, classic = (
        sum(play_out(SMALL, SMALL.deal(n), player).status == "won" for n in range(1, 101))
        for player in (BestPlayer(), StrategyPlayer())
    )
    assert best > classic + 15
