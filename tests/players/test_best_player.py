"""The strongest player, and the search behind it."""

import threading
from collections import Counter
from importlib import resources

import pytest
from helpers import SPIDER, NotOntoA, OneRunWins, after, board, needs_kernel, run, wins

import spiderfamily as sf
from spiderfamily._core.budget import Budget
from spiderfamily._core.layout import waste_of
from spiderfamily._rules.lookahead import foresee, shows_a_card
from spiderfamily._solver import engines
from spiderfamily.players import BestPlayer, play_out
from spiderfamily.players._planner.networks import shipped_network
from spiderfamily.players._planner.planning import best_plans
from spiderfamily.players._planner.styles import thinking_for

ONE_SUIT = sf.get_ruleset("spider-1-suit")


@pytest.fixture(params=[pytest.param("native", marks=needs_kernel), "python"])
def engine(request, monkeypatch):
    if request.param == "python":
        request.getfixturevalue("no_kernel")
        monkeypatch.setattr(engines, "_warn_once", lambda: None)
    return request.param


def plans(rules, layout, seen=(), **options):
    return best_plans(rules, layout.view(), seen, **{"seed": 0, **options})


def moves_of(game):
    return [step.move for step in game.history]


def won(rules, deals, state_limit):
    player = BestPlayer(state_limit=state_limit)
    games = [play_out(rules, rules.deal(deal), player) for deal in deals]
    return sum(game.status is sf.Status.WON for game in games)


def with_stock(rules, *columns, done=""):
    """These columns, with the rest of the deck in the stock."""
    layout = board(*columns, done=done, columns=len(rules.deal(1).tableau))
    rest = list(rules.deck.cards)
    for cards in (*(p.face_down + p.face_up for p in layout.tableau), *layout.foundations):
        for card in cards:
            rest.remove(card)
    return sf.Layout(layout.tableau, rest, layout.foundations)


@pytest.mark.parametrize("name", sf.ruleset_names())
def test_plans_are_legal_and_stop_at_the_first_card_shown(name):
    rules = sf.get_ruleset(name)
    layout = rules.deal(3)
    for _ in range(3):
        found = plans(rules, layout, state_limit=60, count=3)
        assert len({plan.moves[0] for plan in found}) == len(found)
        for plan in found:
            view = layout.view()
            for move in plan.moves[:-1]:
                before, (view, events) = view, foresee(rules, view, move)
                assert not shows_a_card(events, before)
            after(rules, layout, *plan.moves)
        if type(rules) is sf.Ruleset and sf.DealStock() in rules.legal_moves(layout):
            assert found
        layout = after(rules, layout, *found[0].moves) if found else layout


@needs_kernel
@pytest.mark.parametrize("name", ["spider-2-suits", "wasp"])
def test_the_same_seed_and_views_give_the_same_moves(name):
    rules, used = sf.get_ruleset(name), BestPlayer(5, state_limit=1500)
    made = 0
    for layout in map(rules.deal, (1, 2, 3)):
        first, second = (
            play_out(rules, layout, player, max_moves=30)
            for player in (used, BestPlayer(5, state_limit=1500))
        )
        assert moves_of(first) == moves_of(second)
        made += len(first.history)
    assert made > 30


@needs_kernel
def test_it_wins_most_games_of_spider_with_one_suit():
    assert won(ONE_SUIT, range(1, 16), 200) >= 12


@needs_kernel
def test_a_larger_limit_plays_better():
    rules = sf.get_ruleset("spider-2-suits")
    assert won(rules, range(1, 13), 400) >= won(rules, range(1, 13), 2) + 3


@needs_kernel
@pytest.mark.parametrize("name", ["spider-1-suit", "spider-2-suits"])
def test_it_thinks_less_as_the_risk_of_losing_falls(name):
    from spiderfamily.players._planner.look_ahead import Found, think

    how = thinking_for(shipped_network(name))

    def states_at(estimate):
        budget = Budget(how.usual_limit)

        def search(states, count, margin):
            budget.spend(states)
            return [Found(bytes(4), b"", estimate, estimate, 0)]

        think(None, search, budget, 0, how)
        return budget.spent

    lost, poor, even, good, better, won = map(states_at, (-5, -3, 0, 3.2, 4.5, 6))
    assert how.usual_limit > poor == even > 2 * good > 4 * better > 8 * won == 8 * lost


class SetOutlooks:
    """A planner in which each plan leads to one estimate, whatever cards it shows."""

    def __init__(self, estimates):
        self.estimates, self.states, self.tries = estimates, 0, Counter()

    def next_cards(self, number, count, seed):
        return b""

    def outlook(self, moves, cards, states, most, idea):
        self.states += states
        self.tries[moves[0]] += 1
        return self.estimates[moves[0]]


