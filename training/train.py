"""Train the player's networks by self-play, and write their weights.

    pip install --group training -e .
    python training/train.py

The weights that ship are in src/spiderfamily/_player/weights, which is where they go.
"""

import argparse
import random
import zlib
from pathlib import Path

import torch
from learning import Stage, train
from network import Network

from spiderfamily.players._planner.styles import Style

WEIGHTS = Path(__file__).parents[1] / "src/spiderfamily/_player/weights"

SPIDERS = "spider " * 8 + "spider-2-suits " * 2 + "spider-1-suit " + "spiderette " * 4
SCORPIONS = "scorpion " * 3 + "wasp " + "yukon " * 2 + "russian-solitaire " * 3
RECIPES = {
    "spider": [
        # Four suits give a beginner too few wins to learn from.
        Stage(games="spider-2-suits", rounds=60, states=150, rates=(1e-3, 5e-4), memory=30),
        Stage(games=SPIDERS, rounds=180, states=350, rates=(8e-4, 4e-4)),
        # With more games behind it, a network needs less decay.
        Stage(games=SPIDERS, rounds=260, states=350, rates=(4e-4, 2e-4), decay=2),
        Stage(games=SPIDERS, rounds=260, states=500, rates=(2e-4, 3e-5), decay=1, reuse=4),
    ],
    "spider-1-suit": [
        Stage(
            games="spider-1-suit",
            rounds=130,
            states=100,
            rates=(5e-4, 1e-4),
            consolation=0.05,
        )
    ],
    "scorpion": [
        Stage(
            games=SCORPIONS, rounds=100, states=100, rates=(1e-3, 4e-4), consolation=0.15
        ),
        Stage(
            games=SCORPIONS,
            rounds=200,
            states=100,
            rates=(4e-4, 5e-5),
            consolation=0.15,
            decay=2,
        ),
    ],
}
STARTS_FROM = {"spider-1-suit": "spider"}  # the others start from nothing


def write(network, path):
    """`load_network` in _player/styles.py reads this."""
    data = network.numbers().astype("<i2").tobytes()
    path.write_bytes(zlib.compress(data[::2] + data[1::2], 9))


def main():
    parser = argparse.ArgumentParser(description="Train the player's networks.")
    parser.add_argument(
        "--only", choices=RECIPES, help="train just this one, and any that it starts from"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--into", type=Path, default=WEIGHTS, help="a folder for them")
    options = parser.parse_args()
    options.into.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)  # decayed weights would be slow to work with
    wanted = [options.only, STARTS_FROM.get(options.only)] if options.only else RECIPES
    trained = {}
    for name in (name for name in RECIPES if name in wanted):
        torch.manual_seed(options.seed)
        network, memory, rng = Network(), [], random.Random(options.seed)
        if name in STARTS_FROM:
            network.load_state_dict(trained[STARTS_FROM[name]].state_dict())
        for number, stage in enumerate(RECIPES[name]):
            print(f"{name}, stage {number + 1}", flush=True)
            is_new = number == 0 and name not in STARTS_FROM
            network = train(network, stage, Style(), memory, rng, is_new=is_new)
            write(network, options.into / f"{name}.bin")
        trained[name] = network


if __name__ == "__main__":
    main()
