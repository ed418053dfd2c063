"""The search under hooks asks about the true views, and proves only true losses."""

import contextlib
import os
import random
from collections import Counter

import attrs
import pytest
import random_games as games
from helpers import GolfByHooks, needs_kernel, wins

import spiderfamily as sf
from spiderfamily._core.budget import Budget
from spiderfamily._solver.sweeping import Sweeper
from spiderfamily._solver.task import Task

pytestmark = needs_kernel

LENGTH = int(os.environ.get("SPIDERFAMILY_SOUNDNESS", "1"))


def every_view(rules, layout, most):
    """None if there are more positions than that."""
    met, waiting = {layout}, [layout]
    while waiting and len(met) <= most:
        layout = waiting.pop()
        new = {rules.apply(layout, move) for move in rules.legal_moves(layout)} - met
        met |= new
        waiting += new
    return None if waiting else {layout.view() for layout in met}


def test_hooks_are_asked_about_every_view_and_no_other():
    asked, checked = set(), 0

    class Erratic(sf.Ruleset):
        def is_won(self, view):
            assert view.piles == attrs.evolve(view).piles
            asked.add(view)
            return False

        def forbids(self, view, move):
            return "no" if random.Random(f"{view!r} {move}").random() < 0.3 else None

        def extra_moves(self, view):
            rng = random.Random(repr(view))
            source, target = rng.sample(range(len(view.piles)), 2)
            if (cards := view.piles[source].face_up) and rng.random() < 0.5:
                yield sf.Transfer(source, target, rng.randint(1, len(cards)))
            if view.stock_size and view.waste and rng.random() < 0.2:
                yield sf.DealStock()

    for seed in range(150 * LENGTH):
        rules = Erratic.based_on(games.any_game(random.Random(seed), most_cards=8))
        layout = rules.deal(1)
        if views := every_view(rules, layout, 150):
            asked.clear()
            assert sf.solve(rules, layout).verdict == "unsolvable", (seed, rules, layout)
            assert asked == views, (seed, rules, layout)
            checked += len(views) > 5
    assert checked > 15


class SecondCardCounts(GolfByHooks):
    def is_won(self, view):
        under = view.waste[0].face_up[-2:-1]
        return super().is_won(view) and all(card.suit.is_red for card in under)


class FirstCardsAreCompared(GolfByHooks):
    def is_won(self, view):
        return super().is_won(view) and sf.Card.parse("2H") in view.waste[0].face_up[:4]


class ErrorsAreHidden(GolfByHooks):
    def is_won(self, view):
        with contextlib.suppress(Exception):
            return super().is_won(view) and view.waste[0].face_up[-2].suit.is_red
        return False


class OneComesBack(GolfByHooks):
    def extra_moves(self, view):
        yield from super().extra_moves(view)
        if view.waste[0] and not view.stock_size and not view.tableau[0]:
            yield sf.Transfer(len(view.tableau), 0)


class ThreeRedComeBack(GolfByHooks):
    """At the end cards come back from the waste, so its order decides the game."""

    def extra_moves(self, view):
        if view.stock_size or any(view.tableau[1:]):
            yield from super().extra_moves(view)
        elif view.waste[0] and len(view.tableau[0]) < 3:
            yield sf.Transfer(len(view.tableau), 0)

    def is_won(self, view):
        cards = view.tableau[0].face_up
        return len(cards) == 3 and all(card.suit.is_red for card in cards)


class AllInTheLastColumn(sf.Ruleset):
    def is_won(self, view):
        return len(view.tableau[-1]) == sum(map(len, view.tableau))


def small_golf(kind):
    def make(rng):
        deck = sf.Deck(suits="SH", ranks=rng.randint(5, 6))
        return attrs.evolve(kind.with_columns(rng.randint(3, 4), 2), deck=deck)

    return pytest.param(make, id=kind.__name__)


@pytest.mark.parametrize(
    "family",
    [
        *map(small_golf, [GolfByHooks, SecondCardCounts, FirstCardsAreCompared]),
        *map(small_golf, [ErrorsAreHidden, OneComesBack, ThreeRedComeBack]),
        lambda rng: AllInTheLastColumn.based_on(games.any_game(rng, most_cards=8)),
    ],
)
def test_positions_that_a_hook_tells_apart_are_not_taken_for_one(family):
    met = Counter()
    for seed in range(100 * LENGTH):
        rules = family(random.Random(seed))
        layout = rules.deal(seed + 1)
        plain = sf.solve(rules, layout, state_limit=1000, engine="python", prune=False)
        if plain.verdict != "unknown":
            assert sf.solve(rules, layout).verdict == plain.verdict, (seed, rules, layout)
            met[plain.verdict] += 1
    assert min(met["solved"], met["unsolvable"]) >= 5, met


class OnlyOntoRed(GolfByHooks):
    def extra_moves(self, view):
        last = view.waste[0].face_up[-1:]
        if not last or last[0].rank % 2 or last[0].suit.is_red:
            yield from super().extra_moves(view)


