"""A real JupyterLab on the loopback address, and using it as a person would."""

import contextlib
import json
import os
import secrets
import subprocess
import sys
import time

import nbformat
from player import Player
from playwright.sync_api import expect

QUIET_LAB = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "apputils-extension/themes": {"adaptive-theme": True},
    "notebook-extension/tracker": {"windowingMode": "none"},
}


@contextlib.contextmanager
def serve(home):
    """Run JupyterLab in a folder, and give the address of its one, empty, notebook."""
    (home / "work").mkdir()
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    empty = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell()], metadata=kernel)
    nbformat.write(empty, home / "work/table.ipynb")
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
                "--ServerApp.jpserver_extensions=jupyter_lsp=False",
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
            time.sleep(0.1)
        info = json.loads(next((home / "runtime").glob("jpserver-*.json")).read_text())
        yield f"http://127.0.0.1:{info['port']}/lab/tree/table.ipynb?token={token}"
    finally:
        process.terminate()
        process.wait()


class Notebook:
    def __init__(self, page, url, path):
        self.page, self.path = page, path
        self.errors = []
        page.on("pageerror", lambda e: "blob:" in (e.stack or "") and self.errors.append(e))
        page.set_default_timeout(90_000)
        page.goto(url)
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext"
            "?.session?.kernel?.connectionStatus === 'connected'"
        )
        page.evaluate("jupyterapp.shell.collapseLeft()")

    def _evaluate(self, body, argument=None):
        panel = "const panel = jupyterapp.shell.currentWidget"
        return self.page.evaluate(f"async arg => {{ {panel}; {body} }}", argument)

    def run(self, code, *, first=False):
        """Start a new cell, without waiting for it, and return its outputs."""
        count = self._evaluate(
            """const { content } = panel, shared = content.model.sharedModel;
            if (arg.first) shared.deleteCellRange(0, shared.cells.length);
            const metadata = { trusted: true };
            shared.addCell({ cell_type: "code", source: arg.code, metadata });
            content.activeCellIndex = shared.cells.length - 1;
            content.deselectAll();
            jupyterapp.commands.execute("notebook:run-cell");
            return shared.cells.length;""",
            {"code": code, "first": first},
        )
        return self.page.locator(".jp-CodeCell").nth(count - 1).locator(".jp-OutputArea")

    def show(self, game, setup="", before=""):
        """Clear the notebook, and put the game that some code makes on a table."""
        output = self.run(
            f"{before}\nimport spiderfamily as sf; from spiderfamily.widget import Table\n"
            f"{setup}\ngame = {game}; Table(game)",
            first=True,
        )
        player = Player(output.locator(".sf-table"))
        expect(player.status).to_contain_text("made", timeout=90_000)
        player.table.scroll_into_view_if_needed()
        return player

    def kernel(self, action):
        self._evaluate("await panel.sessionContext.session.kernel[arg]()", action)

    def saved(self):
        self._evaluate("await panel.context.save()")
        return nbformat.read(self.path, as_version=4)
