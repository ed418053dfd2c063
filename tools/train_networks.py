"""Train the networks that ship, and put them in the package.

    python tools/train_networks.py [GAME ...] [--jobs 4]

Checkpoints are kept in build/networks, so the same command goes on after a stop.
The package must be installed from this checkout, with pip install -e.
"""

import argparse
import shutil
from pathlib import Path

from spiderfamily.players import train
from spiderfamily.players._planner.networks import shipped_network

PROJECT = Path(__file__).parents[1]
SHIPPED = PROJECT / "src/spiderfamily/players/_planner/weights"
# CPU minutes for each run. The first starts afresh, and each other from the one before.
MINUTES = {
    "spider": [90],
    "spider-2-suits": [52, 60],
    "spider-1-suit": [55],
    "spiderette": [15],
    "klondike-draw-3": [20],
    "klondike-draw-1": [10],
    "casino-klondike": [5],
    "vegas-klondike": [5],
    "westcliff": [18],
    "canfield": [15],
    "yukon": [46, 65],
    "scorpion": [22, 60],
    "wasp": [4],
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=MINUTES)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    (folder := PROJECT / "build/networks").mkdir(parents=True, exist_ok=True)
    for name in options.games:
        for run, minutes in enumerate(MINUTES[name]):
            file = folder / f"{name}-{run}.weights"
            how = {"minutes": minutes, "jobs": options.jobs, "afresh": not run, "seed": run}
            print(name, train(name, file, **how))
            shutil.copy(file, SHIPPED / f"{name}.weights")
            shipped_network.cache_clear()


if __name__ == "__main__":
    main()
