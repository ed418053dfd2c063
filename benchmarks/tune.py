"""Fit a column of the solver's weights to some games, by an evolution strategy.

    python benchmarks/tune.py spiderette,will-o-the-wisp --seconds 300

Each generation meets new random deals, so the fit cannot learn particular ones.
It counts states and not time, so the machine's load does not matter.
"""

import argparse
import math
import random
import statistics
import time

import spiderfamily as sf
from spiderfamily._core.budget import Budget
from spiderfamily._solver import native, shares, weights
from spiderfamily._solver.engines import quick_search

PAIRS = 8
PARENTS = 6
NEVER_NEGATIVE = {
    "move",
    "split",
    "doubt",
    "same_gaps",
    "same_bases",
    "same_score",
    "same_columns",
}


def use(candidate):
    rounded = {name: round(value) for name, value in candidate.items()}
    native.weights_for = lambda rules: weights.weights_for(rules) | rounded
    native._solver.cache_clear()
    return rounded


def cost(candidate, deals, options):
    use(candidate)
    found, effort = [], []
    for deal in deals:
        found.append(quick_search(*deal, budget := Budget(options.states), shorten=True))
        failed = found[-1].outcome == "states"
        effort.append((budget.spent * (4 if failed else 1)) ** options.power)
    length = statistics.mean([len(f.moves) for f in found if f.moves] or [1000])
    return math.log(statistics.mean(effort)) / options.power + options.brevity * math.log(
        length
    )


def undecided_or_won(games, options):
    deals = []
    while len(deals) < options.deals:
        rules = games[len(deals) % len(games)]
        layout = rules.deal(random.randrange(2 * 10**6, 10**9))
        if quick_search(rules, layout, Budget(options.states)).outcome != "unsolvable":
            deals.append((rules, layout))
    return deals


def neighbours(mean, spread):
    for _ in range(PAIRS):
        step = {name: random.gauss(0, spread) * (abs(w) + 8) for name, w in mean.items()}
        for sign in (1, -1):
            near = {name: mean[name] + sign * step[name] for name in mean}
            yield near | {name: max(near[name], 0) for name in NEVER_NEGATIVE & set(near)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games")
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--deals", type=int, default=60, help="in each generation")
    parser.add_argument("--states", type=int, default=30_000, help="for each deal")
    parser.add_argument("--power", type=float, default=0.5, help="1 stresses hard deals")
    parser.add_argument(
        "--brevity", type=float, default=3, help="weight of solution length"
    )
    options = parser.parse_args()
    games = [sf.get_ruleset(name) for name in options.games.split(",")]
    only_main = {"first_try": options.states}
    native.shares_for = lambda rules: shares.shares_for(rules) | only_main
    mean = weights.weights_for(games[0])
    del mean["joins_first"]  # which is a switch
    if not mean["turn"]:
        del mean["turn"], mean["last_turn"]
    if not mean["same_columns"]:  # which takes time and memory that states do not show
        del mean["same_columns"]
    if not games[0].homes:
        mean = {name: w for name, w in mean.items() if name in weights._WEIGHTS}
    parts = [math.log((PARENTS + 0.5) / place) for place in range(1, PARENTS + 1)]
    end = time.process_time() + options.seconds
    while (left := end - time.process_time()) > 0:
        use(mean)
        deals = undecided_or_won(games, options)
        near = neighbours(mean, 0.12 + 0.18 * left / options.seconds)
        best = sorted(near, key=lambda candidate: cost(candidate, deals, options))[:PARENTS]
        mean = {
            name: sum(s * b[name] for s, b in zip(parts, best, strict=True)) / sum(parts)
            for name in mean
        }
        print(use(mean), flush=True)


if __name__ == "__main__":
    main()
