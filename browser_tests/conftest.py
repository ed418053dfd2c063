"""A real JupyterLab on the loopback address, and Chromium to look at it.

Set SCREENSHOTS to a folder to keep a picture of each stage.
"""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time

import nbformat
import pytest
from lab import Notebook
from playwright.sync_api import sync_playwright

QUIET_LAB = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "apputils-extension/themes": {"adaptive-theme": True},
    "notebook-extension/tracker": {"windowingMode": "none"},
}


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("jupyter")
    (home / "work").mkdir()
    for name, values in QUIET_LAB.items():
        path = home / "settings/@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    token = secrets.token_hex()
    with open(home / "log", "w") as log:
        process = subprocess.Popen(
            [
                *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
                *("--ip=127.0.0.1", "--expose-app-in-browser"),
                "--LabApp.extension_manager=readonly",
            ],
            cwd=home / "work",
            env={
                **os.environ,
                "JUPYTER_TOKEN": token,
                "JUPYTER_CONFIG_DIR": str(home / "config"),
                "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
                "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
                "JUPYTERLAB_WORKSPACES_DIR": str(home / "workspaces"),
            },
            stdout=log,
            stderr=log,
        )
    try:
        deadline = time.monotonic() + 120
        while "is running at" not in (text := (home / "log").read_text()):
            assert process.poll() is None and time.monotonic() < deadline, text
            time.sleep(0.2)
        info = json.loads(next((home / "runtime").glob("jpserver-*.json")).read_text())
        yield home / "work", f"http://127.0.0.1:{info['port']}", token
    finally:
        process.terminate()
        process.wait()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def notebook(server, browser, request):
    """Open a notebook whose first cell shows `game` on a table."""
    folder, address, token = server
    opened = []

    def open_notebook(game, *later_cells, **context):
        first = (
            "import attrs, spiderfamily as sf\nfrom spiderfamily.widget import Table\n"
            f"game = {game}\ntable = Table(game)\ntable"
        )
        name = request.node.name
        document = nbformat.v4.new_notebook(
            cells=[nbformat.v4.new_code_cell(code) for code in (first, *later_cells)],
            metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        )
        nbformat.write(document, folder / f"{name}.ipynb")
        page = browser.new_page(viewport={"width": 1400, "height": 1500}, **context)
        opened.append(
            Notebook(
                page, f"{address}/lab/workspaces/{name}/tree/{name}.ipynb?token={token}"
            )
        )
        return opened[-1]

    yield open_notebook
    for each in opened:
        each.page.close()
        assert not each.errors
