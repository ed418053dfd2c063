"""A short name for what a ruleset is. Survey and network files hold it, so it never
changes.
"""

from __future__ import annotations

import hashlib

from .deck import letters, suit_letters
from .fields import added_fields
from .interface import tables_of
from .pattern import covers_cards, dealing_order
from .policies import Link, link_rows
from .ruleset import Ruleset

_PLAIN = (type(None), bool, int, float, complex, str, bytes)


def rules_digest(rules: Ruleset) -> str:
    tables, deck = tables_of(rules), rules.deck
    parts: list[object] = [
        (deck.copies, letters(deck), deck.ranks, dealing_order(rules.pattern.rows)),
        (tables.build, tables.lift, tables.complete, tables.fill, tables.stock_rule.value),
    ]
    if more := _later_fields(rules):
        parts.append(more)
    if type(rules) is not Ruleset:
        settings = {f.name: getattr(rules, f.name) for f in added_fields(rules) if f.eq}
        parts += [type(rules).__name__, settings]
    return digest(parts)


def _later_fields(rules: Ruleset) -> dict[str, object]:
    """What version 1 lacked. Each counts only where it is used, so older digests hold."""
    deck, pattern, runs = rules.deck, rules.pattern, rules.runs
    cells, homes = rules.cells, rules.homes
    links = {name: getattr(rules, name) for name in ("build", "lift", "complete")}
    found: dict[str, object] = {n: "one-card" for n in links if links[n] == Link.ONE_CARD}
    if rules.complete is None:
        found["complete"] = None
    if rules.stock_rule not in ("allow", "forbid", "skip"):
        found["stock_rule"] = rules.stock_rule.value
    values: list[tuple[str, object, object]] = [  # each with its default
        ("stock_draw", rules.stock_draw, 1),
        ("stock_last", rules.stock_last, False),
        ("stock_passes", rules.stock_passes, 1),
        ("lift_whole", rules.lift_whole, False),
        ("lift_limit", rules.lift_limit, None),
        ("reserve_fills", rules.reserve_fills, False),
        ("waste_build", rules.waste_build and link_rows(rules.waste_build, deck), None),
        ("clear_to_win", rules.clear_to_win, False),
        ("deck.reverse", deck.reverse, False),
        ("pattern.kings_under", pattern.kings_under, False),
        ("homes.base", homes and homes.base and format(homes.base), None),
        ("deck.lowest", int(deck.lowest), 1),
        ("deck.apart", deck.apart, False),
        ("pattern.cells", pattern.cells, ()),
        ("pattern.reserves", pattern.reserves, ()),
        ("pattern.covered", covers_cards(pattern), False),
        ("runs.leave", runs.leave, True),
        ("runs.limit", runs.limit, None),
        ("runs.length", runs.length, None),
        ("cells", bool(cells), False),
        ("homes", bool(homes), False),
    ]
    if cells:
        values += [("cells.count", cells.count, None), ("cells.deep", cells.deep, False)]
    if homes:
        values += [
            ("homes.up", homes.up and tuple(suit_letters(homes.up)), None),
            ("homes.down", tuple(suit_letters(homes.down)), ()),
            ("homes.build", homes.build._value, "same-suit"),
            ("homes.take_back", homes.take_back, False),
            ("homes.started", homes.started, False),
        ]
    return found | {name: value for name, value, usual in values if value != usual}


def digest(value: object) -> str:
    return _hash(value)[:12]


def _hash(value: object) -> str:
    if type(value) in _PLAIN:
        text = ascii(value)
    elif isinstance(value, dict):
        text = " ".join(sorted(map(_hash, value.items())))
    elif isinstance(value, set | frozenset):
        text = " ".join(sorted(map(_hash, value)))
    elif isinstance(value, list | tuple):
        text = " ".join(map(_hash, value))
    else:
        text = ascii(value)
    return hashlib.sha256(text.encode()).hexdigest()
