"""The notebooks survive the changes that they suggest, and leave no files behind.

The site's build runs them as they are.
"""

import json
from pathlib import Path

import pytest
from helpers import needs_kernel

pytest.importorskip("anywidget")
pytest.importorskip("matplotlib").use("agg")
pytestmark = needs_kernel
EXAMPLES = Path(__file__).parents[2] / "examples"
FEW = {"range(1, 41)": "range(1, 3)", "time_limit=2": "state_limit=5000"}
BRIEF = {"2000": "200", "range(1, 9)": "[1]", "max_moves=25": "max_moves=2"}
THREE = {"deal = 1": "deal = 4", "range(1, 61)": "range(1, 4)"}
ONE_CHECK = {"examples=3": "examples=1", "range(1, 101)": "range(1, 6)"}


@pytest.mark.parametrize(
    ("number", "changes"),
    [
        (1, {'"scorpion"': '"freecell"'}),
        (1, {'"scorpion"': '"rachel"', "deal = 5": "deal = 10**20"}),
        (2, {"range(1, 301)": "[7]", "range(1, 2001)": "range(1, 5)"}),
        *((3, {"deal = 1": f"deal = {deal}", **FEW}) for deal in (2, 4, 6)),
        (3, {"sf.SIMPLE_SIMON": 'sf.get_ruleset("mrs-mop")', **FEW}),
        (4, {"sf.SCORPION": 'sf.get_ruleset("yukon")', "1, 101": "7, 9"}),
        (4, {'{"cells": sf.Cells(2)}': '{"stock_last": True}', **ONE_CHECK}),
        (4, {'{"cells": sf.Cells(2)}': '{"fill": lambda c: c.rank > 11}', **ONE_CHECK}),
        (6, {'("spider")': '("spider-2-suits")', "deal = 1": "deal = 8", **BRIEF}),
        (6, {'("spider")': '("simple-simon")', **BRIEF}),
        (7, {'get_ruleset("klondike-draw-3")': 'get_ruleset("canfield")', **THREE}),
        (7, {'get_ruleset("klondike-draw-3")': 'get_ruleset("golf")', **THREE}),
    ],
)
def test_a_changed_notebook_runs(number, changes, tmp_path):
    (path,) = EXAMPLES.glob(f"{number}_*.ipynb")
    cells = json.loads(path.read_text("utf-8"))["cells"]
    code = "\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "code")
    for old, new in changes.items():
        assert old in code
        code = code.replace(old, new)
    exec(code, {"__name__": "__main__"})
    assert not list(tmp_path.iterdir())
