"""Play `BestPlayer` on fresh deals, to measure it and to calibrate its win chances.

    python benchmarks/calibrate.py [GAME ...] [--deals 1000] [--fit]

Games are kept in benchmarks/played, so the same command goes on after a stop. The check
splits them in two, and tests each half with weights that were fitted to the other.
--fit writes the weights into the package, and the results and their plot into the manual.
It uses every game that has been kept, so a slow game may be given fewer deals than others.
"""

import argparse
import csv
import json
import random
import statistics
import time
from pathlib import Path

import numpy as np
from tables import DOCS, publish_play, write_lines

import spiderfamily as sf
from spiderfamily._core.intervals import share_bound
from spiderfamily.players import BestPlayer, _best, play_out
from spiderfamily.players._planner.calibration import signals
from spiderfamily.players._planner.planning import best_plans

HERE = Path(__file__).parent
WEIGHTS = HERE.parent / "src/spiderfamily/players/_planner/weights/calibration.json"
DOTS = DOCS / "calibration.csv"  # in percent
GAMES = [
    *("spider", "spider-2-suits", "spider-1-suit", "klondike-draw-1", "klondike-draw-3"),
    *("yukon", "scorpion", "easy-scorpion", "golf", "canfield", "spiderette"),
    *("wasp", "casino-klondike", "vegas-klondike"),
]
PLAYED_OUT = "games without a network"  # which calibrate_playouts.py measures
SEED = 20301
FEWEST_GAMES = 30  # that a fifth of the range must rest on, to be shown


def play(rules, deal):
    """One game, with what each chance that is not proved would be worked out from."""
    rows, slowest = [], 0

    def watched(rules, view, *others, **options):
        nonlocal slowest
        began = time.process_time()
        plans = best_plans(rules, view, *others, **options)
        slowest = max(slowest, time.process_time() - began)
        is_open = plans and not plans[0].wins and plans[0].estimate is not None
        if is_open and view.hidden > 1 and not sf.find_deadlock(rules, view):
            rows.append([round(x, 3) for x in signals(rules, view, plans[0])])
        return plans

    _best.best_plans, start = watched, time.process_time()
    won = play_out(rules, rules.deal(deal), BestPlayer()).status == "won"
    seconds = time.process_time() - start
    winnable = won or sf.solve(sf.Game(rules, deal), state_limit=1).verdict != "unsolvable"
    if winnable and not won and "scorpion" in rules.name:
        winnable = sf.solve(sf.Game(rules, deal)).verdict == "solved"
    about = {"won": won, "winnable": winnable, "seconds": seconds, "slowest": slowest}
    return about | {"rows": rows}


def played(name, count, folder):
    file, rules = folder / f"{name}.jsonl", sf.get_ruleset(name)
    file.touch()
    games = list(map(json.loads, file.read_text().splitlines()))
    rng = random.Random(f"{SEED} {name}")
    deals = [rng.randrange(10**19, 10**20) for _ in range(count)]
    for deal in deals[len(games) :]:
        games.append(play(rules, deal))
        with file.open("a") as lines:
            print(json.dumps(games[-1]), file=lines)
    return games


def table_of(games):
    """For each position: its signals, whether its game was won, and which game that was."""
    rows = [(row, g["won"], n) for n, g in enumerate(games) for row in g["rows"]]
    return map(np.array, zip(*rows, strict=True))


def chances(weights, rows):
    return 1 / (1 + np.exp(-rows @ weights))


def fitted(games):
    """Logistic regression by Newton's method, drawn a little to the network's estimate."""
    rows, won, _ = table_of(games)
    usual, pull = np.eye(rows.shape[1])[1], 20 * np.eye(rows.shape[1])
    weights = np.zeros_like(usual)
    for _ in range(30):
        chance = chances(weights, rows)
        slope = rows.T @ (chance - won) + pull @ (weights - usual)
        weights -= np.linalg.solve((rows.T * chance * (1 - chance)) @ rows + pull, slope)
    return weights


