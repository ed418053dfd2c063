"""Playing with the mouse, by touch and from the keyboard."""

import re

import attrs
import pytest
from helpers import board, run
from playwright.sync_api import expect

import spiderfamily as sf
from spiderfamily.widget import Table

FREECELL = sf.get_ruleset("freecell")
SMALL = attrs.evolve(
    sf.SIMPLE_SIMON,
    deck=sf.Deck(suits="SH", ranks=4),
    pattern=sf.Pattern.from_heights([2, 2, 2, 0], face_down=[1]),
)


def spoken(card):
    return f"{card.rank.name} of {card.suit.name}".lower()


def scorpion():
    return sf.Game(sf.SCORPION, deal=1)


def one_move_from_a_win():
    layout = board(run("S", "K", "2"), "AS", done="CHD", columns=7)
    return sf.Game(sf.SCORPION, layout=layout)


def test_clicks_and_drags_open_and_end_a_win_with_no_hidden_card_on_the_page(host):
    game = sf.Game(sf.SCORPION, deal=sf.find_winnable_deal(sf.SCORPION))
    table, moves = Table(game), sf.solve(game.rules, game.layout).moves
    you = host.show(table)
    for turn, move in enumerate(moves):
        if turn in range(10, len(moves) - 5):  # in code, to be quick
            game.play(move)
            continue
        if turn == len(moves) - 5:
            host.sent = []
            table.refresh()
            host.flush()
        layout = game.layout
        seen, host.sent = "".join(host.sent), []
        hidden = [c for p in layout.tableau for c in p.face_down] + list(layout.stock)
        assert spoken(next(p for p in layout.tableau if p).face_up[0]) in seen
        assert not [c for c in hidden if re.search(rf"{spoken(c)}|[ <']{c}\b", seen)]
        you.play(layout, move, you.drag if turn % 2 else you.click)
        assert game.history[-1].move == move
    expect(you.dialog).to_contain_text("You won!")
    expect(you.ghosts).to_have_count(0)
    you.screenshot("won")


def test_a_held_card_shows_its_targets_and_a_wrong_one_is_refused(host):
    you = host.show(Table(scorpion()))
    you.click("c4p5")
    expect(you.held).to_have_count(2)
    expect(you.table.locator(".sf-target")).to_have_attribute(
        "aria-label", "eight of diamonds, column a"
    )
    you.screenshot("held")
    you.click("c1p6")
    expect(you.message).to_contain_text("7♦ needs 8♦")
    you.click("c0p0")
    expect(you.message).to_contain_text("face down")


@pytest.mark.parametrize("way", ["own column", "off the table", "Escape"])
def test_a_cancelled_drag_leaves_no_trace(host, way):
    game = scorpion()
    you = host.show(Table(game))
    you.drag("c4p5", "c0", release=False)
    expect(you.message).to_contain_text("It can go to")
    if way == "Escape":
        you.keys("Escape")
    else:
        you.page.mouse.move(*(you.points("c4")[0] if way == "own column" else (1000, 300)))
    you.page.mouse.up()
    expect(you.message).to_be_empty()
    assert (you.held.count(), you.ghosts.count(), game.history) == (0, 0, ())


def test_a_card_chosen_twice_or_in_one_tap_goes_to_its_best_place(host):
    game = scorpion()
    you = host.show(Table(game))
    you.page.mouse.dblclick(*you.points("c4p5")[0])
    expect(you.status).to_contain_text("1 move made")
    you.press("Undo")
    you.table.locator("[name=one-tap]").check()
    you.click("c4p5")
    you.wait()
    assert [step.move for step in game.history] == [sf.Transfer(4, 0, 2)]
    you.click("c0p3")
    expect(you.message).to_have_text("That card has no move.")


@pytest.mark.chromium_only("Firefox's driver does not count clicks")
def test_a_double_click_on_the_stock_deals_once(host):
    game = sf.Game(sf.get_ruleset("spider"), deal=5)
    you = host.show(Table(game))
    # Slowly enough for Python to answer in between.
    you.page.mouse.dblclick(*you.points("stock")[0], delay=150)
    you.wait()
    assert len(game.history) == 1


def test_cells_and_homes_take_cards_and_any_home_will_do(host):
    game = sf.Game(FREECELL, deal=1)
    you = host.show(Table(game, auto_home=False))
    you.drag("c5p5", "c8")
    you.wait()
    you.click("c5p4", "c9")
    you.wait()
    for card in ("c5p3", "c9p0"):  # the ace and two of clubs, to the home of diamonds
        you.click(card, "c15")
        you.wait()
    you.screenshot("freecell")
    assert [str(pile) for pile in game.layout.cells] == ["3D", "", "", ""]
    assert str(game.layout.homes[0]) == "AC 2C"


def test_a_supermove_is_offered_and_is_one_action_to_undo(host):
    hearts, spades = run("H", "K", "9"), run("S", "K", "8")
    columns = [f"{spades} 8H 7S", hearts, run("H", "7"), run("S", "6")]
    game = sf.Game(sf.SIMPLE_SIMON, layout=board(*columns, done="CD", columns=10))
    you = host.show(Table(game))
    you.click("c0p6")
    expect(you.slot("c1p4")).to_contain_class("sf-target")
    you.click("c1p4")
    expect(you.status).to_contain_text("3 moves made")
    assert str(game.layout.tableau[1]).endswith("9H 8H 7S")
    you.press("Undo")
    assert game.history == ()


