"""Each scheme, against its published rules."""

import attrs
import pytest
from helpers import needs_kernel, table

import spiderfamily as sf

KLONDIKE = sf.get_ruleset("klondike")


def klondike(rules=KLONDIKE):
    named = "2C AS 2S 3H AH 2H"
    rest = " ".join(f"<{c}>" for c in rules.deck.cards if str(c) not in named)
    layout = table(rules, "<2C> AS", "3H", f"{rest} 2H", stock="2S AH")
    return sf.Game(rules, layout=layout)


def scores(game, moves, scheme=None):
    return [game.play(move) and sf.score(game, scheme) for move in moves.split(",")]


def test_standard_klondike():
    """Home 10, a card turned 5, from the waste to a column 5, back from home -15."""
    moves = "AS home,deal,2S 3H,2S home,deal,AH home,2S 3H"
    assert scores(klondike(), moves) == [15, 15, 20, 30, 30, 40, 25]


def test_turning_the_waste_costs_100_in_draw_one_and_20_from_the_fourth_pass_in_three():
    assert scores(klondike(), "AS home,deal,deal,deal")[-1] == 0
    game = klondike(attrs.evolve(KLONDIKE, stock_draw=3))
    moves = "AS home,deal,AH home,2H home" + ",deal" * 5
    assert scores(game, moves)[3:] == [40, 40, 40, 40, 40, 20]


def test_vegas_pays_five_a_card_for_a_stake_of_52():
    assert sf.score(sf.Game("vegas-klondike", 1)) == -52
    assert scores(klondike(), "AS home,deal,2S home,2S 3H", "vegas") == [-47, -47, -42, -47]


@needs_kernel
def test_windows_spider():
    """500, less one for each move or undo, and 100 for each run."""
    game = sf.Game("spider-1-suit", 1)
    moves = sf.solve(game).moves
    game.play(game.legal_moves()[0])
    assert sf.score(game) == 499
    game.undo()
    assert sf.score(game) == 498
    game.take_turn(moves)
    assert sf.score(game) == 498 + 800 - (len(moves) - 5)


def test_a_plain_score_a_users_own_and_an_unknown_one():
    game = sf.Game("scorpion", 5)
    game.take_turn(sf.solve(game).moves)
    assert (sf.score(game), sf.score(game, lambda game: len(game.turns))) == (52, 1)
    with pytest.raises(sf.InvalidArgumentError, match="expected 'plain', 'spider'"):
        sf.score(game, "vagas")
