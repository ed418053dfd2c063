"""The chances of a hint's choices."""

import pytest
from helpers import NotOntoA, after, needs_kernel, shuffle_hidden

import spiderfamily as sf
from spiderfamily._coach.choices import chances_after
from spiderfamily._core.budget import Budget
from spiderfamily._core.moves import DEAL
from spiderfamily.players._planner.decision import Plan

pytestmark = needs_kernel


def choices_of(game, count, **options):
    found = sf.hint(game, choices=count, **options)
    return [found, *found.others]


def test_hints_carry_the_chance_of_each_choice_and_their_facts():
    game = sf.Game("spider", 1)
    found = sf.hint(game, choices=3, state_limit=20_000)
    chances = [found.chance, *(other.chance for other in found.others)]
    assert chances == sorted(chances, reverse=True) and 0 < chances[-1] < chances[0] < 1
    assert found.piles == (found.move.source, found.move.target)
    assert found.cards == game.view.piles[found.move.source].face_up[-found.move.count :]
    assert found.purpose == "turn-card"


@pytest.mark.parametrize(
    "name", ["will-o-the-wisp", "rachel", "thumb-and-pouch", "number-ten"]
)
def test_without_a_network_of_its_own_a_games_choices_start_from_its_win_chance(name):
    game = sf.Game(name, 10**19 + 7)
    found = choices_of(game, 3, state_limit=20_000)
    chances = [choice.chance for choice in found]
    assert chances[0] == sf.win_chance(game, state_limit=20_000).chance
    assert chances == sorted(chances, reverse=True) and 0 < chances[-1] < chances[0] < 1
    assert str(found[0]).count("It wins about") == 3


def test_choices_that_are_played_out_do_not_peek():
    rules = sf.get_ruleset("will-o-the-wisp")
    layouts = rules.deal(5), shuffle_hidden(rules.deal(5), 1)
    assert len({sf.hint(rules, x, choices=3, state_limit=5000) for x in layouts}) == 1


def test_choices_under_hooks_are_not_played_out():
    game = sf.Game(NotOntoA.based_on(sf.get_ruleset("rachel")), 1)
    assert {choice.chance for choice in choices_of(game, 2, state_limit=500)} == {None}


def test_a_poor_choice_is_not_given_nearly_the_chance_of_the_best():
    """Seeing all, 28 guesses in 100 are won after the best, and 8 after the rest."""
    line = "g>a:5 f>g:1 a>f:9 a>e:1 b>f:1 e>b:7 f>e:16 e>f:9 a>e:1 b>a:2"
    layout = after(sf.SCORPION, sf.SCORPION.deal(10), *line.split())
    best, *others = choices_of(sf.Game(sf.SCORPION, layout=layout), 4)
    assert len(others) == 3 and all(other.chance < 0.55 * best.chance for other in others)


@pytest.mark.parametrize("name", ["simple-simon", "bakers-game", "seahaven-towers"])
def test_with_nothing_hidden_every_choice_wins_if_the_first_does(name):
    for deal in range(1, 4):
        game = sf.Game(name, deal)
        found = choices_of(game, 3, state_limit=20_000)
        assert len({choice.move for choice in found}) == len(found) > 1
        for choice in found:
            assert (choice.outlook, choice.chance) == ("won", 1)
            assert game.rules.is_won(after(game.rules, game.layout, *choice.plan))


def test_a_choice_that_loses_half_of_the_guesses_gets_half_of_the_chance():
    rules, line = (
        sf.get_ruleset("farmers-wife"),
        "j>b:2 a>h:3 b>d:1 d>c:2 d>h:3 f>e:1 h>f:8",
    )
    game = sf.Game(rules, layout=after(rules, rules.deal(7), *line.split()))
    best, other = choices_of(game, 2)
    assert 0.4 < other.chance / best.chance < 0.7


@pytest.mark.parametrize("guessed", [None, 0, 0.1, 0.9])
def test_a_kept_plan_and_a_fresh_one_get_chances_in_order_whatever_their_values(guessed):
    game = sf.Game("applegate", 1)
    plans = [Plan((DEAL,), 0.3, guessed=0.3), Plan((DEAL,), -6, guessed=guessed)]
    kept, fresh = chances_after(game.rules, game.view, plans, None, 2, 3000, Budget())
    assert 0 <= fresh <= kept < 1
