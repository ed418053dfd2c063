"""Moves as text."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Callable, Sequence

from .._core.cards import Card, find_card
from .._core.errors import IllegalMoveError, InvalidArgumentError, ParseError, quote
from .._core.layout import Layout, View, kind_of, pile_name
from .._core.moves import DEAL, Move, Transfer
from .._core.words import column_of, letter, listing
from .arguments import takes_position
from .interface import tables_of
from .movegen import TRANSFERS
from .ruleset import Ruleset, illegal
from .standard_notation import standard_moves
from .supermoves import expand_move, plain_moves

_LONGEST = 100
_PLAIN = re.compile(r"([a-z])\s*(?:-?>|-)?\s*([a-z])(?:\s*:?\s*([0-9]{1,4}))?")
_ONLY_OURS = re.compile("[a-g]{2}|[a-z][->][a-z]")
_LETTER = re.compile("[a-z]")
_SEPARATOR = re.compile(r"\s+(?:onto|on|to|into|in)\s+|[\s,;>-]+")
_KINDS = {kind: kind for kind in ("cell", "home", "waste", "reserve")}
_KINDS |= {"freecell": "cell", "foundation": "home"}


@takes_position
def parse_move(rules: Ruleset, position: Layout | View, text: str) -> Move:
    """Read a legal move.

    It takes ``a>c:3`` (three cards from pile a to c), ``7H 8H`` (a card onto a
    card), ``7H c`` (a card to a pile), ``7H home``, ``7H cell`` and ``deal``,
    and also a bare ``7H``, ``a>c`` or ``gb`` where only one move fits. In games
    like FreeCell it also takes the standard notation, such as ``53``, ``6a`` and ``2h``.
    Letter case does not matter, except that a lone card in capitals is always that card.

    >>> sf.parse_move(sf.SCORPION, sf.SCORPION.deal(1), "7d a")
    Transfer(source=4, target=0, count=2)

    Raises:
        ParseError: If the text is not a move, or fits several legal ones.
        IllegalMoveError: If it fits no legal move.
    """
    return _read(rules, position, text, takes_supermoves=False)


def parse_action(rules: Ruleset, position: Layout | View, text: str) -> Move:
    """Read what a player types: a legal move, or else one for `expand_move`."""
    return _read(rules, position, text, takes_supermoves=True)


def _read(
    rules: Ruleset, position: Layout | View, text: str, takes_supermoves: bool
) -> Move:
    if not isinstance(text, str):
        raise InvalidArgumentError(f"text: expected a move as text, not {quote(text)}")
    is_card = text.isupper() and find_card(text.strip())
    standard = [] if is_card else _in_standard_notation(position, text)
    try:
        readings = _readings(position, text)
    except (ParseError, IllegalMoveError):
        if not standard:
            raise
        readings = []
    ours = [move for moves in readings for move in moves]

    def why_not_carried(position: Layout | View, move: Move) -> str | None:
        try:
            plain_moves(rules, position, move)
        except IllegalMoveError as error:
            return error.refusal or str(error)
        return None if isinstance(move, Transfer) else rules.why_not(position, move)

    def carried(moves: Sequence[Move]) -> list[Move]:
        return [move for move in moves if why_not_carried(position, move) is None]

    found = _legal(rules, position, readings[0]) if is_card else []
    found = (
        found
        or _legal(rules, position, ours)
        or (carried(ours) if takes_supermoves else [])
    )
    # Standard notation means a supermove as readily as a plain one.
    found += [m for m in carried(standard) if m not in found]
    if len(found) > 1:
        found = _distinct(rules, position, found)
    if len(found) > 1:
        raise ParseError(f"{quote(text)} fits several moves: {listing(found, 'or')}")
    if found and (takes_supermoves or rules.why_not(position, found[0]) is None):
        return found[0]
    why_not = why_not_carried if takes_supermoves else rules.why_not
    raise _refusal(
        rules, position, text, [found] if found else readings or [[*standard]], why_not
    )


def _in_standard_notation(position: Layout | View, text: str) -> list[Transfer]:
    """Only in games like FreeCell. Nobody writes a move from cell to cell that way."""
    words = text.strip().lower()
    if not (position.cells and position.homes) or _ONLY_OURS.fullmatch(words):
        return []
    return standard_moves(position, words)


@takes_position
def format_move(rules: Ruleset, position: Layout | View, move: Move) -> str:
    """Write a move as ``7H 8H``, ``7H home``, ``7H cell`` or ``KS d``.

    Only where twin cards would make all of those ambiguous is it ``a>c:3``.

    >>> sf.format_move(sf.SCORPION, sf.SCORPION.deal(1), sf.Transfer(4, 0, 2))
    '7D 8D'
    """
    if isinstance(move, Transfer) and rules.why_not(position, move) is None:
        piles, kind = position.piles, kind_of(position, move.target)
        under = piles[move.target].face_up
        card = piles[move.source].face_up[-move.count]
        for target in (*(under[-1:] if kind == "column" else [kind]), letter(move.target)):
            text = f"{card} {target}"
            if _legal(rules, position, _readings(position, text)[0]) == [move]:
                return text
    return str(move)


def format_action(rules: Ruleset, position: Layout | View, move: Move) -> str:
    """The same, for what `parse_action` reads."""
    if isinstance(move, Transfer) and rules.why_not(position, move):
        card = position.piles[move.source].face_up[-move.count]
        for target in (*position.piles[move.target].face_up[-1:], letter(move.target)):
            with contextlib.suppress(ParseError, IllegalMoveError):
                if parse_action(rules, position, text := f"{card} {target}") == move:
                    return text
    return format_move(rules, position, move)


def _legal(rules: Ruleset, position: Layout | View, moves: list[Move]) -> list[Move]:
    return _distinct(
        rules, position, [m for m in moves if rules.why_not(position, m) is None]
    )


def _distinct(rules: Ruleset, position: Layout | View, moves: list[Move]) -> list[Move]:
    """Of moves to cells or homes that are just alike, only the first."""
    found: dict[object, Move] = {}
    for move in moves:
        key: object = move
        if isinstance(move, Transfer) and move.target >= len(position.tableau):
            piles = position.piles
            row = tables_of(rules).rows_for(position, len(piles))[move.target]
            key = move.source, move.count, row.kind, row.alike, piles[move.target]
        found.setdefault(key, move)
    return list(found.values())


def _refusal(
    rules: Ruleset,
    position: Layout | View,
    text: str,
    readings: list[list[Move]],
    why_not: Callable[[Layout | View, Move], str | None],
) -> IllegalMoveError:
    """The reason against the move that was most likely meant."""
    meant = readings[0 if text.isupper() else -1]
    targets = {move.target for move in meant if isinstance(move, Transfer)}
    if len(targets) > 1 and (card := find_card(text.strip())):
        return IllegalMoveError(f"{card} has no legal move")
    move = max(meant, key=lambda move: _nearness(rules, position, move))
    return illegal(why_not(position, move) or "", position, move)


def _nearness(rules: Ruleset, position: Layout | View, move: Move) -> int:
    """How near a move comes to fitting its target: by rank, or at least by suit."""
    piles = position.piles
    if not isinstance(move, Transfer) or max(move.source, move.target) >= len(piles):
        return 0
    if move.source == move.target or not 0 < move.count <= len(piles[move.source].face_up):
        return -1
    card, tables = piles[move.source].face_up[-move.count], tables_of(rules)
    under = piles[move.target].face_up
    row = tables.rows_for(position, len(piles))[move.target]
    if row.kind == "home":
        return int(any(row.empty & Card(rank, card.suit)._bit for rank in range(1, 14)))
    return int(bool(under) and row.kind == "column" and tables.builds_on(card, under[-1]))


def _readings(position: Layout | View, text: str) -> list[list[Move]]:
    """The moves that the text could mean, legal or not, for each way to read it.

    There are two ways only when two letters, such as ``ac``, also name a card.
    """
    words = text.strip().lower() if len(text) <= _LONGEST else ""
    if words in ("deal", "draw"):
        return [[DEAL]]
    if plain := _PLAIN.fullmatch(words):
        source, target = column_of(plain[1]), column_of(plain[2])
        if plain[3]:
            return [[Transfer(source, target, int(plain[3]))]]
        by_letters = _moves(_lifts(position, source), [target])
        if not (card := find_card(words)):
            return [by_letters]
        piles = position.piles
        if max(source, target) >= len(piles):
            return [_moves(_sources(position, words), range(len(piles)))]
        if not any(card in pile.face_up for pile in piles):
            return [by_letters]
        by_card = _moves(_sources(position, words), range(len(piles)))
        return [by_card, by_letters]
    first, *rest = _SEPARATOR.split(words)
    if (
        len(rest) > 1
        or not all(map(_names_a_place, (first, *rest)))
        or not (rest or find_card(first))
    ):
        forms = "7H 8H, 7H c, " + "7H home, " * bool(position.homes)
        forms += "7H cell, " * bool(position.cells)
        raise ParseError(f"{quote(text)} is not a move: write it like {forms}a>c:3 or deal")
    sources = _sources(position, first)
    targets = _targets(position, rest[0]) if rest else range(len(position.piles))
    return [_moves(sources, targets)]


def _moves(sources: list[tuple[int, int]], targets: list[int] | range) -> list[Move]:
    return [TRANSFERS[at, target, count] for at, count in sources for target in targets]


def _names_a_place(word: str) -> bool:
    return bool(word in _KINDS or _LETTER.fullmatch(word) or find_card(word))


def _lifts(position: Layout | View, source: int) -> list[tuple[int, int]]:
    piles = position.piles
    most = len(piles[source].face_up) if source < len(piles) else 0
    return [(source, count) for count in range(1, max(most, 1) + 1)]


def _sources(position: Layout | View, word: str) -> list[tuple[int, int]]:
    """Each pile and count of cards that a word could mean."""
    if card := find_card(word):
        return places_of(position, card)
    return [
        lift for source in _targets(position, word) for lift in _lifts(position, source)
    ]


def _targets(position: Layout | View, word: str) -> list[int]:
    if card := find_card(word):
        return _exposed(position, card)
    if word not in _KINDS:
        return [column_of(word)]
    piles = range(len(position.tableau), len(position.piles))
    found = [index for index in piles if kind_of(position, index) == _KINDS[word]]
    if not found:
        raise IllegalMoveError(f"this game has no {_KINDS[word]}")
    return found


def places_of(position: Layout | View, card: Card) -> list[tuple[int, int]]:
    """Each pile that has the card in play, with the count that would lift it."""
    piles = position.piles
    found = [
        (index, count)
        for index, pile in enumerate(piles)
        for count, shown in enumerate(reversed(pile.face_up), 1)
        if shown._index == card._index
    ]
    if found:
        return found
    for index, pile in enumerate(piles):
        if any(card == covered for _, covered in pile.covered):
            raise IllegalMoveError(
                f"{card} lies under a face-down card in column {letter(index)}"
            )
    kind = "column" if len(piles) == len(position.tableau) else "pile"
    raise IllegalMoveError(f"{card} is not face up in any {kind}")


def _exposed(position: Layout | View, card: Card) -> list[int]:
    """The piles that end in a card. Columns come before the others."""
    found = places_of(position, card)
    piles = [index for index, count in found if count == 1]
    if not piles:
        raise IllegalMoveError(
            f"nothing can go on {card}: it is covered in {pile_name(position, found[0][0])}"
        )
    return [index for index in piles if index < len(position.tableau)] or piles


def standard_move(rules: Ruleset, position: Layout | View, text: str) -> Move:
    """Read text that is known to be in standard notation, as `parse_action` does."""
    meant = standard_moves(position, text)
    if not meant:
        raise ParseError("the game has no such pile")
    found: list[Move] = []
    for move in meant:
        with contextlib.suppress(IllegalMoveError):
            found += [move] * bool(expand_move(rules, position, move))
    if len(found := _distinct(rules, position, found)) > 1:
        raise ParseError(f"it fits several moves: {listing(found, 'or')}")
    return found[0] if found else meant[-1]
