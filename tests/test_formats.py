"""Exchange with Freecell Solver."""

import shutil
import subprocess

import pytest
from helpers import board, run, wins

import spiderfamily as sf
from spiderfamily import SIMPLE_SIMON
from spiderfamily.formats import format_fc_solve_board, parse_fc_solve_solution

LAYOUT = board(
    run("S", "K", "4"), f"{run('D', 'K', '2')} 3S 2S AD", "AS", done="HC", columns=10
)
# What Freecell Solver 5.0.0 prints for that board, less its separators.
OUTPUT = """\
Move 3 cards from stack 1 to stack 0
Move 1 cards from stack 0 to stack 1
Move the sequence on top of Stack 1 to the foundations
Move 1 cards from stack 2 to stack 0
Move the sequence on top of Stack 0 to the foundations
This game is solveable.
"""


def test_a_supermove_is_expanded():
    moves = parse_fc_solve_solution(OUTPUT.replace("\n", "\r\n"), LAYOUT)
    assert " ".join(map(str, moves)) == "b>d:1 b>a:2 d>a:1 a>b:1 c>a:1"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("I could not solve this game.", "proves nothing"),
        ("23 310 9h", "run fc-solve with -m"),
        (OUTPUT[:74], "stop before the game is won"),
        ("\nMove 1 cards from stack 2 to stack 0", "line 2: cannot put AS on 4S"),
        ("Move 30 cards from stack 2 to stack 0", "line 1: cannot move 30 cards"),
        ("Move a card from stack 1 to freecell 0", "not a move of Simple Simon"),
    ],
)
def test_bad_solutions(text, words):
    with pytest.raises(sf.SpiderFamilyError, match=words):
        parse_fc_solve_solution(text, LAYOUT)


def test_our_board_reads_back():
    again = sf.parse_layout(format_fc_solve_board(LAYOUT), SIMPLE_SIMON)
    assert (again.tableau, set(again.foundations)) == (
        LAYOUT.tableau,
        set(LAYOUT.foundations),
    )
    with pytest.raises(sf.InvalidLayoutError):
        format_fc_solve_board(sf.SCORPION.deal(1))


@pytest.mark.skipif(not shutil.which("fc-solve"), reason="needs Freecell Solver")
def test_against_the_real_program():
    solved = 0
    for layout in [LAYOUT, *map(SIMPLE_SIMON.deal, range(1, 101))]:
        output = subprocess.check_output(
            [
                "fc-solve",
                "-g",
                "simple_simon",
                "-l",
                "the-last-mohican",
                "-m",
                "-mi",
                "20000",
            ],
            input=format_fc_solve_board(layout),
            text=True,
        )
        if "is solveable" in output:
            assert wins(SIMPLE_SIMON, layout, parse_fc_solve_solution(output, layout))
            solved += 1
    assert solved > 80
