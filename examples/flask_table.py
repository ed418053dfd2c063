"""The playable table behind a server, which never sends its client a hidden card.

    pip install flask
    flask --app examples/flask_table run

Each game has an address of its own and a file in Flask's instance folder. So it survives
a reload, Back and a restart, and two tabs play apart.
"""

import functools
import re
import secrets
import threading
from pathlib import Path
from typing import Any

import flask

import spiderfamily as sf
from spiderfamily.web import PAGE_FOLDER, TableSession

app = flask.Flask(__name__, static_folder=PAGE_FOLDER, static_url_path="/page")
app.config["MAX_CONTENT_LENGTH"] = 10_000
lock = threading.Lock()  # run one process: it keeps the open tables in memory

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Solitaire</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/page/table.css">
<main style="--sf-around: 24px"></main>
<script type="module">
  import { mount } from "/page/table.bundle.js";

  const headers = { "Content-Type": "application/json" };
  mount(document.querySelector("main"), async (message) => {
    const options = { method: "POST", headers, body: JSON.stringify(message) };
    return (await fetch(location.pathname, options)).json();
  });
</script>
"""


def file_of(name: str) -> Path:
    return Path(app.instance_path, f"{name}.json")


def new_table() -> TableSession:
    return TableSession("klondike", games=sf.ruleset_names(), secret=True)


@functools.lru_cache(maxsize=200)
def table_named(name: str) -> TableSession:
    if not (re.fullmatch("[0-9a-f]{32}", name) and file_of(name).exists()):
        flask.abort(404, "There is no such game.")
    table = new_table()
    table.restore(file_of(name).read_text())
    return table


def store(name: str, table: TableSession) -> None:
    file_of(name).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = file_of(name).with_suffix(".draft")
    draft.write_text(table.dumps())
    draft.replace(file_of(name))


@app.get("/")
def start() -> Any:
    store(name := secrets.token_hex(16), new_table())
    return flask.redirect(f"/game/{name}")


@app.get("/game/<name>")
def page(name: str) -> str:
    with lock:
        table_named(name)
    return PAGE


@app.post("/game/<name>")
def message(name: str) -> dict[str, Any]:
    with lock:
        table = table_named(name)
        before = table.dumps()
        reply = table.handle(flask.request.get_json())
        if table.dumps() != before:
            store(name, table)
    return reply
