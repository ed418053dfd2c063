"""The parts of a ruleset that only some games have: cells, homes and unusual runs."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Literal, cast

import attrs

from .._core.cards import ALL_CARDS, Card, Rank, Suit
from .._core.errors import InvalidRulesetError, quote
from .._core.pickling import PickledByName, public
from .._core.words import MAX_COLUMNS
from .deck import Deck, to_count, to_flag, to_suits, top_rank
from .policies import Link, to_link


def _flag(field: str) -> Callable[[object, object, object], object]:
    return lambda _instance, _attribute, value: to_flag(field, value)


def _cell_count(value: int) -> int:
    return to_count("cells.count", value, 1, MAX_COLUMNS - 1)


@public()
@attrs.frozen(getstate_setstate=False)
class Cells(PickledByName):
    """Places where any card may wait, as in FreeCell.

    >>> rules = attrs.evolve(sf.SCORPION, cells=sf.Cells(2))
    >>> len(rules.deal(1).cells)
    2

    Attributes:
        count: How many there are.
        deep: Whether a cell takes card upon card, and not just one.
    """

    count: int = attrs.field(converter=_cell_count)
    deep: bool = attrs.field(default=False, kw_only=True, validator=_flag("cells.deep"))


def _up(value: str | Iterable[Suit] | None) -> tuple[Suit, ...] | None:
    return None if value is None else to_suits("homes.up", value)


def _down(value: str | Iterable[Suit]) -> tuple[Suit, ...]:
    return to_suits("homes.down", value)


def _home_link(value: Link | str | Callable[[Card, Card], object]) -> Link:
    return to_link("homes.build", value)


def _base(value: Rank | int | str | None) -> Rank | Literal["first", "last"] | None:
    if value is None or value == "first" or value == "last":
        return cast('Literal["first", "last"] | None', value)
    if isinstance(value, str):
        raise InvalidRulesetError(
            f"homes.base: expected a rank, 'first' or 'last', not {quote(value)}"
        )
    return Rank(to_count("homes.base", value, 1, 13))


@public()
@attrs.frozen(kw_only=True, getstate_setstate=False)
class Homes(PickledByName):
    """Piles that are built a card at a time, and hold one card of each rank.

    Other programs call them foundations.

    >>> rules = attrs.evolve(sf.SCORPION, homes=sf.Homes(), complete=None)
    >>> len(rules.deal(1).homes)
    4

    Attributes:
        up: The suit of each home that starts with its ace, or the deck's lowest
            rank. By default there is one for each suit of each deck.
        down: The suit of each home that starts with its king.
        build: What links two cards of a home, the lower card first.
        take_back: Whether a home's top card may move again.
        started: Whether each home is given its first card before the deal.
        base: The rank that the homes start with instead, after which the ace follows
            the king. With ``"first"`` or ``"last"``, that card of the deal goes home,
            before or after the pattern, and its rank is the base.
    """

    up: tuple[Suit, ...] | None = attrs.field(default=None, converter=_up)
    down: tuple[Suit, ...] = attrs.field(default=(), converter=_down)
    build: Link = attrs.field(default=Link.SAME_SUIT, converter=_home_link)
    take_back: bool = attrs.field(default=False, validator=_flag("homes.take_back"))
    started: bool = attrs.field(default=False, validator=_flag("homes.started"))
    base: Rank | Literal["first", "last"] | None = attrs.field(
        default=None, converter=_base
    )


def first_cards(homes: Homes, deck: Deck) -> list[Card]:
    """The card that each home starts with. The lowest stands for a base not yet dealt."""
    up = homes.up
    if up is None:
        up = tuple(suit for suit in deck.suits for _ in range(deck.copies))
    base = homes.base if isinstance(homes.base, Rank) else deck.lowest
    rising = [Card(base, suit) for suit in up]
    return rising + [Card(top_rank(deck), suit) for suit in homes.down]


def _limit(value: int | None) -> int | None:
    return None if value is None else to_count("runs.limit", value, 1)


def _length(
    value: int | tuple[int, ...] | Callable[[Card], int] | None,
) -> int | tuple[int, ...] | None:
    if callable(value):
        try:
            value = tuple(map(value, ALL_CARDS))
        except Exception as error:
            raise InvalidRulesetError(
                f"runs.length: the function failed: {error!r}"
            ) from error
    if isinstance(value, tuple) and len(value) == len(ALL_CARDS):
        lengths = tuple(to_count("runs.length", length, 2) for length in value)
        return lengths if len(set(lengths)) > 1 else lengths[0]
    return None if value is None else to_count("runs.length", value, 2)


@public()
@attrs.frozen(kw_only=True, getstate_setstate=False)
class Runs(PickledByName):
    """What makes a run finished, besides its link, and what then happens to it.

    >>> aisleriot = attrs.evolve(sf.SCORPION, runs=sf.Runs(leave=False))

    Attributes:
        leave: Whether it leaves the table. If not, it is played like any other
            cards, and the game is won when each column is empty or just one run.
        limit: How many runs may leave. Later ones stay, as ordinary cards.
        length: How many cards it has, or a function from its last card to that.
            By default it has one of each rank.
    """

    leave: bool = attrs.field(default=True, validator=_flag("runs.leave"))
    limit: int | None = attrs.field(default=None, converter=_limit)
    length: int | tuple[int, ...] | None = attrs.field(default=None, converter=_length)
