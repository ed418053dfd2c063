"""Whether a review finds a planted blunder, and orders the players.

    python benchmarks/review.py [GAME] [--games 10]

A blunder is chosen by playouts alone: it is a move, in a game that was won, after which a
quick player wins clearly fewer of the same guesses at the hidden cards.
"""

import argparse
import random
import statistics
import time
from pathlib import Path

import spiderfamily as sf
from spiderfamily._coach.judging import _can_be_undone
from spiderfamily.players import BestPlayer, RandomPlayer, StrategyPlayer, play_out
from spiderfamily.players._planner.native import new_planner
from spiderfamily.players._planner.networks import network_for
from spiderfamily.players._planner.styles import Style

# Guesses, and states a plan, to confirm a blunder. The first player is quick, but so weak
# that some harmless moves put it off.
QUICK = 150
CONFIRMING = (range(10, 35), QUICK), (range(40, 80), 800)
REALLY_BAD = 0.2  # the share of the guesses that it must lose, beside the move played
PLAYERS = BestPlayer(), StrategyPlayer(), RandomPlayer()


def share_won(game, move, guesses, states):
    rules = game.rules
    planner = new_planner(rules, Style(), network_for(rules, None).numbers)
    layouts = (rules.apply(sf.sample_layout(game, seed), move) for seed in guesses)
    return statistics.mean(planner.play_out(x, states, True)[0] for x in layouts)


def plant(whole, rng):
    """The game up to and with a really bad move, or None if none is found."""
    turns = [n for n, step in enumerate(whole.history) if step.before.view().hidden > 10]
    for turn in rng.sample(turns, min(60, len(turns))):
        game = sf.Game(whole.rules, whole.deal_number)
        game.take_turn(step.move for step in whole.history[:turn])
        usual = whole.history[turn].move
        won = [seed for seed in range(5) if share_won(game, usual, [seed], QUICK)]
        moves = game.legal_moves() if len(won) >= 3 else ()
        for move in rng.sample(moves, len(moves)):
            if _can_be_undone(game.rules, game.view, move) or any(
                share_won(game, move, [seed], QUICK) for seed in won
            ):
                continue
            if all(
                share_won(game, usual, *test) - share_won(game, move, *test) >= REALLY_BAD
                for test in CONFIRMING
            ):
                game.play(move)
                return game
            break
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
    parser.add_argument("--keep", type=Path, help="a folder for the planted games")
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
        if whole.status == "won" and (game := plant(whole, rng)):
            planted = len(game.history)
            turns = sf.review_game(play_on(game, BestPlayer())).turns
            if options.keep:
                sf.save(game, options.keep / f"{game.deal_number}-move-{planted}.json")
            costs = [turn.before - turn.after for turn in turns]
            ranks.append(sum(cost >= costs[planted - 1] for cost in costs))
            print(f"planted as move {planted}, ranked {ranks[-1]}:", turns[planted - 1])
    print(f"ranked worst in {ranks.count(1)} of {len(ranks)}")


if __name__ == "__main__":
    main()
