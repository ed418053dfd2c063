"""Every example in the docstrings, the manual and examples/ runs."""

import doctest
import importlib
import os
import pkgutil
import re
import runpy
import subprocess
import sysconfig
from pathlib import Path

import attrs
import pytest
from helpers import needs_kernel

import spiderfamily as sf

pytestmark = needs_kernel
ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MODULES = [
    "spiderfamily",
    *(m.name for m in pkgutil.walk_packages(sf.__path__, "spiderfamily.")),
]
EXTRAS = {"Table(": "anywidget", "plot_surveys(": "matplotlib"}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def run_doctest(test):
    for sign, module in EXTRAS.items():
        if any(sign in example.source for example in test.examples):
            pytest.importorskip(module)
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    assert runner.run(test).failed == 0


@pytest.mark.parametrize("name", MODULES)
def test_docstrings(name):
    if ".widget" in name:
        pytest.importorskip("anywidget")
    module = importlib.import_module(name)
    players = importlib.import_module("spiderfamily.players")
    known = {"sf": sf, "attrs": attrs, **{n: getattr(players, n) for n in players.__all__}}
    for value in list(vars(module).values()):
        # The errors give the package as their module, so the finder would pass them by.
        if isinstance(value, type) and issubclass(value, sf.SpiderFamilyError):
            for test in doctest.DocTestFinder().find(
                value, globs={**vars(module), **known}
            ):
                run_doctest(test)
    for test in doctest.DocTestFinder().find(module, extraglobs=known):
        run_doctest(test)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name
)
def test_python_examples(page):
    text = re.sub(r"\n\n(?!>>>)", "\n<BLANKLINE>\n", "".join(blocks(page, "pycon")))
    run_doctest(doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0))


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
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
    "script", sorted((ROOT / "examples").glob("*.py")), ids=lambda p: p.name
)
def test_scripts(script, capsys):
    runpy.run_path(str(script), run_name="__main__")
    assert capsys.readouterr().out
