"""Solvitaire's deals, as JSON."""

from __future__ import annotations

import itertools
import json
import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from .._boards.board_text import MAX_BOARD_CHARACTERS
from .._boards.openings import with_face_down_cards
from .._boards.side_piles import send_home
from .._boards.slots import Board, Column, Slot, covers_a_card
from .._core.cards import Card, Suit, find_card
from .._core.errors import InvalidLayoutError, ParseError, located, quote
from .._core.json_text import parse_json
from .._core.layout import Layout
from .._core.words import MAX_COLUMNS, letter, listing
from .._rules.arguments import AnyRules, InPlay, to_layout, to_rules
from .._rules.interface import checked_layout, tables_of

TABLEAU = "tableau piles"
_KEYS = (TABLEAU, "stock", "foundations", "cells", "reserve", "waste")
_NUMBERED = re.compile(r"(1[0-3]|[1-9])([CSHD])", re.IGNORECASE)


def parse_solvitaire_deal(text: str, rules: AnyRules | None = None) -> Layout:
    """Read a deal in Solvitaire's JSON.

    A lower-case suit in the tableau is a face-down card, unless `rules` deal
    none. With `rules` the layout is also validated and settled.

    >>> deal = '{"tableau piles": [["9c", "10H"], []], "stock": ["2C", "1H"]}'
    >>> print(sf.format_layout(parse_solvitaire_deal(deal)))
    stock: AH 2C
    a: <9C> TH
    b:

    Raises:
        ParseError: Naming the key at fault.
        InvalidLayoutError: If the deal is not a position of `rules`.
    """
    if len(text) > MAX_BOARD_CHARACTERS:
        raise ParseError(f"a board has at most {MAX_BOARD_CHARACTERS:,} characters")
    rules, data = None if rules is None else to_rules(rules), parse_json(text)
    if not isinstance(data, dict) or TABLEAU not in data:
        raise ParseError(f"expected a JSON object with the key {TABLEAU!r}")
    for key in data.keys() - _KEYS:
        raise ParseError(
            f"unknown key {quote(key)}: the keys are {listing(map(repr, _KEYS))}"
        )
    with located(TABLEAU):
        if len(columns := _list(data[TABLEAU])) > MAX_COLUMNS:
            raise ParseError(f"a layout has at most {MAX_COLUMNS} columns")
    hides = rules is None or any(rules.pattern.face_down)
    tableau = tuple(_column(index, names, hides) for index, names in enumerate(columns))
    cards = {key: _cards(key, data.get(key, [])) for key in _KEYS[1:]}
    stock, done, waste = (
        [*filter(None, cards[k])] for k in ("stock", "foundations", "waste")
    )
    cells, reserves = (
        tuple((Slot(card),) if card else () for card in cards[key])
        for key in ("cells", "reserve")
    )
    wastes: tuple[Column, ...] = (tuple(map(Slot, waste)),) if "waste" in data else ()
    homes: tuple[Column, ...] = ()
    if rules is not None:
        tables = tables_of(rules)
        cells += ((),) * (len(tables.rows_of("cell")) - len(cells))
        reserves += ((),) * (len(tables.rows_of("reserve")) - len(reserves))
        wastes = wastes if waste else ((),) * len(tables.rows_of("waste"))
        if tables.rows_of("home"):
            with located("foundations"):
                written = itertools.chain(Board(tableau).cards, *cards.values())
                missing = Counter(rules.deck.cards) - Counter(filter(None, written))
                started = (Counter(tables.home_starts) & missing).elements()
                homes, done = send_home(tables, [*started, *done]), []
    runs = _runs(done, rules.deck.ranks if rules else 13)
    board = Board(tableau, tuple(stock[::-1]), runs, cells, reserves, wastes, homes)
    if rules is None:
        return board.layout()
    return checked_layout(rules, with_face_down_cards(rules, board).layout())


