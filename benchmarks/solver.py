"""Solver CPU times as ratios to Freecell Solver's on Simple Simon, in one run.

    python benchmarks/solver.py              # deals 1 to 1000
    python benchmarks/solver.py --fresh 10   # ten sets of 1000 random twenty-digit deals

It needs fc-solve (Debian's freecell-solver-bin), and Linux for the memory figure.
Our times cover dealing, validating, searching, shortening and replaying. F covers
one fc-solve process for each deal; the time to start that many is printed first.
"""

import argparse
import contextlib
import itertools
import random
import resource
import statistics
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

from cpu_time import children_seconds
from scripted import SCRIPTED

import spiderfamily as sf
from spiderfamily.formats import format_fc_solve_board

FC_SOLVE = ["fc-solve", "-g", "simple_simon", "-l", "the-last-mohican", "-m", "-mi"]
GAMES = sf.SIMPLE_SIMON, sf.SCORPION, SCRIPTED, sf.EASY_SCORPION, sf.get_ruleset("wasp")
TURN = 50  # deals


def peer(deals, iterations):
    boards = [format_fc_solve_board(sf.SIMPLE_SIMON.deal(deal)) for deal in deals]
    start = children_seconds()
    outputs = [
        subprocess.run(
            [*FC_SOLVE, str(iterations)],
            input=board,
            capture_output=True,
            text=True,
            check=True,
        ).stdout
        for board in boards
    ]
    return children_seconds() - start, sum("is solveable" in text for text in outputs)


class Run(NamedTuple):
    seconds: float
    decided: int
    lengths: list[int]
    megabytes: float


def ours(rules, deals):
    start = time.process_time()
    results = [sf.solve(rules, rules.deal(deal), engine="native") for deal in deals]
    return Run(
        time.process_time() - start,
        sum(result.verdict is not sf.Verdict.UNKNOWN for result in results),
        [len(result.moves) for result in results if result.moves],
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000,
    )


def joined(runs):
    seconds, decided, lengths, megabytes = zip(*runs, strict=True)
    return Run(sum(seconds), sum(decided), list(itertools.chain(*lengths)), max(megabytes))


def measure(deals):
    """F, the peer's wins, and our run of each game, which has a process of its own.

    A shared machine's speed drifts, so the solvers take turns on a few deals at a time.
    """
    peer_turns, turns = [], {rules.name: [] for rules in GAMES}
    with contextlib.ExitStack() as stack:
        pools = [stack.enter_context(ProcessPoolExecutor(1)) for _ in GAMES]
        for first in range(0, len(deals), TURN):
            some = deals[first : first + TURN]
            peer_turns.append(peer(some, 150_000))
            for rules, pool in zip(GAMES, pools, strict=True):
                turns[rules.name].append(pool.submit(ours, rules, some).result())
    f, wins = map(sum, zip(*peer_turns, strict=True))
    return f, wins, {name: joined(runs) for name, runs in turns.items()}


def report(peer_times, runs):
    print("\n| Game | Decided | Won | Median set | Slowest set | Median solution | Peak |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name, sets in runs.items():
        ratios = [f / run.seconds for f, run in zip(peer_times, sets, strict=True)]
        total = joined(sets)
        cells = (
            total.decided,
            len(total.lengths),
            f"F/{statistics.median(ratios):.1f}",
            f"F/{min(ratios):.1f}",
            f"{statistics.median(total.lengths):g}",
            f"{total.megabytes:.0f} MB",
        )
        print(f"| {name} |", *(f"{cell} |" for cell in cells))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fresh", type=int, nargs="?", const=1, metavar="SETS")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    options = parser.parse_args()
    sets = [range(1, 1001)]
    if options.fresh:
        print("seed", options.seed)
        rng = random.Random(options.seed)
        sets = [
            [rng.randrange(10**19, 10**20) for _ in range(1000)]
            for _ in range(options.fresh)
        ]
    print(f"starting fc-solve 1000 times takes {peer(sets[0], 1)[0]:.1f} s")
    peer_times, runs = [], {rules.name: [] for rules in GAMES}
    for deals in sets:
        f, wins, done = measure(deals)
        peer_times.append(f)
        for name, run in done.items():
            runs[name].append(run)
        seconds = (f"{run.seconds:.2f}" for run in done.values())
        print(f"F = {f:.1f} s for {wins} wins; ours, in s:", *seconds, flush=True)
    report(peer_times, runs)


if __name__ == "__main__":
    main()
