"""A ruleset compiled to bit masks, with a row for each pile, and questions to ask of it."""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import attrs

from .._core.cards import ALL_CARDS, Card, Rank, cards_in, mask_of
from .._core.layout import Layout, View
from .deck import MAX_CARDS, Deck, top_rank
from .parts import Cells, Homes, Runs, first_cards
from .pattern import covers_cards
from .policies import (
    EVERY_CARD,
    WASTE_RULES,
    Link,
    StockRule,
    fill_mask,
    link_rows,
    wrapping,
)

# A table has an entry for each `Card._index`, which is a mask of `Card._bit`s.
Table = tuple[int, ...]

NOTHING: Table = (0,) * 52
_REFILLED = {StockRule.REFILL: "column", StockRule.WASTE: "waste"}


@attrs.frozen(kw_only=True)
class PileRule:
    """What one pile takes and gives. Only a column takes several cards at once."""

    kind: str  # "column", "cell", "reserve", "waste" or "home"
    empty: int = 0  # what it takes while it is empty
    takes: Table = NOTHING  # what it takes on each card
    capacity: int = MAX_CARDS
    gives: bool = True
    lift: Table | None = NOTHING  # what each card may be lifted with; None for any
    alike: int = 0  # piles of one kind with the same number are interchangeable


class Kinds(NamedTuple):
    """Cards that may go on just the same columns are of one kind, to list moves quickly."""

    of_card: tuple[int, ...]
    taken_by_card: tuple[tuple[int, ...], ...]
    filling: tuple[int, ...]


@attrs.frozen(kw_only=True, cache_hash=True)
class Tables:
    """All that the fields say about play. Equal tables mean equal play.

    What is compared leaves out the cards that the deck lacks. `column` and `finish`
    keep them, so that a game typed in other suits can be played.
    """

    deck: Deck
    build: Table  # what each card may go on
    takes: Table  # what may go on each card
    lift: Table | None  # what each card may be lifted with; None for all
    complete: Table  # what each card lies on in a finished run
    fill: int
    stock_rule: StockRule
    stock_draw: int
    stock_last: bool
    run_length: tuple[int, ...]  # of the finished run that ends in each card
    runs_stay: bool  # finished runs win where they lie
    run_limit: int  # how many may leave
    columns: int
    covers_cards: bool  # a face-down card is dealt onto a face-up one
    side_piles: tuple[PileRule, ...]  # the piles after the columns
    home_starts: tuple[Card, ...]  # the cards that are laid on the homes before the deal
    base: Rank | str | None  # as in `Homes`
    passes: int | None
    lift_whole: bool
    lift_limit: int
    reserve_fills: bool
    clear_to_win: bool
    column: PileRule = attrs.field(eq=False)
    kinds: Kinds = attrs.field(eq=False)
    finish: Table = attrs.field(eq=False)
    joining: Table = attrs.field(eq=False)  # what each card is best left lying on
    rows: tuple[PileRule, ...] = attrs.field(eq=False)  # one for each of `Layout.piles`
    run_count: int = attrs.field(eq=False)  # how many runs leave in a won game
    shortest_run: int = attrs.field(eq=False)
    movable_when_won: bool = attrs.field(eq=False)
    refilled: str | None = attrs.field(eq=False)  # the kind of pile dealt to once empty
    refills: bool = attrs.field(eq=False)  # some pile is, or takes a reserve's card
    bars_lifts: bool = attrs.field(eq=False)  # by their number of cards
    has_waste: bool = attrs.field(eq=False)
    has_every_suit: bool = attrs.field(eq=False)
    has_dealt_base: bool = attrs.field(eq=False)

    def rows_for(self, position: Layout | View, piles: int) -> tuple[PileRule, ...]:
        """A row for each of a position's piles, even if it has too few or too many."""
        if self.has_dealt_base:
            return self.with_base_of(position).rows_for(position, piles)
        if piles == len(self.rows) and len(position.tableau) == self.columns:
            return self.rows
        rows = [self.column] * len(position.tableau)
        for kind, held in zip(
            ("cell", "reserve", "waste", "home"),
            (position.cells, position.reserves, position.waste, position.homes),
            strict=True,
        ):
            unused = [PileRule(kind=kind, gives=False)] * len(held)
            rows += (self.rows_of(kind) + unused)[: len(held)]
        return tuple(rows)

    def with_base_of(self, position: Layout | View) -> Tables:
        """The tables for one game, in which the base rank has been dealt."""
        if not self.has_dealt_base:
            return self
        firsts = (card.rank for home in position.homes for card in home.face_up)
        return with_base(self, next(firsts, self.deck.lowest))

    def rows_of(self, kind: str) -> list[PileRule]:
        return [row for row in self.rows if row.kind == kind]

    def builds_on(self, card: Card, onto: Card | None) -> bool:
        """Whether a card may be put on another in a column."""
        return bool(onto and self.column.takes[onto._index] & card._bit)

    def completes_on(self, card: Card, under: Card | None) -> bool:
        """Whether two cards may lie like this in a finished run."""
        return bool(under and self.finish[card._index] & under._bit)

    def joins(self, card: Card, under: Card | None) -> bool:
        """Whether a card lies well on another.

        That is as in a finished run. In a game without runs, it is so that the two
        lift together, or where none do, just built.
        """
        return bool(under and self.joining[card._index] & under._bit)

    def targets_of(self, card: Card) -> list[Card]:
        """The cards that a card may be put on in a column."""
        return cards_in(self.build[card._index])

    def has_single_targets(self) -> bool:
        """Whether no card has two places to go, so that a few gambles decide a game."""
        return all(len(self.targets_of(card)) <= 1 for card in self.deck.cards)

    def takes_nothing(self, card: Card) -> bool:
        return not self.takes[card._index]

    def may_fill(self, card: Card) -> bool:
        """Whether a card may enter an empty column."""
        return bool(self.column.empty & card._bit)

    def fills_freely(self) -> bool:
        """Whether any card at all may enter an empty column."""
        return all(map(self.may_fill, self.deck.cards))

    def is_king(self, card: Card) -> bool:
        """Whether a card is of the deck's top rank."""
        return card.rank == top_rank(self.deck)

    @property
    def lifts_freely(self) -> bool:
        """Whether any face-up card may move, with all that lies on it."""
        return self.lift is None

    @property
    def has_runs(self) -> bool:
        """Whether finished runs count towards a win."""
        return self.runs_stay or self.run_limit > 0

    def lift_length(self, cards: Sequence[Card]) -> int:
        """How many of a column's face-up cards may be lifted together."""
        lift = self.column.lift
        return len(cards) if lift is None else linked_length(lift, cards)

    def finished_length(self, cards: Sequence[Card]) -> int:
        """The length of the finished run that these cards end in, or 0."""
        if len(cards) < self.shortest_run:
            return 0
        length = self.run_length[cards[-1]._index]
        return length if linked_length(self.finish, cards) >= length else 0

    def is_won(self, position: Layout | View) -> bool:
        """Whether every card has left, is at home, or lies in a run that stays.

        As in PySolFC, runs that stay win even with cards in the stock.
        """
        if self.clear_to_win:
            return not any(position.tableau)
        for pile in position.tableau:
            cards = pile.face_up
            if cards and not (self.runs_stay and self.finished_length(cards) == len(cards)):
                return False
            if pile.hidden:
                return False
        if any(position.cells + position.reserves + position.waste):
            return False
        return not position.stock_size or any(position.tableau)


