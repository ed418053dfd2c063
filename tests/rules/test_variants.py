"""Variants of all three levels, as values, as files and in the registry."""

import itertools
import json
import pickle
import random
import subprocess
import sys

import attrs
import pytest
from helpers import NotOntoA, OneRunWins, after, board, played, run, table

import spiderfamily as sf
from spiderfamily import SCORPION, SIMPLE_SIMON, Deck, Pattern, Status, Transfer


def in_suit(card, onto):
    return card.suit == onto.suit and card.rank + 1 == onto.rank


def test_functions_equal_the_built_in_with_the_same_table():
    scripted = attrs.evolve(
        SCORPION,
        name="mine",
        build=in_suit,
        lift=lambda card, onto: True,
        complete=in_suit,
        fill=lambda card: card.rank == 13,
    )
    assert scripted == SCORPION != "scorpion"
    assert hash(scripted) == hash(SCORPION)
    assert (scripted.build, scripted.lift, scripted.fill) == (
        sf.Link.SAME_SUIT,
        None,
        sf.Fill.KING,
    )


def test_a_small_deck_has_short_runs_its_own_king_and_its_own_wrap():
    small = attrs.evolve(
        SCORPION,
        deck=Deck(suits="SH", ranks=3),
        pattern=Pattern.from_heights([3, 3]),
        build=sf.Link.SAME_SUIT_WRAP,
    )
    assert small == attrs.evolve(
        small,
        build=lambda card, onto: (
            card.suit == onto.suit and (onto.rank - card.rank) % 3 == 1
        ),
        fill=lambda card: card.rank == 3,
    )
    assert len(after(small, board("3S 2S", "AS"), "AS 2S").foundations) == 1
    assert after(small, board("2H 3S", "", "AS"), "3S b", "3S AS") == board(
        "2H", "", "AS 3S"
    )


def test_a_lambda_variant_pickles_and_loads_in_a_fresh_process():
    rules = attrs.evolve(SCORPION, build=lambda card, onto: card.rank == onto.rank)
    assert pickle.loads(pickle.dumps(rules)) == rules
    game = sf.Game(rules, deal=1)
    game.play(game.legal_moves()[0])
    sf.save(game, "game.json")
    script = "import spiderfamily as sf; print(*sf.load('game.json').legal_moves())"
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.split() == list(map(str, game.legal_moves()))


def changed(**changes):
    return attrs.evolve(SCORPION, **changes)


def outcomes(rules):
    probes = [
        table(
            rules,
            "9C 7H 6S",
            "8H",
            "",
            "7C KD",
            *["QS"] * 3,
            stock="2C 3C 4C 5C 6C 8C TC JC",
        ),
        table(rules, f"{run('H', 'K', '2')} AS 5D", "6D", "2D", cells=["QD"], homes=["AC"]),
        table(rules, run("H", "K", "2"), "AH", "3C", "2C", homes=["AC"]),
        table(rules, "7H", "8H", *["QS"] * 5, stock="2C 3C"),
        table(rules, "8H", *["QS"] * 6, stock="2C 3C", waste=["7H"]),
        board(run("H", "K", "2"), "AH", done="C"),
    ]
    reached = [[rules.apply(p, m) for m in rules.legal_moves(p)] for p in probes]
    return rules.deal(1), reached, outcomes_in_play(rules)


def outcomes_in_play(rules):
    """For the fields that show only some moves into a game."""
    game, rng = sf.Game(rules, 1), random.Random(0)
    met = [rules.status(table(rules, stock="2C"))]
    while len(met) < 100 and (moves := game.legal_moves()):
        met.append((moves, game.play(rng.choice(moves)).after))
    return met


