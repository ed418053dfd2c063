"""A game that is dealt and played somewhere else, followed move by move."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from .._boards.board_text import read_board
from .._boards.deck_check import check_board, settled, spare_cards
from .._boards.slots import Board, board_as_text, board_from_text
from .._core.budget import Budget
from .._core.cards import Card
from .._core.display import Printed
from .._core.errors import (
    HistoryError,
    IllegalMoveError,
    InvalidArgumentError,
    InvalidLayoutError,
    quote,
)
from .._core.files import StrPath
from .._core.layout import Layout, View
from .._core.moves import Move
from .._core.pickling import public
from .._core.text_table import draw_table
from .._core.words import counted
from .._game.game import Game
from .._rules.arguments import AnyRules, is_in_play, to_rules
from .._rules.hidden_cards import hidden_places
from .._rules.interface import in_suits_of, tables_of
from .._rules.lookahead import foresee
from .._rules.move_text import parse_action
from .._rules.ruleset import Ruleset, Status
from .._rules.supermoves import plain_moves
from .._solver.result import Verdict
from .._solver.solving import solve
from ..players._plan_keeper import PlanKeeper
from ..players._planner.decision import Plan
from .hints import Hint, as_lost, hint_from, hint_knowing
from .opening import blank_deal, with_base_at_home
from .tracking import Faces, Place, Tracked
from .typed_cards import check_possible, read_cards

_SECONDS = 10.0


@attrs.frozen
class _State:
    """All that a coach knows. A change makes a new one, so a refusal changes nothing.

    Attributes:
        told: Each card's face, if the player has given it.
        faces: The same, with the last card filled in once it can be inferred.
        positions: The start and the position after each move, as far as the first
            that has untold cards.
    """

    rules: Ruleset
    told: Faces
    faces: Faces
    moves: tuple[Move, ...]
    positions: tuple[Tracked, ...]


@public()
class Coach(Printed):
    """Follows a game that was dealt elsewhere, such as on a phone.

    Play each move here too, and `tell` the cards that it shows. The coach never
    forgets a card, so after `undo` its hints know what lies face down.

    A *place* is a pair: an index into ``view.piles``, or -1 for the stock, and a
    count from the pile's most buried card, or from the stock's next.

    >>> phone = sf.Game(sf.SCORPION, deal=1)
    >>> coach = sf.Coach(sf.SCORPION, phone.view)
    >>> coach.play("deal")
    ((0, 7), (1, 7), (2, 7))
    >>> coach.tell("9C 2H 6H")
    ()
    >>> coach.undo()
    DealStock()
    >>> coach.known[-1, 0]
    Card.parse('9C')

    Args:
        rules: The game.
        board: The position, as a view, a layout or text for `parse_view`. Hidden
            cards that are known are written ``<7H>``. With no board the game is
            at its deal, and the face-up cards are `needed`.
        face_down: With no board, how many cards each column hides, if the other
            program shares them out in its own way.
    """

    def __init__(
        self,
        rules: AnyRules,
        board: View | Layout | str | None = None,
        *,
        face_down: Iterable[int] | None = None,
    ) -> None:
        if board is None and is_in_play(rules):
            board = rules.view
        rules = to_rules(rules)
        if board is None:
            start = blank_deal(rules, face_down)
        elif face_down is not None:
            raise InvalidArgumentError("give a board or face_down, not both")
        elif isinstance(board, View | Layout):
            check_board(rules, start := Board.of(board))
        else:
            start = read_board(board, rules)
        self._begin(rules, start)

    def _begin(self, rules: Ruleset, start: Board, moves: tuple[Move, ...] = ()) -> None:
        self._rules = rules
        self._state = self._replay(start.cards, moves, (Tracked.start(start),))
        self._plans = PlanKeeper()

    @property
    def rules(self) -> Ruleset:
        """The rules being played, in the suits that were told."""
        return self._state.rules

    @property
    def view(self) -> View:
        """What the player sees now. Cards that are `needed` are drawn face down."""
        return self._state.positions[-1].view

    @property
    def needed(self) -> tuple[Place, ...]:
        """The places of the cards to `tell` before play goes on, from the left."""
        return tuple(self._state.positions[-1].untold(self._state.faces))

    @property
    def known(self) -> dict[Place, Card]:
        """The hidden cards that have been learnt, by place."""
        faces, unseen = self._state.faces, set(hidden_places(self.view))
        return {
            place: card
            for place, number, hidden in self._state.positions[-1].places()
            if hidden and (card := faces[number]) and place in unseen
        }

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves played and not undone. A supermove is one of them."""
        return self._state.moves

    @property
    def status(self) -> Status:
        """Whether the game is won, stuck or still being played."""
        return Status.PLAYING if self.needed else self.rules.status(self.view)

    def play(self, move: Move | str) -> tuple[Place, ...]:
        """Make a move, given as a value or as text, and return what is now `needed`.

        It may be a supermove, as for `expand_move`. A refused move changes nothing.

        Raises:
            IllegalMoveError: If the move breaks a rule, or cards are still needed.
            ParseError: If the text is not a move, or fits several.
        """
        self._check_told("make a move", IllegalMoveError)
        state = self._state
        if isinstance(move, str):
            move = parse_action(self.rules, self.view, move)
        after = state.positions[-1].after(self.rules, move, state.faces)
        self._state = attrs.evolve(
            state, moves=(*state.moves, move), positions=(*state.positions, after)
        )
        return self.needed

    def tell(self, cards: str | Card | Iterable[Card | str]) -> tuple[Place, ...]:
        """Name the first of the cards that are `needed`, or all, and return the rest.

        More may then be needed, as when a dealt card finishes a run. In a game of
        one suit, ranks are enough. A refusal changes nothing.

        Raises:
            InvalidLayoutError: Naming a card that the deck cannot hold.
            InvalidArgumentError: If there are more cards than are needed.
        """
        state, new = self._state, read_cards(self.rules, cards)
        untold = list(state.positions[-1].untold(state.faces).values())
        if len(new) > len(untold):
            raise InvalidArgumentError(
                f"that is {counted(len(new), 'card')}, but "
                + (f"only {len(untold)} turned up" if untold else "none has turned up")
            )
        told = self._with(dict(zip(untold, new, strict=False)))
        kept = state.positions[:-1] if untold else state.positions
        self._state = self._replay(told, state.moves, kept or state.positions)
        return self.needed

    def correct(self, cards: Mapping[Place, Card | str]) -> None:
        """Put cards right that were mistyped, or name hidden ones ahead of time.

        Two cards that were mixed up are corrected in one call. The moves are
        checked again. A refusal changes nothing.

        >>> coach = sf.Coach(sf.SCORPION, sf.SCORPION.deal(1).view())
        >>> coach.correct({(0, 6): "9C", (-1, 0): "8D"})
        >>> print(coach.view.tableau[0])
        ## ## ## AS 4H TH 9C

        Raises:
            InvalidLayoutError: Naming a card that the deck cannot hold.
            IllegalMoveError: Naming a move that could then not have been made.
        """
        state = self._state
        numbers = {place: number for place, number, _ in state.positions[-1].places()}
        changes = {}
        for place, name in cards.items():
            if place not in numbers:
                raise InvalidArgumentError(f"no card lies at {quote(place)}")
            if len(found := read_cards(self.rules, [name])) != 1:
                raise InvalidArgumentError(f"{quote(name)} is not one card")
            changes[numbers[place]] = found[0]
        told = self._with(changes)
        check_board(
            self._rules, with_base_at_home(self._rules, state.positions[0].board(told))
        )
        self._state = self._replay(told, state.moves, state.positions[:1])

    def undo(self) -> Move:
        """Take back the last move and return it. The cards that it showed stay known.

        Raises:
            HistoryError: If no move has been made.
        """
        state = self._state
        if not state.moves:
            raise HistoryError("there is no move to undo")
        self._state = attrs.evolve(
            state, moves=state.moves[:-1], positions=state.positions[: len(state.moves)]
        )
        return state.moves[-1]

    def hint(
        self,
        *,
        choices: int = 1,
        time_limit: float | None = None,
        network: StrPath | None = None,
    ) -> Hint | None:
        """Suggest a move, using every card that is known.

        Once all are known the hints follow a solution, which is their `plan`, or
        say that there is none.

        Args:
            choices: As for `hint`. A hint that follows a solution has no others.
            time_limit: The most seconds to spend on that solution, by default 10.
            network: As for `hint`.

        Returns:
            A hint, or None when no move leads anywhere new.

        Raises:
            InvalidArgumentError: If cards are still needed.
        """
        self._check_told("get a hint", InvalidArgumentError)
        state, board, view = self._state, self._board(), self.view
        lost = False
        if None not in board.cards:
            layout, question = board.layout(), tuple(state.faces)
            if not self._plans.rest_from(view, question):
                result = solve(
                    self.rules,
                    layout,
                    time_limit=_SECONDS if time_limit is None else time_limit,
                )
                lost = result.verdict is Verdict.UNSOLVABLE
                if result.moves:
                    self._plans.keep(
                        self.rules, layout, question, Plan(result.moves, wins=True)
                    )
            if win := self._plans.rest_from(view, question):
                return hint_from(self.rules, layout, win, 1.0)
        seen = [position.view for position in state.positions[:-1]]
        found = hint_knowing(
            self.known,
            self.rules,
            view,
            seen,
            choices,
            None,
            Budget(),
            self._plans,
            network,
        )
        return as_lost(found) if found and lost else found

    def to_game(self) -> Game:
        """The same game as a `Game`, for `solve` or `post_mortem`.

        Raises:
            InvalidLayoutError: While any card is unknown.
        """
        state = self._state
        if unknown := list(state.faces).count(None):
            raise InvalidLayoutError(
                f"{unknown} cards are still unknown, and every card is needed"
            )
        game = Game(self.rules, layout=state.positions[0].board(state.faces).layout())
        for move in state.moves:
            game.take_turn(move)
        return game

    def _views(self) -> tuple[list[View], list[Move]]:
        """The views from the start, and the plain moves between them."""
        state, views, moves = self._state, list[View](), list[Move]()
        for position, move in zip(state.positions[:-1], state.moves, strict=False):
            view = position.board(state.faces).view()
            for plain in plain_moves(self.rules, view, move):
                views.append(view)
                moves.append(plain)
                view, _ = foresee(self.rules, view, plain)
        return [*views, self.view], moves

    def _board(self) -> Board:
        return self._state.positions[-1].board(self._state.faces)

    def _start(self) -> Board:
        """The first position, with every card that has been told since."""
        return self._state.positions[0].board(self._state.told)

    def _check_told(self, action: str, error: type[Exception]) -> None:
        if needed := self.needed:
            raise error(
                f"cannot {action} yet: name the {counted(len(needed), 'card')} "
                "that turned up first"
            )

    def _with(self, changes: dict[int, Card]) -> Faces:
        told = [None if n in changes else card for n, card in enumerate(self._state.told)]
        check_possible(self._rules, told, changes.values())
        return [changes.get(number, card) for number, card in enumerate(told)]

    def _replay(
        self, told: Faces, moves: tuple[Move, ...], sure: tuple[Tracked, ...]
    ) -> _State:
        """Play on from the positions that are `sure`, until a card is needed."""
        spare = spare_cards(self._rules, told)
        faces = [card or spare[0] for card in told] if len(set(spare)) == 1 else told
        rules = in_suits_of(self._rules, filter(None, told))
        positions = list(sure)
        if len(sure) == 1:
            start = sure[0].board(told)
            if (moved := with_base_at_home(rules, start)) != start:
                return self._replay(moved.cards, moves, (Tracked.start(moved),))
            if (tidy := settled(rules, start)) != start:
                return self._replay(tidy.cards, moves, (Tracked.start(tidy),))
            positions = [Tracked.start(sure[0].board(faces))]
        while len(positions) <= len(moves) and not positions[-1].untold(faces):
            move = moves[len(positions) - 1]
            try:
                positions.append(positions[-1].after(rules, move, faces))
            except IllegalMoveError as error:
                raise IllegalMoveError(
                    f"with these cards, move {len(positions)} of {len(moves)} "
                    f"({move}) is illegal: {error}"
                ) from None
        return _State(rules, told, faces, moves, tuple(positions))

    def __getstate__(self) -> dict[str, Any]:
        return {
            "_rules": self._rules,
            "start": board_as_text(self._start()),
            "moves": self.moves,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if old := state.get("_state"):  # as release 0.2 pickled it
            self._begin(state["_rules"], old.positions[0].board(old.told), old.moves)
        else:
            self._begin(state["_rules"], board_from_text(state["start"]), state["moves"])

    def __copy__(self) -> Coach:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Coach):
            return NotImplemented
        mine, theirs = ((c.rules, c._start(), c.moves) for c in (self, other))
        return mine == theirs

    def __str__(self) -> str:
        table = draw_table(self.view, runs=tables_of(self.rules).run_count)
        return f"{table}\n\n{status_line(self)}"

    def _repr_svg_(self) -> str:
        return self.view._repr_svg_()

    def __repr__(self) -> str:
        return f"<Coach: {status_line(self)}>"


def status_line(coach: Coach) -> str:
    """The game's name, the moves made, and how much is known."""
    if needed := coach.needed:
        outlook = f"{counted(len(needed), 'card')} to tell"
    elif coach.status is not Status.PLAYING:
        outlook = "won" if coach.status is Status.WON else "no move is left"
    elif unknown := coach.view.hidden - len(coach.known):
        outlook = f"{unknown} of {coach.view.hidden} hidden cards unknown"
    else:
        outlook = "every card is known"
    return f"{coach.rules.name} | {counted(len(coach.moves), 'move')} made | {outlook}"
