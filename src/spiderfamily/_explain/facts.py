"""What a move gains and risks, as facts. `review` puts them into words."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from .._core.cards import Card, Rank
from .._core.display import TextEnum
from .._core.events import CardTurned, Event, RunCompleted, StockDealt
from .._core.layout import View
from .._core.moves import Move, Transfer
from .._core.pickling import public
from .._rules.interface import tables_of
from .._rules.lookahead import Lookahead
from .._rules.movegen import list_moves


@public()
class NoteKind(TextEnum):
    """What a review can say of a move.

    >>> review = sf.review_move(sf.SCORPION, sf.SCORPION.deal(1), sf.DealStock())
    >>> review.risks[0].kind
    <NoteKind.EARLY_DEAL: 'early-deal'>
    """

    FINISHES_RUN = "finishes-run"
    TURNS_CARD = "turns-card"
    JOINS_SUIT = "joins-suit"
    EMPTIES_COLUMN = "empties-column"
    OPENS_MOVE = "opens-move"
    DEADLOCK = "deadlock"
    BURIES_CARD = "buries-card"
    SPENDS_COLUMN = "spends-column"
    EARLY_DEAL = "early-deal"
    CROSSES_SUITS = "crosses-suits"
    SPLITS_RUN = "splits-run"
    FEWER_MOVES = "fewer-moves"
    EXPOSES_ACE = "exposes-ace"
    GOES_HOME = "goes-home"
    FREES_CELL = "frees-cell"
    FILLS_CELL = "fills-cell"
    LEAVES_HOME = "leaves-home"


class Fact(NamedTuple):
    kind: NoteKind
    cards: tuple[Card, ...] = ()
    pile: int = 0


# The order in which a review tells them.
_GAINS = (
    NoteKind.FINISHES_RUN,
    NoteKind.TURNS_CARD,
    NoteKind.GOES_HOME,
    NoteKind.FREES_CELL,
    NoteKind.JOINS_SUIT,
    NoteKind.EMPTIES_COLUMN,
    NoteKind.OPENS_MOVE,
)
_RISKS = (
    NoteKind.BURIES_CARD,
    NoteKind.SPENDS_COLUMN,
    NoteKind.FILLS_CELL,
    NoteKind.LEAVES_HOME,
    NoteKind.CROSSES_SUITS,
    NoteKind.SPLITS_RUN,
    NoteKind.FEWER_MOVES,
)


class Preview:
    """A legal transfer. Its outcome is foreseen only if that is asked for.

    `open_moves` is how many moves the tables allow before it.
    """

    def __init__(self, lookahead: Lookahead, move: Transfer, open_moves: int) -> None:
        self.lookahead, self.move, self.open_moves = lookahead, move, open_moves
        self.tables, self.before = tables_of(lookahead.rules), lookahead.view
        piles = self.before.piles
        rows = self.tables.rows_for(self.before, len(piles))
        self.source_kind, self.target_kind = rows[move.source].kind, rows[move.target].kind
        source, target = piles[move.source], piles[move.target]
        self.card, self.stays = source.face_up[-move.count], source.face_up[: -move.count]
        # The cards that it leaves and lands on, in columns.
        self.left = self.stays[-1] if self.stays and self.source_kind == "column" else None
        on_column = target.face_up and self.target_kind == "column"
        self.onto = target.face_up[-1] if on_column else None
        self.fills_column = self.target_kind == "column" and not self.onto
        self.whole_column = self.source_kind == "column" and not (
            self.stays or source.hidden
        )
        self.plain_facts = list(self._plain_facts())

    @cached_property
    def outcome(self) -> tuple[View, list[Event]]:
        return self.lookahead.after(self.move)

    @property
    def after(self) -> View:
        return self.outcome[0]

    @cached_property
    def moves_after(self) -> list[Move]:
        return list_moves(self.tables, self.after)

    def may_finish_run(self) -> bool:
        piles, move, finished = self.before.piles, self.move, self.tables.finished_length
        landed = piles[move.target].face_up + piles[move.source].face_up[-move.count :]
        return bool(finished(landed) or finished(self.stays))

    def gains_and_risks(self) -> tuple[list[Fact], list[Fact]]:
        """All but a deadlock, which costs more to look for."""
        facts = [*self.plain_facts, *self._foreseen_gains()]
        gains = [fact for kind in _GAINS for fact in facts if fact.kind is kind]
        facts += self._foreseen_risks(bool(gains))
        return gains, [fact for kind in _RISKS for fact in facts if fact.kind is kind]

    def _plain_facts(self) -> Iterator[Fact]:
        """What shows without making the move."""
        card, onto, left, joins = self.card, self.onto, self.left, self.tables.joins
        source, target = self.source_kind, self.target_kind
        if source != target:
            if target == "home":
                yield Fact(NoteKind.GOES_HOME, (card,))
            elif target == "cell":
                yield Fact(NoteKind.FILLS_CELL, (card,), self.move.target)
            if source == "home":
                yield Fact(NoteKind.LEAVES_HOME, (card,))
            elif source == "cell":
                yield Fact(NoteKind.FREES_CELL, (card,), self.move.source)
        was_joined, is_joined = joins(card, left), joins(card, onto)
        if onto and is_joined and not was_joined:
            yield Fact(NoteKind.JOINS_SUIT, (card, onto))
        if onto and card.suit is not onto.suit and not is_joined:
            yield Fact(NoteKind.CROSSES_SUITS, (card, onto))
        if left and was_joined and not is_joined and target != "home":
            yield Fact(NoteKind.SPLITS_RUN, (card, left))

    def _foreseen_gains(self) -> Iterator[Fact]:
        for event in self.outcome[1]:
            if isinstance(event, RunCompleted):
                yield Fact(NoteKind.FINISHES_RUN, event.cards)
            elif isinstance(event, CardTurned):
                yield Fact(NoteKind.TURNS_CARD, pile=event.column)
            elif isinstance(event, StockDealt):
                yield Fact(NoteKind.TURNS_CARD, pile=event.columns[0])
        from_column = self.source_kind == "column" and not self.fills_column
        if from_column and not self.after.tableau[self.move.source]:
            yield Fact(NoteKind.EMPTIES_COLUMN, pile=self.move.source)
        if opened := self._opened():
            yield Fact(NoteKind.OPENS_MOVE, opened)

    def _opened(self) -> tuple[Card, Card] | None:
        """A join that the uncovered card makes possible."""
        piles, columns = self.after.piles, len(self.after.tableau)
        source, tables = self.move.source, self.tables
        for move in self.moves_after:
            if not isinstance(move, Transfer) or move.target >= columns:
                continue
            uncovered = move.target == source or (move.source == source and tables.lift)
            if uncovered and piles[move.target].face_up:
                cards = piles[move.source].face_up
                card, onto = cards[-move.count], piles[move.target].face_up[-1]
                under = cards[-move.count - 1] if move.count < len(cards) else None
                undoes = move.source == self.move.target and card == self.card
                joins = tables.joins(card, onto) and not tables.joins(card, under)
                if (
                    joins
                    and not undoes
                    and move.source < len(piles) - len(self.after.homes)
                ):
                    return card, onto
        return None

    def _foreseen_risks(self, gains_anything: bool) -> Iterator[Fact]:
        tables, card = self.tables, self.card
        if buried := self._buried():
            yield Fact(NoteKind.BURIES_CARD, buried)
        spends = self.fills_column and tables.is_king(card) and not self.whole_column
        if spends and not (gains_anything or self._is_endgame()):
            yield Fact(NoteKind.SPENDS_COLUMN, (card,))
        before, after = self.open_moves, len(self.moves_after)
        if 2 * after <= before and before - after >= 3 and not tables.is_won(self.after):
            yield Fact(NoteKind.FEWER_MOVES)

    def _buried(self) -> tuple[Card, Card] | None:
        """The nearest pair of a card and a higher one of its suit that lands above it."""
        if not self.onto:
            return None
        stays = len(self.before.tableau[self.move.target].face_up)
        cards = self.after.tableau[self.move.target].face_up
        pairs = [
            (low, high)
            for low in cards[:stays]
            for high in cards[stays:]
            if low.suit is high.suit and low.rank < high.rank
        ]
        return min(pairs, key=lambda pair: pair[1].rank - pair[0].rank, default=None)

    def _is_endgame(self) -> bool:
        """Whether nothing is hidden, and there is a column for each king that needs one."""
        piles, is_king = self.before.tableau, self.tables.is_king
        kings = sum(is_king(card) for pile in piles for card in pile.face_up[1:])
        return not self.before.hidden and kings <= sum(not pile for pile in piles)

    def remarks(self) -> Iterator[Fact]:
        left = self.left
        if left and left.rank is Rank.ACE and not self.before.homes:
            stays = self.after.tableau[self.move.source].face_up[-1:] == (left,)
            if stays and self.tables.takes_nothing(left):
                yield Fact(NoteKind.EXPOSES_ACE, (left,))
