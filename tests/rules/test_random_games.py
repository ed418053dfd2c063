"""Everything that takes a position works under any combination of fields."""

import random

import pytest
from random_games import any_game

import spiderfamily as sf
from spiderfamily.players import StrategyPlayer, play_out


@pytest.mark.filterwarnings("ignore:the compiled search kernel")
@pytest.mark.parametrize("block", range(4))
def test_a_position_can_be_printed_read_drawn_and_advised_on(block):
    for seed in range(50 * block, 50 * block + 50):
        rng = random.Random(seed)
        rules = any_game(rng)
        moves = rng.randint(0, 12)
        game = play_out(rules, rules.deal(seed + 1), StrategyPlayer(), max_moves=moves)
        text = str(game.view)
        text += "\nhidden: none" * (not any(pile.hidden for pile in game.view.piles))
        assert sf.parse_view(text, rules) == game.view, seed
        assert sf.parse_layout(sf.format_layout(game.layout), rules) == game.layout, seed
        assert sf.to_svg(game, reveal=True).startswith("<svg")
        hint = sf.hint(rules, game.view, state_limit=50)
        assert hint is None or hint.move in game.legal_moves(), seed
        if sf.is_dead_end(rules, game.view):
            assert not sf.solve(rules, game.layout, state_limit=5000).moves, seed
