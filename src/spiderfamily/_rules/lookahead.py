"""Trying a move out on a view."""

from __future__ import annotations

from collections.abc import Iterable

from .._core.events import CardTurned, Event, StockDealt
from .._core.layout import Layout, View, new_view
from .._core.moves import Move
from .hidden_cards import blank_layout, shown_stock
from .interface import make_legal_move
from .ruleset import Ruleset
from .unknown import without_unknown


class Lookahead:
    """Tries moves out on one view."""

    def __init__(self, rules: Ruleset, view: View) -> None:
        self.rules, self.view = rules, view
        self._layout = blank_layout(view)

    def after(self, move: Move) -> tuple[View, list[Event]]:
        """The view after a legal move, and its events.

        A card that turns up or is dealt is not known beforehand. So it lies face down
        in the view, and in its event it is `UNKNOWN`.
        """
        events: list[Event] = []
        after = make_legal_move(self.rules, self._layout, move, events)
        triples = zip(self.view.piles, self._layout.piles, after.piles, strict=True)
        piles = [seen if new is old else without_unknown(new) for seen, old, new in triples]
        return new_view(after, piles), events


def foresee(rules: Ruleset, view: View, move: Move) -> tuple[View, list[Event]]:
    """`Lookahead.after`, for one move."""
    return Lookahead(rules, view).after(move)


def shows_a_card(events: Iterable[Event], before: Layout | View) -> bool:
    """Whether a move shows a card that the player had not seen."""
    dealt = 0
    for event in events:
        if isinstance(event, CardTurned):
            return True
        if isinstance(event, StockDealt):
            dealt += event.face_down + len(event.cards)
    return not all(shown_stock(before)[:dealt])
