"""Deal numbers as people type them."""

import re

import pytest
from helpers import needs_kernel

import spiderfamily as sf
from spiderfamily._core.deals import deal_range


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("#ms617", 617),
        (" MS617\n", 617),
        ("#00617", 617),
        ("ms31,999", 31999),
        ("#32000", 32000),
        ("#93500419852916506624", 93500419852916506624),
        ("9350-0419-8529-1650-6624", 93500419852916506624),
        ("93,500,419,852,916,506,624", 93500419852916506624),
        ("93 500 419", 93500419),
    ],
)
def test_a_deal_number_as_pysolfc_takes_it(text, number, cli):
    assert sf.Game(sf.SCORPION, deal=text) == sf.Game(sf.SCORPION, deal=number)
    assert sf.SCORPION.deal(text) == sf.SCORPION.deal(number)
    assert f"deal {number} |" in cli("deal", "scorpion", text)[1]


@pytest.mark.parametrize("text", ["-5", "1.5", "#", "ms", "5-", "1e3", "#ms0", "9" * 5000])
def test_what_is_no_deal_number(text):
    with pytest.raises(sf.InvalidArgumentError, match="from 1 to 10"):
        sf.SCORPION.deal(text)


@pytest.mark.parametrize(
    ("number", "first_column"),
    [
        (32000, "QD 3S 8C JH 3D 6H TC"),
        (495505, "TD 4S 7D 8C 4D 3C QS"),
        (2147483647, "9S JH 7S 5S 5D 5C 7D"),
        (2147483648, "QH 3H 7D 4D TS QD 6D"),
        (4294967295, "JS QH TC 7S KC 3H QS"),
        (4294967296, "TS 3S KC 4H 9H 3H 4D"),
        (8589934591, "TC 8S 8C 6C 5H 5C 9C"),
    ],
)  # from pysol_cards
def test_microsofts_deals_through_their_whole_range(number, first_column):
    game = sf.Game("freecell", f"#MS {number:,}")
    assert (game.deal_number, str(game.layout.tableau[0])) == (f"ms{number}", first_column)
    assert game.layout != game.rules.deal(number)
    assert sf.loads(sf.dumps(game)).deal_number == f"ms{number}"


def test_microsofts_deals_end_where_pysolfcs_do():
    with pytest.raises(sf.InvalidArgumentError, match="end at ms8589934591"):
        sf.SCORPION.deal("ms8589934592")


@needs_kernel
def test_a_bare_freecell_number_that_microsoft_deals_otherwise_is_asked_about(cli):
    for command in ["solve", "freecell", 495505], ["survey", "freecell", "1-495505"]:
        code, _, error = cli(*command)
        assert code == 1
        assert re.search(r"ms(1-)?495505 for Microsoft's .* '#(1-)?495505'", error)
    assert cli("solve", "freecell", "ms495505")[1].startswith("# unsolvable")
    assert cli("solve", "freecell", "#495505")[1].startswith("# solved")
    found = sf.survey("freecell", ["ms495504", "ms495505"], path="ms.csv", jobs=1)
    assert [(r["deal"], r["outcome"]) for r in found.records()][1] == (
        "ms495505",
        "unsolvable",
    )
    assert sf.find_winnable_deal("freecell", "ms495505") == "ms495506"


def test_a_dash_in_a_list_of_deals_is_a_range():
    assert (
        [*deal_range("#ms501-#ms1,000")] == [*deal_range("501-1000")] == [*range(501, 1001)]
    )
    for text, words in [("9-1", "backwards"), ("1-2-3", "several dashes"), ("-5", "not")]:
        with pytest.raises(sf.InvalidArgumentError, match=words):
            deal_range(text)
