"""The policies that a ruleset is made of, and the tables that they stand for."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Iterable, Mapping
from typing import ClassVar, TypeVar

import attrs

from .._core.cards import ALL_CARDS, Card, cards_in, format_cards, mask_of
from .._core.display import TextEnum
from .._core.errors import InvalidRulesetError, quote
from .._core.pickling import public
from .._core.words import listing
from .deck import Deck, top_rank

_T = TypeVar("_T")

EVERY_CARD = (1 << 52) - 1
_WRAP = "-wrap"
# For each way to link: the suits that each suit may lie on, and the rule in words.
_LINKS = {
    "same-suit": (("C", "S", "H", "D"), "down in suit"),
    "any-suit": (("CSHD",) * 4, "down in any suit"),
    "same-color": (("CS", "CS", "HD", "HD"), "down in one colour"),
    "alternate-color": (("HD", "HD", "CS", "CS"), "down in alternating colours"),
    "other-suit": (("SHD", "CHD", "CSD", "CSH"), "down on any other suit"),
}


def _constant(name: str) -> str:
    return name.upper().replace("-", "_")


@public()
@attrs.frozen(repr=False)
class Link:
    """Which card may lie on which: the policy for building, lifting and finishing.

    Each named link also means one rank lower. In its ``_WRAP`` form the deck's
    top rank may lie on its lowest as well. ``ONE_CARD`` links nothing, so as a
    lift it moves one card at a time. A function ``(card, onto) -> bool`` given
    to a `Ruleset` is the whole test, rank included, and becomes a link that
    holds its table.

    >>> rules = attrs.evolve(sf.SCORPION, build=lambda card, onto: card.rank + 1 == onto.rank)
    >>> rules.build
    Link.ANY_SUIT
    """  # noqa: E501

    # A name, or for each card the mask of the cards that it may lie on.
    _value: str | tuple[int, ...]

    SAME_SUIT: ClassVar[Link]
    ANY_SUIT: ClassVar[Link]
    SAME_COLOR: ClassVar[Link]
    ALTERNATE_COLOR: ClassVar[Link]
    OTHER_SUIT: ClassVar[Link]
    SAME_SUIT_WRAP: ClassVar[Link]
    ANY_SUIT_WRAP: ClassVar[Link]
    SAME_COLOR_WRAP: ClassVar[Link]
    ALTERNATE_COLOR_WRAP: ClassVar[Link]
    OTHER_SUIT_WRAP: ClassVar[Link]
    ONE_CARD: ClassVar[Link]

    def __str__(self) -> str:
        return self._value if isinstance(self._value, str) else "custom"

    def __repr__(self) -> str:
        if isinstance(self._value, str):
            return f"Link.{_constant(self._value)}"
        return f"<Link of {sum(row.bit_count() for row in self._value)} pairs>"


@public()
@attrs.frozen(repr=False)
class Fill:
    """Which cards may enter an empty column.

    ``KING`` means the deck's top rank. A function ``(card) -> bool`` given to
    a `Ruleset` becomes a fill that holds its table.

    >>> attrs.evolve(sf.SCORPION, fill=lambda card: card.rank == sf.Rank.QUEEN).fill
    <Fill of QC QS QH QD>
    """

    # A name, or the mask of the cards allowed.
    _value: str | int

    ANY: ClassVar[Fill]
    KING: ClassVar[Fill]
    NONE: ClassVar[Fill]

    def __str__(self) -> str:
        return self._value if isinstance(self._value, str) else "custom"

    def __repr__(self) -> str:
        if isinstance(self._value, str):
            return f"Fill.{_constant(self._value)}"
        return f"<Fill of {format_cards(cards_in(self._value))}>"


@public()
class StockRule(TextEnum):
    """Where the stock's cards go.

    >>> sf.get_ruleset("spider").stock_rule
    <StockRule.FORBID: 'forbid'>

    Attributes:
        ALLOW: A deal gives a card to each column, from the left, empty or not.
        FORBID: The same, but there is no dealing while a column is empty.
        SKIP: It passes over empty columns. If all are empty, the first gets a card.
        SKIP_KINGS: It passes over columns that end in a king, or in a run from one.
        WASTE: A deal turns a card onto the waste. So does taking the waste's last card.
        REFILL: There is no dealing. A column that is emptied is dealt to at once.
        DRAW: A deal turns cards onto the waste, as in Klondike. The game starts with one
            such draw. With the stock empty and a pass left, it turns the waste over.
    """

    ALLOW = "allow"
    FORBID = "forbid"
    SKIP = "skip"
    SKIP_KINGS = "skip-kings"
    WASTE = "waste"
    REFILL = "refill"
    DRAW = "draw"


WASTE_RULES = (StockRule.WASTE, StockRule.DRAW)


_RUN_LINKS = {name + wrap: Link(name + wrap) for wrap in ("", _WRAP) for name in _LINKS}
LINKS = {**_RUN_LINKS, "one-card": Link("one-card")}
FILLS = {name: Fill(name) for name in ("any", "king", "none")}
for _name, _policy in (*LINKS.items(), *FILLS.items()):
    setattr(type(_policy), _constant(_name), _policy)


@functools.cache
def _named_rows(name: str, lowest: int, top: int) -> tuple[int, ...]:
    if name not in _RUN_LINKS:
        return (0,) * 52
    suits, _ = _LINKS[name.removesuffix(_WRAP)]
    rows = []
    for onto_suits in suits:
        aces = sum(1 << 13 * "CSHD".index(suit) for suit in onto_suits)
        for rank in range(1, 14):
            if rank == top and name.endswith(_WRAP):
                rows.append(aces << lowest - 1)
            else:
                rows.append(aces << rank if rank < 13 else 0)
    return tuple(rows)


def link_rows(link: Link, deck: Deck) -> tuple[int, ...]:
    """For each card, the mask of the cards that it may lie on."""
    value = link._value
    return (
        _named_rows(value, deck.lowest, top_rank(deck)) if isinstance(value, str) else value
    )


def wrapping(link: Link) -> Link:
    """A named link's ``_WRAP`` form. Any other link is left as it is."""
    return _RUN_LINKS.get(f"{link}{_WRAP}", link)


