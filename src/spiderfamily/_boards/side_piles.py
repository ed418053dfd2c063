"""A board's cells, reserves, waste, homes and finished runs, fitted to a game."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import attrs

from .._core.cards import Card, Rank, cards_in
from .._core.errors import InvalidLayoutError, ParseError
from .._core.layout import KINDS
from .._core.piles import new_pile
from .._core.words import counted, letter
from .._rules.movegen import accepted
from .._rules.tables import PileRule, Tables
from .line_reader import Draft, Entry
from .slots import Board, Column, Slot, format_slots, with_buried_unknowns_down

_Run = tuple[Card, ...]
_BESIDE = [field for field in KINDS if field != "tableau"]


def complete_board(draft: Draft, tableau: Sequence[Column], tables: Tables | None) -> Board:
    """The board with these columns. Any past the game's own are its other piles."""
    if tables is None:
        return _as_written(draft, tuple(tableau))
    entries = {field: list(draft.side_piles.get(field, ())) for field in _BESIDE}
    if tables.columns < len(tableau) <= len(tables.rows):
        for index in range(tables.columns, len(tableau)):
            [field] = [f for f, kind in KINDS.items() if kind == tables.rows[index].kind]
            if tableau[index]:
                entries[field].append(Entry(tableau[index], index))
        tableau = tableau[: tables.columns]
    lines, heads = draft.foundations, draft.run_heads[:]
    if not tables.rows_of("home"):
        heads += _whole_suits(draft, tables.is_king, "in this game")
    else:
        entries["homes"] += [Entry((Slot(top),)) for top, _ in draft.suit_tops]
        if not tables.run_limit:  # then "foundations" is the usual word for homes
            entries["homes"] += [e for line in lines for e in _home_entries(tables, line)]
            lines = []
    runs = []
    for line in lines:
        are_heads = len(line) <= tables.run_count and all(map(tables.is_king, line))
        if are_heads and tables.finished_length(line) != len(line):
            heads += line
        else:
            runs.append(line)
    piles: dict[str, Any] = {
        field: _fit(tables, KINDS[field], entries[field]) for field in _BESIDE
    }
    for field in ("reserves", "waste"):
        piles[field] = tuple(map(with_buried_unknowns_down, piles[field]))
    foundations = _spell_out(heads, runs, len(draft.run_heads), tables)
    board = Board(tuple(tableau), draft.stock or (), foundations, **piles)
    return _with_stock_history(board, draft, tables)


def _with_stock_history(board: Board, draft: Draft, tables: Tables | None) -> Board:
    """Whoever leaves cards unknown is a player, and has seen those that they name."""
    seen = tuple(None if slot.down else slot.card for slot in draft.seen_stock or ())
    if tables and tables.passes != 1 and draft.seen_stock is None and None in board.cards:
        seen = board.stock
    redeals = 0 if tables and tables.passes is None else draft.redeals
    return attrs.evolve(board, seen_stock=seen if any(seen) else (), redeals=redeals)


def _as_written(draft: Draft, tableau: tuple[Column, ...]) -> Board:
    kings = _whole_suits(draft, lambda top: top.rank == Rank.KING, "without the rules,")
    heads = [*draft.run_heads, *kings]
    tops = [e.slots for e in draft.side_piles.get("homes", ()) if e.pile is not None]
    if any(len(top) == 1 and top[0].card and top[0].card.rank != Rank.ACE for top in tops):
        raise ParseError(
            "a home is given by its top card alone; to read such a board, give its rules"
        )
    piles: dict[str, Any] = {
        f: tuple(entry.slots for entry in draft.side_piles.get(f, ())) for f in _BESIDE
    }
    foundations = _spell_out(heads, draft.foundations, len(draft.run_heads), None)
    board = Board(tableau, draft.stock or (), foundations, **piles)
    return _with_stock_history(board, draft, None)


def _whole_suits(draft: Draft, is_king: Callable[[Card], bool], where: str) -> list[Card]:
    for top, line in draft.suit_tops:
        if not is_king(top):
            rank, suit = tuple(str(top))
            raise ParseError(
                f"line {line}: '{suit}-{rank}': {where} a foundation holds "
                "a whole suit (K) or nothing (0)"
            )
    return [top for top, _ in draft.suit_tops]