@functools.lru_cache(maxsize=128)
def with_base(tables: Tables, base: Rank) -> Tables:
    """Tables with a dealt base, once it is known."""
    rows = tuple(
        attrs.evolve(row, empty=row.empty << base - tables.deck.lowest)
        if row.kind == "home"
        else row
        for row in tables.rows
    )
    return attrs.evolve(
        tables,
        rows=rows,
        side_piles=rows[tables.columns :],
        base=base,
        has_dealt_base=False,
    )


def linked_length(link: Table, cards: Sequence[Card]) -> int:
    """How many cards at the exposed end are joined by a link."""
    place = last = len(cards) - 1
    while place > 0 and link[cards[place]._index] & cards[place - 1]._bit:
        place -= 1
    return last - place + 1 if cards else 0


def _within(deck: int, table: Sequence[int]) -> Table:
    return tuple(table[c._index] & deck if c._bit & deck else 0 for c in ALL_CARDS)


def _reversed(table: Table) -> Table:
    return tuple(
        sum(1 << index for index, row in enumerate(table) if row & onto._bit)
        for onto in ALL_CARDS
    )


def _kinds(column: PileRule, build: Table) -> Kinds:
    ways = [(build[card._index], bool(column.empty & card._bit)) for card in ALL_CARDS]
    kind_of = tuple(range(52) if column.lift is None else map(ways.index, ways))

    def kinds_in(mask: int) -> tuple[int, ...]:
        return tuple({kind_of[card._index] for card in cards_in(mask)})

    return Kinds(kind_of, tuple(map(kinds_in, column.takes)), kinds_in(column.empty))


