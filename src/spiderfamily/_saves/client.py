"""What an app's client may be sent, as plain data: views, moves and events."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import attrs

from .._core.cards import Card
from .._core.checks import whole_number
from .._core.errors import ParseError, located, quote
from .._core.events import (
    CardsMoved,
    CardTurned,
    Event,
    RunCompleted,
    StockDealt,
    WasteTurned,
)
from .._core.layout import KINDS, View, check_pile_count
from .._core.moves import DealStock, Move, Transfer
from .._core.piles import shown_cards, view_of
from .._core.words import MAX_COLUMNS, listing
from .._rules.deck import MAX_CARDS
from .schema import check_keys

MOVES: dict[str, type[Any]] = {"transfer": Transfer, "deal": DealStock}
EVENTS: dict[str, type[Any]] = {
    "cards-moved": CardsMoved,
    "card-turned": CardTurned,
    "stock-dealt": StockDealt,
    "run-completed": RunCompleted,
    "waste-turned": WasteTurned,
}
_PILE_NUMBERS = ("source", "target", "column", "columns")


def write_view(view: View) -> dict[str, Any]:
    check_pile_count(len(view.piles))
    piles = {
        field: [
            [card and str(card) for card in shown_cards(p)] for p in getattr(view, field)
        ]
        for field in KINDS
    }
    runs = [list(map(str, run)) for run in view.foundations]
    return {
        "stock_size": view.stock_size,
        "foundations": runs,
        **piles,
        "seen_stock": [card and str(card) for card in view.seen_stock],
        "redeals": view.redeals,
    }


def read_view(data: Mapping[str, Any]) -> View:
    check_keys(
        data,
        ["stock_size", "foundations", "tableau"],
        optional=[*KINDS, "seen_stock", "redeals"],
    )
    groups = {
        field: [_list(field, cards) for cards in _list(field, data.get(field, []))]
        for field in ("foundations", *KINDS)
    }
    check_pile_count(sum(len(groups[field]) for field in KINDS))
    if sum(len(cards) for group in groups.values() for cards in group) > MAX_CARDS:
        raise ParseError(f"a view has at most {MAX_CARDS} cards")
    runs = [[_card("foundations", name) for name in run] for run in groups["foundations"]]
    piles = {
        field: [
            view_of([None if name is None else _card(field, name) for name in names])
            for names in groups[field]
        ]
        for field in KINDS
    }
    stock_size = _number("stock_size", data["stock_size"])
    seen = _list("seen_stock", data.get("seen_stock", []))
    if seen and len(seen) != stock_size:
        raise ParseError("seen_stock: expected a card or null for each card of the stock")
    return View(
        stock_size=stock_size,
        foundations=runs,
        seen_stock=[None if name is None else _card("seen_stock", name) for name in seen],
        redeals=_number("redeals", data.get("redeals", 0)),
        **piles,
    )


def write_tagged(value: Move | Event) -> dict[str, Any]:
    """A move or an event: its type, then its fields."""

    def plain(item: object) -> object:
        if isinstance(item, tuple):
            return list(map(plain, item))
        return str(item) if isinstance(item, Card) else item

    tag = next(tag for tag, kind in (MOVES | EVENTS).items() if isinstance(value, kind))
    fields = attrs.asdict(value, recurse=False)
    return {"type": tag} | {name: plain(item) for name, item in fields.items()}


def read_tagged(data: Mapping[str, Any], kinds: Mapping[str, type[Any]]) -> Any:
    tag = data.get("type")
    if not isinstance(tag, str) or tag not in kinds:
        raise ParseError(
            f"type: expected {listing(map(repr, kinds), 'or')}, not {quote(tag)}"
        )
    fields = attrs.fields(kinds[tag])
    needed = ["type", *(field.name for field in fields if field.default is attrs.NOTHING)]
    check_keys(data, needed, optional=[field.name for field in fields])
    values: dict[str, Any] = {}
    for name in (field.name for field in fields if field.name in data):
        read = _card if name.startswith("card") else _number
        if name in ("cards", "columns", "places"):
            values[name] = tuple(read(name, item) for item in _list(name, data[name]))
        else:
            values[name] = read(name, data[name])
    lengths = {len(value) for value in values.values() if isinstance(value, tuple)}
    if len(lengths) > 1 or 0 in lengths:
        raise ParseError(
            "cards: expected at least one, and a column and a place for each dealt"
        )
    return kinds[tag](**values)


def _list(field: str, value: object) -> list[Any]:
    if not isinstance(value, list):
        raise ParseError(f"{field}: expected a list, not {quote(value)}")
    if len(value) > MAX_CARDS:
        raise ParseError(f"{field}: a list has at most {MAX_CARDS} items")
    return value


def _card(field: str, name: object) -> Card:
    if not isinstance(name, str) or len(name) > 10:
        raise ParseError(f'{field}: expected a card such as "7H", not {quote(name)}')
    with located(field):
        return Card.parse(name)


def _number(field: str, value: object) -> int:
    most = MAX_COLUMNS - 1 if field in _PILE_NUMBERS else MAX_CARDS
    return whole_number(field, value, int(field == "count"), most, ParseError)
