"""Cells, reserves, the waste, homes and covered cards, where no recording reaches."""

import re

import attrs
import pytest
from helpers import after, run, table

import spiderfamily as sf
from spiderfamily import DealStock, Status, Transfer

FREECELL = sf.get_ruleset("freecell")
UP = {suit: " ".join(run(suit).split()[::-1]) for suit in "CSHD"}


def alternating(first, second):
    return " ".join(r + (first + second)[i % 2] for i, r in enumerate("KQJT98765432A"))


def test_a_game_is_won_by_homes_and_no_card_comes_back_after_that():
    homes = [UP["C"], UP["S"], UP["H"], UP["D"][:-3]]
    game = sf.Game(FREECELL, layout=table(FREECELL, cells=["KD"], homes=homes))
    assert Transfer(12, 0) in game.legal_moves()
    assert "its own is p" in FREECELL.why_not(game.view, Transfer(8, 12))
    game.play(Transfer(8, 15))
    assert (game.status, game.legal_moves()) == (Status.WON, ())
    assert FREECELL.why_not(game.view, Transfer(12, 0)) == "the game is already won"


@pytest.mark.parametrize("name", ["alaska", "freds-spider", "cicely"])
def test_a_whole_suit_stays_where_runs_are_never_removed(name):
    rules = sf.get_ruleset(name)
    layout = after(rules, table(rules, run("S", "K", "2"), "AS"), Transfer(1, 0))
    assert (len(layout.tableau[0]), layout.foundations) == (13, ())
    assert rules.status(layout) is Status.PLAYING


def test_runs_that_stay_win_even_with_cards_in_the_stock():
    rules = sf.get_ruleset("trillium")
    whole = alternating("S", "H")
    assert rules.status(table(rules, whole, "", whole, stock="2C")) is Status.WON
    for piles in ([f"2C {whole}"], [f"<KS> {whole[3:]}"], [whole[3:]], []):
        assert rules.status(table(rules, *piles, stock="2C")) is Status.PLAYING


def test_a_run_must_go_from_king_to_ace_even_where_building_wraps():
    rules = sf.get_ruleset("applegate")
    assert rules.status(table(rules, run("S"))) is Status.WON
    assert rules.status(table(rules, f"{run('S', 'Q')} KS")) is not Status.WON
    assert rules.status(table(rules, run("S"), reserves=["2C"])) is not Status.WON


def test_only_four_runs_leave_rouge_et_noir_and_those_from_the_left():
    rules = sf.get_ruleset("rouge-et-noir")
    nearly = alternating("S", "H")[:-3]
    layout = table(rules, f"<5C> {nearly}", nearly, stock="AS AC")
    done = [sf.Pile.parse(alternating("D", "C")).face_up] * 3
    step = rules.step(attrs.evolve(layout, foundations=done), DealStock())
    assert [type(e) for e in step.events] == [sf.StockDealt, sf.RunCompleted, sf.CardTurned]
    assert [len(pile) for pile in step.after.tableau[:2]] == [1, 13]
    assert step.undo() == step.before


def test_a_skipping_stock_deals_one_card_when_every_column_is_empty():
    rules = sf.get_ruleset("incompatibility")
    layout = after(rules, table(rules, stock="2C 3C"), DealStock())
    assert layout == table(rules, "2C", stock="3C")


def test_a_covered_card_shows_but_plays_only_once_the_card_on_it_turns():
    rules = sf.get_ruleset("trillium")
    layout = table(rules, "<5S> 7H <6C> 8D", "9C", "8S")
    assert str(layout.view().tableau[0]) == "## 7H ## 8D"
    assert layout.view().hidden == 2
    assert "face-down" in rules.why_not(layout, Transfer(0, 2, 3))
    step = rules.step(layout, Transfer(0, 1))
    assert step.after.tableau[0] == sf.Pile.parse("<5S> 7H 6C")
    assert Transfer(0, 2, 2) in rules.legal_moves(step.after)
    assert step.undo() == layout


def test_a_column_typed_upside_down_is_no_position_of_scorpion():
    layout = sf.SCORPION.deal(1)
    flipped = sf.Pile.parse(" ".join(repr(layout.tableau[0])[12:-2].split()[::-1]))
    with pytest.raises(sf.InvalidLayoutError, match=r"column a .* from its most buried"):
        sf.Game(
            sf.SCORPION, layout=attrs.evolve(layout, tableau=[flipped, *layout.tableau[1:]])
        )


def test_a_refill_and_a_turn_of_the_waste_are_stock_events():
    chelicera, rachel = sf.get_ruleset("chelicera"), sf.get_ruleset("rachel")
    full = ["7H", "8H", *["KC"] * 5]
    step = chelicera.step(table(chelicera, *full, stock="2C 3C"), Transfer(0, 1))
    assert str(step) == "moved 7H from a to b; dealt 2C to a and 3C to a"
    layout = table(rachel, "8S", waste=["7H"], stock="2C 3C")
    assert str(rachel.step(layout, Transfer(6, 0)).events[1]) == "dealt 2C to g"
    assert after(rachel, layout, DealStock()).waste == (sf.Pile.parse("7H 2C"),)


