"""The table's Python half. browser_tests/ drives the page."""

import pytest
from helpers import board, run, shuffle_hidden

import spiderfamily as sf

Table = pytest.importorskip("spiderfamily.widget").Table


def ask(table, **request):
    table._receive(table, request, [])
    return table._scene


def test_the_page_is_sent_nothing_about_hidden_cards():
    def scenes(layout):
        table = Table(sf.Game(sf.SCORPION, layout=layout))
        return [
            table._scene,
            ask(table, do="move", source=0, place=0, target=1),
            ask(table, do="move", source=4, place=5, target=0),
            ask(table, do="deal") and ask(table, do="undo"),
            repr(table),
        ]

    assert scenes(sf.SCORPION.deal(1)) == scenes(shuffle_hidden(sf.SCORPION.deal(1), 0))


def test_motion_follows_the_events_both_ways():
    layout = board(run("S", "K", "3"), "<AS> 2S", done="CHD", columns=7)
    table = Table(sf.Game(sf.SCORPION, layout=layout))
    moved = ask(table, do="move", source=1, place=1, target=0)["motion"]
    assert moved == {"journeys": [("c1p1", "c0p11")], "turned": ["c1p0"]}
    scene = ask(table, do="move", source=1, place=0, target=0)
    assert scene["status"] == "won"
    assert scene["motion"]["journeys"][-2:] == [("c0p11", "f3"), ("c1p0", "f3")]
    assert ask(table, do="undo")["motion"]["journeys"][-1] == ("f3", "c1p0")


def test_a_click_on_a_stale_picture_moves_nothing():
    game = sf.Game(sf.SCORPION, deal=1)
    table = Table(game)
    game.play("7D 8D")
    assert "has changed" in ask(table, do="deal")["message"]
    assert len(game.history) == 1


def test_a_bad_deal_number_keeps_the_game():
    game = sf.Game(sf.SCORPION, deal=1)
    assert ask(Table(game), do="new", deal="abc")["refused"]
    assert game.deal_number == 1


@pytest.mark.parametrize("name", sf.ruleset_names())
def test_every_listed_move_can_be_made(name):
    game = sf.Game(sf.get_ruleset(name), deal=2)
    table = Table(game)
    for source, place, target in table._scene["moves"][:3]:
        assert not ask(table, do="move", source=source, place=place, target=target)[
            "refused"
        ]
        ask(table, do="undo")
    assert game.layout == game.start
