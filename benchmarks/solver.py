"""Solver times as ratios to Freecell Solver's on Simple Simon, in one run.

    python benchmarks/solver.py            # deals 1 to 1000
    python benchmarks/solver.py --fresh    # 1000 random twenty-digit deals

It needs fc-solve (Debian's freecell-solver-bin), and Linux for the memory figure.
Our times cover dealing, validating, searching, shortening and replaying. F covers
one fc-solve process for each deal; the time to start that many is printed beside it.
"""

import argparse
import random
import resource
import statistics
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor

from scripted import SCRIPTED

import spiderfamily as sf
from spiderfamily.formats import format_fc_solve_board

FC_SOLVE = ["fc-solve", "-g", "simple_simon", "-l", "the-last-mohican", "-m", "-mi"]


def peer(deals, iterations):
    boards = [format_fc_solve_board(sf.SIMPLE_SIMON.deal(deal)) for deal in deals]
    start = time.perf_counter()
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
    return time.perf_counter() - start, sum("is solveable" in text for text in outputs)


def ours(rules, deals):
    """Runs in a process of its own. A short run is repeated, and its best time kept."""
    times = []
    while sum(times) < 5:
        start = time.perf_counter()
        results = [sf.solve(rules, rules.deal(deal), engine="native") for deal in deals]
        times.append(time.perf_counter() - start)
    return min(times), results, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fresh", action="store_true")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    options = parser.parse_args()
    deals = range(1, 1001)
    if options.fresh:
        print("seed", options.seed)
        rng = random.Random(options.seed)
        deals = [rng.randrange(10**19, 10**20) for _ in deals]
    f, wins = peer(deals, 150_000)
    print(
        f"F = {f:.1f} s for {wins} wins, of which start-up is {peer(deals, 1)[0]:.1f} s\n"
    )
    print("| Game | Decided | Won | Time | Ratio | Median solution | Peak memory |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    games = sf.SIMPLE_SIMON, sf.SCORPION, SCRIPTED, sf.EASY_SCORPION, sf.get_ruleset("wasp")
    for rules in games:
        with ProcessPoolExecutor(1) as pool:
            seconds, results, megabytes = pool.submit(ours, rules, deals).result()
        lengths = [len(result.moves) for result in results if result.moves]
        decided = sum(result.verdict is not sf.Verdict.UNKNOWN for result in results)
        print(
            f"| {rules.name} | {decided} | {len(lengths)} | {seconds:.2f} s "
            f"| F/{f / seconds:.1f} | {statistics.median(lengths):g} "
            f"| {megabytes:.0f} MB |",
            flush=True,
        )


if __name__ == "__main__":
    main()