@needs_kernel
@pytest.mark.parametrize("name", ["spider-1-suit", "spider-2-suits"])
def test_a_plan_that_looked_ninth_best_is_chosen_if_it_leads_to_more(name):
    from spiderfamily.players._planner.look_ahead import Found, think

    found = [Found(bytes([n, 0, 1, 0]), b"", 1 - n / 20, 1 - n / 20, n) for n in range(10)]
    planner = SetOutlooks([0.8 if n == 8 else 0.7 - n / 100 for n in range(10)])
    budget = Budget((how := thinking_for(shipped_network(name))).usual_limit)

    def search(states, count, margin):
        budget.spend(states)
        return found[:count]

    assert think(planner, search, budget, 0, how)[0].node == 8
    assert planner.tries[8] > planner.tries[3] > planner.tries[9] > 0
    assert budget.spent <= how.usual_limit


@needs_kernel
def test_the_network_tells_a_good_table_from_a_bad_one():
    easy, hard = (plans(r, r.deal(1), state_limit=200)[0] for r in (ONE_SUIT, SPIDER))
    assert easy.estimate > 1.5 > 0 > hard.estimate > -4


def test_it_fills_gaps_in_order_to_deal(engine):
    layout = with_stock(ONE_SUIT, run("C", "K", "7"), run("C", "K", "9"), "KC", "KC", "KC")
    (plan,) = plans(ONE_SUIT, layout, state_limit=1)
    assert plan.moves[-1] == sf.DealStock()
    assert after(ONE_SUIT, layout, *plan.moves).stock_size == layout.stock_size - 10


@needs_kernel
def test_it_leaves_a_run_unfinished_if_the_deal_needs_its_cards():
    layout = with_stock(ONE_SUIT, run("C", "K", "2"), "AC", *["KC"] * 6)
    (plan,) = plans(ONE_SUIT, layout)
    assert plan.moves[-1] == sf.DealStock()


def test_it_goes_back_through_a_seen_view_only_if_it_must(engine):
    layout = SPIDER.deal(1)
    while len((plan := plans(SPIDER, layout, state_limit=200)[0]).moves) < 2:
        layout = after(SPIDER, layout, *plan.moves)
    passed = after(SPIDER, layout, plan.moves[0]).view()
    (other,) = plans(SPIDER, layout, {layout.view(), passed}, state_limit=200)
    assert other.moves[0] != plan.moves[0]
    firsts = {after(SPIDER, layout, move).view() for move in SPIDER.legal_moves(layout)}
    assert plans(SPIDER, layout, firsts, state_limit=200)


@needs_kernel  # without it, the classic advice plays Wasp
def test_it_goes_back_through_a_seen_view_in_wasp_too():
    hidden = " ".join(f"<{card}>" for card in run("S", "K", "2").split())
    layout = board(f"{hidden} AH", run("H", "K", "3"), "2H AS", "", done="CD", columns=7)
    rules = sf.get_ruleset("wasp")
    firsts = {after(rules, layout, move).view() for move in rules.legal_moves(layout)}
    assert plans(rules, layout, firsts, state_limit=500)


def test_with_nothing_hidden_it_follows_a_solution(engine):
    layout = sf.SIMPLE_SIMON.deal(1)
    (plan,) = plans(sf.SIMPLE_SIMON, layout, state_limit=20_000)
    assert plan.wins
    assert wins(sf.SIMPLE_SIMON, layout, plan.moves)


@needs_kernel
def test_under_hooks_the_solver_searches_far_past_the_small_limit():
    class MostGoHome(sf.Ruleset):
        def is_won(self, view):
            return sum(map(len, view.homes)) >= 40

    rules = MostGoHome.based_on(sf.get_ruleset("freecell"))
    layouts = [rules.deal(deal) for deal in range(1, 21)]
    hard = [
        layout
        for layout in layouts
        if 1000 < sf.solve(rules, layout, state_limit=9000).states < 9000
    ]
    assert hard
    for layout in hard:
        assert wins(rules, layout, plans(rules, layout)[0].moves)


@needs_kernel
def test_play_comes_to_an_end_where_cards_may_come_back_from_home():
    rules = sf.get_ruleset("incompatibility")
    for deal in (1, 2):
        game = play_out(rules, rules.deal(deal), BestPlayer(state_limit=100), max_moves=600)
        assert len(game.history) < 600


def test_it_makes_use_of_cards_that_have_been_learnt(engine):
    """Only one of the fives can move. Under one is a card that has a place to go."""
    rest = ["6D", "9C", *["KH", "KS", "KD"] * 2]
    layout = with_stock(SPIDER, "<2C> <8C> 5S", "<2D> <KC> 5S", *rest)
    eight, king = sf.Card.parse("8C"), sf.Card.parse("KC")
    for column in (0, 1):
        known = {(column, 1): eight, (1 - column, 1): king}
        (plan,) = plans(SPIDER, layout, known=known)
        assert plan.moves == (sf.Transfer(column, 2, 1),)
    with pytest.raises(sf.InvalidArgumentError, match="no hidden card lies at"):
        plans(SPIDER, layout, known={(2, 0): eight})


