"""Exchange with Freecell Solver and Solvitaire."""

import json
import shutil
import subprocess

import pytest
from helpers import after, board, run, wins

import spiderfamily as sf
from spiderfamily import SIMPLE_SIMON
from spiderfamily.formats import (
    format_fc_solve_board,
    format_solvitaire_deal,
    parse_fc_solve_solution,
    parse_solvitaire_deal,
)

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
        ("23 310 9h", r"line 1: move \d"),
        (OUTPUT[:74], "stop before the game is won"),
        ("\nMove 1 cards from stack 2 to stack 0", "line 2: cannot put AS on 4S"),
        ("Move 30 cards from stack 2 to stack 0", "line 1: cannot move 30 cards"),
        ("Move a card from stack 1 to freecell 0", "the layout has no freecell 0"),
        ("Move it all to the left", "not a move of Freecell Solver"),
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


def fc_solve(name, layout, *options):
    preset = "the-last-mohican" if name == "simple-simon" else "lg"
    command = ["fc-solve", "-g", name.replace("-", "_"), "-l", preset, "-mi", "5000"]
    board = format_fc_solve_board(layout)
    return subprocess.check_output([*command, *options], input=board, text=True)


def in_any_order(layout):
    return layout.tableau, layout.cells, set(layout.homes), set(layout.foundations)


@pytest.mark.skipif(not shutil.which("fc-solve"), reason="needs Freecell Solver")
@pytest.mark.parametrize("name", ["freecell", "beleaguered-castle", "streets-and-alleys"])
def test_the_real_program_s_games_with_homes(name):
    rules, solved = sf.get_ruleset(name), 0
    for deal in range(13, 18):
        layout = rules.deal(deal)
        for _ in ("from the deal", "from halfway"):
            output = fc_solve(name, layout, "-m")
            if "is solveable" in output:
                moves = parse_fc_solve_solution(output, layout)
                assert wins(rules, layout, moves)
                layout = after(rules, layout, *moves[: len(moves) // 2])
                solved += 1
    assert solved >= 2


@pytest.mark.skipif(not shutil.which("fc-solve"), reason="needs Freecell Solver")
@pytest.mark.parametrize("name", ["simple-simon", "freecell", "beleaguered-castle"])
def test_every_board_that_the_real_program_prints(name):
    rules = sf.get_ruleset(name)
    layout, output = next(
        (layout, output)
        for layout in map(rules.deal, range(1, 20))
        if "is solveable" in (output := fc_solve(name, layout, "-sam"))
    )
    assert sf.parse_layout(output, rules) == layout
    tables = output.split("=" * 20)[:-1]
    lines = fc_solve(name, layout, "-sam", "-p", "-t").split("=" * 20)[:-1]
    for table, text in zip(tables, lines, strict=True):
        read = sf.parse_layout(table, rules)
        assert read == sf.parse_layout(text, rules)
        assert in_any_order(read) == in_any_order(
            sf.parse_layout(format_fc_solve_board(read), rules)
        )
    assert rules.status(read) is sf.Status.WON


@pytest.mark.parametrize("name", ["scorpion", "spider", "freecell", "rachel", "applegate"])
def test_a_solvitaire_deal_reads_back(name):
    rules = sf.get_ruleset(name)
    layout = rules.deal(1)
    for _ in range(3):
        assert parse_solvitaire_deal(format_solvitaire_deal(layout), rules) == layout
        layout = rules.apply(layout, rules.legal_moves(layout)[-1])


def test_solvitaire_s_spelling_and_order():
    deal = {
        "tableau piles": [["9c", "10h", "4S"], ["13D"], []],
        "stock": ["2C", "7d", "1H"],
    }
    layout = board("<9C> <TH> 4S", "KD", "", stock="AH 7D 2C")
    assert parse_solvitaire_deal(json.dumps(deal)) == layout
    written = json.loads(format_solvitaire_deal(layout))
    assert written["tableau piles"] == [["9c", "10h", "4S"], ["KD"], []]
    assert written["stock"] == ["2C", "7D", "AH"]


def test_solvitaire_ignores_case_where_no_card_is_dealt_face_down():
    text = format_solvitaire_deal(LAYOUT)
    assert json.loads(text)["foundations"][:2] == ["AH", "2H"]
    assert parse_solvitaire_deal(text.lower(), SIMPLE_SIMON) == LAYOUT


def test_solvitaire_s_castle_starts_with_its_aces_at_home():
    rules = sf.get_ruleset("beleaguered-castle")
    deal = json.loads(format_solvitaire_deal(rules.deal(1)))
    del deal["foundations"]
    assert parse_solvitaire_deal(json.dumps(deal), rules) == rules.deal(1)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[]", "with the key 'tableau piles'"),
        ('{"tableau piles": [], "hole": "AS"}', "unknown key 'hole'"),
        ('{"tableau piles": [["14S"]]}', "column a: '14S' is not a card"),
        ('{"tableau piles": [[], 7]}', "column b: expected a list"),
        ('{"tableau piles": [["7H", "8c"]]}', "from its most buried card"),
        ('{"tableau piles": [], "stock": [null]}', "stock: None is not a card"),
        ('{"tableau piles": [], "foundations": ["AS", "2S"]}', "not a whole suit"),
        ('{"tableau piles": [], "foundations": ["2S"]}', "2S comes before AS"),
    ],
)
def test_bad_solvitaire_deals(text, words):
    with pytest.raises(sf.SpiderFamilyError, match=words):
        parse_solvitaire_deal(text)
