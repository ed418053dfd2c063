"""One gesture is one undo, and the cards that are safe to send home."""

import random

import pytest
import random_games as games
from helpers import counted_search, needs_kernel, shuffle_hidden, table

import spiderfamily as sf

FREECELL = sf.get_ruleset("freecell")


def with_a_run_on_an_ace():
    cards = [c for c in map(str, FREECELL.deck.cards) if c not in ("AS", "8H", "7S", "9C")]
    cards.sort(key=lambda card: card[0] != "A")
    return sf.Game(FREECELL, layout=table(FREECELL, "AS 8H 7S", "9C", " ".join(cards)))


def test_a_supermove_and_the_cards_that_fly_home_are_one_turn():
    game = with_a_run_on_an_ace()
    steps = game.take_turn("8H 9C", auto_home=True)
    assert len(steps) == 4 and game.turns == (steps,)
    assert str(game.layout.homes[1]) == "AS"
    assert game.undo_turn() == steps[::-1] and game.layout == game.start
    game = sf.loads(sf.dumps(game))
    assert game.redo_turn() == steps and game.undos == 1


def test_a_turn_that_is_refused_part_of_the_way_changes_nothing():
    game = with_a_run_on_an_ace()
    before = game.copy()
    with pytest.raises(sf.IllegalMoveError):
        game.take_turn([sf.Transfer(0, 8), sf.Transfer(0, 8)])
    assert game == before


def test_a_card_that_is_taken_from_home_does_not_fly_straight_back():
    game = sf.Game("klondike", 1)
    layout = table(game.rules, "2H", homes=["", "AS"])
    rest = [card for card in game.rules.deck.cards if str(card) not in ("2H", "AS")]
    beside = {"waste": layout.waste, "homes": layout.homes}
    game = sf.Game("klondike", layout=sf.Layout(layout.tableau, rest, **beside))
    assert len(game.take_turn("AS 2H", auto_home=True)) == 1


def test_plain_moves_are_grouped_into_the_turns_that_made_them():
    game = with_a_run_on_an_ace()
    for move in "8H 9C", "7S cell":
        game.take_turn(move, auto_home=True)
    turns = tuple(tuple(step.move for step in turn) for turn in game.turns)
    assert [len(turn) for turn in turns] == [4, 1]
    assert sf.to_turns(FREECELL, game.start, sum(turns, ())) == turns


@needs_kernel
def test_a_solution_as_turns_is_the_same_moves_in_far_fewer_gestures():
    lines = [sf.solve(sf.Game("freecell", deal)).moves for deal in range(1, 21)]
    turns = [sf.to_turns(sf.Game("freecell", n), line) for n, line in enumerate(lines, 1)]
    assert [sum(grouped, ()) for grouped in turns] == lines
    assert sum(map(len, turns)) < 0.6 * sum(map(len, lines))


@needs_kernel
@pytest.mark.parametrize(
    "family",
    [
        games.any_game,
        games.like_a_castle,
        games.like_a_cramped_yukon,
        games.like_freecell,
        games.like_klondike,
        games.like_canfield,
        games.like_forty_thieves,
    ],
)
def test_safe_moves_use_only_the_view_and_never_lose_a_game(family):
    checked = 0
    for seed in range(250):
        rng = random.Random(seed)
        game = sf.Game(rules := family(rng), seed + 1)
        while rules.homes and len(game.history) < 16 and (moves := game.legal_moves()):
            before = game.layout
            if not (safe := sf.safe_moves(game)):
                game.play(rng.choice(moves))
                continue
            assert sf.safe_moves(rules, shuffle_hidden(before, seed)) == safe
            game.take_turn(safe)
            if counted_search(rules, before, (), 3000, False).outcome != "solved":
                break
            checked += 1
            assert counted_search(rules, game.layout, (), 10**5, False).outcome != (
                "unsolvable"
            ), seed
    assert checked >= 10
