"""Compiling a static page's Python ahead of time, which would else be most of its wait.

Only Pyodide's own Python can do that, so `compile_ahead` runs this file in it, under node.
"""

import importlib.util
import py_compile
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

_IN_NODE = """
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
const [pyodide, script, ...archives] = process.argv.slice(1);
const python = await (await import(pathToFileURL(pyodide))).loadPyodide();
archives.forEach((path, n) => python.FS.writeFile(`${n}.zip`, readFileSync(path)));
python.runPython(readFileSync(script, "utf8"));
archives.forEach((path, n) => writeFileSync(path, python.FS.readFile(`${n}.zip`)));
"""


def compile_ahead(pyodide: Path, library: Path, standard_library: Path) -> None:
    """Add bytecode to both archives, if node is installed."""
    if node := shutil.which("node"):
        paths = pyodide / "pyodide.mjs", Path(__file__), library, standard_library
        command = [node, "--input-type=module", "--eval", _IN_NODE]
        subprocess.run([*command, *(path.resolve() for path in paths)], check=True)


def _bytecode(archive: zipfile.ZipFile, name: str) -> bytes:
    Path("module.py").write_bytes(archive.read(name))
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile("module.py", "module.pyc", name, True, invalidation_mode=unchecked)
    return Path("module.pyc").read_bytes()


def _add_bytecode(library: str, standard_library: str) -> None:
    """The library is unpacked for use, and the standard one is not."""
    with zipfile.ZipFile(library, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.extractall()
        for name in archive.namelist():
            if name.endswith(".py"):
                cached = importlib.util.cache_from_source(name)
                archive.writestr(cached, _bytecode(archive, name))
    importlib.import_module("spiderfamily.web._worker")
    files = {getattr(module, "__file__", None) or "" for module in sys.modules.values()}
    used = {file.partition(".zip/")[2] for file in files}
    with zipfile.ZipFile(standard_library, "a", zipfile.ZIP_DEFLATED) as archive:
        for name in sorted(used.intersection(archive.namelist())):
            archive.writestr(f"{name}c", _bytecode(archive, name))


if __name__ == "__main__":
    _add_bytecode("0.zip", "1.zip")
