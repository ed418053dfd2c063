"""How values show themselves in IPython and Jupyter."""

from typing import Any


class Printed:
    """Sends a notebook the printed form, since ``repr`` holds the hidden cards."""

    __slots__ = ()

    def __init_subclass__(cls) -> None:
        # IPython prefers a class's own __repr__ to an inherited _repr_pretty_.
        super().__init_subclass__()
        cls._repr_pretty_ = cls._repr_pretty_  # type: ignore[method-assign]

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


class Explained(Printed):
    """An answer that prints as its sentence."""

    __slots__ = ()
    explanation: str

    def __str__(self) -> str:
        return self.explanation


class Pictured(Printed):
    """Shows as a picture in a notebook."""

    __slots__ = ()

    def _repr_svg_(self: Any) -> str:
        from ._render.api import to_svg

        return str(to_svg(self))