def test_a_scatter_names_no_hidden_card():
    rules = sf.get_ruleset("bebop")
    hidden = " ".join(f"<{rank}C>" for rank in "2345678")
    step = rules.step(table(rules, f"{hidden} AS", stock=run("H", "8")), Transfer(0, 10))
    assert step.after.tableau[0].face_up == (sf.Card.parse("AH"),)
    assert str(step).endswith("dealt 7 face down to a and AH to a")
    assert "8H" not in repr(step.events)
    assert step.undo() == step.before


@pytest.mark.parametrize(
    ("name", "piles", "move", "words"),
    [
        ("freecell", {"cells": ["2C"]}, (0, 8, 1), "7S in cell i: it already holds 2C"),
        ("freecell", {}, (0, 1, 2), "cannot lift 8H 7S: cards move one at a time"),
        ("freecell", {}, (0, 12, 1), "7S home yet: spades need AS"),
        ("freecell", {"homes": ["AC"]}, (0, 12, 1), "7S home yet: spades need AS"),
        ("freecell", {}, (8, 0, 1), "cell i is empty"),
        ("freecell", {}, (0, 16, 1), "there is no pile q: the piles are a to p"),
        ("yukon", {"homes": ["AC"]}, (7, 1, 1), "AC from home h: cards there stay there"),
        ("scorpion-head", {}, (0, 7, 2), "a cell takes one card at a time"),
        ("long-tail", {"cells": ["3C 2C"]}, (5, 1, 2), "only its top card may move"),
        ("applegate", {}, (0, 7, 1), "a reserve never takes a card"),
        ("rachel", {}, (0, 6, 1), "it takes cards only from the stock"),
        ("chelicera", {"stock": "2C"}, None, "the stock only refills a column"),
        ("scorpion-towers", {}, (0, 1, 1), "until four columns are headed by kings"),
    ],
)
def test_refusals_in_a_players_words(name, piles, move, words):
    rules = sf.get_ruleset(name)
    layout, move = table(rules, "8H 7S", **piles), Transfer(*move) if move else DealStock()
    with pytest.raises(sf.IllegalMoveError, match=words) as caught:
        rules.apply(layout, move)
    assert (caught.value.move, caught.value.view) == (move, layout.view())


def test_shifting_between_like_piles_is_no_useful_move():
    rules = attrs.evolve(sf.SCORPION, cells=sf.Cells(2))
    layout = table(rules, cells=["5C"])
    assert rules.legal_moves(layout) == (Transfer(7, 8),)
    assert rules.status(layout) is Status.STUCK


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"cells": ["", "", ""]}, "the game has 4 cells, but the layout has 3"),
        ({"cells": ["KC KS", "", "", ""]}, "cell i holds 2 cards, but has room for 1"),
        ({"cells": ["<KC>", "KS", "", ""]}, "cell i holds a face-down card"),
        ({"homes": ["KC KS", "", "", ""]}, "home m cannot start with KC"),
        ({"waste": ["KC KS"]}, "the game has no waste, but the layout has 1"),
    ],
)
def test_bad_piles_are_named(changes, words):
    rest = [card for card in sf.Deck().cards if str(card) not in ("KC", "KS")]
    layout = table(FREECELL, " ".join(map(str, rest)))
    piles = {field: map(sf.Pile.parse, texts) for field, texts in changes.items()}
    with pytest.raises(sf.InvalidLayoutError, match=words):
        FREECELL.validate(attrs.evolve(layout, **piles))


def test_the_printed_table_shows_every_pile():
    assert str(table(FREECELL, "8H", cells=["", "2C"], homes=["AC 2C"])).splitlines()[
        :3
    ] == [
        "stock: 0",
        "cells: (i) --  (j) 2C  (k) --  (l) --",
        "homes: (m) 2C  (n) --  (o) --  (p) --",
    ]


def test_a_view_may_be_built_from_lists():
    view = sf.SCORPION.deal(1).view()
    made = sf.View([sf.PileView(p.hidden, list(p.face_up)) for p in view.tableau], 3, [])
    assert {made} == {view}
    assert sf.hint(sf.SCORPION, made, state_limit=100)


def test_cards_sort_by_their_index():
    cards = sf.Deck().cards
    assert [card.index for card in cards] == list(range(52))
    assert sorted(set(cards), reverse=True) == list(cards[::-1])
    assert cards[0] <= cards[0] < cards[1] >= cards[1] > cards[0]


def test_one_reserve_typed_as_many_is_refused_with_the_word_to_use():
    rules = sf.get_ruleset("storehouse")
    text = re.sub(r"reserves: \(\w\)", "reserves:", str(rules.deal(1).view()))
    with pytest.raises(sf.InvalidLayoutError, match="write its cards after 'reserve:'"):
        sf.parse_view(text, rules)
    assert (
        sf.parse_view(text.replace("reserves:", "reserve:"), rules) == rules.deal(1).view()
    )
