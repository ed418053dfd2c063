"""Pickles that outlive a release."""

from collections.abc import Callable
from typing import Any, TypeVar

import attrs

_Class = TypeVar("_Class", bound=type)


class PickledByName:
    """Pickles an attrs value by its fields' names.

    A field that the pickle lacks takes its default, so older pickles load.
    """

    __slots__ = ()

    def __getstate__(self: Any) -> dict[str, Any]:
        return attrs.asdict(self, recurse=False, filter=lambda field, _: field.init)

    def __setstate__(self: Any, state: dict[str, Any]) -> None:
        fields = attrs.fields(type(self))
        self.__init__(
            **{f.alias: state[f.name] for f in fields if f.init and f.name in state}
        )


def public(module: str = "spiderfamily") -> Callable[[_Class], _Class]:
    """Give a class the name that users import, for its pickles and for tracebacks."""

    def rename(kind: _Class) -> _Class:
        kind.__module__ = module
        return kind

    return rename
