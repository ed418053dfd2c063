"""Rulesets as plain data."""

from __future__ import annotations

import json
from typing import Any

import attrs

from .._core.cards import ALL_CARDS, Card, cards_in, format_cards, mask_of, parse_cards
from .._core.errors import InvalidRulesetError, ParseError, UnknownRulesetError, quote
from .._rules.deck import Deck, letters, suit_letters
from .._rules.fields import added_fields
from .._rules.games.registry import built_in_subclass, registered
from .._rules.parts import Cells, Homes, Runs
from .._rules.pattern import Pattern
from .._rules.policies import Fill, Link
from .._rules.ruleset import Ruleset
from .schema import (
    CellsData,
    DeckData,
    HomesData,
    PatternData,
    RulesData,
    RunsData,
    unstructure,
)

_PLAIN_FIELDS = (
    *("stock_draw", "stock_last", "stock_passes"),
    *("lift_whole", "lift_limit", "reserve_fills", "clear_to_win"),
)


def write_rules(rules: Ruleset) -> dict[str, Any]:
    """Later fields are written only where they are used."""
    deck = rules.deck
    data = {
        "name": rules.name,
        "deck": {"copies": deck.copies, "suits": letters(deck), "ranks": deck.ranks}
        | _unusual(
            DeckData, lowest=int(deck.lowest), apart=deck.apart, reverse=deck.reverse
        ),
        "pattern": _write_pattern(rules.pattern),
        "build": _write_link(rules.build),
        "lift": rules.lift and _write_link(rules.lift),
        "complete": rules.complete and _write_link(rules.complete),
        "fill": _write_fill(rules.fill),
        "stock_rule": rules.stock_rule.value,
    } | _unusual(RulesData, **{name: getattr(rules, name) for name in _PLAIN_FIELDS})
    if rules.waste_build:
        data["waste_build"] = _write_link(rules.waste_build)
    if cells := rules.cells:
        data["cells"] = _unusual(CellsData, count=cells.count, deep=cells.deep)
    if homes := rules.homes:
        data["homes"] = _write_homes(homes)
    if runs := _write_runs(rules.runs):
        data["runs"] = runs
    if type(rules) is not Ruleset:
        data["subclass"] = _write_subclass(rules)
    return data


def _unusual(document: type[Any], **values: Any) -> dict[str, Any]:
    """The values that a document would not have by default."""
    fields = attrs.fields_dict(document)
    return {name: value for name, value in values.items() if value != fields[name].default}


def read_rules(data: RulesData, supplied: Ruleset | None) -> Ruleset:
    """Make the ruleset. A subclass is only ever looked up, never imported."""
    plain = Ruleset(
        name=data.name,
        deck=Deck(**attrs.asdict(data.deck)),
        pattern=_read_pattern(data.pattern),
        build=_read_link("build", data.build),
        lift=_read_link("lift", data.lift),
        complete=_read_link("complete", data.complete),
        fill=_read_fill(data.fill),
        stock_rule=data.stock_rule,
        waste_build=_read_link("waste_build", data.waste_build),
        cells=None if data.cells is None else Cells(**attrs.asdict(data.cells)),
        homes=None if data.homes is None else _read_homes(data.homes),
        runs=_read_runs(data.runs),
        **{name: getattr(data, name) for name in _PLAIN_FIELDS},
    )
    if data.subclass is None:
        return plain
    name = data.subclass.name
    at_hand = (supplied,) if supplied else registered()
    namesakes = [rules for rules in at_hand if type(rules).__name__ == name]
    for rules in namesakes:
        same_fields = _write_subclass(rules)["fields"] == data.subclass.fields
        if same_fields and Ruleset.based_on(rules) == plain:
            return rules
    if data.subclass.built_in and (kind := built_in_subclass(name)):
        return kind.based_on(plain)
    if namesakes:
        raise UnknownRulesetError(
            f"the file was saved under other fields than the {name} at hand has"
        )
    raise UnknownRulesetError(
        f"the file needs the Ruleset subclass {quote(name)}: "
        "pass an instance of it as rules=, or register one"
    )


