"""What must hold in every position. Each check returns its complaint, or None."""

from __future__ import annotations

import pickle
from collections import Counter
from collections.abc import Callable

import attrs

from .._core.errors import IllegalMoveError
from .._core.layout import Layout
from .._core.moves import DEAL, Move, Transfer
from .._game.game import Game
from .._rules.hidden_cards import fill_in, shown_stock
from .._rules.interface import checked_progress, hooks_of, tables_of
from .._rules.move_text import format_move, parse_move
from .._rules.movegen import list_moves
from .._rules.proofs import proofs_for
from .._rules.ruleset import Status
from .._saves.documents import dumps, loads

Check = Callable[[Game], str | None]


def repeatable(game: Game) -> str | None:
    rules, layout = game.rules, game.layout
    if game.deal_number and not game.can_undo and rules.deal(game.deal_number) != layout:
        return "the same number dealt other cards"
    answers = {(rules.legal_moves(layout), rules.status(layout)) for _ in range(3)}
    if len(answers) > 1:
        return "asking twice gave two answers; does a hook keep state or use chance?"
    return None


def whole_deck(game: Game) -> str | None:
    game.rules.validate(game.layout)
    return None


def no_peeking(game: Game) -> str | None:
    rules, layout = game.rules, game.layout
    for other in (_with_hidden_cards_moved(layout), layout.view()):
        if rules.legal_moves(other) != rules.legal_moves(layout):
            return "the legal moves depend on hidden cards"
        if rules.status(other) != rules.status(layout):
            return "the status depends on hidden cards"
    return None


def listed_moves_apply(game: Game) -> str | None:
    rules, layout = game.rules, game.layout
    legal = rules.legal_moves(layout)
    if len(set(legal)) < len(legal):
        return "legal_moves lists a move twice"
    for move in dict.fromkeys(
        [*legal, *list_moves(tables_of(rules), layout), *_probes(game)]
    ):
        try:
            rules.apply(layout, move)
        except IllegalMoveError:
            accepted = False
        else:
            accepted = True
        if accepted != (move in legal) or accepted != (rules.why_not(layout, move) is None):
            return (
                f"legal_moves, why_not and apply disagree about {move}; "
                "override forbids or extra_moves rather than one of them"
            )
    return None


def status_fits(game: Game) -> str | None:
    rules, layout = game.rules, game.layout
    useful = rules.useful_moves(layout)
    if not set(useful) <= set(rules.legal_moves(layout)):
        return "a useful move is not legal"
    unwon = Status.PLAYING if useful else Status.STUCK
    expected = Status.WON if rules.is_won(layout.view()) else unwon
    if game.status is not expected:
        return f"the status is {game.status.name}, not {expected.name}; override is_won"
    return None


def pile_order(game: Game) -> str | None:
    rules, layout = game.rules, game.layout
    if not (hooks_of(rules) and "symmetry" in proofs_for(rules)):
        return None
    columns, cells = layout.tableau, layout.cells
    moved = attrs.evolve(layout, tableau=columns[1:] + columns[:1], cells=cells[::-1])

    def answers(position: Layout) -> object:
        piles = position.piles
        return rules.is_won(position.view()), Counter(
            (piles[m.source], piles[m.target], m.count) if isinstance(m, Transfer) else m
            for m in rules.legal_moves(position)
        )

    if answers(moved) != answers(layout):
        return "a hook tells piles apart by their order, although ignores_pile_order is set"
    return None


def progress_fits(game: Game) -> str | None:
    checked_progress(game.rules, game.view)
    return None


def steps_reverse(game: Game) -> str | None:
    for step in game.history[-1:]:
        if step.after != game.rules.apply(step.before, step.move):
            return f"step and apply give different layouts for {step.move}"
        if step.undo() != step.before:
            return f"reversing the events of {step.move} does not give the layout before"
    return None


def moves_as_text(game: Game) -> str | None:
    rules, layout = game.rules, game.layout
    for move in rules.legal_moves(layout):
        for text in (str(move), format_move(rules, layout, move)):
            if parse_move(rules, layout, text) != move:
                return f"{text!r} does not parse back to {move}"
    return None


def saves(game: Game) -> str | None:
    if loads(dumps(game), rules=game.rules) != game:
        return "the game is not the same after a save and a load"
    return None


def pickles(game: Game) -> str | None:
    rules = game.rules
    try:
        pickle.dumps(type(rules))
    except (pickle.PicklingError, AttributeError):
        return None  # a local class, which pickle cannot name whatever its rules
    if pickle.loads(pickle.dumps(rules)) != rules:
        return "the ruleset is not the same after pickling"
    return None


EACH_POSITION: tuple[Check, ...] = (
    repeatable,
    whole_deck,
    no_peeking,
    listed_moves_apply,
    status_fits,
    pile_order,
    progress_fits,
    steps_reverse,
    moves_as_text,
)
EACH_GAME: tuple[Check, ...] = (saves, pickles)


def _with_hidden_cards_moved(layout: Layout) -> Layout:
    hidden = [card for pile in layout.piles for card in pile.face_down]
    hidden += [
        c for c, seen in zip(layout.stock, shown_stock(layout), strict=True) if not seen
    ]
    return fill_in(layout.view(), hidden[1:] + hidden[:1])


def _probes(game: Game) -> list[Move]:
    """Mostly illegal moves, from another pile at each turn."""
    piles = game.layout.piles
    source = len(game.history) % len(piles)
    counts = {0, 1, 2, len(piles[source].face_up) + 1}
    targets = range(-1, len(piles) + 1)
    return [DEAL, *(Transfer(source, to, count) for to in targets for count in counts)]
