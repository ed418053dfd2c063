"""Moves home that cannot lose a game that could be won.

This is the solver's own rule: _kernel/proofs/safe_moves.pxd has the argument.
"""

from __future__ import annotations

from .._core.cards import ALL_CARDS, cards_in
from .._core.layout import Layout, View, waste_of
from .._core.moves import Transfer
from .arguments import takes_view
from .draws import draws_freely
from .interface import tables_of
from .lookahead import foresee
from .policies import StockRule
from .proofs import proofs_for
from .rotation import Rotation
from .ruleset import Ruleset
from .tables import Tables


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
    if rules.homes and rules.homes.base:
        rotation = Rotation.of(rules, position)
        rules, position = rotation.rules(rules), rotation.position(position.view())
    tables = tables_of(rules)
    if "safe_moves" not in proofs_for(rules) or _disturbs_stock(tables, position, move):
        return False
    away = _cards_away(tables, position)
    card, takes_back = position.piles[move.source].face_up[-1], tables.rows[-1].gives
    todo, gathered = card._bit, 0
    while todo:
        other = ALL_CARDS[todo.bit_length() - 1]
        before = other._bit >> 1 if other.rank > tables.deck.lowest else 0
        gathered |= other._bit
        if away & other._bit:
            carries = tables.lift is None or any(
                tables.lift[c._index] & other._bit for c in cards_in(away)
            )
            if away & before or (other != card and carries):
                return False
        todo |= tables.takes[other._index]
        todo = (todo | before if takes_back else todo & away) & ~gathered
    return True


def _cards_away(tables: Tables, position: Layout | View) -> int:
    """The cards of which some copy is not at home."""
    away = 0
    heights = map(len, position.homes)
    for row in tables.rows_of("home"):
        away |= (row.empty << tables.deck.ranks) - (row.empty << next(heights, 0))
    return away


def _disturbs_stock(tables: Tables, position: Layout | View, move: Transfer) -> bool:
    turns = position.redeals + 1 != tables.passes
    if not (position.stock_size or turns):
        return False
    if draws_freely(tables):
        return turns and tables.stock_draw > 1 and move.source == waste_of(position)
    lifts_only_built = tables.lift is not None and not any(
        lift & ~build for lift, build in zip(tables.lift, tables.build, strict=True)
    )
    is_plain = tables.stock_rule is StockRule.ALLOW and not tables.stock_last
    return not (is_plain and lifts_only_built) or tables.reserve_fills


def next_safe_move(rules: Ruleset, position: Layout | View) -> Transfer | None:
    return next(
        (m for m in moves_home(rules, position) if is_safe(rules, position, m)), None
    )


@takes_view
def safe_moves(rules: Ruleset, view: View | Layout) -> tuple[Transfer, ...]:
    """Moves home, in order, that cannot lose a game that could be won.

    It uses only the view, so a card that they turn up is left for the next call. There
    are none under hooks, or where no proof covers the rules.

    >>> game = sf.Game("freecell", 1)
    >>> steps = game.play("3D cell"), game.play("2C cell")
    >>> print(*sf.safe_moves(game))
    f>m:1 f>n:1 j>m:1
    """
    view, moves = view.view(), []
    while move := next_safe_move(rules, view):
        moves.append(move)
        view, _ = foresee(rules, view, move)
    return tuple(moves)
