"""A smallest circle of cards that wait for each other, in words."""

from __future__ import annotations

from typing import NamedTuple

from ..._core.cards import Card
from ..._core.frontier import Frontier
from ..._core.words import listing
from ..stuck_cards import Dependencies

# For each card, the cards of which one would have to leave before it could.
_Waits = dict[Card, tuple[Card, ...]]


class Circle(NamedTuple):
    stuck: tuple[Card, ...]
    targets: tuple[Card, ...]
    explanation: str


def smallest_circle(table: Dependencies) -> Circle | None:
    if not (starts := table.stuck()):
        return None
    waits = _fewest_waits(table, starts)
    targets = {
        card: onto
        for card in waits
        if (onto := table.successor(card)) and not table.is_placed(card)
    }
    clauses = [
        _clause(table, card, targets.get(card), group)
        for card, group in waits.items()
        if card in targets or card in table.face_down
    ]
    text = f"The game is lost: {'; '.join(clauses)}. None of these can move first."
    return Circle(tuple(targets), tuple(targets.values()), text)


def _fewest_waits(table: Dependencies, starts: list[Card]) -> _Waits:
    """Grow sets of cards, smallest first, until in one each waits only for the others."""
    frozen = table.frozen()
    frontier = Frontier[tuple[tuple[Card, ...], _Waits]]()
    for card in starts:
        frontier.add(((card,), {}), 1)
    for members, waits in frontier:
        if len(waits) == len(members):
            return waits
        card = members[len(waits)]
        for group in table.needs(card):
            grown = tuple(dict.fromkeys(members + group))
            state = frozenset(grown), frozenset(grown[len(waits) + 1 :])
            if frozen.issuperset(group) and frontier.is_new(state):
                size = sum(not table.is_placed(member) for member in grown)
                frontier.add((grown, {**waits, card: group}), size)
    raise AssertionError("stuck cards always wait in a circle")


def _clause(
    table: Dependencies, card: Card, onto: Card | None, group: tuple[Card, ...]
) -> str:
    if card in table.face_down and group == (table.cover(card),):
        return f"{card} lies face down under {group[0]}"
    if onto not in group:
        return f"{card} needs {onto}, which is under {group[0]}"
    between = f", on {listing(group[-2::-1])}" if len(group) > 1 else ""
    return f"{card} needs {onto}, which lies above it in its own pile{between}"
