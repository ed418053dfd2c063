"""Digests that tell rules and players apart by what they do, not by their names."""

from __future__ import annotations

import hashlib
import types
from collections.abc import Iterator

import attrs

from .._rules.deck import letters
from .._rules.pattern import dealing_order
from .._rules.ruleset import Ruleset
from ..players import Player, RandomPlayer, SamplingPlayer, StrategyPlayer
from .rows import Setup

_PLAIN = (type(None), bool, int, float, complex, str, bytes)
_DEEPEST = 40


def fingerprint(rules: Ruleset, player: Player | None) -> Setup:
    """The digests of built-in rules and players are part of the file format."""
    tables, deck = rules._tables, rules.deck
    parts: list[object] = [
        (deck.copies, letters(deck), deck.ranks, dealing_order(rules.pattern.rows)),
        (tables.build, tables.lift, tables.complete, tables.fill, tables.stock_rule.value),
    ]
    if rules._hooked:
        own = {f.name for f in attrs.fields(type(rules))} - set(attrs.fields_dict(Ruleset))
        parts += [type(rules), {name: getattr(rules, name) for name in own}]
    if player is None:
        return Setup(_digest(parts), "solver")
    if type(player) in (RandomPlayer, StrategyPlayer, SamplingPlayer):
        settings = attrs.asdict(player, filter=lambda field, _: field.init)  # type: ignore[arg-type]
        return Setup(_digest(parts), _digest([type(player).__name__, settings]))
    return Setup(_digest(parts), _digest(player))


def _digest(value: object) -> str:
    homes = {type(value).__module__}
    if isinstance(value, list):
        homes = {item.__module__ for item in value if isinstance(item, type)}
    return _Digester(homes).digest(value, 0)[:12]


class _Digester:
    """Walks values as pickle would, and also the code of the user's own modules."""

    def __init__(self, homes: set[str]) -> None:
        self.homes = homes | {"__main__"}
        self.done: dict[int, tuple[object, str]] = {}  # holding a value keeps its id

    def digest(self, value: object, depth: int) -> str:
        if type(value) in _PLAIN:
            return hashlib.sha256(ascii(value).encode()).hexdigest()
        if id(value) not in self.done and depth < _DEEPEST:
            self.done[id(value)] = value, "cycle"
            parts = [self.digest(part, depth + 1) for part in self._parts(value)]
            if isinstance(value, set | frozenset | dict):
                parts.sort()
            self.done[id(value)] = (
                value,
                hashlib.sha256(" ".join(parts).encode()).hexdigest(),
            )
        return self.done.get(id(value), (None, "deep"))[1]

    def _parts(self, value: object) -> Iterator[object]:
        if isinstance(value, dict):
            yield from value.items()
        elif isinstance(value, list | tuple | set | frozenset):
            yield from value
        elif isinstance(value, types.ModuleType):
            yield value.__name__
        elif isinstance(value, types.CodeType):
            yield value.co_code, value.co_consts, value.co_names
        elif isinstance(value, staticmethod | classmethod):
            yield value.__func__
        elif isinstance(value, property):
            yield value.fget
        elif isinstance(value, type | types.FunctionType):
            yield from self._code(value)
        else:
            try:
                recipe = value.__reduce_ex__(2)
            except TypeError:  # such as a lock or a file, which pickle refuses too
                yield type(value).__name__
            else:
                yield from (list(x) if isinstance(x, Iterator) else x for x in recipe)

    def _code(self, value: type | types.FunctionType) -> Iterator[object]:
        if value.__module__ not in self.homes:
            yield value.__module__, value.__qualname__
        elif isinstance(value, type):
            self.homes |= {base.__module__ for base in value.__bases__} - _LIBRARY_MODULES
            yield value.__bases__
            yield {k: v for k, v in vars(value).items() if not k.startswith(("__", "_abc"))}
        else:
            yield value.__code__, value.__defaults__, value.__kwdefaults__
            yield [cell.cell_contents for cell in value.__closure__ or ()]
            known = value.__globals__
            yield {name: known[name] for name in _names(value.__code__) if name in known}


_LIBRARY_MODULES = {
    *(kind.__module__ for kind in (object, Ruleset, Player, RandomPlayer)),
    "abc",
    "enum",
    "typing",
}


def _names(code: types.CodeType) -> list[str]:
    inner = (c for c in code.co_consts if isinstance(c, types.CodeType))
    return [*code.co_names, *(name for c in inner for name in _names(c))]
