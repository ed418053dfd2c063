"""Games that the player plays by itself, kept as examples to learn from."""

from typing import NamedTuple

import torch

from spiderfamily._kernel.player.planner import FEATURE_COUNT
from spiderfamily.players._planner.native import WON, new_planner


class Examples(NamedTuple):
    """Positions that plans aimed for, or passed on their way, in whole games."""

    counts: torch.Tensor  # of each feature
    scores: torch.Tensor  # the plain ones
    following: torch.Tensor  # the example that the next plan aimed for, or -1
    results: torch.Tensor  # of the game


def play_game(planner, rules, states, consolation, rng):
    """Returns the result, and for each plan the position aimed for and any passed.

    A win counts 1. A loss counts up to `consolation` for the cards that were shown, which
    gives a weak player something to learn from.
    """
    layout = rules.deal(rng.randrange(10**9, 10**12))
    hidden = [card for pile in layout.piles for card in pile.face_down]
    unseen = [card._index for card in (*hidden, *layout.stock)]
    rng.shuffle(unseen)
    cards, steps = bytes(unseen), []
    planner.set_position(layout.view(), cards)
    while planner.search(states, 4 * states):
        ((moves, _, estimate),) = planner.plans(1)
        if estimate == WON:
            return 1, steps
        passed = planner.features(rng.random()) if rng.random() < 0.3 else None
        steps.append([planner.features(), passed] if passed else [planner.features()])
        cards = cards[planner.play(moves, cards) :]
    return consolation * max(0, 1 - len(cards) / len(hidden)) ** 2, steps


def play_games(games, style, numbers, stage, size, rng):
    """Play the games in turn until there are `size` examples. Also says which were won."""
    planners = {rules: new_planner(rules, style, numbers) for rules in games}
    rows, outcomes = [], []
    while len(rows) < size:
        for rules in games:
            result, steps = play_game(
                planners[rules], rules, stage.states, stage.consolation, rng
            )
            outcomes.append((rules.name, result == 1))
            for step in steps:
                following = -1 if step is steps[-1] else len(rows) + len(step)
                rows += [(*position, following, float(result)) for position in step]
    counts, *columns = zip(*rows, strict=True)
    joined = torch.frombuffer(bytearray().join(counts), dtype=torch.uint8)
    return Examples(joined.view(-1, FEATURE_COUNT), *map(torch.tensor, columns)), outcomes
