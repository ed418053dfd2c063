"""What the page is told of a position, and what its gestures mean there."""

from __future__ import annotations

from typing import Any

import attrs

from .._coach.game_review import GameReview, ReviewedMove
from .._coach.hints import DEAD_END
from .._coach.shortcuts import best_target
from .._core.errors import InvalidArgumentError
from .._core.layout import View
from .._core.moves import Move, Transfer
from .._explain.deadlocks import find_deadlock
from .._game.game import Game
from .._game.scores import Scheme, score
from .._render.arrows import draw_arrows
from .._render.canvas import Canvas, Style
from .._render.places import places_of
from .._render.setting import Setting
from .._rules.ruleset import Ruleset, Status
from .._rules.supermoves import supermoves
from ..players._dead_ends import is_dead_end
from ._words import as_drawn

_MOST_MISTAKES = 6
_LEAST_HEIGHT = {"wide": 480, "narrow": 360}


def drawn(view: View, setting: Setting, style: Style, arrow: Move | None = None) -> Canvas:
    canvas = Canvas(view, setting, style)
    canvas.draw_table()
    draw_arrows(canvas, [arrow] if arrow else [])
    return canvas


def pictures_of(
    view: View, setting: Setting, style: Style, arrow: Move | None
) -> dict[str, Any]:
    """A wide and a narrow picture, for the page to choose from, with each pile's box."""
    pictures = {}
    for shape, height in _LEAST_HEIGHT.items():
        shaped = attrs.evolve(style, narrow=shape == "narrow", min_height=height)
        canvas = drawn(view, attrs.evolve(setting, caption=""), shaped, arrow)
        pictures[shape] = {
            "svg": canvas.on_felt(),
            "width": canvas.plan.width,
            "boxes": [
                {"slot": slot, **box._asdict()} for slot, box in canvas.boxes.items()
            ],
        }
    return pictures


def bare_outlook(game: Game) -> dict[str, Any]:
    """The part of an outlook that runs none of a ruleset's hooks."""
    return {
        "piles": [
            {
                "size": len(place.pile),
                "first": len(place.pile) - len(place.pile.face_up)
                if place.kind == "column"
                else len(place.pile) - 1,
            }
            for place in places_of(game.view)
        ],
        "moves": [],
        "won": False,
        "canFinish": False,
        "ending": None,
        "standing": "",
        "score": None,
    }


def outlook_of(game: Game, scheme: str | Scheme | None) -> dict[str, Any]:
    """What can be done, and how the game stands. ``first`` is the deepest card to lift."""
    rules, view, status = game.rules, game.view, game.status
    transfers = [move for move in game.legal_moves() if isinstance(move, Transfer)]
    ending = _ending(game)
    return bare_outlook(game) | {
        "moves": [
            [move.source, len(view.piles[move.source]) - move.count, move.target]
            for move in transfers + supermoves(rules, view)
        ],
        "won": status is Status.WON,
        "canFinish": status is Status.PLAYING and not view.hidden,
        "ending": ending,
        "score": score(game, scheme),
        "standing": str(find_deadlock(rules, view) or (ending or {}).get("text", "")),
    }


def _ending(game: Game) -> dict[str, str] | None:
    if game.status is Status.WON:
        return {"title": "You won!"}
    if game.status is Status.STUCK:
        return {"title": "No move is left."}
    if is_dead_end(game.rules, game.view):
        return {"title": "The game is lost.", "text": DEAD_END}
    return None


def chosen_move(game: Game, source: int, place: int, target: int | None) -> Transfer:
    """The move that a gesture asks for. With no target, the card goes to its best."""
    view = game.view
    if target is None:
        if best := best_target(game.rules, view, source, place, expand=True):
            return best
        raise InvalidArgumentError("that card has no move that would change anything")
    move = Transfer.from_place(view, source, place, target)
    if target in _homes(view) and game.rules.why_not(view, move):
        # Nobody should have to aim for the right home.
        others = [attrs.evolve(move, target=home) for home in _homes(view)]
        return next((m for m in others if not game.rules.why_not(view, m)), move)
    return move


def _homes(view: View) -> range:
    return range(len(view.piles) - len(view.homes), len(view.piles))


def report_of(review: GameReview, rules: Ruleset, style: Style) -> dict[str, Any]:
    def picture(turn: ReviewedMove, move: Move) -> str:
        setting = Setting(has_stock=bool(turn.view.waste), fanned=min(rules.stock_draw, 3))
        return drawn(turn.view, setting, style, move).on_felt()

    return {
        "summary": review._summary(),
        "chart": review._chart(),
        "mistakes": [
            {
                "text": as_drawn(rules, turn.explanation),
                "pictures": [picture(turn, move) for move in (turn.move, turn.best)],
            }
            for turn in review.mistakes[:_MOST_MISTAKES]
        ],
    }
