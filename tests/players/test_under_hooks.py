"""`BestPlayer` keeps the kernel's search under hooks."""

import random

import pytest
import random_games as games
from helpers import OneRunWins, after, needs_kernel

import spiderfamily as sf
from spiderfamily._core.budget import Budget
from spiderfamily.players import BestPlayer, StrategyPlayer, play_out
from spiderfamily.players._planner.planning import best_plans

pytestmark = needs_kernel


class AnyCardFills(sf.Ruleset):
    def extra_moves(self, view):
        for target in (i for i, pile in enumerate(view.tableau) if not pile):
            for source, pile in enumerate(view.tableau + view.waste):
                if pile.face_up:
                    yield sf.Transfer(source, target)


class NoExtraMoves(sf.Ruleset):
    def extra_moves(self, view):
        return ()


class NothingAfter(sf.Ruleset):
    def after_move(self, before, move, dealer):
        pass


class Erratic(sf.Ruleset):
    def extra_moves(self, view):
        assert all(card in self.deck.cards for pile in view.piles for card in pile.face_up)
        rng = random.Random(repr(view))
        source, target = rng.sample(range(len(view.piles)), 2)
        if cards := view.piles[source].face_up:
            yield sf.Transfer(source, target, rng.randint(1, len(cards)))


def wins_of(rules, player, deals):
    return sum(play_out(rules, rules.deal(d), player).status == "won" for d in deals)


@pytest.mark.parametrize("hooked", [NoExtraMoves, OneRunWins, NothingAfter])
def test_a_hook_that_makes_no_difference_yet_changes_no_plan(hooked):
    plain = sf.get_ruleset("spider")
    for deal in range(1, 11):
        with_hook, without = (
            best_plans(rules, plain.deal(deal).view(), (), seed=0, state_limit=1800)[0]
            for rules in (hooked.based_on(plain), plain)
        )
        assert with_hook == without


def test_it_searches_far_past_the_small_limit():
    rules, budget = NoExtraMoves.based_on(sf.get_ruleset("spider")), Budget()
    for deal in range(1, 6):
        best_plans(rules, rules.deal(deal).view(), (), seed=0, budget=budget)
    assert budget.spent > 20_000


def test_a_plan_may_need_an_extra_move_after_another_move():
    """Only a king may fill a column by the fields, and only by moving 9H is there one."""
    rules = AnyCardFills.based_on(sf.SCORPION)
    view = sf.parse_view(
        "stock: 0\n: 9H\n: ## ## TH\n"
        + "".join(f": {'## ' * 9}{card}\n" for card in ("2C", "4C", "6C", "8C"))
        + f": {'## ' * 7}QC",
        rules,
    )
    (plan,) = best_plans(rules, view, (), seed=0, state_limit=3000)
    assert plan.moves[0] == sf.Transfer(0, 1)
    assert plan.moves[1].target == 0


def test_it_wins_far_more_than_the_classic_advice():
    rules = AnyCardFills.based_on(sf.SCORPION)
    best, classic = (
        wins_of(rules, player, range(1, 25))
        for player in (BestPlayer(state_limit=1000), StrategyPlayer())
    )
    assert best >= classic + 5


def test_hooks_see_only_true_cards_and_every_plan_is_legal():
    played = 0
    for seed in range(60):
        rules = Erratic.based_on(games.any_game(random.Random(seed)))
        game = play_out(rules, rules.deal(1), BestPlayer(state_limit=60), max_moves=6)
        rules.validate(game.layout)
        played += len(game.history)
    assert played > 150


def test_a_card_that_a_hook_has_sent_home_out_of_turn_is_no_fault():
    class AnyCardGoesHome(sf.Ruleset):
        def extra_moves(self, view):
            yield from [sf.Transfer(0, len(view.piles) - 1)] * bool(view.tableau[0])

    rules = AnyCardGoesHome.based_on(sf.get_ruleset("freecell"))
    game = sf.Game(rules, 1)
    game.play(sf.Transfer(0, len(game.view.piles) - 1))
    assert game.view.homes[-1].face_up[0].rank != sf.Rank.ACE
    assert sf.hint(game, state_limit=50)
    assert sf.solve(game, state_limit=50).verdict != "unsolvable"
    with pytest.raises(sf.InvalidLayoutError, match="cannot start with"):
        sf.get_ruleset("freecell").validate(game.layout)


@pytest.mark.parametrize("hook", ["extra_moves", "forbids", "is_won"])
@pytest.mark.parametrize("name", ["spider-1-suit", "klondike"])
def test_a_hook_may_count_on_a_columns_last_card_being_face_up(hook, name):
    def ask(self, view, *move):
        assert all(pile.face_up for pile in view.tableau if pile)
        return getattr(sf.Ruleset, hook)(self, view, *move)

    rules = type("Strict", (sf.Ruleset,), {hook: ask}).based_on(sf.get_ruleset(name))
    game = sf.Game(rules, 2)
    for _ in range(25):
        game.take_turn(sf.hint(game, state_limit=300).plan)
        if game.status != "playing" or game.view.hidden < 15:
            break
    assert game.view.hidden < rules.deal(2).view().hidden - 5


def test_an_extra_move_from_the_waste_takes_the_card_that_the_hook_saw():
    """The kernel takes places in a pass for one, where draws lead from each to each.

    If it moved the top card of the wrong one, it would later draw for ever.
    """
    rules = AnyCardFills.based_on(sf.get_ruleset("klondike-draw-3"))
    assert all(sf.win_chance(sf.Game(rules, deal)).chance > 0.1 for deal in range(1, 5))


def test_the_chance_under_hooks_is_that_of_the_strong_player():
    """The classic advice wins about a quarter of these deals."""
    plain = sf.get_ruleset("spider-2-suits")
    true, found = (
        sum(sf.win_chance(sf.Game(rules, deal)).chance for deal in range(1, 5)) / 4
        for rules in (plain, NoExtraMoves.based_on(plain))
    )
    assert abs(found - true) < 0.15


def test_a_plan_ends_where_after_move_changes_the_position():
    class GivesOneBack(sf.Ruleset):
        def after_move(self, before, move, dealer):
            if (
                isinstance(move, sf.Transfer)
                and len(before.tableau[move.target].face_up) > 2
            ):
                dealer.move(sf.Transfer(move.target, move.source))

    plain, cut = sf.get_ruleset("spider-1-suit"), 0
    rules = GivesOneBack.based_on(plain)
    for deal in range(1, 11):
        layout = play_out(plain, plain.deal(deal), StrategyPlayer(), max_moves=20).layout
        for plan in best_plans(rules, layout.view(), (), seed=0, state_limit=300, count=3):
            *first, last = plan.moves
            before = after(rules, layout, *first)
            assert before == after(plain, layout, *first)
            cut += rules.apply(before, last) != plain.apply(before, last)
    assert cut
