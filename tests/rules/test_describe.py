"""Rules in words."""

import attrs
import pytest

import spiderfamily as sf


def test_no_two_games_that_play_differently_read_alike():
    texts = {sf.get_ruleset(n).describe().partition("\n")[2] for n in sf.ruleset_names()}
    assert len(texts) == 90


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("spider", "You may not deal while a column is empty."),
        ("spiderette", "7 columns of 1, 2, 3, 4, 5, 6 and 7 cards"),
        ("alaska", "one rank higher or lower and of the same suit"),
        ("york", "but a king goes on an ace of any suit"),
        ("the-jolly-roger", "6 cards (4 if it ends in an ace)"),
        ("freecell", "Cards move one at a time."),
        ("scorpion-towers", "until four columns are headed by kings"),
    ],
)
def test_the_rule_that_sets_a_game_apart_is_there(name, words):
    assert words in sf.get_ruleset(name).describe()


def test_a_function_is_worded_from_its_table():
    def build(card, onto):
        return card.rank + 1 == onto.rank and (card.rank == 12 or card.suit == onto.suit)

    text = attrs.evolve(sf.SCORPION, build=build, fill=lambda c: c.rank > 11).describe()
    assert "of the same suit (but a queen goes on a king of any suit)" in text
    assert "Only a king or a queen may enter" in text


def test_a_notebook_gets_a_picture_and_a_name_stays_text():
    page = attrs.evolve(sf.SCORPION, name="<B>Mine").describe()._repr_html_()
    assert "<svg" in page
    assert "&lt;B&gt;Mine" in page


@pytest.mark.parametrize(
    "title",
    [
        "FreeCell",
        "Fred's Spider (3 Decks)",
        "Grounds for a Divorce",
        "Mrs. Mop",
        "Spider (1 Suit)",
        "Spider 3x3",
        "The Jolly Roger",
        "Wake-Robin",
        "Wasp II",
        "Will o' the Wisp",
    ],
)
def test_a_game_is_headed_by_its_proper_title(title):
    assert sf.get_ruleset(title).describe().startswith(f"{title}\n")


def test_every_title_finds_its_game():
    for name in sf.ruleset_names():
        assert sf.get_ruleset(sf.get_ruleset(name).describe().split("\n")[0]).name == name
