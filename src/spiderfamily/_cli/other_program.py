"""Which cards the program that a coached game is played in sends home by itself."""

from __future__ import annotations

from collections import Counter

from .._coach.coach import Coach
from .._core.cards import cards_in
from .._core.moves import Transfer
from .._rules.interface import tables_of
from .._rules.safe_moves import moves_home

HABITS = ("no", "safe", "all")
QUESTION = """\
Does your program play cards home by itself? Type one of:
  no    it never does
  safe  aces, twos, and cards that nothing is left to go on, as Windows does
  all   every card that can go"""


def automatic_move(coach: Coach, habit: str) -> Transfer | None:
    """The next such move. None is made before the player's first."""
    if habit == "no" or coach.needed or not coach.moves:
        return None
    view, tables = coach.view, tables_of(coach.rules)
    away = Counter(tables.deck.cards) - Counter(
        c for home in view.homes for c in home.face_up
    )
    for move in moves_home(coach.rules, view):
        card = view.piles[move.source].face_up[-1]
        is_wanted = any(away[other] for other in cards_in(tables.takes[card._index]))
        if habit == "all" or len(view.piles[move.target]) < 2 or not is_wanted:
            return move
    return None


def with_automatic_moves(coach: Coach, habit: str) -> list[str]:
    """Make them, and return their cards."""
    cards = []
    while move := automatic_move(coach, habit):
        cards.append(str(coach.view.piles[move.source].face_up[-1]))
        coach.play(move)
    return cards
