"""Hints and players."""

import re
import threading

import pytest
from helpers import (
    NotOntoA,
    board,
    main_games,
    needs_kernel,
    run,
    shuffle_hidden,
    winning_lines,
)
from hypothesis import given, settings
from hypothesis import strategies as st

import spiderfamily as sf
from spiderfamily import SCORPION, SIMPLE_SIMON, Status
from spiderfamily._explain.move_words import say_move
from spiderfamily.players import (
    BestPlayer,
    RandomPlayer,
    SamplingPlayer,
    StrategyPlayer,
    play_out,
)
from spiderfamily.players._play_out import move_limit


def follow_hints(game, **options):
    seen = []
    while hint := sf.hint(game.rules, game.view, seen, **options):
        seen.append(game.view)
        game.play(hint.move)
        assert len(seen) < 500
    return game


@settings(max_examples=12)
@given(main_games, st.integers())
def test_hidden_cards_never_change_a_hint_or_a_players_move(game, seed):
    def answers(layout):
        players = RandomPlayer(1), StrategyPlayer(1), SamplingPlayer(1, state_limit=3000)
        first = [play_out(game.rules, layout, player, max_moves=1) for player in players]
        moves = [[step.move for step in each.history] for each in first]
        return moves, sf.hint(game.rules, layout, state_limit=3000)

    assert answers(game.layout) == answers(shuffle_hidden(game.layout, seed))


@needs_kernel
def test_hints_win_simple_simon():
    for deal, _ in winning_lines("simple-simon")[:8]:
        assert follow_hints(sf.Game(SIMPLE_SIMON, deal=deal)).status is Status.WON


@pytest.mark.parametrize("engine_rules", [SIMPLE_SIMON, NotOntoA.based_on(SIMPLE_SIMON)])
def test_a_hint_finds_a_way_round_a_seen_view(engine_rules):
    layout = board("", f"AS {run('S', 'K', '2')}", done="CHD", columns=10)
    first = sf.hint(engine_rules, layout.view())
    barred = engine_rules.apply(layout, first.move).view()
    second = sf.hint(engine_rules, layout.view(), [barred])
    assert second.move != first.move
    assert second.outlook == "won"


def test_a_hint_says_when_there_is_no_win_and_hints_still_end():
    assert "cannot be won" in sf.hint(SIMPLE_SIMON, SIMPLE_SIMON.deal(6).view()).reason
    assert follow_hints(sf.Game(SIMPLE_SIMON, deal=6)).status is not Status.WON
    assert (
        "within the limit"
        in sf.hint(SIMPLE_SIMON, SIMPLE_SIMON.deal(1), state_limit=1).reason
    )
    assert follow_hints(sf.Game(SIMPLE_SIMON, deal=1), state_limit=1).can_undo
    assert sf.hint(SCORPION, board(done="CSHD", columns=7).view()) is None


@pytest.mark.parametrize("name", sf.ruleset_names())
def test_every_game_gets_a_legal_hint(name):
    rules = sf.get_ruleset(name)
    hint = sf.hint(rules, rules.deal(1).view(), state_limit=2000)
    assert hint.move in rules.legal_moves(rules.deal(1))
    assert hint.reason.count(say_move(rules, rules.deal(1).view(), hint.move)[1:]) == 1
    assert not re.search(r"[a-z]>[a-z]", hint.reason)


def test_a_hint_says_its_plan_its_doubt_and_the_next_best():
    rules = sf.get_ruleset("spider")
    hint = sf.hint(rules, rules.deal(1).view(), choices=3)
    assert re.match(r"Move \w\w from column \w onto \w\w in column \w\.", hint.reason)
    assert "The plan is to turn up a card in column" in hint.reason
    assert hint.outlook == "open" and "may be wrong" not in hint.reason
    assert hint.move == sf.hint(rules, rules.deal(1).view()).move == hint.plan[0]
    assert len({hint.move, *(other.move for other in hint.others)}) == 3
    assert str(hint).count("\nOr: Move ") == 2


@needs_kernel
@pytest.mark.parametrize("name", ["spider-1-suit", "spiderette"])
def test_following_hints_is_the_best_players_game(name):
    rules = sf.get_ruleset(name)
    expected = play_out(rules, rules.deal(1), BestPlayer(state_limit=500))
    game = sf.Game(rules, deal=1)
    for step in expected.history:
        seen = [earlier.before.view() for earlier in game.history]
        assert game.play(sf.hint(rules, game.view, seen, state_limit=500).move) == step


