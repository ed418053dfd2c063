import itertools
import re
from xml.etree import ElementTree

import attrs
import pytest
from helpers import board, card, main_games, shuffle_hidden
from hypothesis import given, settings
from hypothesis import strategies as st

import spiderfamily as sf
from spiderfamily import SCORPION
from spiderfamily._render.canvas import Canvas, Style


def slots(svg):
    groups = ElementTree.fromstring(svg).iterfind(".//*[@data-slot]")
    return {group.get("data-slot"): group for group in groups}


def point(group):
    return tuple(map(float, re.findall(r"[-\d.]+", group.get("transform"))))


@settings(max_examples=30)
@given(main_games, st.integers())
def test_hidden_cards_leave_no_trace(game, seed):
    def pictures(layout):
        subjects = (
            layout,
            layout.view(),
            layout.tableau[0],
            sf.Game(game.rules, layout=layout),
        )
        lit = sf.to_svg(layout, highlight=game.layout.stock)
        return lit, [subject._repr_svg_() for subject in subjects]

    assert pictures(game.layout) == pictures(shuffle_hidden(game.layout, seed))


def test_a_notebook_gets_a_picture_and_text_without_hidden_cards():
    formatter = pytest.importorskip("IPython.core.formatters").DisplayFormatter()
    game = sf.Game(SCORPION, deal=1)
    step = game.play("7D 8D")
    for subject in (card("7D"), game.layout.tableau[0], game.layout, game.view, game):
        bundle, _ = formatter.format(subject)
        assert (bundle["text/plain"], bundle["image/svg+xml"]) == (
            str(subject),
            sf.to_svg(subject),
        )
    for subject in (step, game.history, game.layout.tableau, sf.to_svg(game)):
        assert "JD" not in formatter.format(subject)[0]["text/plain"]


def test_reveal_shows_every_card():
    svg = sf.to_svg(SCORPION.deal(1), reveal=True)
    assert slots(svg)["c0p0"].get("aria-label") == "jack of diamonds, face down, column a"
    assert len(set(re.findall(r"\w+ of \w+s\b", svg))) == 52
    with pytest.raises(sf.InvalidArgumentError, match="reveal"):
        sf.to_svg(SCORPION.deal(1).view(), reveal=True)


@pytest.mark.parametrize(
    "layout",
    [
        sf.get_ruleset("spider-4-decks").deal(1),
        sf.Layout([sf.Pile((), sf.Deck().cards[:40])], sf.Deck().cards[40:]),
        board("", done="CSHD" * 4),
    ],
)
@pytest.mark.parametrize("reveal", [False, True])
def test_everything_fits_with_the_stock_left_and_the_foundations_right(layout, reveal):
    svg = sf.to_svg(layout, reveal=reveal)
    _, _, width, height = map(float, ElementTree.fromstring(svg).get("viewBox").split())
    at = {name: point(group) for name, group in slots(svg).items()}
    assert all(0 <= x <= width - 60 and 0 <= y <= height - 84 for x, y in at.values())
    assert at["stock"][1] < at["c0"][1]
    if layout.foundations:
        assert at["stock"][0] + 60 < at["f0"][0] < at["f3"][0]
        assert at["stock"][1] == at["f0"][1]


@pytest.mark.parametrize(("name", "count"), [("golf", 0), ("yukon", 0), ("spider", 8)])
def test_only_the_foundations_that_a_game_has_are_drawn(name, count):
    assert sum(slot[0] == "f" for slot in slots(sf.to_svg(sf.Game(name, 1)))) == count


def test_a_name_stays_text_and_pictures_share_nothing():
    svg = sf.to_svg(
        sf.Game(attrs.evolve(SCORPION, name='<script>"&é'), deal=1), show_deal=True
    )
    assert not re.search(r"<script|<style| id=|[♣♠♥♦]", svg)
    assert ElementTree.fromstring(svg)[0].text.startswith('<script>"&é, deal 1')


