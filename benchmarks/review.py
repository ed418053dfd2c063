"""Whether a review finds a planted blunder, and orders the players.

    python benchmarks/review.py [GAME] [--games 10]

A blunder is chosen by playouts alone: of the moves at some early turn, it is the one after
which a quick player wins fewest of the same guesses at the hidden cards.
"""

import argparse
import random
import statistics
import time

import spiderfamily as sf
from spiderfamily.players import BestPlayer, RandomPlayer, StrategyPlayer, play_out
from spiderfamily.players._planner.native import new_planner
from spiderfamily.players._planner.networks import network_for
from spiderfamily.players._planner.styles import Style

FIRST_GUESSES, GUESSES = 10, 100  # to find a likely blunder, and then others to confirm it
STATES_A_PLAN = 150
REALLY_BAD = 0.2  # the share of the guesses that it must lose, beside the move played
PLAYERS = BestPlayer(), StrategyPlayer(), RandomPlayer()


def share_won(game, move, guesses):
    rules = game.rules
    planner = new_planner(rules, Style(), network_for(rules, None).numbers)
    layouts = (rules.apply(sf.sample_layout(game, seed), move) for seed in guesses)
    return statistics.mean(planner.play_out(x, STATES_A_PLAN, True)[0] for x in layouts)


def plant(whole, rng):
    """The game up to and with a really bad move, or None if none is found."""
    turns = [n for n, step in enumerate(whole.history) if step.before.view().hidden > 20]
    for turn in rng.sample(turns, min(25, len(turns))):
        game = sf.Game(whole.rules, whole.deal_number)
        game.take_turn(step.move for step in whole.history[:turn])
        usual, few = whole.history[turn].move, range(-FIRST_GUESSES, 0)
        if (seems := share_won(game, usual, few)) < 2 * REALLY_BAD:
            continue
        moves = rng.sample(game.legal_moves(), min(6, len(game.legal_moves())))
        shares = {move: share_won(game, move, few) for move in moves}
        worst = min(shares, key=shares.get)
        if seems - shares[worst] < 1.5 * REALLY_BAD:
            continue
        best, bad = (share_won(game, move, range(GUESSES)) for move in (usual, worst))
        if best - bad >= REALLY_BAD:
            game.play(worst)
            return game
    return None


def play_on(game, player):
    rest = play_out(game.rules, game.layout, player, max_moves=400)
    for step in rest.history:
        game.play(step.move)
    return game


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="spider")
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--seed", type=int, default=20303)
    parser.add_argument("--only-plant", action="store_true", help="compare no players")
    options = parser.parse_args()
    rng, ranks = random.Random(options.seed), []
    deals = [rng.randrange(10**19, 10**20) for _ in range(options.games)]
    for player in () if options.only_plant else PLAYERS:
        games = [play_on(sf.Game(options.game, deal), player) for deal in deals]
        start = time.process_time()
        reviews = list(map(sf.review_game, games))
        moves = sum(len(review.turns) for review in reviews)
        grades = [turn.grade for review in reviews for turn in review.mistakes]
        print(
            f"{type(player).__name__}:",
            f"accuracy {statistics.mean(review.accuracy for review in reviews):.1f},",
            *(f"{grades.count(grade)} {grade}" for grade in list(sf.Grade)[2:]),
            f"in {moves} moves; {200 * (time.process_time() - start) / moves:.0f} s for "
            "200",
            flush=True,
        )
    while len(ranks) < options.games:
        whole = play_on(sf.Game(options.game, rng.randrange(10**19, 10**20)), BestPlayer())
        if game := plant(whole, rng):
            planted = len(game.history)
            turns = sf.review_game(play_on(game, BestPlayer())).turns
            costs = [turn.before - turn.after for turn in turns]
            ranks.append(sum(cost >= costs[planted - 1] for cost in costs))
            print(f"planted as move {planted}, ranked {ranks[-1]}:", turns[planted - 1])
    print(f"ranked worst in {ranks.count(1)} of {len(ranks)}")


if __name__ == "__main__":
    main()
