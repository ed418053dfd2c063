"""A position in which any card may be unknown: what a board's text can say."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, pairwise, repeat
from typing import Any, NamedTuple, TypeAlias

import attrs

from .._core.cards import Card, find_card, format_cards, parse_cards, split_words
from .._core.errors import ParseError
from .._core.layout import KINDS, Layout, View
from .._core.pickling import PickledByName
from .._core.piles import Pile, all_cards, pile_of, shown_cards
from .._rules.deck import MAX_CARDS
from .._rules.hidden_cards import blank_layout
from .._rules.pattern import covers_cards
from .._rules.ruleset import Ruleset
from .._rules.unknown import UNKNOWN, view_without_unknown

_HIDDEN = r"##+|\*\*|\[[#*?x]*\]|[█▓▒░■]+|🂠"  # as other programs draw a card's back
_UNKNOWN = re.compile(rf"({_HIDDEN}|\?\??|xx?)(?:\*([0-9]{{1,3}}))?", re.IGNORECASE)
_ONE_OF_SEVERAL = re.compile(
    r"<?(?:10|[2-9ATJQK])[CSHD♣♠♥♦♧♤♡♢][\ufe0e\ufe0f]?>?|##|\?\?|xx", re.IGNORECASE
)
_GAP = re.compile(r"-+|[*._]|__|\(?(empty|none)\)?", re.IGNORECASE)
_DIGIT_RANKS = {"1": "A", "0": "T"}


class Slot(NamedTuple):
    """A place in a pile, with its card if that is known."""

    card: Card | None
    down: bool = False

    def __str__(self) -> str:
        if self.card is None:
            return "##" if self.down else "??"
        return f"<{self.card}>" if self.down else str(self.card)


Column: TypeAlias = tuple[Slot, ...]


@attrs.frozen(getstate_setstate=False)
class Board(PickledByName):
    """A layout's piles as slots. An unknown card in the stock is None."""

    tableau: tuple[Column, ...]
    stock: tuple[Card | None, ...] = ()
    foundations: tuple[tuple[Card, ...], ...] = ()
    cells: tuple[Column, ...] = ()
    reserves: tuple[Column, ...] = ()
    waste: tuple[Column, ...] = ()
    homes: tuple[Column, ...] = ()
    seen_stock: tuple[Card | None, ...] = ()
    redeals: int = 0

    @staticmethod
    def of(position: Layout | View) -> Board:
        if isinstance(position, View):
            position = blank_layout(position)
        kinds = {kind: tuple(map(_slots, getattr(position, kind))) for kind in KINDS}
        stock = tuple(map(_known, position.stock))
        return Board(
            stock=stock,
            foundations=position.foundations,
            seen_stock=position.seen_stock,
            redeals=position.redeals,
            **kinds,
        )

    @property
    def piles(self) -> tuple[Column, ...]:
        return self.tableau + self.cells + self.reserves + self.waste + self.homes

    def with_piles(self, piles: Sequence[Column]) -> Board:
        """The same board with other cards in `piles`."""
        rest = iter(piles)
        kinds: dict[str, Any] = {
            kind: tuple(next(rest) for _ in getattr(self, kind)) for kind in KINDS
        }
        return attrs.evolve(self, **kinds)

    @property
    def cards(self) -> list[Card | None]:
        """What every place holds: the piles, the stock, then the finished runs."""
        in_piles = (slot.card for pile in self.piles for slot in pile)
        return [*in_piles, *self.stock, *chain(*self.foundations)]

    def layout(self, fillers: Iterable[Card] = ()) -> Layout:
        """The layout with these cards in the unknown places, and then `UNKNOWN`."""
        rest = chain(fillers, repeat(UNKNOWN))
        kinds = {
            kind: [
                pile_of([s.card or next(rest) for s in pile], [s.down for s in pile])
                for pile in getattr(self, kind)
            ]
            for kind in KINDS
        }
        stock = [card or next(rest) for card in self.stock]
        return Layout(
            stock=stock,
            foundations=self.foundations,
            seen_stock=self.seen_stock,
            redeals=self.redeals,
            **kinds,
        )

    def view(self) -> View:
        """What a player sees. An unknown card is drawn face down, wherever it lies."""
        return view_without_unknown(self.layout())


@functools.lru_cache(maxsize=16)
def opening(rules: Ruleset) -> Board:
    """Any one deal, to show which piles a game has and how it starts."""
    return Board.of(rules.deal(1))


def _known(card: Card) -> Card | None:
    return None if card is UNKNOWN else card


def _slots(pile: Pile) -> Column:
    pairs = zip(all_cards(pile), shown_cards(pile), strict=True)
    return tuple(Slot(_known(card), shown is None) for card, shown in pairs)


