"""The table in JupyterLite, served from the loopback address.

It needs what `python tools/platforms.py pyodide` leaves and jupyterlite-pyodide-kernel 0.7.
Pyodide from npm comes without packages, so pip fetches the ones that the notebook needs.
"""

import hashlib
import json
import shutil
import subprocess
import sys
import zipfile

import nbformat
import pytest
from lab import Notebook
from playwright.sync_api import expect
from static_files import PYODIDE, WHEEL, served

import spiderfamily as sf

pytest.importorskip("jupyterlite_pyodide_kernel")
pytestmark = pytest.mark.skipif(not WHEEL, reason="there is no wheel for Pyodide")
PACKAGES = (
    "micropip ipython==9.0.2 anywidget attrs cattrs click filelock joblib lazy-loader tqdm"
)


def run(module, *arguments, **options):
    subprocess.run(
        [sys.executable, "-m", module, *arguments],
        check=True,
        stdout=subprocess.DEVNULL,
        **options,
    )


def write_pyodide(folder, micropip):
    """With micropip, and an empty sqlite3: the kernel asks for it, and never needs it."""
    shutil.copytree(PYODIDE, folder)
    shutil.move(micropip, folder)
    zipfile.ZipFile(folder / "sqlite3.zip", "w").close()
    lock = json.loads((folder / "pyodide-lock.json").read_text())
    lock["packages"] = {
        name: lock["packages"][name]
        | {
            "file_name": file,
            "sha256": hashlib.sha256((folder / file).read_bytes()).hexdigest(),
        }
        for name, file in {"micropip": micropip.name, "sqlite3": "sqlite3.zip"}.items()
    }
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))


@pytest.fixture
def lite(browser, tmp_path):
    wheels = tmp_path / "pypi"
    only_python = "--only-binary=:all:", "--platform=any", "--python-version=3.13"
    run("pip", "download", "-q", "--dest", wheels, *only_python, *PACKAGES.split())
    next(wheels.glob("widgetsnbextension-*")).unlink()  # the kernel brings its own
    shutil.copy(WHEEL, wheels)
    write_pyodide(tmp_path / "static/pyodide", next(wheels.glob("micropip-*")))
    (tmp_path / "files").mkdir()
    kernel = {"kernelspec": {"name": "python", "display_name": "Python (Pyodide)"}}
    empty = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell()], metadata=kernel)
    nbformat.write(empty, tmp_path / "files/table.ipynb")
    offline = {
        "@jupyterlite/pyodide-kernel-extension:kernel": {"disablePyPIFallback": True}
    }
    settings = {"exposeAppInBrowser": True, "litePluginSettings": offline}
    (tmp_path / "jupyter-lite.json").write_text(
        json.dumps({"jupyter-config-data": settings})
    )
    run("jupyterlite_core", "build", "--apps=lab", "--no-sourcemaps", cwd=tmp_path)
    with served(tmp_path / "_output") as address:
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        page.route(lambda url: not url.startswith(address), lambda route: route.abort())
        yield Notebook(page, f"{address}lab/index.html?path=table.ipynb", None)
        page.close()


def test_a_game_is_played_and_hinted_as_natively(lite):
    you = lite.show("sf.Game('spider', 7)", before="%pip install spiderfamily anywidget")
    you.press("Hint")
    reason = sf.hint(game := sf.Game("spider", 7)).reason
    expect(you.message).to_contain_text(reason.rpartition("The plan")[2], timeout=60_000)
    you.play(game.layout, game.legal_moves()[0], you.drag)
    expect(you.status).to_contain_text("1 move made")
    expect(lite.run("print(len(game.history), 'made')")).to_contain_text("1 made")
    you.screenshot("lite")
    assert not lite.errors