NEEDS = {
    "stock_passes": {"stock_rule": "draw"},
    "waste_build": {"stock_rule": "draw"},
    "reserve_fills": {
        "pattern": Pattern.from_heights([1] * 7, reserves=[9]),
        "build": "any-suit",
    },
}
CHANGES = {
    "deck": [
        Deck(copies=2),
        Deck(suits="SCHD"),
        Deck(copies=2, ranks=12),
        Deck(copies=2, lowest=2),
        Deck(copies=2, apart=True),
        Deck(reverse=True),
    ],
    "pattern": [
        Pattern.from_heights([7] * 7),
        Pattern([*SCORPION.pattern.rows[:6], ".UUUUUU", "U"]),
        Pattern(["UUUUUUU", "DDDDDDD", "UUUUUUU"]),
        Pattern.from_heights([7] * 7, reserves=[1, 2]),
    ],
    "build": [sf.Link.ANY_SUIT, lambda card, onto: card.rank == onto.rank],
    "lift": [sf.Link.SAME_SUIT, sf.Link.ONE_CARD],
    "complete": [sf.Link.ANY_SUIT, None],
    "fill": [sf.Fill.ANY, lambda card: card.rank == 7],
    "stock_rule": [sf.StockRule.FORBID, sf.StockRule.SKIP, *list(sf.StockRule)[3:]],
    "stock_draw": [2],
    "stock_last": [True],
    "stock_passes": [2, None],
    "lift_whole": [True],
    "lift_limit": [1, 2],
    "reserve_fills": [True],
    "waste_build": ["any-suit", lambda card, onto: card.rank == onto.rank + 1],
    "clear_to_win": [True],
    "cells": [sf.Cells(1), sf.Cells(2), sf.Cells(1, deep=True)],
    "homes": [
        sf.Homes(),
        sf.Homes(up="CS"),
        sf.Homes(up="CS", down="H"),
        sf.Homes(build="any-suit"),
        sf.Homes(build=lambda card, onto: card.rank + 2 == onto.rank),
        sf.Homes(take_back=True),
        sf.Homes(up="CS", started=True),
        sf.Homes(base=sf.Rank.TWO),
        sf.Homes(base="first"),
    ],
    "runs": [
        sf.Runs(leave=False),
        sf.Runs(limit=1),
        sf.Runs(length=2),
        sf.Runs(length=lambda card: 2 + card.suit.is_red),
    ],
}


@pytest.mark.parametrize(
    "field", [f.name for f in attrs.fields(sf.Ruleset) if f.name != "name"]
)
def test_every_field_matters_before_and_after_a_save(field):
    base = changed(**NEEDS.get(field, {}))
    games = [base, *(attrs.evolve(base, **{field: value}) for value in CHANGES[field])]
    loaded = [sf.loads(sf.dumps(sf.Game(rules, deal=1))).rules for rules in games]
    assert loaded == games
    assert list(map(outcomes, loaded)) == list(map(outcomes, games))
    for one, other in itertools.combinations(games, 2):
        assert one != other
        assert sf.dumps(one) != sf.dumps(other)
        assert outcomes(one) != outcomes(other)


@pytest.mark.parametrize("field", ["deck", "cells", "homes", "runs"])
def test_those_changes_reach_every_field_of_each_part(field):
    values = [attrs.asdict(value, recurse=False) for value in CHANGES[field]]
    assert all(len({value[name] for value in values}) > 1 for name in values[0])


def test_names_and_suits_as_people_type_them():
    name = "Nie\u0308\u00a0\U0001f468\u200d\U0001f52c"
    assert sf.loads(sf.dumps(attrs.evolve(SCORPION, name=name))).name == name
    assert Deck(suits=" c, s h") == Deck(suits=list(sf.Suit)[:3])


