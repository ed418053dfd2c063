"""House rules as fields, and hooks that add."""

import attrs
import pytest
from helpers import after, board, run, table, wins

import spiderfamily as sf
from spiderfamily import SCORPION, DealStock, Status, Transfer
from spiderfamily.testing import check_ruleset

SHORT = {"deck": sf.Deck(lowest=7), "pattern": sf.Pattern.from_heights([5] * 5)}


def test_finished_runs_stay_on_the_table():
    rules = attrs.evolve(SCORPION, runs=sf.Runs(leave=False))
    game = sf.Game(rules, deal=5)
    for move in sf.solve(rules, game.layout).moves:
        game.play(move)
    assert game.status is Status.WON
    assert sorted(map(len, game.layout.tableau)) == [0, 0, 0, 13, 13, 13, 13]


def test_the_stock_comes_last():
    rules = attrs.evolve(SCORPION, stock_last=True)
    layout = board("2C 7H", "8H", "KS", "", stock="9C")
    assert DealStock() not in rules.legal_moves(layout)
    assert "only when no other move is left" in rules.why_not(layout, DealStock())
    # The king could go to and fro for ever, so that does not hold the stock up.
    assert rules.legal_moves(after(rules, layout, "7H 8H")) == (Transfer(2, 3), DealStock())


def test_a_stock_that_comes_last_does_not_wait_for_a_forbidden_move():
    class NoSevens(sf.Ruleset):
        def forbids(self, view, move):
            return isinstance(move, Transfer)

    rules = NoSevens.based_on(SCORPION, stock_last=True)
    layout = board("2C 7H", "8H", stock="9C")
    assert rules.legal_moves(layout) == (DealStock(),)
    assert rules.why_not(layout, DealStock()) is None


def test_runs_are_never_removed():
    rules = attrs.evolve(SCORPION, complete=None)
    assert after(rules, board(run("S", "K", "2"), "AS"), "AS 2S") == board(run("S"), "")
    assert "cannot be won" in rules.describe()


def test_a_short_deck_from_seven_to_king():
    rules = attrs.evolve(SCORPION, **SHORT)
    assert {card.rank for card in rules.deck.cards} == set(range(7, 14))
    assert len(after(rules, board(run("S", "K", "8"), "7S"), "7S 8S").foundations) == 1
    wrapping = attrs.evolve(rules, build="same-suit-wrap", homes=sf.Homes())
    assert wrapping.legal_moves(table(wrapping, "9C KS", "7S", *["QH"] * 3)) == (
        Transfer(0, 1),
        Transfer(1, 6),
    )
    layout = rules.deal(sf.find_winnable_deal(rules))
    assert wins(rules, layout, sf.solve(rules, layout).moves)


class AcesRoam(sf.Ruleset):
    """An exposed ace may go on any card."""

    def extra_moves(self, view):
        for source, pile in enumerate(view.tableau):
            if pile.face_up and pile.face_up[-1].rank == 1:
                yield from (
                    Transfer(source, t) for t in range(len(view.tableau)) if t != source
                )


class GoesHomeByItself(sf.Ruleset):
    def after_move(self, before, move, dealer):
        plain = sf.Ruleset.based_on(self)
        first_home = len(before.piles) - len(before.homes)
        while ready := [
            m for m in plain.legal_moves(dealer.view) if m.target >= first_home
        ]:
            dealer.move(ready[0])


def test_a_hook_allows_a_move_in_its_place_in_the_order():
    rules = AcesRoam.based_on(SCORPION)
    layout = board("5C AS", "2S", "4C")
    assert rules.legal_moves(layout) == (Transfer(0, 1), Transfer(0, 2))
    assert after(rules, layout, "AS 4C") == board("5C", "2S", "4C AS")
    assert "needs 3S" in rules.why_not(layout, Transfer(1, 2))
    assert "An exposed ace may go on any card." in rules.describe()


