"""For each game of the catalogue, how many of deals 1 to 20 are decided in 5 s each."""

import sys

import spiderfamily as sf

print("| Game | Decided | Won | Lost | Seconds in all |\n|---|--:|--:|--:|--:|")
for name in sys.argv[1:] or sf.ruleset_names():
    rules = sf.get_ruleset(name)
    found = sf.survey(rules, range(1, 21), jobs=1, time_limit=5, progress=False)
    seconds = sum(row["seconds"] for row in found.records())
    cells = found.total - found.unknown, found.solved, found.unsolvable, f"{seconds:.2f}"
    print(f"| {name} |", *(f"{cell} |" for cell in cells), flush=True)
