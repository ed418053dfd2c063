"""The corners that programs get wrong, and the words of refusals."""

import pickle

import attrs
import pytest
from helpers import PLAIN_GAMES, SPIDER, after, board, card, run

import spiderfamily as sf
from spiderfamily import SCORPION, SIMPLE_SIMON, DealStock, Status, Transfer


def test_a_run_with_a_face_down_card_is_not_complete():
    end = after(SCORPION, board(f"<KH> {run('H', 'Q', '2')}", "AH"), "AH 2H")
    assert end == board(f"<KH> {run('H', 'Q')}", "")


def test_turning_a_card_up_completes_nothing():
    step = SCORPION.step(board("<KH> <QH> 2S", "3S"), Transfer(0, 1, 1))
    assert step.after == board("<KH> QH", "3S 2S")
    assert step.events == (
        sf.CardsMoved((card("2S"),), source=0, source_place=2, target=1, target_place=1),
        sf.CardTurned(card("QH"), column=0, place=1),
    )


def test_uncovering_a_buried_run_removes_it_and_turns_a_card():
    step = SCORPION.step(board(f"<5D> {run('H')} 2S", "3S"), Transfer(0, 1, 1))
    assert step.after == board("5D", "3S 2S", done="H")
    assert step.events[1:] == (
        sf.RunCompleted(sf.Pile.parse(run("H")).face_up, column=0, place=1, foundation=0),
        sf.CardTurned(card("5D"), column=0, place=0),
    )
    assert step.undo() == step.before


def test_removing_a_run_can_expose_a_second():
    step = SCORPION.step(board(f"{run('H')} {run('S', 'K', '2')}", "AS"), Transfer(1, 0, 1))
    assert step.after == board("", "", done="SH")
    assert [(e.place, e.foundation) for e in step.events[1:]] == [(13, 0), (0, 1)]
    assert step.undo() == step.before


def test_dealing_can_complete_a_run_and_one_undo_restores_it():
    start = board(run("S", "K", "2"), stock="AS", done="CHD", columns=7)
    game = sf.Game(SCORPION, layout=start)
    step = game.play("deal")
    assert step.events[0] == sf.StockDealt((card("AS"),), columns=(0,), places=(12,))
    assert game.layout == board(done="CHDS", columns=7)
    assert game.undo().undo() == game.layout == start


def test_scorpion_deals_to_the_first_three_columns_empty_or_not():
    end = after(SCORPION, board("", "5H", "", "9C", stock="2C 3D 4S"), "deal")
    assert end == board("2C", "5H 3D", "4S", "9C")


def test_a_card_cannot_move_onto_its_own_column():
    layout = board("7H 2C 8H", "AS")
    assert SCORPION.legal_moves(layout) == ()
    assert (
        SCORPION.why_not(layout, Transfer(0, 0, 3)) == "cannot move 7H onto its own column"
    )


def test_a_card_above_its_face_down_successor_leaves_only_by_riding():
    layout = board("<8H> 2C 7H", "3C")
    assert SCORPION.legal_moves(layout) == (Transfer(0, 1, 2),)
    assert after(SCORPION, layout, "2C 3C", "7H 8H") == board("8H 7H", "3C 2C")


def test_a_whole_column_swap_is_legal_but_useful_only_with_a_stock():
    swap = Transfer(0, 1, 2)
    assert SCORPION.legal_moves(board("KS 2H", "")) == (swap,)
    assert SCORPION.useful_moves(board("KS 2H", "")) == ()
    assert SCORPION.status(board("KS 2H", "")) is Status.STUCK
    assert SCORPION.useful_moves(board("KS 2H", "", stock="3C")) == (swap, DealStock())
    assert SCORPION.useful_moves(board("<3C> KS 2H", "")) == (swap,)


def test_back_and_forth_moves_are_still_playing():
    assert SIMPLE_SIMON.status(board("8S 7H", "8C")) is Status.PLAYING


def test_an_empty_tableau_with_a_stock_is_not_won():
    assert SCORPION.status(board("", stock="AS")) is Status.PLAYING
    assert SPIDER.status(board("", stock="AS")) is Status.STUCK


def test_a_move_to_the_second_empty_column_lands_there():
    layout = board("2C KS", "", "")
    assert after(SCORPION, layout, "KS c") == board("2C", "", "KS")


def test_the_order_of_moves():
    moves = SIMPLE_SIMON.legal_moves(board("9C 5H 4H", "", "6S", "5C", stock="KD"))
    assert " ".join(map(str, moves)) == ("a>b:1 a>d:1 a>b:2 a>c:2 c>b:1 d>b:1 d>c:1 deal")


def test_nothing_goes_on_an_unturned_card():
    layout = board("<2C>", "KS")
    assert SCORPION.legal_moves(layout) == ()
    assert "face-down card in column a" in SCORPION.why_not(layout, Transfer(1, 0, 1))
    assert SCORPION.legal_moves(board("<2C>", "KS", "")) == (Transfer(1, 2, 1),)


