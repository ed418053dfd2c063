"""What a plan is for, as data."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import attrs

from .._core.cards import Card
from .._core.display import TextEnum
from .._core.events import CardsMoved, CardTurned, Event, RunCompleted, StockDealt
from .._core.layout import View, kind_of
from .._core.moves import Move, Transfer
from .._core.pickling import PickledByName, public
from .._rules.interface import tables_of
from .._rules.lookahead import foresee, shows_a_card
from .._rules.ruleset import Ruleset


@public()
class Purpose(TextEnum):
    """What some moves achieve, the most telling first.

    >>> sf.hint(sf.Game("spider", 1)).purpose
    <Purpose.TURN_CARD: 'turn-card'>

    Attributes:
        WIN: They end the game.
        FINISH_RUN: A run is finished.
        TURN_CARD: A face-down card turns up.
        SEND_HOME: Cards go home, or in Golf to the waste.
        EMPTY_COLUMN: More columns are empty.
        FREE_CELL: More cells are.
        LENGTHEN_RUNS: More cards lie where they can stay.
        FILL_COLUMNS: The empty columns are filled, so that the stock can be dealt.
        DEAL: New cards come from the stock.
        TIDY: None of these shows yet.
    """

    WIN = "win"
    FINISH_RUN = "finish-run"
    TURN_CARD = "turn-card"
    SEND_HOME = "send-home"
    EMPTY_COLUMN = "empty-column"
    FREE_CELL = "free-cell"
    LENGTHEN_RUNS = "lengthen-runs"
    FILL_COLUMNS = "fill-columns"
    DEAL = "deal"
    TIDY = "tidy"


@public()
@attrs.frozen(getstate_setstate=False)
class Aim(PickledByName):
    """One thing that a hint's next moves achieve.

    >>> aim = sf.hint(sf.Game("spider", 1)).aims[0]
    >>> aim.purpose.value, len(aim.piles)
    ('turn-card', 1)

    Attributes:
        purpose: What it is.
        cards: The cards that go home, or the run that is finished.
        piles: Where it happens, as indexes into `View.piles`.
    """

    purpose: Purpose
    cards: tuple[Card, ...] = ()
    piles: tuple[int, ...] = ()


def aims_of(rules: Ruleset, start: View, moves: Sequence[Move]) -> tuple[Aim, ...]:
    """What the moves achieve, as far as the first card that they show."""
    events, end = list[Event](), start
    dealt = shows = False
    for move in moves:
        after, happened = foresee(rules, end, move)
        shows = shows_a_card(happened, end)
        if dealt := shows and not isinstance(move, Transfer):
            break
        events, end = events + happened, after
        if shows:
            break
    if (dealt or not shows) and rules.is_won(end):  # a hook needs every top card face up
        return (Aim(Purpose.WIN),)
    found = [*_from_events(start, end, events), *_from_change(rules, start, end, dealt)]
    order = list(Purpose)
    return tuple(sorted(found, key=lambda aim: order.index(aim.purpose))) or (
        Aim(Purpose.TIDY),
    )


def _from_events(start: View, end: View, events: list[Event]) -> Iterator[Aim]:
    homed: list[CardsMoved] = []
    for event in events:
        if isinstance(event, RunCompleted):
            yield Aim(Purpose.FINISH_RUN, event.cards, (event.column,))
        elif isinstance(event, CardTurned):
            yield Aim(Purpose.TURN_CARD, piles=(event.column,))
        elif isinstance(event, StockDealt) and not all(card._bit for card in event.cards):
            yield Aim(Purpose.DEAL, piles=event.columns[:1])
        elif isinstance(event, CardsMoved) and kind_of(start, event.target) in (
            "home",
            "waste",
        ):
            is_new = event.target_place >= len(start.piles[event.target])
            homed += [event] * (
                is_new and event.target_place < len(end.piles[event.target])
            )
    if homed:
        cards, piles = (e.cards[0] for e in homed), dict.fromkeys(e.target for e in homed)
        yield Aim(Purpose.SEND_HOME, tuple(cards), tuple(piles))


def _from_change(rules: Ruleset, start: View, end: View, dealt: bool) -> Iterator[Aim]:
    def joins(view: View) -> int:
        joined = tables_of(rules).joins
        return sum(
            sum(map(joined, pile.face_up[1:], pile.face_up)) for pile in view.tableau
        )

    for kind, purpose in (("column", Purpose.EMPTY_COLUMN), ("cell", Purpose.FREE_CELL)):
        piles = [i for i in range(len(start.piles)) if kind_of(start, i) == kind]
        emptied = tuple(i for i in piles if start.piles[i] and not end.piles[i])
        filled = tuple(i for i in piles if end.piles[i] and not start.piles[i])
        if len(emptied) > len(filled):
            yield Aim(purpose, piles=emptied)
        elif dealt and kind == "column" and len(filled) > len(emptied) and not start.waste:
            yield Aim(Purpose.FILL_COLUMNS, piles=filled)
    if joins(end) > joins(start):
        yield Aim(Purpose.LENGTHEN_RUNS)
    if dealt:
        yield Aim(Purpose.DEAL)
