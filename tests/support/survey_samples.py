"""What the survey tests share, with the bots and rules behind data/formats/survey-*."""

from pathlib import Path

import pytest

import spiderfamily as sf

SMALL = sf.Ruleset(
    name="small",
    deck=sf.Deck(suits="SH", ranks=5),
    pattern=sf.Pattern.from_heights([3, 3, 2, 2], face_down=[1, 1, 0, 0]),
    build="same-suit",
    fill="king",
)


class Picker:
    def __init__(self, place):
        self.place = place

    def choose(self, rules, view, seen):
        return rules.useful_moves(view)[self.place]


class NoLongMoves(sf.Ruleset):
    def forbids(self, view, move):
        return "too many cards" if getattr(move, "count", 0) > 2 else None


class LaterDeal(sf.Ruleset):
    def deal(self, number):
        return super().deal(number + 1000)


FILE = Path("rows.csv")


def survey(deals=range(1, 11), rules=SMALL, **options):
    return sf.survey(rules, deals, **{"jobs": 1, "path": FILE, **options})


def outcomes(result):
    return [(row["deal"], row["outcome"], row["moves"]) for row in result.records()]


def refused(words, **options):
    """The survey raises, and leaves its file as it was."""
    before = FILE.read_bytes()
    with pytest.raises(sf.ParseError, match=words):
        survey(**options)
    assert FILE.read_bytes() == before
