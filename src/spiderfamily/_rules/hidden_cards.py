"""From a view to layouts that it could be a view of."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from .._core.cards import Card
from .._core.checks import whole_number
from .._core.errors import InvalidArgumentError, InvalidLayoutError, quote
from .._core.layout import Layout, View, new_layout, visible_cards
from .._core.piles import new_pile, shown_cards
from .arguments import takes_view
from .ruleset import Ruleset
from .suits import renamed_for
from .unknown import UNKNOWN

# Hidden cards that a player has learnt, by pile and place. The stock is pile -1, and
# its places count from the next card.
Known: TypeAlias = Mapping[tuple[int, int], Card]

STOCK = -1


def unseen_cards(rules: Ruleset, view: View) -> list[Card]:
    """The cards that the player has not seen, in the deck's order.

    Raises:
        InvalidLayoutError: If the view is not of a whole position.
    """
    shown = Counter(visible_cards(view))
    unseen = list((Counter(renamed_for(rules, shown).deck.cards) - shown).elements())
    if len(unseen) < view.hidden:
        raise InvalidLayoutError(
            f"the view hides {view.hidden} cards, but the deck has {len(unseen)} to spare"
        )
    rules.validate(fill_in(view, unseen[: view.hidden]))
    return unseen


def hidden_places(view: View) -> list[tuple[int, int]]:
    """The pile and place of each hidden card, in the order that `fill_in` takes them."""
    return [
        (index, place)
        for index, pile in enumerate(view.piles)
        for place, card in enumerate(shown_cards(pile))
        if card is None
    ] + [(STOCK, place) for place, card in enumerate(shown_stock(view)) if card is None]


def shown_stock(position: Layout | View) -> tuple[Card | None, ...]:
    """The stock, with None for each card that the player has not seen."""
    return position.seen_stock or (None,) * position.stock_size


def fill_in(view: View, hidden: Sequence[Card]) -> Layout:
    """Lay these cards face down, pile by pile, and the rest in the stock."""
    piles, start = [], 0
    for pile in view.piles:
        end = start + pile.hidden
        piles.append(new_pile(tuple(hidden[start:end]), pile.face_up, pile.covered))
        start = end
    stock = tuple(hidden[start:])
    if view.seen_stock:
        rest = iter(stock)
        stock = tuple([card or next(rest) for card in view.seen_stock])
    return new_layout(view, tuple(piles), stock, view.foundations)


def blank_layout(view: View) -> Layout:
    """The view's layout with stand-ins for the hidden cards, to try moves out on."""
    return fill_in(view, (UNKNOWN,) * view.hidden)


def guess_hidden(
    view: View, unseen: Sequence[Card], known: Known, rng: random.Random
) -> list[Card]:
    """The unseen cards in a random order for `fill_in`, with the known ones in place."""
    places, spare = hidden_places(view), Counter(unseen)
    for place, card in known.items():
        if place not in places:
            raise InvalidArgumentError(f"known: no hidden card lies at {quote(place)}")
        if not spare[card]:
            raise InvalidArgumentError(f"known: no {card} is left to be hidden")
        spare[card] -= 1
    cards = sorted(spare.elements(), key=lambda _: rng.random())  # the same on every Python
    return [known[place] if place in known else cards.pop() for place in places]


@takes_view
def sample_layout(rules: Ruleset, view: View | Layout, seed: int = 0) -> Layout:
    """One way that the hidden cards could lie. Each is as likely as any other.

    The same view and seed always give the same layout.

    >>> view = sf.SCORPION.deal(1).view()
    >>> sf.sample_layout(sf.SCORPION, view, seed=7).view() == view
    True

    Raises:
        InvalidLayoutError: If the view is not of a whole position of the game.
    """
    view = view.view()
    if not isinstance(seed, int):
        seed = whole_number("seed", seed, 0)
    rng = random.Random(f"layout {seed}")
    return fill_in(view, guess_hidden(view, unseen_cards(rules, view), {}, rng))
