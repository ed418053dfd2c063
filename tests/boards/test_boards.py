"""Boards as people paste them: each is read rightly or refused, and never misread."""

import contextlib
import functools
import random
import re
import textwrap
import warnings
from itertools import zip_longest

import attrs
import pytest
from helpers import SPIDER, board, card, run, wins

import spiderfamily as sf
from spiderfamily import EASY_SCORPION, SCORPION, SIMPLE_SIMON
from spiderfamily._core.piles import format_pile

FREECELL = sf.get_ruleset("freecell")
DEAL_18 = """\
QD JS 4D TD 2D 6H 5S 9C 8S KH
KS JD 8D 7H QS 8C 8H 2C 3H
JH 6C JC 6S 4C 5H 4H AC
4S 9D TH 5C 2H KD 7D
AD AH AS 5D 7C 3S
2S QC QH TC 9S
9H 6D TS 7S
KC 3C 3D
"""


@functools.cache
def positions(name, deals=2, moves=40, every=8):
    """Layouts from random play that likes to send cards home."""
    rules, found = sf.get_ruleset(name), []
    for deal in range(1, deals + 1):
        rng, layout = random.Random(deal), rules.deal(deal)
        first_home = len(layout.piles) - len(layout.homes)
        for made in range(moves):
            if made % every == 0:
                found.append(layout)
            if not (legal := rules.legal_moves(layout)):
                break
            home = [m for m in legal if getattr(m, "target", 0) >= first_home]
            layout = rules.apply(layout, rng.choice(home or legal))
    return found


def headings(layout):
    lines = sf.format_layout(layout).splitlines()[: -len(layout.tableau)]
    return "".join(line + "\n" for line in lines)


def down(layout, cell="{:<5}", join="", ten="T"):
    columns = [format_pile(pile).replace("T", ten).split() for pile in layout.tableau]
    rows = zip_longest(*columns, fillvalue="")
    return "".join(join.join(map(cell.format, row)).rstrip(" ") + "\n" for row in rows)


def across(layout, start=""):
    return "".join(f"{start}{format_pile(pile)}\n" for pile in layout.tableau)


def letters(layout, cell="{:<5}", join=""):
    return join.join(map(cell.format, "abcdefghijklmnopqrstuvwxyz"[: len(layout.tableau)]))


@pytest.mark.parametrize("before", ["", "\n", "Foundations: H-0 C-0 D-0 S-0\n", "Deal\n"])
@pytest.mark.parametrize("after", ["", "\n", "\n\n", "\n\n\n", "\n=====\n"])
def test_a_deal_pasted_as_it_looks(before, after):
    assert sf.parse_layout(before + DEAL_18 + after, SIMPLE_SIMON) == SIMPLE_SIMON.deal(18)


@pytest.mark.parametrize("name", sf.ruleset_names())
def test_every_game_reads_what_it_writes_and_prints(name):
    rules = sf.get_ruleset(name)
    for layout in positions(name, deals=1, every=13):
        text = sf.format_layout(layout)
        assert sf.parse_layout(text) == sf.parse_layout(text, rules) == layout
        game = sf.Game(rules, layout=layout)
        for printed in (text, str(layout.view()), str(game)):
            assert sf.parse_view(printed, rules) == layout.view()
        if not layout.view().hidden:
            assert sf.parse_layout(str(game), rules) == layout
        for move in rules.legal_moves(layout)[::3]:
            assert sf.parse_move(rules, layout, sf.format_move(rules, layout, move)) == move


STYLES = {
    "spaces": {},
    "tens on the right": {"cell": "{:>6}", "ten": "10"},
    "tens on the left": {"cell": "{:<6}", "ten": "10"},
    "tabs": {"cell": "{}", "join": "\t"},
    "commas": {"cell": "{}", "join": ","},
    "bars": {"cell": " {:<4} ", "join": "|"},
}
GAMES = ["simple-simon", "scorpion", "easy-scorpion", "spider", "freecell", "mrs-mop"]


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
def test_columns_that_run_down(name, style):
    rules, read = sf.get_ruleset(name), 0
    for layout in positions(name):
        table = down(layout, **style)
        header = letters(layout, style.get("cell", "{:<5}"), style.get("join", ""))
        assert sf.parse_layout(f"{headings(layout)}{header}\n{table}", rules) == layout
        for blanks in range(4):
            with contextlib.suppress(sf.ParseError):
                text = headings(layout) + table + "\n" * blanks
                assert sf.parse_layout(text, rules) == layout
                read += 1
    assert read >= 0.7 * 4 * len(positions(name))


