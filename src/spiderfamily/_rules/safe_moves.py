"""Moves home that cannot lose a game that could be won.

This is the solver's own rule: _kernel/proofs/safe_moves.pxd has the argument.
"""

from __future__ import annotations

from collections import Counter

from .._core.cards import ALL_CARDS, Card, cards_in, mask_of
from .._core.layout import Layout, View
from .._core.moves import Transfer
from .interface import tables_of
from .proofs import proofs_for
from .ruleset import Ruleset


def moves_home(rules: Ruleset, position: Layout | View) -> list[Transfer]:
    """The legal moves that bring a card home from elsewhere."""
    first_home = len(position.piles) - len(position.homes)
    return [
        move
        for move in (rules.legal_moves(position) if position.homes else ())
        if isinstance(move, Transfer) and move.source < first_home <= move.target
    ]


def is_safe(rules: Ruleset, position: Layout | View, move: Transfer) -> bool:
    """Whether one of `moves_home` is proved to keep any win."""
    tables = tables_of(rules)
    if position.stock_size or "safe_moves" not in proofs_for(rules):
        return False
    card = position.piles[move.source].face_up[-1]
    counts = Counter(c for home in position.homes for c in home.face_up)
    away = mask_of(Counter(tables.deck.cards) - counts)
    takes_back = tables.rows[-1].gives
    before = {
        c: Card(c.rank - 1, c.suit)._bit if c.rank > tables.deck.lowest else 0
        for c in tables.deck.cards
    }
    todo, gathered = card._bit, 0
    while todo:
        other = ALL_CARDS[todo.bit_length() - 1]
        gathered |= other._bit
        if away & other._bit:
            carries = tables.lift is None or any(
                tables.lift[c._index] & other._bit for c in cards_in(away)
            )
            if away & before[other] or (other != card and carries):
                return False
        todo |= tables.takes[other._index]
        todo = (todo | before[other] if takes_back else todo & away) & ~gathered
    return True
