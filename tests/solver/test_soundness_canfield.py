"""Canfield's last search, which tells all cards apart, calls no winnable position lost.

Small games seldom get as far as that search, so here it is started at once.
"""

import os
import random
from collections import Counter

import attrs
import pytest
import random_games as games
from helpers import counted_search

import spiderfamily as sf
from spiderfamily._rules.proofs import proofs_for
from spiderfamily._solver.engines import as_searched

native = pytest.importorskip("spiderfamily._solver.native")
solvers = pytest.importorskip("spiderfamily._kernel.compact.solvers")

LENGTH = int(os.environ.get("SPIDERFAMILY_SOUNDNESS", "1"))


def exact_outcome(rules, layout, states):
    tables = native.native_rules(rules)
    found = solvers.solve_canfield(
        tables, layout, states, 10**8, lambda _: True, False, True
    )
    return found and found[0]


def with_long_columns(rng):
    """So few ranks that a column soon comes round to a card like one that it has."""
    rules = games.like_a_dealt_canfield(rng)
    reserve = [*["||D"] * rng.randint(2, 7), "||U"]
    return attrs.evolve(
        rules,
        deck=sf.Deck(ranks=rng.choice([3, 3, 4, 5])),
        pattern=sf.Pattern([*reserve, "U" * rng.randint(2, 3)]),
        build="alternate-color-wrap",
        lift="alternate-color-wrap",
    )


def after_building(rules, layout, rng):
    """Play at random, but send no card home."""
    first_home = len(layout.piles) - len(layout.homes)
    for _ in range(rng.randrange(40)):
        moves = [
            m for m in rules.legal_moves(layout) if getattr(m, "target", 0) < first_home
        ]
        layout = rules.apply(layout, rng.choice(moves)) if moves else layout
    return layout


@pytest.mark.parametrize("family", [games.like_a_dealt_canfield, with_long_columns])
def test_the_exact_canfield_search_agrees_with_a_plain_one(family):
    met = Counter()
    for seed in range(60 * LENGTH):
        rng = random.Random(seed)
        rules = family(rng)
        for deal in range(1, 11 * ("canfield" in proofs_for(rules))):
            layout = after_building(rules, rules.deal(deal), rng)
            plain = counted_search(rules, layout, (), 5000, shorten=False).outcome
            found = exact_outcome(rules, layout, 50_000)
            assert found in (plain, None) or plain == "states", (seed, deal, layout)
            met[found] += 1
    assert min(met["solved"], met["unsolvable"]) > 30 > met[None], met


@pytest.mark.parametrize(
    "deal",
    [
        494,  # needs the stock's cards from the bottom of a column
        1450,  # is won from a position that was taken for a like one, which is lost
    ],
)
def test_a_rare_kind_of_canfield_win_is_not_called_lost(deal):
    rules = attrs.evolve(
        sf.get_ruleset("canfield"),
        deck=sf.Deck(ranks=5),
        pattern=sf.Pattern([*["||D"] * 6, "||U", "UU"]),
        homes=sf.Homes(),
    )
    found = counted_search(rules, rules.deal(deal), {"canfield"}, 20_000, shorten=False)
    assert found.outcome == "solved", (deal, rules)


def test_no_position_along_a_real_canfield_win_is_called_lost():
    canfield, wrapped = sf.get_ruleset("canfield"), 0
    for deal in range(1, 1 + 40 * LENGTH):
        rules, layout = as_searched(canfield, canfield.deal(deal))
        win = counted_search(rules, layout, proofs_for(rules), 20_000, shorten=False)
        for move in win.moves:
            if move != sf.DealStock():
                assert exact_outcome(rules, layout, 400) != "unsolvable", (deal, layout)
                wrapped += any(len(column) > 13 for column in layout.tableau)
            layout = rules.apply(layout, move)
    assert wrapped > 30


def test_a_column_of_over_26_cards_keeps_its_order():
    """Both black kings lie in it. Without their order, the search would give up."""
    rules = attrs.evolve(sf.get_ruleset("canfield"), homes=sf.Homes())
    lap = "K{0} Q{1} J{0} T{1} 9{0} 8{1} 7{0} 6{1} 5{0} 4{1} 3{0} 2{1} A{0}"
    long = f"{lap.format('S', 'H')} {lap.format('H', 'S')} KC"
    rest = [card for card in rules.deck.cards if str(card) not in long.split()]
    rest.sort(key=lambda card: card.rank)
    board = f"stock: {' '.join(map(str, rest))}\nreserve:\n: {long}\n:\n:\n:"
    layout = sf.parse_layout(board, rules)
    assert exact_outcome(rules, layout, 10**6) == "solved"
