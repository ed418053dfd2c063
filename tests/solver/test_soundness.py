"""No pruning rule calls a position lost that can be won, under random rulesets.

SPIDERFAMILY_SOUNDNESS=50 makes the run fifty times as long. tests/support/plant_bugs.py
shows that it catches a bug planted in each rule.
"""

import os
import random
from collections import Counter

import attrs
import pytest
import random_games as games
from helpers import counted_search

import spiderfamily as sf
from spiderfamily._core.layout import grouped
from spiderfamily._rules.interface import tables_of
from spiderfamily._rules.movegen import accepted, liftable
from spiderfamily._rules.proofs import proofs_for

native = pytest.importorskip("spiderfamily._solver.native")
pytest.importorskip("spiderfamily._kernel.search.solver")
pytestmark = pytest.mark.usefixtures("no_first_try")

LENGTH = int(os.environ.get("SPIDERFAMILY_SOUNDNESS", "1"))
STATES = 2000

# Each family of games, and the rules that it is there to try.
FAMILIES = {
    games.any_game: "symmetry",
    games.like_scorpion: "columns deadlock order",
    games.like_a_cramped_wasp: "columns rings",
    games.like_wasp_with_a_stock: "rings",
    games.like_how_they_run: "cells",
    games.like_a_cramped_how_they_run: "cells",
    games.like_scorpion_tail: "deadlock",
    games.like_lily: "buried",
    games.like_simple_simon: "shapes",
    games.like_a_cramped_simple_simon: "counting shapes",
    games.like_a_castle: "safe_moves shapes",
    games.like_yukon: "safe_moves targets",
    games.like_a_cramped_yukon: "safe_moves targets",
    games.like_freecell: "safe_moves",
    games.like_a_cramped_freecell: "freecell",
    games.like_agnes_sorel: "stranded",
    games.like_a_sparse_spider: "shortage",
    games.like_klondike: "klondike draws splits safe_moves",
    games.like_canfield: "draws splits safe_moves",
    games.like_a_dealt_canfield: "canfield",
    games.like_forty_thieves: "draws safe_moves",
    games.like_a_cramped_forty_thieves: "waste",
    games.like_rachel: "waste_runs",
    games.like_golf: "golf",
}
each_family = pytest.mark.parametrize(
    "family", FAMILIES, ids=lambda family: family.__name__
)


def search(rules, layout, pruning=()):
    return counted_search(rules, layout, pruning, STATES, shorten=False)


def alone_and_together(rules):
    pruning = proofs_for(rules) - {"kernel", "stuck cards", "chains"}
    return [{rule} for rule in sorted(pruning)] + [pruning] * (len(pruning) > 1)


def a_won_position(rules, rng):
    """Full homes and finished runs, or None if the cards do not fall into those."""
    tables, cards = tables_of(rules), list(rules.deck.cards)
    rng.shuffle(cards)
    piles, runs = [sf.Pile()] * len(tables.rows), []
    for index, row in enumerate(tables.rows):
        while row.kind == "home" and (
            fits := [card for card in cards if accepted(row, piles[index]) & card._bit]
        ):
            cards.remove(fits[0])
            piles[index] = plus(piles[index], (fits[0],))
    cards.sort(key=lambda card: card.rank)
    while cards:
        run = [cards.pop(0)]
        while len(run) < tables.run_length[run[-1]._index] and (
            fits := [card for card in cards if tables.completes_on(run[0], card)]
        ):
            cards.remove(fits[0])
            run.insert(0, fits[0])
        runs.append(run)
    if tables.runs_stay and len(runs) <= tables.columns:
        piles[: len(runs)], runs = [sf.Pile((), run) for run in runs], []
    layout = sf.Layout(foundations=runs, **grouped(rules.deal(1), piles))
    try:
        rules.validate(layout)
    except sf.InvalidLayoutError:
        return None
    return layout if rules.status(layout) is sf.Status.WON else None


def plus(pile, cards):
    return attrs.evolve(pile, face_up=pile.face_up + cards)


def minus(pile, count):
    return attrs.evolve(pile, face_up=pile.face_up[:-count])