def test_patterns():
    assert Pattern.from_heights([1, 3, 0], face_down=[0, 2]).rows == ("UD.", ".D.", ".U.")
    assert Pattern.from_heights([2, 2], face_down=1) == Pattern(["d", ".d", "uu"])
    assert Pattern(["U."]) != Pattern(["U"])
    assert Pattern.from_heights([0]).heights == (0,)
    assert Pattern.from_heights([2] * 26).columns == 26
    all_down = attrs.evolve(SCORPION, pattern=Pattern.from_heights([2], face_down=2))
    assert all_down.deal(1).tableau[0].hidden == 1


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (
            lambda: attrs.evolve(SCORPION, deck=Deck(suits="S")),
            "pattern: it deals 49 cards, but the deck has 13",
        ),
        (lambda: Pattern([]), "pattern: a game has 1 to 26 columns, not 0"),
        (lambda: Pattern.from_heights([]), "pattern: a game has 1 to 26 columns, not 0"),
        (lambda: Pattern(["U" * 27]), "pattern: .* not 27"),
        (lambda: Pattern.from_heights([1] * 27), "pattern.heights: .* at most 26 columns"),
        (lambda: Pattern.from_heights([-1]), "pattern.heights"),
        (
            lambda: Pattern.from_heights([1, 1], face_down=[0, 2]),
            "pattern.face_down: column b",
        ),
        (
            lambda: Pattern.from_heights([1], face_down=[0, 0]),
            "pattern.face_down: 2 numbers",
        ),
        (lambda: Pattern(["U|D"]), "pattern: cells are dealt face up"),
        (lambda: Pattern(["U|U|U|U"]), "pattern.rows"),
        (lambda: changed(pattern=Pattern(["U|U"])), "cells: the pattern deals to 1 cell"),
        (
            lambda: changed(pattern=Pattern(["U|U"] * 2), cells=sf.Cells(1)),
            "cells: .* deep",
        ),
        (lambda: changed(cells=2), "cells: expected a Cells"),
        (lambda: changed(cells=sf.Cells(20)), "cells: that makes 27 piles"),
        (lambda: sf.Cells(0), "cells.count"),
        (lambda: sf.Cells(1, deep="yes"), "cells.deep"),
        (lambda: changed(homes=sf.Homes(up="CC")), "homes: 2 would start with AC"),
        (lambda: changed(homes=sf.Homes(up="")), "homes: there are none"),
        (lambda: changed(homes=sf.Homes(started=True)), "pattern: .* has 48 besides"),
        (lambda: sf.Homes(down="X"), "homes.down"),
        (lambda: sf.Homes(build="up"), "homes.build"),
        (lambda: changed(runs=sf.Runs(leave=False, limit=2)), "runs.limit"),
        (lambda: changed(runs=sf.Runs(length=53)), "runs.length"),
        (lambda: sf.Runs(length=lambda card: 1), "runs.length"),
        (lambda: changed(stock_draw=0), "stock_draw"),
        (lambda: changed(stock_last=True, stock_rule="refill"), "stock_last"),
        (lambda: Deck(lowest=7, ranks=13), "deck.ranks: .* from 2 to 7"),
        (lambda: Deck(lowest=13), "deck.lowest"),
        (lambda: Pattern(["UXU"]), "pattern.rows: 'UXU'"),
        (lambda: Pattern("UUU"), "pattern.rows: expected a list"),
        (lambda: Deck(copies=0), "deck.copies"),
        (lambda: Deck(copies=9), "deck: 468 cards"),
        (lambda: Deck(ranks=1), "deck.ranks"),
        (lambda: Deck(suits="SX"), "deck.suits"),
        (lambda: Deck(suits=""), "deck.suits"),
        (lambda: attrs.evolve(SCORPION, deck=2), "deck: expected a Deck"),
        (lambda: attrs.evolve(SCORPION, name="a\nb"), "name"),
        (lambda: attrs.evolve(SCORPION, name="a" * 201), "name"),
        (lambda: attrs.evolve(SCORPION, build="upward"), "build: 'upward' is not a policy"),
        (lambda: attrs.evolve(SCORPION, lift=sf.Fill.ANY), "lift"),
        (lambda: attrs.evolve(SCORPION, complete=3), "complete"),
        (lambda: attrs.evolve(SCORPION, stock_rule="never"), "stock_rule"),
        (
            lambda: attrs.evolve(SCORPION, fill=lambda card: card.colour),
            "fill: the function failed on AC",
        ),
    ],
)
def test_an_impossible_ruleset_names_its_field(make, words):
    with pytest.raises(sf.InvalidRulesetError, match=f"^{words}"):
        make()


def rules_file(**fields):
    base = {"format": "spiderfamily-rules", "version": 1, "build": "Same Suit"}
    return json.dumps(
        {**base, "pattern": {"heights": [7] * 7, "face_down": [3] * 4}, **fields}
    )


