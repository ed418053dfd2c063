"""A plan in a player's words: its moves, and what they are for."""

from __future__ import annotations

from .._core.events import CardTurned, Event, RunCompleted, StockDealt
from .._core.layout import View, pile_name
from .._core.moves import Transfer
from .._core.words import counted, letter, listing
from .._explain.move_words import say_briefly, say_move, sentence
from .._rules.interface import tables_of
from .._rules.lookahead import foresee, shows_a_card
from .._rules.ruleset import Ruleset
from .._rules.tables import Tables
from ..players._planner.decision import Plan

_MOST_SAID = 4  # of the moves after the first


def say_plan(rules: Ruleset, view: View, plan: Plan) -> str:
    first = sentence(say_move(rules, view, plan.moves[0]))
    if plan.basis == "win":
        length = len(plan.moves)
        return f"{first} It {'wins' if length == 1 else f'starts a win in {length} moves'}."
    later, events, end = [], [], view
    for move in plan.moves:
        later.append(say_briefly(rules, end, move))
        before_last = end
        end, happened = foresee(rules, end, move)
        events += happened
        if shows_a_card(happened):
            break
    deals = not isinstance(plan.moves[len(later) - 1], Transfer)
    if deals and len(later) == 1:
        return f"{first} No move before that looks worth making."
    aims = listing(
        _aims(tables_of(rules), view, before_last if deals else end, events, deals)
        or ["put the cards in a better order"]
    )
    later = later[1:-1] if deals else later[1:]
    if len(later) > _MOST_SAID + 1:
        later[_MOST_SAID:] = [counted(len(later) - _MOST_SAID, "more move")]
    then = f" Then {listing(later)}." if later else ""
    return f"{first}{then} The plan is to {aims}{', before dealing' * deals}."


def _aims(
    tables: Tables, start: View, end: View, events: list[Event], deals: bool
) -> list[str]:
    aims = []
    for event in events:
        if isinstance(event, RunCompleted):
            aims.append(f"finish the run {event.cards[0]} to {event.cards[-1]}")
        elif isinstance(event, CardTurned):
            aims.append(f"turn up a card in {pile_name(start, event.column)}")
        elif isinstance(event, StockDealt) and not deals:
            aims.append(f"bring new cards to {pile_name(start, event.columns[0])}")
    if (homed := sum(map(len, end.homes)) - sum(map(len, start.homes))) > 0:
        aims.append(f"get {counted(homed, 'card')} home")
    pairs = list(enumerate(zip(start.tableau, end.tableau, strict=True)))
    emptied = [letter(i) for i, (before, after) in pairs if before and not after]
    filled = sum(bool(after and not before) for _, (before, after) in pairs)
    if len(emptied) > filled:
        aims.append(f"empty column{'s' * (len(emptied) > 1)} {listing(emptied)}")
    if _joins(tables, end) > _joins(tables, start):
        aims.append("make longer runs")
    if deals and filled > len(emptied):
        aims.append(f"fill the empty column{'s' * (filled > 1)}")
    return list(dict.fromkeys(aims))[:_MOST_SAID]


def _joins(tables: Tables, view: View) -> int:
    return sum(
        sum(map(tables.joins, pile.face_up[1:], pile.face_up)) for pile in view.tableau
    )
