"""Carrying a mixed run, tapping a card, and finishing a game."""

import pytest
from helpers import after, board, needs_kernel, run, table, wins

import spiderfamily as sf
from spiderfamily import Transfer
from spiderfamily._rules.supermoves import supermoves

FREECELL = sf.get_ruleset("freecell")
MIXED = [r + "HS"[i % 2] for i, r in enumerate("QJT98765432A")]


def freecell(cards, cells, columns, onto="KC"):
    piles = [" ".join(["5D", *MIXED[:cards]]), onto, *["KD"] * (6 - columns)]
    return table(FREECELL, *piles, cells=["KH"] * (4 - cells))


@pytest.mark.parametrize("onto", ["KC", ""])
@pytest.mark.parametrize(
    ("cells", "columns"), [(0, 0), (3, 0), (0, 3), (2, 1), (1, 2), (4, 1)]
)
def test_a_run_moves_just_when_there_is_the_known_room(cells, columns, onto):
    most = (cells + 1) * 2**columns
    layout = freecell(most, cells, columns, onto)
    end = after(FREECELL, layout, *sf.expand_move(FREECELL, layout, Transfer(0, 1, most)))
    assert str(end.tableau[1]).split() == [*onto.split(), *MIXED[:most]]
    assert end.piles[2:] == layout.piles[2:]
    with pytest.raises(sf.IllegalMoveError, match="too few cells and columns are empty"):
        sf.expand_move(
            FREECELL, freecell(most + 1, cells, columns, onto), Transfer(0, 1, most + 1)
        )


def test_the_fewest_moves_are_used_and_linked_cards_go_together():
    assert len(sf.expand_move(FREECELL, freecell(3, 4, 4), Transfer(0, 1, 3))) == 5
    layout = board("8H 7H 6S 5S", "9C", "")
    assert sf.expand_move(sf.SIMPLE_SIMON, layout.view(), Transfer(0, 1, 4)) == (
        Transfer(0, 2, 2),
        Transfer(0, 1, 2),
        Transfer(2, 1, 2),
    )
    assert supermoves(sf.SIMPLE_SIMON, layout.view()) == [Transfer(0, 1, 4)]


@pytest.mark.parametrize(
    ("layout", "move", "words"),
    [
        (freecell(2, 4, 0), Transfer(0, 1, 3), "cannot lift 5D QH JS"),
        (freecell(2, 0, 0, "KH"), Transfer(0, 1, 2), "cannot put QH on KH"),
        (freecell(2, 4, 0), Transfer(0, 8, 2), "one at a time"),
        (freecell(2, 4, 0), Transfer(0, 30, 2), "there is no pile"),
    ],
)
def test_other_refusals_name_the_real_cause(layout, move, words):
    with pytest.raises(sf.IllegalMoveError, match=words):
        sf.expand_move(FREECELL, layout, move)


def test_a_supermove_is_one_action_to_undo_and_redo():
    game = sf.Game(FREECELL, deal=1)
    while not (open_now := supermoves(FREECELL, game.view)):
        game.play(sf.solve(FREECELL, game.layout).moves[0])
    before = game.layout
    steps = game.take_turn(open_now[0])
    assert len(steps) > 1
    assert (game.undo_turn(), game.layout) == (steps[::-1], before)
    assert (game.redo_turn(), game.can_redo) == (steps, False)


@pytest.mark.parametrize(
    ("piles", "beside", "target"),
    [
        (["9D 2H", "3S"], {"homes": ["", "", "AH"]}, 14),
        (["9D 2H", "", "3S"], {}, 2),
        (["9D 2H"], {}, 1),
        (["2H"], {}, 8),
        (["2H"], {"cells": ["KC"] * 4}, None),
    ],
)
def test_a_tap_goes_to_the_best_place(piles, beside, target):
    layout = table(FREECELL, *piles, **beside)
    move = sf.best_target(FREECELL, layout.view(), 0, len(layout.tableau[0]) - 1)
    assert move == (target and Transfer(0, target))


def test_a_tap_joins_the_longest_run_and_may_be_a_supermove():
    layout = board("7H 6S", "8H", "9H 8H", "8S", "")
    assert sf.best_target(sf.SIMPLE_SIMON, layout, 0, 0) is None
    assert sf.best_target(sf.SIMPLE_SIMON, layout, 0, 0, expand=True) == Transfer(0, 2, 2)
    assert sf.best_target(sf.SCORPION, sf.SCORPION.deal(1), 0, 0) is None


@needs_kernel
def test_a_game_finishes_itself_once_nothing_is_hidden():
    layout = board(run("S", "K", "2"), "AS", done="CHD", columns=10)
    assert sf.auto_finish(sf.Game("freecell", 1)) is None
    assert wins(sf.SIMPLE_SIMON, layout, sf.auto_finish(sf.SIMPLE_SIMON, layout.view()))
    assert sf.auto_finish(sf.SIMPLE_SIMON, sf.SIMPLE_SIMON.deal(6)) is None
    assert sf.auto_finish(sf.SIMPLE_SIMON, board(done="CSHD", columns=10)) == ()
    hiding = board(f"<AS> {run('S', 'K', '2')}", done="CHD", columns=10)
    assert sf.auto_finish(sf.SIMPLE_SIMON, hiding) is None


def test_a_tap_sends_a_card_home_ahead_of_a_build_only_when_that_is_safe():
    board = """
        homes: 5C AS 7H AD
        : KH KD QS JD TS 9H 8C 7D 6C 5D 4S 3D 2S 9S 8D 7S
        : KC QH JS
        : <2D> <TH> 7C 6D 5S
        : <QC> 4D 3S
        : KS QD JC TD 9C
        : <6S> <JH> <8S> TC 9D
        : 8H
    """
    assert sf.best_target("yukon", sf.parse_layout(board, "yukon"), 6, 0) == sf.Transfer(
        6, 4
    )
    ace = sf.parse_layout("home:\na: AC\nb: 2H")
    assert sf.best_target("yukon", ace, 0, 0) == sf.Transfer(0, 2)
