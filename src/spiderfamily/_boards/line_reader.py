"""A board's lines, sorted by what each one is. No game's shape is applied yet."""

from __future__ import annotations

import re
from typing import NamedTuple

import attrs

from .._core.cards import Card, split_words
from .._core.errors import ParseError, located, quote
from .._core.layout import check_pile_count
from .._core.words import column_of, letter
from .._rules.deck import MAX_CARDS
from .headings import as_header, split_heading
from .slots import Column, Slot, find_slot, is_gap, is_slots, parse_slots

# Ours come first. A singular label is for one pile, and a plural one has a word a pile.
_ONE_PILE = {"cell": "cells", "reserve": "reserves", "waste": "waste", "home": "homes"}
_MANY_PILES = {"cells": "cells", "reserves": "reserves", "homes": "homes"}
_FC_SOLVE_CELLS = ("freecells", "freecell", "fc")
_MANY_PILES |= dict.fromkeys(_FC_SOLVE_CELLS, "cells")
_FOUNDATIONS = ("foundation", "foundations", "founds", "found")
_DECKS = ("decks", "deck")  # Freecell Solver's old word for foundations
_LABELS = ("stock", *_FOUNDATIONS, *_ONE_PILE, *_MANY_PILES)
_PRINTED_HEADING = re.compile(r"stock:([^:]*)\sfoundations:(.*)", re.IGNORECASE)
_PILE_LETTER = re.compile(r"\(([a-z])\)", re.IGNORECASE)
_COLOR = re.compile(r"\x1b\[[0-9;]*m")
_SUIT_ENTRY = re.compile(r"([CSHD])(?:-+(\w+)|([0-9ATJQK]|10))", re.IGNORECASE)
_STOCK_SIZE = re.compile(r"\s*([0-9]{1,9})(?: cards?)?[\s,;]*", re.IGNORECASE)
_CELL_WIDTH = 4  # characters


@attrs.frozen
class Row:
    """A line without a label, which may be blank."""

    number: int
    text: str
    slots: Column = ()
    colon: bool = False

    @property
    def blank(self) -> bool:
        return not self.colon and not self.text.strip()

    @property
    def words(self) -> list[str]:
        return split_words(self.text)


class Entry(NamedTuple):
    """A pile beside the tableau. `pile` is from its letter, if it has one."""

    slots: Column
    pile: int | None = None


@attrs.define
class Draft:
    """What the lines say.

    Attributes:
        foundations: The cards of each ``foundation:`` line.
        run_heads: The first card of each finished run, as a printed table has them.
        suit_tops: The top card that each entry such as ``H-5`` names, with its line.
        side_piles: The piles given by label, under the name of their field in a layout.
        lettered: The piles given by letter, each with the number of its line.
        seen_stock: The stock, with the cards that the player has not seen face down.
        header: A line of column letters, numbers or dashes, with `rows` under it.
    """

    stock: tuple[Card | None, ...] | None = None
    seen_stock: Column | None = None
    redeals: int = 0
    foundations: list[tuple[Card, ...]] = attrs.Factory(list)
    run_heads: list[Card] = attrs.Factory(list)
    suit_tops: list[tuple[Card, int]] = attrs.Factory(list)
    side_piles: dict[str, list[Entry]] = attrs.Factory(dict)
    lettered: dict[int, Row] = attrs.Factory(dict)
    header: Row | None = None
    rows: list[Row] = attrs.Factory(list)
    is_all_face_up: bool = False  # it says so
    started: bool = False
    headed: bool = False  # by foundations or cells, as other programs' boards are
    size: int = 0  # how many cards are written, or plainly meant


def read_lines(text: str, deck_size: int | None, columns: int | None) -> Draft:
    """Sort a board's lines. The sizes are the game's, if that is known.

    A line that starts with ``##`` may be a comment or a hidden card. It is a
    comment if the board is whole without it.
    """
    # A spreadsheet may quote its cells, and a terminal colours them.
    text = _COLOR.sub("", text.removeprefix("\ufeff")).replace('"', " ")
    lines = text.replace("[ ]", "[?]").splitlines()
    draft = _Reader(deck_size, columns, hashes_are_cards=False).read(lines)
    if draft.size == deck_size or "##" not in text:
        return draft
    return _Reader(deck_size, columns, hashes_are_cards=True).read(lines)


