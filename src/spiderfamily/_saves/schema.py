"""The shape of each JSON document, and errors that locate a bad field."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NewType, TypeVar

import attrs
import cattrs
from cattrs.v import format_exception

from .._core.errors import ParseError, SpiderFamilyError, quote
from .._core.words import listing

_T = TypeVar("_T")

_MOST_FAULTS = 5

Lines = NewType("Lines", list[str])


@attrs.frozen
class DeckData:
    copies: int = 1
    suits: str = "CSHD"
    ranks: int | None = None
    lowest: int = 1
    apart: bool = False
    reverse: bool = False


@attrs.frozen
class PatternData:
    rows: Lines | None = None
    heights: list[int] | None = None
    face_down: Any = None
    cells: list[int] | None = None
    reserves: list[int] | None = None
    kings_under: bool | None = None


@attrs.frozen
class CellsData:
    count: int
    deep: bool = False


@attrs.frozen
class HomesData:
    up: str | None = None
    down: str = ""
    build: Any = "same-suit"
    take_back: bool = False
    started: bool = False
    base: Any = None


@attrs.frozen
class RunsData:
    leave: bool = True
    limit: int | None = None
    length: Any = None


@attrs.frozen
class SubclassData:
    name: str
    fields: Any
    built_in: bool = False


@attrs.frozen(kw_only=True)
class RulesData:
    """A policy is a name or a table, which the ruleset itself checks."""

    name: str = "custom"
    deck: DeckData = DeckData()
    pattern: PatternData
    build: Any
    lift: Any = None
    complete: Any = "same-suit"
    fill: Any = "any"
    stock_rule: str = "allow"
    stock_draw: int = 1
    stock_last: bool = False
    cells: CellsData | None = None
    homes: HomesData | None = None
    runs: RunsData = RunsData()
    stock_passes: int | None = 1
    lift_whole: bool = False
    lift_limit: int | None = None
    reserve_fills: bool = False
    waste_build: Any = None
    clear_to_win: bool = False
    subclass: SubclassData | None = None


@attrs.frozen(kw_only=True)
class LayoutData:
    stock: str
    foundations: Lines
    tableau: Lines
    cells: Lines | None = None
    reserves: Lines | None = None
    waste: Lines | None = None
    homes: Lines | None = None
    seen_stock: str = ""
    redeals: int = 0


@attrs.frozen(kw_only=True)
class GameData:
    rules: RulesData
    deal: str | None
    start: LayoutData
    moves: Lines
    redo: Lines
    turns: list[int] | None = None
    undos: int = 0


def _exactly(kind: type, words: str) -> Callable[[Any, Any], Any]:
    """A hook that checks a type, where cattrs by default would coerce to it."""

    def check(value: Any, _: Any) -> Any:
        if type(value) is not kind:
            raise ParseError(f"expected {words}, not {quote(value)}")
        return value

    return check


_list = _exactly(list, "a list")
_object = _exactly(dict, "an object")
_int = _exactly(int, "a whole number")


def _lines(value: Any, _: Any) -> Any:
    for number, item in enumerate(_list(value, _), 1):
        if not isinstance(item, str):
            raise ParseError(f"item {number} should be text in quotes, not {quote(item)}")
    return value


_converter = cattrs.Converter(forbid_extra_keys=True)
_converter.register_structure_hook(int, _int)
_converter.register_structure_hook(str, _exactly(str, "text in quotes"))
_converter.register_structure_hook(bool, _exactly(bool, "true or false"))
_converter.register_structure_hook(Lines, _lines)
_converter.register_structure_hook_func(
    lambda kind: kind == list[int], lambda v, _: [_int(n, _) for n in _list(v, _)]
)


@_converter.register_structure_hook_factory(attrs.has)
def _objects_only(kind: type[Any]) -> Callable[[Any, Any], Any]:
    hook = _converter.gen_structure_attrs_fromdict(kind)
    return lambda value, _: hook(_object(value, _), _)


def _describe(error: BaseException, kind: type | None) -> str:
    if isinstance(error, SpiderFamilyError):
        return str(error)
    if isinstance(error, cattrs.ForbiddenExtraKeysError):
        unknown = sorted(map(quote, error.extra_fields))[:5]
        return f"unknown key {listing(unknown)}"
    return format_exception(error, kind)


def structure(data: object, kind: type[_T]) -> _T:
    """Check plain data against a document class.

    Raises:
        ParseError: Naming each field at fault.
    """
    try:
        return _converter.structure(data, kind)
    except cattrs.BaseValidationError as error:
        faults = []
        for fault in cattrs.transform_error(error, format_exception=_describe):
            cause, _, path = fault.rpartition(" @ $")
            faults.append(f"{path[1:]}: {cause}" if path else cause)
        raise ParseError("; ".join(faults[:_MOST_FAULTS])) from None


def check_keys(
    data: Mapping[Any, Any], needed: Iterable[str], optional: Iterable[str]
) -> None:
    if missing := [key for key in needed if key not in data]:
        raise ParseError(f"{missing[0]}: required field missing")
    known = {*needed, *optional}
    if unknown := [key for key in data if key not in known]:
        raise ParseError(f"unknown key {quote(unknown[0])}")


def unstructure(document: object) -> Any:
    return _converter.unstructure(document)
