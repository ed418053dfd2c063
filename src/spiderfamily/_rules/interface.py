"""All that the rest of the library may ask of a ruleset, beyond its public methods."""

from __future__ import annotations

import numbers
from collections.abc import Iterable
from typing import TypeVar

from .._core.cards import Card
from .._core.errors import InvalidRulesetError, quote
from .._core.events import Event
from .._core.layout import Layout, View
from .._core.moves import Move
from .._core.words import listing
from .dealer import Dealer
from .effects import Effects, make_move, settle
from .fields import HOOKS, RuleFields
from .suits import renamed_for
from .tables import Tables
from .unknown import view_without_unknown
from .validation import check_cards

_R = TypeVar("_R", bound=RuleFields)


def tables_of(rules: RuleFields) -> Tables:
    """What the fields say about play. The tables know nothing of hooks."""
    return rules._tables


def hooks_of(rules: RuleFields) -> frozenset[str]:
    """The hooks that a subclass overrides. With any, the tables do not tell all."""
    return rules._hooks


def has_progress(rules: RuleFields) -> bool:
    """Whether a subclass says how near the win is."""
    return type(rules).progress is not RuleFields.progress


def checked_progress(rules: RuleFields, view: View) -> float:
    share = rules.progress(view)
    if not (isinstance(share, numbers.Real) and 0 <= share <= 1):
        raise InvalidRulesetError(
            f"progress: expected a number from 0 to 1, not {quote(share)}"
        )
    return share


def has_own_deal(rules: RuleFields) -> bool:
    """Whether a subclass lays the cards out in a way of its own."""
    return "deal" in rules._replaced


def check_searchable(rules: RuleFields) -> None:
    """A search plays by the fields and hooks, and would not follow any other method."""
    for name in set(rules._replaced) - {"deal"}:
        raise InvalidRulesetError(
            f"{name}: the solver and the players cannot follow a subclass that replaces "
            f"this method; override a hook instead: {listing(HOOKS, 'or')}"
        )


def in_suits_of(rules: _R, cards: Iterable[Card]) -> _R:
    """The game in the suits of these cards, as when one-suit Spider is typed in spades."""
    return renamed_for(rules, cards)


def checked_layout(rules: RuleFields, layout: Layout) -> Layout:
    """Validate a layout from outside, and settle it instead of refusing."""
    check_cards(rules, layout)
    return settle(rules._tables, layout)


def make_legal_move(
    rules: RuleFields, layout: Layout, move: Move, events: list[Event] | None = None
) -> Layout:
    """Make a move without checking it again, and add what happens to `events`."""
    after = make_move(rules._tables, layout, move, events)
    if "after_move" not in rules._hooks:
        return after
    effects = Effects(rules._tables, after, events)
    rules.after_move(view_without_unknown(layout), move, Dealer(effects))
    return effects.layout()