def _spell_out(
    heads: list[Card], runs: list[_Run], printed: int, tables: Tables | None
) -> tuple[_Run, ...]:
    """The finished runs. A printed table heads them all, and spells out some as well."""
    found, runs = [], runs[:]
    for number, head in enumerate(heads):
        spelt = [run for run in runs if run[0] == head and number < printed]
        if spelt:
            runs.remove(spelt[0])
        ranks = range(head.rank, tables.deck.lowest - 1 if tables else 0, -1)
        found.append(spelt[0] if spelt else tuple(Card(rank, head.suit) for rank in ranks))
    return (*found, *runs)


def _home_entries(tables: Tables, line: _Run) -> list[Entry]:
    """A line of cards as one home, if it can be, and else as the tops of several."""
    slots = tuple(map(Slot, line))
    if any(_holds(row, line) for row in tables.rows_of("home")):
        return [Entry(slots)]
    return [Entry((slot,)) for slot in slots]


def _fit(tables: Tables, kind: str, entries: list[Entry]) -> tuple[Column, ...]:
    """One pile for each that the game has of a kind. Those not written are empty."""
    rows = {index: row for index, row in enumerate(tables.rows) if row.kind == kind}
    if all(row.capacity == 1 or kind == "reserve" for row in rows.values()):
        entries = [
            e for entry in entries for e in _one_card_each(entry, len(entries), rows)
        ]
    if len(entries) > len(rows):
        entries = [entry for entry in entries if entry.slots]
    if len(entries) > len(rows):
        has_one_reserve = kind == "reserve" and len(rows) == 1
        cure = ": write its cards after 'reserve:'" if has_one_reserve else ""
        raise InvalidLayoutError(
            f"the game has {counted(len(rows), kind) if rows else f'no {kind}s'}, "
            f"but the board has {len(entries)}{cure}"
        )
    piles: dict[int, Column] = {}
    for usual, (slots, index) in zip(rows, entries, strict=False):
        if index is not None and (index not in rows or index in piles):
            fault = "is given twice" if index in piles else f"is not a {kind}"
            raise ParseError(f"pile {letter(index)} {fault}")
        free = [at for at in rows if at not in piles] if index is None else [index]
        if kind != "home":
            piles[free[0]] = slots
        elif slots:
            printed = index is not None
            ways = {at: pile for at in free if (pile := _home(rows[at], slots, printed))}
            if usual in ways and len(entries) == len(rows):
                ways = {usual: ways[usual]}
            if slots in ways.values():
                ways = {at: pile for at, pile in ways.items() if pile == slots}
            if len(set(ways.values())) != 1:
                fault = "fits several homes" if ways else "fits no home"
                raise InvalidLayoutError(
                    f"{format_slots(slots)} {fault}: "
                    "write each home's cards from its first, as in 'home: AH 2H'"
                )
            piles[min(ways)] = ways[min(ways)]
    return tuple(piles.get(index, ()) for index in rows)


def _one_card_each(entry: Entry, lines: int, rows: dict[int, PileRule]) -> list[Entry]:
    """``cell: 7H 8D`` on its own means two cells."""
    if lines == 1 and entry.pile is None and 1 < len(entry.slots) <= len(rows):
        return [Entry((slot,)) for slot in entry.slots]
    return [entry]


def _holds(row: PileRule, cards: Sequence[Card | None]) -> bool:
    under: _Run = ()
    for card in cards:
        if card is None or not accepted(row, new_pile((), under)) & card._bit:
            return False
        under += (card,)
    return True


def _home(row: PileRule, slots: Column, printed: bool) -> Column:
    """What a home holds, if it can hold these cards or can end in this one.

    A printed table gives a top card alone only if the home goes through one suit.
    """
    cards = [slot.card for slot in slots]
    if _holds(row, cards):
        return slots
    built: _Run = ()
    while len(cards) == 1 and cards[0] not in built:
        following = cards_in(accepted(row, new_pile((), built)))
        if printed and built:
            suit, rank = built[-1].suit, built[-1].rank
            following = [c for c in following if c.suit is suit and abs(c.rank - rank) == 1]
            following = [card for card in following if card not in built]
        if len(following) != 1:
            return ()
        built += (following[0],)
    return tuple(map(Slot, built))


def send_home(tables: Tables, cards: Sequence[Card]) -> tuple[Column, ...]:
    """The homes after each of these cards has gone to the first that takes it."""
    rows = tables.rows_of("home")
    homes: list[_Run] = [()] * len(rows)
    for card in cards:
        for index, row in enumerate(rows):
            if accepted(row, new_pile((), homes[index])) & card._bit:
                homes[index] += (card,)
                break
        else:
            raise InvalidLayoutError(f"{card} fits no home")
    return tuple(tuple(map(Slot, home)) for home in homes)
