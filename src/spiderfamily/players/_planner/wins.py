"""A winning line from a view that hides nothing."""

from __future__ import annotations

import itertools
from collections.abc import Collection

from ..._core.budget import Budget
from ..._core.layout import Layout, View
from ..._core.moves import Move
from ..._rules.hidden_cards import fill_in, unseen_cards
from ..._rules.ruleset import Ruleset
from ..._solver.engines import quick_search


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
