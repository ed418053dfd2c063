"""Pictures of cards, piles, positions and games."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Protocol, runtime_checkable

from .._core.cards import Card, parse_cards
from .._core.errors import InvalidArgumentError
from .._core.layout import Layout, View
from .._core.piles import Pile, PileView
from .arrows import Arrow, Diagram, draw_arrows
from .canvas import Canvas, Style
from .setting import Setting


@runtime_checkable
class _InPlay(Protocol):
    """What a picture asks of a game."""

    @property
    def layout(self) -> Layout: ...

    def _setting(self, with_deal: bool) -> Setting: ...


def to_svg(
    subject: Card | Pile | PileView | Layout | View | _InPlay,
    *,
    highlight: str | Iterable[Card] = (),
    arrows: Arrow | Iterable[Arrow] | None = None,
    four_colors: bool = False,
    reveal: bool = False,
    show_deal: bool = False,
) -> str:
    """Draw a picture. A notebook shows the result as one; elsewhere it is plain SVG text.

    Its ``<title>`` sums it up for screen readers, and its ``<desc>`` lists every pile.

    >>> sf.to_svg(sf.SCORPION.deal(1), highlight="7D 8D", arrows=sf.Transfer(4, 0, 2))
    '<svg xmlns="http://www.w3.org/2000/svg" ...</svg>'

    Args:
        subject: What to draw.
        highlight: Cards to light up, as values or as text.
        arrows: A move, a move chain or a deadlock to draw, or several.
        four_colors: Draw clubs green and diamonds blue.
        reveal: Show the face-down cards and the stock. Without it, no hidden card
            is anywhere in the markup.
        show_deal: Write a game's deal number, from which every card can be worked out.
    """
    position = _position(subject)
    if reveal and isinstance(position, View) and position.hidden:
        raise InvalidArgumentError("reveal: a view does not hold its hidden cards")
    marks: list[Arrow] = []
    if arrows is not None:
        marks += arrows if isinstance(arrows, Iterable) else [arrows]
    lit = set(parse_cards(highlight) if isinstance(highlight, str) else highlight)
    lit.update(card for mark in marks if isinstance(mark, Diagram) for card in mark.cards)
    view = position.view()
    canvas = Canvas(
        view,
        subject._setting(show_deal or reveal)
        if isinstance(subject, _InPlay)
        else _likely_setting(view),
        Style(highlight=lit, four_colors=four_colors),
        position if reveal and isinstance(position, Layout) else None,
    )
    if isinstance(subject, Card | Pile | PileView):
        return _Svg(canvas.lone_pile())
    canvas.draw_table()
    draw_arrows(canvas, marks)
    return _Svg(canvas.on_felt())


class _Svg(str):
    def _repr_svg_(self) -> str:
        return str(self)


def _position(subject: object) -> Layout | View:
    match subject:
        case Layout() | View():
            return subject
        case Pile():
            return Layout([subject])
        case PileView():
            return View((subject,), 0, ())
        case Card():
            return Layout([Pile((), [subject])])
        case _InPlay():
            return subject.layout
    raise InvalidArgumentError(f"cannot draw a {type(subject).__name__}")


def _likely_setting(view: View) -> Setting:
    """What to leave room for, where the rules are not at hand."""
    return Setting(has_stock=bool(view.waste or not view.homes), fanned=3)
