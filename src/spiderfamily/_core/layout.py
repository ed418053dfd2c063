"""Where every card lies, and the part of that which a player sees."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Generic, TypeVar

import attrs

from .cards import Card
from .display import Pictured
from .errors import ParseError
from .pickling import PickledByName, public
from .piles import Pile, PileView, all_cards, seen_pile, to_cards
from .quick_values import unfrozen_twin
from .text_table import draw_table
from .words import MAX_COLUMNS, letter

_T = TypeVar("_T")

# Each field that holds piles, in the order of `piles`, with the word for one of them.
KINDS = {
    "tableau": "column",
    "cells": "cell",
    "reserves": "reserve",
    "waste": "waste",
    "homes": "home",
}


def _piles(piles: Iterable[Pile]) -> tuple[Pile, ...]:
    return tuple(piles)


def _views(piles: Iterable[PileView]) -> tuple[PileView, ...]:
    return tuple(piles)


def _runs(runs: Iterable[Iterable[Card]]) -> tuple[tuple[Card, ...], ...]:
    return tuple(map(tuple, runs)) if runs else ()


def _seen(cards: Iterable[Card | None]) -> tuple[Card | None, ...]:
    return known if any(known := tuple(cards)) else ()


class _Position(Pictured, PickledByName, Generic[_T]):
    __slots__ = ("piles",)
    piles: tuple[_T, ...]

    def __attrs_post_init__(self: Any) -> None:
        piles = self.tableau + self.cells + self.reserves + self.waste + self.homes
        object.__setattr__(self, "piles", piles)

    def __repr__(self: Any) -> str:
        """Leaves out the kinds of pile that the game lacks."""
        values = {f: getattr(self, f.name) for f in attrs.fields(type(self))}
        shown = (f"{f.name}={v!r}" for f, v in values.items() if v or not f.kw_only)
        return f"{type(self).__name__}({', '.join(shown)})"

    def __str__(self: Any) -> str:
        return draw_table(self.view())


@public()
@attrs.frozen(repr=False, getstate_setstate=False)
class View(_Position[PileView]):
    """What a player sees of a layout. No face-down card is in it.

    It has the fields of a `Layout`, but in place of the stock only its size.

    >>> view = sf.SCORPION.deal(1).view()
    >>> view.stock_size, view.hidden
    (3, 15)
    """

    tableau: tuple[PileView, ...] = attrs.field(converter=_views)
    stock_size: int
    foundations: tuple[tuple[Card, ...], ...] = attrs.field(converter=_runs)
    cells: tuple[PileView, ...] = attrs.field(default=(), converter=_views, kw_only=True)
    reserves: tuple[PileView, ...] = attrs.field(default=(), converter=_views, kw_only=True)
    waste: tuple[PileView, ...] = attrs.field(default=(), converter=_views, kw_only=True)
    homes: tuple[PileView, ...] = attrs.field(default=(), converter=_views, kw_only=True)
    seen_stock: tuple[Card | None, ...] = attrs.field(
        default=(), converter=_seen, kw_only=True
    )
    redeals: int = attrs.field(default=0, kw_only=True)

    @property
    def hidden(self) -> int:
        """How many cards the player has not seen, face down or in the stock."""
        in_stock = self.seen_stock.count(None) if self.seen_stock else self.stock_size
        return in_stock + sum([pile.hidden for pile in self.piles])

    def view(self) -> View:
        """Itself, so that code can take a layout or a view alike."""
        return self


@public()
@attrs.frozen(repr=False, getstate_setstate=False)
class Layout(_Position[Pile]):
    """Where every card lies. ``print`` hides the face-down cards; ``repr`` does not.

    >>> print(sf.parse_layout("stock: 3C\\na: <TD> 8D\\nb:\\nc: 9D"))
    stock: 1   foundations: -
    <BLANKLINE>
    a   b   c
    ##      9D
    8D

    Attributes:
        tableau: The columns, from the left.
        stock: The undealt cards, next to be dealt first.
        foundations: One tuple of cards for each finished run that has left.
        cells: Piles where any card may wait.
        reserves: Piles that give the cards dealt to them, and take none.
        waste: The pile that the stock is turned onto, if the game has one.
        homes: Piles that are built card by card, as FreeCell's foundations are.
        seen_stock: The stock as the player remembers it from the waste, with None for
            a card not seen. It is empty until the waste has been turned over.
        redeals: How often the waste has been turned over, where the rules limit that.
        piles: The tableau, cells, reserves, waste and homes, as moves count them.
    """

    tableau: tuple[Pile, ...] = attrs.field(converter=_piles)
    stock: tuple[Card, ...] = attrs.field(default=(), converter=to_cards)
    foundations: tuple[tuple[Card, ...], ...] = attrs.field(default=(), converter=_runs)
    cells: tuple[Pile, ...] = attrs.field(default=(), converter=_piles, kw_only=True)
    reserves: tuple[Pile, ...] = attrs.field(default=(), converter=_piles, kw_only=True)
    waste: tuple[Pile, ...] = attrs.field(default=(), converter=_piles, kw_only=True)
    homes: tuple[Pile, ...] = attrs.field(default=(), converter=_piles, kw_only=True)
    seen_stock: tuple[Card | None, ...] = attrs.field(
        default=(), converter=_seen, kw_only=True
    )
    redeals: int = attrs.field(default=0, kw_only=True)

    @property
    def stock_size(self) -> int:
        """How many cards are in the stock."""
        return len(self.stock)

    def view(self) -> View:
        """What a player sees."""
        return new_view(self, map(seen_pile, self.piles))


def grouped(like: Layout | View, piles: Sequence[_T]) -> dict[str, Sequence[_T]]:
    """Share out one item for each of `like.piles` among the fields that hold them."""
    if len(piles) == len(like.tableau):
        return {"tableau": piles}
    groups, start = {}, 0
    for field in KINDS:
        end = start + len(getattr(like, field))
        groups[field], start = piles[start:end], end
    return groups


def kind_of(position: Layout | View, index: int) -> str:
    """Whether a pile is a "column", "cell", "reserve", "waste" or "home"."""
    kinds = [kind for field, kind in KINDS.items() for _ in getattr(position, field)]
    return kinds[index]


def pile_name(position: Layout | View, index: int) -> str:
    """Such as "column c", "cell i" or "the waste"."""
    kind = kind_of(position, index)
    return "the waste" if kind == "waste" else f"{kind} {letter(index)}"


def cards_of(layout: Layout) -> Iterator[Card]:
    """Every card, hidden or not."""
    for cards in (*map(all_cards, layout.piles), layout.stock, *layout.foundations):
        yield from cards


def visible_cards(position: Layout | View) -> Iterator[Card]:
    """Every card that a player can see or remembers, those of finished runs included."""
    yield from filter(None, position.seen_stock)
    for pile in position.piles:
        yield from (card for _, card in pile.covered)
        yield from pile.face_up
    for run in position.foundations:
        yield from run


_LayoutUnfrozen, _ViewUnfrozen = unfrozen_twin(Layout), unfrozen_twin(View)


def _share_out(unfrozen: Any, like: Layout | View, piles: tuple[object, ...]) -> None:
    columns = len(like.tableau)
    first_reserve = columns + len(like.cells)
    first_waste = first_reserve + len(like.reserves)
    first_home = first_waste + len(like.waste)
    unfrozen.tableau, unfrozen.cells = piles[:columns], piles[columns:first_reserve]
    unfrozen.reserves = piles[first_reserve:first_waste]
    unfrozen.waste, unfrozen.homes = piles[first_waste:first_home], piles[first_home:]


def new_layout(
    like: Layout | View,
    piles: tuple[Pile, ...],
    stock: tuple[Card, ...],
    foundations: tuple[tuple[Card, ...], ...],
) -> Layout:
    """A layout with the kinds of pile, the seen stock and the redeals of `like`."""
    layout = _LayoutUnfrozen()
    layout.piles = layout.tableau = piles
    layout.cells = layout.reserves = layout.waste = layout.homes = ()
    if len(piles) > len(like.tableau):
        _share_out(layout, like, piles)
    layout.stock, layout.foundations = stock, foundations
    layout.seen_stock, layout.redeals = like.seen_stock, like.redeals
    layout.__class__ = Layout
    return layout  # type: ignore[no-any-return]


def with_stock_history(
    layout: Layout, seen_stock: tuple[Card | None, ...], redeals: int
) -> Layout:
    """Finish a layout that `new_layout` has just made, and that nothing else holds yet."""
    object.__setattr__(layout, "seen_stock", _seen(seen_stock))
    object.__setattr__(layout, "redeals", redeals)
    return layout


def waste_of(position: Layout | View) -> int:
    """The waste's index in `piles`, for a position that has one."""
    return len(position.piles) - len(position.homes) - 1


def new_view(layout: Layout, piles: Iterable[PileView]) -> View:
    """A view of a layout, given that of each pile."""
    view = _ViewUnfrozen()
    view.piles = tuple(piles)
    _share_out(view, layout, view.piles)
    view.stock_size, view.foundations = len(layout.stock), layout.foundations
    view.seen_stock, view.redeals = layout.seen_stock, layout.redeals
    view.__class__ = View
    return view  # type: ignore[no-any-return]


def check_pile_count(count: int) -> None:
    """Refuse more piles than there are letters for, in what is read or written."""
    if count > MAX_COLUMNS:
        raise ParseError(
            f"a position has at most {MAX_COLUMNS} columns and other piles, not {count}"
        )
