"""Survey every game in the catalogue, and write the table and chart of docs/atlas.md.

Stop it at any time: the same command goes on from the rows that it has kept.
"""

import argparse
import math
import time
from pathlib import Path
from typing import NamedTuple

import joblib
from tables import DOCS, PLAYERS, read_lines, write_lines

import spiderfamily as sf
from spiderfamily._survey.workers import start_worker

HERE = Path(__file__).parent
COLUMNS = ("game", "deals", "won", "unsolvable", "unknown", "interval", "budget")
FIRST_ROUND_SECONDS = 0.5


class Budget(NamedTuple):
    deals: int
    states: int  # for each deal
    weight: int = 1  # the game's share of the time, while time is short

    def __str__(self):
        return f"{self.deals:,} deals of {self.states:,} states"


# A share p is known to within e after 1.96² p (1 - p) / e² deals: 207,000 for Simple
# Simon and 465,000 for Wasp at 0.1%, and at most 240,000 for any game at 0.2%. Unknown
# deals widen the interval, so each budget has some to spare.
BUDGETS = {
    "scorpion": Budget(1_000_000, 3_000_000, 8),
    "easy-scorpion": Budget(1_000_000, 3_000_000, 8),
    "simple-simon": Budget(230_000, 3_000_000, 16),
    "wasp": Budget(500_000, 3_000_000, 16),
    "spider": Budget(2000, 10_000_000, 8),
    "klondike-draw-1": Budget(85_000, 10_000_000, 8),
    "klondike-draw-3": Budget(145_000, 10_000_000, 16),
    "canfield": Budget(200_000, 3_000_000, 8),
    "golf": Budget(240_000, 10_000_000, 8),
    "freecell": Budget(20_000, 3_000_000, 2),
    "yukon": Budget(100_000, 150_000, 16),  # its states are few and slow
    "russian-solitaire": Budget(50_000, 150_000, 16),
    "beleaguered-castle": Budget(40_000, 2_000_000, 16),
    "streets-and-alleys": Budget(50_000, 2_000_000, 16),
}
MODEST = Budget(2000, 500_000)
IN_PYTHON = Budget(2000, 20_000)  # for a game that the kernel cannot search


def budget_of(game):
    rules = sf.get_ruleset(game)
    if sf.solve(rules, rules.deal(1), state_limit=1).engine == "python":
        return IN_PYTHON
    return BUDGETS.get(game, MODEST)


def rows_file(folder, game, budget):
    return folder / f"{game}-{budget.states}-states.csv"


def advance(game, budget, folder, done, seconds):
    """Add deals to the `done` for about so many CPU seconds. Give the time and survey."""
    started = time.process_time()

    def deals():
        yield from range(1, done + 1)
        for deal in range(done + 1, budget.deals + 1):
            yield deal
            if time.process_time() - started >= seconds:
                return

    found = sf.survey(
        sf.get_ruleset(game),
        deals(),
        path=rows_file(folder, game, budget),
        state_limit=budget.states,
        jobs=1,
        progress=False,
    )
    return game, time.process_time() - started, found


def load(folder, budgets):
    files = {game: rows_file(folder, game, budget) for game, budget in budgets.items()}
    begun = [game for game, file in files.items() if file.exists() and file.stat().st_size]
    return {game: sf.load_survey(files[game]) for game in begun}


def write_table(table, surveys, budgets):
    """A game keeps its old line until a survey replaces it with as many deals or more."""
    lines = read_lines(table)
    for game, found in surveys.items():
        if found.total >= int(lines.get(game, {"deals": 1})["deals"]):
            digits = 1 if found.total < 20_000 else 2
            interval = " to ".join(f"{end:.{digits}%}" for end in found.interval)
            counts = found.total, found.solved, found.unsolvable, found.unknown
            cells = game, *counts, interval, budgets[game]
            lines[game] = dict(zip(COLUMNS, cells, strict=True))
    if lines:
        write_lines(table, [lines[game] for game in sf.ruleset_names() if game in lines])


