"""Moves as a player would say them."""

from __future__ import annotations

from .._core.layout import View, kind_of, pile_name
from .._core.moves import Move, Transfer
from .._core.words import counted
from .._rules.ruleset import Ruleset


def say_move(rules: Ruleset, view: View, move: Move) -> str:
    """Such as "move 7H from column a onto 8S in column c", for a legal move."""
    if not isinstance(move, Transfer):
        if not view.waste:
            return "deal from the stock"
        return "draw from the stock" if view.stock_size else "turn the waste over"
    cards = view.piles[move.source].face_up[-move.count :]
    riders = "the card" if move.count == 2 else f"the {counted(move.count - 1, 'card')}"
    what = f"{cards[0]}, with {riders} on it," if move.count > 1 else str(cards[0])
    target, under = pile_name(view, move.target), view.piles[move.target].face_up
    match kind_of(view, move.target):
        case "column":
            where = f"onto {under[-1]} in {target}" if under else f"into empty {target}"
        case "cell":
            where = f"into {target}"
        case _:
            where = f"to {target}"
    return f"move {what} from {pile_name(view, move.source)} {where}"


def say_briefly(rules: Ruleset, view: View, move: Move) -> str:
    """Such as "7H onto 8S", for a later move of a plan."""
    if not isinstance(move, Transfer):
        return say_move(rules, view, move)
    card, under = (
        view.piles[move.source].face_up[-move.count],
        view.piles[move.target].face_up,
    )
    kind = kind_of(view, move.target)
    if kind == "column":
        return f"{card} onto {under[-1]}" if under else f"{card} into an empty column"
    return f"{card} " + {"cell": "into a cell", "waste": "onto the waste"}.get(kind, kind)


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."
