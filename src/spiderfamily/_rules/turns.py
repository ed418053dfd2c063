"""Plain moves as the turns that a player would take."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence

from .._core.errors import IllegalMoveError
from .._core.layout import Layout, View
from .._core.moves import Move, Transfer
from .arguments import takes_whole_position
from .lookahead import foresee
from .ruleset import Ruleset, illegal
from .safe_moves import is_safe, moves_home
from .supermoves import expand_move


@takes_whole_position
def to_turns(
    rules: Ruleset, position: View | Layout, moves: Iterable[Move]
) -> tuple[tuple[Move, ...], ...]:
    """Group moves into turns for `Game.take_turn`.

    A turn is one move, or the moves of a supermove, with the safe moves home that follow.
    A view will do, unless the moves depend on a hidden card.

    >>> game = sf.Game("freecell", 617)
    >>> turns = sf.to_turns(game, sf.solve(game).moves)
    >>> steps = [game.take_turn(turn) for turn in turns]
    >>> game.status.value, len(turns) < 0.6 * len(game.history)
    ('won', True)

    Raises:
        IllegalMoveError: If a move breaks a rule.
    """
    line, positions = list(moves), [position]
    for move in line:
        last = positions[-1]
        if isinstance(last, Layout):
            positions.append(rules.apply(last, move))
        elif reason := rules.why_not(last, move):
            raise illegal(reason, last, move)
        else:
            positions.append(foresee(rules, last, move)[0])
    turns, start = [], 0
    while start < len(line):
        end = start + gesture(rules, positions[start], line[start:])[1]
        while end < len(line) and _is_safe_home(rules, positions[end], line[end]):
            end += 1
        turns.append(tuple(line[start:end]))
        start = end
    return tuple(turns)


def _is_safe_home(rules: Ruleset, position: Layout | View, move: Move) -> bool:
    is_home = isinstance(move, Transfer) and move in moves_home(rules, position)
    return is_home and isinstance(move, Transfer) and is_safe(rules, position, move)


def gesture(
    rules: Ruleset, position: Layout | View, line: Sequence[Move]
) -> tuple[Move, int]:
    """The largest supermove that a line starts with, or its first move, and its length."""
    best, gains = (line[0], 1), [0] * len(position.piles)
    lowest = gains[:]
    for length, move in enumerate(line, 1):
        if not isinstance(move, Transfer) or not isinstance(line[0], Transfer):
            break
        gains[move.source] -= move.count
        gains[move.target] += move.count
        lowest[move.source] = min(lowest[move.source], gains[move.source])
        if sum(depth < 0 for depth in lowest) > 1:  # it has dug into a second pile
            break
        source = line[0].source
        changed = [pile for pile, gain in enumerate(gains) if gain and pile != source]
        if length > 2 and len(changed) == 1 and gains[source] == lowest[source]:
            whole = Transfer(source, changed[0], -gains[source])
            if _has_same_end(rules, position.view(), whole, line[:length]):
                best = whole, length
    return best


def _has_same_end(
    rules: Ruleset, view: View, whole: Transfer, line: Sequence[Move]
) -> bool:
    def end_of(moves: Sequence[Move]) -> View:
        return functools.reduce(lambda now, move: foresee(rules, now, move)[0], moves, view)

    try:
        return end_of(expand_move(rules, view, whole)) == end_of(line)
    except IllegalMoveError:
        return False
