import copy

import pytest
from helpers import board, played, run, winning_lines

import spiderfamily as sf
from spiderfamily import SCORPION, Status


def test_a_win_by_a_transfer_a_deal_a_redo_or_a_load():
    almost = run("S", "K", "2")
    for layout, move in [
        (board(almost, "AS", done="CHD", columns=7), "AS 2S"),
        (board(almost, stock="AS", done="CHD", columns=7), "deal"),
    ]:
        game = sf.Game(SCORPION, layout=layout)
        game.play(move)
        assert game.status is sf.loads(sf.dumps(game)).status is Status.WON
        assert str(game).endswith("scorpion | 1 move made | won")
        game.undo()
        assert game.status is Status.PLAYING
        game.redo()
        assert game.status is Status.WON


def test_undo_and_redo_return_their_steps():
    game = sf.Game(SCORPION, deal=1)
    first, second = game.play("7D 8D"), game.play("deal")
    assert game.history == (first, second)
    assert (game.undo(), game.undo()) == (second, first)
    assert (game.can_undo, game.can_redo) == (False, True)
    with pytest.raises(sf.HistoryError, match="undo"):
        game.undo()
    assert game.redo() == first
    game.play("deal")
    assert (game.can_undo, game.can_redo) == (True, False)
    with pytest.raises(sf.HistoryError, match="redo"):
        game.redo()


@pytest.mark.parametrize("move", ["QS 8D", "nonsense", sf.Transfer(0, 9, 1), None])
def test_a_refused_move_changes_nothing(move):
    game = played(SCORPION, 1, ["7D 8D"])
    game.undo()
    before = game.copy()
    with pytest.raises(sf.SpiderFamilyError):
        game.play(move)
    assert game == before
    assert game.can_redo


@pytest.mark.parametrize("make", [sf.Game.copy, copy.copy, copy.deepcopy])
def test_a_copy_is_independent(make):
    game = played(SCORPION, 1, ["7D 8D", "deal"])
    game.undo()
    twin = make(game)
    assert twin == game
    twin.redo()
    assert twin != game
    assert (len(game.history), game.can_redo) == (1, True)


def test_what_tells_games_apart():
    game = sf.Game(SCORPION, deal=1)
    undone = played(SCORPION, 1, ["deal"])
    undone.undo()
    loose = sf.Game(SCORPION, layout=game.layout)
    for other in (undone, loose, sf.Game(sf.get_ruleset("wasp"), deal=1), "game"):
        assert game != other
    assert loose != sf.Game(SCORPION, layout=SCORPION.deal(2))


def test_save_load_and_restart_twice_gives_the_first_layout():
    deal, line = winning_lines("scorpion")[0]
    game = played(SCORPION, deal, line[:20])
    for _ in range(2):
        game.play(game.legal_moves()[0])
        game.undo()
        sf.save(game, "game.json")
        game = sf.load("game.json")
        game.restart()
        assert game == sf.Game(SCORPION, deal=deal)
        assert game.layout == SCORPION.deal(deal)


def test_a_game_picks_a_number_and_keeps_it():
    games = [sf.Game(SCORPION) for _ in range(3)]
    assert len({game.deal_number for game in games}) > 1
    assert all(game.layout == SCORPION.deal(game.deal_number) for game in games)


def test_a_layout_is_validated_and_settled():
    assert (
        sf.Game(SCORPION, layout=board(run("S"), done="CHD", columns=7)).status
        is Status.WON
    )
    with pytest.raises(sf.InvalidLayoutError, match="missing"):
        sf.Game(SCORPION, layout=board("AS", columns=7))
    with pytest.raises(sf.InvalidArgumentError, match="not both"):
        sf.Game(SCORPION, deal=1, layout=SCORPION.deal(1))
    with pytest.raises(sf.InvalidArgumentError, match="expected a name such as"):
        sf.Game(7)


def test_a_game_prints_its_table_and_status():
    game = sf.Game(SCORPION, deal=1)
    assert str(game).startswith("stock: 3   foundations: -- -- -- --\n")
    assert repr(game) == "<Game: scorpion | 0 moves made | 6 legal moves>"
    stuck = board(f"{run('S', 'K', '3')} AS 2S", done="CHD", columns=7)
    assert str(sf.Game(SCORPION, layout=stuck)).endswith("| no move is left")
    assert sf.Game(SCORPION).deal_number >= 10**19


def test_the_deal_number_shows_only_when_asked():
    game = sf.Game("scorpion", 987654321)
    for text in str(game), repr(game), sf.to_svg(game), game._repr_svg_():
        assert "987654321" not in text
    assert "deal 987654321" in sf.to_svg(game, show_deal=True)
