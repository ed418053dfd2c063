"""Whether the player would choose better if it spent its states in another way.

    python benchmarks/thinking.py spider-1-suit close_plans=6 close=0.35

The settings are those of `Thinking`. Whole games are mostly luck, so this compares single
choices. Where the two differ, both plans are played on with the same cards, up to the next
deal. A game's choices are then added up. That overstates what whole games would show, since
a player often finds later what it has missed.
"""

import argparse
import math
import random
import statistics
import time

import spiderfamily as sf
from spiderfamily._core.budget import Budget
from spiderfamily._solver.engines import as_searched
from spiderfamily.players._planner.decision import WON, chance
from spiderfamily.players._planner.look_ahead import BATCH, Found, think
from spiderfamily.players._planner.native import new_planner
from spiderfamily.players._planner.networks import network_for
from spiderfamily.players._planner.styles import thinking_for, usual_style

QUICK_STATES = 3000  # for each plan of the games that the positions come from
STATES_AHEAD = 4000, 900, 700, 600, 500, 500  # for each plan that follows a choice


class Position:
    """A deal, and the plans that have been played in it."""

    def __init__(self, planner, layout):
        self.planner, self.view, self.past = planner, layout.view(), []
        hidden = [card for pile in layout.piles for card in pile.face_down]
        self.cards = self.first_cards = bytes(c._index for c in (*hidden, *layout.stock))

    def set_up(self):
        self.planner.set_position(self.view, self.first_cards)
        for moves, cards in self.past:
            self.planner.play(moves, cards)
        return self.planner

    def play(self, plan):
        shown = self.set_up().play(plan.moves, self.cards)
        self.past.append((plan.moves, self.cards))
        self.cards = self.cards[shown:]


def search(planner, states, count=1, margin=0, idea=b""):
    planner.search(states, 8 * states, idea)
    return [Found(*plan) for plan in planner.plans(count, margin)]


def choice(position, how, seed):
    planner, budget = position.set_up(), Budget(how.usual_limit)

    def counted(states, count, margin):
        found = search(planner, states, count, margin)
        budget.spend(planner.nodes)
        return found

    return think(planner, counted, budget, seed, how)[0]


def played_on(position, plan, number, seed):
    """The chance some plans later, less the luck of every card but the plan's own."""
    planner, luck, expected, idea = position.set_up(), 0, None, plan.idea
    cards = planner.next_cards(number, BATCH, seed)
    for states in STATES_AHEAD:
        cards = cards[planner.play(plan.moves, cards) :]
        found, idea = search(planner, states, idea=idea), b""
        luck += 0 if expected is None else chance(planner.promise) - expected
        if not found:
            return -luck
        (plan,) = found
        if plan.estimate == WON or plan.deals or not cards:
            break
        promises = planner.promises(plan.moves, BATCH, seed + number + 1)
        expected = statistics.fmean(map(chance, promises))
    return chance(plan.estimate) - luck


def gain(position, shipped, other, rng):
    seed = rng.getrandbits(52)
    plans = [choice(position, how, seed) for how in (shipped, other)]
    if plans[0].moves == plans[1].moves:
        return 0
    seed, tries = rng.getrandbits(52), BATCH * (8 if any(p.deals for p in plans) else 3)
    before, after = (
        statistics.fmean(played_on(position, plan, n, seed) for n in range(tries))
        for plan in plans
    )
    return after - before


def gain_in_a_game(position, shipped, other, rng):
    """Positions are sampled by how much is at stake in them, and weighted to match."""
    total = 0
    while position.cards and (found := search(position.set_up(), QUICK_STATES)):
        if found[0].estimate == WON:
            break
        won = chance(found[0].estimate)
        if rng.random() < (share := 2 * won * (1 - won)):
            total += gain(position, shipped, other, rng) / share
        position.play(found[0])
    return total


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", help="one of the Spiders")
    parser.add_argument("settings", nargs="+", metavar="NAME=VALUE")
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    options = parser.parse_args()
    rules, rng, gains = sf.get_ruleset(options.game), random.Random(options.seed), []
    shipped = thinking_for(network := network_for(rules, None))
    pairs = (setting.split("=") for setting in options.settings)
    other = shipped._replace(**{k: int(v) if v.isdigit() else float(v) for k, v in pairs})
    while len(gains) < 2 or time.process_time() < options.seconds:
        searched, layout = as_searched(rules, rules.deal(rng.randrange(10**19, 10**20)))
        planner = new_planner(searched, usual_style(searched), network.numbers)
        gains.append(100 * gain_in_a_game(Position(planner, layout), shipped, other, rng))
    margin = 1.96 * statistics.stdev(gains) / math.sqrt(len(gains))
    print(
        f"seed {options.seed}: those settings gain {statistics.fmean(gains):+.2f} points",
        f"a game, give or take {margin:.2f}, in {len(gains)} games",
    )


if __name__ == "__main__":
    main()
