"""Ratios that should hold on any machine: cores, threads, import time and long saves."""

import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import attrs

import spiderfamily as sf


def seconds(work, *arguments, **options):
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start


def import_seconds(module):
    script = f"from time import perf_counter as c; t = c(); import {module}; print(c() - t)"
    return min(
        float(subprocess.check_output([sys.executable, "-c", script])) for _ in range(20)
    )


def solve_on_threads(threads):
    """No run can finish in this game, so each search is as long as the next."""
    rules = attrs.evolve(sf.get_ruleset("spider"), complete=lambda card, onto: False)
    with ThreadPoolExecutor(threads) as pool:
        list(
            pool.map(
                lambda n: sf.solve(rules, rules.deal(n), state_limit=200_000), range(1, 25)
            )
        )


def save_of(moves):
    runs = (
        sf.Pile.parse("KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S").face_up,
        [sf.Card.parse("AS")],
    )
    done = [sf.Deck(suits=suit).cards[::-1] for suit in "CHD"]
    layout = sf.Layout([sf.Pile((), cards) for cards in (*runs, *[()] * 8)], (), done)
    data = sf.to_dict(sf.Game(sf.SIMPLE_SIMON, layout=layout))
    return json.dumps({**data, "moves": ["b>c:1", "c>b:1"] * (moves // 2)})


def main():
    print(
        f"import, to attrs: {import_seconds('spiderfamily') / import_seconds('attrs'):.2f}"
    )
    one, two = (seconds(solve_on_threads, threads) for threads in (1, 2))
    print(f"solving, two threads to one: {one / two:.2f}")
    deals = range(1, 20_001)
    one, two = (
        seconds(
            sf.survey,
            sf.SIMPLE_SIMON,
            deals,
            jobs=jobs,
            state_limit=100_000,
            progress=False,
        )
        for jobs in (1, 2)
    )
    print(f"survey, two cores to one: {one / two:.2f}")
    short, long = (seconds(sf.loads, save_of(moves)) for moves in (10_000, 100_000))
    print(f"loading 100,000 moves: {long:.1f} s, {long / short:.1f} times 10,000")


if __name__ == "__main__":
    main()
