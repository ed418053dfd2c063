"""How values show themselves in IPython and Jupyter."""

import enum
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar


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
    _draw: ClassVar[Callable[[Any], str]]

    def _repr_svg_(self: Any) -> str:
        return str(Pictured._draw(self))


def draw_with(draw: Callable[[Any], str]) -> None:
    """Say what makes the pictures, which lies in a higher layer."""
    Pictured._draw = draw


class Illustrated(str):
    """Sentences under headings, as plain text. A notebook shows them with a picture."""

    _title: str
    _sections: Mapping[str, Sequence[str]]
    _subject: Callable[[], Pictured]

    def __new__(
        cls,
        title: str,
        sections: Mapping[str, Sequence[str]],
        subject: Callable[[], Pictured],
    ) -> "Illustrated":
        blocks = ["\n- ".join([heading, *lines]) for heading, lines in sections.items()]
        text = super().__new__(cls, "\n\n".join([title, *blocks]))
        text._title, text._sections, text._subject = title, sections, subject
        return text

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)

    def _repr_html_(self) -> str:
        from html import escape

        parts = [f"<h3>{escape(self._title)}</h3>", self._subject()._repr_svg_()]
        for heading, lines in self._sections.items():
            items = "".join(f"<li>{escape(line)}</li>" for line in lines)
            parts.append(f"<p><b>{escape(heading)}</b></p><ul>{items}</ul>")
        return "".join(parts)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


class TextEnum(str, enum.Enum):
    """Its members equal their text, and print as it."""

    def __str__(self) -> str:
        return str(self.value)
