"""The solver beyond the four main games, in CPU time, on random twenty-digit deals.

    python benchmarks/solver_family.py castles --deals 200

castles    both Castles, beside `fc-solve -l fools-gold -mi 2000000`
freecell   deals 1 to 31999, or the first so many, beside `fc-solve -l looking-glass`
lost       exhausting one lost FreeCell position, beside fc-solve
microsoft  Microsoft's first so many FreeCell deals
simon      Simple Simon at the default limits, naming the slow deals
cells      Baker's Game, Eight Off and Seahaven Towers at a second a deal
bakers     Baker's Game, beside `fc-solve -l looking-glass -mi 2000000`
klondike   both Klondikes at 5 s a deal, as multiples of F
canfield   Canfield at a second a deal, under our rules and under Solvitaire's
spider     how many four-suit deals are won in a second each
shortest   the median solution, without and with `shortest=True`
variants   games with hooks, and Yukon with cards taken back from home
losses     Simple Simon's large losses, searched again without the proof by shapes
"""

import argparse
import random
import statistics
import subprocess
import time

import attrs
import hooked
import solver
from cpu_time import CpuLimit, children_seconds, count, solve_each

import spiderfamily as sf
from spiderfamily._core.budget import Budget
from spiderfamily._solver import native, shares
from spiderfamily._solver.engines import as_searched
from spiderfamily._solver.task import Task
from spiderfamily.formats import format_fc_solve_board, parse_fc_solve_solution


def peer(rules, deals, *options):
    """Freecell Solver's verdicts and CPU time, with a process for each deal."""
    command = ["fc-solve", "-g", rules.name.replace("-", "_"), *options, "-m", "-sel"]
    start, verdicts, lengths = children_seconds(), [], []
    for deal in deals:
        board = format_fc_solve_board(rules.deal(deal))
        text = subprocess.run(command, input=board, capture_output=True, text=True).stdout
        lost = "unsolvable" if "could not solve" in text else "unknown"
        verdicts.append("solved" if "is solveable" in text else lost)
        if rules.name == "freecell" and verdicts[-1] == "solved" and not deal % 20:
            lengths.append(len(parse_fc_solve_solution(text, rules.deal(deal), rules)))
    if lengths:
        print("fc-solve's median win, in plain moves:", statistics.median(lengths))
    return verdicts, children_seconds() - start


def compare(rules, deals, seconds, *options):
    results, ours = solve_each(rules, deals, seconds)
    verdicts, theirs = peer(rules, deals, *options)
    pairs = [
        {r.verdict.value, verdict} for r, verdict in zip(results, verdicts, strict=True)
    ]
    print(
        f"{rules.name}: {len(deals) - count(results, 'unknown')} of {len(deals)} decided",
        f"in {ours:.1f} s; fc-solve {len(deals) - verdicts.count('unknown')}",
        f"in {theirs:.1f} s;",
        f"ratio {ours / theirs:.2f}; {pairs.count({'solved', 'unsolvable'})} disagree",
        flush=True,
    )
    return results


def castles(deals, _):
    for name in "beleaguered-castle", "streets-and-alleys":
        compare(sf.get_ruleset(name), deals, 10, "-l", "fools-gold", "-mi", "2000000")


def freecell(deals, _):
    deals = range(1, min(len(deals), 31999) + 1)
    results = compare(sf.get_ruleset("freecell"), deals, 60, "-l", "looking-glass")
    for deal, result in zip(deals, results, strict=True):
        if result.verdict is not sf.Verdict.SOLVED:
            print(deal, result)
    print("our median win:", median_length(results))


def lost(*_):
    """Under fc-solve's rules, by which no card comes back from a home."""
    rules = attrs.evolve(sf.get_ruleset("freecell"), homes=sf.Homes())
    ranks = "2A", "87", "K6", "Q5", "J4", "T3", "9"
    rows = [[rank + suit for rank in pair for suit in "CDHS"] for pair in ranks]
    columns = [[row[i] for row in rows if row[i:]] for i in range(8)]
    layout = sf.parse_layout("\n".join(": " + " ".join(c) for c in columns), rules)
    start, board = children_seconds(), format_fc_solve_board(layout)
    done = subprocess.run(["fc-solve", "-sel"], input=board, capture_output=True, text=True)
    print(f"fc-solve, {children_seconds() - start:.1f} s:", *done.stdout.split())
    start = time.process_time()
    print(sf.solve(rules, layout), f"in {time.process_time() - start:.1f} CPU s")


def microsoft(deals, _):
    start = time.process_time()
    for number in range(1, len(deals) + 1):
        if (result := sf.solve(sf.Game("freecell", f"ms{number}"))).verdict != "solved":
            print(number, result, flush=True)
    print(f"all others are won, in {time.process_time() - start:.0f} s")


