"""How often the players win fresh twenty-digit deals, and how long hints take.

With one seed, every player gets the same deals. calibrate.py plays the most popular games.
"""

import argparse
import itertools
import random
import resource
import statistics
import time
from pathlib import Path

import hooked
from tables import publish_play

import spiderfamily as sf
from spiderfamily import players

GAMES = [
    *("spider-1-suit", "spider-2-suits", "spider", "spiderette"),
    *("scorpion", "wasp", "yukon", "russian-solitaire"),
]
MOSTLY_LOST = {"scorpion", "russian-solitaire"}  # so only their winnable deals are played
MOST_MOVES = 1000
PLAYERS = {
    "best": lambda states: players.BestPlayer(state_limit=states),
    "sampling": lambda states: players.SamplingPlayer(state_limit=states),
    "strategy": lambda _: players.StrategyPlayer(),
}


def rules_named(name):
    return hooked.FOR_PLAYERS.get(name) or sf.get_ruleset(name)


def fresh_deals(rules, seed, count):
    rng = random.Random(f"{seed} {rules.name}")
    deals = (rng.randrange(10**19, 10**20) for _ in itertools.count())
    if rules.name in MOSTLY_LOST:
        deals = (deal for deal in deals if is_winnable(rules, rules.deal(deal)))
    return list(itertools.islice(deals, count))


def is_winnable(rules, layout):
    return sf.solve(rules, layout, state_limit=10**6).verdict is sf.Verdict.SOLVED


def hint_times(rules, deal):
    """Follow hints through a game."""
    game = sf.Game(rules, deal)
    while game.status == "playing" and len(game.history) < MOST_MOVES:
        start = time.process_time()
        hint = sf.hint(game)
        yield time.process_time() - start
        if hint is None:
            return
        game.take_turn(hint.plan)  # the later moves' hints would only repeat the plan


def time_hints(names, seed):
    slowest = []
    for rules in map(rules_named, names):
        (deal,) = fresh_deals(rules, seed, 1)
        times = list(hint_times(rules, deal))
        slowest.append((max(times, default=0), len(times), rules.name))
    for seconds, count, name in sorted(slowest, reverse=True)[:8]:
        print(f"{name}: {seconds:.2f} s for the slowest of {count} hints")
    kilobytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss  # on Linux
    total = sum(count for _, count, _ in slowest)
    print(f"{total} hints in {len(slowest)} games; at most {kilobytes / 1000:.0f} MB")


def measure(rules, deals, name, options):
    path = options.keep and options.keep / f"{rules.name}-{options.seed}-{name}.csv"
    player = PLAYERS[name](options.state_limit)
    if name == "best" and options.network:
        player = players.BestPlayer(
            state_limit=options.state_limit, network=options.network
        )
    is_hooked = rules in hooked.FOR_PLAYERS.values()  # then rows of older hooks are refused
    key = Path(hooked.__file__).read_text("utf-8") if is_hooked else None
    found = sf.survey(rules, deals, player=player, path=path, key=key, jobs=1)
    seconds = statistics.mean(found.columns()["seconds"])
    print(f"{found}; {seconds:.2f} s a game", flush=True)
    if name == "best" and options.publish:
        game = rules.name + ", winnable deals" * (rules.name in MOSTLY_LOST)
        publish_play(game, found.solved, found.total, seconds)
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help="the catalogue's, or hooked.py's")
    parser.add_argument("--players", nargs="+", choices=PLAYERS, default=list(PLAYERS))
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--state-limit", type=int)
    parser.add_argument("--network", help="for the best player")
    parser.add_argument("--keep", type=Path, help="a folder for the rows, to resume from")
    parser.add_argument("--publish", action="store_true", help="in the manual's table")
    parser.add_argument("--hints", action="store_true", help="time hints in every game")
    options = parser.parse_args()
    print("seed", options.seed)
    if options.hints:
        time_hints(options.games or sf.ruleset_names(), options.seed)
        return
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
    for rules in map(rules_named, options.games or GAMES):
        deals = fresh_deals(rules, options.seed, options.deals)
        surveys = {name: measure(rules, deals, name, options) for name in options.players}
        if best := surveys.pop("best", None):
            for name, other in surveys.items():
                print(f"best against {name}: {best.compare(other)}", flush=True)


if __name__ == "__main__":
    main()