@pytest.mark.parametrize(
    ("rules", "move", "words"),
    [
        (
            SCORPION,
            Transfer(0, 1, 2),
            "cannot put 7H on 8S in column b: cards build down in suit, so 7H needs 8H",
        ),
        (
            SCORPION,
            Transfer(0, 2, 1),
            "cannot put 6C in empty column c: only a king may go there",
        ),
        (SCORPION, Transfer(3, 1, 1), "so KD goes only into an empty column"),
        (
            SCORPION,
            Transfer(0, 1, 3),
            "cannot move 3 cards from column a: face-down cards cannot move",
        ),
        (SCORPION, Transfer(0, 1, 4), "it holds only 3"),
        (SCORPION, Transfer(0, 1, 0), "a move takes at least one card"),
        (SCORPION, Transfer(2, 1, 1), "column c is empty"),
        (SCORPION, Transfer(0, 4, 1), "there is no column e: the columns are a to d"),
        (SCORPION, Transfer(4, 0, 1), "there is no column e"),
        (SCORPION, Transfer(-1, 2, 1), "there is no column [-1]"),
        (SCORPION, DealStock(), "cannot deal: the stock is empty"),
        (SCORPION, "7H 8H", "'7H 8H' is not a move"),
        (
            SIMPLE_SIMON,
            Transfer(0, 1, 2),
            "cannot lift 7H 6C: cards move together only in a run down in suit, "
            "and 6C does not follow 7H",
        ),
        (SIMPLE_SIMON, Transfer(0, 1, 1), "6C needs 7C, 7S, 7H or 7D"),
        (
            attrs.evolve(SCORPION, fill="none"),
            Transfer(3, 2, 1),
            "empty columns stay empty",
        ),
        (attrs.evolve(SCORPION, fill="none"), Transfer(3, 1, 1), "KD goes on no card"),
        (
            attrs.evolve(SCORPION, deck=sf.Deck(copies=2, ranks=8)),
            Transfer(0, 2, 1),
            "only 8C, 8S, 8H or 8D may go there",
        ),
    ],
)
def test_a_refusal_names_the_rule(rules, move, words):
    layout = board("<QD> 7H 6C", "8S", "", "KD")
    assert words in rules.why_not(layout, move)
    assert rules.why_not(layout.view(), move) == rules.why_not(layout, move)
    for make in (rules.apply, rules.step):
        with pytest.raises(sf.IllegalMoveError) as caught:
            make(layout, move)
        assert words in str(caught.value)
        assert "QD" not in str(caught.value)


def test_refusing_spiders_deal_names_the_column_and_the_rule():
    assert SPIDER.why_not(board("5H", "", stock="2C"), DealStock()) == (
        "cannot deal while column b is empty: "
        "every column must hold a card before the stock is dealt"
    )
    assert "columns a and c are" in SPIDER.why_not(
        board("", "5H", "", stock="2C"), DealStock()
    )


def test_skipping_empty_columns():
    divorce = sf.get_ruleset("grounds-for-a-divorce")
    assert after(divorce, board("", "5H", "9C", stock="2C 3C 4C"), "deal") == board(
        "", "5H 2C", "9C 3C", stock="4C"
    )
    assert after(divorce, board("", "", stock="2C 3C"), "deal") == board(
        "2C", "", stock="3C"
    )


@pytest.mark.parametrize("name", PLAIN_GAMES)
def test_what_counts_as_a_finished_run(name):
    def leaves(pile):
        return bool(sf.get_ruleset(name).settle(board(pile)).foundations)

    alternates = name in ("scorpion-tail", "fair-maids")
    one_suit = "1-suit" in name
    other = "C" if one_suit else "H"
    alternating = " ".join(r + ("C" + other)[i % 2] for i, r in enumerate("KQJT98765432A"))
    assert leaves(run("C")) == (not alternates)
    assert leaves(alternating) == (alternates or one_suit)
    assert not leaves(f"{run('C', 'K', '2')} AS")
    assert not leaves(run("C", "Q"))
    assert leaves(f"{run('C', '5')} {run('C', 'K', '6')}") == (
        "york" in name or "divorce" in name
    )


@pytest.mark.parametrize(
    ("layout", "words"),
    [
        (board(run("S", "Q"), done="CHD", columns=7), "^KS is missing$"),
        (
            board(run("S", "Q"), "KS", "KS", done="CHD", columns=7),
            r"KS appears 2 times \(in column b and column c\), but the deck has 1",
        ),
        (
            board("AH", stock=run("S"), done="CHD", columns=7),
            "in column a and foundation 2",
        ),
        (board(done="CHD", columns=7), "8S and 5 more are missing"),
        (board(done="CHDS", columns=8), "the game has 7 columns, but the layout has 8"),
        (board(run("S"), done="CHD", columns=7), "column a ends in a finished run"),
        (
            board(run("S", "Q"), "<KS>", done="CHD", columns=7),
            "column b ends in a face-down card",
        ),
        (
            sf.Layout([sf.Pile()] * 7, (), [sf.Deck().cards]),
            "foundation 1 is not a finished run",
        ),
        (sf.Layout([sf.Pile((), ["AS"])] * 7), "'AS' is not a Card"),
        (SCORPION.deal(1).view(), "not a view"),
    ],
)
def test_validate_names_the_fault(layout, words):
    with pytest.raises(sf.InvalidLayoutError, match=words):
        SCORPION.validate(layout)


