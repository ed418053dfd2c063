"""Sphinx settings. The table of games is generated, and the notebooks are executed."""

import shutil
from pathlib import Path

import spiderfamily as sf
from spiderfamily._rules.summary import HEADINGS, summarize

project = "spiderfamily"
copyright = "2026, the spiderfamily developers"
release = sf.__version__

extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
exclude_patterns = ["_build", "_generated/games.md"]
html_theme = "furo"
default_role = "py:obj"
autodoc_member_order = "bysource"
napoleon_use_ivar = True
myst_heading_anchors = 2

nb_execution_mode = "force"
nb_execution_in_temp = True
nb_execution_raise_on_error = True
nb_execution_timeout = 180
nb_output_stderr = "remove"  # progress bars
# The site has no kernel, so a table shows its still picture.
nb_mime_priority_overrides = [("html", "application/vnd.jupyter.widget-view+json", None)]
nb_ipywidgets_js = {}

_here = Path(__file__).parent
_generated = _here / "_generated"
_generated.mkdir(exist_ok=True)
for _notebook in (_here.parent / "examples").glob("*.ipynb"):
    shutil.copy2(_notebook, _generated)
_rows = [HEADINGS, ["---"] * len(HEADINGS)]
_rows += [summarize(sf.get_ruleset(name)) for name in sf.ruleset_names()]
(_generated / "games.md").write_text("".join(f"| {' | '.join(row)} |\n" for row in _rows))
