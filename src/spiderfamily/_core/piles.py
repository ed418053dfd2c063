"""A pile of cards, and the part of it that a player sees."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeAlias, TypeVar

import attrs

from .cards import Card, split_words
from .display import Pictured
from .errors import InvalidLayoutError
from .pickling import PickledByName, public
from .quick_values import unfrozen_twin

_T = TypeVar("_T")
Covered: TypeAlias = tuple[tuple[int, Card], ...]

BACK = "##"


def to_cards(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(cards)


def _to_covered(pairs: Iterable[tuple[int, Card]]) -> Covered:
    return tuple([(place, card) for place, card in pairs]) if pairs else ()


class AnyPile(Pictured, PickledByName):
    """What a pile and a view of it share."""

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def hidden(self) -> int: ...
        @property
        def face_up(self) -> tuple[Card, ...]: ...
        @property
        def covered(self) -> Covered: ...

    def __attrs_post_init__(self) -> None:
        if self.covered:
            places = [place for place, _ in self.covered]
            room = range(self.hidden + len(places) - 1)
            if places != sorted(set(places)) or not all(p in room for p in places):
                raise InvalidLayoutError(
                    "covered: expected rising places, each under a face-down card"
                )

    def __len__(self) -> int:
        return self.hidden + len(self.covered) + len(self.face_up)

    def __bool__(self) -> bool:  # much quicker than by the length, and hooks ask it often
        return True if self.face_up else self.hidden > 0

    def __str__(self) -> str:
        return " ".join(BACK if card is None else str(card) for card in shown_cards(self))


@public()
@attrs.frozen(repr=False, getstate_setstate=False)
class Pile(AnyPile):
    """The cards of one pile, each part from its most buried card.

    >>> pile = sf.Pile.parse("<TD> <2C> 8D 3S")
    >>> pile.face_up
    (Card.parse('8D'), Card.parse('3S'))
    >>> print(pile)
    ## ## 8D 3S
    >>> sf.Pile.parse("<5S> 7H <2C> 8D").covered
    ((1, Card.parse('7H')),)

    Attributes:
        face_down: The hidden cards.
        face_up: The cards in play, above every hidden one.
        covered: Each card that shows under a hidden one, after its place in the
            pile. Only games like Trillium have any.
    """

    face_down: tuple[Card, ...] = attrs.field(default=(), converter=to_cards)
    face_up: tuple[Card, ...] = attrs.field(default=(), converter=to_cards)
    covered: Covered = attrs.field(default=(), converter=_to_covered, kw_only=True)

    @staticmethod
    def parse(text: str) -> Pile:
        """Read a pile, buried card first, with face-down cards as ``<5S>``."""
        words = split_words(text)
        down = [word.startswith("<") and word.endswith(">") for word in words]
        names = [w[1:-1] if hidden else w for w, hidden in zip(words, down, strict=True)]
        return pile_of(list(map(Card.parse, names)), down)

    @property
    def hidden(self) -> int:
        """How many cards are face down."""
        return len(self.face_down)

    def __len__(self) -> int:  # as inherited, but twice as quick without `hidden`
        return len(self.face_down) + len(self.covered) + len(self.face_up)

    def __repr__(self) -> str:
        return f"Pile.parse('{format_pile(self)}')"


@public()
@attrs.frozen(repr=False, getstate_setstate=False)
class PileView(AnyPile):
    """A pile as a player sees it: a count of hidden cards, and the others.

    >>> pile = sf.SCORPION.deal(1).view().tableau[0]
    >>> pile.hidden, len(pile), str(pile)
    (3, 7, '## ## ## AS 4H TH 8D')

    Attributes:
        hidden: How many cards are face down.
        face_up: As in a `Pile`.
        covered: As in a `Pile`.
    """

    hidden: int
    face_up: tuple[Card, ...] = attrs.field(converter=to_cards)
    covered: Covered = attrs.field(default=(), converter=_to_covered, kw_only=True)

    def __repr__(self) -> str:
        covered = f", covered={self.covered!r}" if self.covered else ""
        return f"PileView(hidden={self.hidden!r}, face_up={self.face_up!r}{covered})"


def _in_order(hidden: Sequence[_T], pile: AnyPile) -> list[_T | Card]:
    cards: list[_T | Card] = list(hidden)
    for place, card in pile.covered:
        cards.insert(place, card)
    return [*cards, *pile.face_up]


def all_cards(pile: Pile) -> list[Card]:
    """The card at each place, face down or not."""
    if pile.covered:
        return _in_order(pile.face_down, pile)
    return [*pile.face_down, *pile.face_up]


def shown_cards(pile: AnyPile) -> list[Card | None]:
    """The card at each place, or None where it is face down."""
    return _in_order([None] * pile.hidden, pile)


def view_of(shown: Sequence[Card | None]) -> PileView:
    """The opposite of `shown_cards`."""
    start = len(shown)
    while start and shown[start - 1] is not None:
        start -= 1
    covered = [(place, card) for place, card in enumerate(shown[:start]) if card]
    return PileView(start - len(covered), filter(None, shown[start:]), covered=covered)


def pile_of(cards: Sequence[Card], face_down: Sequence[bool]) -> Pile:
    """The pile with these cards, given for each whether it is face down."""
    pairs = list(zip(cards, face_down, strict=True))
    seen = view_of([None if down else card for card, down in pairs])
    return new_pile(
        tuple([card for card, down in pairs if down]), seen.face_up, seen.covered
    )


def format_pile(pile: Pile) -> str:
    """The text that `Pile.parse` reads, face-down cards included."""
    return " ".join(map(str, _in_order([f"<{card}>" for card in pile.face_down], pile)))


_PileUnfrozen, _ViewUnfrozen = unfrozen_twin(Pile), unfrozen_twin(PileView)


def new_pile(
    face_down: tuple[Card, ...], face_up: tuple[Card, ...], covered: Covered = ()
) -> Pile:
    pile = _PileUnfrozen()
    pile.face_down = face_down
    pile.face_up = face_up
    pile.covered = covered
    pile.__class__ = Pile
    return pile  # type: ignore[no-any-return]


def seen_pile(pile: Pile) -> PileView:
    view = _ViewUnfrozen()
    view.hidden, view.face_up, view.covered = (
        len(pile.face_down),
        pile.face_up,
        pile.covered,
    )
    view.__class__ = PileView
    return view  # type: ignore[no-any-return]
