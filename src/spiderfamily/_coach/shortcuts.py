"""What a solitaire app does for its player: tap to move, and finishing the game."""

from __future__ import annotations

from .._core.checks import whole_number
from .._core.layout import Layout, View, kind_of, waste_of
from .._core.moves import DEAL, Move, Transfer
from .._rules.arguments import takes_view
from .._rules.draws import cards_to_draw, draws_freely
from .._rules.interface import hooks_of, tables_of
from .._rules.lookahead import foresee
from .._rules.movegen import accepted
from .._rules.ruleset import Ruleset
from .._rules.safe_moves import is_safe, moves_home
from .._rules.supermoves import supermoves
from .._rules.tables import linked_length

_MOST_MOVES = 1000


@takes_view
def best_target(
    rules: Ruleset, view: View | Layout, source: int, place: int, *, expand: bool = False
) -> Transfer | None:
    """The move that a tap on a card should make, or None if the card has no move.

    It prefers a home if that is safe, then the longest run that the card joins, any other
    card that it builds on, a home, an empty column, and last a cell.

    >>> print(sf.best_target(sf.SIMPLE_SIMON, sf.parse_layout("a: 7H\\nb: 8S\\nc: 8H"), 0, 0))
    a>c:1

    Args:
        rules: The game.
        view: What the player sees.
        source: The pile that was tapped.
        place: The card's place in it, from 0 at the most buried.
        expand: Also consider moves that `expand_move` must carry out.
    """  # noqa: E501
    view, tables = view.view(), tables_of(rules)
    count = Transfer.from_place(view, source, whole_number("place", place, 0), source).count
    moves = [
        move
        for move in (
            *rules.useful_moves(view),
            *(supermoves(rules, view) if expand else ()),
        )
        if isinstance(move, Transfer) and (move.source, move.count) == (source, count)
    ]

    def merit(move: Transfer) -> tuple[int, int]:
        kind, under = kind_of(view, move.target), view.piles[move.target].face_up
        if kind == "waste":
            return 5, 0
        if kind != "column":
            if not kind == "home" != kind_of(view, source):
                return 0, 0
            return (5 if is_safe(rules, view, move) else 2), 0
        if not under:
            return 1, 0
        if tables.joins(view.piles[source].face_up[-count], under[-1]):
            return 4, linked_length(tables.joining, under)
        return 3, -linked_length(tables.joining, under)  # spoil the shortest run

    return max(moves, key=merit, default=None)


@takes_view
def auto_finish(
    rules: Ruleset, view: View | Layout, *, state_limit: int | None = None
) -> tuple[Move, ...] | None:
    """The moves that finish a game that needs no more thought. `solve` does the rest.

    That is when nothing is hidden, and it is won just by sending cards home, joining
    runs, and turning a waste that may be gone through again.

    >>> layout = sf.parse_layout("a: KS QS JS TS 9S 8S\\nb: 7S 6S 5S 4S\\nc: 3S 2S AS")
    >>> print(*sf.auto_finish("simple-simon", layout))
    b>a:4 c>a:3
    >>> print(sf.auto_finish(sf.Game("freecell", 1)))
    None

    Returns:
        The moves, which are none if the game is won. None proves nothing. There are at
        most `state_limit` of them, by default 1,000.
    """
    view, moves = view.view(), list[Move]()
    most = (
        _MOST_MOVES if state_limit is None else whole_number("state_limit", state_limit, 1)
    )
    while not rules.is_won(view):
        move = None if view.hidden else _obvious_move(rules, view)
        line = [move] if move else [] if view.hidden else _draws_to_go_home(rules, view)
        if not line or len(moves := moves + line) > most:
            return None
        for move in line:
            view, _ = foresee(rules, view, move)
    return tuple(moves)


def _draws_to_go_home(rules: Ruleset, view: View) -> list[Move]:
    tables = tables_of(rules)
    if not (draws_freely(tables) and view.waste) or tables.passes or hooks_of(rules):
        return []
    rows = tables.rows_for(view, len(view.piles))[waste_of(view) + 1 :]
    wanted = list(map(accepted, rows, view.homes))
    for draws, card in cards_to_draw(tables, view):
        if card and any(mask & card._bit for mask in wanted):
            return [DEAL] * draws
    return []


def _obvious_move(rules: Ruleset, view: View) -> Move | None:
    """A move home, or else one that joins the head of a run to a tidy column."""
    if going := moves_home(rules, view):
        return min(going, key=lambda move: view.piles[move.source].face_up[-1].rank)
    tables = tables_of(rules)
    joins = []
    for move in rules.legal_moves(view) if tables.has_runs else ():
        if isinstance(move, Transfer) and move.target < len(view.tableau):
            cards, onto = view.piles[move.source].face_up, view.piles[move.target].face_up
            card, left = cards[-move.count], cards[: -move.count]
            is_run = linked_length(tables.finish, cards) >= move.count
            is_loose = not (left and tables.completes_on(card, left[-1]))
            if is_run and is_loose and onto and tables.completes_on(card, onto[-1]):
                joins.append((-card.rank, move.source, move))
    return min(joins, key=lambda join: join[:2])[2] if joins else None
