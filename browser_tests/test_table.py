import re

from playwright.sync_api import expect

import spiderfamily as sf


def spoken(card):
    return f"{card.rank.name} of {card.suit.name}".lower()


def test_win_scorpion_by_clicks_with_no_hidden_card_on_the_page(notebook):
    deal = sf.find_winnable_deal(sf.SCORPION)
    game = sf.Game(sf.SCORPION, deal=deal)
    lab = notebook(
        f"sf.Game(sf.SCORPION, deal={deal})", "print(game.status, len(game.history))"
    )
    for turn, move in enumerate(sf.solve(game.rules, game.layout).moves):
        layout = game.layout
        if hidden := [c for p in layout.tableau for c in p.face_down] + list(layout.stock):
            seen = "".join(lab.received) + lab.table.inner_html()
            assert spoken(next(p for p in layout.tableau if p).face_up[0]) in "".join(
                lab.received
            )
            assert not [c for c in hidden if re.search(rf"{spoken(c)}|[ <']{c}\b", seen)]
        if turn == 25:
            lab.screenshot("scorpion")
        lab.play(game, move, lab.click)
    expect(lab.dialog).to_contain_text("You won!")
    lab.screenshot("won")
    expect(lab.run(1)).to_contain_text(f"Status.WON {len(game.history)}")
    lab.press("New deal", lab.dialog)
    expect(lab.status).to_contain_text("0 moves made")


def test_win_simple_simon_by_drags(notebook):
    game = sf.Game(sf.SIMPLE_SIMON, deal=1)
    lab = notebook("sf.Game(sf.SIMPLE_SIMON, deal=1)", color_scheme="dark")
    lab.press("Hint")
    expect(lab.message).to_contain_text("It starts a win")
    expect(lab.table.locator(".sf-arrow")).to_have_count(1)
    lab.screenshot("dark-hint")
    for move in sf.solve(game.rules, game.layout).moves:
        lab.play(game, move, lab.drag)
    expect(lab.dialog).to_contain_text("You won!")
    expect(lab.table.locator(".sf-ghost")).to_have_count(0)


def test_refusals_the_no_moves_dialog_and_moves_made_in_code(notebook):
    game = sf.Game(sf.SCORPION, deal=1)
    lab = notebook(
        "sf.Game(sf.SCORPION, deal=1)",
        "game.play('7D 8D'); table.refresh()",
        "print('deal', game.deal_number)",
    )
    lab.click("c4p5")
    expect(lab.table.locator(".sf-held")).to_have_count(2)
    expect(lab.table.locator(".sf-target")).to_have_attribute(
        "aria-label", "eight of diamonds, column a"
    )
    lab.screenshot("held")
    lab.click("c1p6")
    expect(lab.message).to_contain_text("7D needs 8D")
    lab.press("Can this still be won?")
    expect(lab.message).to_contain_text("cannot be won")

    lab.run(1)
    expect(lab.status).to_contain_text("1 move made")
    game.play("7D 8D")
    while game.status is sf.Status.PLAYING:
        lab.play(game, game.rules.useful_moves(game.layout)[-1], lab.click)
    expect(lab.dialog).to_contain_text("No move is left")
    lab.screenshot("stuck")
    lab.press("Undo", lab.dialog)
    expect(lab.dialog).to_be_hidden()
    lab.press("Redo")
    lab.press("Restart", lab.dialog)
    expect(lab.status).to_contain_text("0 moves made")

    lab.table.get_by_label("Deal number").fill("93500419852916506624")
    lab.press("New deal")
    expect(lab.run(2)).to_contain_text("deal 93500419852916506624")


def test_keyboard_and_touch(notebook):
    lab = notebook(
        "sf.Game(attrs.evolve(sf.SCORPION, name='<b>x</b>'), deal=1)", has_touch=True
    )
    lab.table.get_by_role("button", name="New deal").first.focus()
    for key in ["Tab", *["ArrowRight"] * 4, "ArrowUp", "Enter", *["ArrowLeft"] * 4]:
        lab.page.keyboard.press(key)
    expect(lab.table.get_by_role("button", name="eight of diamonds")).to_be_focused()
    lab.page.keyboard.press("Space")
    expect(lab.status).to_contain_text("<b>x</b>, deal 1 | 1 move made")
    expect(
        lab.table.get_by_role("button", name="seven of diamonds, column a")
    ).to_be_visible()

    lab.press("Undo")
    for slot in ("c4p5", "c0p6"):
        lab.page.touchscreen.tap(*lab.point(slot))
    expect(lab.status).to_contain_text("1 move made")

    lab.press("Undo")
    finger = lab.page.context.new_cdp_session(lab.page)
    for kind, slots in [
        ("Start", ["c4p5"]),
        ("Move", ["c2p6"]),
        ("Move", ["c0p6"]),
        ("End", []),
    ]:
        points = [dict(zip("xy", lab.point(slot), strict=True)) for slot in slots]
        finger.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points}
        )
    expect(lab.status).to_contain_text("1 move made")


def test_a_solution_of_a_custom_game_steps_and_plays_back(notebook):
    lab = notebook(
        "sf.Game(attrs.evolve(sf.SIMPLE_SIMON, deck=sf.Deck(suits='SH', ranks=4), "
        "pattern=sf.Pattern.from_heights([2, 2, 2, 0], face_down=[1])), deal=1)"
    )
    lab.press("Can this still be won?")
    expect(lab.message).to_contain_text("Yes")
    lab.table.evaluate(
        """table => new MutationObserver(() => {
            const running = table.getAnimations({ subtree: true });
            if (running.length) table.dataset.animated = "yes";
        }).observe(table, { childList: true, subtree: true })"""
    )
    lab.press("Next move")
    expect(lab.status).to_contain_text("1 move made")
    expect(lab.table).to_have_attribute("data-animated", "yes")
    lab.press("Play solution")
    expect(lab.dialog).to_contain_text("You won!")