def covers_a_card(column: Column) -> bool:
    """Whether a face-down card lies on a face-up one."""
    return any(over.down and not under.down for under, over in pairwise(column))


def turn_unknowns(tableau: Sequence[Column], rules: Ruleset) -> tuple[Column, ...]:
    """Take each ``??`` as face down, wherever the game could have such a card.

    Elsewhere it stands for a face-up card that its writer could not make out.
    """
    if not any(rules.pattern.face_down):
        return tuple(tableau)
    lone = sum(slot.card is None for column in tableau for slot in column) == 1
    turned = []
    for column in tableau:
        down = tuple(slot if slot.card else Slot(None, True) for slot in column)
        cannot = covers_a_card(down) and not covers_cards(rules.pattern)
        turned.append(column if lone and cannot else down)
    return tuple(turned)


def with_buried_unknowns_down(pile: Column) -> Column:
    """In a reserve or the waste, ``??`` under all the named cards is face down."""
    unknown = next((i for i, slot in enumerate(pile) if slot.card), len(pile) - 1)
    return (Slot(None, True),) * unknown + pile[unknown:] if pile else ()


def is_gap(word: str) -> bool:
    """Whether a word stands where there is no card."""
    return bool(_GAP.fullmatch(word))


def find_slot(word: str) -> Slot | None:
    """The slot that a word of a board names, if it names one."""
    down = word.startswith("<") and word.endswith(">")
    name = word[1:-1] if down else word
    if card := find_card(name) or _as_fc_solve_reads(name):
        return Slot(card, down)
    if (unknown := _UNKNOWN.fullmatch(name)) and not unknown[2]:
        return Slot(None, down or name[0] not in "?xX")
    return None


def _as_fc_solve_reads(name: str) -> Card | None:
    """Freecell Solver takes 1 for an ace and 0 for a ten, and the suit first too."""
    for spelling in (name, name[1:] + name[:1]):
        if card := find_card(spelling) or find_card(
            _DIGIT_RANKS.get(spelling[:1], "?") + spelling[1:]
        ):
            return card
    return None


def parse_slot(word: str) -> Slot:
    return find_slot(word) or Slot(Card.parse(word))  # which says what a card is


def parse_slots(text: str) -> Column:
    """Read a pile. ``##*4`` is four hidden cards, and a gap is nothing."""
    slots: list[Slot] = []
    for word in chain.from_iterable(map(_apart, split_words(text))):
        if (unknown := _UNKNOWN.fullmatch(word)) and unknown[2]:
            slots += [parse_slot(unknown[1])] * int(unknown[2])
            if len(slots) > MAX_CARDS:
                raise ParseError(f"a game has at most {MAX_CARDS} cards")
        elif not is_gap(word):
            slots.append(parse_slot(word))
    return tuple(slots)


def is_slots(word: str) -> bool:
    """Whether `parse_slots` takes a word."""
    return all(find_slot(part) or _UNKNOWN.fullmatch(part) for part in _apart(word))


def _apart(word: str) -> list[str]:
    """Cards that are typed with no space between, such as ``5h4h3h``."""
    return [word] if _ONE_OF_SEVERAL.sub("", word) else _ONE_OF_SEVERAL.findall(word)


def format_slots(column: Sequence[Slot]) -> str:
    return " ".join(map(str, column))


def board_as_text(board: Board) -> dict[str, Any]:
    """A line of text for each pile, by the names of a layout's fields."""
    piles = {field: list(map(format_slots, getattr(board, field))) for field in KINDS}
    return (
        {
            "stock": _cards_or_backs(board.stock),
            "foundations": list(map(format_cards, board.foundations)),
        }
        | {field: texts for field, texts in piles.items() if texts}
        | stock_history_as_text(board.seen_stock, board.redeals)
    )


def _cards_or_backs(cards: Iterable[Card | None]) -> str:
    return format_slots([Slot(card, down=card is None) for card in cards])


def stock_history_as_text(seen: Sequence[Card | None], redeals: int) -> dict[str, Any]:
    """Those of these two fields that a position uses."""
    fields = {"seen_stock": _cards_or_backs(seen), "redeals": redeals}
    return {name: value for name, value in fields.items() if value}


def board_from_text(texts: Mapping[str, Any]) -> Board:
    return Board(
        stock=tuple(slot.card for slot in parse_slots(texts["stock"])),
        foundations=tuple(map(parse_cards, texts["foundations"])),
        seen_stock=tuple(slot.card for slot in parse_slots(texts.get("seen_stock", ""))),
        redeals=texts.get("redeals", 0),
        **{field: tuple(map(parse_slots, texts.get(field) or ())) for field in KINDS},
    )