@needs_kernel
def test_a_hint_reports_progress_and_can_be_cancelled():
    rules, cancel, counts = sf.get_ruleset("spider-1-suit"), threading.Event(), []
    view = play_out(rules, rules.deal(2), RandomPlayer(), max_moves=60).view

    def progress(states):
        counts.append(states)
        cancel.set()

    hint = sf.hint(rules, view, state_limit=10**12, progress=progress, cancel=cancel)
    assert counts
    assert hint.move in rules.legal_moves(view)


def test_a_hint_needs_a_whole_position():
    with pytest.raises(sf.InvalidLayoutError):
        sf.hint(SCORPION, board("7H", "8H", columns=7).view())


@pytest.mark.parametrize(
    ("rules", "layout", "move"),
    [
        (SCORPION, board("2D 7H", "8H", "<5S> 3C", "4C"), "3C 4C"),
        (SCORPION, board("2D 7H", "8H", stock="9C"), "7H 8H"),
        (SCORPION, board("2D KH", "", stock="9C"), "deal"),
        (SCORPION, board("<2D> KH", "", stock="9C"), "KH b"),
        (SCORPION, board("<2S> 7H", "9H 6H 8H", "2D 3C", "4C"), "3C 4C"),
        (SIMPLE_SIMON, board("2D 7H", "8S", "8H"), "7H 8H"),
        (SIMPLE_SIMON, board("KD 9H", "TH", "KS 3C", "4C"), "3C 4C"),
        (SIMPLE_SIMON, board("2D 7H", "", "8S"), "7H 8S"),
        (SIMPLE_SIMON, board("KD 7H", "8H", "KS 2D JD 7C", "8C"), "7C 8C"),
    ],
)
def test_the_classic_advice(rules, layout, move):
    assert StrategyPlayer().choose(rules, layout.view()) == sf.parse_move(
        rules, layout, move
    )


@needs_kernel
def test_more_thought_wins_more():
    deals = [4000]
    for _ in range(16):
        deals.append(sf.find_winnable_deal(SCORPION, deals[-1] + 1))

    def won(player):
        games = [play_out(SCORPION, SCORPION.deal(deal), player) for deal in deals[1:]]
        return sum(game.status is Status.WON for game in games)

    assert (
        won(RandomPlayer())
        < won(StrategyPlayer())
        < won(SamplingPlayer(guesses=30, state_limit=100_000))
    )


def test_a_seed_decides_the_game():
    def game(seed):
        return play_out(SIMPLE_SIMON, SIMPLE_SIMON.deal(1), RandomPlayer(seed), max_moves=3)

    assert game(1) == game(1) != game(2)
    assert len(game(1).history) == 3


def test_a_bot_may_give_up_but_not_cheat():
    class Bot:
        def __init__(self, move):
            self.move = move

        def choose(self, rules, view, seen):
            assert isinstance(view, sf.View)
            assert set(seen) == {view}
            return self.move

    assert play_out(SCORPION, SCORPION.deal(1), Bot(None)).history == ()
    with pytest.raises(sf.IllegalMoveError):
        play_out(SCORPION, SCORPION.deal(1), Bot(sf.Transfer(0, 1, 1)))
    with pytest.raises(sf.InvalidArgumentError, match="instance"):
        play_out(SCORPION, SCORPION.deal(1), Bot)


def test_a_game_whose_stock_is_drawn_may_run_to_more_moves():
    class Drawer:
        def choose(self, rules, view, seen):
            return sf.DealStock()

    endless = sf.Game("double-klondike", 1)
    assert len(play_out(endless, Drawer()).history) == 4000
    assert (
        sf.survey(endless.rules, [1], player=Drawer(), jobs=1).records()[0]["moves"] == 4000
    )


def test_a_game_of_four_decks_may_run_to_more_moves():
    """`BestPlayer` often takes over 1,000 to win the last."""
    names = "scorpion", "spider", "big-spider", "very-big-divorce"
    limits = [move_limit(sf.get_ruleset(name), None) for name in names]
    assert limits == [1000, 1000, 2000, 3000]
