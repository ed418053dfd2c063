"""`BestPlayer` where `forbids` refuses its first ideas, and where `progress` is written."""

import random

import pytest
import random_games as games
from helpers import after, needs_kernel

import spiderfamily as sf
from spiderfamily._core.moves import DEAL
from spiderfamily.players import BestPlayer, StrategyPlayer, play_out
from spiderfamily.players._planner.planning import best_plans


class RunsKeepToTheirSuit(sf.Ruleset):
    def forbids(self, view, move):
        if isinstance(move, sf.Transfer) and move.count > 1:
            card = view.piles[move.source].face_up[-move.count]
            if any(top.suit != card.suit for top in view.piles[move.target].face_up[-1:]):
                return "a run goes only on its own suit"
        return None


class CardsShown(sf.Ruleset):
    def progress(self, view):
        return 1 - view.hidden / len(self.deck)


class AllFaceUp(CardsShown):
    def is_won(self, view):
        return not any(pile.hidden for pile in view.tableau)


def wins_of(rules, player, deals):
    return sum(play_out(rules, rules.deal(d), player).status == "won" for d in deals)


def first_plan(rules, view, state_limit=1800):
    return best_plans(rules, view, (), seed=0, state_limit=state_limit)[0]


@needs_kernel
def test_it_still_wins_where_most_of_its_plans_are_forbidden():
    rules = RunsKeepToTheirSuit.based_on(sf.get_ruleset("spider-2-suits"))
    best, classic = (
        wins_of(rules, player, range(1, 9))
        for player in (BestPlayer(state_limit=1000), StrategyPlayer())
    )
    assert best >= classic + 3


@needs_kernel
def test_the_win_chance_counts_wins_that_need_a_way_round_forbidden_moves():
    class ShortReach(sf.Ruleset):
        def forbids(self, view, move):
            is_far = isinstance(move, sf.Transfer) and abs(move.source - move.target) > 3
            return "cards move at most three columns" if is_far else None

    rules = ShortReach.based_on(sf.get_ruleset("spider-1-suit"))  # BestPlayer wins 70%
    assert sum(sf.win_chance(sf.Game(rules, deal)).chance for deal in range(1, 7)) / 6 > 0.3


@needs_kernel
def test_it_tries_each_empty_column_since_a_hook_may_tell_them_apart():
    class LastGapOnly(sf.Ruleset):
        def forbids(self, view, move):
            assert all(pile.face_up for pile in view.tableau if pile)
            is_gap = isinstance(move, sf.Transfer) and not view.piles[move.target]
            return "only the last column" if is_gap and move.target != 6 else None

    rules = LastGapOnly.based_on(sf.get_ruleset("wasp"))
    columns = "".join(f": {'## ' * 12}{card}\n" for card in ("2C", "4C", "6C", "8C"))
    view = sf.parse_view(f"stock: 0\n{columns}:\n:\n:", rules)
    plan = first_plan(rules, view)
    assert plan.moves[0].target == 6
    assert plan.estimate is not None  # so it came from the kernel


@needs_kernel
def test_it_finds_what_must_be_done_before_a_forbidden_deal():
    class DealsNeedThreeCards(sf.Ruleset):
        def forbids(self, view, move):
            is_early = move == DEAL and len(view.tableau[2]) != 3
            return "the third column must have three cards" if is_early else None

    rules = DealsNeedThreeCards.based_on(sf.get_ruleset("spider"))
    others = "".join(
        f": {'## ' * 6}{c}\n" for c in ("9C", "9D", "9H", "9S", "JC", "JD", "JH")
    )
    view = sf.parse_view(f"stock: 50\n: 5C 4C 3C\n: KD\n: 5H\n{others}", rules)
    assert first_plan(rules, view).moves == (sf.Transfer(0, 2, 2), DEAL)


def test_every_plan_is_legal_whatever_is_forbidden():
    class Erratic(sf.Ruleset):
        def forbids(self, view, move):
            assert all(c in self.deck.cards for pile in view.piles for c in pile.face_up)
            return "not now" if random.Random(repr((view, move))).random() < 0.4 else None

    plans = 0
    for seed in range(40):
        rules = Erratic.based_on(games.any_game(random.Random(seed)))
        layout = rules.deal(1)
        for plan in best_plans(rules, layout.view(), (), seed=0, state_limit=60, count=2):
            rules.validate(after(rules, layout, *plan.moves))
            plans += 1
    assert plans > 30


@needs_kernel
@pytest.mark.parametrize("hooked", [CardsShown, AllFaceUp])
@pytest.mark.parametrize("name", ["spider-2-suits", "yukon"])
def test_progress_does_not_cost_the_player_its_network(hooked, name):
    plain = sf.get_ruleset(name)
    for deal in range(1, 6):
        view = plain.deal(deal).view()
        assert first_plan(hooked.based_on(plain), view) == first_plan(plain, view)


@needs_kernel
def test_progress_alone_changes_no_win_chance():
    plain = sf.get_ruleset("klondike")
    assert sf.win_chance(sf.Game(CardsShown.based_on(plain), 1)) == sf.win_chance(
        sf.Game(plain, 1)
    )


def test_progress_leads_where_the_usual_win_would_not_count():
    class TallFirstColumn(sf.Ruleset):
        def progress(self, view):
            return min(1, len(view.tableau[0]) / 18)

        def is_won(self, view):
            return self.progress(view) == 1

    rules = TallFirstColumn.based_on(sf.get_ruleset("spider-1-suit"))
    unguided = type("Unguided", (sf.Ruleset,), {"is_won": lambda _, v: rules.is_won(v)})

    def height(rules, deal):
        layout = rules.deal(deal)
        plan = first_plan(rules, layout.view(), 200)
        return len(after(rules, layout, *plan.moves).tableau[0])

    guided, alone = (
        sum(height(each, deal) for deal in range(1, 21))
        for each in (rules, unguided.based_on(rules))
    )
    assert guided > alone + 5


def test_progress_is_shown_a_card_that_a_move_would_turn_up():
    class Watching(sf.Ruleset):
        def progress(self, view):
            assert all(pile.face_up for pile in view.tableau if pile)
            assert all(c in self.deck.cards for pile in view.piles for c in pile.face_up)
            hidden.add(view.hidden)
            return 0

        def is_won(self, view):
            return False

    rules, hidden = Watching.based_on(sf.get_ruleset("spider-1-suit")), set()
    view = rules.deal(1).view()
    first_plan(rules, view, 100)
    assert view.hidden - 1 in hidden
