"""Whether grades predict a player that had no part in making them, and the time to find
one.

    python benchmarks/difficulty.py [GAME ...] [--deals 300]
    python benchmarks/difficulty.py --fit

--fit instead measures where each game's thirds part, and writes that into the package.
"""

import argparse
import json
import random
import statistics
import time
from pathlib import Path

import spiderfamily as sf
from spiderfamily._core.budget import Budget
from spiderfamily._rules.digest import rules_digest
from spiderfamily._survey.ease import measured_cuts
from spiderfamily.players import BestPlayer, SamplingPlayer, StrategyPlayer

CUTS = Path(__file__).parents[1] / "src/spiderfamily/_survey/cuts.json"
# For each game, a player that wins some deals and loses some.
PLAYERS = {
    "scorpion": StrategyPlayer(),
    "simple-simon": StrategyPlayer(),
    "spider": BestPlayer(seed=1, state_limit=1000),
    "spider-2-suits": BestPlayer(seed=1, state_limit=50),
    "spider-1-suit": StrategyPlayer(),
    "klondike-draw-1": StrategyPlayer(),
    "klondike-draw-3": StrategyPlayer(),
    "freecell": SamplingPlayer(state_limit=900),
    "yukon": StrategyPlayer(),
    "golf": BestPlayer(),  # which plays Golf by its odds, as no grader does
}


def fit(names):
    for name in names or sf.ruleset_names():
        rules = sf.get_ruleset(name)
        if type(rules) is sf.Ruleset:
            cuts = measured_cuts(rules, Budget(), 400 if name in PLAYERS else 60)
            games = json.loads(CUTS.read_text())
            games[name] = {"digest": rules_digest(rules), "cuts": cuts}
            lines = (f'  "{n}": {json.dumps(games[n])}' for n in sorted(games))
            CUTS.write_text("{\n" + ",\n".join(lines) + "\n}\n")
            print(name, cuts, flush=True)


def seconds_to_find(name, grade, start):
    began = time.process_time()
    assert sf.find_deal(name, grade, start)
    return time.process_time() - began


def check(name, count, seed):
    rng, graded = random.Random(seed), {grade: [] for grade in sf.Difficulty}
    while sum(map(len, graded.values())) < count:
        if grade := sf.grade_deal(name, deal := rng.randrange(10**19, 10**20)):
            graded[grade].append(deal)
    cells, player = [], PLAYERS.get(name, StrategyPlayer())
    for deals in graded.values():
        found = sf.survey(name, deals, player=player, jobs=1, progress=False)
        cells.append(f"{found.solved / max(found.total, 1):.0%} of {found.total}")
    starts = [(grade, rng.randrange(10**18)) for grade in graded for _ in range(5)]
    seconds = statistics.mean(seconds_to_find(name, *start) for start in starts)
    print(f"| {name} | {player} | {' | '.join(cells)} | {seconds:.1f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*")
    parser.add_argument("--deals", type=int, default=300, help="that can be won")
    parser.add_argument("--seed", type=int, default=20302)
    parser.add_argument("--fit", action="store_true")
    options = parser.parse_args()
    if options.fit:
        fit(options.games)
        return
    print("| Game | Player | Easy | Medium | Hard | Seconds to find a deal |")
    for name in options.games or PLAYERS:
        check(name, options.deals, options.seed)


if __name__ == "__main__":
    main()