@pytest.mark.parametrize("name", GAMES)
def test_a_line_for_each_column(name):
    rules = sf.get_ruleset(name)
    for layout in positions(name):
        assert sf.parse_layout(headings(layout) + across(layout, ": "), rules) == layout
        square = {len(pile) for pile in layout.tableau} == {7}
        if not (square and rules == EASY_SCORPION):
            assert sf.parse_layout(headings(layout) + across(layout), rules) == layout


def test_a_board_that_reads_both_ways_is_refused_with_the_way_to_mark_it():
    layout = EASY_SCORPION.deal(1)
    for table in (down(layout), down(layout, "{}", ","), down(layout, "{}", "\t")):
        with pytest.raises(sf.ParseError, match=r"across or down.*':'.*letters \(a to g\)"):
            sf.parse_layout(headings(layout) + table, EASY_SCORPION)
    text = f"{headings(layout)}a b c d e f g\n{down(layout)}"
    assert sf.parse_layout(text, EASY_SCORPION) == layout


@pytest.mark.parametrize("name", ["easy-scorpion", "wasp-2"])
def test_a_square_opening_that_could_run_either_way_is_refused(name):
    rules = sf.get_ruleset(name)
    text = headings(rules.deal(2)) + across(rules.deal(2))
    for typed in text, re.sub("[<>]", "", text):
        with pytest.raises(sf.ParseError, match="across or down"):
            sf.parse_layout(typed, rules)


ENDGAME = board("", run("S", "K", "4"), "", "2S AS", "3S", done="CHD", columns=10)


@pytest.mark.parametrize(
    "table",
    [
        down(ENDGAME, "{:<4}"),
        down(ENDGAME, "{:>5}"),
        f"My game,,\n,,\n{letters(ENDGAME, '{}', ',')}\n" + down(ENDGAME, '"{}"', ","),
        down(ENDGAME, "\x1b[1m{:<4}\x1b[0m"),
        down(ENDGAME, "{}", "\t"),
        textwrap.indent(letters(ENDGAME) + "\n" + down(ENDGAME), "      "),
        "".join(
            f"| {line} |\n"
            for line in [
                letters(ENDGAME, "{}", " | "),
                "|".join(["---"] * 10),
                *down(ENDGAME, "{}", " | ").splitlines(),
            ]
        ),
        "-- KS -- 2S 3S\n-- QS -- AS\n" + "".join(f"-- {r}S\n" for r in "JT987654"),
        f"```text\n{down(ENDGAME, '{:<3}')}```\n",
    ],
)
def test_gaps_and_empty_columns(table):
    assert sf.parse_layout("Founds: C-K H-K D-K\n" + table, SIMPLE_SIMON) == ENDGAME


@pytest.mark.parametrize("name", GAMES)
def test_a_table_whose_spaces_were_squeezed_out_is_never_silently_misread(name):
    rules = sf.get_ruleset(name)
    for layout in positions(name):
        for header in ("", letters(layout) + "\n"):
            lines = (header + down(layout)).splitlines()
            text = headings(layout) + "".join(" ".join(x.split()) + "\n" for x in lines)
            with contextlib.suppress(sf.ParseError, UserWarning), warnings.catch_warnings():
                warnings.simplefilter("error")
                assert sf.parse_layout(text, rules) == layout
    with pytest.raises(sf.ParseError, match="line 3 does not show which columns it skips"):
        sf.parse_layout("a b\n2H 3H\n4H")


def test_spacing_that_leaves_the_empty_columns_in_doubt_is_refused():
    layout = board(run("S", "K", "4"), "", "3S 2S AS", done="CHD", columns=10)
    with pytest.raises(sf.ParseError, match="not clear which columns are empty"):
        sf.parse_layout(headings(layout) + down(layout, "{:<4}"), SIMPLE_SIMON)


