"""What only a real notebook and kernel can show. The tests share both."""

import re

import pytest
from lab import Notebook, serve
from playwright.sync_api import expect

SCORPION = "sf.Game(sf.SCORPION, deal=1)"
# Under this hook the solver needs all its ten seconds for Spider.
SLOW_SPIDER = """import time
class Hooked(sf.Ruleset):
    def extra_moves(self, view): return time.sleep(0.06) or ()
rules = Hooked.based_on(sf.get_ruleset("spider"))"""


@pytest.fixture(scope="module")
def shared_lab(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("jupyter")
    with serve(home) as url:
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        yield Notebook(page, url, home / "work/table.ipynb")
        page.close()


@pytest.fixture
def lab(shared_lab):
    yield shared_lab
    assert not shared_lab.errors


def test_the_keyboard_is_the_tables_own(lab):
    you = lab.show(SCORPION)
    you.button("New deal").focus()
    you.keys("Enter")
    lab.page.keyboard.type("5")
    you.keys("Enter")
    expect(you.status).to_contain_text("deal 5")
    you.wait()
    you.button("Undo").focus()
    you.keys("Enter")
    expect(you.status).to_contain_text("deal 1")
    you.wait()
    you.button("Finish").focus()
    you.keys("Tab", *["ArrowRight"] * 4, "ArrowUp", "Enter", *["ArrowLeft"] * 4, "Space")
    expect(you.status).to_contain_text("1 move made")
    you.screenshot("lab")


def test_the_table_and_the_saved_notebook_follow_the_game(lab):
    you = lab.show(SCORPION)
    you.drag("c4p5", "c0p6")
    expect(you.status).to_contain_text("1 move made")
    lab.run("step = game.play('deal')")
    expect(you.status).to_contain_text("2 moves made")
    still = lab.page.locator(".jp-RenderedSVG img")
    expect(still).to_have_attribute("src", re.compile("2%20moves%20made"))
    expect(still).to_be_hidden()
    outputs = [output for cell in lab.saved().cells for output in cell.outputs]
    (picture,) = filter(None, (output.data.get("image/svg+xml") for output in outputs))
    assert "2 moves made" in picture


def test_a_search_is_cancelled_by_its_button_or_by_an_interrupt(lab):
    you = lab.show("sf.Game(rules, deal=5)", SLOW_SPIDER)
    you.button("Can this still be won?").click()
    you.press("Cancel")
    expect(you.message).to_contain_text("cancelled")
    you.button("Can this still be won?").click()
    expect(you.notice).to_contain_text("Searching")
    lab.kernel("interrupt")
    expect(you.message).to_contain_text("interrupted")
    you.click("stock")
    expect(you.status).to_contain_text("1 move made")


def test_a_move_made_while_a_cell_changes_the_game_is_refused(lab):
    you = lab.show(SCORPION)
    started = lab.run(
        "import os, time; print('started', flush=True)\n"
        "while not os.path.exists('go'): time.sleep(0.02)\n"
        "step = game.play('deal')"
    )
    expect(started).to_contain_text("started")
    you.table.scroll_into_view_if_needed()
    you.drag("c4p5", "c0p6")
    expect(you.notice).to_contain_text("Python")
    (lab.path.parent / "go").touch()
    expect(you.message).to_contain_text("has changed")
    expect(you.status).to_contain_text("1 move made")


def test_it_fits_a_phone(lab):
    lab.page.set_viewport_size({"width": 390, "height": 760})
    you = lab.show("sf.Game(sf.get_ruleset('spider'), deal=5)")
    you.screenshot("lab-phone")
    assert you.slot("c0p5").bounding_box()["width"] >= 24
    expect(you.table).to_be_in_viewport(ratio=0.99)
    lab.page.set_viewport_size({"width": 1280, "height": 900})


def test_after_a_restart_the_table_says_to_run_the_cell_again(lab):
    you = lab.show(SCORPION)
    lab.kernel("restart")
    you.drag("c4p5", "c0p6")
    expect(you.notice).to_contain_text("Run the cell again")
    you.screenshot("lab-restarted")
    assert (you.ghosts.count(), you.held.count()) == (0, 0)
