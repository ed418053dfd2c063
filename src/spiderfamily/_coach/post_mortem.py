"""Where a game was lost."""

from __future__ import annotations

import attrs

from .._core.budget import Budget, Cancel, Progress, checked_budget
from .._core.display import Explained
from .._core.moves import Move
from .._core.pickling import PickledByName, public
from .._explain.move_words import say_briefly
from .._game.game import Game, checked_game
from .._solver.effort import scaled_states
from .._solver.result import Verdict
from .._solver.solving import solve_within

_FIRST_STATES = 10_000
_SEEING = "Seeing every card, hidden ones too, the solver"


@public()
@attrs.frozen(getstate_setstate=False)
class PostMortem(Explained, PickledByName):
    """The last winnable position of a game, as found by a solver that sees every card.

    >>> report = sf.post_mortem(sf.Game(sf.SCORPION, deal=1))
    >>> report.verdict.value, report.turn
    ('unsolvable', None)

    Attributes:
        verdict: The verdict on the game as it stands.
        turn: How many moves had been made at the last position found winnable.
            If `proved`, ``game.history[turn]`` is the step that lost. None if the
            game can still be won, or no position was found winnable.
        better: A move that kept the win there.
        proved: False if a limit left the explanation short of a proof.
        lost_by: How many moves had been made at the first position proved lost, or
            None. The move that lost is among ``game.history[turn:lost_by]``.
        explanation: All this as a sentence.
    """

    verdict: Verdict
    turn: int | None
    better: Move | None
    proved: bool
    explanation: str
    lost_by: int | None = attrs.field(default=None, kw_only=True)


def post_mortem(
    game: Game,
    *,
    time_limit: float | None = None,
    state_limit: int | None = None,
    progress: Progress | None = None,
    cancel: Cancel | None = None,
) -> PostMortem:
    """Find the move that lost a game, and one that would have kept the win.

    If a limit comes first, it gives a range of moves and blames none of them. The
    arguments are as for `solve`, but the limits are for all positions together, and
    the default is 10 seconds.

    >>> print(sf.post_mortem(sf.Game(sf.SCORPION, deal=1)))
    Seeing every card, hidden ones too, the solver proves that this game was lost from the start.
    """  # noqa: E501
    budget = checked_budget(time_limit, state_limit, progress, cancel, usual_seconds=10)
    search = _Search(checked_game(game), budget)
    search.narrow()
    return _report(game, search.won, search.lost, search.better)


class _Search:
    """Closes in on the turn from both sides, with ever longer searches.

    Every position before a winnable one is winnable, and every one after a lost one is
    lost, so halving finds each end of the range.
    """

    def __init__(self, game: Game, budget: Budget) -> None:
        self.rules, self.played = game.rules, [step.move for step in game.history]
        self.layouts = [game.start, *(step.after for step in game.history)]
        # The last turn that is proved winnable, and the first that is proved lost.
        self.won, self.lost = -1, len(self.layouts)
        self.better: Move | None = None
        self.budget, self.stopped = budget, False

    def narrow(self) -> None:
        each = scaled_states(self.rules, _FIRST_STATES)
        while self.lost - self.won > 1 and not self.stopped:
            undecided: set[int] = set()
            turn = self.lost - 1
            while self.won < turn < self.lost and not self.stopped:
                self._try(turn, each)
                undecided = {t for t in (*undecided, turn) if self.won < t < self.lost}
                low, high = self.won, min(undecided, default=self.lost)
                if high - low == 1:
                    low, high = max(undecided, default=self.won), self.lost
                turn = (low + high) // 2 if high - low > 1 else self.won
            each *= 4

    def _try(self, turn: int, states: int) -> None:
        budget = self.budget.part(min(states, self.budget.left))
        result = solve_within(self.rules, self.layouts[turn], budget)
        if result.verdict is Verdict.UNSOLVABLE:
            self.lost = turn
        elif result.verdict is Verdict.SOLVED:
            line = list(result.moves)
            while line[:1] == self.played[turn : turn + 1] != []:
                turn, line = turn + 1, line[1:]
            self.won, self.better = turn, next(iter(line), None)
        self.stopped = result.limit == "memory" or not self.budget.left


def _report(game: Game, won: int, lost: int, better: Move | None) -> PostMortem:
    history = game.history
    if won == len(history):
        text = f"{_SEEING} finds this game is not lost."
        return PostMortem(Verdict.SOLVED, None, None, True, text)
    is_lost, proved = lost <= len(history), lost - won == 1
    if lost == 0:
        finding = "proves that this game was lost from the start"
    elif proved and better:
        view = history[won].before.view()
        played, instead = (
            say_briefly(game.rules, view, m) for m in (history[won].move, better)
        )
        finding = (
            f"proves the game lost after move {lost} ({played}). "
            f"Another move there ({instead}) kept the win"
        )
    else:
        since = f"at least until move {won}" if won else "at the start"
        start = f"could be won {since}" if won >= 0 else "was never found winnable"
        end = f"proved lost by move {lost}" if is_lost else "not proved lost"
        finding = f"reached its limit, and blames no move: the game {start}, and is {end}"
    return PostMortem(
        Verdict.UNSOLVABLE if is_lost else Verdict.UNKNOWN,
        won if won >= 0 else None,
        better,
        proved,
        f"{_SEEING} {finding}.",
        lost_by=lost if is_lost else None,
    )
