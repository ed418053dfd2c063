"""A plan in a player's words: its moves, and what they are for."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence

from .._core.layout import Layout, View, kind_of, pile_name
from .._core.moves import DEAL, Move
from .._core.words import counted, letter, listing
from .._explain.move_words import say_briefly, say_move, sentence
from .._rules.lookahead import foresee
from .._rules.ruleset import Ruleset
from .._rules.turns import gesture
from .aims import Aim, Purpose

_MOST_SAID = 4  # of the moves after the first, and of the aims
Turns = Sequence[Sequence[Move]]


def gestures(
    rules: Ruleset, position: View | Layout, turns: Turns
) -> Iterator[tuple[View, Move]]:
    """What the player does in each turn, with the view before it."""
    for turn in turns:
        yield position.view(), gesture(rules, position, turn)[0]
        for move in turn:
            if isinstance(position, Layout):
                position = rules.apply(position, move)
            else:
                position, _ = foresee(rules, position, move)


def say_plan(
    rules: Ruleset, start: View | Layout, turns: Turns, aims: Sequence[Aim]
) -> str:
    (view, move), *rest = gestures(rules, start, turns)
    first, purposes = sentence(say_move(rules, view, move)), [aim.purpose for aim in aims]
    if purposes == [Purpose.DEAL] and all(turn == (DEAL,) for turn in turns):
        if rules.stock_passes is None:
            return f"{first} Seeing the whole stock first costs nothing."
        return f"{first} No move before that looks worth making."
    deals = Aim(Purpose.DEAL) in aims
    while deals and rest and rest[-1][1] == DEAL:
        rest.pop()
    later = []
    for is_deal, same in itertools.groupby(rest, lambda pair: pair[1] == DEAL):
        words = [say_briefly(rules, *pair) for pair in same]
        later += [f"draw {len(words)} times"] if is_deal and words[1:] else words
    if len(later) > _MOST_SAID + 1:
        later[_MOST_SAID:] = ["more"]
    then = f" Then {listing(later)}." if later else ""
    said = [_say_aim(view, aim) for aim in aims if aim != Aim(Purpose.DEAL)][:_MOST_SAID]
    before = f", before {'drawing' if view.waste else 'dealing'}" * deals
    return f"{first}{then} The plan is to {listing(said or [_TIDY])}{before}."


_TIDY = "put the cards in a better order"


def _say_aim(view: View, aim: Aim) -> str:
    cards, piles = aim.cards, aim.piles
    letters = f"{'s' * (len(piles) > 1)} {listing(map(letter, piles or [0]))}"
    match aim.purpose:
        case Purpose.FINISH_RUN:
            return f"finish the run {cards[0]} to {cards[-1]}"
        case Purpose.TURN_CARD:
            return f"turn up a card in {pile_name(view, piles[0])}"
        case Purpose.DEAL:
            return f"bring new cards to {pile_name(view, piles[0])}"
        case Purpose.SEND_HOME:
            where = "home" if kind_of(view, piles[0]) == "home" else "onto the waste"
            return f"get {counted(len(cards), 'card') if cards[1:] else cards[0]} {where}"
        case Purpose.EMPTY_COLUMN:
            return f"empty column{letters}"
        case Purpose.FREE_CELL:
            return f"free cell{letters}"
        case Purpose.FILL_COLUMNS:
            return f"fill the empty column{'s' * (len(piles) > 1)}"
    return {Purpose.WIN: "win", Purpose.LENGTHEN_RUNS: "make longer runs"}.get(
        aim.purpose, _TIDY
    )