def test_a_short_rules_file_as_a_person_writes_it():
    assert sf.loads(rules_file()) == sf.get_ruleset("wasp")
    assert sf.loads(rules_file()).name == "custom"
    assert sf.loads(rules_file(fill=["kc ks", "KH", "KD"])) == SCORPION
    assert sf.loads(rules_file(pattern={"heights": [2]})).pattern == Pattern(["U", "U"])
    assert sf.loads(rules_file(lift="same_colour")).lift == sf.Link.SAME_COLOR
    twos = sf.loads(rules_file(build={"2c 2s": "10h", "2C": "TD"}))
    assert len(twos.legal_moves(board("2C", "2S", "TH", "TD"))) == 3


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"bild": "any-suit"}, "unknown key 'bild'"),
        ({"deck": {"copies": "2"}}, "deck.copies: expected a whole number"),
        ({"build": {"2C": "3X"}}, "build.2C: '3X' is not a card"),
        ({"fill": [13]}, "fill: expected cards"),
        ({"pattern": {"rows": ["U"], "heights": [1]}}, "pattern: give either"),
        ({"pattern": {"rows": ["U"], "face_down": 1}}, "pattern: give either"),
        ({"pattern": {}}, "pattern: give either"),
    ],
)
def test_a_bad_rules_file_names_its_field(fields, words):
    with pytest.raises(sf.SpiderFamilyError, match=words):
        sf.loads(rules_file(**fields))


def test_a_forbidding_hook_is_honoured_everywhere():
    rules = NotOntoA.based_on(SCORPION)
    layout = board(run("S", "K", "2"), "AS", done="CHD", columns=7)
    assert Transfer(1, 0, 1) not in rules.legal_moves(layout)
    for make in (rules.apply, rules.step):
        with pytest.raises(sf.IllegalMoveError, match="nothing may move onto column a"):
            make(layout, Transfer(1, 0, 1))
    assert "own column" in rules.why_not(layout, Transfer(0, 0, 1))
    game = sf.Game(rules, layout=layout)
    assert game.status is Status.PLAYING
    game.play("KS c")
    game.play("AS 2S")
    assert game.status is Status.WON


def test_a_hook_may_answer_yes_or_no():
    class NoDeal(sf.Ruleset):
        def forbids(self, view, move):
            assert isinstance(view, sf.View)
            return move == sf.DealStock()

    rules = NoDeal.based_on(SCORPION)
    assert len(rules.legal_moves(SCORPION.deal(1))) == 5
    assert rules.why_not(SCORPION.deal(1), sf.DealStock()) == "the rules forbid deal here"


def test_a_winning_hook_ends_the_game_and_undo_reopens_it():
    rules = OneRunWins.based_on(SIMPLE_SIMON)
    piles = [run("S", "K", "2"), "AS", *(p for s in "CHD" for p in (run(s, "Q"), "K" + s))]
    game = sf.Game(rules, layout=board(*piles, columns=10))
    game.play("AS 2S")
    assert (game.status, game.legal_moves()) == (Status.WON, ())
    with pytest.raises(sf.IllegalMoveError, match="the game is already won"):
        game.play("QC KC")
    game.undo()
    assert game.status is Status.PLAYING


@attrs.frozen(kw_only=True)
class Barred(sf.Ruleset):
    columns: object = frozenset({0, 3})

    def forbids(self, view, move):
        return "barred" if getattr(move, "target", None) in self.columns else None


def test_a_subclass_loads_only_where_it_is_supplied_or_registered():
    rules = Barred.based_on(SCORPION, name="barred")
    game = played(rules, 1, ["5C 6C"])
    text = sf.dumps(game)
    assert pickle.loads(pickle.dumps(rules)) == rules != SCORPION
    with pytest.raises(sf.UnknownRulesetError, match="needs the Ruleset subclass 'Barred'"):
        sf.loads(text)
    for wrong in (
        SCORPION,
        attrs.evolve(rules, columns=[1]),
        attrs.evolve(rules, fill="any"),
    ):
        with pytest.raises(sf.UnknownRulesetError):
            sf.loads(text, rules=wrong)
    assert sf.loads(text, rules=rules) == game
    sf.register(rules)
    assert sf.loads(text) == game
    with pytest.raises(sf.InvalidRulesetError, match=r"columns: .* cannot be saved"):
        sf.dumps(attrs.evolve(rules, columns=object()))


@pytest.mark.parametrize(
    ("name", "slug"),
    [
        ("SIMPLE simon", "simple-simon"),
        ("Scorpion II", "easy-scorpion"),
        ("Wasp II", "wasp-2"),
        ("Spider (2 Suits)", "spider-2-suits"),
        ("Will o' the Wisp", "will-o-the-wisp"),
        ("Mrs. Mop", "mrs-mop"),
        ("Scarab", "black-widow"),
        ("Beetle", "open-spider"),
        ("Spiderwort", "big-spider"),
        ("Scheidungsgrund", "grounds-for-a-divorce"),
        ("Spider (4 Suits)", "spider"),
        ("Fred's Spider (3 Decks)", "freds-spider-3-decks"),
    ],
)
def test_lookup(name, slug):
    assert sf.get_ruleset(name).name == slug


