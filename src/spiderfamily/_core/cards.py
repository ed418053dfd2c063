"""Ranks, suits and cards."""

from __future__ import annotations

import enum
import re
from collections.abc import Iterable

import attrs

from .display import Pictured
from .errors import ParseError, quote
from .pickling import public


@public()
class Rank(enum.IntEnum):
    """A rank, which is also a number from 1 for the ace to 13 for the king.

    >>> sf.Rank.QUEEN + 1 == sf.Rank.KING
    True
    """

    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13


@public()
class Suit(enum.Enum):
    """A suit. Its value is its letter.

    >>> sf.Suit("H"), sf.Suit.HEARTS.is_red, sf.Suit.HEARTS.symbol
    (<Suit.HEARTS: 'H'>, True, '♥')
    """

    CLUBS = "C"
    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"

    @property
    def is_red(self) -> bool:
        """True for hearts and diamonds."""
        return self.value in "HD"

    @property
    def symbol(self) -> str:
        """One of ♣, ♠, ♥ and ♦."""
        return "♣♠♥♦"[_SUIT_LETTERS.index(self.value)]


_SUIT_LETTERS = "CSHD"
_RANK_LETTERS = "A23456789TJQK"


class _Numbered:
    """A card's place in the rule tables, kept out of its attrs fields."""

    __slots__ = ("_bit", "_index")
    _index: int
    _bit: int


def _to_rank(rank: Rank | int) -> Rank:
    return Rank(rank)


@public()
@attrs.frozen(repr=False, eq=False)
class Card(_Numbered, Pictured):
    """A rank and a suit. Twins from different decks are equal.

    >>> card = sf.Card(sf.Rank.TEN, sf.Suit.HEARTS)
    >>> str(card), card == sf.Card.parse("10♥")
    ('TH', True)
    """

    rank: Rank = attrs.field(converter=_to_rank)
    suit: Suit = attrs.field(converter=Suit)

    def __attrs_post_init__(self) -> None:
        index = 13 * _SUIT_LETTERS.index(self.suit.value) + self.rank - 1
        object.__setattr__(self, "_index", index)
        object.__setattr__(self, "_bit", 1 << index)

    @staticmethod
    def parse(text: str) -> Card:
        """Read a card such as ``TH``, ``10h`` or ``10♥``."""
        card = find_card(text.strip())
        if card is None:
            raise ParseError(
                f"{quote(text)} is not a card: "
                "write a rank and a suit, such as 7H, TS or 10S"
            )
        return card

    @property
    def index(self) -> int:
        """From 0 to 51, through clubs, spades, hearts and diamonds, from the ace up.

        It never changes, and cards sort by it.

        >>> sf.Card.parse("2S").index, sf.Deck().cards[14]
        (14, Card.parse('2S'))
        """
        return self._index

    def __lt__(self, other: Card) -> bool:
        return self._index < other._index if isinstance(other, Card) else NotImplemented

    def __le__(self, other: Card) -> bool:
        return self._index <= other._index if isinstance(other, Card) else NotImplemented

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Card):
            return self._index == other._index
        return NotImplemented

    def __hash__(self) -> int:
        return self._index

    def __reduce__(self) -> tuple[type[Card], tuple[int, str]]:
        return Card, (self.rank.value, self.suit.value)

    def __str__(self) -> str:
        return _NAMES[self._index]

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"


ALL_CARDS = tuple(Card(rank, suit) for suit in Suit for rank in Rank)
_NAMES = tuple(rank + suit for suit in _SUIT_LETTERS for rank in _RANK_LETTERS)
_BY_NAME = dict(zip(_NAMES, ALL_CARDS, strict=True))
# Chat programs follow a suit symbol with an invisible variation selector.
_SYMBOLS = str.maketrans("♣♠♥♦♧♤♡♢", "CSHDCSHD", "\ufe0e\ufe0f")


def find_card(word: str) -> Card | None:
    """The card that a word names, if it names one."""
    return _BY_NAME.get(word.translate(_SYMBOLS).upper().replace("10", "T"))


def split_words(text: str) -> list[str]:
    """Split a line of cards at spaces, commas, semicolons or bars."""
    return re.findall(r"[^\s,;|]+", text)


def parse_cards(text: str) -> tuple[Card, ...]:
    return tuple(map(Card.parse, split_words(text)))


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def cards_in(mask: int) -> list[Card]:
    """The cards whose bits are set."""
    return [card for card in ALL_CARDS if card._bit & mask]


def mask_of(cards: Iterable[Card]) -> int:
    return sum({card._bit for card in cards})
