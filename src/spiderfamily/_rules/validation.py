"""Checking that a layout is a whole position of a game."""

from collections import Counter
from collections.abc import Iterator

from .._cards import ALL_CARDS, Card, format_cards
from .._errors import InvalidLayoutError, quote
from .._layout import Layout, View
from .._words import counted, letter, listing
from .tables import Tables, linked_length

_MOST_NAMED = 8


def check_cards(tables: Tables, columns: int, layout: Layout) -> None:
    """Check the column count, the whole deck and the foundations."""
    if not isinstance(layout, Layout):
        given = "a view" if isinstance(layout, View) else quote(layout)
        raise InvalidLayoutError(f"expected a Layout with every card, not {given}")
    if len(layout.tableau) != columns:
        raise InvalidLayoutError(
            f"the game has {counted(columns, 'column')}, "
            f"but the layout has {len(layout.tableau)}"
        )
    found = [card for _, cards in _places(layout) for card in cards]
    for card in found:
        if not isinstance(card, Card):
            raise InvalidLayoutError(f"{quote(card)} is not a Card")
    wanted = tables.deck.cards
    if sorted([c._index for c in found]) != sorted([c._index for c in wanted]):
        raise InvalidLayoutError(_card_faults(layout, Counter(found), Counter(wanted)))
    for number, run in enumerate(layout.foundations, 1):
        if not len(run) == linked_length(tables.complete, run) == tables.deck.ranks:
            raise InvalidLayoutError(
                f"foundation {number} is not a finished run: {format_cards(run)}"
            )


def check_settled(tables: Tables, layout: Layout) -> None:
    for column, pile in enumerate(layout.tableau):
        if pile.face_down and not pile.face_up:
            fault = "a face-down card"
        elif linked_length(tables.complete, pile.face_up) >= tables.deck.ranks:
            fault = "a finished run"
        else:
            continue
        raise InvalidLayoutError(
            f"column {letter(column)} ends in {fault}; "
            "Ruleset.settle turns cards up and removes runs"
        )


def _places(layout: Layout) -> Iterator[tuple[str, tuple[Card, ...]]]:
    for column, pile in enumerate(layout.tableau):
        yield f"column {letter(column)}", pile.face_down + pile.face_up
    yield "the stock", layout.stock
    for number, run in enumerate(layout.foundations, 1):
        yield f"foundation {number}", run


def _card_faults(layout: Layout, found: Counter[Card], wanted: Counter[Card]) -> str:
    faults = []
    for card in ALL_CARDS:
        if found[card] > wanted[card]:
            where = listing(name for name, cards in _places(layout) if card in cards)
            faults.append(
                f"{card} appears {counted(found[card], 'time')} (in {where}), "
                f"but the deck has {wanted[card] or 'none'}"
            )
    faults = faults[:_MOST_NAMED]
    missing = [str(card) for card in (wanted - found).elements()]
    if missing:
        verb = "is" if len(missing) == 1 else "are"
        if len(missing) > _MOST_NAMED:
            missing[_MOST_NAMED:] = [f"{len(missing) - _MOST_NAMED} more"]
        faults.append(f"{listing(missing)} {verb} missing")
    return "; ".join(faults)
