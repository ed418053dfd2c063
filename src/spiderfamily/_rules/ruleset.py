"""A game's rules, and every question that they answer."""

from __future__ import annotations

from typing import Any, TypeVar

from .._core.deals import deal_number
from .._core.display import Illustrated, TextEnum
from .._core.errors import IllegalMoveError
from .._core.events import Event, Step
from .._core.layout import Layout, View
from .._core.moves import Move
from .._core.pickling import public
from .._core.refusal import Refusal
from . import hooks, validation
from .effects import make_move, settle
from .fields import RuleFields, field_values
from .interface import make_legal_move
from .movegen import is_idle_swap, is_legal, list_moves
from .start import first_layout
from .text.description import sections
from .text.refusals import ALREADY_WON, refusal
from .text.titles import title_of

_R = TypeVar("_R", bound="Ruleset")


@public()
class Status(TextEnum):
    """How a game stands. ``STUCK`` means not won, with no useful move.

    A position with only back-and-forth moves is still ``PLAYING``; it is
    `solve` that proves it lost.

    >>> sf.SCORPION.status(sf.parse_layout("a: AS\\nb: AH"))
    <Status.STUCK: 'stuck'>
    """

    PLAYING = "playing"
    WON = "won"
    STUCK = "stuck"


@public()
class Ruleset(RuleFields):
    """The rules of one game, as data. Make a variant with ``attrs.evolve``.

    Two rulesets are equal when they deal and play alike, whatever their names.

    >>> wasp = attrs.evolve(sf.SCORPION, name="my-wasp", fill=sf.Fill.ANY)
    >>> wasp == sf.get_ruleset("wasp")
    True

    Attributes:
        name: A label.
        deck: Which cards are used.
        pattern: How they are dealt.
        build: May this card go on that one?
        lift: What must link the lifted cards. None lifts any face-up cards.
        complete: What links a finished run. With None, no run is ever finished.
        fill: Which cards may enter an empty column.
        stock_rule: Where the stock's cards go.
        stock_draw: How many cards each pile gets from the stock at a time.
        stock_last: Whether the stock may be dealt only when no other move is left.
        cells: Places where any card may wait.
        homes: Piles that are built a card at a time.
        runs: How long a finished run is, and whether it leaves.
        stock_passes: How often a stock that is drawn may be gone through. None sets
            no limit.
        lift_whole: Whether several cards move only if they are all of their column's
            face-up cards.
        lift_limit: The most cards that may move together.
        reserve_fills: Whether an emptied column takes a reserve's top card at once.
        waste_build: May this card go on that one on the waste? If given, the waste
            takes cards and gives none, as in Golf.
        clear_to_win: Whether emptying the columns wins, wherever the cards then lie.
        ignores_pile_order: Not a field. A subclass sets it to promise that its hooks treat
            all piles of a kind alike. Losses are then proved sooner.
    """

    @classmethod
    def based_on(cls: type[_R], parent: Ruleset, /, **changes: Any) -> _R:
        """Make an instance of a subclass from another game's fields.

        >>> class OneRun(sf.Ruleset):
        ...     def is_won(self, view):
        ...         return len(view.foundations) >= 1
        >>> OneRun.based_on(sf.SCORPION, name="one-run").fill
        Fill.KING
        """
        return cls(**field_values(parent) | changes)

    def deal(self, number: int | str) -> Layout:
        """The start of PySolFC's game `number`, from 1 to 10^20.

        Text such as ``"ms495505"`` names one of Microsoft's FreeCell deals.

        >>> print(sf.SCORPION.deal(1).tableau[0])
        ## ## ## AS 4H TH 8D
        """
        return self.settle(first_layout(self._tables, self.pattern, deal_number(number)))

    def legal_moves(self, position: Layout | View) -> tuple[Move, ...]:
        """Every legal move: by source, then count, then target, with the deal last.

        >>> print(*sf.SCORPION.legal_moves(sf.SCORPION.deal(1)))
        e>a:2 e>c:4 e>g:6 g>b:5 g>e:7 deal
        """
        if self._hooks:
            return tuple(hooks.legal_moves(self, position.view()))
        return tuple(list_moves(self._tables, position))

    def useful_moves(self, position: Layout | View) -> tuple[Move, ...]:
        """The legal moves, less those that only shift a whole pile to an empty one like it.

        Shifting a column stays useful while it decides where the stock's cards
        land. Any move is useful under a hook, which may tell piles apart.

        >>> sf.SCORPION.useful_moves(sf.parse_layout("a: KS\\nb:"))
        ()
        """
        moves = self.legal_moves(position)
        if self._hooks:
            return moves
        tables = self._tables
        return tuple([move for move in moves if not is_idle_swap(tables, position, move)])

    def why_not(self, position: Layout | View, move: Move) -> Refusal | None:
        """The rule that a move breaks, in a player's words, or None if it is legal.

        The answer is a string, and has the same facts as fields.

        >>> sf.SCORPION.why_not(sf.parse_layout("a: 7H\\nb:"), sf.Transfer(0, 1, 1))
        'cannot put 7H in empty column b: only a king may go there'
        """
        if self._hooks:
            return hooks.why_not(self, position.view(), move)
        if is_legal(self._tables, position, move):
            return None
        if self._tables.movable_when_won and self._tables.is_won(position):
            return ALREADY_WON
        return refusal(self, position, move)

    def apply(self, layout: Layout, move: Move) -> Layout:
        """The layout after a move, with its flips and removals done.

        >>> layout = sf.parse_layout("a: <2C> 7H\\nb: 8H")
        >>> sf.SCORPION.apply(layout, sf.Transfer(0, 1, 1)).tableau
        (Pile.parse('2C'), Pile.parse('8H 7H'))

        Raises:
            IllegalMoveError: If the move breaks a rule.
        """
        tables = self._tables
        if not self._hooks and is_legal(tables, layout, move):
            return make_move(tables, layout, move, None)
        self._check(layout, move)
        return make_legal_move(self, layout, move)

    def step(self, layout: Layout, move: Move) -> Step:
        """Like `apply`, but with the events of the move as well.

        >>> print(sf.SCORPION.step(sf.SCORPION.deal(1), sf.DealStock()))
        dealt 9C to a, 2H to b and 6H to c
        """
        self._check(layout, move)
        events: list[Event] = []
        after = make_legal_move(self, layout, move, events)
        return Step(move, layout, after, tuple(events))

    def status(self, position: Layout | View) -> Status:
        """Whether the game is won, stuck or still being played.

        >>> sf.SCORPION.status(sf.SCORPION.deal(1))
        <Status.PLAYING: 'playing'>
        """
        if (
            hooks.is_won(self, position.view())
            if self._hooks
            else self._tables.is_won(position)
        ):
            return Status.WON
        return Status.PLAYING if self.useful_moves(position) else Status.STUCK

    def settle(self, layout: Layout) -> Layout:
        """Turn up exposed cards, refill, and remove finished runs, as every move does.

        >>> sf.SCORPION.settle(sf.parse_layout("a: <2C> <7H>")).tableau
        (Pile.parse('<2C> 7H'),)
        """
        return settle(self._tables, layout)

    def validate(self, layout: Layout) -> None:
        """Check the piles, the whole deck, and that the layout is settled.

        >>> sf.SCORPION.validate(sf.SCORPION.deal(1))

        Raises:
            InvalidLayoutError: Naming the card or the pile at fault.
        """
        validation.check_cards(self, layout)
        validation.check_settled(self._tables, layout)

    def describe(self) -> str:
        """The layout and the rules in a player's words. A notebook adds a picture.

        A subclass's docstring is quoted for what its hooks do.

        >>> print(sf.SCORPION.describe())
        Scorpion
        ...
        - Only a king may enter an empty column...
        """
        return Illustrated(title_of(self.name), sections(self), lambda: self.deal(1))

    def _check(self, layout: Layout, move: Move) -> None:
        if reason := self.why_not(layout, move):
            raise illegal(reason, layout, move)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Ruleset) or type(self) is not type(other):
            return NotImplemented
        return (self._tables, self.pattern) == (other._tables, other.pattern)

    def __hash__(self) -> int:
        return hash((self._tables, self.pattern))


def illegal(reason: str, position: Layout | View, move: Move) -> IllegalMoveError:
    error = IllegalMoveError(str(reason))
    error.refusal = reason if isinstance(reason, Refusal) else None
    error.move, error.view = move, position.view()
    return error
