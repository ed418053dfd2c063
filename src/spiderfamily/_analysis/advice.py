"""The classic advice, as a ranking of the moves in sight. Nothing is searched."""

from __future__ import annotations

import random
from collections.abc import Collection

from .._layout import View
from .._moves import Move, Transfer
from .._rules.ruleset import Ruleset
from .debt import disorder
from .review import Note, NoteKind, Preview

# How many times the advice will come back to the same degree of disorder.
_PATIENCE = 12
_DEAL = 0.0  # so the stock is dealt when no move is worth more than nothing
_WORTH = {
    NoteKind.FINISHES_RUN: 200,
    NoteKind.TURNS_CARD: 60,
    NoteKind.EMPTIES_COLUMN: 40,
    NoteKind.JOINS_SUIT: 40,
    NoteKind.OPENS_MOVE: 20,
    NoteKind.DEADLOCK: -1000,
    NoteKind.SPENDS_COLUMN: -60,
    NoteKind.SPLITS_RUN: -80,
    NoteKind.CROSSES_SUITS: -12,
    NoteKind.FEWER_MOVES: -4,
    NoteKind.BURIES_CARD: -2,
}
_BURIES_UNDER_SUCCESSOR = -30
_SORTS_A_CARD = 16
_TAKES_THE_WORKSHOP = -30


def advise(
    rules: Ruleset, view: View, seen: Collection[View], seed: int = 0
) -> Move | None:
    """The best-looking move that neither goes back to a seen view nor dawdles."""
    levels = sorted(disorder(rules, other) for other in seen)
    ceiling = levels[_PATIENCE - 1] if len(levels) >= _PATIENCE else None
    worth: dict[Move, float] = {}
    for move in rules.useful_moves(view):
        if not isinstance(move, Transfer):
            worth[move] = _DEAL
            continue
        preview = Preview(rules, view, move)
        gains = tuple(preview.gains())
        turns = any(note.kind is NoteKind.TURNS_CARD for note in gains)
        dawdles = ceiling is not None and disorder(rules, preview.after) >= ceiling
        if turns or not (dawdles or preview.after in seen):
            worth[move] = _worth(preview, (*gains, *preview.risks(gains)))
    draw = random.Random(f"{seed} {view}").random
    return max(worth, key=lambda move: (worth[move], draw()), default=None)


def _worth(preview: Preview, notes: tuple[Note, ...]) -> float:
    tables, card, left = preview.rules._tables, preview.card, preview.left
    piles = preview.before.tableau
    source = piles[preview.move.source]
    worth: float = sum(_WORTH[note.kind] for note in notes)
    for note in notes:
        if note.kind is NoteKind.BURIES_CARD and not tables.lift:
            low, high = note.cards
            worth += _BURIES_UNDER_SUCCESSOR * (high.rank == low.rank + 1)
    was_built = left and tables.build[card._index] & left._bit
    if not was_built and (preview.onto or not preview.whole_column):
        # Work on the longest columns first, and those that hide the most.
        worth += _SORTS_A_CARD + 0.5 * (len(source) - preview.move.count) + source.hidden
    if not preview.onto and card.rank != preview.rules.deck.ranks:
        worth += _TAKES_THE_WORKSHOP / sum(not pile for pile in piles)
    if any(note.kind is NoteKind.JOINS_SUIT for note in notes):
        worth -= 0.5 * card.rank  # build suits from low to high
    elif preview.onto:
        worth += 0.5 * card.rank  # a crossed card is stuck under whatever follows it
    return worth