def test_it_obeys_hooks():
    rules = NotOntoA.based_on(ONE_SUIT)
    game = play_out(rules, rules.deal(1), BestPlayer(state_limit=20), max_moves=40)
    assert len(game.history) == 40
    assert game.view.hidden <= rules.deal(1).view().hidden - 15

    rules = OneRunWins.based_on(ONE_SUIT)
    layout = with_stock(rules, run("C", "K", "3"), "2C", "AC", *["KC"] * 7)
    (plan,) = plans(rules, layout)
    assert plan.wins
    assert wins(rules, layout, plan.moves)


@pytest.mark.parametrize("name", ["spider", "scorpion", "yukon"])
def test_it_stops_when_told_to(engine, name):
    rules, budget = sf.get_ruleset(name), Budget(seconds=0)
    plans(rules, rules.deal(5), state_limit=10**9, budget=budget)
    assert budget.stopped_by == "time"
    assert budget.spent < 100_000


@needs_kernel
def test_threads_get_the_same_plans():
    layout, found = SPIDER.deal(4), []
    threads = [
        threading.Thread(target=lambda: found.append(plans(SPIDER, layout, count=3)))
        for _ in range(3)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert found == [plans(SPIDER, layout, count=3)] * 3


def test_a_bad_limit_is_refused():
    with pytest.raises(sf.InvalidArgumentError, match="state_limit"):
        BestPlayer(state_limit=0)


def test_the_weights_are_small():
    files = list((resources.files("spiderfamily.players._planner") / "weights").iterdir())
    assert files
    assert sum(len(file.read_bytes()) for file in files) < 3 * 10**6


@needs_kernel
def test_a_reserves_card_is_turned_before_the_last_passes_are_spent():
    rules = sf.get_ruleset("storehouse")
    view = sf.parse_view(
        """
        stock: 10
        seen stock: TD KH 6D 8S JD AD QH 5D 6C QD
        pass: 2
        reserve: ## ## ## ## ## ## ## ## ## 7C
        waste: 9S 9H KD 7D 9D
        homes: (g) 5C  (h) 7S  (i) 4H  (j) 4D

        a   b   c   d
        JC  KS  8H  AH
        TC  QS  7H
        9C  JS  6H
        8C
        """,
        rules,
    )
    assert sf.hint(rules, view, state_limit=2000).plan == (sf.Transfer(4, 0, 1),)


@needs_kernel
@pytest.mark.parametrize("name", ["forty-thieves", "whitehead", "westcliff"])
def test_before_a_draw_it_makes_only_the_moves_that_cannot_wait(name):
    rules, draws, safe = sf.get_ruleset(name), 0, 0
    for deal in range(1, 6):
        layout = rules.deal(deal)
        while len(layout.stock) > 2:  # the last cards can be known, and the game solved
            moves = plans(rules, layout, state_limit=300)[0].moves
            if moves[-1] == sf.DealStock() and len(moves) > 1:
                assert moves[-2].source == waste_of(layout)
            elif moves == (sf.DealStock(),):
                assert not sf.safe_moves(rules, layout)
                draws += 1
            safe += moves == sf.safe_moves(rules, layout)[:1]
            layout = after(rules, layout, *moves)
    assert draws and safe


NO_CARD_TO_TURN = """
    stock: 0
    foundations: KC
    : QC JC
    : 8H 7H 6H 5H 4H 3H 2H AH
    : ## ## ## ## AC JC TC 9C 3H 3C 2C AC TC
    : ## ## 8H
    : ## ## ## ## 3C QC JH TH 9H 8H 7C 6C 5C 6C 5C
    : ## ## ## QH JH TH 4H 3H 2H AH
    : ## ## ## 8H 2C QH JH
    : ## ## ## KH QH JH 8C 7C 6H 5C AC KC QC JC TC 9C 8C 7H 6H 5H 4C 3C 2C
    : ## 6H 5H
    : ## ## ## ## ## AH 3H
"""


@needs_kernel
def test_a_hunt_for_any_plan_ends_long_before_the_limit():
    """Its positions are the slowest to search, and it may be made twice."""
    rules, budget = sf.get_ruleset("spider-2-suits"), Budget()
    view = sf.parse_view(NO_CARD_TO_TURN, rules)
    assert not best_plans(rules, view, (), seed=0, budget=budget)
    assert 60_000 <= budget.spent < 100_000
