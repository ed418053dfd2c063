"""A stock that turns: draws, passes, and what a player remembers of it."""

import attrs
import pytest
from helpers import needs_kernel, shuffle_hidden, table

import spiderfamily as sf

DEAL = sf.DealStock()
DRAW_ONE, DRAW_THREE = sf.get_ruleset("klondike"), sf.get_ruleset("klondike-draw-3")


def drawn(rules, times, deal=1):
    game = sf.Game(rules, deal)
    for _ in range(times):
        game.play(DEAL)
    return game


def test_klondike_names_draw_one_and_pairing_games_are_explained():
    assert DRAW_ONE is sf.get_ruleset("klondike-draw-1")
    for name in "Pyramid", "TriPeaks":
        with pytest.raises(sf.UnknownRulesetError, match="pairing games") as caught:
            sf.get_ruleset(name)
        assert "fair-maids" not in str(caught.value)


def test_the_waste_turns_over_in_order_and_undo_turns_it_back():
    game = drawn(DRAW_THREE, 7)
    before = game.layout
    assert [type(event) for event in game.play(DEAL).events] == [sf.WasteTurned]
    assert game.layout.stock == (*game.start.waste[0].face_up, *game.start.stock)
    assert game.undo().before == before == game.layout


@pytest.mark.parametrize("name", ["scorpion", "klondike"])
@pytest.mark.parametrize(("draw", "passes"), [(1, 1), (2, 3), (5, 2)])
def test_one_evolve_gives_any_draw_and_any_number_of_passes(name, draw, passes):
    rules = attrs.evolve(
        sf.get_ruleset(name), stock_rule="draw", stock_draw=draw, stock_passes=passes
    )
    start = rules.deal(1)  # which has made the first draw
    draws = -(-(start.stock_size + len(start.waste[0])) // draw)
    game = drawn(rules, passes * (draws + 1) - 2)
    assert game.view.redeals == passes - 1
    assert rules.why_not(game.view, DEAL).kind == "stock-empty"
    assert sf.loads(sf.dumps(game)) == game


def test_a_view_remembers_the_stock_once_it_has_been_seen():
    assert not any(drawn(DRAW_THREE, 3).view.seen_stock)
    game = drawn(DRAW_THREE, 10)
    assert game.view.seen_stock == game.layout.stock
    assert game.view.hidden == 21
    assert sf.parse_view(str(game.view), DRAW_THREE) == game.view
    assert sf.from_dict(sf.to_dict(game.view)) == game.view


@pytest.mark.parametrize("name", ["klondike", "klondike-draw-3", "vegas-klondike", "golf"])
def test_before_its_first_pass_the_player_does_not_know_the_stock(name):
    rules = sf.get_ruleset(name)
    layout = drawn(rules, 2).layout
    other = shuffle_hidden(layout, 1)
    assert other.stock != layout.stock and other.view() == layout.view()
    hints = [sf.hint(sf.Game(rules, layout=x), state_limit=3000) for x in (layout, other)]
    assert hints[0] == hints[1]


def test_after_its_first_pass_the_player_still_does_not_know_the_columns():
    layout = drawn(DRAW_THREE, 9).layout
    other = shuffle_hidden(layout, 1)
    assert other.tableau != layout.tableau and other.view() == layout.view()
    games = [sf.Game(DRAW_THREE, layout=x) for x in (layout, other)]
    hints = [sf.hint(game, state_limit=20_000, choices=3) for game in games]
    assert hints[0] == hints[1]


def test_a_whole_pass_with_nothing_to_play_is_a_dead_end():
    rules = attrs.evolve(
        DRAW_ONE, deck=sf.Deck(suits="SH", ranks=3), pattern=sf.Pattern(["D", "D", "U"])
    )
    game = sf.Game(rules, layout=table(rules, "<AS> <AH> 2S", stock="3S 2H 3H"))
    assert not sf.is_dead_end(game)
    for _ in range(4):
        game.play(DEAL)
    assert sf.is_dead_end(game) and game.status == "playing"


def test_positions_that_differ_in_their_passes_are_not_confused():
    """The ace is under the two, so only a second pass can win."""
    rules = attrs.evolve(
        DRAW_ONE,
        deck=sf.Deck(suits="S", ranks=3),
        pattern=sf.Pattern(["U"]),
        stock_passes=2,
    )
    first = table(rules, "3S", waste=["AS 2S"])
    for engine in {None, "python"}:
        assert sf.solve(rules, first, engine=engine).verdict == "solved"
        last = attrs.evolve(first, redeals=1)
        assert sf.solve(rules, last, engine=engine).verdict == "unsolvable"


@needs_kernel
def test_canfield_builds_from_the_rank_that_was_dealt_and_refills_from_its_reserve():
    game = sf.Game("canfield", sf.find_deal("canfield"))
    result = sf.solve(game, state_limit=10**6)
    (base,) = {home.face_up[0].rank for home in game.layout.homes if home}
    for move in result.moves:
        game.play(move)
        assert all(game.layout.tableau) or not game.layout.reserves[0]
    assert game.status == "won"
    assert {home.face_up[0].rank for home in game.layout.homes} == {base}
