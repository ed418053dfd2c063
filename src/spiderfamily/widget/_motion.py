"""A step's events as journeys between slots, with no card named."""

from __future__ import annotations

from typing import Any

from .._events import CardsMoved, CardTurned, RunCompleted, Step, StockDealt
from .._render.table import slot


def motion(step: Step, *, backwards: bool = False) -> dict[str, Any]:
    """Each moved card's slot before and after, and the slots of those that turn over."""
    origins = [
        [slot(column, place) for place in range(len(pile))]
        for column, pile in enumerate(step.before.tableau)
    ]
    journeys, turned = [], []
    for event in step.events:
        match event:
            case CardsMoved(source=source, source_place=place, target=target):
                origins[target] += origins[source][place:]
                del origins[source][place:]
            case StockDealt(columns=columns):
                for column in columns:
                    origins[column].append("stock")
            case CardTurned(column=column, place=place):
                turned.append(slot(column, place))
            case RunCompleted(column=column, place=place, foundation=foundation):
                journeys += [
                    (origin, f"f{foundation}") for origin in origins[column][place:]
                ]
                del origins[column][place:]
    journeys += [
        (origin, slot(column, place))
        for column, pile in enumerate(origins)
        for place, origin in enumerate(pile)
        if origin != slot(column, place)
    ]
    if backwards:
        journeys = [(end, start) for start, end in journeys]
    return {"journeys": journeys, "turned": turned}
