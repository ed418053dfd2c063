"""A game in progress."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise
from typing import Any, cast

from .._core.cards import cards_in
from .._core.deals import Deal, deal_number, random_deal
from .._core.display import Pictured
from .._core.errors import HistoryError, InvalidArgumentError
from .._core.events import Step
from .._core.layout import Layout, View, kind_of, visible_cards
from .._core.moves import Move, Transfer
from .._core.pickling import public
from .._core.text_table import draw_table
from .._core.words import counted
from .._render.setting import Setting
from .._rules.arguments import to_rules
from .._rules.interface import checked_layout, in_suits_of, tables_of
from .._rules.move_text import parse_action, parse_move
from .._rules.movegen import can_turn_waste
from .._rules.ruleset import Ruleset, Status
from .._rules.safe_moves import next_safe_move
from .._rules.supermoves import plain_moves


@public()
class Game(Pictured):
    """A game with its history: the one mutable thing in the library.

    Start from a deal number or from a layout, which is validated and settled.
    With neither, the game picks a number and keeps it in `deal_number`.

    >>> game = sf.Game("scorpion", 1)
    >>> print(game.play("7D 8D"))
    moved 7D 8C from e to a
    >>> game.undo().move, game.layout == game.start
    (Transfer(source=4, target=0, count=2), True)
    """

    def __init__(
        self,
        rules: Ruleset | str,
        deal: int | str | Layout | None = None,
        *,
        layout: Layout | None = None,
    ) -> None:
        self._rules = rules = to_rules(rules)
        self._deal_number: Deal | None = None
        if deal is not None and layout is not None:
            raise InvalidArgumentError("give a deal number or a layout, not both")
        start = deal if layout is None else layout
        if layout is not None or isinstance(start, Layout | View):
            self._start = checked_layout(rules, cast(Layout, start))
            self._rules = in_suits_of(rules, visible_cards(self._start))
        else:
            self._deal_number = random_deal() if start is None else deal_number(start)
            self._start = rules.deal(self._deal_number)
        self._done: list[Step] = []
        self._undone: list[Step] = []  # the next step to redo is last
        self._joined: set[int] = set()  # the steps that go on a turn, counted from 0
        self._undos = 0

    @property
    def rules(self) -> Ruleset:
        """The rules being played."""
        return self._rules

    @property
    def deal_number(self) -> int | str | None:
        """The number of the deal, or None for a game started from a layout.

        For one of Microsoft's deals from 32000 up, it is text such as ``"ms495505"``.
        """
        return self._deal_number

    @property
    def start(self) -> Layout:
        """The layout before the first move."""
        return self._start

    @property
    def layout(self) -> Layout:
        """The layout now, face-down cards included."""
        return self._done[-1].after if self._done else self._start

    @property
    def view(self) -> View:
        """What the player sees now."""
        return self.layout.view()

    @property
    def status(self) -> Status:
        """Whether the game is won, stuck or still being played."""
        return self._rules.status(self.layout)

    @property
    def history(self) -> tuple[Step, ...]:
        """The steps played and not undone, oldest first."""
        return tuple(self._done)

    @property
    def turns(self) -> tuple[tuple[Step, ...], ...]:
        """The `history`, with the steps of each turn together."""
        starts = [n for n in range(len(self._done)) if n not in self._joined]
        return tuple(
            tuple(self._done[a:b]) for a, b in pairwise([*starts, len(self._done)])
        )

    @property
    def undos(self) -> int:
        """How often a move or a turn has been taken back, which some scores count."""
        return self._undos

    @property
    def can_undo(self) -> bool:
        """Whether there is a move to take back."""
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        """Whether there is an undone move to play again."""
        return bool(self._undone)

    def legal_moves(self) -> tuple[Move, ...]:
        """The moves open now, in the order of `Ruleset.legal_moves`."""
        return self._rules.legal_moves(self.layout)

    def play(self, move: Move | str) -> Step:
        """Make a move, given as a value or as text, and drop the undone moves.

        A refused move changes nothing.

        Raises:
            IllegalMoveError: If the move breaks a rule.
            ParseError: If the text is not a move, or fits several.
        """
        if isinstance(move, str):
            move = parse_move(self._rules, self.layout, move)
        step = self._rules.step(self.layout, move)
        self._add_turn([step])
        return step

    def take_turn(
        self, move: Move | str | Iterable[Move], *, auto_home: bool = False
    ) -> tuple[Step, ...]:
        """Make one gesture, which `undo_turn` takes back whole, and return its steps.

        That is a move, a supermove as for `expand_move`, or several of them. With
        `auto_home`, the `safe_moves` follow, unless a card was just taken from its home.
        If any move is refused, nothing changes.

        >>> game = sf.Game("freecell", 617)
        >>> steps = game.take_turn("a cell")
        >>> game.turns == (steps,)
        True
        """
        rules, layout, steps = self._rules, self.layout, []
        if isinstance(move, str):
            move = parse_action(rules, layout, move)
        for whole in move if isinstance(move, Iterable) else [move]:
            for plain in plain_moves(rules, layout, whole):
                steps.append(rules.step(layout, plain))
                layout = steps[-1].after
        if auto_home and not any(_leaves_home(step) for step in steps):
            while safe := next_safe_move(rules, layout):
                steps.append(rules.step(layout, safe))
                layout = steps[-1].after
        if steps:
            self._add_turn(steps)
        return tuple(steps)

    def _add_turn(self, steps: list[Step]) -> None:
        made = len(self._done)
        self._joined.difference_update(range(made, made + len(self._undone)))
        self._joined.update(range(made + 1, made + len(steps)))
        self._done += steps
        self._undone.clear()

    def undo(self) -> Step:
        """Take back the last move with its flips and removals, and return its step.

        Raises:
            HistoryError: If no move has been made.
        """
        if not self._done:
            raise HistoryError("there is no move to undo")
        self._undone.append(self._done.pop())
        self._undos += 1
        return self._undone[-1]

    def undo_turn(self) -> tuple[Step, ...]:
        """Take back the last turn, and return its steps, the last one first.

        Raises:
            HistoryError: If no move has been made.
        """
        steps = [self.undo()]
        while len(self._done) in self._joined:
            steps.append(self.undo())
        self._undos -= len(steps) - 1
        return tuple(steps)

    def redo_turn(self) -> tuple[Step, ...]:
        """Play the last undone turn again, and return its steps.

        Raises:
            HistoryError: If no move has been undone.
        """
        steps = [self.redo()]
        while len(self._done) in self._joined:
            steps.append(self.redo())
        return tuple(steps)

    def redo(self) -> Step:
        """Play the last undone move again, and return its step.

        Raises:
            HistoryError: If no move has been undone.
        """
        if not self._undone:
            raise HistoryError("there is no move to redo")
        self._done.append(self._undone.pop())
        return self._done[-1]

    def restart(self) -> None:
        """Go back to the first layout, with nothing to undo or redo."""
        self._done, self._undone, self._joined, self._undos = [], [], set(), 0

    def copy(self) -> Game:
        """An equal game that can be played on without changing this one."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _done=self._done[:], _undone=self._undone[:])
        twin._joined = set(self._joined)
        return twin

    __copy__ = copy

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_plans"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({"_joined": set(), "_undos": 0} | state)

    def _setting(self, with_deal: bool = False) -> Setting:
        """What a picture needs to know of the rules."""
        tables = tables_of(self._rules).with_base_of(self._start)
        return Setting(
            caption=status_line(self, with_deal),
            runs=tables.run_count,
            has_stock=bool(self._start.stock or self._start.waste),
            fanned=min(tables.stock_draw, 3),
            can_turn=can_turn_waste(tables, self.layout),
            home_starts=tuple(tuple(cards_in(row.empty)) for row in tables.rows_of("home")),
            deep_cells=any(row.capacity > 1 for row in tables.rows_of("cell")),
        )

    def _become(self, other: Game) -> None:
        vars(self).update(vars(other))

    def _moves(self) -> tuple[list[Move], list[Move]]:
        """The moves played, and those to redo, each in playing order."""
        return [s.move for s in self._done], [s.move for s in reversed(self._undone)]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return (
            self._rules == other._rules
            and self._deal_number == other._deal_number
            and self._start == other._start
            and self._moves() == other._moves()
            and self._joined == other._joined
        )

    def __str__(self) -> str:
        table = draw_table(self.view, runs=tables_of(self._rules).run_count)
        return f"{table}\n\n{status_line(self)}"

    def __repr__(self) -> str:
        return f"<Game: {status_line(self)}>"


def _leaves_home(step: Step) -> bool:
    move = step.move
    return isinstance(move, Transfer) and kind_of(step.before, move.source) == "home"


def status_line(game: Game, with_deal: bool = False) -> str:
    """The game's name, the moves made, and the moves open or the outcome.

    The deal's number gives every hidden card away, so it is only for the game's player.
    """
    deal = f", deal {game.deal_number}" if with_deal and game.deal_number else ""
    status = game.status
    if status is Status.PLAYING:
        outlook = counted(len(game.legal_moves()), "legal move")
    else:
        outlook = "won" if status is Status.WON else "no move is left"
    return f"{game.rules.name}{deal} | {counted(len(game._done), 'move')} made | {outlook}"


def checked_game(game: Game) -> Game:
    if not isinstance(game, Game):
        raise InvalidArgumentError(
            f"game: expected a Game with its moves, not a {type(game).__name__}"
        )
    return game
