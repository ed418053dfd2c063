"""Checking that a layout is a whole position of a game."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Iterator, Sequence

from .._core.cards import ALL_CARDS, Card, Suit, format_cards
from .._core.errors import InvalidLayoutError, quote
from .._core.events import CardTurned, Event, RunCompleted
from .._core.layout import KINDS, Layout, View, pile_name
from .._core.piles import Pile, all_cards, new_pile
from .._core.words import counted, listing
from .effects import Effects, is_plainly_settled
from .fields import RuleFields
from .movegen import accepted
from .pattern import covers_cards
from .suits import renamed_for
from .tables import PileRule, Tables

_MOST_SPARE = 2
_MOST_MISSING = 8
_MOST_PLACES = 3


def check_cards(rules: RuleFields, layout: Layout) -> None:
    """Check the piles, the whole deck and the foundations."""
    if not isinstance(layout, Layout):
        given = "a view" if isinstance(layout, View) else quote(layout)
        raise InvalidLayoutError(f"expected a Layout with every card, not {given}")
    tables = rules._tables
    check_pile_counts(tables, layout)
    found: list[Card] = []
    for pile in layout.piles:
        if not isinstance(pile, Pile):
            raise InvalidLayoutError(f"{quote(pile)} is not a Pile")
        found += all_cards(pile) if pile.covered else pile.face_down + pile.face_up
    for cards in (layout.stock, *layout.foundations):
        found += cards
    for card in () if set(map(type, found)) == {Card} else found:
        if not isinstance(card, Card):
            raise InvalidLayoutError(f"{quote(card)} is not a Card")
    in_suits = renamed_for(rules, found)._tables
    if sorted([card._index for card in found]) != _deck_indexes(in_suits):
        wanted = Counter(in_suits.deck.cards)
        raise InvalidLayoutError(_card_faults(layout, Counter(found), wanted))
    may_cover = may_cover_cards(rules)
    takes_any = not rules._hooks.isdisjoint({"extra_moves", "after_move"})
    if tables.has_dealt_base and not any(layout.homes):
        raise InvalidLayoutError("the homes are empty, but one is dealt the base card")
    rows = tables.rows_for(layout, len(layout.piles))
    for index, (row, pile) in enumerate(zip(rows, layout.piles, strict=True)):
        is_plain = row is tables.column and not pile.covered
        if not is_plain and (fault := _pile_fault(row, pile, may_cover, takes_any)):
            raise InvalidLayoutError(f"{pile_name(layout, index)} {fault}")
    _check_foundations(tables, layout.foundations)
    if layout.seen_stock or layout.redeals != 0:
        _check_stock_history(tables, layout)


def _check_stock_history(tables: Tables, layout: Layout) -> None:
    if tables.passes == 1:
        raise InvalidLayoutError(
            "the waste is never turned over in this game, so its stock cannot have "
            "been seen, and there is no second pass"
        )
    if tables.passes is None and layout.redeals:
        raise InvalidLayoutError("redeals: they are counted only where they are limited")
    if tables.passes and layout.redeals not in range(tables.passes):
        raise InvalidLayoutError(
            f"the game has {tables.passes} passes, so redeals is 0 to {tables.passes - 1}, "
            f"not {quote(layout.redeals)}"
        )
    seen = layout.seen_stock or layout.stock
    if len(seen) != len(layout.stock) or any(
        known not in (None, card) for known, card in zip(seen, layout.stock, strict=True)
    ):
        raise InvalidLayoutError("seen_stock: expected each of the stock's cards, or None")


@functools.lru_cache(maxsize=128)
def _deck_indexes(tables: Tables) -> list[int]:
    return sorted(card._index for card in tables.deck.cards)


def may_cover_cards(rules: RuleFields) -> bool:
    """Whether a face-down card can come to lie on a face-up one."""
    return covers_cards(rules.pattern) or "after_move" in rules._hooks


def check_pile_counts(tables: Tables, position: Layout | View) -> None:
    if tables.side_piles or len(position.piles) != tables.columns or not position.tableau:
        for field, kind in KINDS.items():
            ours, theirs = len(tables.rows_of(kind)), len(getattr(position, field))
            if ours != theirs:
                raise InvalidLayoutError(
                    f"the game has {counted(ours, kind) if ours else f'no {kind}'}, "
                    f"but the layout has {theirs}"
                )


def _pile_fault(row: PileRule, pile: Pile, may_cover: bool, takes_any: bool) -> str | None:
    """A pile `takes_any` card where a hook may put one there."""
    if row.kind == "column":
        if pile.covered and not may_cover:
            return (
                f"has a face-down card on face-up {pile.covered[-1][1]}: "
                "write a column from its most buried card"
            )
        return None
    if pile.covered or (pile.face_down and row.kind in ("cell", "home")):
        return "holds a face-down card"
    if takes_any:
        return None
    if len(pile) > row.capacity:
        return f"holds {len(pile)} cards, but has room for {row.capacity}"
    if row.kind == "home":
        for place, card in enumerate(pile.face_up):
            under = pile.face_up[:place]
            if not accepted(row, new_pile((), under)) & card._bit:
                return (
                    f"cannot hold {card} on {under[-1]}"
                    if under
                    else f"cannot start with {card}"
                )
    return None


def _check_foundations(tables: Tables, foundations: Sequence[Sequence[Card]]) -> None:
    if len(foundations) > tables.run_limit:
        most = f"only {tables.run_limit}" if tables.run_limit else "none"
        raise InvalidLayoutError(
            f"{counted(len(foundations), 'run')} left the table, "
            f"but in this game {most} may"
        )
    for number, run in enumerate(foundations, 1):
        if not run or tables.finished_length(run) != len(run):
            raise InvalidLayoutError(
                f"foundation {number} is not a finished run: "
                f"{quote(format_cards(run))[1:-1]}"
            )


def check_settled(tables: Tables, layout: Layout) -> None:
    if is_plainly_settled(tables, layout.piles):
        return
    events: list[Event] = []
    Effects(tables, layout, events).settle(range(len(layout.piles)))
    if not events:
        return
    if isinstance(event := events[0], CardTurned | RunCompleted):
        last = "a face-down card" if isinstance(event, CardTurned) else "a finished run"
        fault = f"{pile_name(layout, event.column)} ends in {last}"
    else:
        fault = "an empty pile is due to be refilled"
    raise InvalidLayoutError(
        f"{fault}; Ruleset.settle turns cards up, refills and removes runs"
    )


def _places(layout: Layout) -> Iterator[tuple[str, Sequence[Card]]]:
    for index, pile in enumerate(layout.piles):
        yield pile_name(layout, index), all_cards(pile)
    yield "the stock", layout.stock
    for number, run in enumerate(layout.foundations, 1):
        yield f"foundation {number}", run


def _shortened(items: Sequence[object], most: int) -> str:
    more = len(items) - most
    return listing([*items[:most], f"{more} more"] if more > 1 else items)


def _suit_names(cards: Counter[Card]) -> str:
    return listing(suit.name.lower() for suit in Suit if any(c.suit is suit for c in cards))


def _card_faults(layout: Layout, found: Counter[Card], wanted: Counter[Card]) -> str:
    spare = [card for card in ALL_CARDS if found[card] > wanted[card]]
    if len(spare) > 2 * _MOST_SPARE and _suit_names(found) != _suit_names(wanted):
        return (
            f"the game is played in {_suit_names(wanted)}, "
            f"but the layout holds {_suit_names(found)}"
        )
    faults = []
    for card in spare[:_MOST_SPARE]:
        where = [name for name, cards in _places(layout) if card in cards]
        faults.append(
            f"{card} appears {counted(found[card], 'time')} "
            f"(in {_shortened(where, _MOST_PLACES)}), "
            f"but the deck has {wanted[card] or 'none'}"
        )
    if spare[_MOST_SPARE:]:
        faults.append(f"there is also one too many of {_shortened(spare[_MOST_SPARE:], 3)}")
    if missing := list((wanted - found).elements()):
        verb = "is" if len(missing) == 1 else "are"
        faults.append(f"{_shortened(missing, _MOST_MISSING)} {verb} missing")
    return "; ".join(faults)
