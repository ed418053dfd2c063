"""The notebook on bots survives the changes that a reader will make, and leaves no file."""

import json
from pathlib import Path

import pytest
from helpers import needs_kernel

pytestmark = needs_kernel
NOTEBOOK = Path(__file__).parents[2] / "examples/5_write_a_bot.ipynb"
SMALLER = {
    "DEALS = 20": "DEALS = 3",
    "1024, 8": "128, 2",
    "range(1, 101)": "range(1, 6)",
    '"max_moves": 200': '"max_moves": 40',
    "time_limit=2": "state_limit=2_000",
}


@pytest.mark.parametrize(
    "changes",
    [
        {
            "sf.SCORPION": 'sf.get_ruleset("wasp")',
            "lost[0]": "lost[-1]",
            "ranks=5": "ranks=6",
        },
        {
            "CAUTION = 1": "CAUTION = 0",
            'reward="progress"': 'reward="win"',
            "deal(5)": "deal(2)",
        },
        {"sf.SCORPION": 'sf.get_ruleset("spider")', "state_limit=2_000,": "state_limit=1,"},
        {"sf.SCORPION": 'sf.get_ruleset("freecell")', '== "lost"': '== "no such outcome"'},
    ],
    ids=["wasp", "scorpion", "no deal solved", "no deal lost"],
)
def test_the_notebook_runs_when_changed(changes, capsys):
    for module in ("gymnasium", "IPython", "matplotlib"):
        pytest.importorskip(module)
    from matplotlib import pyplot

    cells = json.loads(NOTEBOOK.read_text("utf-8"))["cells"]
    code = "\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "code")
    for old, new in (SMALLER | changes).items():
        assert old in code
        code = code.replace(old, new)
    exec(code, {"__name__": "__main__"})
    pyplot.close("all")
    assert "trained against random: " in capsys.readouterr().out
    assert not list(Path().iterdir())
