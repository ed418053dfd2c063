"""A board is read as itself or refused, however sloppily it is written."""

import os
import random
import re

import pytest
from test_boards import STYLES, across, down, headings, letters, positions

import spiderfamily as sf
from spiderfamily import formats

FREECELL = sf.get_ruleset("freecell")


def numbered(layout, heading):
    lines = across(layout).splitlines()
    return "".join(f"{heading.format(n)} {line}\n" for n, line in enumerate(lines, 1))


FORMS = {
    "ours": sf.format_layout,
    "colons": lambda x: headings(x) + across(x, ": "),
    "numbers": lambda x: headings(x) + numbered(x, "Column {}:"),
    "lines": lambda x: headings(x) + across(x),
    "printed": str,
    "narrow": lambda x: f"{headings(x)}{letters(x, '{:<3}')}\n{down(x, '{:<2} ')}",
}
for name, style in STYLES.items():
    spacing = {key: value for key, value in style.items() if key != "ten"}
    FORMS[name] = lambda x, s=style: headings(x) + down(x, **s)
    FORMS[f"{name}, under letters"] = lambda x, s=style, t=spacing: (
        f"{headings(x)}{letters(x, **t)}\n{down(x, **s)}"
    )


def disturbed(text, rng):
    """With a slip or two, of the kinds that people make."""
    lines = text.splitlines()
    for _ in range(rng.randint(1, 2)):
        at = rng.randrange(len(lines))
        line = lines[at]
        gaps = [*re.finditer(r"\s+|^", line)]
        start, end = rng.choice(gaps).span()
        new = rng.choice(
            [line[start:end] + " ", line[start + 1 : end] or " ", " ", "\t", "\n"]
        )
        lines[at] = line[:start] + new + line[end:]
        if rng.random() < 0.15:
            lines[at] = " ".join(line.split()) if rng.random() < 0.5 else line.strip()
        elif rng.random() < 0.1:
            del lines[at]
    return "\n".join(lines) + "\n"


def bare(text):
    """The lines of cards, less any spaces that show nothing."""
    lines = (re.sub(" *\t *", "\t", line).rstrip() for line in text.splitlines())
    return [line for line in lines if re.search("[2-9ATJQK0][CSHD]|##", line)]


@pytest.mark.parametrize(
    "name", ["simple-simon", "easy-scorpion", "spider", "freecell", "yukon"]
)
@pytest.mark.parametrize("form", FORMS)
def test_a_disturbed_board_is_itself_or_refused(name, form):
    """Unless the slip has made it just what that form would write for another board."""
    rules, write, rng = sf.get_ruleset(name), FORMS[form], random.Random(f"{name} {form}")
    for layout in positions(name):
        for _ in range(int(os.environ.get("SPIDERFAMILY_SOUNDNESS", 1)) * 4):
            text = disturbed(write(layout), rng)
            try:
                view = sf.parse_view(text, rules)
            except (sf.ParseError, sf.InvalidLayoutError):
                continue
            if view.tableau != layout.view().tableau:
                other = (
                    sf.sample_layout(rules, view)
                    if "##" in text
                    else sf.parse_layout(text, rules)
                )
                pairs = zip(bare(write(other)), bare(write(layout)), strict=False)
                changed = [theirs for theirs, ours in pairs if theirs != ours]
                assert set(changed) <= set(bare(text)) or form == "lines", repr(text)


@pytest.mark.parametrize(
    "text",
    [
        "a b c\n2H 3H 4H\n5H  6H",
        "a b c\n2H 3H 4H\n5H 6H",
        "a: 2H KS\nb: 9D\nc empty",
        "a: 2H KS\nb: 9D\nthe last column is empty",
        "a: 2H KS\nb: 9D\n## ## 4C",
        "stock 3C\na: 2H KS",
    ],
)
def test_what_might_be_misread_is_refused(text):
    with pytest.raises(sf.ParseError, match=r"line \d"):
        sf.parse_layout(text)


