"""Using a notebook and its table as a person would."""

import contextlib
import os
from pathlib import Path

from playwright.sync_api import expect

import spiderfamily as sf

expect.set_options(timeout=60_000)


class Notebook:
    def __init__(self, page, url):
        self.page = page
        self.received = []  # everything that the kernel sends to the page
        self.errors = []
        page.on("websocket", lambda ws: ws.on("framereceived", self._keep))
        page.on("pageerror", lambda e: "blob:" in (e.stack or "") and self.errors.append(e))
        page.set_default_timeout(90_000)
        page.goto(url)
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext"
            "?.session?.kernel?.connectionStatus === 'connected'"
        )
        self.run(0)
        self.table = page.locator(".sf-table")
        self.dialog = self.table.get_by_role("alertdialog")
        self.status = self.table.locator(".sf-status")
        self.message = self.table.locator(".sf-message")
        expect(self.status).to_contain_text("made")

    def _keep(self, frame):
        self.received.append(frame if isinstance(frame, str) else frame.decode("latin-1"))

    def run(self, index):
        cell = self.page.locator(".jp-CodeCell").nth(index)
        cell.locator(".cm-content").click()
        self.page.keyboard.press("Control+Enter")
        return cell.locator(".jp-OutputArea")

    @contextlib.contextmanager
    def answered(self):
        """Wait for the scene that Python sends in answer to what is done inside."""
        serial = self.table.get_attribute("data-serial")
        yield
        expect(self.table).not_to_have_attribute("data-serial", serial)

    def press(self, name, within=None):
        with self.answered():
            bar = within or self.table.get_by_role("toolbar")
            bar.get_by_role("button", name=name).click()

    def point(self, slot):
        """A point in the strip of a card that stays in sight when it is covered."""
        return self.table.locator(f"[data-slot={slot}]").evaluate(
            """element => {
                const { e, f } = element.transform.baseVal.getItem(0).matrix;
                const at = new DOMPoint(e + 30, f + 6)
                    .matrixTransform(element.ownerSVGElement.getScreenCTM());
                return [at.x, at.y];
            }"""
        )

    def click(self, *slots):
        for slot in slots:
            self.page.mouse.click(*self.point(slot))

    def drag(self, start, end):
        mouse = self.page.mouse
        mouse.move(*self.point(start))
        mouse.down()
        mouse.move(*self.point(end), steps=3)
        mouse.up()

    def play(self, game, move, gesture):
        """Make a move on the page, and in `game`, the test's own copy."""
        with self.answered():
            if isinstance(move, sf.DealStock):
                self.click("stock")
            else:
                place = len(game.layout.tableau[move.source]) - move.count
                gesture(f"c{move.source}p{place}", f"c{move.target}")
        game.play(move)
        expect(self.status).to_have_text(str(game).splitlines()[-1])

    def screenshot(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.wait_for_timeout(700)
            self.table.screenshot(path=Path(folder) / f"{name}.png")
