"""A game's rules, and every question that they answer."""

from __future__ import annotations

import enum
import re
from functools import cached_property
from typing import Any, TypeVar

import attrs

from .._checks import deal_number
from .._errors import IllegalMoveError, InvalidRulesetError, quote
from .._events import Event, Step
from .._layout import Layout, View
from .._moves import Move
from . import effects, policies, validation
from .deck import Deck, shuffled
from .movegen import is_idle_swap, list_moves
from .pattern import Pattern, lay_out
from .policies import Fill, Link, StockRule
from .refusals import refusal
from .tables import Tables, tabulate

# No control character, and nothing else that a terminal or XML could not hold.
_NAME = re.compile(r"[^\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]{0,200}")

_R = TypeVar("_R", bound="Ruleset")


class Status(enum.Enum):
    """How a game stands. ``STUCK`` means not won, with no useful move.

    A position with only back-and-forth moves is still ``PLAYING``; it is
    `solve` that proves it lost.

    >>> sf.SCORPION.status(sf.parse_layout("a: AS\\nb: AH"))
    <Status.STUCK: 'stuck'>
    """

    PLAYING = "playing"
    WON = "won"
    STUCK = "stuck"


@attrs.frozen(kw_only=True, slots=False, eq=False, getstate_setstate=True)
class Ruleset:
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
        complete: What links a finished run.
        fill: Which cards may enter an empty column.
        stock_rule: What dealing does while a column is empty.
    """

    name: str = attrs.field(default="custom", eq=False)
    deck: Deck = attrs.field(factory=Deck)
    pattern: Pattern
    build: Link = attrs.field(converter=policies.to_build)
    lift: Link | None = attrs.field(default=None, converter=policies.to_lift)
    complete: Link = attrs.field(default=Link.SAME_SUIT, converter=policies.to_complete)
    fill: Fill = attrs.field(default=Fill.ANY, converter=policies.to_fill)
    stock_rule: StockRule = attrs.field(
        default=StockRule.ALLOW, converter=policies.to_stock_rule
    )

    def __attrs_post_init__(self) -> None:
        for field, kind in (("name", str), ("deck", Deck), ("pattern", Pattern)):
            if not isinstance(value := getattr(self, field), kind):
                raise InvalidRulesetError(
                    f"{field}: expected a {kind.__name__}, not {quote(value)}"
                )
        if not _NAME.fullmatch(self.name):
            raise InvalidRulesetError(
                f"name: expected up to 200 printable characters, not {quote(self.name)}"
            )
        if (needed := sum(self.pattern.heights)) > len(self.deck):
            raise InvalidRulesetError(
                f"pattern: it deals {needed} cards, but the deck has {len(self.deck)}"
            )
        ranks = self.deck.ranks
        for field in ("build", "lift", "complete"):
            if link := getattr(self, field):
                object.__setattr__(self, field, policies.named_link(link, ranks))
        object.__setattr__(self, "fill", policies.named_fill(self.fill, ranks))

    @classmethod
    def based_on(cls: type[_R], parent: Ruleset, /, **changes: Any) -> _R:
        """Make an instance of a subclass from another game's fields.

        >>> class OneRun(sf.Ruleset):
        ...     def is_won(self, view):
        ...         return len(view.foundations) >= 1
        >>> OneRun.based_on(sf.SCORPION, name="one-run").fill
        Fill.KING
        """
        fields = {f.name: getattr(parent, f.name) for f in attrs.fields(Ruleset)}
        return cls(**{**fields, **changes})

    def forbids(self, view: View, move: Move) -> str | None:
        """A hook: override it to refuse a move that the fields allow.

        Return the reason in a player's words, or None to allow the move. The
        answer must depend on nothing but the ruleset, the view and the move.
        """
        return None

    def is_won(self, view: View) -> bool:
        """A hook: override it to change what wins. No move is legal after a win.

        By default a game is won when the tableau and the stock are empty. The
        answer must depend on nothing but the ruleset and the view.
        """
        return _is_cleared(view)

    def deal(self, number: int) -> Layout:
        """The start of PySolFC's game `number`, from 1 to 10^20.

        >>> print(sf.SCORPION.deal(1).tableau[0])
        ## ## ## AS 4H TH 8D
        """
        cards = shuffled(self.deck, deal_number(number))
        return self.settle(lay_out(self.pattern, cards))

    def legal_moves(self, position: Layout | View) -> tuple[Move, ...]:
        """Every legal move: by source, then count, then target, with the deal last.

        >>> print(*sf.SCORPION.legal_moves(sf.SCORPION.deal(1)))
        e>a:2 e>c:4 e>g:6 g>b:5 g>e:7 deal
        """
        moves = list_moves(self._tables, position)
        if not self._hooked:
            return tuple(moves)
        view = position.view()
        if self.is_won(view):
            return ()
        return tuple(move for move in moves if self._forbidden(view, move) is None)

    def useful_moves(self, position: Layout | View) -> tuple[Move, ...]:
        """The legal moves, less those that only shift a whole column to an empty one.

        Such a move stays useful while there is a stock, since it decides where
        the cards land, and under a hook, which may tell columns apart.

        >>> sf.SCORPION.useful_moves(sf.parse_layout("a: KS\\nb:"))
        ()
        """
        moves = self.legal_moves(position)
        if self._hooked:
            return moves
        return tuple([move for move in moves if not is_idle_swap(position, move)])

    def why_not(self, position: Layout | View, move: Move) -> str | None:
        """The rule that a move breaks, in a player's words, or None if it is legal.

        >>> sf.SCORPION.why_not(sf.parse_layout("a: 7H\\nb:"), sf.Transfer(0, 1, 1))
        'cannot put 7H in empty column b: only a king may go there'
        """
        if not self._hooked:
            return refusal(self, position, move)
        view = position.view()
        if self.is_won(view):
            return "the game is already won"
        return refusal(self, view, move) or self._forbidden(view, move)

    def apply(self, layout: Layout, move: Move) -> Layout:
        """The layout after a move, with its flips and removals done.

        >>> layout = sf.parse_layout("a: <2C> 7H\\nb: 8H")
        >>> sf.SCORPION.apply(layout, sf.Transfer(0, 1, 1)).tableau
        (Pile.parse('2C'), Pile.parse('8H 7H'))

        Raises:
            IllegalMoveError: If the move breaks a rule.
        """
        if reason := self.why_not(layout, move):
            raise IllegalMoveError(reason)
        return effects.make_move(self._tables, layout, move, None)

    def step(self, layout: Layout, move: Move) -> Step:
        """Like `apply`, but with the events of the move as well.

        >>> print(sf.SCORPION.step(sf.SCORPION.deal(1), sf.DealStock()))
        dealt 9C to a, 2H to b and 6H to c
        """
        if reason := self.why_not(layout, move):
            raise IllegalMoveError(reason)
        events: list[Event] = []
        after = effects.make_move(self._tables, layout, move, events)
        return Step(move, layout, after, tuple(events))

    def status(self, position: Layout | View) -> Status:
        """Whether the game is won, stuck or still being played.

        >>> sf.SCORPION.status(sf.SCORPION.deal(1))
        <Status.PLAYING: 'playing'>
        """
        if self.is_won(position.view()) if self._hooked else _is_cleared(position):
            return Status.WON
        return Status.PLAYING if self.useful_moves(position) else Status.STUCK

    def settle(self, layout: Layout) -> Layout:
        """Turn up exposed cards and remove finished runs, as every move does.

        >>> sf.SCORPION.settle(sf.parse_layout("a: <2C> <7H>")).tableau
        (Pile.parse('<2C> 7H'),)
        """
        piles = list(layout.tableau)
        return effects.settle(
            self._tables, piles, layout.stock, layout.foundations, range(len(piles)), None
        )

    def validate(self, layout: Layout) -> None:
        """Check the column count, the whole deck, and that the layout is settled.

        >>> sf.SCORPION.validate(sf.SCORPION.deal(1))

        Raises:
            InvalidLayoutError: Naming the card or the column at fault.
        """
        validation.check_cards(self._tables, self.pattern.columns, layout)
        validation.check_settled(self._tables, layout)

    def _adopt(self, layout: Layout) -> Layout:
        """Validate a layout from outside, and settle it instead of refusing."""
        validation.check_cards(self._tables, self.pattern.columns, layout)
        return self.settle(layout)

    def _forbidden(self, view: View, move: Move) -> str | None:
        reason = self.forbids(view, move)
        if not reason:
            return None
        return reason if isinstance(reason, str) else f"the rules forbid {move} here"

    @cached_property
    def _tables(self) -> Tables:
        return tabulate(
            self.deck, self.build, self.lift, self.complete, self.fill, self.stock_rule
        )

    @cached_property
    def _hooked(self) -> bool:
        """Whether a subclass changes the play, so that the tables do not tell all."""
        play = ("forbids", "is_won", "legal_moves", "useful_moves", "why_not")
        return any(
            getattr(type(self), name) is not getattr(Ruleset, name)
            for name in (*play, "apply", "step", "status")
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Ruleset) or type(self) is not type(other):
            return NotImplemented
        return (self._tables, self.pattern) == (other._tables, other.pattern)

    def __hash__(self) -> int:
        return hash((self._tables, self.pattern))


def _is_cleared(position: Layout | View) -> bool:
    return not position.stock_size and not any(position.tableau)
