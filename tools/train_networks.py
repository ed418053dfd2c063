"""Train the networks that ship, and put them in the package.

    python tools/train_networks.py [GAME ...]

Checkpoints are kept in build/networks, so the same command goes on after a stop.
"""

import shutil
import sys
from pathlib import Path

from spiderfamily.players import train

PROJECT = Path(__file__).parents[1]
MINUTES = {
    "spider": 90,
    "spider-2-suits": 52,
    "spider-1-suit": 55,
    "spiderette": 15,
    "klondike-draw-3": 20,
    "klondike-draw-1": 10,
    "casino-klondike": 5,
    "vegas-klondike": 5,
    "westcliff": 18,
    "canfield": 15,
    "yukon": 46,
    "scorpion": 22,
    "wasp": 4,
}

if __name__ == "__main__":
    (folder := PROJECT / "build/networks").mkdir(parents=True, exist_ok=True)
    for name in sys.argv[1:] or MINUTES:
        train(name, file := folder / f"{name}.weights", minutes=MINUTES[name])
        shutil.copy(file, PROJECT / "src/spiderfamily/players/_planner/weights")
