"""Checking a board that may hold unknown cards against a game's deck."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

import attrs

from .._core.cards import Card
from .._core.errors import InvalidLayoutError
from .._core.words import counted, listing
from .._rules.interface import checked_layout, in_suits_of, tables_of
from .._rules.ruleset import Ruleset
from .._rules.tables import with_base
from .side_piles import send_home
from .slots import Board, Slot

_MOST_NAMED = 16


def spare_cards(rules: Ruleset, cards: Iterable[Card | None]) -> list[Card]:
    """The deck less these cards, in the deck's order, in the suits that they use."""
    known = [card for card in cards if card]
    deck = in_suits_of(rules, known).deck
    return list((Counter(deck.cards) - Counter(known)).elements())


def name_cards(cards: list[Card]) -> str:
    names = list(map(str, cards))
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
    return listing(names)


def check_board(rules: Ruleset, board: Board) -> None:
    """Check that some cards in the unknown places would make it a position.

    Raises:
        InvalidLayoutError: Naming a card too many, or how many are lacking.
    """
    cards, size = board.cards, len(rules.deck)
    spare, unknown = spare_cards(rules, cards), cards.count(None)
    only_known = len(cards) - unknown + len(spare) == size
    if unknown and only_known and len(cards) != size:
        advice = "check each column's hidden cards, and the stock"
        if not board.stock and len(cards) < size:
            advice = (
                f"if the rest are in the stock, add the line 'stock: {size - len(cards)}'"
            )
        raise InvalidLayoutError(
            f"the board has {counted(len(cards), 'card')}, {unknown} of them hidden, "
            f"but the game has {size}: {advice}"
        )
    if unknown and not only_known:
        _refuse_surplus(rules, cards)
    if tables_of(rules).has_dealt_base and board.homes[:1] == ((Slot(None),),):
        base = spare.pop()  # a coach has yet to be told it
        homes = send_home(with_base(tables_of(rules), base.rank), [base])
        board = attrs.evolve(board, homes=homes)
    checked_layout(rules, board.layout(spare))


def _refuse_surplus(rules: Ruleset, cards: list[Card | None]) -> None:
    known = [card for card in cards if card]
    deck = Counter(in_suits_of(rules, known).deck.cards)
    card = next(iter(Counter(known) - deck))
    raise InvalidLayoutError(
        f"{card} appears {counted(known.count(card), 'time')}, "
        f"but the deck has {deck[card] or 'none'}"
    )


def infer_cards(rules: Ruleset, board: Board) -> Board:
    """Fill in the unknown cards of a checked board, if there is only one way to."""
    spare = spare_cards(rules, board.cards)
    return Board.of(board.layout(spare)) if len(set(spare)) == 1 else board


def settled(rules: Ruleset, board: Board) -> Board:
    """Do what `Ruleset.settle` does. A card that it turns up may stay unknown."""
    return Board.of(rules.settle(board.layout()))