@attrs.define
class _Reader:
    deck_size: int | None
    columns: int | None
    hashes_are_cards: bool
    draft: Draft = attrs.Factory(Draft)
    in_columns: bool = False
    rows_ended: bool = False
    named: dict[str, Row] = attrs.Factory(dict)  # by the letter or number before each
    doubtful: list[Row] = attrs.Factory(list)  # passed over as words, but may be piles

    def read(self, lines: list[str]) -> Draft:
        for number, line in enumerate(lines, 1):
            if self._is_comment(line.strip()):
                continue
            with located(f"line {number}"):
                if not self._read_line(number, line):
                    break
                if self.draft.size > 2 * MAX_CARDS:
                    raise ParseError(f"a game has at most {MAX_CARDS} cards")
        self._number_columns()
        self._join_stocks()
        for row in self.doubtful:
            self._check_prose(row)
        return self.draft

    def _number_columns(self) -> None:
        first = 0 if "0" in self.named else 1
        for name, row in self.named.items():
            column = int(name) - first if name.isdigit() else column_of(name)
            if column in self.draft.lettered:
                raise ParseError(f"line {row.number}: column {name} is given twice")
            check_pile_count(column + 1)
            self.draft.lettered[column] = row
        if len({name.isdigit() for name in self.named}) > 1:
            raise ParseError("name the columns by letters or by numbers, not both")

    def _join_stocks(self) -> None:
        draft = self.draft
        if draft.seen_stock is not None:
            named = tuple(slot.card for slot in draft.seen_stock)
            if draft.stock not in (None, named, (None,) * len(named)):
                raise ParseError("'stock' and 'seen stock' give different stocks")
            draft.stock = named

    def _check_prose(self, row: Row) -> None:
        name = row.words[0].lower()
        if self.deck_size or (name in ("a", "i") and name != letter(len(self.named))):
            return  # the deck shows what is missing, or this is a sentence
        raise ParseError(
            f"line {row.number}: {quote(row.text.strip())} may be a pile: write one "
            "like 'c: 7H 6S', or 'c:' if it is empty, and start a note with #"
        )

    def _is_comment(self, line: str) -> bool:
        if not line.startswith("#"):
            return False
        words = split_words(line)
        return not (
            self.hashes_are_cards
            and is_slots(words[0])
            and 2 * sum(is_slots(w) or is_gap(w) for w in words) > len(words)
            and not (line.startswith("###") and len(words) == 1)
        )

    def _read_line(self, number: int, line: str) -> bool:
        """Take in a line, and return whether the board may go on after it."""
        draft = self.draft
        label, colon, cards = line.partition(":")
        label = label.strip().lower()
        if (heading := split_heading(line)) and self._is_column(line, *heading):
            if self._has_rows() and self._is_whole():
                return False
            if heading[0] in self.named:
                raise ParseError(f"column {heading[0]} is given twice")
            self.named[heading[0]] = self._row(number, heading[1], colon=True)
        elif colon and label == "hidden":
            if cards.strip().lower() != "none":
                raise ParseError("write 'hidden: none', or mark each card, as in <7H>")
            draft.is_all_face_up = True
        elif colon and label == "pass":
            if not re.fullmatch(r"\s*[1-9][0-9]?\s*", cards):
                raise ParseError(
                    "write which pass through the stock it is, as in 'pass: 2'"
                )
            draft.redeals = int(cards) - 1
        elif colon and label == "seen stock":
            if draft.seen_stock is not None:
                raise ParseError("the seen stock is given twice")
            draft.seen_stock = parse_slots(cards)
            draft.size += len(draft.seen_stock) * (draft.stock is None)
        elif colon and (label in _LABELS or (label in _DECKS and _are_entries(cards))):
            if self.rows_ended and label != "stock" and self._is_whole():
                return False  # the heading of another board
            if printed := _PRINTED_HEADING.fullmatch(line.strip()):
                cards = printed[1]
                draft.run_heads += map(_seen, parse_slots(printed[2]))
                draft.size += sum(head.rank for head in draft.run_heads)
            self._read_heading(number, label, cards)
        elif not line.strip():
            if not self.rows_ended:
                draft.rows.append(Row(number, line))
            return True
        elif self._has_rows() and self._is_whole() and line.strip(" \t:,;|-"):
            self.rows_ended = True  # Freecell Solver ignores what follows, too
        elif not self.in_columns and self._read_top(number, line):
            pass
        elif label and self._is_prose(line):
            if _may_be_a_pile(line):
                self.doubtful.append(Row(number, line))
            self.rows_ended = self._has_rows()
            if not self.rows_ended:
                draft.rows.clear()
            return True
        elif colon and label:
            raise ParseError(
                f"{quote(label)} is not a label: use a column's letter, stock, "
                "foundation, cell, reserve, waste or home"
            )
        else:
            draft.rows.append(self._row(number, cards if colon else line, bool(colon)))
        draft.started = True
        return True

    def _is_column(self, line: str, name: str, rest: str) -> bool:
        """Whether a line that starts like a column is one, and not a header or a note."""
        if len(split_words(line)) > 1 and rest.strip() and as_header(line):
            return False
        is_plain = line.partition(":")[0].strip().lower() == name and not name.isdigit()
        return is_plain or not self._is_prose(rest.replace(":", " "))

    def _row(self, number: int, text: str, colon: bool) -> Row:
        row = Row(number, text, parse_slots(text), colon)
        self.draft.size += len(row.slots)
        self.in_columns |= colon or bool(row.slots)
        return row

    def _has_rows(self) -> bool:
        return any(not row.blank for row in reversed(self.draft.rows))

    def _is_whole(self) -> bool:
        return self.draft.size == self.deck_size

    def _is_prose(self, line: str) -> bool:
        """Whether a line is words and not cards, even mistyped ones."""
        if ":" in line and self.draft.started and self.deck_size is None:
            return False  # a mistyped label, whose cards no check would miss
        words = split_words(line)
        if 2 * sum(map(is_slots, words)) >= len(words):
            return False
        if all(map(is_gap, words)) and re.search("[a-z]", line.lower()):
            return False  # "empty"
        if self.named and self._is_whole():
            return True
        return bool(re.search(r"[^\W\d]{3}|[-=*`~]{3}", line))

    def _read_top(self, number: int, line: str) -> bool:
        """Read a line that stands over a table of cards, if it is one."""
        draft, words = self.draft, split_words(line.lower())
        count = len(words)
        fewest = 1 if draft.stock is not None else 2  # a lone "a" may be anything
        if (header := as_header(line)) and len(split_words(header)) >= fewest:
            draft.header = Row(number, header)
        elif count > 1 and all(re.fullmatch(":?--+:?", word) for word in words):
            if not draft.header and count == self.columns:
                draft.header = Row(number, line)
        elif words and "-" in words[-1] and _SUIT_ENTRY.fullmatch(words[-1]):
            # Freecell Solver's first line, with no labels: cells, then foundations.
            cells = line[: line.index("-") - 1]  # a suit stands before the dash
            if not _are_entries(line[len(cells) :]):
                return False
            if cells.strip():
                self._read_heading(number, "freecells", f" {cells}")
            self._read_heading(number, "foundations", line[len(cells) :])
        else:
            return False
        draft.rows.clear()
        return True

    def _read_heading(self, number: int, label: str, text: str) -> None:
        draft = self.draft
        if not self._has_rows():
            draft.rows.clear()  # blank lines above a heading are not columns
        piles: list[Entry] = []
        if label == "stock":
            if draft.stock is not None:
                raise ParseError("the stock is given twice")
            draft.stock = _stock(text)
            draft.size += len(draft.stock) * (draft.seen_stock is None)
        elif label in (*_FOUNDATIONS, *_DECKS, "homes") and _are_entries(text):
            for top in filter(None, map(_suit_top, split_words(text))):
                draft.suit_tops.append((top, number))
                draft.size += top.rank
        elif label in _FOUNDATIONS:
            if run := tuple(map(_seen, parse_slots(text))):
                draft.foundations.append(run)
                draft.size += len(run)
                if run[0] in draft.run_heads:  # it was counted from its head, as a suit
                    draft.size -= run[0].rank
        elif _PILE_LETTER.match(text.lstrip()):
            _, *parts = _PILE_LETTER.split(text)
            pairs = zip(parts[::2], parts[1::2], strict=True)
            piles = [Entry(parse_slots(cards), column_of(name)) for name, cards in pairs]
        elif label in _ONE_PILE:
            piles = [Entry(parse_slots(text))]
        else:
            piles = [Entry(parse_slots(word)) for word in _cell_words(text)]
        draft.headed |= label != "stock"
        if label in _FC_SOLVE_CELLS and not any(pile.slots for pile in piles):
            return  # it writes this line even for a game that has no cells
        if piles:
            draft.side_piles.setdefault((_ONE_PILE | _MANY_PILES)[label], []).extend(piles)
            draft.size += sum(len(pile.slots) for pile in piles)