def test_a_hook_follows_a_move_with_events_that_one_undo_takes_back():
    rules = GoesHomeByItself.based_on(sf.get_ruleset("yukon"))
    step = rules.step(table(rules, "<2S> AS 7H", "8C"), Transfer(0, 1))
    assert step.after.homes[1] == sf.Pile.parse("AS 2S")
    assert len(step.events) == 4
    assert step.undo() == step.before
    review = sf.review_move(rules, step.before.view(), step.move)
    assert "2S" not in str(review)


@pytest.mark.parametrize(
    "rules",
    [
        attrs.evolve(SCORPION, runs=sf.Runs(leave=False)),
        attrs.evolve(SCORPION, stock_last=True, cells=sf.Cells(2)),
        attrs.evolve(SCORPION, complete=None),
        attrs.evolve(SCORPION, **SHORT),
        AcesRoam.based_on(SCORPION),
        GoesHomeByItself.based_on(sf.get_ruleset("yukon")),
    ],
)
def test_they_pass_the_checker(rules):
    check_ruleset(rules, examples=2, max_moves=12)


def test_a_hook_that_does_the_impossible_is_named():
    class Conjures(sf.Ruleset):
        def extra_moves(self, view):
            return [Transfer(0, 1, 7)]

    class Digs(sf.Ruleset):
        def after_move(self, before, move, dealer):
            dealer.move(Transfer(0, 1, 7))

    with pytest.raises(sf.InvalidRulesetError, match=r"^extra_moves: "):
        Conjures.based_on(SCORPION).legal_moves(SCORPION.deal(1))
    game = sf.Game(Digs.based_on(SCORPION), deal=1)
    with pytest.raises(sf.InvalidRulesetError, match=r"^after_move: "):
        game.play("5C 6C")
    assert game.layout == game.start


def test_a_hook_that_asks_for_the_legal_moves_is_told_how():
    class Circular(sf.Ruleset):
        def forbids(self, view, move):
            return move == DealStock() and len(self.legal_moves(view)) > 1

    with pytest.raises(sf.InvalidRulesetError, match=r"^forbids: .*based_on\(self\)"):
        Circular.based_on(SCORPION).legal_moves(SCORPION.deal(1))


@pytest.mark.parametrize(
    ("name", "swap"), [("spider-1-suit", "CS"), ("spider-2-suits", "CS")]
)
def test_spider_in_the_suits_that_other_programs_deal(name, swap):
    rules = sf.get_ruleset(name)
    text = sf.format_layout(rules.deal(1)).replace(*swap)
    layout = sf.parse_layout(text, rules)
    assert sf.format_layout(layout) == text
    assert rules.legal_moves(layout) == rules.legal_moves(rules.deal(1))
    game = sf.Game(rules, layout=layout)
    assert "C" not in sf.hint(rules, game.view, state_limit=500).reason
    assert sf.loads(sf.dumps(game), rules=rules) == game


def test_suits_are_not_renamed_where_that_would_change_the_game():
    rules = attrs.evolve(sf.get_ruleset("spider-2-suits"), lift="same-color")
    with pytest.raises(sf.InvalidLayoutError) as caught:
        sf.parse_layout(sf.format_layout(rules.deal(1)).replace("H", "S"), rules)
    assert str(caught.value) == (
        "the game is played in clubs and hearts, but the layout holds clubs and spades"
    )


def test_a_subclass_may_give_the_later_fields_defaults_of_its_own():
    @attrs.frozen(kw_only=True)
    class Roomy(sf.Ruleset):
        cells: sf.Cells = attrs.field(default=sf.Cells(2))
        stock_last: bool = True

    rules = Roomy(pattern=SCORPION.pattern, build="same-suit")
    assert len(rules.deal(1).cells) == 2
    assert DealStock() not in rules.legal_moves(rules.deal(1))
    assert sf.loads(sf.dumps(rules), rules=rules) == rules