def guess_move_before(rules, layout, rng):
    """A layout and a move that may lead to this layout."""
    piles, runs, columns = list(layout.piles), layout.foundations, len(layout.tableau)
    if rng.random() < 0.05:
        dealt = [i for i in range(rng.choice([columns, 1, 2])) if piles[i].face_up]
        stock = tuple(piles[i].face_up[-1] for i in dealt) + layout.stock
        piles = [minus(pile, 1) if i in dealt else pile for i, pile in enumerate(piles)]
        return sf.Layout(
            stock=stock, foundations=runs, **grouped(layout, piles)
        ), sf.DealStock()
    source, target = rng.sample(range(len(piles)), 2)
    if runs and target < columns and rng.random() < 0.5:
        piles[target], runs = plus(piles[target], runs[-1]), runs[:-1]
    row, taker, giver = tables_of(rules).rows[target], piles[target], piles[source]
    counts = [
        count
        for count in range(1, max(liftable(row, taker), bool(taker)) + 1)
        if accepted(row, minus(taker, count)) & taker.face_up[-count]._bit
    ]
    if not counts or source >= len(piles) - len(layout.homes):
        return None
    count = rng.choice(counts)
    if source < columns and len(giver.face_up) == 1 and rng.random() < 0.6:
        giver = sf.Pile(giver.face_down + giver.face_up)
    piles[source], piles[target] = plus(giver, taker.face_up[-count:]), minus(taker, count)
    before = sf.Layout(stock=layout.stock, foundations=runs, **grouped(layout, piles))
    return before, sf.Transfer(source, target, count)


def backwards_from(rules, layout, rng):
    """Positions ever further from a win. The Python rules check each step."""
    for _ in range(300):
        if guess := guess_move_before(rules, layout, rng):
            before, move = guess
            try:
                rules.validate(before)
                leads_here = rules.apply(before, move) == layout
            except (sf.InvalidLayoutError, sf.IllegalMoveError):
                continue
            if leads_here:
                yield (layout := before)


def check_backwards(family, prunings=alone_and_together):
    tried = Counter()
    for seed in range(20 * LENGTH):
        rng = random.Random(seed)
        rules = family(rng)
        if won := a_won_position(rules, rng):
            for layout in list(backwards_from(rules, won, rng))[:-24:-4]:
                for pruning in prunings(rules):
                    outcome = search(rules, layout, pruning).outcome
                    assert outcome != "unsolvable", (seed, pruning, layout)
                    tried.update(pruning)
    return tried


def near_the_border(rules, rng):
    """Deals, and what one move at random makes of the positions along their wins."""
    for deal in range(1, 9):
        yield (layout := rules.deal(deal))
        for move in search(rules, layout).moves[: 3 * (deal <= 2)]:
            yield rules.apply(layout, rng.choice(rules.legal_moves(layout)))
            layout = rules.apply(layout, move)
        if layout.waste:  # part of the way through a pass
            for _ in range(rng.randrange(30)):
                if moves := rules.legal_moves(layout):
                    layout = rules.apply(layout, rng.choice(moves))
            yield layout


def check_the_border(family, prunings=alone_and_together):
    """Return the verdicts met, and how often each rule shortened the proof of a loss."""
    met = Counter()
    for seed in range(30 * LENGTH):
        rng = random.Random(seed)
        rules = family(rng)
        for layout in near_the_border(rules, rng):
            plain = search(rules, layout)
            met[plain.outcome] += 1
            for pruning in prunings(rules) if plain.outcome != "states" else ():
                found = search(rules, layout, pruning)
                assert found.outcome in (plain.outcome, "states"), (seed, pruning, layout)
                if len(pruning) == 1 and plain.outcome == "unsolvable":
                    met[min(pruning)] += found.states < plain.states
    return met


@pytest.mark.parametrize("family", list(FAMILIES)[:-7], ids=lambda f: f.__name__)
def test_no_position_built_backwards_from_a_win_is_called_lost(family):
    """The last seven families are left out, since a draw is not taken back here."""
    tried = check_backwards(family)
    assert all(tried[rule] > 20 for rule in FAMILIES[family].split()), tried


@each_family
def test_verdicts_near_the_border_are_the_same_without_pruning(family):
    met = check_the_border(family)
    assert min(met["solved"], met["unsolvable"]) > 30, met
    assert all(met[rule] for rule in FAMILIES[family].split()), met