def fill_mask(fill: Fill, deck: Deck) -> int:
    if isinstance(fill._value, int):
        return fill._value
    if fill == Fill.KING:
        return mask_of(card for card in ALL_CARDS if card.rank == top_rank(deck))
    return EVERY_CARD if fill == Fill.ANY else 0


def named_link(link: Link, deck: Deck) -> Link:
    """The named link with this very table, or else the link itself."""
    if isinstance(link._value, str):
        return link
    return next((n for n in _RUN_LINKS.values() if link_rows(n, deck) == link._value), link)


def named_fill(fill: Fill, deck: Deck) -> Fill:
    """The named fill with this very table, or else the fill itself."""
    if isinstance(fill._value, str):
        return fill
    return next((n for n in FILLS.values() if fill_mask(n, deck) == fill._value), fill)


def in_words(link: Link) -> str | None:
    """A named link as it follows "cards build"."""
    if isinstance(link._value, str) and link != Link.ONE_CARD:
        return _LINKS[link._value.removesuffix(_WRAP)][1]
    return None


def _by_name(field: str, value: object, named: Mapping[str, _T]) -> _T:
    if isinstance(value, str):
        name = re.sub(r"[\s_]+", "-", value.strip().lower()).replace("colour", "color")
        if name in named:
            return named[name]
    raise InvalidRulesetError(
        f"{field}: {quote(value)} is not a policy; choose {listing(map(repr, named), 'or')}"
    )


def _tabulate(field: str, test: Callable[..., object], *first: Card) -> int:
    def passing() -> Iterable[Card]:
        for card in ALL_CARDS:
            try:
                passed = bool(test(*first, card))
            except Exception as error:
                raise InvalidRulesetError(
                    f"{field}: the function failed on {listing([*first, card])}: {error!r}"
                ) from error
            if passed:
                yield card

    return mask_of(passing())


def to_link(field: str, value: Link | str | Callable[[Card, Card], object]) -> Link:
    if isinstance(value, Link):
        return value
    if callable(value):
        return Link(tuple(_tabulate(field, value, card) for card in ALL_CARDS))
    return _by_name(field, value, LINKS)


def to_build(value: Link | str | Callable[[Card, Card], object]) -> Link:
    return to_link("build", value)


def to_complete(value: Link | str | Callable[[Card, Card], object] | None) -> Link | None:
    return None if value is None else to_link("complete", value)


def to_waste_build(
    value: Link | str | Callable[[Card, Card], object] | None,
) -> Link | None:
    return None if value is None else to_link("waste_build", value)


def to_lift(value: Link | str | Callable[[Card, Card], object] | None) -> Link | None:
    link = None if value is None else to_link("lift", value)
    return None if link == Link((EVERY_CARD,) * 52) else link


def to_fill(value: Fill | str | Callable[[Card], object]) -> Fill:
    if isinstance(value, Fill):
        return value
    if callable(value):
        return Fill(_tabulate("fill", value))
    return _by_name("fill", value, FILLS)


def to_stock_rule(value: StockRule | str) -> StockRule:
    if isinstance(value, StockRule):
        return value
    return _by_name("stock_rule", value, {rule.value: rule for rule in StockRule})
