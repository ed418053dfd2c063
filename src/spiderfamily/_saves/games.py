"""Layouts and games as plain data."""

from __future__ import annotations

import itertools
from itertools import pairwise
from typing import Any

from .._boards.board_text import MAX_BOARD_CHARACTERS
from .._boards.slots import parse_slots, stock_history_as_text
from .._core.cards import Card, format_cards, parse_cards
from .._core.checks import whole_number
from .._core.deals import deal_number
from .._core.errors import ParseError, located
from .._core.layout import KINDS, Layout, check_pile_count
from .._core.piles import Pile, format_pile
from .._core.words import letter
from .._game.game import Game
from .._rules.consistency import MAX_PASSES
from .._rules.ruleset import Ruleset
from .rules import read_rules, write_rules
from .schema import GameData, LayoutData

MAX_MOVES = 1_000_000


def write_layout(layout: Layout) -> dict[str, Any]:
    check_pile_count(len(layout.piles))
    return (
        {
            "stock": format_cards(layout.stock),
            "foundations": [format_cards(run) for run in layout.foundations],
        }
        | {
            field: [format_pile(pile) for pile in getattr(layout, field)]
            for field in KINDS
            if field == "tableau" or getattr(layout, field)
        }
        | stock_history_as_text(layout.seen_stock, layout.redeals)
    )


def read_layout(data: LayoutData) -> Layout:
    texts = {field: getattr(data, field) or [] for field in KINDS}
    every = [text for group in texts.values() for text in group]
    with located("tableau"):
        check_pile_count(len(every))
    lines = (data.stock, data.seen_stock, *data.foundations, *every)
    if sum(map(len, lines)) + len(lines) > MAX_BOARD_CHARACTERS:
        raise ParseError(f"a layout has at most {MAX_BOARD_CHARACTERS:,} characters")
    piles: dict[str, list[Pile]] = {field: [] for field in KINDS}
    fields = [field for field, group in texts.items() for _ in group]
    for index, (field, text) in enumerate(zip(fields, every, strict=True)):
        with located(f"{KINDS[field]} {letter(index)}"):
            piles[field].append(Pile.parse(text))
    with located("stock"):
        stock = parse_cards(data.stock)
    with located("seen_stock"):
        seen = [slot.card for slot in parse_slots(data.seen_stock)]
        if seen and (len(seen) != len(stock) or not all(map(_is_or_hides, seen, stock))):
            raise ParseError("expected each of the stock's cards, or ##")
    redeals = whole_number("redeals", data.redeals, 0, MAX_PASSES, ParseError)
    with located("foundations"):
        runs = list(map(parse_cards, data.foundations))
    return Layout(stock=stock, foundations=runs, seen_stock=seen, redeals=redeals, **piles)


def _is_or_hides(seen: Card | None, card: Card) -> bool:
    return seen in (None, card)


def write_game(game: Game) -> dict[str, Any]:
    moves, redo = game._moves()
    _check_length(count := len(moves) + len(redo))
    starts = [number for number in range(count) if number not in game._joined]
    return {
        "rules": write_rules(game.rules),
        "deal": None if game.deal_number is None else str(game.deal_number),
        "start": write_layout(game.start),
        "moves": list(map(str, moves)),
        "redo": list(map(str, redo)),
        "turns": [b - a for a, b in pairwise([*starts, count])],
        "undos": game.undos,
    }


def read_game(data: GameData, supplied: Ruleset | None) -> Game:
    """Replay the moves, checking each."""
    _check_length(len(data.moves) + len(data.redo))
    with located("rules"):
        rules = read_rules(data.rules, supplied)
    with located("start"):
        game = Game(rules, layout=read_layout(data.start))
    if data.deal is not None:
        with located("deal"):
            start, game = game.start, Game(rules, deal=deal_number(data.deal))
            if game.start != start:
                raise ParseError(f"the cards in start are not those of deal {data.deal}")
    for field, moves in (("moves", data.moves), ("redo", data.redo)):
        for number, text in enumerate(moves, 1):
            with located(f"{field}, move {number}"):
                game.play(text)
    for _ in data.redo:
        game.undo()
    if data.turns is not None:
        count = len(data.moves) + len(data.redo)
        if sum(data.turns) != count or min(data.turns, default=1) < 1:
            raise ParseError(f"turns: expected numbers of moves that add up to {count}")
        game._joined = set(range(1, count)).difference(itertools.accumulate(data.turns))
    game._undos = whole_number("undos", data.undos, 0, error=ParseError)
    return game


def _check_length(moves: int) -> None:
    if moves > MAX_MOVES:
        raise ParseError(f"moves: a save holds at most {MAX_MOVES:,}, not {moves:,}")
