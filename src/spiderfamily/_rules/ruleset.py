"""A game's rules, and every question that they answer."""

from __future__ import annotations

import enum
from collections.abc import Iterable
from functools import cached_property
from typing import Any, TypeVar

import attrs

from .._cards import Card, Suit
from .._checks import deal_number
from .._errors import IllegalMoveError
from .._events import Event, Step
from .._layout import Layout, View
from .._moves import Move
from . import hooks, policies, validation
from .consistency import check_fields
from .deck import Deck
from .description import described
from .effects import Effects, is_plainly_settled, make_move
from .features import BASIC_FIELDS, claimed_names, field_values, new_features, own_fields
from .hooks import Dealer
from .movegen import is_idle_swap, is_legal, list_moves
from .parts import Cells, Homes, Runs
from .pattern import Pattern
from .policies import Fill, Link, StockRule
from .refusals import ALREADY_WON, refusal
from .start import first_layout
from .suits import in_suits
from .tables import Tables, tabulate
from .unknown import view_without_unknown

_R = TypeVar("_R", bound="Ruleset")
_ONE_DECK, _RUNS_LEAVE = Deck(), Runs()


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
        complete: What links a finished run. With None, no run is ever finished.
        fill: Which cards may enter an empty column.
        stock_rule: Where the stock's cards go.
        stock_draw: How many cards each pile gets from the stock at a time.
        stock_last: Whether the stock may be dealt only when no other move is left.
        cells: Places where any card may wait.
        homes: Piles that are built a card at a time.
        runs: How long a finished run is, and whether it leaves.
    """

    name: str = attrs.field(default="custom", eq=False)
    deck: Deck = _ONE_DECK
    pattern: Pattern
    build: Link = attrs.field(converter=policies.to_build)
    lift: Link | None = attrs.field(default=None, converter=policies.to_lift)
    complete: Link | None = attrs.field(
        default=Link.SAME_SUIT, converter=policies.to_complete
    )
    fill: Fill = attrs.field(default=Fill.ANY, converter=policies.to_fill)
    stock_rule: StockRule = attrs.field(
        default=StockRule.ALLOW, converter=policies.to_stock_rule
    )
    stock_draw: int = 1
    stock_last: bool = False
    cells: Cells | None = None
    homes: Homes | None = None
    runs: Runs = _RUNS_LEAVE

    def __attrs_post_init__(self) -> None:
        for name in claimed_names(type(self)) - {f.name for f in own_fields(self)}:
            del vars(self)[name]  # it would hide the subclass's attribute
        check_fields(field_values(self))
        for field in ("build", "lift", "complete"):
            if link := getattr(self, field):
                object.__setattr__(self, field, policies.named_link(link, self.deck))
        object.__setattr__(self, "fill", policies.named_fill(self.fill, self.deck))

    @classmethod
    def based_on(cls: type[_R], parent: Ruleset, /, **changes: Any) -> _R:
        """Make an instance of a subclass from another game's fields.

        >>> class OneRun(sf.Ruleset):
        ...     def is_won(self, view):
        ...         return len(view.foundations) >= 1
        >>> OneRun.based_on(sf.SCORPION, name="one-run").fill
        Fill.KING
        """
        claimed = claimed_names(cls)
        fields = {n: value for n, value in field_values(parent).items() if n not in claimed}
        return cls(**{**fields, **changes})

    def forbids(self, view: View, move: Move) -> str | None:
        """A hook: override it to refuse a move that the fields allow.

        Return the reason in a player's words, or None to allow the move. The
        answer must depend on nothing but the ruleset, the view and the move.
        """
        return None

    def extra_moves(self, view: View) -> Iterable[Move]:
        """A hook: override it to allow moves that the fields refuse.

        Each must take face-up cards from one pile to another, or deal.
        `forbids` is asked about them too.
        """
        return ()

    def after_move(self, before: View, move: Move, dealer: Dealer) -> None:
        """A hook: override it to move or deal more cards as part of a move.

        It is called once the move has been made, with its flips and removals.
        """

    def is_won(self, view: View) -> bool:
        """A hook: override it to change what wins. No move is legal after a win.

        By default every card must have left, be at home, or lie in a run that
        stays. The answer must depend on nothing but the ruleset and the view.
        """
        return self._tables.is_won(view)

    def deal(self, number: int | str) -> Layout:
        """The start of PySolFC's game `number`, from 1 to 10^20.

        >>> print(sf.SCORPION.deal(1).tableau[0])
        ## ## ## AS 4H TH 8D
        """
        return self.settle(first_layout(self._tables, self.pattern, deal_number(number)))

    def legal_moves(self, position: Layout | View) -> tuple[Move, ...]:
        """Every legal move: by source, then count, then target, with the deal last.

        >>> print(*sf.SCORPION.legal_moves(sf.SCORPION.deal(1)))
        e>a:2 e>c:4 e>g:6 g>b:5 g>e:7 deal
        """
        if self._hooked:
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
        if self._hooked:
            return moves
        tables = self._tables
        return tuple([move for move in moves if not is_idle_swap(tables, position, move)])

    def why_not(self, position: Layout | View, move: Move) -> str | None:
        """The rule that a move breaks, in a player's words, or None if it is legal.

        >>> sf.SCORPION.why_not(sf.parse_layout("a: 7H\\nb:"), sf.Transfer(0, 1, 1))
        'cannot put 7H in empty column b: only a king may go there'
        """
        if self._hooked:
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
        if not self._hooked and is_legal(tables, layout, move):
            return make_move(tables, layout, move, None)
        self._check(layout, move)
        return self._make(layout, move, None)

    def step(self, layout: Layout, move: Move) -> Step:
        """Like `apply`, but with the events of the move as well.

        >>> print(sf.SCORPION.step(sf.SCORPION.deal(1), sf.DealStock()))
        dealt 9C to a, 2H to b and 6H to c
        """
        self._check(layout, move)
        events: list[Event] = []
        after = self._make(layout, move, events)
        return Step(move, layout, after, tuple(events))

    def status(self, position: Layout | View) -> Status:
        """Whether the game is won, stuck or still being played.

        >>> sf.SCORPION.status(sf.SCORPION.deal(1))
        <Status.PLAYING: 'playing'>
        """
        if (
            hooks.is_won(self, position.view())
            if self._hooked
            else self._tables.is_won(position)
        ):
            return Status.WON
        return Status.PLAYING if self.useful_moves(position) else Status.STUCK

    def settle(self, layout: Layout) -> Layout:
        """Turn up exposed cards, refill, and remove finished runs, as every move does.

        >>> sf.SCORPION.settle(sf.parse_layout("a: <2C> <7H>")).tableau
        (Pile.parse('<2C> 7H'),)
        """
        if is_plainly_settled(self._tables, layout.piles):
            return layout
        effects = Effects(self._tables, layout, None)
        effects.settle(range(len(effects.piles)))
        return effects.layout()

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
        return described(self)

    def _adopt(self, layout: Layout) -> Layout:
        """Validate a layout from outside, and settle it instead of refusing."""
        validation.check_cards(self, layout)
        return self.settle(layout)

    def _for_cards(self, cards: Iterable[Card]) -> Ruleset:
        """This game, in the suits of these cards if they only go by other names."""
        if self._has_every_suit:
            return self
        return in_suits(self, frozenset([card.suit for card in cards]))

    def _check(self, layout: Layout, move: Move) -> None:
        if reason := self.why_not(layout, move):
            raise illegal(reason, layout, move)

    def _make(self, layout: Layout, move: Move, events: list[Event] | None) -> Layout:
        """Make a move that has been checked."""
        after = make_move(self._tables, layout, move, events)
        if self._hooked and "after_move" in self._overrides:
            effects = Effects(self._tables, after, events)
            self.after_move(view_without_unknown(layout), move, Dealer(effects))
            return effects.layout()
        return after

    @cached_property
    def _tables(self) -> Tables:
        return tabulate(field_values(self))

    @cached_property
    def _has_every_suit(self) -> bool:
        return set(self.deck.suits) == set(Suit)

    @cached_property
    def _features(self) -> frozenset[str]:
        return frozenset(new_features(self))

    @cached_property
    def _overrides(self) -> frozenset[str]:
        """The methods that a subclass has replaced."""
        kind = type(self)
        return frozenset(n for n in _METHODS if getattr(kind, n) is not getattr(Ruleset, n))

    @cached_property
    def _hooked(self) -> bool:
        """Whether a subclass may change the play, so that the tables do not tell all."""
        return bool(self._overrides - {"deal", "validate"})

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Ruleset) or type(self) is not type(other):
            return NotImplemented
        return (self._tables, self.pattern) == (other._tables, other.pattern)

    def __hash__(self) -> int:
        return hash((self._tables, self.pattern))


_METHODS = """
    forbids extra_moves after_move is_won deal legal_moves useful_moves why_not apply step
    status settle validate
""".split()  # noqa: SIM905

# A pickle from before a field existed lacks it, and finds its default here.
for _field in attrs.fields(Ruleset):
    if _field.name not in BASIC_FIELDS:
        setattr(Ruleset, _field.name, _field.default)


def tables_of(rules: Ruleset) -> Tables:
    """What the fields say about play, to ask questions of. It knows nothing of hooks."""
    return rules._tables


def illegal(reason: str, position: Layout | View, move: Move) -> IllegalMoveError:
    error = IllegalMoveError(reason)
    error.move, error.view = move, position.view()
    return error
