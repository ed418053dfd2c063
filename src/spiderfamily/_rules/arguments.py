"""One way to call: a name stands for a ruleset, and a game for its rules and position."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import (
    Any,
    Concatenate,
    ParamSpec,
    Protocol,
    TypeAlias,
    TypeGuard,
    TypeVar,
    cast,
    overload,
)

from .._core.errors import InvalidArgumentError, InvalidLayoutError, quote
from .._core.layout import Layout, View
from .games.registry import get_ruleset
from .interface import in_suits_of
from .ruleset import Ruleset

_P = ParamSpec("_P")
_T = TypeVar("_T")
_Result = TypeVar("_Result", covariant=True)


class InPlay(Protocol):
    """A `Game` or a `Coach`."""

    @property
    def rules(self) -> Ruleset: ...

    @property
    def view(self) -> View: ...


AnyRules: TypeAlias = Ruleset | str | InPlay


def is_in_play(value: object) -> TypeGuard[InPlay]:
    return hasattr(type(value), "rules") and hasattr(type(value), "view")


def to_rules(rules: AnyRules) -> Ruleset:
    if isinstance(rules, Ruleset):
        return rules
    if isinstance(rules, str):
        return get_ruleset(rules)
    if is_in_play(rules):
        return rules.rules
    raise InvalidArgumentError(
        'rules: expected a name such as "spider", a Ruleset or a Game, '
        f"not {_described(rules)}"
    )


def to_layout(position: Layout | InPlay, name: str = "layout") -> Layout:
    layout = getattr(position, "layout", None) if is_in_play(position) else position
    if isinstance(layout, Layout):
        return layout
    raise InvalidLayoutError(
        f"{name}: expected a Game or a Layout with every card, "
        f"not {_described(position)}{_advice(position)}"
    )


def _to_seen(position: Layout | View | InPlay, name: str) -> Layout | View:
    if isinstance(position, Layout | View):
        return position
    if is_in_play(position):
        return position.view
    raise InvalidArgumentError(
        f"{name}: expected a Game, a View or a Layout, "
        f"not {_described(position)}{_advice(position)}"
    )


def _described(value: object) -> str:
    is_short = isinstance(value, str | int | None)
    return quote(value) if is_short else f"a {type(value).__name__}"


def _advice(value: object) -> str:
    if isinstance(value, int):
        return f"; for that deal, pass sf.Game(rules, {quote(value)})"
    if isinstance(value, str):
        return "; parse_layout and parse_view read a board"
    return "; sample_layout guesses at a view's hidden cards" * isinstance(value, View)


class OfView(Protocol[_P, _Result]):
    @overload
    def __call__(
        self,
        rules: AnyRules,
        view: View | Layout | InPlay,
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> _Result: ...
    @overload
    def __call__(self, game: InPlay, /, *args: _P.args, **kwargs: _P.kwargs) -> _Result: ...


class OfPosition(Protocol[_P, _Result]):
    @overload
    def __call__(
        self,
        rules: AnyRules,
        position: View | Layout | InPlay,
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> _Result: ...
    @overload
    def __call__(self, game: InPlay, /, *args: _P.args, **kwargs: _P.kwargs) -> _Result: ...


class OfLayout(Protocol[_P, _Result]):
    @overload
    def __call__(
        self, rules: AnyRules, layout: Layout | InPlay, *args: _P.args, **kwargs: _P.kwargs
    ) -> _Result: ...
    @overload
    def __call__(self, game: InPlay, /, *args: _P.args, **kwargs: _P.kwargs) -> _Result: ...


def takes_view(function: Callable[Concatenate[Ruleset, Any, _P], _T]) -> OfView[_P, _T]:
    """For a function of `rules` and a `view`. A game gives it only what the player sees."""
    return cast("OfView[_P, _T]", _taking(function, "view", _to_seen))


def takes_position(
    function: Callable[Concatenate[Ruleset, Any, _P], _T],
) -> OfPosition[_P, _T]:
    """The same, where the second argument is called `position`."""
    return cast("OfPosition[_P, _T]", _taking(function, "position", _to_seen))


def takes_whole_position(
    function: Callable[Concatenate[Ruleset, Any, _P], _T],
) -> OfPosition[_P, _T]:
    """The same, but a game gives its layout."""

    def whole(position: Any, name: str) -> object:
        return _to_seen(getattr(position, "layout", position), name)

    return cast("OfPosition[_P, _T]", _taking(function, "position", whole))


def takes_game_or_view(
    function: Callable[Concatenate[Ruleset, Any, _P], _T],
) -> OfView[_P, _T]:
    """Like `takes_view`, but a game is handed on whole, for its earlier views."""

    def keep(position: Any, name: str) -> object:
        return position if is_in_play(position) else _to_seen(position, name)

    return cast("OfView[_P, _T]", _taking(function, "view", keep))


def takes_layout(
    function: Callable[Concatenate[Ruleset, Layout, _P], _T],
) -> OfLayout[_P, _T]:
    """For a function of `rules` and a `layout`, which sees the hidden cards."""
    return cast("OfLayout[_P, _T]", _taking(function, "layout", to_layout))


def _taking(
    function: Callable[..., object], name: str, convert: Callable[[Any, str], object]
) -> Callable[..., object]:
    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> object:
        first, *rest = args or [kwargs.pop("rules", None)]
        if name in kwargs:
            position = kwargs.pop(name)
        elif is_in_play(first) and not (rest and isinstance(rest[0], Layout | View)):
            position = first
        elif rest:
            position = rest.pop(0)
        else:
            raise InvalidArgumentError(
                f"{function.__name__} takes a Game, or the rules and a {name}, "
                f"but was given only {_described(first)}"
            )
        rules = to_rules(first)
        played = position.rules if is_in_play(position) else rules
        if played is not rules and played != in_suits_of(rules, played.deck.cards):
            raise InvalidArgumentError(
                f"the game is one of {played.name}, not {rules.name}: pass the game alone"
            )
        return function(rules, convert(position, name), *rest, **kwargs)

    return call
