"""Where a game was lost."""

from __future__ import annotations

import attrs

from .._display import Explained
from .._game import Game
from .._moves import Move
from .._notation.moves import format_move
from .._solver.api import solve
from .._solver.result import SolveResult, Verdict

_SEEING = "Seeing every card, hidden ones too, the solver"


@attrs.frozen
class PostMortem(Explained):
    """The last winnable position of a game, as found by a solver that sees every card.

    >>> report = sf.post_mortem(sf.Game(sf.SCORPION, deal=1))
    >>> report.verdict.value, report.turn
    ('unsolvable', None)

    Attributes:
        verdict: The verdict on the game as it stands.
        turn: How many moves had been made at the last position found winnable,
            so that ``game.history[turn]`` is the step that left it. None if the
            game can still be won, or no position was found winnable.
        better: A move that kept the win there.
        proved: False if a limit left the explanation short of a proof.
        explanation: All this as a sentence.
    """

    verdict: Verdict
    turn: int | None
    better: Move | None
    proved: bool
    explanation: str


def post_mortem(
    game: Game, *, time_limit: float | None = None, state_limit: int | None = None
) -> PostMortem:
    """Find the move that lost a game, and one that would have kept the win.

    The limits are those of `solve`, for each of the few positions tried.

    >>> print(sf.post_mortem(sf.Game(sf.SCORPION, deal=1)))
    Seeing every card, hidden ones too, the solver proves that this game was lost from the start.
    """  # noqa: E501
    rules, history = game.rules, game.history
    layouts = [game.start, *(step.after for step in history)]

    def solve_at(turn: int) -> SolveResult:
        return solve(rules, layouts[turn], time_limit=time_limit, state_limit=state_limit)

    verdict = first_unwon = solve_at(len(history)).verdict
    if verdict is Verdict.SOLVED:
        return PostMortem(
            verdict, None, None, True, f"{_SEEING} finds this game is not lost."
        )
    # Every position before a winnable one is winnable, so halving finds the last.
    won, unwon, better = -1, len(history), None
    while unwon - won > 1:
        middle = (won + unwon) // 2
        result = solve_at(middle)
        if result.verdict is Verdict.SOLVED:
            won, better = middle, result.moves[0]
        else:
            unwon, first_unwon = middle, result.verdict
    proved = first_unwon is Verdict.UNSOLVABLE
    if better is None:
        finding = (
            "proves that this game was lost from the start"
            if proved
            else "found no win from the start within its limits"
        )
        return PostMortem(verdict, None, None, proved, f"{_SEEING} {finding}.")
    played, instead = (
        format_move(rules, layouts[won], m) for m in (history[won].move, better)
    )
    finding = "proves the game lost" if proved else "found no win within its limits"
    text = f"{_SEEING} {finding} after move {won + 1}, {played}. {instead} kept the win."
    return PostMortem(verdict, won, better, proved, text)