class EndsOnAHeart(GolfByHooks):
    def is_won(self, view):
        with contextlib.suppress(Exception):
            return super().is_won(view) and "H" in str(view.waste[0].face_up[-1])
        return False


class EndsWithTheStock(GolfByHooks):
    def is_won(self, view):
        with contextlib.suppress(Exception):
            return super().is_won(view) and view.stock_size // 2 + 1 == 1
        return False


class EndsWithALongWaste(GolfByHooks):
    def is_won(self, view):
        with contextlib.suppress(Exception):
            return super().is_won(view) and len(view.waste[0]) >= len(self.deck) - 1
        return False


class NoDrawOnAThree(GolfByHooks):
    def forbids(self, view, move):
        if move == sf.DealStock() and view.waste[0] and view.waste[0].face_up[-1].rank == 3:
            return "play on the three"
        return None


class FirstColumnCleared(sf.Ruleset):
    def is_won(self, view):
        return not view.tableau[0]


def any_golf(kind, **fields):
    def make(rng):
        rows = [rng.choice(["UUU", "UUU", "DUD", "UUUU"]), "UUU"]
        return kind.based_on(
            sf.get_ruleset("golf"),
            deck=sf.Deck(suits=rng.choice(["SH", "SH", "SSH"]), ranks=rng.randint(5, 6)),
            pattern=sf.Pattern(rows),
            stock_draw=rng.choice([1, 1, 2, 3]),
            **{"waste_build": None, "clear_to_win": False} | fields,
        )

    return make


@pytest.mark.parametrize(
    ("family", "always_ends"),
    [
        (any_golf(GolfByHooks), True),
        (any_golf(GolfByHooks, stock_rule="waste"), True),
        (any_golf(GolfByHooks, waste_build="same-suit"), True),
        (any_golf(OnlyOntoRed), True),
        (any_golf(EndsOnAHeart), True),
        (any_golf(EndsWithTheStock), False),
        (any_golf(EndsWithALongWaste), False),
        (any_golf(NoDrawOnAThree), False),
        (any_golf(SecondCardCounts), False),
        (any_golf(ErrorsAreHidden), False),
        (any_golf(GolfByHooks, stock_last=True), False),
        (any_golf(FirstColumnCleared, build="same-suit"), False),
    ],
)
def test_a_sweep_gives_the_true_verdict_or_none(family, always_ends):
    met = Counter()
    for seed in range(100 * LENGTH):
        rules = family(random.Random(seed))
        layout = rules.deal(seed + 1)
        sweeper = Sweeper(task := Task(rules, layout, frozenset(), Budget()))
        while not sweeper.is_over:
            sweeper.take_turn(task.budget)
        if (found := sweeper.finding) and found.moves:
            assert wins(rules, layout, found.moves), (seed, rules, layout)
        elif found:
            plain = sf.solve(rules, layout, state_limit=1000, engine="python", prune=False)
            assert plain.verdict != "solved", (seed, rules, layout)
        met[found and found.outcome] += 1
    if always_ends:
        assert min(met["solved"], met["unsolvable"]) > 2 > met[None], met
    else:
        assert met[None] > 5, met


def test_a_sweep_shortens_a_long_proof():
    class CountsTheStock(GolfByHooks):
        def is_won(self, view):
            return view.stock_size >= 0 and super().is_won(view)

    swept, not_swept = (
        sf.solve(sf.Game(kind.with_columns(), 3), state_limit=10**6)
        for kind in (GolfByHooks, CountsTheStock)
    )
    assert swept.verdict == not_swept.verdict == "unsolvable"
    assert swept.states < 0.8 * not_swept.states


def test_a_hook_that_reads_only_the_top_of_the_waste_is_asked_once_for_each_top():
    class ReadsAll(GolfByHooks):
        def extra_moves(self, view):
            hash(view)
            return super().extra_moves(view)

    by_top, by_all = (
        sf.solve(sf.Game(kind.with_columns(5, 8), 1), state_limit=100_000)
        for kind in (GolfByHooks, ReadsAll)
    )
    assert by_top.verdict == "unsolvable"
    assert by_top.states < by_all.states / 10


@pytest.mark.parametrize("move", [sf.Transfer(0, 0), sf.Transfer(0, 2**70), "a>b", None])
def test_an_extra_move_that_cannot_be_made_names_the_hook(move):
    class Wrong(sf.Ruleset):
        def extra_moves(self, view):
            return [move] * (not view.stock_size)

    with pytest.raises(sf.InvalidRulesetError, match="extra_moves: "):
        sf.solve(sf.Game(Wrong.based_on(sf.SCORPION), 1))


def test_an_error_in_a_hook_is_raised_as_it_is():
    class Faulty(GolfByHooks):
        def is_won(self, view):
            return 1 / (4 - len(view.waste[0])) > 1

    with pytest.raises(ZeroDivisionError):
        sf.solve(sf.Game(Faulty.with_columns(), 1))
