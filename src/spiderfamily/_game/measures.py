"""Figures about a game so far."""

from .game import Game, checked_game


def legal_move_counts(game: Game) -> tuple[int, ...]:
    """How many moves were legal at the start, and after each move of a game.

    >>> game = sf.Game(sf.SCORPION, deal=1)
    >>> step = game.play("5C 6C")
    >>> sf.legal_move_counts(game)
    (6, 6)
    """
    layouts = [checked_game(game).start, *(step.after for step in game.history)]
    return tuple(len(game.rules.legal_moves(layout)) for layout in layouts)
