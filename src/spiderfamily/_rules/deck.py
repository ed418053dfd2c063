"""Which cards a game uses, and their order in a numbered deal."""

from __future__ import annotations

import functools
import operator
import random
from collections.abc import Iterable

import attrs

from .._core.cards import ALL_CARDS, Card, Rank, Suit, split_words
from .._core.checks import whole_number
from .._core.deals import FIRST_TWISTER_DEAL, Deal, seed_of
from .._core.errors import InvalidRulesetError, quote
from .._core.pickling import PickledByName, public

MAX_CARDS = 8 * 52
_RANK_BY_RANK = operator.itemgetter(
    *[rank + start for rank in range(13) for start in (0, 39, 26, 13)]
)
_OF_SUIT = {suit: ALL_CARDS[13 * i : 13 * i + 13] for i, suit in enumerate(Suit)}


def to_count(field: str, value: object, low: int, high: int = MAX_CARDS) -> int:
    return whole_number(field, value, low, high, InvalidRulesetError)


def to_suits(field: str, value: str | Iterable[Suit]) -> tuple[Suit, ...]:
    try:
        named = "".join(split_words(value)).upper() if isinstance(value, str) else value
        return tuple(map(Suit, named))
    except (TypeError, ValueError):
        raise InvalidRulesetError(
            f"{field}: expected letters from 'CSHD', not {quote(value)}"
        ) from None


def to_flag(field: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise InvalidRulesetError(f"{field}: expected True or False, not {quote(value)}")
    return value


@public()
@attrs.frozen(kw_only=True, init=False, repr=False, getstate_setstate=False)
class Deck(PickledByName):
    """The cards of a game, 416 at most.

    >>> len(sf.Deck()), len(sf.Deck(copies=2, suits="CCHH")), len(sf.Deck(ranks=5))
    (52, 104, 20)
    >>> print(*sf.Deck(suits="H", lowest=7).cards)
    7H 8H 9H TH JH QH KH

    Attributes:
        copies: How many decks there are.
        suits: The suits of each deck, as letters or `Suit` values. One may repeat.
        ranks: How many ranks there are. By default they go up to the king.
        lowest: The rank that they start from.
        apart: Shuffle each deck on its own, and deal one after another.
        reverse: Deal from the other end of the shuffled cards.
    """

    copies: int = 1
    suits: tuple[Suit, ...] = tuple(Suit)
    ranks: int = 13
    lowest: Rank = Rank.ACE
    apart: bool = False
    reverse: bool = False

    def __init__(
        self,
        *,
        copies: int = 1,
        suits: str | Iterable[Suit] = "CSHD",
        ranks: int | None = None,
        lowest: Rank | int = 1,
        apart: bool = False,
        reverse: bool = False,
    ) -> None:
        lowest = Rank(to_count("deck.lowest", lowest, 1, 12))
        most = 14 - lowest
        self.__attrs_init__(
            copies=to_count("deck.copies", copies, 1),
            suits=to_suits("deck.suits", suits),
            ranks=most if ranks is None else to_count("deck.ranks", ranks, 2, most),
            lowest=lowest,
            apart=to_flag("deck.apart", apart),
            reverse=to_flag("deck.reverse", reverse),
        )
        if not self.suits:
            raise InvalidRulesetError("deck.suits: expected letters from 'CSHD', not ''")
        if len(self) > MAX_CARDS:
            raise InvalidRulesetError(
                f"deck: {len(self)} cards is more than the limit of {MAX_CARDS}"
            )

    @property
    def cards(self) -> tuple[Card, ...]:
        """Every card, deck by deck, suit by suit, from the lowest rank up."""
        return _cards(self)

    def __len__(self) -> int:
        return self.copies * len(self.suits) * self.ranks

    def __repr__(self) -> str:
        more = f", lowest={self.lowest:d}" * (self.lowest > 1) + ", apart=True" * self.apart
        more += ", reverse=True" * self.reverse
        return (
            f"Deck(copies={self.copies}, suits={letters(self)!r}, ranks={self.ranks}{more})"
        )


@functools.lru_cache(maxsize=128)
def _cards(deck: Deck) -> tuple[Card, ...]:
    suits = (_OF_SUIT[suit][deck.lowest - 1 : top_rank(deck)] for suit in deck.suits)
    return sum(suits, ()) * deck.copies


def suit_letters(suits: Iterable[Suit]) -> str:
    return "".join(suit.value for suit in suits)


def letters(deck: Deck) -> str:
    return suit_letters(deck.suits)


def top_rank(deck: Deck) -> Rank:
    """The rank that plays the king's part."""
    return Rank(deck.lowest + deck.ranks - 1)


def shuffled(deck: Deck, deal: Deal) -> list[Card]:
    """The cards of PySolFC's deal, first dealt first.

    Only ``Random.random`` is used, because Python promises its sequence for
    an integer seed in every version, and makes no such promise for ``shuffle``.
    """
    cards, seed = deck.cards, seed_of(deal)
    is_microsoft = isinstance(deal, str) or seed < FIRST_TWISTER_DEAL
    if deck.apart:
        packs = [list(cards[: len(cards) // deck.copies]) for _ in range(deck.copies)]
    elif is_microsoft and len(cards) == 52:
        packs = [list(_RANK_BY_RANK(cards))]
    else:
        packs = [list(cards)]
    places = range(len(packs[0]) - 1, 0, -1)
    if is_microsoft:
        # Past Microsoft's own range, the numbers follow FreeCell Pro, as PySolFC's do.
        mask, more = [(0x7FFF, 0), (0x7FFF, 0x8000), (0xFFFF, 1)][min(seed >> 31, 2)]
        for pack in packs:
            for i in places:
                seed = (214013 * seed + 2531011) & 0xFFFFFFFF
                j = ((seed >> 16 & mask) + more) % (i + 1)
                pack[i], pack[j] = pack[j], pack[i]
    else:
        draw = random.Random(seed).random
        for pack in packs:
            for i in places:
                j = int(draw() * (i + 1))
                pack[i], pack[j] = pack[j], pack[i]
    return functools.reduce(operator.add, packs)[:: 1 if deck.reverse else -1]
