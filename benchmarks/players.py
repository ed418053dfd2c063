"""The players on fresh winnable Scorpion deals, and how hints fare."""

import random
import sys
import time

import spiderfamily as sf
from spiderfamily.players import RandomPlayer, SamplingPlayer, StrategyPlayer

SEED = int(sys.argv[1]) if len(sys.argv) > 1 else random.randrange(10**6)


def winnable(rules, count):
    rng = random.Random(SEED)
    starts = [rng.randrange(10**19, 10**20) for _ in range(count)]
    return [sf.find_winnable_deal(rules, start, state_limit=10**7) for start in starts]


def hints_win(rules, deal):
    game, seen = sf.Game(rules, deal=deal), []
    while hint := sf.hint(rules, game.view, seen):
        seen.append(game.view)
        game.play(hint.move)
    return game.status is sf.Status.WON


def hint_seconds(rules, deal):
    start = time.process_time()
    sf.hint(rules, rules.deal(deal).view())
    return time.process_time() - start


def main():
    print("seed", SEED)
    deals = winnable(sf.SCORPION, 500)
    for player in (RandomPlayer(), StrategyPlayer(), SamplingPlayer()):
        start = time.process_time()
        found = sf.survey(sf.SCORPION, deals, player=player, jobs=1)
        print(
            found, f"{(time.process_time() - start) / len(deals):.3f} s a game", flush=True
        )
    won = sum(hints_win(sf.SIMPLE_SIMON, deal) for deal in winnable(sf.SIMPLE_SIMON, 300))
    print(f"following hints wins {won} of 300 winnable Simple Simon deals")
    games = [(name, deal) for name in sf.ruleset_names() for deal in (1, 2, 3)]
    slowest = max((hint_seconds(sf.get_ruleset(name), deal), name) for name, deal in games)
    print("slowest first hint: {:.2f} s, in {}".format(*slowest))


if __name__ == "__main__":
    main()