def format_solvitaire_deal(layout: Layout | InPlay) -> str:
    """Write a position in Solvitaire's JSON.

    Its Spider games have other rules than ours, so its verdicts do not carry over.

    >>> print(format_solvitaire_deal(sf.parse_layout("stock: AH 2C\\na: <9C> TH\\nb:")))
    {"tableau piles": [["9c", "10H"], []], "stock": ["2C", "AH"]}

    Raises:
        InvalidLayoutError: If the layout has something that the format cannot hold.
    """
    layout = to_layout(layout)
    done = [*(run[::-1] for run in layout.foundations), *(h.face_up for h in layout.homes)]
    for cards in done:
        if any((c.rank, c.suit) != (n, cards[0].suit) for n, c in enumerate(cards, 1)):
            raise InvalidLayoutError("Solvitaire's foundations rise in suit from the ace")
    if any(len(pile) > 1 for pile in layout.cells + layout.reserves):
        raise InvalidLayoutError("Solvitaire's cells and reserves hold one card each")
    tableau = [
        [_name(card, down) for card, down in column if card]
        for column in Board.of(layout).tableau
    ]
    cells = layout.cells if any(layout.cells) else ()
    optional = {
        "stock": _names(layout.stock[::-1]),
        "foundations": _names(card for cards in done for card in cards),
        "cells": ["".join(_names(pile.face_up)) for pile in cells],
        "reserve": ["".join(_names(pile.face_up)) for pile in layout.reserves],
        "waste": _names(card for pile in layout.waste for card in pile.face_up),
    }
    return json.dumps({TABLEAU: tableau} | {k: v for k, v in optional.items() if v})


def _name(card: Card, down: bool = False) -> str:
    rank, suit = tuple(str(card))
    return rank.replace("T", "10") + (suit.lower() if down else suit)


def _names(cards: Iterable[Card]) -> list[str]:
    return list(map(_name, cards))


def _list(value: object) -> list[Any]:
    if not isinstance(value, list):
        raise ParseError(f"expected a list, not {quote(value)}")
    return value


def _card(name: object) -> Card:
    if isinstance(name, str):
        if numbered := _NUMBERED.fullmatch(name):
            return Card(int(numbered[1]), Suit(numbered[2].upper()))
        if card := find_card(name):
            return card
    raise ParseError(f'{quote(name)} is not a card: write one like "7H", "10S" or "KD"')


def _cards(key: str, names: object) -> list[Card | None]:
    """An empty cell is "". Older versions give a list of cards for each foundation."""
    with located(key):
        items = _list(names)
        if key == "foundations" and all(isinstance(item, list) for item in items):
            items = [name for pile in items for name in pile]
        return [None if name == "" else _card(name) for name in items]


def _column(index: int, names: object, hides: bool) -> Column:
    with located(f"{TABLEAU}, column {letter(index)}"):
        column = tuple(Slot(_card(n), hides and n[-1].islower()) for n in _list(names))
        if covers_a_card(column) and column[-1].down and not column[0].down:
            raise ParseError(
                "a face-down card lies on a face-up one: "
                "write a column from its most buried card"
            )
        return column


def _runs(cards: list[Card], length: int) -> tuple[tuple[Card, ...], ...]:
    """Finished runs from a flat list, in which each suit rises from its ace."""
    piles: list[list[Card]] = []
    for card in cards:
        if card.rank == 1:
            piles.append([card])
            continue
        under = Card(card.rank - 1, card.suit)
        pile = next((pile for pile in piles if pile[-1] == under), None)
        if pile is None:
            raise ParseError(f"foundations: {card} comes before {under}")
        pile.append(card)
    for pile in piles:
        if len(pile) != length:
            raise InvalidLayoutError(
                f"foundations: {pile[0]} to {pile[-1]} is not a whole suit, "
                "which only the rules of a game with homes allow"
            )
    return tuple(tuple(reversed(pile)) for pile in piles)