def fifths(games):
    halves, parts = (games[::2], games[1::2]), []
    for half, (fit, check) in enumerate((halves, halves[::-1])):
        rows, won, numbers = table_of(check)
        parts.append((chances(fitted(fit), rows), won, 2 * numbers + half))
    return dots_of(*map(np.concatenate, zip(*parts, strict=True)))


def dots_of(chance, won, numbers):
    """For each fifth of the range: the mean chance, the share won, and its 95% margin."""
    for fifth in range(5):
        inside = np.minimum(chance * 5, 4).astype(int) == fifth
        if len(set(numbers[inside])) >= FEWEST_GAMES:
            share = won[inside].mean()
            by_game = np.bincount(numbers[inside], won[inside] - share)  # they go together
            yield (
                chance[inside].mean(),
                share,
                1.96 * np.hypot.reduce(by_game) / inside.sum(),
            )


def report(name, games):
    counted = [game for game in games if game["winnable"] or "scorpion" not in name]
    won, count = sum(game["won"] for game in counted), len(counted)
    low, high = (share_bound(won, count, side) for side in (-1, 1))
    print(
        f"{name}: {won / count:.1%} of {count} ({low:.1%} to {high:.1%}),",
        f"{statistics.mean(game['seconds'] for game in counted):.1f} s a game,",
        f"slowest choice {max(game['slowest'] for game in games):.2f} s",
    )
    for chance, share, margin in fifths(games):
        print(f"    given {chance:.1%}, won {share:.1%} ± {margin:.1%}", flush=True)


def publish_dots(by_game):
    """Replace these games' dots, and give those of every game."""
    kept = csv.DictReader(DOTS.read_text("utf-8").splitlines())
    dots = [dot for dot in kept if dot["game"] not in by_game]
    for name, own in by_game.items():
        for fifth in own:
            given, won, margin = (f"{100 * share:.1f}" for share in fifth)
            dots.append({"game": name, "given": given, "won": won, "margin": margin})
    write_lines(DOTS, sorted(dots, key=lambda dot: dot["game"]))
    return dots


def draw(dots, path):
    import matplotlib.pyplot as plt

    plt.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "spiderfamily"}
    size = {"figsize": (7.5, 11), "sharex": True, "sharey": True, "layout": "constrained"}
    names = [*GAMES, PLAYED_OUT]
    figure, panels = plt.subplots(-(-len(names) // 3), 3, **size)
    for axes in panels.flat[len(names) :]:
        axes.remove()
    for axes, name in zip(panels.flat, names, strict=False):
        own = [dot for dot in dots if dot["game"] == name]
        columns = ([float(dot[key]) for dot in own] for key in ("given", "won", "margin"))
        axes.fill_between([0, 100], [-5, 95], [5, 105], color="#ddd")
        axes.errorbar(*columns, fmt="o", markersize=4)
        axes.set(title=name, xlim=(0, 100), ylim=(0, 100))
    figure.supxlabel("The chance that was given, in percent")
    figure.supylabel("Won, in percent")
    figure.savefig(path, metadata={"Date": None})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--keep", type=Path, default=HERE / "played")
    parser.add_argument("--fit", action="store_true")
    options = parser.parse_args()
    options.keep.mkdir(exist_ok=True)
    all_games = {name: played(name, options.deals, options.keep) for name in options.games}
    for name, games in all_games.items():
        report(name, games)
    if options.fit:
        new = {name: fitted(games).round(4).tolist() for name, games in all_games.items()}
        lines = (json.loads(WEIGHTS.read_text()) | new).items()
        text = ",\n".join(f'  "{name}": {weights}' for name, weights in lines)
        WEIGHTS.write_text(f"{{\n{text}\n}}\n")
        for name, games in all_games.items():
            seconds = statistics.mean(game["seconds"] for game in games)
            publish_play(name, sum(game["won"] for game in games), len(games), seconds)
        dots = publish_dots({name: fifths(games) for name, games in all_games.items()})
        draw(dots, DOTS.with_suffix(".svg"))


if __name__ == "__main__":
    main()