def test_a_card_under_a_gap_is_refused():
    with pytest.raises(sf.ParseError, match="line 4: 5H has a gap above it in column b"):
        sf.parse_layout("a   b\n2H  3H\n4H\n    5H")


SIMON = across(SIMPLE_SIMON.deal(1))


@pytest.mark.parametrize(
    "text",
    [
        SIMON + "\n====================\n",
        SIMON + "Thanks for any help: it has me stuck\n",
        SIMON + "ok\n7H 8H\n",
        SIMON + "\n====\nFoundations: H-K\nFreecells:\n" + across(SIMPLE_SIMON.deal(2)),
        SIMON.replace("A", "1").replace("T", "0"),
        SIMON.replace("AS", "SA"),
        "Found: H-0\nFreecell: - *\n" + SIMON,
        "Decks: H0 C0\n" + SIMON,
        "##\n## Deal one\n##\n" + SIMON,
    ],
)
def test_what_freecell_solver_accepts(text):
    assert sf.parse_layout(text, SIMPLE_SIMON) == SIMPLE_SIMON.deal(1)


REST = f"a: {run('C', 'K', '6')}\nb: {run('S', 'K', '3')}\nc: {run('D')}\n" + "".join(
    f"{name}:\n" for name in "defgh"
)
SOME_HOME = sf.parse_layout(
    f"cell:\ncell: 5C\ncell:\ncell: 2S\nhome: AC 2C 3C 4C\nhome: AS\n"
    f"home: {' '.join(run('H').split()[::-1])}\nhome:\n{REST}"
)


@pytest.mark.parametrize(
    "heading",
    [
        "Founds: H-K C-4 S-A\nFC: - 5C - 2S",
        "Foundations: H-K C-4 D-0 S-1 \nFreecells:      5C      2S",
        "cells: -- 5C -- 2S\nhomes: KH 4C AS",
        "cells: (j) 5C (l) 2S\nhome: KH\nhome: AS\nhome: AC 2C 3C 4C",
        "j: 5C\nl: 2S\nfoundations: KH 4C AS",
    ],
)
def test_cells_and_homes(heading):
    assert sf.parse_layout(f"{heading}\n{REST}", FREECELL) == SOME_HOME


@pytest.mark.parametrize(
    ("heading", "words"),
    [
        ("cells: 5C 2S AH 2H 3H", "the game has 4 cells, but the board has 5"),
        ("waste: 5C", "the game has no wastes"),
        ("home: AC 3C", "AC 3C fits no home"),
        ("cells: (m) 5C", "pile m is not a cell"),
    ],
)
def test_bad_piles_beside_the_tableau(heading, words):
    with pytest.raises(sf.SpiderFamilyError, match=words):
        sf.parse_layout(f"{heading}\n{REST}", FREECELL)


@pytest.mark.parametrize("rules", [SCORPION, sf.get_ruleset("trillium"), None])
def test_a_column_typed_upside_down_is_refused(rules):
    layout = (rules or SCORPION).deal(1)
    column = format_pile(layout.tableau[0])
    text = sf.format_layout(layout).replace(column, " ".join(column.split()[::-1]))
    with pytest.raises(sf.ParseError, match=r"line 2: face-down .* from its most buried"):
        sf.parse_layout(text, rules)


def test_a_covered_card_is_refused_where_the_game_deals_none():
    text = sf.format_layout(SCORPION.deal(1)).replace("4H", "<4H>")
    assert sf.parse_layout(text).tableau[0].covered == ((3, card("AS")),)
    with pytest.raises(sf.ParseError, match="face-down 4H lies on face-up AS"):
        sf.parse_layout(text, SCORPION)


