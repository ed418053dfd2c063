"""From a view to layouts that it could be a view of, and to the view after a move."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterable, Sequence

from .._cards import ALL_CARDS, Card
from .._errors import InvalidLayoutError
from .._events import CardTurned, Event
from .._layout import Layout, PileView, View, new_layout, new_pile
from .._moves import Transfer
from .._rules.effects import make_move
from .._rules.ruleset import Ruleset


def unseen_cards(rules: Ruleset, view: View) -> list[Card]:
    """The cards that are face down or in the stock, in the deck's order.

    Raises:
        InvalidLayoutError: If the view is not of a whole position.
    """
    shown = Counter(itertools.chain(*(p.face_up for p in view.tableau), *view.foundations))
    unseen = list((Counter(rules.deck.cards) - shown).elements())
    if len(unseen) < view.hidden:
        raise InvalidLayoutError(
            f"the view hides {view.hidden} cards, but the deck has {len(unseen)} to spare"
        )
    rules.validate(fill_in(view, unseen[: view.hidden]))
    return unseen


def fill_in(view: View, hidden: Sequence[Card]) -> Layout:
    """Lay these cards face down, column by column, and the rest in the stock."""
    piles, start = [], 0
    for pile in view.tableau:
        piles.append(new_pile(tuple(hidden[start : start + pile.hidden]), pile.face_up))
        start += pile.hidden
    return new_layout(tuple(piles), tuple(hidden[start:]), view.foundations)


def foresee(rules: Ruleset, view: View, move: Transfer) -> tuple[View, list[Event]]:
    """The view after a legal transfer, and its events.

    A card that turns up is not known beforehand, so it stays face down in the
    view, and the card in its event means nothing.
    """
    events: list[Event] = []
    blank = fill_in(view, ALL_CARDS[:1] * view.hidden)
    after = make_move(rules._tables, blank, move, events)
    turned = {event.column for event in events if isinstance(event, CardTurned)}
    piles = [
        PileView(len(pile), ()) if column in turned else PileView(pile.hidden, pile.face_up)
        for column, pile in enumerate(after.tableau)
    ]
    return View(tuple(piles), view.stock_size, after.foundations), events


def shows_a_card(events: Iterable[Event]) -> bool:
    return any(isinstance(event, CardTurned) for event in events)