def _cell_rows(cells: Cells | None) -> list[PileRule]:
    if cells is None:
        return []
    if cells.deep:
        return [
            PileRule(kind="cell", empty=EVERY_CARD, takes=(EVERY_CARD,) * 52)
        ] * cells.count
    return [PileRule(kind="cell", empty=EVERY_CARD, capacity=1)] * cells.count


def _home_rows(homes: Homes | None, deck: Deck) -> list[PileRule]:
    if homes is None:
        return []
    link = homes.build if homes.base is None else wrapping(homes.build)
    rising = _within(mask_of(deck.cards), link_rows(link, deck))
    falling, firsts = _reversed(rising), first_cards(homes, deck)
    return [
        PileRule(
            kind="home",
            empty=card._bit,
            takes=rising if homes.base or card.rank == deck.lowest else falling,
            capacity=deck.ranks,
            gives=homes.take_back,
            alike=firsts.index(card),
        )
        for card in firsts
    ]


def _waste_row(link: Link | None, deck: Deck) -> PileRule:
    if link is None:
        return PileRule(kind="waste")
    return PileRule(kind="waste", takes=_reversed(link_rows(link, deck)), gives=False)


def _run_lengths(runs: Runs, deck: Deck) -> tuple[int, ...]:
    length = runs.length or deck.ranks
    return length if isinstance(length, tuple) else (length,) * 52


def tabulate(fields: Mapping[str, Any]) -> Tables:
    """Compile a ruleset's fields."""
    deck, pattern, runs, homes = (fields[n] for n in ("deck", "pattern", "runs", "homes"))
    in_deck = mask_of(deck.cards)
    build = link_rows(fields["build"], deck)
    lift = None if fields["lift"] is None else link_rows(fields["lift"], deck)
    if lift and _within(in_deck, lift) == _within(in_deck, [in_deck] * 52):
        lift = None
    finish = link_rows(fields["complete"] or Link.ONE_CARD, deck)
    column = PileRule(
        kind="column",
        empty=fill_mask(fields["fill"], deck),
        takes=_reversed(build),
        lift=lift,
    )
    has_waste = fields["stock_rule"] in WASTE_RULES
    side_piles = (
        *_cell_rows(fields["cells"]),
        *[  # they fill the columns in their order, if at all
            PileRule(kind="reserve", alike=number * fields["reserve_fills"])
            for number in range(len(pattern.reserves))
        ],
        *[_waste_row(fields["waste_build"], deck)] * has_waste,
        *_home_rows(homes, deck),
    )
    lengths = _run_lengths(runs, deck)
    has_runs = fields["complete"] is not None
    run_limit = (runs.limit or MAX_CARDS) if has_runs and runs.leave else 0
    runs_stay = has_runs and not runs.leave
    return Tables(
        deck=deck,
        build=_within(in_deck, build),
        takes=_within(in_deck, column.takes),
        lift=lift and _within(in_deck, lift),
        complete=_within(in_deck, finish),
        fill=column.empty & in_deck,
        stock_rule=fields["stock_rule"],
        stock_draw=fields["stock_draw"],
        stock_last=fields["stock_last"],
        run_length=(*lengths, MAX_CARDS + 1),  # the last is for an unknown card
        runs_stay=runs_stay,
        run_limit=run_limit,
        columns=pattern.columns,
        covers_cards=covers_cards(pattern),
        side_piles=side_piles,
        home_starts=tuple(first_cards(homes, deck)) if homes and homes.started else (),
        base=homes.base if homes else None,
        passes=fields["stock_passes"],
        lift_whole=fields["lift_whole"],
        lift_limit=fields["lift_limit"] or MAX_CARDS,
        bars_lifts=fields["lift_whole"] or fields["lift_limit"] is not None,
        reserve_fills=fields["reserve_fills"],
        clear_to_win=fields["clear_to_win"],
        column=column,
        kinds=_kinds(column, build),
        finish=(*finish, 0),
        joining=finish if has_runs else lift if lift and any(lift) else build,
        rows=(column,) * pattern.columns + side_piles,
        run_count=min(run_limit, round(sum(1 / lengths[c._index] for c in deck.cards)))
        * any(build),
        shortest_run=min(lengths),
        movable_when_won=runs_stay
        or fields["clear_to_win"]
        or bool(homes and homes.take_back),
        refilled=_REFILLED.get(fields["stock_rule"]),
        refills=fields["stock_rule"] in _REFILLED or fields["reserve_fills"],
        has_waste=has_waste,
        has_every_suit=len(set(deck.suits)) == 4,
        has_dealt_base=bool(homes and isinstance(homes.base, str)),
    )
