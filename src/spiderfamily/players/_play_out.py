"""The protocol for players, and the loop that runs one."""

from __future__ import annotations

from collections.abc import Set
from typing import Protocol

from .._core.checks import whole_number
from .._core.errors import InvalidArgumentError, quote
from .._core.layout import Layout, View
from .._core.moves import Move
from .._game.game import Game
from .._rules.arguments import takes_layout
from .._rules.policies import StockRule
from .._rules.ruleset import Ruleset, Status

MAX_MOVES = 1000
_MAX_WITH_DRAWS = 4000


class Player(Protocol):
    """Anything with a `choose` method.

    >>> class First:
    ...     def choose(self, rules, view, seen):
    ...         return rules.useful_moves(view)[0]
    >>> play_out(sf.SCORPION, sf.SCORPION.deal(1), First()).status
    <Status.STUCK: 'stuck'>
    """

    def choose(self, rules: Ruleset, view: View, seen: Set[View], /) -> Move | None:
        """Return a legal move, or None to give up.

        It is called only while there is a useful move. `seen` holds every view
        of this game so far, the present one included.
        """


def check_player(player: object) -> None:
    if isinstance(player, type) or not callable(getattr(player, "choose", None)):
        raise InvalidArgumentError(
            f"player: expected an instance with a choose method, not {quote(player)}"
        )


def move_limit(rules: Ruleset, max_moves: int | None) -> int:
    if max_moves is None:
        usual = _MAX_WITH_DRAWS if rules.stock_rule is StockRule.DRAW else MAX_MOVES
        return usual * max(1, len(rules.deck) // 52 - 1)
    return whole_number("max_moves", max_moves, 0)


@takes_layout
def play_out(
    rules: Ruleset, layout: Layout, player: Player, *, max_moves: int | None = None
) -> Game:
    """Let a player play until it wins, is stuck, gives up or has made `max_moves`.

    The default is 1,000 moves, or 4,000 where the stock is drawn, since each draw is one.
    Each deck past two adds as many again.

    >>> game = play_out(sf.SIMPLE_SIMON, sf.SIMPLE_SIMON.deal(1), SamplingPlayer())
    >>> game.status
    <Status.WON: 'won'>

    Raises:
        IllegalMoveError: If the player chooses an illegal move.
    """
    check_player(player)
    game = Game(rules, layout=layout)
    seen: dict[View, None] = {}  # its keys are a set that the player cannot change
    for _ in range(move_limit(rules, max_moves)):
        if game.status is not Status.PLAYING:
            break
        view = game.view
        seen[view] = None
        move = player.choose(rules, view, seen.keys())
        if move is None:
            break
        game.play(move)
    return game