def test_shapes_with_an_exact_rank_call_no_winnable_position_lost(change_shares):
    """Only the shapes search here, since another search would win before their retries."""
    change_shares(first_try=1, main=0, scout=0, beams=0, restarts=0)
    tried = 0
    for seed in range(20 * LENGTH):
        rng = random.Random(seed)
        rules = games.like_a_cramped_simple_simon(rng)
        solver = native._solver(rules, frozenset({"counting", "shapes"}))
        for layout in list(backwards_from(rules, a_won_position(rules, rng), rng))[:-24:-4]:
            turns = iter([True] * 20 + [False])
            outcome, _ = solver.search(
                layout, (), 10**6, 10**8, lambda _, turns=turns: next(turns, False), False
            )
            assert outcome != "unsolvable", (seed, layout)
            tried += outcome == "stopped"
    assert tried > 30


def test_trades_change_no_verdict(change_shares):
    """Only the scout trades."""

    def with_trades(rules):
        pruning = alone_and_together(rules)[-1]
        return [{"trades"}, pruning] * ("trades" in pruning)

    change_shares(first_try=1, scout=100, beams=0)
    met = check_the_border(games.like_rainbow, with_trades)
    assert min(met["solved"], met["unsolvable"], met["trades"]) > 30, met


def test_a_win_that_needs_a_card_back_from_home_is_not_called_lost():
    """Random games hardly ever need that. Here 2H can only go on 3S."""
    rules = attrs.evolve(
        sf.get_ruleset("yukon"),
        deck=sf.Deck(suits="SH", ranks=4),
        pattern=sf.Pattern.from_heights([4, 4]),
        homes=sf.Homes(take_back=True),
    )
    layout = sf.parse_layout("homes: 3S\n: <4S> <3H> <AH> 2H\n: 4H", rules)
    for pruning in alone_and_together(rules):
        assert search(rules, layout, pruning).outcome == "solved", (pruning, layout)


def test_a_win_that_needs_one_card_shifted_in_canfield_is_not_called_lost():
    """Random games hardly ever need that. Here 5H must leave 6S for 6C from the stock."""
    rules = attrs.evolve(
        sf.get_ruleset("canfield"),
        deck=sf.Deck(ranks=7),
        pattern=sf.Pattern([*["||D"] * 5, "||U", "UU"]),
        homes=sf.Homes(),
    )
    board = """
        homes: 5S 3H 5D 4C
        stock: 6C
        reserve: <7C> <5C> <6D> <6H> <4H> 7S
        : 7D 6S 5H
        : 7H
    """
    layout = sf.parse_layout(board, rules)
    for pruning in alone_and_together(rules):
        assert search(rules, layout, pruning).outcome == "solved", (pruning, layout)


def with_a_cell(family):
    return lambda rng: attrs.evolve(family(rng), cells=sf.Cells(1))


@pytest.mark.parametrize(
    ("rule", "family"),
    [
        ("deadlock", with_a_cell(games.like_scorpion)),
        ("buried", with_a_cell(games.like_lily)),
        ("columns", games.like_scorpion_tail),
        (
            "cells",
            lambda rng: attrs.evolve(
                games.like_how_they_run(rng), cells=sf.Cells(1, deep=True)
            ),
        ),
        ("rings", with_a_cell(games.like_a_cramped_wasp)),
        ("order", games.like_scorpion_tail),
        (
            "shapes",
            lambda rng: attrs.evolve(games.like_simple_simon(rng), runs=sf.Runs(length=2)),
        ),
        ("counting", with_a_cell(games.like_a_cramped_simple_simon)),
        ("targets", with_a_cell(games.like_yukon)),
        ("stranded", lambda rng: attrs.evolve(games.like_agnes_sorel(rng), fill="any")),
        (
            "shortage",
            lambda rng: attrs.evolve(games.like_a_sparse_spider(rng), stock_rule="allow"),
        ),
        ("waste", with_a_cell(games.like_a_cramped_forty_thieves)),
        (
            "waste",
            lambda rng: attrs.evolve(
                games.like_a_cramped_forty_thieves(rng), stock_passes=2
            ),
        ),
        ("waste_runs", with_a_cell(games.like_rachel)),
        ("splits", games.like_a_cramped_simple_simon),
        ("golf", lambda rng: attrs.evolve(games.like_golf(rng), fill="any")),
        (
            "safe_moves",
            lambda rng: attrs.evolve(games.like_simple_simon(rng), homes=sf.Homes(up="S")),
        ),
    ],
)
def test_a_rule_that_is_used_where_it_does_not_hold_is_caught(rule, family):
    with pytest.raises(AssertionError, match=rule):
        check_the_border(family, lambda rules: [{rule}])