def _write_subclass(rules: Ruleset) -> dict[str, Any]:
    fields = {}
    for field in added_fields(rules):
        if field.eq:
            value = unstructure(getattr(rules, field.name))
            try:
                fields[field.name] = json.loads(json.dumps(value, default=sorted))
            except (TypeError, ValueError):
                raise InvalidRulesetError(
                    f"{field.name}: {quote(value)} cannot be saved as JSON"
                ) from None
    name = type(rules).__name__
    built_in = type(rules) is built_in_subclass(name)
    return {"name": name, "fields": fields} | ({"built_in": True} if built_in else {})


def _write_homes(homes: Homes) -> dict[str, Any]:
    return _unusual(
        HomesData,
        up=None if homes.up is None else suit_letters(homes.up),
        down=suit_letters(homes.down),
        build=_write_link(homes.build),
        take_back=homes.take_back,
        started=homes.started,
        base=int(homes.base) if isinstance(homes.base, int) else homes.base,
    )


def _read_homes(data: HomesData) -> Homes:
    fields = attrs.asdict(data, recurse=False)
    return Homes(**fields | {"build": _read_link("homes.build", data.build)})


def _write_runs(runs: Runs) -> dict[str, Any]:
    """Lengths that vary are written as ``{"AC AS AH AD": 4, ...}``."""
    length: object = runs.length
    if isinstance(lengths := runs.length, tuple):
        length = {
            format_cards(card for card in ALL_CARDS if lengths[card._index] == n): n
            for n in sorted(set(lengths))
        }
    return _unusual(RunsData, leave=runs.leave, limit=runs.limit, length=length)


def _read_runs(data: RunsData) -> Runs:
    length = data.length
    if isinstance(length, dict):
        given = {
            c: n for cards, n in length.items() for c in _read_cards("runs.length", cards)
        }
        if missing := [card for card in ALL_CARDS if card not in given]:
            raise InvalidRulesetError(f"runs.length: the table lacks {missing[0]}")
        length = given.__getitem__
    return Runs(leave=data.leave, limit=data.limit, length=length)


def _write_pattern(pattern: Pattern) -> dict[str, Any]:
    sizes = {"heights": list(pattern.heights), "face_down": list(pattern.face_down)}
    sizes |= {
        n: list(getattr(pattern, n)) for n in ("cells", "reserves") if getattr(pattern, n)
    }
    if pattern == Pattern.from_heights(**sizes):
        return sizes
    return {"rows": list(pattern.rows)} | (
        {"kings_under": True} if pattern.kings_under else {}
    )


def _read_pattern(data: PatternData) -> Pattern:
    given = attrs.asdict(data, filter=lambda _, value: value is not None)
    kings_under = given.pop("kings_under", False)
    if "heights" in given and "rows" not in given:
        return attrs.evolve(Pattern.from_heights(**given), kings_under=kings_under)
    if list(given) == ["rows"]:
        return Pattern(given["rows"], kings_under=kings_under)
    raise InvalidRulesetError("pattern: give either rows, or heights and face_down")


def _write_link(link: Link) -> str | dict[str, str]:
    if isinstance(link._value, str):
        return link._value
    rows = zip(ALL_CARDS, link._value, strict=True)
    return {str(card): format_cards(cards_in(row)) for card, row in rows if row}


def _read_link(field: str, value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    rows = [0] * len(ALL_CARDS)
    for cards, onto in value.items():
        for card in _read_cards(field, cards):
            rows[card._index] |= mask_of(_read_cards(f"{field}.{card}", onto))
    return Link(tuple(rows))


def _write_fill(fill: Fill) -> str | list[str]:
    value = fill._value
    return value if isinstance(value, str) else [str(card) for card in cards_in(value)]


def _read_fill(value: Any) -> Any:
    if not isinstance(value, list):
        return value
    return Fill(mask_of(card for item in value for card in _read_cards("fill", item)))


def _read_cards(field: str, text: object) -> tuple[Card, ...]:
    if not isinstance(text, str) or len(text) > 1000:
        raise InvalidRulesetError(
            f'{field}: expected cards such as "8H 8D", not {quote(text)}'
        )
    try:
        return parse_cards(text)
    except ParseError as error:
        raise InvalidRulesetError(f"{field}: {error}") from None
