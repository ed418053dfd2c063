"""The table behind a server and as a static site. browser_tests/ drives both."""

import json
import re
import runpy
import shutil
from pathlib import Path

import pytest
from helpers import DATA, shuffle_hidden

import spiderfamily as sf
from spiderfamily.web import PAGE_FOLDER, TableSession

PROJECT = Path(__file__).parents[2]


def ask(handle, **request):
    scene = handle({"do": "poll"})["scene"]
    scene = handle({"version": scene["version"], **request})["scene"]
    while scene["search"]:
        scene = handle({"do": "poll"})["scene"]
    return scene


def test_the_bundle_is_made_from_the_pages_present_modules():
    first_line = runpy.run_path(str(PROJECT / "tools/bundle.py"))["first_line"]()
    bundle = (PAGE_FOLDER / "table.bundle.js").read_text("utf-8")
    assert bundle.startswith(first_line), "run python tools/bundle.py"


def test_a_secret_table_sends_the_same_whatever_is_hidden():
    def scenes(game):
        handle = TableSession(game, secret=True).handle
        answers = (ask(handle, do=do) for do in ("hint", "chance", "solve", "review"))
        return [scene | {"serial": None} for scene in answers]  # which counts the polls

    game = sf.Game("wasp", 123456)
    assert scenes(game) == scenes(sf.Game("wasp", layout=shuffle_hidden(game.start, 1)))


def test_a_stored_table_keeps_opening():
    session = TableSession("spider")
    session.restore((DATA / "formats/table-1.json").read_text())
    assert (session.game.rules.name, len(session.game.history)) == ("klondike-draw-3", 10)
    assert not ask(session.handle, do="undo")["refused"]


@pytest.mark.parametrize("text", ["", "[]", '{"format": "spiderfamily-table"}'])
def test_other_text_is_not_restored(text):
    session = TableSession(sf.Game("spider", 1))
    with pytest.raises(sf.ParseError):
        session.restore(text)
    assert session.game == sf.Game("spider", 1)


@pytest.mark.parametrize(
    "request_", [None, [], {"do": ["x"]}, {"do": "move", "source": "a"}]
)
def test_a_senseless_request_changes_nothing(request_):
    session = TableSession(sf.Game("spider", 1))
    json.dumps(session.handle(request_))
    assert session.game == sf.Game("spider", 1)


@pytest.fixture
def start_server(tmp_path):
    pytest.importorskip("flask")
    script = shutil.copy(PROJECT / "examples/flask_table.py", tmp_path)

    def start():
        app = runpy.run_path(str(script))["app"]
        app.instance_path = str(tmp_path / "instance")
        return app.test_client()

    return start


def test_flask_games_are_apart_and_survive_a_restart(start_server):
    def handler(client, address):
        return lambda request: client.post(address, json=request).json

    client = start_server()
    one, other = (client.get("/").location for _ in range(2))
    scene = ask(handler(client, one), do="deal")
    assert scene["canUndo"] and not re.search(r"\d{15}", json.dumps(scene))
    client = start_server()
    assert ask(handler(client, one), do="poll")["pictures"] == scene["pictures"]
    assert not ask(handler(client, other), do="poll")["canUndo"]
    assert client.get("/game/nothing").status_code == 404
    assert client.post(one, json="x" * 20_000).status_code == 413
