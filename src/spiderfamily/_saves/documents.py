"""Saving and loading games, layouts and rulesets."""

from __future__ import annotations

import io
import json
import os
from collections.abc import Iterator, Mapping
from types import UnionType
from typing import Any, TypeAlias, TypeVar, get_args, overload

from .._coach.coach import Coach
from .._core.errors import InvalidArgumentError, ParseError, located, quote
from .._core.events import Event
from .._core.files import StrPath, read_stream, read_text, write_text
from .._core.json_text import check_depth, check_version, parse_json
from .._core.layout import Layout, View
from .._core.moves import Move
from .._core.words import listing
from .._game.game import Game
from .._rules.arguments import AnyRules, to_rules
from .._rules.ruleset import Ruleset
from .kinds import KINDS_OF_FILE, Kind

_Value: TypeAlias = Game | Layout | Ruleset | Coach | View | Move | Event
_T = TypeVar("_T", bound=_Value)

_NAMES = "Game, Layout, Ruleset, Coach, View, Move or Event"


def to_dict(value: _Value) -> dict[str, Any]:
    """A value as plain data, ready for JSON.

    A game or a layout holds the face-down cards too. A view, a move and an event hold
    nothing hidden, and so may be sent to a player.

    >>> data = sf.to_dict(sf.Game(sf.SCORPION, deal=42))
    >>> data["format"], data["version"], data["deal"]
    ('spiderfamily-game', 3, '42')
    >>> sf.to_dict(sf.DealStock())
    {'format': 'spiderfamily-move', 'version': 1, 'type': 'deal'}
    """
    for kind in KINDS_OF_FILE:
        if isinstance(value, kind.holds):
            head = {"format": kind.format, "version": kind.newest}
            return head | kind.write(value)
    raise InvalidArgumentError(
        f"only a {_NAMES} can be saved, not a {type(value).__name__}"
    )


def dumps(value: _Value) -> str:
    """`to_dict` as JSON text.

    >>> game = sf.Game(sf.SCORPION, deal=42)
    >>> sf.loads(sf.dumps(game)) == game
    True
    """
    return _pretty(to_dict(value), "") + "\n"


def save(value: _Value, path: StrPath) -> None:
    """Write `dumps` to a file. If that fails, the old file is left whole.

    >>> sf.save(sf.Game(sf.SCORPION, deal=42), "game.json")
    """
    write_text(path, dumps(value))


@overload
def from_dict(data: Mapping[str, Any], *, rules: AnyRules | None = None) -> Game | Any: ...
@overload
def from_dict(
    data: Mapping[str, Any], kind: type[_T], *, rules: AnyRules | None = None
) -> _T: ...
@overload
def from_dict(
    data: Mapping[str, Any], kind: UnionType, *, rules: AnyRules | None = None
) -> Any: ...
def from_dict(
    data: Mapping[str, Any], kind: object = None, *, rules: AnyRules | None = None
) -> Any:
    """Read what `to_dict` made. The arguments are as for `load`.

    >>> sf.from_dict(sf.to_dict(sf.SCORPION), sf.Ruleset) == sf.SCORPION
    True
    """
    return _read(data, kind, rules)


@overload
def loads(text: str | bytes, *, rules: AnyRules | None = None) -> Game | Any: ...
@overload
def loads(text: str | bytes, kind: type[_T], *, rules: AnyRules | None = None) -> _T: ...
@overload
def loads(text: str | bytes, kind: UnionType, *, rules: AnyRules | None = None) -> Any: ...
def loads(text: str | bytes, kind: object = None, *, rules: AnyRules | None = None) -> Any:
    """Read what `dumps` made. The arguments are as for `load`.

    >>> layout = sf.SCORPION.deal(42)
    >>> sf.loads(sf.dumps(layout), sf.Layout) == layout
    True
    """
    return _read(parse_json(_as_text(text)), kind, rules)


@overload
def load(path: StrPath, *, rules: AnyRules | None = None) -> Game | Any: ...
@overload
def load(path: StrPath, kind: type[_T], *, rules: AnyRules | None = None) -> _T: ...
@overload
def load(path: StrPath, kind: UnionType, *, rules: AnyRules | None = None) -> Any: ...
def load(path: StrPath, kind: object = None, *, rules: AnyRules | None = None) -> Any:
    """Read what `save` wrote. A game's moves are replayed and checked.

    Comment lines and Markdown fences are passed over.

    >>> sf.save(sf.Game(sf.SCORPION, deal=42), "game.json")
    >>> sf.load("game.json").deal_number
    42

    Args:
        path: The file.
        kind: A class such as `Game`, or `Move` or `Event`, to refuse anything else.
        rules: The rules that the file must match. A file saved under a subclass
            needs an instance of it, either here or registered.

    Raises:
        SpiderFamilyError: Naming the line, field, card or move at fault.
        OSError: If the file cannot be read.
    """
    with located(os.fspath(path)):
        return _read(parse_json(read_text(path)), kind, rules)


def _as_text(text: object) -> str:
    if isinstance(text, str):
        return text
    if not isinstance(text, bytes | bytearray):
        raise InvalidArgumentError(
            f"text: expected JSON as str or bytes, not {quote(text)}"
        )
    return read_stream(io.BytesIO(text))


def _read(data: object, wanted: Any, rules: AnyRules | None) -> object:
    def suitable() -> Iterator[Kind]:
        return (k for k in KINDS_OF_FILE if wanted in (None, k.holds, *get_args(k.holds)))

    if not any(suitable()):
        raise InvalidArgumentError(f"kind: expected {_NAMES}, not {quote(wanted)}")
    rules = None if rules is None else to_rules(rules)
    if not isinstance(data, Mapping):
        raise ParseError(f"expected a JSON object, not {quote(data)}")
    body = dict(data)
    check_depth(body)
    name = body.pop("format", None)
    kind = next((kind for kind in suitable() if kind.format == name), None)
    if kind is None:
        raise ParseError(
            f"format: expected {listing((repr(k.format) for k in suitable()), 'or')}, "
            + ("but the key is missing" if name is None else f"not {quote(name)}")
        )
    check_version(body.pop("version", None), kind.newest)
    value = kind.read(body, rules)
    if wanted and not isinstance(value, wanted):
        raise ParseError(
            f"type: expected a {wanted.__name__}, not a {type(value).__name__}"
        )
    return value


def _pretty(data: object, indent: str) -> str:
    """JSON with a line for each key and each pile, but not for each number."""
    inner = indent + "  "
    if isinstance(data, dict) and data:
        items = [f"{inner}{json.dumps(k)}: {_pretty(v, inner)}" for k, v in data.items()]
        return "{\n" + ",\n".join(items) + f"\n{indent}}}"
    if isinstance(data, list) and any(isinstance(item, str) for item in data):
        return json.dumps(data, indent=2).replace("\n", "\n" + indent)
    return json.dumps(data)