def _may_be_a_pile(line: str) -> bool:
    """Whether a line of words starts as a pile's would, ends in cards, or says "empty"."""
    words = split_words(line)
    cards = [is_slots(word) and not word[1:].islower() for word in words]
    first = words[0].lower()
    return (
        first in (*_LABELS, "column", "col", "pile")
        or (first.isalnum() and (len(first) == 1 or first.isdigit()))
        or cards[0]
        or cards[-2:] == [True, True]
        or "empty" in line.lower()
    )


def _stock(text: str) -> tuple[Card | None, ...]:
    if not (size := _STOCK_SIZE.fullmatch(text)):
        return tuple(slot.card for slot in parse_slots(re.sub("[<>]", " ", text)))
    if int(size[1]) > MAX_CARDS:
        raise ParseError(f"a game has at most {MAX_CARDS} cards")
    return (None,) * int(size[1])


def _seen(slot: Slot) -> Card:
    if slot.card is None or slot.down:
        raise ParseError(f"a foundation's cards are face up: name the card for {slot}")
    return slot.card


def _cell_words(text: str) -> list[str]:
    """A word for each pile. Freecell Solver prints an empty cell as four spaces."""
    text = text.rstrip()
    fields = [text[i : i + _CELL_WIDTH] for i in range(0, len(text), _CELL_WIDTH)]
    if all(
        f == "    " or (re.fullmatch(r" [ 1]\w\w", f) and find_slot(f.strip()))
        for f in fields
    ):
        return [field.strip() for field in fields]
    return split_words(text)


def _are_entries(text: str) -> bool:
    words = split_words(text)
    return bool(words) and all(map(_SUIT_ENTRY.fullmatch, words))


def _suit_top(word: str) -> Card | None:
    suit, rank = word[0].upper(), word[1:].lstrip("-")
    if rank == "0":
        return None
    if (top := find_slot(rank + suit)) and top.card:
        return top.card
    raise ParseError(f"{quote(word)}: write a suit and its top rank, such as H-K or H-0")
