"""FreeCell's standard notation, as single moves and as whole solutions."""

import shutil
import subprocess

import pytest
from helpers import wins

import spiderfamily as sf
from spiderfamily import formats


def test_single_moves():
    game = sf.Game("freecell", 1)
    moves = [str(game.play(text).move) for text in ["6a", "6b", "6>h", "bh"]]
    assert moves == ["f>i:1", "f>j:1", "f>m:1", "j>m:1"]


def test_text_that_fits_two_moves_is_refused():
    layout = sf.parse_layout("cell:\nhome:\na: 2H\nb: AC")
    with pytest.raises(sf.ParseError, match="fits several moves"):
        sf.parse_move("freecell", layout, "2h")
    assert sf.parse_move("freecell", layout, "2>h") == sf.Transfer(1, 3)
    assert sf.parse_move("freecell", layout, "2H") == sf.Transfer(0, 2)


@pytest.mark.skipif(not shutil.which("fc-solve"), reason="needs Freecell Solver")
@pytest.mark.parametrize("flag", ["-sn", "-snx"])
@pytest.mark.parametrize(
    ("name", "options"),
    [("freecell", []), ("simple-simon", ["-g", "simple_simon", "-l", "the-last-mohican"])],
)
def test_freecell_solvers_own_solutions(name, options, flag, cli):
    for deal in range(1, 5):
        game = sf.Game(name, deal)
        board = formats.format_fc_solve_board(game)
        text = subprocess.check_output(
            ["fc-solve", *options, "-m", flag], input=board, text=True
        )
        moves = formats.parse_standard_solution(text, game)
        assert wins(game.rules, game.layout, moves)
        assert formats.parse_fc_solve_solution(text, game) == moves
    line = " ".join(
        line for line in text.splitlines() if line[1:2].isalnum() and "is" not in line
    )
    assert "You won!" in cli("play", name, deal, stdin=line.partition("Total")[0])[1]


def test_cards_that_go_home_by_themselves_may_be_left_out():
    game = sf.Game("freecell", 1)
    # After 6b the ace and the two of clubs go home, which frees cell b.
    with pytest.raises(sf.ParseError, match="stop before"):
        formats.parse_standard_solution("Game #1\n6a 6b 6b", game)
    with pytest.raises(sf.IllegalMoveError, match=r"line 2: move 2 \(7a\)"):
        formats.parse_standard_solution("Game #1\n6a 7a", game)
    rules = game.rules
    layout = sf.parse_layout(
        "homes: QC QS JH KD\n: KC\n: KS\n: QH KH\n:\n:\n:\n:\n:", rules
    )
    assert wins(rules, layout, formats.parse_standard_solution("3a", layout))
