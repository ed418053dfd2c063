"""The page with no server. It needs what `python tools/platforms.py pyodide` leaves."""

import io
import urllib.request
import zipfile

import attrs
import pytest
from player import Player
from playwright.sync_api import expect
from static_files import PYODIDE, WHEEL, served

import spiderfamily as sf
from spiderfamily._cli.main import main

pytestmark = pytest.mark.skipif(not WHEEL, reason="there is no wheel for Pyodide")


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    own = attrs.evolve(sf.get_ruleset("klondike"), name="<b>two</b>", stock_draw=2)
    sf.save(own, folder / "own.json")
    games = ["klondike", "spider", "scorpion", "forty-thieves", folder / "own.json"]
    options = ["--pyodide", PYODIDE, "--wheel", WHEEL]
    main(list(map(str, ["site", folder / "site", *games, *options])))
    with served(folder / "site") as address:
        yield address


@pytest.fixture
def visit(browser, address):
    context, errors = browser.new_context(viewport={"width": 1100, "height": 800}), []

    def open_page(link=""):
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(address + link)
        expect(page.locator("#loading")).to_have_count(0)
        return Player(page.locator(".sf-table"))

    yield open_page
    context.close()
    assert not errors


def test_a_linked_deal_gets_the_native_hint_a_chance_a_score_and_a_review(visit):
    you, game = visit("#game=spider&deal=7"), sf.Game("spider", 7)
    you.press("Hint")
    expect(you.message).to_contain_text(sf.hint(game).reason.rpartition("The plan")[2])
    you.press("Chance")
    expect(you.message).to_contain_text(str(sf.win_chance(game)))
    you.screenshot("static-spider")
    you.play(game.layout, game.legal_moves()[0], you.drag)
    you.click("stock")
    expect(you.status).to_contain_text("score 499")
    you.wait()
    you.press("Review")
    expect(you.dialog).to_contain_text("Accuracy")
    you.screenshot("static-review")


def test_the_browser_has_none_of_the_python_that_it_starts_with_to_compile(address):
    for path, name in {
        "library.zip": "spiderfamily/_game/__pycache__/game.cpython-313.pyc",
        "pyodide/python_stdlib.zip": "typing.pyc",
    }.items():
        with urllib.request.urlopen(address + path) as reply:
            assert name in zipfile.ZipFile(io.BytesIO(reply.read())).namelist()


def test_a_users_own_game_is_kept_across_a_reload(visit):
    you = visit()
    you.screenshot("static-klondike")
    you.press("New deal")
    you.dialog.locator("[name=game]").select_option("<b>two</b>")
    you.dialog.locator("input").fill("5")
    you.press("Deal", you.dialog)
    you.click("stock")
    expect(you.status).to_contain_text("<b>two</b>, deal 5 | 1 move made")
    you.page.reload()
    expect(you.status).to_contain_text("<b>two</b>, deal 5 | 1 move made")
    expect(you.page.locator("b")).to_have_count(0)


def test_a_deal_of_a_chosen_difficulty_has_that_grade_natively(visit):
    you = visit("#game=scorpion&deal=1")
    you.press("New deal")
    you.dialog.locator("[name=difficulty]").select_option("easy")
    you.press("Deal", you.dialog)
    expect(you.message).to_contain_text("This deal is easy")
    link = you.page.locator("#share").get_attribute("href")
    assert sf.grade_deal("scorpion", int(link.rpartition("=")[2])) == "easy"


def test_the_page_answers_during_a_search_which_can_be_cancelled(visit):
    deal = next(
        n
        for n in range(1, 99)
        if sf.solve(sf.Game("forty-thieves", n), time_limit=3).verdict == "unknown"
    )
    you = visit(f"#game=forty-thieves&deal={deal}")
    you.button("Can this still be won?").click()
    expect(you.notice).to_contain_text("Searching")
    you.button("Rules").click()
    expect(you.dialog).to_contain_text("Goal")
    you.keys("Escape")
    you.press("Cancel")
    expect(you.message).to_contain_text("cancelled")
