"""Moves as text."""

from __future__ import annotations

import re

from .._cards import Card, find_card
from .._errors import IllegalMoveError, ParseError, quote
from .._layout import Layout, View
from .._moves import DEAL, Move, Transfer
from .._rules.movegen import TRANSFERS
from .._rules.ruleset import Ruleset
from .._words import column_of, letter, listing

_LONGEST = 100
_PLAIN = re.compile(r"([a-z])\s*(?:-?>|[ -])\s*([a-z])(?:\s*[: ]\s*([0-9]{1,4}))?")
_LETTER = re.compile("[a-z]")
_SEPARATOR = re.compile(r"\s+(?:onto|on|to)\s+|[\s,;>-]+")


def parse_move(rules: Ruleset, position: Layout | View, text: str) -> Move:
    """Read a legal move.

    It takes ``a>c:3`` (three cards from column a to c), ``7H 8H`` (a card onto
    a card), ``7H c`` (a card to a column) and ``deal``, and also a bare ``7H``
    or ``a>c`` where only one move fits. Letter case does not matter.

    >>> sf.parse_move(sf.SCORPION, sf.SCORPION.deal(1), "7d a")
    Transfer(source=4, target=0, count=2)

    Raises:
        ParseError: If the text is not a move, or fits several legal ones.
        IllegalMoveError: If it fits no legal move.
    """
    meant = _candidates(position, text)
    legal = [move for move in meant if rules.why_not(position, move) is None]
    if len(legal) == 1:
        return legal[0]
    if legal:
        raise ParseError(f"{quote(text)} fits several moves: {listing(legal, 'or')}")
    if len({move.target for move in meant if isinstance(move, Transfer)}) > 1 and (
        card := find_card(text.strip())
    ):
        raise IllegalMoveError(f"{card} has no legal move")
    raise IllegalMoveError(rules.why_not(position, meant[0]))


def format_move(rules: Ruleset, position: Layout | View, move: Move) -> str:
    """Write a move as ``7H 8H`` where that is unambiguous, and else as ``a>c:3``.

    >>> sf.format_move(sf.SCORPION, sf.SCORPION.deal(1), sf.Transfer(4, 0, 2))
    '7D 8D'
    """
    if isinstance(move, Transfer) and rules.why_not(position, move) is None:
        under = position.tableau[move.target].face_up
        if under:
            text = f"{position.tableau[move.source].face_up[-move.count]} {under[-1]}"
            fits = _candidates(position, text)
            if sum(rules.why_not(position, other) is None for other in fits) == 1:
                return text
    return str(move)


def _candidates(position: Layout | View, text: str) -> list[Move]:
    """The moves that the text could mean, legal or not, likeliest first."""
    words = text.strip().lower() if len(text) <= _LONGEST else ""
    if words == "deal":
        return [DEAL]
    if plain := _PLAIN.fullmatch(words):
        source, target = column_of(plain[1]), column_of(plain[2])
        if plain[3]:
            return [Transfer(source, target, int(plain[3]))]
        piles = position.tableau
        most = len(piles[source].face_up) if source < len(piles) else 0
        return [TRANSFERS[source, target, count] for count in range(1, max(most, 1) + 1)]
    first, *rest = _SEPARATOR.split(words)
    card = find_card(first)
    onto = find_card(rest[0]) if rest else None
    if not card or len(rest) > 1 or (rest and not onto and not _LETTER.fullmatch(rest[0])):
        raise ParseError(
            f"{quote(text)} is not a move: write it like 7H 8H, 7H c, a>c:3 or deal"
        )
    sources = places_of(position, card)
    if onto:
        targets = _exposed(position, onto)
    else:
        targets = [column_of(rest[0])] if rest else list(range(len(position.tableau)))
    moves = [TRANSFERS[at, target, count] for at, count in sources for target in targets]
    return [*sorted(moves, key=lambda move: move.source == move.target)]


def places_of(position: Layout | View, card: Card) -> list[tuple[int, int]]:
    """Each column that shows the card, with the count that would lift it."""
    found = [
        (column, count)
        for column, pile in enumerate(position.tableau)
        for count, shown in enumerate(reversed(pile.face_up), 1)
        if shown._index == card._index
    ]
    if not found:
        raise IllegalMoveError(f"{card} is not face up in any column")
    return found


def _exposed(position: Layout | View, card: Card) -> list[int]:
    found = places_of(position, card)
    columns = [column for column, count in found if count == 1]
    if not columns:
        raise IllegalMoveError(
            f"nothing can go on {card}: it is covered in column {letter(found[0][0])}"
        )
    return columns
