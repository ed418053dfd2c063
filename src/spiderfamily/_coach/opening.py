"""The start of a deal whose cards are not known yet."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

import attrs

from .._boards.side_piles import send_home
from .._boards.slots import Board, Slot, covers_a_card
from .._core.checks import whole_number
from .._core.errors import InvalidArgumentError
from .._rules.deck import MAX_CARDS
from .._rules.interface import has_own_deal, tables_of
from .._rules.ruleset import Ruleset
from .._rules.start import first_layout
from .._rules.tables import with_base


def blank_deal(rules: Ruleset, face_down: Iterable[int] | None) -> Board:
    """The shape of a deal. Only the cards that always start at home are named."""
    if has_own_deal(rules):
        dealt = Board.of(rules.deal(1))
    else:
        dealt = Board.of(first_layout(tables_of(rules), rules.pattern, 1))
    piles = [tuple(Slot(None, slot.down) for slot in pile) for pile in dealt.piles]
    blank = attrs.evolve(
        dealt.with_piles(piles), stock=(None,) * len(dealt.stock), homes=dealt.homes
    )
    if tables_of(rules).has_dealt_base:
        blank = attrs.evolve(blank, homes=((Slot(None),), *[()] * (len(dealt.homes) - 1)))
    return blank if face_down is None else _hiding(blank, face_down)


def _hiding(blank: Board, face_down: Iterable[int]) -> Board:
    """The same deal with its face-down cards shared out in another way."""
    usual = [sum(slot.down for slot in column) for column in blank.tableau]
    counts = [
        whole_number("face_down", number, 0, MAX_CARDS)
        for number in islice(face_down, len(usual) + 1)
    ]
    if counts == usual:
        return blank
    if any(map(covers_a_card, blank.tableau)):
        raise InvalidArgumentError(
            "this game's face-down cards lie in rows: type the board"
        )
    if len(counts) != len(usual) or sum(counts) != sum(usual):
        raise InvalidArgumentError(
            f"the game deals {sum(usual)} face-down cards to {len(usual)} columns: "
            f"give a number for each, such as {' '.join(map(str, usual))}"
        )
    tableau = tuple(
        (Slot(None, True),) * number + column[old:]
        for number, old, column in zip(counts, usual, blank.tableau, strict=True)
    )
    return attrs.evolve(blank, tableau=tableau)


def with_base_at_home(rules: Ruleset, start: Board) -> Board:
    """The base card is asked for in the first home, and goes to its own once it is told."""
    tables, cards = tables_of(rules), [slot.card for home in start.homes for slot in home]
    if not tables.has_dealt_base or len(cards) != 1 or cards[0] is None:
        return start
    return attrs.evolve(
        start, homes=send_home(with_base(tables, cards[0].rank), [cards[0]])
    )
