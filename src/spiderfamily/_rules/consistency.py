"""Refusing a ruleset whose fields do not fit together."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from .._core.errors import InvalidRulesetError, quote
from .._core.words import MAX_COLUMNS, counted
from .deck import Deck, to_count, to_flag
from .parts import Cells, Homes, Runs, first_cards
from .pattern import Pattern, cards_dealt
from .policies import WASTE_RULES, StockRule

# No control character, and nothing else that a terminal or XML could not hold.
_NAME = re.compile(r"[^\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]{0,200}")
MAX_PASSES = 100
_KINDS = {"name": str, "deck": Deck, "pattern": Pattern, "runs": Runs}
_OPTIONAL_KINDS = {"cells": Cells, "homes": Homes}


def check_fields(fields: Mapping[str, Any]) -> None:
    """Raise an `InvalidRulesetError` that starts with the field at fault."""
    for name, kind in (_KINDS | _OPTIONAL_KINDS).items():
        value = fields[name]
        if not isinstance(value, kind) and (value is not None or name in _KINDS):
            raise InvalidRulesetError(
                f"{name}: expected a {kind.__name__}, not {quote(value)}"
            )
    if not _NAME.fullmatch(fields["name"]):
        raise InvalidRulesetError(
            f"name: expected up to 200 printable characters, not {quote(fields['name'])}"
        )
    deck, pattern, cells, homes = (fields[n] for n in ("deck", "pattern", "cells", "homes"))
    _check_stock(fields)
    _check_runs(fields)
    _check_flags(fields)
    _check_cells(cells, pattern)
    home_count = _check_homes(homes, deck) if homes else 0
    if homes and homes.base is not None:
        _check_base(fields)
    at_hand = len(deck) - (home_count if homes and homes.started else 0)
    at_hand -= bool(homes and isinstance(homes.base, str))
    if cards_dealt(pattern) > at_hand:
        besides = "" if at_hand == len(deck) else " besides those that start at home"
        raise InvalidRulesetError(
            f"pattern: it deals {cards_dealt(pattern)} cards, "
            f"but the deck has {at_hand}{besides}"
        )
    piles = pattern.columns + len(pattern.reserves)
    for name, more in (
        ("cells", cells.count if cells else 0),
        ("stock_rule", fields["stock_rule"] in WASTE_RULES),
        ("homes", home_count),
    ):
        if (piles := piles + more) > MAX_COLUMNS:
            raise InvalidRulesetError(
                f"{name}: that makes {piles} piles, and a game has at most {MAX_COLUMNS}"
            )


def _check_stock(fields: Mapping[str, Any]) -> None:
    to_count("stock_draw", fields["stock_draw"], 1)
    last = to_flag("stock_last", fields["stock_last"])
    if last and fields["stock_rule"] is StockRule.REFILL:
        raise InvalidRulesetError("stock_last: a stock that refills columns is never dealt")
    if (passes := fields["stock_passes"]) is not None:
        to_count("stock_passes", passes, 1, MAX_PASSES)
    if passes != 1 and fields["stock_rule"] is not StockRule.DRAW:
        raise InvalidRulesetError(
            "stock_passes: only a waste can be turned over: also give stock_rule='draw'"
        )
    if fields["waste_build"] and fields["stock_rule"] not in WASTE_RULES:
        raise InvalidRulesetError(
            "waste_build: the game has no waste: also give stock_rule='draw'"
        )


def _check_flags(fields: Mapping[str, Any]) -> None:
    for name in ("lift_whole", "reserve_fills", "clear_to_win"):
        to_flag(name, fields[name])
    if fields["lift_limit"] is not None:
        to_count("lift_limit", fields["lift_limit"], 1)
    if fields["reserve_fills"] and not fields["pattern"].reserves:
        raise InvalidRulesetError("reserve_fills: the pattern deals no reserve")


def _check_base(fields: Mapping[str, Any]) -> None:
    homes, deck = fields["homes"], fields["deck"]
    is_dealt = isinstance(homes.base, str)
    for clashes, cause in (
        (homes.down, "homes that are built down start with the king"),
        (is_dealt and homes.started, "homes cannot be started before the base is dealt"),
        (is_dealt and homes.take_back, "a dealt base would be lost if it were taken back"),
        (
            is_dealt and {card.suit for card in first_cards(homes, deck)} < set(deck.suits),
            "a dealt base needs a home for each suit",
        ),
        (
            fields["stock_rule"] is StockRule.SKIP_KINGS,
            "'skip-kings' cannot be used with it",
        ),
    ):
        if clashes:
            raise InvalidRulesetError(f"homes.base: {cause}")


def _check_runs(fields: Mapping[str, Any]) -> None:
    runs = fields["runs"]
    if runs.limit and not runs.leave:
        raise InvalidRulesetError("runs.limit: it limits the runs that leave, and none do")
    if isinstance(runs.length, int):
        to_count("runs.length", runs.length, 2, len(fields["deck"]))


def _check_cells(cells: Cells | None, pattern: Pattern) -> None:
    count = cells.count if cells else 0
    if len(pattern.cells) > count:
        raise InvalidRulesetError(
            f"cells: the pattern deals to {counted(len(pattern.cells), 'cell')}, "
            f"but the game has {count or 'none'}"
        )
    if cells and not cells.deep and max(pattern.cells, default=0) > 1:
        raise InvalidRulesetError(
            "cells: the pattern deals several cards to one cell, which must then be deep"
        )


def _check_homes(homes: Homes, deck: Deck) -> int:
    """Return how many homes there are."""
    firsts = first_cards(homes, deck)
    if not firsts:
        raise InvalidRulesetError("homes: there are none; for that, write homes=None")
    held = Counter(deck.cards)
    for card, count in Counter(firsts).items():
        if count > held[card]:
            raise InvalidRulesetError(
                f"homes: {count} would start with {card}, "
                f"but the deck has {held[card] or 'none'}"
            )
    return len(firsts)
