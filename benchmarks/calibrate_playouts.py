"""Calibrate the win chances of the games that have no network of their own.

    python benchmarks/calibrate_playouts.py [--deals 16] [--fit]

`BestPlayer` plays fresh deals of each, and a few positions of each deal are given a chance.
The check splits the games in two, and tests each half with weights that were fitted to the
other, so it also shows what to expect in a variant. The same command goes on after a stop.
"""

import argparse
import json
import random
from pathlib import Path

import numpy as np
from calibrate import DOTS, PLAYED_OUT, dots_of, draw, publish_dots
from scipy import optimize, special

import spiderfamily as sf
from spiderfamily._coach import chances, playouts
from spiderfamily.players import BestPlayer, play_out

HERE = Path(__file__).parent
WEIGHTS = HERE.parent / "src/spiderfamily/_coach/playouts.json"
SEED = 20302
POSITIONS = 6  # about so many of a deal that is won


def tally_at(rules, view, **options):
    """What `win_chance` plays out, or None if it has a better answer."""
    tallies = []

    def watched(*arguments):
        tallies.append(playouts.play_guesses(*arguments))
        return tallies[-1]

    chances.play_guesses = watched
    sf.win_chance(rules, view, **options)
    return tallies[0] if tallies else None


def games_played_out():
    for rules in map(sf.get_ruleset, sf.ruleset_names()):
        views = (rules.deal(deal).view() for deal in range(1, 6))
        if type(rules) is sf.Ruleset and any(
            tally_at(rules, view, state_limit=5000) for view in views
        ):
            yield rules


def play(rules, number):
    """Whether a position is asked about does not depend on how the game goes on."""
    rng = random.Random(f"{SEED} {rules.name} {number}")
    layout = rules.deal(rng.randrange(10**19, 10**20))
    game = play_out(rules, layout, BestPlayer(), max_moves=10_000)
    views = {step.before.view().hidden: step.before.view() for step in game.history[::-1]}
    asked = [view for view in views.values() if rng.random() < POSITIONS / max(views)]
    rows = [[v.hidden, *tally] for v in asked if (tally := tally_at(rules, v))]
    return {"game": rules.name, "won": game.status == "won", "rows": rows}


def played(deals, file):
    file.touch()
    games = list(map(json.loads, file.read_text().splitlines()))
    rulesets = list(games_played_out())
    wanted = [(rules, number) for number in range(deals) for rules in rulesets]
    for rules, number in wanted[len(games) :]:
        games.append(play(rules, number))
        with file.open("a") as lines:
            print(json.dumps(games[-1]), file=lines)
    return games


def positions(games):
    """Each with its game's number, its kind of game, and its tally."""
    for number, game in enumerate(games):
        kind = playouts.kind_of_game(sf.get_ruleset(game["game"]))
        for _, *tally in game["rows"]:
            yield number, kind, playouts.Tally(*tally)


def chances_of(weights, tallies):
    odds = np.array(list(map(playouts.signals, tallies))) @ weights
    return np.array([tally.open_share for tally in tallies]) * special.expit(odds)


def fitted(games, kind):
    """The likeliest weights, drawn a little to the quick player's own odds."""
    rows = [(t, games[n]["won"]) for n, its_kind, t in positions(games) if its_kind == kind]
    (tallies, won), usual = zip(*rows, strict=True), np.array([0, 1, 0])

    def surprise(weights):
        chance = chances_of(weights, tallies).clip(1e-9, 1 - 1e-9)
        pull = np.sum((weights - usual) ** 2)
        return pull - np.log(np.where(won, chance, 1 - chance)).sum()

    return optimize.minimize(surprise, usual).x


def checked(games, kinds):
    """For each position: a chance from other games' weights, the result, and its deal."""
    names = list(dict.fromkeys(game["game"] for game in games))
    for half in names[::2], names[1::2]:
        others = [game for game in games if game["game"] not in half]
        weights = {kind: fitted(others, kind) for kind in kinds}
        for number, kind, tally in positions(games):
            if games[number]["game"] in half:
                yield chances_of(weights[kind], [tally])[0], games[number]["won"], number


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=16)
    parser.add_argument("--keep", type=Path, default=HERE / "played")
    parser.add_argument("--fit", action="store_true")
    options = parser.parse_args()
    options.keep.mkdir(exist_ok=True)
    games = played(options.deals, options.keep / "playouts.jsonl")
    kinds = sorted({kind for _, kind, _ in positions(games)})
    dots = list(dots_of(*map(np.array, zip(*checked(games, kinds), strict=True))))
    names = {game["game"] for game in games if game["rows"]}
    print(f"{sum(game['game'] in names for game in games)} deals of {len(names)} games")
    for chance, share, margin in dots:
        print(f"    given {chance:.1%}, won {share:.1%} ± {margin:.1%}")
    if options.fit:
        weights = {kind: fitted(games, kind).round(3).tolist() for kind in kinds}
        WEIGHTS.write_text(json.dumps(weights) + "\n")
        draw(publish_dots({PLAYED_OUT: dots}), DOTS.with_suffix(".svg"))


if __name__ == "__main__":
    main()
