"""Comparing plans on guesses at the hidden cards, checked against the solver."""

import itertools
import math

import attrs
import pytest
from helpers import SPIDER, after

import spiderfamily as sf
from spiderfamily._rules.hidden_cards import fill_in, unseen_cards
from spiderfamily._rules.proofs import proofs_for
from spiderfamily._solver.native import native_rules
from spiderfamily.players._planner.planning import best_plans

player_guesses = pytest.importorskip("spiderfamily._kernel.guesses.guesses")
kernel_rules = pytest.importorskip("spiderfamily._kernel.core.rules")

PLENTY = 10**9  # states


def as_line(*moves):
    return [
        (m.source, m.target, m.count) if isinstance(m, sf.Transfer) else (0, 0, 0)
        for m in moves
    ]


def new_guesses(rules, view, moves, room=1000, unknown=None):
    cards = bytes(card._index for card in unseen_cards(rules, view))
    return player_guesses.Guesses(
        native_rules(rules),
        proofs_for(rules),
        view,
        cards if unknown is None else unknown,
        1,
        [as_line(move) for move in moves],
        room,
    )


def is_winnable(rules, layout):
    verdict = sf.solve(rules, layout).verdict
    assert verdict is not sf.Verdict.UNKNOWN
    return verdict is sf.Verdict.SOLVED


def winnable_orders(rules, view):
    orders = itertools.permutations(unseen_cards(rules, view))
    layouts = (fill_in(view, order) for order in orders)
    return [layout for layout in layouts if is_winnable(rules, layout)]


def lost_by(rules, layouts, *moves):
    return sum(not is_winnable(rules, after(rules, x, *moves)) for x in layouts)


def small(name, *rows):
    """A game with five ranks, in which four cards are hidden."""
    deck, pattern = sf.Deck(ranks=5), sf.Pattern(rows)
    return attrs.evolve(
        sf.get_ruleset(name), name=f"small-{name}", deck=deck, pattern=pattern
    )


SMALL_GAMES = [
    small("scorpion", "DDUU", "UUUU", "UUUU", "UUUU", "UU.."),
    small("wasp", "DDU", "UUU", "UUU", "UUU", "UUU", "UUU"),
    small("russian-solitaire", "DD", "DD", *["UU"] * 8),
]


@pytest.mark.parametrize("rules", SMALL_GAMES, ids=lambda rules: rules.name)
def test_with_few_cards_hidden_the_losses_are_those_that_the_solver_finds(rules):
    losses = 0
    for deal in range(1, 21):
        view = rules.deal(deal).view()
        if not (moves := rules.legal_moves(view)):
            continue
        guesses, layouts = new_guesses(rules, view, moves), winnable_orders(rules, view)
        assert guesses.add(1000, 0, PLENTY)
        assert (guesses.drawn, len(guesses)) == (24, len(layouts))
        for number, move in enumerate(moves):
            assert guesses.try_plan(number, math.inf, PLENTY)
            assert guesses.lost(number) == lost_by(rules, layouts, move)
            losses += guesses.lost(number)
    assert losses


def test_the_plan_that_is_chosen_loses_the_fewest_orders():
    rules, gambles = SMALL_GAMES[0], 0
    for deal in range(1, 41):
        view = rules.deal(deal).view()
        plans = best_plans(rules, view, (), seed=0, count=9)
        if len(plans) > 1 and (layouts := winnable_orders(rules, view)):
            lost = [lost_by(rules, layouts, *plan.moves) for plan in plans]
            assert plans[0].value == pytest.approx((len(layouts) - lost[0]) / 24)
            assert lost[0] <= min(lost) + 0.1 * len(layouts)  # the charges may tip it
            gambles += max(lost) > lost[0]
    assert gambles >= 3


def test_work_that_is_stopped_goes_on_to_the_same_result():
    rules = sf.get_ruleset("wasp")
    view, results = rules.deal(1).view(), set()
    for states in (50, PLENTY):
        guesses, stops = new_guesses(rules, view, [sf.DealStock()] * 2, room=60), 0
        while not (guesses.add(99, 0, states) and guesses.try_plan(1, math.inf, states)):
            stops += 1
        assert bool(stops) == (states < PLENTY)
        results.add((len(guesses), guesses.lost(1), guesses.states))
    ((count, _, _),) = results
    assert count == 60


def test_the_kernel_refuses_what_does_not_fit():
    rules, view = sf.SCORPION, sf.SCORPION.deal(1).view()
    for unknown in (b"", bytes(16), bytes([60] * 15)):
        with pytest.raises(ValueError, match="do not fit"):
            new_guesses(rules, view, [sf.DealStock()], unknown=unknown)
    with pytest.raises(ValueError, match="needs plans"):
        new_guesses(rules, view, [])
    with pytest.raises(ValueError, match="than one deck holds"):
        new_guesses(SPIDER, SPIDER.deal(1).view(), [sf.DealStock()])
    with pytest.raises(IndexError):
        new_guesses(rules, view, [sf.DealStock()]).lost(1)


def test_a_plan_that_shows_no_card_is_one_move_home():
    rules, short = sf.get_ruleset("yukon"), 0
    for deal in range(1, 9):
        layout = rules.deal(deal)
        for plan in best_plans(rules, layout.view(), (), seed=0, state_limit=9000, count=9):
            if after(rules, layout, *plan.moves).view().hidden == layout.view().hidden:
                assert len(plan.moves) == 1
                short += 1
    assert short


@pytest.mark.parametrize("name", ["klondike-draw-1", "klondike-draw-3"])
def test_klondikes_guesses_are_won_just_where_the_solver_wins(name):
    from spiderfamily._kernel.compact.solvers import try_klondike_guesses
    from spiderfamily._rules.unknown import UNKNOWN
    from spiderfamily.players._planner.lines import to_bytes

    rules, outcomes = sf.get_ruleset(name), []
    for deal in range(1, 41):
        layout = rules.deal(deal)
        piles = [sf.Pile([UNKNOWN] * pile.hidden, pile.face_up) for pile in layout.tableau]
        blank = attrs.evolve(layout, tableau=piles)
        cards = bytes(card._index for pile in layout.tableau for card in pile.face_down)
        move = rules.legal_moves(layout)[0]
        (to_win,), states = try_klondike_guesses(
            native_rules(rules), blank, to_bytes([move]), [cards], 20_000
        )
        if states < 20_000:
            won = to_win > 0
            assert won == (sf.solve(rules, rules.apply(layout, move)).verdict == "solved")
            outcomes.append(won)
    assert set(outcomes) == {True, False}