def test_the_keyboard_reaches_every_pile_and_keeps_its_focus(host):
    game = sf.Game(attrs.evolve(sf.SCORPION, name="<b>x</b>"), deal=1)
    you = host.show(Table(game))
    you.button("Finish").focus()
    you.keys("Tab", *["ArrowRight"] * 4, "ArrowUp", "Enter", *["ArrowLeft"] * 4, "Space")
    expect(you.status).to_contain_text("<b>x</b>, deal 1 | 1 move made")
    expect(you.focused).to_have_attribute("aria-label", "eight of diamonds, column a")
    you.keys(*["ArrowUp"] * 4, "Enter")
    expect(you.focused).to_have_attribute("aria-label", "stock, 0 cards")

    you = host.show(Table(sf.Game(sf.get_ruleset("cicely"), deal=1)))
    you.slot("stock").focus()
    reached = set()
    for _ in range(24):
        you.keys("ArrowRight")
        reached.add(you.focused.get_attribute("data-slot").split("p")[0])
    assert reached == {f"c{pile}" for pile in range(24)}


def test_a_button_that_is_disabled_keeps_the_focus(host):
    game = scorpion()
    game.play("7D 8D")
    you = host.show(Table(game))
    you.button("Undo").focus()
    you.keys("Enter")
    expect(you.button("Undo")).to_have_attribute("aria-disabled", "true")
    expect(you.focused).to_have_text("Undo")
    you.keys("Enter")
    you.wait()
    expect(you.message).to_be_empty()


def test_restart_and_new_deal_can_be_undone(host):
    game = scorpion()
    game.play("7D 8D")
    before = game.copy()
    you = host.show(Table(game))
    you.press("Restart")
    expect(you.message).to_contain_text("Undo brings back")
    assert game == scorpion()
    you.press("New deal")
    you.page.keyboard.type("93500419852916506624")
    you.screenshot("new-deal")
    you.keys("Enter")
    expect(you.status).to_contain_text("deal 93500419852916506624")
    expect(you.focused).to_have_text("New deal")
    you.press("Undo")
    you.press("Undo")
    assert game == before


def test_a_new_deal_of_a_chosen_difficulty(host):
    game = sf.Game(SMALL, deal=1)
    you = host.show(Table(game))
    you.press("New deal")
    you.dialog.locator("[name=difficulty]").select_option("easy")
    you.press("Deal", you.dialog)
    expect(you.message).to_contain_text("This deal is easy")
    assert sf.grade_deal(SMALL, game.deal_number) is sf.Difficulty.EASY


def test_the_end_notice_closes_with_escape_and_a_won_game_offers_no_help(host):
    game = one_move_from_a_win()
    you = host.show(Table(game))
    you.click("c1p0", "c0")
    expect(you.dialog).to_contain_text("You won!")
    you.keys("Escape")
    expect(you.dialog).to_be_hidden()
    expect(you.focused).to_have_attribute("data-slot", re.compile("c"))
    for name in ("Hint", "Can this still be won?", "Finish"):
        expect(you.button(name)).to_have_attribute("aria-disabled", "true")
    you.press("Undo")
    you.press("Redo")
    you.press("Undo", you.dialog)
    expect(you.dialog).to_be_hidden()
    assert game.status is sf.Status.PLAYING


def test_a_solution_steps_and_plays_back_without_shifting_the_cards(phone):
    game = sf.Game(SMALL, deal=1)
    you = phone.show(Table(game))
    at = you.points("c0")
    you.press("Can this still be won?")
    expect(you.message).to_contain_text("Yes")
    assert you.points("c0") == at
    you.table.evaluate(
        """table => new MutationObserver(() => {
            const running = table.getAnimations({ subtree: true });
            if (running.length) table.dataset.animated = "yes";
        }).observe(table, { childList: true, subtree: true })"""
    )
    you.press("Next move")
    expect(you.table).to_have_attribute("data-animated", "yes")
    you.press("Play solution")
    you.press("Pause")
    assert game.status is sf.Status.PLAYING
    you.press("Play solution")
    expect(you.dialog).to_contain_text("You won!")


def test_a_hint_is_drawn(host):
    you = host.show(Table(sf.Game(sf.SIMPLE_SIMON, deal=1)))
    you.press("Hint")
    expect(you.table.locator(".sf-arrow")).to_have_count(1)
    expect(you.message).to_contain_text("win")
    you.screenshot("hint")


def test_finish_plays_out_a_game_with_nothing_hidden(host):
    layout = board(run("S", "K", "4"), "2S", "AS", "3S", done="CHD", columns=7)
    you = host.show(Table(sf.Game(sf.SCORPION, layout=layout)))
    you.press("Finish")
    expect(you.dialog).to_contain_text("You won!")


def test_a_dead_end_is_announced_once(host):
    game = sf.Game(sf.SIMPLE_SIMON, deal=1)
    game.play("e>h:1")
    you = host.show(Table(game))
    you.play(game.layout, sf.Transfer(8, 3), you.click)
    expect(you.dialog).to_contain_text("dead end")
    you.screenshot("dead-end")
    you.press("Close", you.dialog)
    you.play(game.layout, game.legal_moves()[0], you.click)
    expect(you.status).to_contain_text("3 moves made")
    expect(you.message).to_contain_text("dead end")
    expect(you.dialog).to_be_hidden()


def test_the_rules_button_describes_the_game(phone):
    you = phone.show(Table(sf.Game(sf.get_ruleset("cicely"), deal=1)))
    you.press("Rules")
    you.screenshot("rules")
    shown = " ".join(you.dialog.locator("h3, p").all_text_contents())
    described = sf.get_ruleset("cicely").describe()
    words = [re.findall("[a-z]+", text) for text in (shown, described.partition("\n")[2])]
    assert words[0] == words[1]
    expect(you.button("Close", you.dialog)).to_be_in_viewport()
    you.keys("Escape")
    expect(you.dialog).to_be_hidden()
