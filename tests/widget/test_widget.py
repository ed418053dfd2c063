"""The table's Python half. browser_tests/ drives the page."""

import json
import queue
import random
import re
import threading

import pytest
from helpers import board, run, shuffle_hidden

import spiderfamily as sf

Table = pytest.importorskip("spiderfamily.widget").Table


def send(table, **request):
    table._receive(table, {"version": table._scene["version"], **request}, [])
    return table._scene


def ask(table, **request):
    """Send a request, and poll as the page does until any search has ended."""
    send(table, **request)
    while table._scene["search"]:
        send(table, do="poll")
    return table._scene


def scorpion(*moves):
    game = sf.Game(sf.SCORPION, deal=1)
    for move in moves:
        game.play(move)
    return game


def test_the_page_is_sent_nothing_about_hidden_cards():
    def scenes(layout):
        table = Table(sf.Game(sf.SCORPION, layout=layout))
        return [
            table._scene,
            ask(table, do="move", source=0, place=0, target=1),
            ask(table, do="move", source=4, place=5, target=None),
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
    assert scene["won"]
    assert scene["motion"]["journeys"][-2:] == [("c0p11", "f3"), ("c1p0", "f3")]
    assert ask(table, do="undo")["motion"]["journeys"][-1] == ("f3", "c1p0")


def test_a_refill_comes_from_the_stock():
    rules = sf.get_ruleset("rachel")
    game = next(g for n in range(1, 30) if (g := sf.Game(rules, deal=n)) and waste_moves(g))
    target = waste_moves(game)[0].target
    scene = ask(Table(game), do="move", source=6, place=0, target=target)
    assert scene["motion"]["journeys"] == [("c6p0", f"c{target}p1"), ("stock", "c6p0")]


def waste_moves(game):
    return [move for move in game.legal_moves() if getattr(move, "source", None) == 6]


@pytest.mark.parametrize("refreshed", [False, True])
def test_a_click_on_a_stale_picture_moves_nothing(refreshed):
    game = scorpion()
    table = Table(game)
    version = table._scene["version"]
    game.play("7D 8D")
    if refreshed:
        table.refresh()
    assert "has changed" in ask(table, do="deal", version=version)["message"]
    assert len(game.history) == 1


@pytest.mark.parametrize(
    "request_",
    [
        {"do": "new", "deal": "abc"},
        {"do": "move", "source": 99, "place": 0, "target": 0},
        {"do": "move", "source": 0, "place": 99, "target": 1},
        {"do": "move", "source": 0, "place": 3, "target": None},
        {"do": "new", "deal": "", "difficulty": "fiendish"},
        {"do": "redo"},
    ],
)
def test_a_bad_request_is_refused_in_our_words_and_keeps_the_game(request_):
    game = scorpion("7D 8D")
    scene = ask(Table(game), **request_)
    assert scene["refused"] and "Error" not in scene["message"]
    assert game == scorpion("7D 8D")


def test_undo_and_redo_reach_across_restarts_and_new_deals():
    game = scorpion("7D 8D", "deal")
    game.undo()
    table, stages = Table(game), [game.copy()]
    for request in [{"do": "restart"}, {"do": "new", "deal": "7"}, {"do": "new"}]:
        ask(table, **request)
        stages.append(game.copy())
    assert [len(stage.history) for stage in stages] == [1, 0, 0, 0]
    for stage in stages[-2::-1]:
        assert ask(table, do="undo")["canRedo"] and game == stage
    ask(table, do="undo")
    assert not table._scene["canUndo"]
    for stage in stages:
        ask(table, do="redo")
        assert game == stage
    assert not table._scene["canRedo"]


def test_a_new_move_drops_the_games_ahead():
    table = Table(scorpion())
    for request in [{"do": "new"}, {"do": "undo"}, {"do": "deal"}]:
        scene = ask(table, **request)
    assert not scene["canRedo"]


@pytest.mark.parametrize(
    ("error", "words"),
    [(KeyboardInterrupt, "interrupted"), (LookupError("oops"), "LookupError in forbids")],
)
def test_a_failure_after_a_move_takes_the_move_back(error, words):
    class Faulty(sf.Ruleset):
        def forbids(self, view, move):
            if not view.stock_size:
                raise error

    game = sf.Game(Faulty.based_on(sf.SCORPION), deal=1)
    game.play("7D 8D")
    game.undo()
    before, table = game.copy(), Table(game)
    scene = ask(table, do="deal", ticket="t")
    assert words in scene["message"] and scene["refused"]
    assert (game, scene["version"], table._answered) == (before, 1, "t")


def test_a_move_is_answered_before_the_saved_picture_is_drawn(monkeypatch):
    table, answers = Table(sf.Game(sf.SCORPION, deal=1)), []
    monkeypatch.setattr(table._still, "update", lambda: answers.append(table._answered))
    ask(table, do="deal", ticket="first")
    assert answers == ["first"]


def test_a_position_that_a_hook_fails_on_is_still_drawn():
    class Faulty(sf.Ruleset):
        def forbids(self, view, move):
            assert view.stock_size

    game = sf.Game(Faulty.based_on(sf.SCORPION), deal=1)
    table = Table(game)
    table._ipython_display_()
    game.play("deal")
    scene = ask(table, do="poll")
    assert "AssertionError in forbids" in scene["message"]
    assert "stock, 0 cards" in scene["pictures"]["wide"]["svg"]
    assert ask(table, do="undo")["moves"]


@pytest.mark.parametrize(
    ("question", "function"),
    [("hint", "next_hint"), ("solve", "solve"), ("new", "find_deal")],
)
@pytest.mark.parametrize("ending", ["cancel", "a move in code"])
def test_a_search_that_is_not_wanted_is_cancelled(question, function, ending, monkeypatch):
    events = queue.SimpleQueue()

    def endless(*arguments, cancel, **options):
        events.put(cancel)
        cancel.wait(60)

    monkeypatch.setattr(f"spiderfamily.web._questions.{function}", endless)
    game = scorpion()
    table = Table(game)
    assert send(table, do=question, difficulty="hard")["search"]["kind"] == question
    assert send(table, do="deal")["search"] and game == scorpion()
    cancel = events.get(timeout=60)
    assert not cancel.is_set()
    if ending != "cancel":
        game.play("deal")
    assert not send(table, do="cancel" if ending == "cancel" else "poll")["search"]
    assert cancel.is_set()


def test_an_error_inside_a_search_is_shown():
    class Faulty(sf.Ruleset):
        def forbids(self, view, move):
            assert threading.current_thread() is threading.main_thread()

    table = Table(sf.Game(Faulty.based_on(sf.SIMPLE_SIMON), deal=1))
    assert "AssertionError in forbids" in ask(table, do="solve")["message"]


def test_a_search_needs_no_thread(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    table = Table(scorpion())
    assert send(table, do="solve")["search"]["blocks"]
    assert send(table, do="poll")["message"].startswith("No:")


def test_a_search_that_finds_nothing_says_so_and_keeps_the_game():
    lost = sf.Game(sf.SIMPLE_SIMON, deal=6)
    assert ask(Table(lost), do="finish")["message"].startswith("This game still needs")
    rules = sf.Ruleset.based_on(
        sf.SIMPLE_SIMON,
        deck=sf.Deck(suits="S", ranks=2),
        pattern=sf.Pattern.from_heights([1, 1]),
    )
    game = sf.Game(rules, deal=1)
    assert ask(Table(game), do="new", difficulty="hard")["message"].startswith("No hard")
    assert game.deal_number == 1


def test_a_won_game_needs_no_search():
    game = sf.Game(sf.SCORPION, layout=board("", done="CSHD", columns=7))
    for question in ("hint", "solve", "finish"):
        assert ask(Table(game), do=question)["message"] == "The game is won already."


@pytest.mark.parametrize("name", sf.ruleset_names())
def test_listed_moves_can_be_made_from_cards_that_are_drawn(name):
    game, rng = sf.Game(sf.get_ruleset(name), deal=2), random.Random(name)
    table = Table(game)
    for _ in range(4):
        scene = json.loads(json.dumps(table._scene))
        for picture in scene["pictures"].values():
            drawn = set(re.findall(r'data-slot="(\w+)"', picture["svg"]))
            assert {f"c{source}p{place}" for source, place, _ in scene["moves"]} <= drawn
            boxes = {box["slot"] for box in picture["boxes"]} - {"stock"}
            assert boxes == {f"c{pile}" for pile in range(len(game.layout.piles))}
        if scene["moves"]:
            source, place, target = rng.choice(scene["moves"])
            assert place >= scene["piles"][source]["first"]
            scene = ask(table, do="move", source=source, place=place, target=target)
            assert not scene["refused"]
    while table._scene["canUndo"]:
        ask(table, do="undo")
    assert game.layout == game.start