@pytest.mark.parametrize("name", ["scorpion", "scorpion-tail", "grounds-for-a-divorce"])
def test_finished_runs_are_read_from_a_printed_table(name):
    rules = sf.get_ruleset(name)
    cards = {
        "scorpion": run("H"),
        "scorpion-tail": "KH QS JH TC 9H 8S 7D 6S 5H 4S 3H 2S AD",
        "grounds-for-a-divorce": f"{run('H', '5')} {run('H', 'K', '6')}",
    }[name]
    done, rest = sf.Pile.parse(cards).face_up, list(rules.deck.cards)
    for finished in done:
        rest.remove(finished)
    piles = [sf.Pile([], [rest.pop()]) for _ in range(rules.pattern.columns)]
    view = sf.Layout(piles, rest, [done]).view()
    for text in (str(view), f"{view}\nNext: 7H 8H, 6H 7H"):
        assert sf.parse_view(text, rules) == view


VIEW = SPIDER.deal(1).view()
TYPED = "stock: 50\n" + "".join(
    f"{n}: {p}\n" for n, p in zip("abcdefghij", VIEW.tableau, strict=True)
)


@pytest.mark.parametrize(
    "text",
    [
        TYPED,
        TYPED.replace("##", "??"),
        TYPED.replace("##", "xx").replace("50", "50 cards"),
        TYPED.replace("## ## ## ##", "##*4"),
        "## My game\n" + TYPED + "## stuck here",
        "# mine\nstock: 50\n" + "\n".join(map(str, VIEW.tableau)),
        "stock: 50\n" + "\n".join(str(VIEW).splitlines()[3:]),
    ],
)
def test_ways_to_write_a_view(text):
    assert sf.parse_view(text, SPIDER) == VIEW


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("stock: 50\n", "", "54 cards, 44 of them hidden.* add the line 'stock: 50'"),
        ("a: ##", "a:", "103 cards.* check each column's hidden cards"),
        (
            "a: ## ## ## ## ##",
            "a: ## ## 7H 7H 7H",
            "7H appears . times, but the deck has 2",
        ),
        (str(VIEW.tableau[1]), "##*5", "column b has an unknown card where"),
        (str(VIEW.tableau[1]), "KH ##*4", "line 3: face-down card lies on face-up KH"),
        ("stock: 50", "stock: 50\nfoundation: ##", "line 2: .*face up"),
    ],
)
def test_bad_views(old, new, words):
    with pytest.raises(sf.SpiderFamilyError, match=words):
        sf.parse_view(TYPED.replace(old, new), SPIDER)


@pytest.mark.parametrize("rules", [SCORPION, SIMPLE_SIMON])
def test_a_lone_unknown_card_is_inferred_and_several_are_named(rules):
    layout = rules.deal(1)
    text = sf.format_layout(layout)
    for name in ("JD", "4H", "9C", "8D"):
        hidden = text.replace(f"<{name}>", "##").replace(name, "??")
        assert sf.parse_layout(hidden, rules) == layout
    two = text.replace("JD", "??").replace("9C", "??")
    with pytest.raises(sf.InvalidLayoutError, match="9C and JD are unaccounted for"):
        sf.parse_layout(two, rules)


@pytest.mark.parametrize(
    ("name", "suits"), [("spider-1-suit", "SS"), ("spider-2-suits", "SH")]
)
def test_spider_in_the_suits_of_other_programs(name, suits, cli, tmp_path):
    rules = sf.get_ruleset(name)
    text = sf.format_layout(rules.deal(1)).translate(str.maketrans("CH", suits))
    layout = sf.parse_layout(text, rules)
    assert sf.format_layout(layout) == text
    assert sf.parse_view(str(layout), rules) == layout.view()
    (tmp_path / "board.txt").write_text(text)
    code, out, _ = cli("solve", name, "board.txt")
    moves = out.splitlines()[1:]
    assert (code, "C" in "".join(moves)) == (0, False)
    assert wins(rules, layout, moves)


def test_a_short_deck_s_foundations():
    rules = attrs.evolve(SIMPLE_SIMON, deck=sf.Deck(ranks=3), pattern=sf.Pattern(["UU"]))
    layout = sf.parse_layout("Founds: H-3 C-3\nfoundations: 3D\na: AS 3S\nb: 2S", rules)
    assert [str(cards[0]) for cards in layout.foundations] == ["3H", "3C", "3D"]