@pytest.mark.parametrize("number", [0, -1, 10**20 + 1, "abc", 1.0, True, None, "", "1e3"])
def test_bad_deal_numbers(number):
    with pytest.raises(sf.InvalidArgumentError, match="from 1 to 10\\^20"):
        SCORPION.deal(number)


def test_the_last_deal_exists_and_a_huge_number_is_refused():
    SCORPION.validate(SCORPION.deal(10**20))
    with pytest.raises(sf.InvalidArgumentError):
        SCORPION.deal(10**5000)


def test_a_click_becomes_a_transfer():
    layout = board("<2C> 7H 3D", "8H")
    assert Transfer.from_place(layout.view(), 0, 1, 1) == Transfer(0, 1, 2)
    with pytest.raises(sf.InvalidArgumentError, match="source"):
        Transfer.from_place(layout, 2, 0, 0)


def test_values_are_frozen_hashable_and_picklable():
    layout = SCORPION.deal(1)
    step = SCORPION.step(layout, DealStock())
    values = [
        card("TH"),
        layout.tableau[0],
        layout,
        layout.view(),
        Transfer(0, 1, 1),
        step,
        SCORPION,
    ]
    for value in values:
        twin = pickle.loads(pickle.dumps(value))
        assert twin == value
        assert hash(twin) == hash(value)
        with pytest.raises(AttributeError):
            setattr(value, attrs.fields(type(value))[0].name, None)
    assert (
        eval(repr(layout), {name: getattr(sf, name) for name in ("Layout", "Pile", "Card")})
        == layout
    )
    assert attrs.evolve(card("TH"), rank=9) == card("9H") != "9H"


def test_a_step_in_words_and_reversed():
    step = SCORPION.step(
        board(f"<4D> <5D> {run('S', 'K', '2')}", "2C AS"), Transfer(1, 0, 1)
    )
    assert str(step) == "moved AS from b to a; finished KS to AS in a; turned up 5D in a"
    assert step.undo() == step.before
    assert (
        str(SCORPION.step(board("", "", stock="2C 3C"), DealStock()))
        == "dealt 2C to a and 3C to b"
    )


def test_spider_deals_when_no_column_is_empty():
    layout = board("5H", "9C", stock="2C")
    assert SPIDER.legal_moves(layout) == (DealStock(),)
    assert SPIDER.legal_moves(board("", "5H", stock="2C")) == (Transfer(1, 0, 1),)


def test_nothing_fills_a_column_under_fill_none():
    rules = attrs.evolve(SCORPION, fill=sf.Fill.NONE)
    assert rules.legal_moves(board("AC KS", "")) == ()


@pytest.mark.parametrize(
    ("lift", "words"),
    [
        ("same-suit-wrap", "cards move together only in a run down in suit, and "),
        (lambda card, onto: card.suit == onto.suit, ""),
    ],
)
def test_a_lift_refusal_names_the_first_break(lift, words):
    rules = attrs.evolve(SIMPLE_SIMON, lift=lift)
    assert rules.why_not(board("9D 8S 7H 6H 5H", ""), Transfer(0, 1, 4)) == (
        f"cannot lift 8S 7H 6H 5H: {words}7H does not follow 8S"
    )


def test_a_scripted_build_refusal_lists_the_targets():
    rules = attrs.evolve(SCORPION, build=lambda card, onto: str(onto) == "AS")
    assert rules.why_not(board("2C", "3C"), Transfer(0, 1, 1)) == (
        "cannot put 2C on 3C in column b: 2C needs AS"
    )


def test_a_wrapping_lift_turns_at_the_decks_own_top_rank():
    rules = sf.Ruleset(
        deck=sf.Deck(ranks=3),
        pattern=sf.Pattern(["U."]),
        build="any-suit",
        lift="same-suit-wrap",
    )
    assert Transfer(0, 1, 2) in rules.legal_moves(board("AS 3S", ""))


def test_a_ring_of_cards_is_not_longer_than_its_pile():
    rules = attrs.evolve(SCORPION, complete=lambda card, onto: True)
    short = sf.Layout(
        [sf.Pile((), sf.Deck().cards[12:]), *[sf.Pile()] * 6], (), [sf.Deck().cards[:12]]
    )
    with pytest.raises(sf.InvalidLayoutError, match="foundation 1"):
        rules.validate(short)
    done = [sf.Deck().cards[start : start + 13] for start in range(0, 52, 13)]
    rules.validate(sf.Layout([sf.Pile()] * 7, (), done))
