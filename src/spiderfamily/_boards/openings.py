"""What people leave out when they type a deal: face-down marks, and the homes."""

from __future__ import annotations

from collections import Counter

import attrs

from .._core.cards import Card
from .._core.errors import ParseError
from .._rules.interface import tables_of
from .._rules.ruleset import Ruleset
from .slots import Board, Slot, opening


def _hides_cards(board: Board) -> bool:
    return any(slot.down for pile in board.piles for slot in pile)


def _is_unmarked_deal(rules: Ruleset, board: Board) -> bool:
    """Whether it has the piles of a deal that hides cards, in any order, but hides none."""
    dealt = opening(rules)
    return (
        _hides_cards(dealt)
        and not (_hides_cards(board) or board.foundations)
        and len(board.stock) == len(dealt.stock)
        and sorted(map(len, board.tableau)) == sorted(map(len, dealt.tableau))
        and sum(map(len, board.homes)) == sum(map(len, dealt.homes))
    )


def with_face_down_cards(rules: Ruleset, board: Board) -> Board:
    """A board in the shape of a deal has that deal's face-down cards, marked or not."""
    if not _is_unmarked_deal(rules, board):
        return board
    dealt = opening(rules)
    piles = list(zip(board.piles, dealt.piles, strict=False))[: -len(board.homes) or None]
    if len(board.piles) != len(dealt.piles) or any(len(a) != len(b) for a, b in piles):
        raise ParseError(
            "this looks like a deal, but no card is marked as face down: write each "
            "such card like <7H>, or add the line 'hidden: none'"
        )
    turned = [
        tuple(Slot(slot.card, like.down) for slot, like in zip(pile, usual, strict=True))
        for pile, usual in piles
    ]
    return board.with_piles([*turned, *board.homes])


def could_pass_for_a_deal(rules: Ruleset | None, board: Board) -> bool:
    """Whether a board that hides nothing must say so. Without rules, in any game."""
    if rules is not None:
        return _is_unmarked_deal(rules, board)
    if _hides_cards(board) or board.foundations or any(len(h) > 1 for h in board.homes):
        return False
    cards = Counter(filter(None, board.cards))
    ranks = {card.rank for card in cards}
    return len(ranks) > 1 and all(
        cards[Card(rank, card.suit)] == count
        for card, count in cards.items()
        for rank in range(min(ranks), max(ranks) + 1)
    )


def with_home_starts(rules: Ruleset, board: Board) -> Board:
    """Put on the empty homes the cards that the rules start there, if they are missing."""
    starts, homes = tables_of(rules).home_starts, list(board.homes)
    missing = Counter(rules.deck.cards) - Counter(filter(None, board.cards))
    for index, card in enumerate(starts if len(board.cards) < len(rules.deck) else ()):
        if not homes[index] and missing[card]:
            homes[index] = (Slot(card),)
            missing[card] -= 1
    return attrs.evolve(board, homes=tuple(homes))
