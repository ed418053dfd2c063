"""The table behind the example server."""

import contextlib
import runpy
import threading
from pathlib import Path

from player import Player
from playwright.sync_api import expect
from werkzeug.serving import make_server

EXAMPLE = Path(__file__).parents[1] / "examples/flask_table.py"


@contextlib.contextmanager
def serving(folder, port=0):
    app = runpy.run_path(str(EXAMPLE))["app"]
    app.instance_path = str(folder)
    server = make_server("127.0.0.1", port, app, threaded=True)
    (thread := threading.Thread(target=server.serve_forever, args=[0.05])).start()
    try:
        yield server.port
    finally:
        server.shutdown()
        thread.join()  # which frees the port


def test_a_game_survives_a_reload_back_and_a_restart_with_two_tabs_apart(browser, tmp_path):
    context = browser.new_context()
    one, other = (Player(context.new_page().locator(".sf-table")) for _ in range(2))
    with serving(tmp_path) as port:
        for you in one, other:
            you.page.goto(f"http://127.0.0.1:{port}/")
        one.table.locator("[name=auto-home]").click()
        one.wait()
        one.click("stock")
        expect(one.status).to_contain_text("1 move made")
        one.press("Hint")
        expect(one.message).to_contain_text("A hint cannot see")
        one.screenshot("flask")
        one.page.reload()
        one.page.goto("about:blank")
        one.page.go_back()
        expect(one.status).to_contain_text("1 move made")
    with serving(tmp_path, port):
        one.click("stock")
        expect(one.status).to_contain_text("2 moves made")
        other.page.reload()
        expect(other.status).to_contain_text("0 moves made")
        expect(other.status).not_to_contain_text("deal")
    context.close()
