"""The example back end keeps its secrets, and refuses bad requests with our errors."""

import base64
import json
import re
import runpy
from pathlib import Path

import pytest

import spiderfamily as sf

pytest.importorskip("flask")
pytest.importorskip("cryptography")
APP = runpy.run_path(str(Path(__file__).parents[2] / "examples/web_app/app.py"))


def post(path, **form):
    return APP["app"].test_client().post(path, data=form)


def test_no_hidden_card_and_no_deal_number_reaches_the_client(monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda limit: 12345678901234567890)
    answer = post("/new", game="scorpion").json
    for path in ["/hint", "/move"] * 3 + ["/finish"]:
        answer = post(path, token=answer["token"], move=json.dumps(answer.get("move"))).json
        game = sf.loads(APP["cipher"].decrypt(answer["token"]))
        hidden = [
            *game.layout.stock,
            *(c for p in game.layout.tableau for c in p.face_down),
        ]
        plain = json.dumps({**answer, "token": ""})
        assert hidden
        assert not set(map(str, hidden)) & set(re.findall(r"\w+", plain))
        assert str(game.deal_number) not in plain
        assert b"tableau" not in base64.urlsafe_b64decode(answer["token"])
    assert len(game.history) == 3


@pytest.mark.parametrize(
    ("path", "form", "words"),
    [
        ("/move", {"move": "{"}, "the JSON is broken"),
        ("/move", {"move": "[" * 20_000}, "nested more than 20 levels"),
        ("/move", {"move": sf.dumps(sf.SCORPION)}, "expected 'spiderfamily-move'"),
        ("/move", {"move": sf.dumps(sf.Transfer(0, 0))}, "onto its own column"),
        ("/tap", {"pile": "x", "place": "3"}, "source: expected a whole number"),
        ("/tap", {"pile": "0", "place": "0"}, "no move"),
        ("/undo", {}, "no move to undo"),
        ("/undo", {"token": "é"}, "start a new game"),
        ("/new", {"game": "scorpoin"}, "did you mean"),
        ("/new", {"game": "wasp", "difficulty": "evil"}, "difficulty: expected 'easy'"),
    ],
)
def test_bad_requests(path, form, words):
    response = post(path, **{"token": post("/new", game="scorpion").json["token"], **form})
    assert response.status_code == 400
    assert words in response.json["error"]


def test_a_huge_request_is_refused():
    assert post("/move", token="x", move="0" * 300_000).status_code == 413