@pytest.mark.parametrize("name", ["scorpion", "yukon", "spider", "trillium"])
def test_an_opening_with_no_marks_has_the_deals_face_down_cards(name):
    layout = sf.get_ruleset(name).deal(117)
    unmarked = re.sub("[<>]", "", sf.format_layout(layout))
    assert sf.parse_layout(unmarked, name) == layout
    face_up = sf.parse_layout(unmarked)
    assert sf.parse_layout(sf.format_layout(face_up), name) == face_up != layout


def test_an_unmarked_opening_with_its_columns_in_another_order_is_refused():
    text = re.sub("[<>]", "", sf.format_layout(sf.get_ruleset("spider").deal(1)))
    swapped = text.replace("\na:", "\nz:").replace("\nb:", "\na:").replace("\nz:", "\nb:")
    with pytest.raises(sf.ParseError, match="hidden: none"):
        sf.parse_layout(swapped, "spider")


@pytest.mark.parametrize(
    "heading", ["{}:", "Column {}:", "col{})", "Pile #{}:", "[{}]", "{}.", "T{}:"]
)
def test_headings_before_the_columns(heading):
    layout = FREECELL.deal(1)
    assert sf.parse_layout(numbered(layout, heading), FREECELL) == layout


@pytest.mark.parametrize("heading", ["{}:", "Column {}", "Col{}", "({})"])
def test_headings_over_the_columns(heading):
    for layout in positions("freecell"):
        over = "".join(heading.format(n).ljust(10) for n in range(1, 9))
        text = f"{headings(layout)}{over}\n{down(layout, '{:<10}')}"
        assert sf.parse_layout(text, FREECELL) == layout


@pytest.mark.parametrize("write", [down, lambda x: across(x, ": ")])
def test_a_top_line_of_cells_and_then_homes(write):
    game = sf.Game(FREECELL, 1)
    for move in "f cell", "f cell", "f home", "2C home", "f cell":
        game.play(move)
    top = f"{' '.join(str(cell) for cell in game.view.cells if cell)}    2C\n\n"
    found = sf.parse_layout(top + write(game.layout), FREECELL)
    assert (found.tableau, found.homes) == (game.layout.tableau, game.layout.homes)
    assert set(found.cells) == set(game.layout.cells)


@pytest.mark.parametrize("mark", ["[]", "[ ]", "[?]", "**", "X", "?", "▓▓", "[##]", "🂠"])
def test_other_programs_marks_for_a_hidden_card(mark):
    view = sf.SCORPION.deal(1).view()
    text = re.sub("<..>", mark, sf.format_layout(sf.SCORPION.deal(1)))
    assert sf.parse_view(text, "scorpion") == view


def test_cards_that_start_at_home_may_be_left_out():
    layout = sf.get_ruleset("beleaguered-castle").deal(1)
    assert sf.parse_layout(across(layout, ": "), "beleaguered-castle") == layout
    deal = re.sub(r'"A[CSHD]"(, )?', "", formats.format_solvitaire_deal(layout))
    assert formats.parse_solvitaire_deal(deal, "beleaguered-castle") == layout


def test_cards_may_run_together():
    assert sf.parse_layout("a: <kd>5h4h10s") == sf.parse_layout("a: <KD> 5H 4H TS")


def test_a_kpatience_save_is_named(cli, tmp_path):
    (tmp_path / "game.xml").write_text(
        '<?xml version="1.0"?>\n<kpat-game game-type="spider"/>'
    )
    for arguments in ["game.xml"], ["spider", "game.xml"]:
        assert "KPatience save" in cli("hint", *arguments)[2]


def test_more_piles_than_letters_are_refused():
    with pytest.raises(sf.ParseError, match="at most 26"):
        sf.parse_layout("a: AS\n" + "cell:\n" * 26)
    with pytest.raises(sf.ParseError, match="at most 26"):
        sf.dumps(sf.Layout([sf.Pile()] * 27))