def draw(table):
    """Each game's interval as a bar, with a dot for what `BestPlayer` wins."""
    import matplotlib.pyplot as plt

    def ends(line):
        return [float(end.strip("%")) for end in line["interval"].split(" to ")]

    plt.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "spiderfamily", "font.size": 8}
    bars = {game: ends(line) for game, line in read_lines(table).items()}
    games, played = sorted(bars, key=bars.get), read_lines(PLAYERS)
    figure, axes = plt.subplots(figsize=(7, 1 + len(games) / 7), layout="constrained")
    axes.barh(games, [bars[g][0] for g in games], color="#4a7fb5", label="can be won")
    widths = [bars[g][1] - bars[g][0] for g in games]
    lefts = [bars[g][0] for g in games]
    axes.barh(games, widths, left=lefts, color="#c4d7ea", label="95% interval")
    dots = {g: float(played[g]["won"].strip("%")) for g in games if g in played}
    axes.plot(dots.values(), list(dots), "o", color="#e8871e", label="won without peeking")
    axes.set(xlim=(0, 101), ylim=(-1, len(games)), xlabel="Percent of deals")
    axes.tick_params(top=True, labeltop=True)
    figure.legend(loc="outside upper center", ncols=3, frameon=False)
    figure.savefig(table.with_suffix(".svg"), metadata={"Date": None})


def run_rounds(budgets, folder, table, allowance, jobs):
    """Each round gives every unfinished game twice as much time as the one before."""
    surveys = load(folder, budgets)
    spent = dict.fromkeys(budgets, 0.0)
    due = 0.0  # seconds so far, for each unit of weight
    while True:
        done = {game: surveys[game].total if game in surveys else 0 for game in budgets}
        todo = {g: budget for g, budget in budgets.items() if done[g] < budget.deals}
        left = allowance - sum(spent.values())
        print(
            f"{sum(done.values()):,} deals, {len(todo)} games unfinished, "
            f"{sum(spent.values()):.0f} CPU seconds",
            flush=True,
        )
        write_table(table, surveys, budgets)
        if not todo or left <= 0.01 * sum(spent.values()):
            return
        weights = sum(budget.weight for budget in todo.values())
        due += min(max(due, FIRST_ROUND_SECONDS), left / weights)
        # A game that overran on a hard deal sits out until the others catch up.
        turns = [
            joblib.delayed(advance)(game, budget, folder, done[game], seconds)
            for game, budget in todo.items()
            if (seconds := due * budget.weight - spent[game]) > 0
        ]
        parallel = joblib.Parallel(n_jobs=jobs, batch_size=1, initializer=start_worker)
        for game, seconds, found in parallel(turns):
            spent[game] += seconds
            surveys[game] = found


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help="the default is every game")
    parser.add_argument(
        "--cpu-minutes",
        type=float,
        default=math.inf,
        help="stop after about this much, over all cores; 0 only writes the table",
    )
    parser.add_argument("--jobs", type=int, default=-1, help="the default is one a core")
    parser.add_argument("--rows", type=Path, default=HERE / "atlas-rows")
    parser.add_argument("--table", type=Path, default=DOCS / "atlas.csv")
    parser.add_argument("--draw", action="store_true", help="only draw the table's chart")
    options = parser.parse_args(arguments)
    if options.draw:
        draw(options.table)
        return
    games = [sf.get_ruleset(game).name for game in options.games or sf.ruleset_names()]
    budgets = {game: budget_of(game) for game in games}
    options.rows.mkdir(parents=True, exist_ok=True)
    (options.rows / ".gitignore").write_text("*\n")
    try:
        run_rounds(
            budgets, options.rows, options.table, 60 * options.cpu_minutes, options.jobs
        )
    except KeyboardInterrupt:
        write_table(options.table, load(options.rows, budgets), budgets)


if __name__ == "__main__":
    main()
