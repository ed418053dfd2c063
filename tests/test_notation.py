import pytest
from helpers import SPIDER, board, card, run

import spiderfamily as sf
from spiderfamily import SCORPION, SIMPLE_SIMON, Transfer


def test_every_card_round_trips():
    assert all(sf.Card.parse(str(c)) == c for c in sf.Deck().cards)


@pytest.mark.parametrize("text", ["TH", "th", "10h", "10♥", " 10H ", "T♡", "10♥\ufe0f"])
def test_ways_to_write_a_card(text):
    assert card(text) == sf.Card(sf.Rank.TEN, sf.Suit.HEARTS)


@pytest.mark.parametrize(
    "text",
    [
        "7H 8H",
        "7h c",
        "7H",
        "a>c:2",
        "A > C : 2",
        "a>c",
        "a c 2",
        "7♥ on 8♥",
        "7h,8h",
        "7H -> 8H",
    ],
)
def test_ways_to_write_a_move(text):
    assert sf.parse_move(SCORPION, board("<2C> 7H 3D", "8S", "8H"), text) == Transfer(
        0, 2, 2
    )


@pytest.mark.parametrize(
    ("text", "error", "words"),
    [
        ("2C 8H", sf.IllegalMoveError, "2C is not face up in any column"),
        ("9D 8H", sf.IllegalMoveError, "9D is not face up in any column"),
        ("3D 7H", sf.IllegalMoveError, "nothing can go on 7H: it is covered in column a"),
        ("7H 8S", sf.IllegalMoveError, "7H needs 8H"),
        ("3D", sf.IllegalMoveError, "3D has no legal move"),
        ("7H z", sf.IllegalMoveError, "there is no column z"),
        ("z>a", sf.IllegalMoveError, "there is no column z"),
        ("deal", sf.IllegalMoveError, "the stock is empty"),
        ("7H 8H 9H", sf.ParseError, "is not a move"),
        ("7H 8X", sf.ParseError, "is not a move"),
        ("", sf.ParseError, "is not a move"),
    ],
)
def test_bad_moves(text, error, words):
    with pytest.raises(error, match=words):
        sf.parse_move(SCORPION, board("<2C> 7H 3D", "8S", "8H"), text)


def test_twins_make_a_move_ambiguous_only_when_both_can_play():
    layout = board("7H", "8H", "8H", "9S")
    with pytest.raises(sf.ParseError, match="fits several moves: a>b:1 or a>c:1"):
        sf.parse_move(SPIDER, layout, "7H 8H")
    assert sf.format_move(SPIDER, layout, Transfer(0, 2, 1)) == "a>c:1"
    layout = board("7H 2C", "7H", "8H")
    assert sf.format_move(SPIDER, layout, Transfer(1, 2, 1)) == "7H 8H"
    assert sf.parse_move(SPIDER, layout, "7H 8H") == Transfer(1, 2, 1)


CLEAN = sf.format_layout(SCORPION.deal(1))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.lower(),
        CLEAN.upper(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\n\n"),
        CLEAN.replace("T", "10"),
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(" ", ", "),
        CLEAN.replace(" ", ";"),
        "\ufeff" + CLEAN,
        "My game, saved as it was\n\n" + CLEAN,
        "Scorpion deal: 1\n=====\n" + CLEAN + "\n# a note",
        "\n".join(reversed(CLEAN.splitlines())),
    ],
)
def test_boards_as_people_type_them(text):
    assert sf.parse_layout(text) == sf.parse_layout(text, SCORPION) == SCORPION.deal(1)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "the board is empty"),
        ("a: 7H\na: 8H", "line 2: column a is given twice"),
        ("a: 7H\nc: 8H", "column b is missing"),
        ("a: 7H <8H>", "line 1: face-down 8H lies on face-up 7H"),
        ("stok: 2C 3C\na:", "line 1: 'stok' is not a label"),
        ("stock: 2C\nstock: 3C\na:", "line 2: the stock is given twice"),
        ("a: 7H\n8H", "line 2 has no column letter"),
        ("7H\n8H", "give its rules"),
        ("Founds: H-5\na:", "line 1: 'H-5'"),
        ("FC: 2C\na:", "no free cells"),
        ("a:" + " " * 100_000, "at most 100,000 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_boards(text, words):
    with pytest.raises(sf.ParseError, match=words):
        sf.parse_layout(text)


def test_a_freecell_solver_board():
    piles = [run("S", "K", "4"), f"{run('D', 'K', '2')} 3S 2S AD", "AS"]
    lines = "".join(f": {pile} \n" for pile in piles + [""] * 7)
    text = f"Foundations: H-K C-K D-0 S-0 \nFreecells:\n{lines}\n"
    assert sf.parse_layout(text, SIMPLE_SIMON) == board(*piles, done="HC", columns=10)


def test_a_pysolfc_board_with_blank_columns_and_a_run_on_the_table():
    piles = ["", run("S", "K", "4"), "", "2S AS", "3S", run("D"), "", "", "", ""]
    text = "Founds: H-K C-K\n" + "".join(pile + "\n" for pile in piles)
    expected = board(*piles[:5], done="HCD", columns=10)
    assert sf.parse_layout(text, SIMPLE_SIMON) == expected
    assert sf.parse_layout(text + "\n\n", SIMPLE_SIMON) == expected
    assert sf.parse_layout(text[:-1], SIMPLE_SIMON) == expected
    with pytest.raises(sf.ParseError, match="10 columns, but the board has 4 column lines"):
        sf.parse_layout(text.strip(), SIMPLE_SIMON)


def test_blank_lines_are_padding_when_every_column_is_written():
    layout = SIMPLE_SIMON.deal(1)
    text = "Simple Simon 1\n\n" + "\n\n".join(map(str, layout.tableau))
    assert sf.parse_layout(text, SIMPLE_SIMON) == layout
