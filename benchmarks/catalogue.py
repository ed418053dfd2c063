"""For each game, how many fresh deals are decided in so many CPU seconds."""

import argparse
import random

from cpu_time import count, solve_each

import spiderfamily as sf

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("games", nargs="*", default=sf.ruleset_names())
parser.add_argument("--deals", type=int, default=20)
parser.add_argument("--seconds", type=float, default=5, help="for each deal")
parser.add_argument("--seed", type=int, default=20304)
options = parser.parse_args()
rng = random.Random(options.seed)
deals = [rng.randrange(10**19, 10**20) for _ in range(options.deals)]

print("| Game | Decided | Won | Lost | Seconds in all |\n|---|--:|--:|--:|--:|")
for name in options.games:
    results, seconds = solve_each(sf.get_ruleset(name), deals, options.seconds)
    won, lost = count(results, "solved"), count(results, "unsolvable")
    print(f"| {name} | {won + lost} | {won} | {lost} | {seconds:.2f} |", flush=True)
