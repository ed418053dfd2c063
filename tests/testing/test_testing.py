"""check_ruleset passes sound games, and each of its checks can fail."""

import itertools
import random

import attrs
import pytest
from helpers import NotOntoA, OneRunWins, random_ruleset
from hypothesis import given

import spiderfamily as sf
from spiderfamily import testing
from spiderfamily.testing import RulesetCheckError, _invariants, check_ruleset
from spiderfamily.testing._endgames import endgame


@pytest.mark.parametrize("name", sf.ruleset_names())
def test_the_catalogue(name):
    check_ruleset(sf.get_ruleset(name), examples=1, max_moves=8)


@pytest.mark.parametrize("seed", range(25))
def test_random_rulesets(seed):
    check_ruleset(random_ruleset(random.Random(seed)), examples=3, max_moves=10)


@pytest.mark.parametrize("kind", [NotOntoA, OneRunWins])
def test_sound_subclasses(kind):
    check_ruleset(kind.based_on(sf.SCORPION), examples=5)


@given(
    testing.layouts(sf.get_ruleset("spider-1-suit")),
    testing.cards(sf.get_ruleset("spider-1-suit")),
)
def test_strategies_keep_to_their_rules(layout, card):
    sf.get_ruleset("spider-1-suit").validate(layout)
    assert card.suit is sf.Suit.CLUBS


TICKS = itertools.count()


class Moody(sf.Ruleset):
    def forbids(self, view, move):
        return "not now" if next(TICKS) % 7 == 0 else None


class LosesTheStock(sf.Ruleset):
    def step(self, layout, move):
        step = super().step(layout, move)
        return attrs.evolve(step, after=attrs.evolve(step.after, stock=()))


class Peeks(sf.Ruleset):
    def legal_moves(self, position):
        moves = super().legal_moves(position)
        return moves[::-1] if isinstance(position, sf.Layout) else moves


class HidesAMove(sf.Ruleset):
    def legal_moves(self, position):
        return super().legal_moves(position)[1:]


class AlwaysStuck(sf.Ruleset):
    def status(self, position):
        return sf.Status.STUCK


class DropsEvents(sf.Ruleset):
    def step(self, layout, move):
        return attrs.evolve(super().step(layout, move), events=())


class OddMove(sf.Transfer):
    __hash__ = sf.Transfer.__hash__

    def __eq__(self, other):
        return isinstance(other, sf.Transfer) and attrs.astuple(self) == attrs.astuple(
            other
        )

    def __str__(self):
        return "that one"


class NamesMovesOddly(sf.Ruleset):
    def legal_moves(self, position):
        moves = super().legal_moves(position)
        return tuple(
            OddMove(*attrs.astuple(m)) if m != sf.DealStock() else m for m in moves
        )


@attrs.frozen(kw_only=True)
class Unsavable(sf.Ruleset):
    extra: object = attrs.Factory(object)


class Unpicklable(sf.Ruleset):
    def __reduce__(self):
        return sf.get_ruleset, ("wasp",)


class Overshoots(sf.Ruleset):
    def progress(self, view):
        return 2


class BreaksItsPromise(sf.Ruleset):
    ignores_pile_order = True

    def forbids(self, view, move):
        return "not onto a" if getattr(move, "target", None) == 0 else None


BROKEN = {
    "pile_order": BreaksItsPromise,
    "progress_fits": Overshoots,
    "repeatable": Moody,
    "whole_deck": LosesTheStock,
    "no_peeking": Peeks,
    "listed_moves_apply": HidesAMove,
    "status_fits": AlwaysStuck,
    "steps_reverse": DropsEvents,
    "moves_as_text": NamesMovesOddly,
    "saves": Unsavable,
    "pickles": Unpicklable,
}


@pytest.mark.parametrize(
    "check", [check.__name__ for check in _invariants.EACH_POSITION + _invariants.EACH_GAME]
)
def test_each_check_can_fail(check):
    with pytest.raises(RulesetCheckError, match=f"^{check}: ") as caught:
        check_ruleset(BROKEN[check].based_on(sf.SCORPION), examples=8)
    assert caught.value.check == check


@pytest.mark.parametrize("name", ["scorpion", "spider", "freecell", "trillium"])
def test_a_fault_that_only_a_win_shows_is_found(name):
    class NeverWon(sf.Ruleset):
        def status(self, position):
            status = super().status(position)
            return sf.Status.STUCK if status is sf.Status.WON else status

    with pytest.raises(RulesetCheckError, match=r"not WON.*\nin this endgame"):
        check_ruleset(NeverWon.based_on(sf.get_ruleset(name)), examples=5, max_moves=15)


@pytest.mark.parametrize("name", sf.ruleset_names())
def test_every_game_has_endgames_that_are_won(name):
    rules = sf.get_ruleset(name)
    layouts = (rules.settle(endgame(rules, random.Random(seed))) for seed in range(10))
    results = (sf.solve(rules, layout, state_limit=500) for layout in layouts)
    assert any(result.moves for result in results)


def test_the_smallest_failing_game_is_reported():
    with pytest.raises(RulesetCheckError, match=r"in deal 1, after \S+$") as caught:
        check_ruleset(DropsEvents.based_on(sf.SCORPION))
    assert len(caught.value.game.history) == 1
