"""Winning lines from a view that hides nothing."""

from __future__ import annotations

import itertools
from collections.abc import Collection

from ..._core.budget import Budget
from ..._core.layout import Layout, View
from ..._core.moves import Move
from ..._rules.hidden_cards import fill_in, unseen_cards
from ..._rules.ruleset import Ruleset
from ..._solver.engines import quick_search
from .decision import Decision, Plan

_TRIES_A_CHOICE = 3


def winning_line(
    rules: Ruleset, view: View, seen: Collection[View], budget: Budget, states: int
) -> tuple[Move, ...]:
    """A win that passes through no seen view, if a search of so many states finds one."""
    layout = fill_in(view, unseen_cards(rules, view))

    def search(shorten: bool, avoid: tuple[Layout, ...]) -> list[Move]:
        part = budget.part(states)
        return quick_search(rules, layout, part, shorten=shorten, avoid=avoid).moves

    def goes_back(moves: list[Move]) -> bool:
        layouts = itertools.accumulate(moves, rules.apply, initial=layout)
        return any(later.view() in seen for later in itertools.islice(layouts, 1, None))

    moves = search(True, ())
    for shorten in (True, False):  # shortening may stray into a seen view
        if not goes_back(moves):
            return tuple(moves)
        open_views = (v for v in seen if not v.hidden and len(v.piles) == len(view.piles))
        moves = search(shorten, tuple(fill_in(other, ()) for other in open_views))
    return () if goes_back(moves) else tuple(moves)


def other_wins(decision: Decision, firsts: list[Move], states: int) -> list[Plan]:
    """Wins that start otherwise than the first of these moves, the shortest first.

    The rest of them are tried before any other move.
    """
    rules, view, wins = decision.rules, decision.view, list[Plan]()
    seen, moves = {*decision.seen, view}, [*firsts, *rules.useful_moves(view)]
    moves = list(dict.fromkeys(moves))[1 : _TRIES_A_CHOICE * decision.choices]
    for move in moves:
        if len(wins) == decision.choices - 1:
            break
        after = rules.apply(decision.blank, move).view()
        if after in seen or after.hidden:
            continue
        line = winning_line(rules, after, seen, decision.budget, states // len(moves))
        if line or rules.is_won(after):
            wins.append(Plan((move, *line), wins=True))
    return sorted(wins, key=lambda plan: len(plan.moves))
