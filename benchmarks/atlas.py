"""Survey every game in the catalogue, and write the table and chart of docs/atlas.md.

Stop it at any time: the same command goes on from the counts in the table.
"""

import argparse
import itertools
import math
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import joblib
from tables import DOCS, PLAYERS, read_lines, write_lines

import spiderfamily as sf
from spiderfamily._core.budget import Budget
from spiderfamily._core.processes import start_worker
from spiderfamily._rules.proofs import proofs_for
from spiderfamily._solver.engines import as_searched, choose_engine, run
from spiderfamily._solver.task import DEFAULT_MEMORY, Task
from spiderfamily._survey.result import from_counts

OUTCOMES = ("won", "unsolvable", "unknown")
TURN_SECONDS = 5


class Size(NamedTuple):
    deals: int
    states: int  # for each deal
    memory: int = DEFAULT_MEMORY


# A share p is known to within e after 1.96² p (1 - p) / e² deals: 207,000 for Simple
# Simon and 465,000 for Wasp at 0.1%, and at most 240,000 for any game at 0.2%. Unknown
# deals widen the interval, so each size has some to spare.
SIZES = {
    "scorpion": Size(1_000_000, 3_000_000),
    "easy-scorpion": Size(1_000_000, 3_000_000),
    "simple-simon": Size(230_000, 3_000_000),
    "wasp": Size(500_000, 3_000_000),
    "spider": Size(2000, 10_000_000),
    "klondike-draw-1": Size(85_000, 10_000_000),
    "klondike-draw-3": Size(145_000, 10_000_000),
    "canfield": Size(160_000, 15_000_000, 2_000_000_000),
    "golf": Size(240_000, 10_000_000),
    "freecell": Size(20_000, 3_000_000),
    "yukon": Size(160_000, 150_000),  # its states are few and slow
    "russian-solitaire": Size(65_000, 150_000),
    "beleaguered-castle": Size(40_000, 2_000_000),
    "streets-and-alleys": Size(50_000, 2_000_000),
}
NEED_MORE = [  # states, since the modest limit leaves about 2% or more unknown
    *("grandmothers-game", "spiderette", "mrs-mop", "three-blind-mice", "how-they-run"),
    *("rouge-et-noir", "vegas-klondike", "whitehead", "easthaven"),
    *("triple-scorpion", "will-o-the-wisp", "scorpion-head", "spidike", "spider-4-decks"),
    *("double-scorpion", "rachel", "agnes-sorel"),
]
SIZES |= dict.fromkeys(NEED_MORE, Size(2000, 3_000_000))
SIZES |= dict.fromkeys(("lily", "fechters-game", "gypsy"), Size(2000, 20_000_000))
SIZES["bebop"] = Size(2000, 60_000)
SIZES["alaska"] = Size(2000, 200_000)  # its states are slow
MODEST = Size(2000, 500_000)
UNDER_HOOKS = Size(2000, 20_000)  # where each state is asked about in Python


def size_of(game):
    is_hooked = choose_engine(sf.get_ruleset(game)) == "python"
    return SIZES.get(game, UNDER_HOOKS if is_hooked else MODEST)


def outcome_of(rules, deal, size):
    """As `sf.solve` would, but without the time that goes into making a win short."""
    searched, layout = as_searched(rules, rules.deal(deal))
    budget = Budget(size.states)
    task = Task(searched, layout, proofs_for(searched), budget, size.memory, shorten=False)
    outcome = run(choose_engine(rules), task).outcome
    return {"solved": "won", "unsolvable": "unsolvable"}.get(outcome, "unknown")


def advance(game, size, done, seconds):
    """Count the outcomes of the deals after `done`, for about so many CPU seconds."""
    rules, counts, started = sf.get_ruleset(game), Counter(), time.process_time()
    for deal in range(done + 1, size.deals + 1):
        counts[outcome_of(rules, deal, size)] += 1
        if time.process_time() - started >= seconds:
            break
    return game, time.process_time() - started, counts


def counts_in(table, game, size):
    """A line that was surveyed with another limit on states counts for nothing."""
    line = read_lines(table).get(game)
    if line is None or line["states a deal"] != f"{size.states:,}":
        return Counter()
    return Counter({outcome: int(line[outcome]) for outcome in OUTCOMES})


def publish(table, game, counts, size):
    deals = counts.total()
    ends = from_counts(game, counts, rows=tuple, has_solutions=False).interval
    lines = read_lines(table)
    lines[game] = {
        "game": game,
        "deals": deals,
        **{outcome: counts[outcome] for outcome in OUTCOMES},
        "interval": " to ".join(f"{end:.{1 if deals < 20_000 else 2}%}" for end in ends),
        "states a deal": f"{size.states:,}",
    }
    write_lines(table, [lines[name] for name in sf.ruleset_names() if name in lines])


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


def run_rounds(sizes, table, allowance, jobs):
    """Each round gives every unfinished game a turn."""
    counts = {game: counts_in(table, game, size) for game, size in sizes.items()}
    parallel = joblib.Parallel(
        n_jobs=jobs, batch_size=1, initializer=start_worker, return_as="generator"
    )
    spent = 0
    for number in itertools.count(1):
        todo = [game for game in sizes if counts[game].total() < sizes[game].deals]
        if not todo or spent >= allowance:
            return
        print(f"Round {number}: {len(todo)} games, after {spent:.0f} s", flush=True)
        turn = min(TURN_SECONDS, (allowance - spent) / len(todo))
        for game, seconds, more in parallel(
            joblib.delayed(advance)(game, sizes[game], counts[game].total(), turn)
            for game in todo
        ):
            spent += seconds
            counts[game].update(more)
            publish(table, game, counts[game], sizes[game])


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help="the default is every game")
    parser.add_argument(
        "--cpu-minutes",
        type=float,
        default=math.inf,
        help="stop after about this much, over all cores",
    )
    parser.add_argument("--jobs", type=int, default=-1, help="the default is one a core")
    parser.add_argument("--table", type=Path, default=DOCS / "atlas.csv")
    parser.add_argument("--draw", action="store_true", help="only draw the table's chart")
    options = parser.parse_args(arguments)
    if options.draw:
        draw(options.table)
        return
    games = [sf.get_ruleset(game).name for game in options.games or sf.ruleset_names()]
    sizes = {game: size_of(game) for game in games}
    run_rounds(sizes, options.table, 60 * options.cpu_minutes, options.jobs)


if __name__ == "__main__":
    main()
