"""When Python is busy, silent or failing, and when the game changes elsewhere."""

import threading
import time

from playwright.sync_api import expect

import spiderfamily as sf
from spiderfamily.widget import Table

SPIDER = sf.get_ruleset("spider")


class Slow(sf.Ruleset):
    """Any search takes long, since it runs on a thread of its own."""

    def extra_moves(self, view):
        return ()  # the kernel would help with a game that only forbids

    def forbids(self, view, move):
        if threading.current_thread() is not threading.main_thread():
            time.sleep(0.002)


def test_a_search_shows_refuses_input_and_can_be_cancelled(host):
    game = sf.Game(Slow.based_on(SPIDER), deal=5)
    you = host.show(Table(game))
    at = you.points("c0")
    you.button("Can this still be won?").click()
    expect(you.notice).to_contain_text("Searching")
    you.screenshot("searching")
    you.drag("c0p5", "c1")
    you.click("stock", "stock")
    expect(you.button("Hint")).to_have_attribute("aria-disabled", "true")
    assert (you.ghosts.count(), you.points("c0")) == (0, at)
    you.press("Cancel")
    expect(you.message).to_contain_text("cancelled")
    expect(you.notice).to_be_empty()
    assert game.history == ()


def test_while_the_kernel_is_busy_one_request_waits_and_the_rest_are_refused(host):
    game = sf.Game(sf.SCORPION, deal=1)
    you = host.show(Table(game))
    with host.busy() as waiting:
        you.drag("c4p5", "c0p6")
        expect(you.notice).to_contain_text("Python")
        expect(you.ghosts).to_have_count(0)
        you.click("stock", "stock")
        you.button("Hint").click()
        expect(you.notice).to_contain_text("run this cell again")
        you.screenshot("silent")
        assert [request["do"] for _, request in waiting if request["do"] != "poll"] == [
            "move"
        ]
        del waiting[:-1]  # the move is lost, and the page finds out by asking again
    expect(you.notice).to_be_empty()
    assert game.history == ()
    you.drag("c4p5", "c0p6")
    expect(you.status).to_contain_text("1 move made")


def test_a_move_on_a_picture_that_went_stale_is_refused(host):
    game = sf.Game(sf.SCORPION, deal=1)
    table = Table(game)
    you = host.show(table)
    with host.busy():
        you.drag("c4p5", "c0p6")
        game.play("deal")
        table.refresh()
    expect(you.message).to_contain_text("has changed")
    assert len(game.history) == 1


def test_an_error_in_a_hook_shows_and_leaves_the_game_with_its_picture(host):
    class Faulty(sf.Ruleset):
        def is_won(self, view):
            return 1 / (len(view.tableau[0]) - 9) == 1

    game = sf.Game(Faulty.based_on(sf.SCORPION), deal=1)
    you = host.show(Table(game))
    you.drag("c4p5", "c0p6")
    expect(you.message).to_contain_text("ZeroDivisionError in is_won")
    expect(you.status).to_contain_text("0 moves made")
    assert (game.history, game.can_redo, you.ghosts.count()) == ((), False, 0)


def test_every_table_on_a_game_shows_each_move(host):
    game = sf.Game(sf.SCORPION, deal=1)
    table = Table(game)
    first, twin, other = host.show(table), host.show(table), host.show(Table(game))
    first.drag("c4p5", "c0p6")
    for you in (twin, other):
        expect(you.status).to_contain_text("1 move made")
    other.press("Undo")
    for you in (first, twin):
        expect(you.status).to_contain_text("0 moves made")
