"""Positions near the end of a game, which random play from a deal seldom reaches."""

from __future__ import annotations

import random
from collections import Counter

from .._core.cards import Card
from .._core.layout import Layout, new_layout, waste_of
from .._core.piles import Pile, pile_of
from .._rules.interface import tables_of
from .._rules.movegen import accepted
from .._rules.ruleset import Ruleset
from .._rules.tables import Tables

_MOST_OPENED = 3
_MOST_LOOSE = 4  # from each run or home that is opened


def endgame(rules: Ruleset, rng: random.Random) -> Layout:
    """A won layout, with a few cards taken off its runs and homes and strewn about."""
    start = rules.deal(1)
    tables = tables_of(rules).with_base_of(start)
    spare = Counter(rules.deck.cards)
    piles: list[list[Card]] = [[] for _ in tables.rows]
    homes = [i for i, row in enumerate(tables.rows) if row.kind == "home"]
    _fill_homes(tables, piles, homes, spare)
    runs = _make_runs(tables, spare)
    loose = list(spare.elements())

    rng.shuffle(runs)
    ends = [*runs, *(piles[i] for i in homes)]
    opened = rng.sample(ends, min(len(ends), rng.randint(1, _MOST_OPENED)))
    if tables.clear_to_win and tables.has_waste and not ends:
        rng.shuffle(loose)
        chain, row = [loose.pop()], tables.rows[waste_of(start)]
        for _ in range(rng.randint(1, _MOST_LOOSE)):
            chain += [c for c in loose if c._bit & accepted(row, Pile((), chain))][:1]
            loose = list((spare - Counter(chain)).elements())
        piles[waste_of(start)], loose = [*loose, chain[0]], chain[1:]
    for cards in opened:
        kept = tables_of(rules).has_dealt_base  # the base cards never leave
        loose += [cards.pop() for _ in range(rng.randint(1, _MOST_LOOSE)) if cards[kept:]]
    whole = [run for run in runs if not any(run is other for other in opened)]
    gone = whole[: tables.run_limit]
    columns = rng.sample(range(tables.columns), tables.columns)
    lying = [run for run in runs if not any(run is other for other in gone)]
    for turn, run in enumerate(lying):
        piles[columns[turn % len(columns)]] += run

    stock = []
    has_stock = bool(start.stock)
    free = columns[len(lying) :] or columns
    for card in loose:
        if has_stock and rng.random() < 0.1:
            stock.append(card)
        else:
            piles[rng.choice(free if rng.random() < 0.9 else columns)].append(card)
    hides = any(rules.pattern.face_down)
    made = [
        pile_of(cards, [hides and i in free and place == 0 for place in range(len(cards))])
        for i, cards in enumerate(piles)
    ]
    return new_layout(start, tuple(made), tuple(stock), tuple(map(tuple, gone)))


def _fill_homes(
    tables: Tables, piles: list[list[Card]], homes: list[int], spare: Counter[Card]
) -> None:
    for _ in range(tables.deck.ranks):
        for index in homes:
            wanted = accepted(tables.rows[index], Pile((), piles[index]))
            if card := next((c for c in +spare if c._bit & wanted), None):
                piles[index].append(card)
                spare[card] -= 1


def _make_runs(tables: Tables, spare: Counter[Card]) -> list[list[Card]]:
    """Take finished runs out of the spare cards, each from its lowest card up."""
    runs = []
    for last in sorted(spare.elements(), key=lambda card: card.rank):
        if not (tables.has_runs and spare[last]):
            continue
        run, left = [last], spare - Counter([last])
        while under := next((c for c in +left if tables.completes_on(run[0], c)), None):
            run.insert(0, under)
            left[under] -= 1
            if tables.finished_length(run):
                runs.append(run)
                spare.subtract(run)
                break
    return runs
