"""The public surface is kept for good.

data/api-*.txt are releases, and never change. data/api.txt is today's surface, so that
an addition is a choice: write it with `python tests/surface.py`.
"""

import ast
import inspect
import re
import subprocess
import sys
from pathlib import Path

import attrs
import pytest
from helpers import DATA
from surface import public, surface

import spiderfamily as sf

# Defaults that are now written differently. A test below shows that they mean the same.
RESPELT = {"api-0.1": {"sf.Deck suits", "sf.Deck ranks", "sf.Ruleset deck"}}


@pytest.fixture
def today():
    pytest.importorskip("anywidget")
    pytest.importorskip("gymnasium")
    return list(surface())


def parameters(text):
    """Each parameter's name, with its kind and its default as text."""
    source = re.sub(r"<[^<>]*>", lambda found: repr(found[0]), f"def f({text}: ...")
    given = ast.parse(source).body[0].args
    positional = given.posonlyargs + given.args
    defaults = [None] * (len(positional) - len(given.defaults)) + given.defaults
    pairs = zip(positional + given.kwonlyargs, defaults + given.kw_defaults, strict=True)
    found = {}
    for index, (arg, default) in enumerate(pairs):
        place = index if arg in positional else None
        found[arg.arg] = (
            place,
            arg not in given.posonlyargs,
            default and ast.unparse(default),
        )
    rest = [(given.vararg, "*"), (given.kwarg, "**")]
    return found | {stars: (None, False, "") for arg, stars in rest if arg}


def breaks(released, today, respelt=()):
    """Each way in which a program written against `released` could fail today."""
    calls = {path: rest for path, _, rest in (line.partition("(") for line in today)}
    for line in released:
        path, _, rest = line.partition("(")
        if path not in calls or (rest and not calls[path]):
            yield f"{path} is gone"
        elif rest:
            old, new = parameters(rest), parameters(calls[path])
            for name, (place, by_name, default) in old.items():
                if (
                    name not in new
                    or by_name > new[name][1]
                    or place not in (None, new[name][0])
                ):
                    yield f"{path}: {name} has moved or gone"
                elif (
                    default not in (None, new[name][2]) and f"{path} {name}" not in respelt
                ):
                    yield f"{path}: {name} has another default"
            needed = [name for name in new if name not in old and new[name][2] is None]
            yield from (f"{path}: {name} is new and needed" for name in needed)


@pytest.mark.parametrize("release", sorted(DATA.glob("api-*.txt")), ids=lambda p: p.stem)
def test_all_that_was_released_still_works(release, today):
    released = release.read_text().splitlines()
    assert list(breaks(released, today, RESPELT.get(release.stem, ()))) == []


def test_respelt_defaults_mean_what_they_did():
    assert attrs.astuple(sf.Deck())[:3] == (1, tuple(sf.Suit), 13)
    assert sf.Ruleset(pattern=sf.Pattern(["U"]), build="any-suit").deck == sf.Deck()


@pytest.mark.parametrize(
    ("now", "is_break"),
    [
        ("f(a, b=1, c=2, *, k=None, more=0)", False),
        ("f(a=0, b=1, k=None)", False),
        ("f(b, a=1, *, k=None)", True),
        ("f(a, b=2, *, k=None)", True),
        ("f(a, *, b=1, k=None)", True),
        ("f(a, /, b=1, *, k=None)", True),
        ("f(a, b=1)", True),
        ("f(a, b=1, *, k=None, more)", True),
        ("g(a, b=1, *, k=None)", True),
        ("f", True),
    ],
)
def test_an_addition_is_told_from_a_break(now, is_break):
    assert any(breaks(["f(a, b=1, *, k=None)"], [now])) == is_break


def test_the_surface_is_as_pinned(today):
    assert today == (DATA / "api.txt").read_text().splitlines()


def test_every_public_name_has_an_example_and_is_in_the_reference(today):
    for path, value in public():
        if inspect.isfunction(value) or isinstance(value, type):
            assert ">>>" in value.__doc__, path
    reference = (Path(__file__).parent.parent / "docs/reference.rst").read_text()
    assert set(re.findall(r":: (\w+)$", reference, re.M)) == {"spiderfamily", *sf.__all__}


def test_importing_loads_nothing_heavy():
    script = "import sys, spiderfamily; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    heavy = "cattrs click tqdm joblib spiderfamily._solver spiderfamily._catalogue.spiders"
    assert not set(loaded) & set(heavy.split())
    assert not hasattr(sf, "nothing")
