"""A small search for plans, for games with hooks and for installs without the kernel.

It uses the plain score of _kernel/player/pile_features.pxd, and stops at the first card
shown.
"""

from __future__ import annotations

import itertools
from collections.abc import Collection

from ..._core.events import Event
from ..._core.frontier import Frontier
from ..._core.layout import Layout, View
from ..._core.moves import Move, Transfer
from ..._core.piles import Pile
from ..._rules.interface import (
    checked_progress,
    has_progress,
    make_legal_move,
    tables_of,
)
from ..._rules.lookahead import shows_a_card
from ..._rules.policies import StockRule
from ..._rules.ruleset import Ruleset
from ..._rules.tables import Tables
from ..._rules.unknown import UNKNOWN, view_with_guesses, view_without_unknown
from .decision import Decision, Plan

USUAL_STATES = 500
_MOST_STATES = 2000  # that are searched, whatever the limit, while there is no plan
_FOR_MOVE = 0.001
_FOR_STEP = 0.01
_FOR_GAP = 0.35  # in steering, so that empty columns get used
_FOR_LATE_GAP = 10
_FOR_CROWD = 0.01  # for each position tried that has as many empty columns
_FOR_SPLIT = 0.5
_FOR_PROGRESS = 20  # for all of a `progress` hook's range
_FOR_PLAIN = 0.1  # the share of the plain score that counts beside that


def column_cost(tables: Tables, pile: Pile) -> float:
    if not pile:
        return 0
    cost = 0.3 + (0.07 if pile.hidden else 0)
    for under, card in itertools.pairwise(pile.face_up):
        if card is UNKNOWN or under is UNKNOWN or not tables.builds_on(card, under):
            cost += 0.14
        elif not tables.joins(card, under):
            cost += 0.07
    return cost


def plain_score(rules: Ruleset, layout: Layout) -> float:
    tables, away = tables_of(rules), layout.piles[: len(layout.piles) - len(layout.homes)]
    if tables.clear_to_win:
        away = layout.tableau
    return -0.15 * sum(map(bool, layout.seen_stock)) - (
        sum(column_cost(tables, pile) for pile in layout.tableau)
        + 0.15 * sum(map(len, away[len(layout.tableau) :]))
        + 0.2 * sum(pile.hidden for pile in away)
        + (0.05 if layout.homes else 0.01) * sum(map(len, away))
    )


def _score(decision: Decision, layout: Layout) -> float:
    score = plain_score(decision.rules, layout)
    if not has_progress(decision.rules):
        return score
    # A card that has turned up counts as shown, so the hook is given a guess at it.
    view = view_with_guesses(layout, decision.unknown)
    return _FOR_PROGRESS * checked_progress(decision.rules, view) + _FOR_PLAIN * score


def find_plans(decision: Decision) -> list[Plan]:
    """Every plan that a search within the limit finds, best first."""
    plans = _search(decision, decision.seen)
    if not plans and len(decision.seen) > 1:
        plans = _search(decision, ())
    return sorted(plans, key=lambda plan: (not plan.wins, -plan.value))


def _search(decision: Decision, avoided: Collection[View]) -> list[Plan]:
    rules, start, states = decision.rules, decision.blank, decision.budget.limit
    tables, plans = tables_of(rules), list[Plan]()
    first_score = _score(decision, start)
    must_fill = start.stock_size and tables.stock_rule is StockRule.FORBID
    frontier = Frontier[tuple[tuple[Move, ...], Layout]](crowding=_FOR_CROWD)
    frontier.is_new(start)
    frontier.add(((), start))
    for line, layout in frontier:
        if len(frontier.met) > max(states, 0 if plans else _MOST_STATES):
            break
        # Past the limit any plan will do, so head for a deal.
        for_gap = _FOR_LATE_GAP if must_fill and len(frontier.met) > states else _FOR_GAP
        moves = rules.useful_moves(layout)
        for move in moves:
            events: list[Event] = []
            after, longer = make_legal_move(rules, layout, move, events), (*line, move)
            if not frontier.is_new(after):
                continue
            shows = shows_a_card(events, layout)
            if not shows and (view := after.view()) in avoided:
                continue
            if not shows and rules.is_won(view):
                return [Plan(longer, wins=True), *plans]
            score = _score(decision, after if isinstance(move, Transfer) else layout)
            by_score = has_progress(rules) or not decision.view.hidden
            gains = score > first_score if by_score else _gains(start, after)
            if shows or (gains and not must_fill):
                gain = _known_gain(decision, after) if shows and decision.known else 0
                plans.append(Plan(longer, score + gain - _FOR_MOVE * len(line)))
            if not shows:
                gaps = sum(not pile for pile in after.tableau)
                cost = _FOR_STEP * len(line) + for_gap * gaps - score
                cost += _FOR_SPLIT * _splits(tables, layout, move)
                frontier.add(
                    (longer, after), cost - (for_gap - _FOR_GAP) * len(after.tableau), gaps
                )
        if not decision.budget.spend(len(moves)):
            break
    return plans


def _gains(start: Layout, layout: Layout) -> bool:
    at_home = sum(map(len, layout.homes)) - sum(map(len, start.homes))
    return at_home > 0 or len(layout.foundations) > len(start.foundations)


def _splits(tables: Tables, layout: Layout, move: Move) -> bool:
    if not isinstance(move, Transfer):
        return False
    cards = layout.piles[move.source].face_up
    return len(cards) > move.count and tables.joins(
        cards[-move.count], cards[-move.count - 1]
    )


def _known_gain(decision: Decision, layout: Layout) -> float:
    """The most that one more move gains, if the cards just shown were known before."""
    if view_without_unknown(layout) != layout.view():
        return 0
    rules = decision.rules
    moves = [move for move in rules.useful_moves(layout) if isinstance(move, Transfer)]
    scores = [_score(decision, make_legal_move(rules, layout, move)) for move in moves]
    return max([0, *(score - _score(decision, layout) for score in scores)])
