import pytest
from helpers import SPIDER, board, card, run

import spiderfamily as sf
from spiderfamily import SCORPION, SIMPLE_SIMON, Transfer
from spiderfamily._rules.move_text import parse_action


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
    assert sf.format_move(SPIDER, layout, Transfer(0, 2, 1)) == "7H c"
    assert sf.format_move(SPIDER, board("7H", "7H", ""), Transfer(0, 2, 1)) == "a>c:1"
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
        ("a: 7H ??", "leaves 1 card unknown"),
        ("stock: 999\na:", "at most 416 cards"),
        ("a:" + " ##*400" * 9000, "at most 416 cards"),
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


def test_two_letters_are_a_move():
    layout = SCORPION.deal(1)
    assert sf.parse_move(SCORPION, layout, "gb") == sf.parse_move(SCORPION, layout, "g b")
    assert sf.parse_move(SCORPION, layout, "GB5") == Transfer(6, 1, 5)
    assert sf.parse_move(SCORPION, layout, "g to b") == Transfer(6, 1, 5)


def test_two_letters_that_also_name_a_card_are_refused_if_both_can_move():
    both = board("7H", "AC", "8H", "2C")
    assert sf.parse_move(SCORPION, both, "AC") == Transfer(1, 3, 1)
    assert sf.parse_move(SCORPION, board("7H", "AC", "8H"), "ac") == Transfer(0, 2, 1)
    assert sf.parse_move(SCORPION, board("7H", "2D", "8H"), "ac") == Transfer(0, 2, 1)
    assert parse_action(SCORPION, both, "AC") == Transfer(1, 3, 1)
    with pytest.raises(sf.ParseError, match="fits several moves: b>d:1 or a>c:1"):
        sf.parse_move(SCORPION, both, "ac")


FREECELL = sf.get_ruleset("freecell")
BESIDE = sf.parse_layout(
    "cell: 5C\ncell:\ncell:\nhome: AC 2C\nhome:\nhome: AH\n"
    "a: 9D 2H\nb: 6D\nc: 3H\nd: 8S 7H\ne: 9H"
)


@pytest.mark.parametrize(
    ("text", "move", "written"),
    [
        ("2H home", "a>k:1", "2H home"),
        ("2h ah", "a>k:1", "2H home"),
        ("a foundation", "a>k:1", "2H home"),
        ("6D cell", "b>g:1", "6D cell"),
        ("6D h", "b>h:1", "6D h"),
        ("5C 6D", "f>b:1", "5C 6D"),
        ("cell b", "f>b:1", "5C 6D"),
        ("fb", "f>b:1", "5C 6D"),
        ("2C c", "i>c:1", "2C 3H"),
        ("3H", "c>g:1", "3H cell"),
    ],
)
def test_moves_to_and_from_other_piles(text, move, written):
    found = sf.parse_move(FREECELL, BESIDE, text)
    assert (str(found), sf.format_move(FREECELL, BESIDE, found)) == (move, written)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("3H home", "cannot put 3H on home k: it needs 2H"),
        ("9D cell", "cards move one at a time"),
        ("waste a", "this game has no waste"),
        ("2H", "fits several moves: a>g:1 or a>k:1"),
        ("8S 9H", "cards move one at a time"),
        ("home", "write it like 7H 8H, 7H c, 7H home, 7H cell"),
    ],
)
def test_bad_moves_beside_the_tableau(text, words):
    with pytest.raises(sf.SpiderFamilyError, match=words):
        sf.parse_move(FREECELL, BESIDE, text)


def test_a_player_may_type_a_supermove():
    for text in ("8S 9H", "de", "8S", "d>e:2"):
        assert parse_action(FREECELL, BESIDE, text) == Transfer(3, 4, 2)


def test_a_card_under_a_face_down_one_cannot_be_named():
    with pytest.raises(sf.IllegalMoveError, match="7H lies under a face-down card"):
        sf.parse_move(SPIDER, board("<5S> 7H <2C> 8D", "8H"), "7H 8H")
