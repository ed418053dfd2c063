"""Writing the table as a static page, which runs the library in the browser."""

from __future__ import annotations

import importlib.util
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path

from .. import __version__
from .._core.errors import InvalidArgumentError, quote
from .._core.files import StrPath, read_text
from .._core.json_text import parse_json
from .._rules.arguments import AnyRules, to_rules
from .._rules.games.registry import get_ruleset, registered, ruleset_names
from .._rules.ruleset import Ruleset
from .._saves.documents import to_dict
from .._survey.fingerprint import has_own_rules
from ._bytecode import compile_ahead
from ._files import PAGE_FOLDER

_RUNTIME = (
    "pyodide.mjs",
    "pyodide.asm.js",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
_NEEDED = ("attr", "attrs", "cattrs", "lazy_loader", "typing_extensions")  # all pure Python
_LEFT_OUT = ("spiderfamily/env/", "spiderfamily/testing/", "spiderfamily/_cli/")
_MARK = "site.json"


def write_site(
    folder: StrPath,
    games: Iterable[AnyRules] = (),
    *,
    pyodide: StrPath = "node_modules/pyodide",
    wheel: StrPath | None = None,
) -> Path:
    """Write a page that any static server can serve, and return its ``index.html``.

    Args:
        folder: A new or empty folder, or one that holds an earlier such page.
        games: The games to offer, of which the first is opened. By default, all.
        pyodide: Where ``npm install pyodide@0.29`` has put Python for the browser.
        wheel: This library built for that Python. By default pip fetches it.

    >>> write_site("site", ["klondike"], pyodide="nowhere")
    Traceback (most recent call last):
    spiderfamily.InvalidArgumentError: pyodide: 'nowhere' does not hold Pyodide: ...
    """
    chosen = list(map(to_rules, games)) or list(map(get_ruleset, ruleset_names()))
    entries, target = list(map(_entry, chosen)), Path(folder)
    if target.is_dir() and any(target.iterdir()) and not (target / _MARK).exists():
        raise InvalidArgumentError(f"{target} holds other files: choose a new folder")
    if not all(Path(pyodide, name).is_file() for name in _RUNTIME):
        raise InvalidArgumentError(
            f"pyodide: {quote(str(pyodide))} does not hold Pyodide: run npm install "
            "pyodide@0.29"
        )
    about = parse_json(read_text(Path(pyodide, "pyodide-lock.json")))["info"]
    with tempfile.TemporaryDirectory() as scratch:
        wheel = Path(wheel or _fetched_wheel(about, scratch))
        (built := Path(scratch, "site")).mkdir()
        _write_library(built / "library.zip", wheel, about)
        (runtime := built / "pyodide").mkdir()
        for name in _RUNTIME:
            shutil.copyfile(Path(pyodide, name), runtime / name)
        compile_ahead(Path(pyodide), built / "library.zip", runtime / "python_stdlib.zip")
        (built / _MARK).write_text(json.dumps({"games": entries}), "ascii")
        shutil.copytree(built, target, dirs_exist_ok=True)
    page = [PAGE_FOLDER / "table.bundle.js", PAGE_FOLDER / "table.css"]
    for file in (*page, *PAGE_FOLDER.with_name("site").iterdir()):
        shutil.copyfile(file, target / file.name)
    return target / "index.html"


def _entry(rules: Ruleset) -> object:
    """A built-in game's name, or else the rules as data."""
    if has_own_rules(rules):
        raise InvalidArgumentError(
            f"games: {quote(rules.name)} has hooks, which are code, and a page takes "
            "only data"
        )
    is_built_in = rules.name in ruleset_names() and rules not in registered()
    return (
        rules.name if is_built_in and get_ruleset(rules.name) == rules else to_dict(rules)
    )


def _fetched_wheel(about: dict[str, str], folder: str) -> Path:
    command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    command += [
        f"--platform={name}_{about['abi_version']}_wasm32"
        for name in ("pyodide", "pyemscripten")
    ]
    command += ["--python-version", about["python"], "--dest", folder]
    if subprocess.run(
        [*command, f"spiderfamily=={__version__}"], capture_output=True
    ).returncode:
        raise InvalidArgumentError(
            f"wheel: pip found no spiderfamily {__version__} for this Pyodide: give one "
            "that you have built, as the manual's page on platforms says"
        )
    return next(Path(folder).glob("*.whl"))


def _write_library(path: Path, wheel: Path, about: dict[str, str]) -> None:
    suffix = f".cpython-{''.join(about['python'].split('.')[:2])}-wasm32-emscripten.so"
    if wheel.is_file() and not zipfile.is_zipfile(wheel):
        raise InvalidArgumentError(f"wheel: {wheel} is not a wheel")
    with (
        zipfile.ZipFile(wheel) as built,
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as out,
    ):
        if not any(name.endswith(suffix) for name in built.namelist()):
            raise InvalidArgumentError(
                f"wheel: {wheel.name} has no kernel for Pyodide's Python {about['python']}"
            )
        for name in built.namelist():
            if name.startswith("spiderfamily/") and not name.startswith(_LEFT_OUT):
                out.writestr(name, built.read(name))
        for name in _NEEDED:
            spec = importlib.util.find_spec(name)
            source = Path(str(spec and spec.origin))
            is_package = source.name == "__init__.py"
            root = source.parents[is_package]
            for file in sorted(source.parent.rglob("*.py")) if is_package else [source]:
                out.write(file, file.relative_to(root).as_posix())