def test_register_refuses_a_taken_name():
    mine = attrs.evolve(SCORPION, name="House Rule", fill="any")
    sf.register(mine)
    assert sf.get_ruleset("house-rule") is mine
    assert sf.ruleset_names()[-1] == "House Rule"
    for name, replace in [("house rule!", False), ("Scorpion II", True), ("?", False)]:
        with pytest.raises(sf.InvalidRulesetError, match="name"):
            sf.register(attrs.evolve(mine, name=name), replace=replace)
    sf.register(attrs.evolve(mine, fill="king"), replace=True)
    assert sf.get_ruleset("house-rule") == SCORPION
    with pytest.raises(sf.UnknownRulesetError, match="did you mean 'House Rule'"):
        sf.get_ruleset("house rules")


@pytest.mark.parametrize("replace", [False, True])
def test_no_built_in_game_is_replaced(replace):
    for name in sf.ruleset_names():
        with pytest.raises(sf.InvalidRulesetError, match="is taken"):
            sf.register(attrs.evolve(sf.SCORPION, name=name), replace=replace)


def test_the_limits_of_a_deck_are_inclusive():
    assert (len(Deck(copies=8)), len(Deck(ranks=2))) == (416, 8)
    with pytest.raises(sf.InvalidRulesetError, match="from 2 to 13, not 14"):
        Deck(ranks=14)
    with pytest.raises(sf.InvalidRulesetError, match="from 0 to 416"):
        Pattern.from_heights([10**9])
    with pytest.raises(sf.InvalidRulesetError, match="at most 26 columns"):
        Pattern.from_heights(itertools.count())


def test_policies_show_what_they_are():
    rules = attrs.evolve(SCORPION, build=lambda c, o: c == o, fill=lambda c: str(c) == "AS")
    shown = [rules.build, rules.fill, sf.Link.ANY_SUIT_WRAP, sf.Fill.KING]
    assert (
        repr(shown) == "[<Link of 52 pairs>, <Fill of AS>, Link.ANY_SUIT_WRAP, Fill.KING]"
    )
    assert list(map(str, shown)) == ["custom", "custom", "any-suit-wrap", "king"]
    assert repr(Deck(suits="HH")) == "Deck(copies=1, suits='HH', ranks=13)"
    assert len({hash(sf.get_ruleset(name)) for name in sf.ruleset_names()}) == 90


def test_a_lift_that_links_the_whole_deck_is_free():
    spades = attrs.evolve(SCORPION, deck=Deck(suits="SSSS"))
    assert attrs.evolve(spades, lift=lambda card, onto: card.suit == onto.suit) == spades


@pytest.mark.parametrize("field", ["build", "lift", "complete"])
def test_a_bad_link_names_its_own_field(field):
    with pytest.raises(sf.InvalidRulesetError, match=f"^{field}: the function failed"):
        attrs.evolve(SCORPION, **{field: lambda card: True})
    with pytest.raises(sf.InvalidRulesetError, match=f"^{field}: '1X' is not a card"):
        sf.loads(rules_file(**{field: {"1X": "2C"}}))


def test_a_subclasss_rules_file_holds_only_its_own_fields_beside_the_data():
    rules = Barred.based_on(SCORPION)
    data = sf.to_dict(rules)
    assert data["subclass"] == {"name": "Barred", "fields": {"columns": [0, 3]}}
    assert sf.from_dict(data, rules=rules) is rules
    with pytest.raises(sf.UnknownRulesetError, match="other fields"):
        sf.from_dict(data, rules=attrs.evolve(rules, columns=[]))


def test_a_hook_that_deals_from_an_empty_stock_is_named():
    class Again(sf.Ruleset):
        def extra_moves(self, view):
            yield sf.DealStock()

    with pytest.raises(
        sf.InvalidRulesetError, match="extra_moves: the stock cannot be dealt"
    ):
        sf.Game(Again.based_on(sf.SIMPLE_SIMON), 1).legal_moves()
