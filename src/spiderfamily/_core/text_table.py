"""A position drawn as text."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise, zip_longest
from typing import TYPE_CHECKING

from .cards import Card
from .piles import BACK, PileView, shown_cards
from .words import letter

if TYPE_CHECKING:
    from .layout import View

_EMPTY = "--"


def draw_table(view: View, face: Callable[[Card], str] = str, runs: int = 0) -> str:
    """Draw a view as text, with room for `runs` foundations.

    `face` must give two visible characters for a card.
    """
    slots = [face(run[0]) for run in view.foundations if run]
    slots += [_EMPTY] * (runs - len(slots))
    heading = f"stock: {view.stock_size}"
    if slots or not (view.homes or view.waste):
        width = len("foundations: ") + max(3 * len(slots) - 1, 1)
        gap = max(4 * len(view.tableau) - 2 - len(heading) - width, 3)
        heading += f"{' ' * gap}foundations: {' '.join(slots) or '-'}"
    columns = [
        [letter(column) + " ", *_faces(pile, face)]
        for column, pile in enumerate(view.tableau)
    ]
    rows = ["  ".join(row).rstrip() for row in zip_longest(*columns, fillvalue="  ")]
    runs_told = all(
        _is_in_suit(run) and run[-1].rank == 1 for run in view.foundations if run
    )
    odd_runs = () if runs_told else view.foundations
    spelt = [f"foundation: {' '.join(map(face, run))}" for run in odd_runs]
    if view.seen_stock:
        seen = (face(card) if card else BACK for card in view.seen_stock)
        spelt.append(f"seen stock: {' '.join(seen)}")
    spelt += [f"pass: {view.redeals + 1}"] * bool(view.redeals)
    return "\n".join([heading, *spelt, *_beside(view, face), "", *rows])


def _is_in_suit(run: tuple[Card, ...]) -> bool:
    """Whether cards go down one suit, a rank at a time, so that one tells the others."""
    return all(a.suit is b.suit and a.rank == b.rank + 1 for a, b in pairwise(run))


def _faces(pile: PileView, face: Callable[[Card], str]) -> list[str]:
    return [BACK if card is None else face(card) for card in shown_cards(pile)]


def _beside(view: View, face: Callable[[Card], str]) -> Iterator[str]:
    """A line for each other kind of pile, such as ``cells: (i) 7H  (j) --``."""
    index = len(view.tableau)
    for field in ("cells", "reserves", "waste", "homes"):
        entries = []
        for pile in getattr(view, field):
            faces = _faces(pile, face)
            cards = pile.face_up
            if field == "homes" and (_is_in_suit(cards) or _is_in_suit(cards[::-1])):
                faces = faces[-1:]
            entries.append(f"({letter(index)}) {' '.join(faces) or _EMPTY}")
            index += 1
        if entries:
            yield f"{field}: {'  '.join(entries)}"
