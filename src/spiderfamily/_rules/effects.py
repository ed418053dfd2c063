"""Making a legal move, with the flips, refills and removals that follow it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from .._core.cards import Card
from .._core.events import (
    CardsMoved,
    CardTurned,
    Event,
    RunCompleted,
    StockDealt,
    WasteTurned,
)
from .._core.layout import Layout, new_layout, waste_of, with_stock_history
from .._core.moves import Move, Transfer
from .._core.piles import Pile, all_cards, new_pile, pile_of, shown_cards
from .movegen import dealt_piles
from .policies import StockRule
from .tables import Tables


def _carry(piles: list[Pile], move: Transfer, events: list[Event] | None) -> None:
    source, target, count = move.source, move.target, move.count
    giver, taker = piles[source], piles[target]
    cards = giver.face_up[-count:]
    piles[source] = new_pile(giver.face_down, giver.face_up[:-count], giver.covered)
    piles[target] = new_pile(taker.face_down, taker.face_up + cards, taker.covered)
    if events is not None:
        events.append(CardsMoved(cards, source, len(giver) - count, target, len(taker)))


def is_plainly_settled(tables: Tables, piles: Iterable[Pile]) -> bool:
    """Whether a quick look shows that these piles need no flip, refill or removal."""
    for pile in piles:
        if cards := pile.face_up:
            if len(cards) >= tables.shortest_run and tables.finished_length(cards):
                return False
        elif pile.face_down or tables.refills:
            return False
    return True


def make_move(
    tables: Tables, layout: Layout, move: Move, events: list[Event] | None
) -> Layout:
    """Make a move that has been checked. Most leave nothing to settle, and end early."""
    if not isinstance(move, Transfer):
        effects = Effects(tables, layout, events)
        effects.make(move)
        return effects.layout()
    piles = [*layout.piles]
    _carry(piles, move, events)
    if is_plainly_settled(tables, (piles[move.source], piles[move.target])):
        return new_layout(layout, tuple(piles), layout.stock, layout.foundations)
    effects = Effects(tables, layout, events)
    effects.piles = piles
    effects.settle((move.source, move.target))
    return effects.layout()


def settle(tables: Tables, layout: Layout) -> Layout:
    """Turn up exposed cards, refill, and remove finished runs."""
    if is_plainly_settled(tables, layout.piles):
        return layout
    effects = Effects(tables, layout, None)
    effects.settle(range(len(effects.piles)))
    return effects.layout()


class Effects:
    """A layout in the middle of a move. What happens is added to `events`, if given."""

    __slots__ = (
        "events",
        "foundations",
        "piles",
        "redeals",
        "seen",
        "start",
        "stock",
        "tables",
    )

    def __init__(self, tables: Tables, start: Layout, events: list[Event] | None) -> None:
        self.tables, self.start, self.events = tables, start, events
        self.piles = list(start.piles)
        self.stock, self.foundations = start.stock, start.foundations
        self.seen, self.redeals = start.seen_stock, start.redeals

    def layout(self) -> Layout:
        layout = new_layout(self.start, tuple(self.piles), self.stock, self.foundations)
        if self.tables.passes == 1:
            return layout
        return with_stock_history(layout, self.seen, self.redeals)

    def make(self, move: Move) -> None:
        if isinstance(move, Transfer):
            _carry(self.piles, move, self.events)
            self.settle((move.source, move.target))
        elif not self.stock:
            self._turn_waste()
        elif self.tables.stock_rule is StockRule.DRAW:
            self.deal([waste_of(self.start)] * self.tables.stock_draw)
        else:
            self._deal_stock()

    def _turn_waste(self) -> None:
        index = waste_of(self.start)
        waste, self.piles[index] = self.piles[index], new_pile((), ())
        self.stock = tuple(all_cards(waste))
        self.seen = tuple([c if c and c._bit else None for c in shown_cards(waste)])
        self.redeals += self.tables.passes is not None
        if self.events is not None:
            self.events.append(WasteTurned(index, len(waste), waste.hidden))

    def _deal_stock(self) -> None:
        for _ in range(self.tables.stock_draw):
            targets = dealt_piles(self.tables, self.piles, self.start)
            self.deal(targets)
            self.settle(targets)

    def deal(self, targets: Sequence[int], face_down: int = 0) -> None:
        """Deal a card to each of these piles, after some face down to the first."""
        if not (targets and self.stock):
            return
        piles, face_down = self.piles, min(face_down, len(self.stock) - 1)
        if face_down:
            pile = piles[targets[0]]
            down = [card is None for card in shown_cards(pile)] + [True] * face_down
            piles[targets[0]] = pile_of([*all_cards(pile), *self.stock[:face_down]], down)
        cards = self.stock[face_down : face_down + len(targets)]
        self.stock = self.stock[face_down + len(cards) :]
        self.seen = self.seen[face_down + len(cards) :]
        places = []
        for target, card in zip(targets, cards, strict=False):
            pile = piles[target]
            places.append(len(pile))
            piles[target] = new_pile(pile.face_down, (*pile.face_up, card), pile.covered)
        if self.events is not None:
            dealt = tuple(targets[: len(cards)])
            self.events.append(StockDealt(cards, dealt, tuple(places), face_down=face_down))

    def settle(self, changed: Iterable[int]) -> None:
        """Remove finished runs from these piles, turn their cards up, and refill them."""
        piles, shortest = self.piles, self.tables.shortest_run
        for index in changed:
            while not 0 < len(piles[index].face_up) < shortest and self._tidy(index):
                pass

    def _tidy(self, index: int) -> bool:
        """Do one thing that a pile needs, if it needs any."""
        pile = self.piles[index]
        if pile.face_up:
            return self._remove_run(index)
        if pile.face_down:
            self._turn_up(index)
            return True
        if self.tables.reserve_fills and self._fill_from_reserve(index):
            return True
        if self.stock and self.tables.refilled:
            row = self.tables.rows_for(self.start, len(self.piles))[index]
            if row.kind == self.tables.refilled:
                self.deal([index] * self.tables.stock_draw)
                return True
        return False

    def _fill_from_reserve(self, index: int) -> bool:
        first = len(self.start.tableau) + len(self.start.cells)
        for reserve in range(first, first + len(self.start.reserves)):
            if index < len(self.start.tableau) and self.piles[reserve]:
                self.settle([reserve])
                _carry(self.piles, Transfer(reserve, index), self.events)
                self.settle([reserve])
                return True
        return False

    def _remove_run(self, index: int) -> bool:
        pile, done = self.piles[index], len(self.foundations)
        if done >= self.tables.run_limit or index >= len(self.start.tableau):
            return False
        length = self.tables.finished_length(pile.face_up)
        if length:
            run = pile.face_up[-length:]
            self.piles[index] = new_pile(
                pile.face_down, pile.face_up[:-length], pile.covered
            )
            self.foundations += (run,)
            if self.events is not None:
                self.events.append(RunCompleted(run, index, len(pile) - length, done))
        return length > 0

    def _turn_up(self, index: int) -> None:
        """Turn the last card, which brings the covered cards next to it back into play."""
        pile = self.piles[index]
        down, covered = pile.face_down[:-1], pile.covered
        up: tuple[Card, ...] = pile.face_down[-1:]
        while covered and covered[-1][0] == len(down) + len(covered) - 1:
            up, covered = (covered[-1][1], *up), covered[:-1]
        self.piles[index] = new_pile(down, up, covered)
        if self.events is not None:
            self.events.append(CardTurned(up[-1], index, len(pile) - 1))
