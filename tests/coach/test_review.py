"""Win chances, and the review of a game."""

import threading
from xml.etree import ElementTree

import attrs
import pytest
from helpers import SPIDER, NotOntoA, after, needs_kernel, shuffle_hidden

import spiderfamily as sf
from spiderfamily._coach.playouts import Tally, chance_and_range
from spiderfamily._core.moves import DEAL
from spiderfamily.players import BestPlayer, RandomPlayer, play_out
from spiderfamily.players._planner.calibration import calibration_for, chance_of
from spiderfamily.players._planner.decision import Plan

pytestmark = needs_kernel
TWO_SUITS = sf.get_ruleset("spider-2-suits")


@pytest.mark.parametrize("name", sf.ruleset_names())
def test_every_game_has_a_win_chance(name):
    found = sf.win_chance(sf.Game(name, 2), state_limit=3000)
    assert 0 <= found.low <= found.chance <= found.high <= 1


def test_chances_order_the_spiders_and_are_exact_where_they_are_proved():
    names = ["spider", "spider-2-suits", "spider-1-suit"]
    chances = [sf.win_chance(sf.Game(n, 1), state_limit=3000).chance for n in names]
    assert chances == sorted(chances) and chances[0] < 0.7 < chances[2]
    assert str(sf.win_chance(sf.Game("simple-simon", 1))) == "100%"
    assert str(sf.win_chance(sf.Game("simple-simon", 6))) == "0%"


@pytest.mark.parametrize(
    "name", [name for name in sf.ruleset_names() if calibration_for(sf.get_ruleset(name))]
)
def test_a_better_estimate_always_gives_a_better_chance(name):
    game = sf.Game(name, 1)
    plans = [Plan((DEAL,), estimate=estimate) for estimate in range(-6, 7)]
    chances = [chance_of(game.rules, game.view, plan, True) for plan in plans]
    assert chances == sorted(set(chances))


@pytest.mark.parametrize("name", ["gypsy", "alaska"])
def test_more_guesses_won_give_a_better_chance_within_its_range(name):
    rules = sf.get_ruleset(name)
    tallies = [Tally(40, 0, 0, 40), *(Tally(40, won, 20, 10) for won in range(31))]
    found = [chance_and_range(rules, tally) for tally in tallies]
    assert all(0 <= low < chance < high <= 1 for chance, low, high in found)
    assert found == sorted(set(found)) and found[0][0] < 0.02 and found[-1][0] < 0.76


def test_a_game_that_only_the_quick_player_spoils_is_not_given_up():
    """It wins none of the guesses here, and `BestPlayer` wins either way."""
    rules = sf.get_ruleset("how-they-run")
    layout = sf.parse_layout("""
        cell: AD
        cell: 9H
        a: JD TD
        b: QC 9S
        c: KS QS JS KH QH JH TH TS KD QD 2H AH
        d: AC
        e: KC JC TC
        f: 3H 9C 5S 6S 9D
        g: 5C 6C 8S 2C 8D 7D 6D 5D 4D 3D 2D 7H 6H 5H 4H 3C
        h: 8C 7C 3S 2S AS
        i: 8H
        j: <7S> <4S> 4C
    """)
    other = sf.parse_layout(sf.format_layout(layout).replace("7S> <4", "4S> <7"))
    for start in layout, other:
        assert play_out(rules, start, BestPlayer()).status == "won"
    assert sf.win_chance(rules, layout).chance > 0.75


@pytest.mark.parametrize("rules", [SPIDER, sf.SCORPION, NotOntoA.based_on(SPIDER)])
def test_a_chance_does_not_peek(rules):
    layouts = rules.deal(5), shuffle_hidden(rules.deal(5), 1)
    assert len({sf.win_chance(rules, x, state_limit=5000) for x in layouts}) == 1


def test_a_move_that_loses_an_open_game_is_a_blunder_and_the_better_move_wins():
    rules, start = sf.SIMPLE_SIMON, sf.SIMPLE_SIMON.deal(1)
    game = sf.Game(rules, 1)
    while not (bad := losing_moves(rules, game.layout)):
        game.play(sf.solve(game).moves[0])
    game.play(bad[0])
    review = sf.review_game(game)
    (worst,) = review.mistakes
    assert (worst.number, worst.grade) == (len(game.history), "blunder")
    line = [step.move for step in game.history[:-1]]
    assert sf.solve(rules, after(rules, start, *line, worst.best)).verdict == "solved"
    assert review.luck == 0 and review.accuracy < 90
    page = ElementTree.fromstring(f"<div>{review._repr_html_()}</div>")
    assert sum(element.tag.endswith("svg") for element in page.iter()) == 3


@pytest.mark.parametrize(
    ("chance", "words"), [(0.0, "0%"), (0.002, "1%"), (0.998, "99%"), (1.0, "100%")]
)
def test_a_review_does_not_round_a_chance_to_a_certainty(chance, words):
    game = sf.Game("simple-simon", 1)
    game.play(game.rules.legal_moves(game.layout)[0])
    turn = attrs.evolve(sf.review_game(game).turns[0], before=chance, after=chance)
    assert f"began at {words}." in str(sf.GameReview((turn,), 100))


def losing_moves(rules, layout):
    results = {
        m: sf.solve(rules, rules.apply(layout, m)) for m in rules.legal_moves(layout)
    }
    return [move for move, result in results.items() if result.verdict == "unsolvable"]


def test_a_strong_player_is_more_accurate_and_skill_and_luck_add_up():
    strong, weak = (
        sf.review_game(play_out(TWO_SUITS, TWO_SUITS.deal(3), player, max_moves=14))
        for player in (BestPlayer(state_limit=20_000), RandomPlayer(1))
    )
    assert strong.accuracy > weak.accuracy and not strong.mistakes
    first, last = weak.turns[0], weak.turns[-1]
    cost = sum(turn.before - turn.after for turn in weak.turns)
    assert first.before - cost + weak.luck == pytest.approx(last.after + last.luck)


def test_two_games_that_show_the_same_cards_get_the_same_review():
    game = sf.Game("spider", 1)
    game.play("deal")
    start = game.start
    stock = start.stock[:10] + start.stock[:9:-1]
    other = sf.Game("spider", layout=sf.Layout(start.tableau[:], stock))
    other.play("deal")
    assert other.layout != game.layout
    assert sf.review_game(other) == sf.review_game(game)


def test_a_review_reports_progress_and_can_be_cancelled():
    game = play_out(sf.SIMPLE_SIMON, sf.SIMPLE_SIMON.deal(1), BestPlayer(), max_moves=9)
    cancel = threading.Event()
    review = sf.review_game(game, progress=lambda n: n < 4 or cancel.set(), cancel=cancel)
    assert len(review.turns) == 4
