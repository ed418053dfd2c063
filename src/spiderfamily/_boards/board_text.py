"""Positions as text: our own boards, and those that other programs and people write."""

from __future__ import annotations

import itertools

import attrs

from .._core.cards import format_cards
from .._core.errors import InvalidArgumentError, InvalidLayoutError, ParseError, quote
from .._core.json_text import refuse_xml
from .._core.layout import KINDS, Layout, View, check_pile_count, pile_name
from .._core.piles import format_pile
from .._core.words import counted, letter
from .._rules.arguments import AnyRules, InPlay, is_in_play, to_layout, to_rules
from .._rules.interface import tables_of
from .._rules.ruleset import Ruleset
from .._rules.tables import Tables, with_base
from .._rules.validation import may_cover_cards
from .deck_check import check_board, infer_cards, name_cards, settled, spare_cards
from .direction import read_under_header, read_unlabelled
from .line_reader import Draft, read_lines
from .openings import could_pass_for_a_deal, with_face_down_cards, with_home_starts
from .side_piles import complete_board
from .slots import Board, Column, Slot, covers_a_card, format_slots, turn_unknowns
from .top_line import with_top_line_labelled

MAX_BOARD_CHARACTERS = 100_000


def format_layout(layout: Layout | InPlay) -> str:
    """Write a board that `parse_layout` reads. It holds the face-down cards too.

    >>> print(sf.format_layout(sf.parse_layout("A: <10d>, 8d\\nB:\\nStock: 3c")))
    stock: 3C
    a: <TD> 8D
    b:
    """
    rules, layout = layout.rules if is_in_play(layout) else None, to_layout(layout)
    check_pile_count(len(layout.piles))
    lines = [f"stock: {format_cards(layout.stock)}"] if layout.stock else []
    if layout.seen_stock:
        pairs = zip(layout.stock, layout.seen_stock, strict=True)
        lines = [f"seen stock: {format_slots([Slot(c, not seen) for c, seen in pairs])}"]
    lines += [f"pass: {layout.redeals + 1}"] * bool(layout.redeals)
    lines += ["hidden: none"] * could_pass_for_a_deal(rules, Board.of(layout))
    lines += [f"foundation: {format_cards(run)}" for run in layout.foundations]
    for field, kind in KINDS.items():
        if field != "tableau":
            lines += [f"{kind}: {format_pile(pile)}" for pile in getattr(layout, field)]
    lines += [f"{letter(i)}: {format_pile(pile)}" for i, pile in enumerate(layout.tableau)]
    return "\n".join(line.rstrip() for line in lines)


def parse_layout(text: str, rules: AnyRules | None = None) -> Layout:
    """Read a board in which every card is named.

    Alone it takes any labelled position, however few its cards. With `rules`
    it validates and settles the layout, infers a lone unknown card, and also
    reads unlabelled boards, such as those of Freecell Solver and PySolFC.

    >>> sf.parse_layout("a: <TD> 8D 3S\\nb:").tableau
    (Pile.parse('<TD> 8D 3S'), Pile.parse(''))

    Raises:
        ParseError: Naming the line at fault, or if the columns could run either
            across or down.
        InvalidLayoutError: If the board is not a position of `rules`, or leaves
            several cards unknown.
    """
    rules = None if rules is None else to_rules(rules)
    board = read_board(text, rules)
    if rules is None:
        if unknown := board.cards.count(None):
            raise ParseError(
                f"the board leaves {counted(unknown, 'card')} unknown: "
                "parse_view reads such a board, given its rules"
            )
        return board.layout()
    board = infer_cards(rules, board)
    if unknown := board.cards.count(None):
        raise InvalidLayoutError(
            f"the board leaves {unknown} cards unknown, and every card is needed: "
            f"{name_cards(spare_cards(rules, board.cards))} are unaccounted for"
        )
    return rules.settle(board.layout())


def parse_view(text: str, rules: AnyRules) -> View:
    """Read what a player sees of a game, and check it against the deck.

    Write ``##``, ``??`` or ``XX`` for a hidden card, ``##*4`` for four of them,
    and ``stock: 30`` for the stock, or ``stock: 7H 2C ##`` if you have seen some of it. It
    also reads what ``print(view)`` wrote, and every board that `parse_layout` reads.

    >>> view = sf.SCORPION.deal(1).view()
    >>> sf.parse_view(str(view), sf.SCORPION) == view
    True

    Raises:
        ParseError: Naming the line at fault.
        InvalidLayoutError: If no hidden cards would make it a position of `rules`.
    """
    rules = to_rules(rules)
    board = settled(rules, infer_cards(rules, read_board(text, rules)))
    view = board.view()
    for index, pile in enumerate(board.piles):
        if Slot(None) in pile:
            raise InvalidLayoutError(
                f"{pile_name(view, index)} has an unknown card where the game "
                "shows one face up: name that card"
            )
    return view


