"""The tables of results that the manual shows."""

import csv
import io
from pathlib import Path

from spiderfamily._core.files import write_text
from spiderfamily._core.intervals import share_bound

DOCS = Path(__file__).parents[1] / "docs"
PLAYERS = DOCS / "players.csv"


def read_lines(table):
    """A table's lines, by their games."""
    lines = table.read_text("utf-8").splitlines() if table.exists() else []
    return {line["game"]: line for line in csv.DictReader(lines)}


def write_lines(table, lines):
    """A run that is stopped meanwhile leaves the old table whole."""
    writer = csv.DictWriter(text := io.StringIO(), lines[0], lineterminator="\n")
    writer.writeheader()
    writer.writerows(lines)
    write_text(table, text.getvalue())


def publish_play(game, won, deals, seconds):
    """Put one result of `BestPlayer` in the manual."""
    low, high = (share_bound(won, deals, side) for side in (-1, 1))
    lines = read_lines(PLAYERS)
    lines[game] = {
        "game": game,
        "deals": deals,
        "won": f"{won / deals:.1%}",
        "interval": f"{low:.1%} to {high:.1%}",
        "seconds a game": f"{seconds:.1f}",
    }
    write_lines(PLAYERS, list(lines.values()))
