"""Phones, and columns longer than the window."""

import re

import pytest
from helpers import board
from playwright.sync_api import expect

import spiderfamily as sf
from spiderfamily.widget import Table

MEASURE = """table => {
    const felt = table.querySelector(".sf-felt").getBoundingClientRect();
    const scale = table.querySelector("svg").getScreenCTM().a;
    const cards = [...table.querySelectorAll("[data-slot] > rect:first-child")];
    const boxes = cards.map(card => card.getBoundingClientRect());
    const ranks = [...table.querySelectorAll("[data-slot*=p] text")];
    const words = [...table.querySelectorAll(".sf-bar button, .sf-status, .sf-message")];
    return {
        rank: Math.min(...ranks.map(text => text.getAttribute("font-size") * scale)),
        card: Math.min(...boxes.map(box => box.width)),
        outside: boxes.filter(box => box.left < felt.left || box.right > felt.right).length,
        cutOff: words
            .filter(e => e.scrollWidth > e.clientWidth || e.scrollHeight > e.offsetHeight)
            .map(e => e.textContent),
        sideways: document.documentElement.scrollWidth > innerWidth,
    };
}"""


def in_sight(locator):
    expect(locator).to_be_in_viewport(ratio=0.95)


@pytest.mark.parametrize(
    "name",
    ["scorpion", "spider", "microbe", "cicely", "freds-spider-3-decks", "the-jolly-roger"],
)
def test_a_phone_shows_readable_cards_and_whole_words(phone, name):
    game = sf.Game(sf.get_ruleset(name), deal=93500419852916506624)
    you = phone.show(Table(game))
    seen = you.table.evaluate(MEASURE)
    you.screenshot(f"phone-{name}")
    assert seen["rank"] >= 16 and seen["card"] >= 30
    assert (seen["outside"], seen["cutOff"], seen["sideways"]) == (0, [], False)
    move = game.legal_moves()[0]
    you.play(game.layout, move, you.click)
    assert game.history[-1].move == move


def test_cards_below_the_edge_are_pointed_out_and_can_be_played(phone):
    game = sf.Game(sf.get_ruleset("freds-spider-3-decks"), deal=2)
    you = phone.show(Table(game, auto_home=False))
    more = you.table.locator(".sf-more")
    more.click()
    expect(more).to_be_hidden()
    move = next(m for m in game.legal_moves() if re.fullmatch("[h-m]>[h-m]:1", str(m)))
    you.play(game.layout, move, you.click)
    assert game.history[-1].move == move


def test_a_long_message_shows_whole_and_shifts_no_card(phone):
    class Wordy(sf.Ruleset):
        def forbids(self, view, move):
            return "it is not allowed, " * 20

    you = phone.show(Table(sf.Game(Wordy.based_on(sf.SCORPION), deal=1)))
    at = you.points("c0")
    you.drag("c4p5", "c0p6")
    expect(you.message).to_contain_text("not allowed")
    in_sight(you.message)
    assert you.table.evaluate(MEASURE)["cutOff"] == []
    assert you.points("c0") == at


def test_the_picture_follows_the_width_of_the_window(host):
    you = host.show(Table(sf.Game(sf.get_ruleset("spider"), deal=1)))
    assert you.table.evaluate(MEASURE)["card"] >= 60
    you.page.set_viewport_size({"width": 390, "height": 760})
    expect(you.table).to_contain_class("sf-narrow")
    assert you.table.evaluate(MEASURE)["rank"] >= 16


def touch(you, *points):
    """Put a finger down at the first point, move it through the rest, and lift it."""
    finger = you.page.context.new_cdp_session(you.page)
    kinds = ["touchStart"] + ["touchMove"] * (len(points) - 1)
    for kind, (x, y) in zip(kinds, points, strict=True):
        event = {"type": kind, "touchPoints": [{"x": x, "y": y}]}
        finger.send("Input.dispatchTouchEvent", event)
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    finger.detach()


@pytest.mark.chromium_only("only its protocol can move a finger")
def test_a_finger_drags_and_a_tap_may_slip(phone):
    game = sf.Game(sf.SCORPION, deal=1)
    you = phone.show(Table(game))
    for x, y in you.points("c4p5", "c0p6"):
        touch(you, (x, y), (x + 6, y + 6))
    expect(you.status).to_contain_text("1 move made")
    you.press("Undo")
    touch(you, *you.points("c4p5", "c2p6", "c0p6"))
    expect(you.status).to_contain_text("1 move made")


def test_a_click_may_slip_however_small_the_picture_is_drawn(host):
    host.page.set_viewport_size({"width": 180, "height": 760})
    you = host.show(Table(sf.Game(sf.SCORPION, deal=1)))
    for x, y in you.points("c4p5", "c0p6"):
        you.page.mouse.move(x, y)
        you.page.mouse.down()
        you.page.mouse.move(x + 4, y + 1)
        you.page.mouse.up()
    expect(you.status).to_contain_text("1 move made")


@pytest.fixture
def long_column(host):
    """Column a holds 50 cards, and the last of them is the seven of hearts."""
    host.page.set_viewport_size({"width": 800, "height": 600})
    others = [str(card) for card in sf.Deck().cards if str(card) not in "7H 8H 2C"]
    layout = board(" ".join([*others, "7H"]), "8H", "2C", columns=7)
    game = sf.Game(sf.get_ruleset("wasp"), layout=layout)
    host.page.evaluate("document.body.style.padding = '400px 0'")
    return game, host.show(Table(game))


def test_the_cursor_buttons_and_messages_stay_in_sight_on_a_long_column(long_column):
    _, you = long_column
    you.slot("c2p0").evaluate("card => card.focus({ preventScroll: true })")
    you.keys("ArrowLeft", "ArrowLeft")
    in_sight(you.slot("c0p49"))
    you.screenshot("long-column")
    you.keys("Enter", "ArrowRight", "ArrowRight", "Enter")
    expect(you.message).to_contain_text("7♥ needs 8♥")
    for part in (you.slot("c2p0"), you.message, you.status, you.button("Undo")):
        in_sight(part)


def test_the_table_fits_an_output_of_limited_height(host):
    host.page.evaluate("document.body.style = 'max-height: 400px; overflow: auto'")
    you = host.show(Table(sf.Game(sf.SCORPION, deal=1)))
    for part in (you.button("Undo"), you.table.locator("[name=one-tap]")):
        in_sight(part)


def test_a_drag_to_the_edge_scrolls_a_long_column(long_column):
    game, you = long_column
    you.slot("c0p49").scroll_into_view_if_needed()
    you.table.scroll_into_view_if_needed()
    mouse, felt = you.page.mouse, you.table.locator(".sf-felt").bounding_box()
    (x, _), start = you.points("c1", "c0p49")
    mouse.move(*start)
    mouse.down()
    mouse.move(x, felt["y"] + 5)
    in_sight(you.slot("c1p0"))
    mouse.move(x, felt["y"] + 200)
    mouse.up()
    you.wait()
    assert str(game.layout.tableau[1]) == "8H 7H"
