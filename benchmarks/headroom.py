"""The most that better choices could add to `BestPlayer`'s wins in Scorpion.

    python benchmarks/headroom.py [--deals 200] [--jobs 2] [--keep FILE]

At each choice in a winnable deal, the player's plan and its closest rivals are played out,
on the same guesses at the hidden cards. Whichever plan does best in those playouts is taken
to be right, and what the player's own falls short by is added up over the game. The best of
several noisy results is too high on average, so the sum is an upper bound on those losses.

Another figure picks the best plan by half of the playouts, and judges it by the others.
Luck then gains nothing, so that is what such playouts would really add.
"""

import argparse
import functools
import json
import math
import random
import statistics
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from players import fresh_deals, is_winnable

import spiderfamily as sf
from spiderfamily._core.budget import Budget
from spiderfamily._core.moves import DEAL
from spiderfamily._rules.hidden_cards import fill_in, unseen_cards
from spiderfamily.players._planner.decision import Plan
from spiderfamily.players._planner.guesses import new_guesses
from spiderfamily.players._planner.lines import from_bytes
from spiderfamily.players._planner.native import Wanted, planner_for, search_for
from spiderfamily.players._planner.networks import network_for
from spiderfamily.players._planner.planning import best_plans, new_decision

RULES = sf.SCORPION
PLAYOUTS = 48
# Each round of sifting has so many guesses, and keeps so many plans of each kind.
WIDE_SEARCH, WIDE_SIFTING = (
    Wanted(states=45_000, most=600),
    ((32, 24), (600, 4), (10_000, 4)),
)
QUICK_SEARCH, QUICK_SIFTING = Wanted(states=1200, most=50), ((10, 6), (40, 2), (100, 1))
FOR_DEALING = 0.06  # the share by which a deal must be safer, to be chosen in a playout
FEW_HIDDEN = 3  # with no more than these, a winnable game is as good as won
MOST_STATES, NO_LIMIT = 2000, 2**60  # the first is for finding each winnable guess


def deals(plan):
    return plan.moves[-1] == DEAL


def safest_plans(view, search, sifting, seed, own=()):
    """Plans, each with the share of the winnable guesses that can still be won after it.

    Any of the player's `own` come first.
    """
    decision = new_decision(RULES, view, (), seed, {}, Budget(), network_for(RULES, None))
    found = search_for(decision, planner_for(decision), search)
    lines = [*(plan.moves for plan in own), *(from_bytes(plan.moves) for plan in found)]
    plans = list(map(Plan, dict.fromkeys(lines)))
    if not plans:
        return []
    guesses, rivals = (
        new_guesses(decision, plans, sifting[-1][0]),
        range(len(own), len(plans)),
    )
    for count, room in sifting:
        guesses.add(count, 0, MOST_STATES * count)
        for number in (*range(len(own)), *rivals):
            guesses.try_plan(number, math.inf, NO_LIMIT)
        rivals = sorted(rivals, key=guesses.lost)
        dealing = [number for number in rivals if deals(plans[number])]
        others = [number for number in rivals if not deals(plans[number])]
        rivals = sorted(dealing[:room] + others[:room], key=guesses.lost)
    return [
        (plans[number], 1 - guesses.lost(number) / max(len(guesses), 1))
        for number in (*range(len(own)), *rivals)
    ]


def after(layout, plan):
    return functools.reduce(RULES.apply, plan.moves, layout)


def guess_that_survives(view, plan, rng):
    """A way for the hidden cards to lie, in which the game can be won after a plan."""
    cards = list(unseen_cards(RULES, view))
    for _ in range(5000):
        layout = fill_in(view, rng.sample(cards, len(cards)))
        if is_winnable(RULES, after(layout, plan)):
            return layout
    return None


def go_on(layout, plan, rng):
    """Play a plan. If that loses, the hidden cards are changed so that it does not."""
    if is_winnable(RULES, later := after(layout, plan)):
        return later
    other = guess_that_survives(layout.view(), plan, rng)
    return other and after(other, plan)


@functools.lru_cache(20_000)
def quick_choice(view, seed):
    plans = safest_plans(view, QUICK_SEARCH, QUICK_SIFTING, seed)
    return max(plans, key=lambda p: p[1] - FOR_DEALING * deals(p[0]), default=(None, 0))


def played_out(layout, plan, seed):
    """The chance of winning after a plan, if the game can then be won.

    A playout never loses. It multiplies the shares that its plans keep, which comes to the
    same on average as counting wins, and varies far less.
    """
    rng, chance = random.Random(seed), 1
    while (layout := go_on(layout, plan, rng)) and layout.view().hidden > FEW_HIDDEN:
        plan, share = quick_choice(layout.view(), seed)
        if not (chance := chance * share):
            break
    return chance if layout else 0


def playouts_of(view, rivals, rng):
    """The results for each plan. One that keeps less than the player's wins is left out."""
    layouts = [guess_that_survives(view, Plan(()), rng) for _ in range(PLAYOUTS)]
    starts, results = [(layout, rng.getrandbits(52)) for layout in layouts if layout], []
    for plan, share in rivals if len(starts) > 1 else ():
        if not results or share > statistics.fmean(results[0]):
            results.append(
                [share * played_out(start, plan, seed) for start, seed in starts]
            )
    return results


def choices_in(deal):
    """For each choice: the chance of getting there, and each plan's playouts."""
    layout, rng, chance, choices = RULES.deal(deal), random.Random(deal), 1, []
    while layout and (view := layout.view()).hidden > FEW_HIDDEN:
        if not (plans := best_plans(RULES, view, (), seed=0)):
            break
        rivals = safest_plans(view, WIDE_SEARCH, WIDE_SIFTING, 1, plans[:1])
        if len(rivals) > 1 and (results := playouts_of(view, rivals, rng)):
            choices.append({"chance": chance, "results": results})
        chance *= rivals[0][1]
        layout = go_on(layout, plans[0], rng)
    quick_choice.cache_clear()
    return choices


def gain(results, picking=slice(None), judging=slice(None)):
    best = max(results, key=lambda playouts: statistics.fmean(playouts[picking]))
    return statistics.fmean(best[judging]) - statistics.fmean(results[0][judging])


def gain_without_luck(results):
    odd, even = slice(1, None, 2), slice(0, None, 2)
    return (gain(results, odd, even) + gain(results, even, odd)) / 2


def report(games):
    print(f"{len(games)} deals, {sum(map(len, games))} choices. Points a game:")
    measures = {
        "at most": gain,
        "at most, by the two safest rivals alone": lambda results: gain(results[:3]),
        "without luck": gain_without_luck,
    }
    for name, measure in measures.items():
        sums = [
            100 * sum(c["chance"] * measure(c["results"]) for c in game) for game in games
        ]
        margin = 1.96 * statistics.stdev(sums) / math.sqrt(len(sums))
        print(f"  {name}: {statistics.fmean(sums):.2f}, give or take {margin:.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a file for the playouts, to resume from")
    options = parser.parse_args()
    print("seed", options.seed)
    numbers, keep = fresh_deals(RULES, options.seed, options.deals), options.keep
    games = (
        dict(map(json.loads, keep.read_text().splitlines()))
        if keep and keep.exists()
        else {}
    )
    left = [deal for deal in numbers if deal not in games]
    with ProcessPoolExecutor(options.jobs) as pool:
        for deal, choices in zip(left, pool.map(choices_in, left), strict=True):
            games[deal] = choices
            if keep:
                with keep.open("a") as lines:
                    print(json.dumps([deal, choices]), file=lines)
    report([games[deal] for deal in numbers])


if __name__ == "__main__":
    main()