def simon(deals, _):
    start, unknown = time.process_time(), 0
    for deal in deals:
        result = sf.solve(sf.SIMPLE_SIMON, sf.SIMPLE_SIMON.deal(deal))
        unknown += result.verdict == "unknown"
        if result.seconds > 2:
            print(deal, result, flush=True)
    print(f"{unknown} of {len(deals)} unknown, in {time.process_time() - start:.0f} s")


def cells(deals, _):
    for name in "bakers-game", "eight-off", "seahaven-towers":
        results, _ = solve_each(sf.get_ruleset(name), deals, 1)
        print(f"{name}: {len(deals) - count(results, 'unknown')} of {len(deals)} decided")


def bakers(deals, _):
    compare(
        sf.get_ruleset("bakers-game"), deals, 1, "-l", "looking-glass", "-mi", "2000000"
    )


def klondike(deals, _):
    f, _ = solver.peer(range(1, 1001), 150_000)
    for name in "klondike-draw-3", "klondike-draw-1":
        results, seconds = solve_each(sf.get_ruleset(name), deals, 5)
        print(
            f"{name}: {count(results, 'solved')} won, {count(results, 'unknown')} unknown;",
            f"{1000 * seconds / len(deals) / f:.2f} F for 1,000, where F is {f:.1f} s",
        )


def canfield(deals, _):
    """In Solvitaire part of a run may move, and no card goes on one of the base rank."""
    ours, link = sf.get_ruleset("canfield"), sf.Link.ALTERNATE_COLOR
    results = {"ours": solve_each(ours, deals, 1)[0], "Solvitaire's": []}
    for deal in deals:
        rules, layout = as_searched(ours, ours.deal(deal))  # where the base rank is the ace
        theirs = attrs.evolve(rules, build=link, lift=link, lift_whole=False)
        results["Solvitaire's"].append(sf.solve(theirs, layout, cancel=CpuLimit(1)))
    for name, found in results.items():
        print(f"{name}: {count(found, 'solved')} won, {count(found, 'unknown')} unknown")


def median_length(results):
    return statistics.median(len(result.moves) for result in results if result.moves)


def spider(deals, _):
    results, seconds = solve_each(sf.get_ruleset("spider"), deals, 1)
    won = count(results, "solved")
    print(f"{won} of {len(deals)} won in {seconds:.0f} s; median {median_length(results)}")


def shortest(deals, _):
    for name, seconds in ("spider", 5), ("simple-simon", 1), ("scorpion", 1):
        rules = sf.get_ruleset(name)
        some = [sf.find_winnable_deal(rules, d) if name == "scorpion" else d for d in deals]
        first, _ = solve_each(rules, some, seconds)
        short, _ = solve_each(rules, some, seconds, shortest=True)
        print(
            f"{name}, {seconds} s: from {median_length(first)} to {median_length(short)};",
            f"{sum(r.proved_shortest for r in short)} of {count(short, 'solved')} proved",
            flush=True,
        )


def variants(deals, _):
    back = sf.Homes(take_back=True)
    for rules, limit, some in (
        (attrs.evolve(sf.get_ruleset("yukon"), homes=back), 1, deals),
        (hooked.SHORT_WASP, 0.3, deals[:200]),
        (hooked.SHORT_WASP_AS_DATA, 0.3, deals[:200]),
        (hooked.HOOKED_GOLF, 2, deals[:200]),
    ):
        decided = len(some) - count(solve_each(rules, some, limit)[0], "unknown")
        print(
            f"{rules.name}: {decided} of {len(some)} decided in {limit} s each", flush=True
        )


def losses(_, options):
    """The losses are spread evenly over those, by size, that outlasted the first try."""
    rules = sf.SIMPLE_SIMON
    first_try = shares.shares_for(rules)["first_try"]
    lost = sorted(
        (row["states"], row["deal"])
        for row in sf.load_survey(options.survey).records()
        if row["outcome"] == "unsolvable" and row["states"] > 2 * first_try
    )
    print(f"{len(lost)} large losses. Deal, states with shapes, and the outcome without:")
    only_main = {"first_try": options.states}
    native.shares_for = lambda rules: shares.shares_for(rules) | only_main
    for states, deal in lost[:: max(1, len(lost) // options.losses)]:
        task = Task(
            rules, rules.deal(deal), frozenset({"symmetry"}), Budget(options.states)
        )
        print(deal, states, native.search(task).outcome, task.budget.spent, flush=True)


def main():
    works = castles, freecell, lost, microsoft, bakers, klondike, spider, shortest
    works = {
        work.__name__: work for work in (*works, simon, cells, canfield, variants, losses)
    }
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("work", choices=works)
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--survey", help="for losses: a survey file of Simple Simon")
    parser.add_argument("--losses", type=int, default=300, help="to search again")
    parser.add_argument("--states", type=int, default=10**7, help="for each of those")
    options = parser.parse_args()
    print("seed", options.seed)
    rng = random.Random(options.seed)
    deals = [rng.randrange(10**19, 10**20) for _ in range(options.deals)]
    works[options.work](deals, options)


if __name__ == "__main__":
    main()
