"""The public names: documented, quick to import, and called in one way."""

import importlib
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import needs_kernel

import spiderfamily as sf
from spiderfamily._rules.arguments import takes_view


def public():
    pytest.importorskip("anywidget")
    pytest.importorskip("gymnasium")
    for suffix in "", ".env", ".formats", ".players", ".testing", ".web", ".widget":
        module = importlib.import_module(f"spiderfamily{suffix}")
        for name in module.__all__:
            yield f"sf{suffix}.{name}", getattr(module, name)


def test_every_public_name_has_an_example_and_is_in_the_reference():
    for path, value in public():
        if inspect.isfunction(value) or isinstance(value, type):
            assert ">>>" in value.__doc__, path
    reference = (Path(__file__).parents[2] / "docs/reference.rst").read_text()
    listed = set(re.findall(r"^\.\. \w+:: (\w+)$", reference, re.M))
    assert listed == {"spiderfamily", *sf.__all__} - {"formats", "players"}


def test_every_public_name_is_taught_in_a_guide():
    docs = Path(__file__).parents[2] / "docs"
    guides = "".join(page.read_text("utf-8") for page in docs.glob("*.md"))
    names = [path.rpartition(".")[2] for path, _ in public()]
    assert [name for name in names if not re.search(rf"\b{name}\b", guides)] == []


def test_importing_loads_nothing_heavy():
    script = "import sys, spiderfamily; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    heavy = (
        "cattrs click tqdm joblib spiderfamily._solver spiderfamily._rules.games.spiders"
    )
    assert not set(loaded) & set(heavy.split())
    assert not hasattr(sf, "nothing")


OF_A_POSITION = {
    sf.solve: (),
    sf.hint: (),
    sf.is_dead_end: (),
    sf.auto_finish: (),
    sf.find_deadlock: (),
    sf.count_debt: (),
    sf.safe_moves: (),
    sf.to_turns: ([sf.DealStock()],),
    sf.sample_layout: (3,),
    sf.best_target: (0, 3),
    sf.move_chain: ("5H",),
    sf.parse_move: ("5H 6H",),
    sf.format_move: (sf.Transfer(0, 2, 4),),
    sf.expand_move: (sf.Transfer(0, 2, 4),),
    sf.review_move: (sf.DealStock(),),
}


@needs_kernel
@pytest.mark.parametrize("function", OF_A_POSITION, ids=lambda f: f.__name__)
def test_a_game_stands_for_a_position_and_a_name_for_a_ruleset(function):
    game, more = sf.Game("scorpion", 5), OF_A_POSITION[function]
    name = list(inspect.signature(function).parameters)[1]
    answer = function(sf.SCORPION, game.layout, *more)
    assert function(game, *more) == answer
    assert function("Scorpion", game, *more) == answer
    assert function("scorpion", game.layout, *more) == answer
    if not more:
        assert function(rules="scorpion", **{name: game.layout}) == answer
    for wrong, words in [
        (["scorpion", 5], r"sf.Game\(rules, 5\)"),
        ([game.layout, game.layout], "rules: expected a name"),
        (["wasp", game], "one of scorpion, not wasp"),
    ]:
        with pytest.raises(sf.SpiderFamilyError, match=words):
            function(*wrong, *more)


def test_what_acts_as_a_player_is_not_handed_the_hidden_cards():
    game = sf.Game("scorpion", 5)
    assert takes_view(lambda rules, view: view)(game) == game.view
    with pytest.raises(sf.InvalidLayoutError, match="not a View; sample_layout"):
        sf.solve("scorpion", game.view)


def test_other_packages_ask_a_ruleset_only_through_its_interface():
    package = Path(sf.__file__).parent
    for path in set(package.rglob("*.py")) - set(package.glob("_rules/**/*.py")):
        assert not re.search(
            r"rules\._[a-z]", path.read_text("utf-8").replace("._rules.", "")
        ), path