def read_board(text: str, rules: Ruleset | None) -> Board:
    """Read any board, and check it if there are rules. It is not yet settled."""
    if not isinstance(text, str):
        raise InvalidArgumentError(f"expected a board as text, not {quote(text)}")
    if len(text) > MAX_BOARD_CHARACTERS:
        raise ParseError(f"a board has at most {MAX_BOARD_CHARACTERS:,} characters")
    refuse_xml(text)
    if rules is None:
        return _read(text, None, None)
    readings, faults = [], []
    texts = (text, *with_top_line_labelled(text, rules))
    for labelled, tables in itertools.product(texts, _with_each_base(rules, text)):
        try:
            readings.append(_read(labelled, rules, tables))
        except (ParseError, InvalidLayoutError) as fault:
            faults.append(fault)
    if not readings:
        raise faults[0]
    if len(set(readings)) > 1:
        raise ParseError(
            "it is not clear what the first line of cards holds: write cells and homes "
            "on lines of their own, such as 'cells: JS 3C' and 'homes: 2H AS', "
            "and start each column's line with ':'"
        )
    return readings[0]


def _with_each_base(rules: Ruleset, text: str) -> list[Tables]:
    """A home's top card does not tell a dealt base, but only one base fits the deck.

    The likeliest comes first, since its fault is the one that is reported.
    """
    tables = tables_of(rules)
    if not tables.has_dealt_base:
        return [tables]
    draft = read_lines(text, len(rules.deck), tables.columns)
    homes = [slot.card for home in draft.side_piles.get("homes", ()) for slot in home.slots]
    named = [*homes, *itertools.chain(*draft.foundations), *rules.deck.cards]
    ranks = dict.fromkeys(card.rank for card in named if card in rules.deck.cards and card)
    return [with_base(tables, rank) for rank in ranks]


def _read(text: str, rules: Ruleset | None, tables: Tables | None) -> Board:
    sizes = (len(rules.deck), rules.pattern.columns) if rules else (None, None)
    draft = read_lines(text, *sizes)
    board = complete_board(draft, _tableau(draft, rules), tables)
    check_pile_count(len(board.piles))
    if rules is not None:
        board = attrs.evolve(board, tableau=turn_unknowns(board.tableau, rules))
    _check_right_way_up(board, draft, rules)
    if draft.is_all_face_up and any(slot.down for pile in board.piles for slot in pile):
        raise ParseError("the board says 'hidden: none', but has face-down cards")
    if rules is not None:
        board = with_home_starts(rules, board)
        if not draft.is_all_face_up:
            board = with_face_down_cards(rules, board)
        check_board(rules, board)
    return board


def _tableau(draft: Draft, rules: Ruleset | None) -> list[Column]:
    written = [row for row in draft.rows if not row.blank]
    if draft.lettered:
        if written:
            raise ParseError(f"line {written[0].number} has no column letter")
        columns = max(draft.lettered) + 1
        for column in range(min(columns, rules.pattern.columns) if rules else columns):
            if column not in draft.lettered:
                name = letter(column)
                raise ParseError(
                    f"column {name} is missing: write '{name}:' if it is empty"
                )
        slots = {column: row.slots for column, row in draft.lettered.items()}
        return [slots.get(column, ()) for column in range(columns)]
    if draft.header and not any(row.colon for row in written):
        return read_under_header(written, draft.header, rules)
    if written and rules is None:
        raise ParseError(
            f"line {written[0].number} has no column letter; "
            "to read such a board, give its rules"
        )
    if rules is None or not draft.started:
        raise ParseError("the board is empty: it has no columns")
    return read_unlabelled(draft, rules)


def _check_right_way_up(board: Board, draft: Draft, rules: Ruleset | None) -> None:
    """Refuse a column that was typed from its exposed card.

    Only a few games deal a face-down card on a face-up one, and never last.
    """
    may_cover = rules is None or may_cover_cards(rules)
    for index, column in enumerate(board.tableau):
        if covers_a_card(column) and (
            not may_cover or (column[-1].down and not column[0].down)
        ):
            place = next(i for i in range(len(column)) if covers_a_card(column[: i + 1]))
            row = draft.lettered.get(index)
            raise ParseError(
                f"{f'line {row.number}' if row else f'column {letter(index)}'}: "
                f"face-down {column[place].card or 'card'} lies on "
                f"face-up {column[place - 1]}: write a column from its most buried card"
            )
