"""Every example in the docstrings, the manual and examples/ runs."""

import ast
import doctest
import importlib
import os
import re
import runpy
import subprocess
import sysconfig
from pathlib import Path

import attrs
import pytest
from helpers import needs_kernel

import spiderfamily as sf
from spiderfamily import players

pytestmark = needs_kernel
ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXTRAS = {
    "Table(": "anywidget",
    "plot_surveys(": "matplotlib",
    "gymnasium": "gymnasium",
    "train(": "scipy",
}
KNOWN = {"sf": sf, "attrs": attrs, **{n: getattr(players, n) for n in players.__all__}}


def docstrings():
    """Each docstring with an example, found in the source so that none can be missed."""
    package = Path(sf.__file__).parent
    for path in sorted(package.rglob("*.py")):
        parts = path.relative_to(package.parent).with_suffix("").parts
        module = ".".join(parts).removesuffix(".__init__")
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
                text = ast.get_docstring(node) or ""
                if ">>>" in text:
                    name = f"{module}.{getattr(node, 'name', '')}"
                    yield pytest.param(module, text, id=name)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def run_doctest(test):
    for sign, module in EXTRAS.items():
        if any(sign in example.source for example in test.examples):
            pytest.importorskip(module)
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    assert runner.run(test).failed == 0


@pytest.mark.parametrize(("name", "text"), list(docstrings()))
def test_docstrings(name, text):
    for part, extra in ((".widget", "anywidget"), (".env", "gymnasium")):
        if part in name:
            pytest.importorskip(extra)
    known = vars(importlib.import_module(name)) | KNOWN
    test = doctest.DocTestParser().get_doctest(text, known, name, None, 0)
    assert test.examples
    run_doctest(test)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name
)
def test_python_examples(page):
    text = re.sub(r"\n\n(?!>>>)", "\n<BLANKLINE>\n", "".join(blocks(page, "pycon")))
    run_doctest(doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0))


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
@pytest.mark.skipif(
    not Path(sysconfig.get_path("scripts"), "spiderfamily").exists(),
    reason="the command is not installed",
)
def test_shell_examples():
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    text = "".join(block for page in PAGES for block in blocks(page, "console"))
    examples = re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", text, re.M)
    assert examples
    for command, expected in examples:
        printed = subprocess.check_output(
            command, shell=True, text=True, env={**os.environ, "PATH": path}
        )
        assert doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS), (
            command
        )


def test_the_commands_behind_the_figures_run_on_one_deal(cli):
    page = (ROOT / "docs/surveys.md").read_text("utf-8")
    commands = re.findall(r"^spiderfamily (survey \S+) \d+(.*)", page, re.M)
    assert commands
    for start, options in commands:
        assert " of 1 won" in cli(*start.split(), 1, *options.split(), "--jobs", 1)[1]


@pytest.mark.parametrize(
    "script",
    [
        p
        for p in sorted((ROOT / "examples").glob("*.py"))
        if not p.name.startswith(("train_", "flask_"))
    ],
    ids=lambda p: p.name,
)
def test_scripts(script, capsys):
    runpy.run_path(str(script), run_name="__main__")
    assert capsys.readouterr().out