def test_highlights_colours_and_arrows():
    layout = board("6H JC", "QC 5H", "2C KD", "", stock="3D")

    def changed(**options):
        plain, marked = slots(sf.to_svg(layout)), slots(sf.to_svg(layout, **options))
        text = ElementTree.tostring
        return [name for name in plain if text(plain[name]) != text(marked[name])]

    assert changed(highlight="5h") == changed(highlight=[card("5H")]) == ["c1p1"]
    assert changed(four_colors=True) == ["c0p1", "c1p0", "c2p0", "c2p1"]
    for arrows, count in [
        (sf.Transfer(2, 3, 1), 1),
        ([sf.Transfer(2, 3, 1), sf.DealStock()], 2),
        (sf.find_deadlock(SCORPION, layout), 2),
        (sf.move_chain(SCORPION, layout, "KD"), 1),
        (sf.move_chain(SCORPION, layout, "2C"), 0),
    ]:
        assert sf.to_svg(layout, arrows=arrows).count("sf-arrow") == count
    for arrows in (sf.Transfer(0, 9, 1), ["a>b"]):
        with pytest.raises(sf.InvalidArgumentError, match="arrows"):
            sf.to_svg(layout, arrows=arrows)


def test_a_game_says_in_words_what_it_shows():
    game = sf.Game(SCORPION, deal=1)
    svg = sf.to_svg(game, arrows=sf.Transfer(4, 0, 2), highlight="8D JD")
    title, details, *_ = (element.text for element in ElementTree.fromstring(svg))
    assert title == (
        "scorpion | 0 moves made | 6 legal moves. A solitaire table with "
        "7 columns, 12 cards face down and 3 cards in the stock. "
        "Arrows: seven of diamonds to eight of diamonds. Highlighted: eight of diamonds."
    )
    assert details.startswith(
        "Column a: 3 cards face down, ace of spades, four of hearts, ten of hearts, "
        "eight of diamonds. Column b:"
    )
    assert ElementTree.fromstring(sf.to_svg(card("TH")))[0].text == "ten of hearts"


def test_a_covered_card_shows_in_its_place():
    pile = sf.Pile.parse("<5S> 7H <2C> 8D")

    def names(**options):
        groups = slots(sf.to_svg(pile, **options)).values()
        return [group.get("aria-label").split()[0] for group in groups]

    assert names() == ["face-down", "seven", "face-down", "eight"]
    assert names(reveal=True) == ["five", "seven", "two", "eight"]


def test_a_deep_cell_shows_every_card_and_an_empty_home_its_first():
    cell = slots(sf.to_svg(sf.get_ruleset("long-tail").deal(1)))
    assert point(cell["c5p0"])[1] < point(cell["c5p1"])[1]
    home = slots(sf.to_svg(sf.Game(sf.get_ruleset("cicely"), deal=1)))["c23"]
    assert home.get("aria-label") == "home x, empty, for the king of diamonds"


def crowded_games():
    """The catalogue, and the most piles that a game may have."""
    yield from map(sf.get_ruleset, sf.ruleset_names())
    for columns, cells in [(26, 0), (2, 24), (12, 14)]:
        yield attrs.evolve(
            sf.SIMPLE_SIMON,
            name=f"{columns} columns",
            deck=sf.Deck(copies=8),
            pattern=sf.Pattern.from_heights([2] * columns),
            stock_rule="allow",
            cells=sf.Cells(cells) if cells else None,
        )


@pytest.mark.parametrize("rules", list(crowded_games()), ids=lambda rules: rules.name)
@pytest.mark.parametrize("narrow", [False, True])
def test_no_pile_overlaps_another_or_leaves_the_table(rules, narrow):
    game = sf.Game(rules, deal=1)
    canvas = Canvas(game.view, game._setting(), Style(narrow=narrow))
    canvas.draw_table()
    svg, size = canvas.on_felt(), canvas.size
    _, _, width, height = map(float, ElementTree.fromstring(svg).get("viewBox").split())
    at = {name: point(group) for name, group in slots(svg).items()}
    assert all(0 <= x <= width - size.width for x, _ in at.values())
    assert all(0 <= y <= height - size.height for _, y in at.values())
    for one, other in itertools.combinations(at, 2):
        if one.split("p")[0] != other.split("p")[0] and not one[0] == other[0] == "f":
            across, down = (abs(a - b) for a, b in zip(at[one], at[other], strict=True))
            assert across >= size.width or down >= size.height, (one, other)
    for name, (x, y) in at.items():
        if box := canvas.boxes.get(name.split("p")[0]):
            assert box.x <= x and x + size.width <= box.x + box.width
            assert box.y <= y and y + size.height <= box.y + box.height
    assert not narrow or (width == 320 and size.width > 26)
