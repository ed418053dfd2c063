"""What has to move before a card can."""

from __future__ import annotations

import attrs

from .._core.cards import Card
from .._core.display import Explained, TextEnum
from .._core.errors import InvalidArgumentError
from .._core.layout import Layout, View
from .._core.moves import Transfer
from .._core.pickling import public
from .._rules.arguments import takes_view
from .._rules.interface import tables_of
from .._rules.lookahead import foresee
from .._rules.move_text import format_move
from .._rules.proofs import proofs_for_tables
from .._rules.ruleset import Ruleset
from .._rules.stuck_cards import Dependencies


@public()
class ChainEnd(TextEnum):
    """Where a move chain ends.

    >>> sf.move_chain(sf.SCORPION, sf.parse_layout("a: 2C KH\\nb: 5S"), "KH").end
    <ChainEnd.NO_COLUMN: 'no-column'>

    Attributes:
        OPEN: At an exposed card or an empty column, so the card can move.
        IN_PLACE: The card lies on its target already, or is a king heading a column.
        HIDDEN: At a card that is face down or in the stock.
        NO_COLUMN: At a king with no empty column.
        OWN_PILE: At a target that lies, or would come to lie, above its card.
        CIRCLE: At a card that is already in the chain.
        FORBIDDEN: At a move that a subclass's hook refuses.
    """

    OPEN = "open"
    IN_PLACE = "in-place"
    HIDDEN = "hidden"
    NO_COLUMN = "no-column"
    OWN_PILE = "own-pile"
    CIRCLE = "circle"
    FORBIDDEN = "forbidden"


@public()
@attrs.frozen
class MoveChain(Explained):
    """Whether a card can move, and what must move first.

    >>> layout = sf.parse_layout("a: 7H\\nb: 8H 2C\\nc: 3C")
    >>> chain = sf.move_chain(sf.SCORPION, layout, "7H")
    >>> chain.cards, len(chain.moves)
    ((Card.parse('7H'), Card.parse('2C')), 2)

    Attributes:
        cards: The card asked about, then each card that covers the last one's target.
        targets: The target of each of those cards, or None for an empty column.
        end: Where the chain ends.
        moves: For an open chain, moves that replay and end with the card's own.
        explanation: All this as a sentence.
    """

    cards: tuple[Card, ...]
    targets: tuple[Card | None, ...]
    end: ChainEnd
    moves: tuple[Transfer, ...]
    explanation: str

    def _arrows(self) -> list[tuple[Card, Card | None]]:
        return list(zip(self.cards, self.targets, strict=True))


def has_chains(rules: Ruleset) -> bool:
    return "chains" in proofs_for_tables(tables_of(rules))


@takes_view
def move_chain(rules: Ruleset, view: View | Layout, card: Card | str) -> MoveChain:
    """Follow a card to its target, to the card on that, to its target, and so on.

    >>> print(sf.move_chain(sf.SCORPION, sf.parse_layout("a: 7H\\nb: 8H 2C\\nc: 3C"), "7H"))
    7H needs 8H, which is under 2C; 2C can go on 3C. Play 2C 3C, then 7H 8H.

    Raises:
        InvalidArgumentError: Unless each card has one target, as in Scorpion and Wasp.
    """
    if not has_chains(rules):
        raise InvalidArgumentError(
            "move chains need a game like Scorpion: "
            "only columns, and one target for each card"
        )
    view = view.view()
    cards = [Card.parse(card) if isinstance(card, str) else card]
    table = Dependencies(tables_of(rules), view)
    end, clauses = _follow(table, view, cards)
    text = "; ".join(clauses) + "."
    moves: tuple[Transfer, ...] = ()
    if end is ChainEnd.OPEN:
        end, moves, outcome = _rehearse(rules, view, cards)
        text += f" {outcome}"
    return MoveChain(tuple(cards), tuple(map(table.successor, cards)), end, moves, text)


def _follow(
    table: Dependencies, view: View, cards: list[Card]
) -> tuple[ChainEnd, list[str]]:
    """Extend `cards` to the end of the chain, with a clause for each."""
    card = cards[0]
    if card not in table.where:
        if any(card in run for run in view.foundations):
            return ChainEnd.IN_PLACE, [f"{card} is on a foundation already"]
        return ChainEnd.HIDDEN, [f"{card} is face down or in the stock"]
    column, place = table.where[card]
    if table.is_placed(card):
        return ChainEnd.IN_PLACE, [
            f"{card} is in place already, on {table.successor(card)}"
        ]
    if not table.successor(card) and place == view.tableau[column].hidden == 0:
        return ChainEnd.IN_PLACE, [f"{card} is in place already, at the head of its column"]
    clauses: list[str] = []
    while onto := table.successor(card):
        needs = f"{card} needs {onto}, which"
        if onto not in table.where:
            return ChainEnd.HIDDEN, [*clauses, f"{needs} is face down or in the stock"]
        if table.lies_above(onto, card):
            return ChainEnd.OWN_PILE, [*clauses, f"{needs} lies above it in its own pile"]
        cover = table.cover(onto)
        if cover is None:
            return ChainEnd.OPEN, [*clauses, f"{card} can go on {onto}"]
        clauses.append(f"{needs} is under {cover}")
        if cover in cards:
            return ChainEnd.CIRCLE, [*clauses, "that is a circle"]
        cards.append(card := cover)
    if all(view.tableau) or not table.tables.may_fill(card):
        return ChainEnd.NO_COLUMN, [*clauses, f"{card} has no empty column to go to"]
    return ChainEnd.OPEN, [*clauses, f"{card} can go to an empty column"]


def _rehearse(
    rules: Ruleset, view: View, cards: list[Card]
) -> tuple[ChainEnd, tuple[Transfer, ...], str]:
    """Play the chain from its end, since cards that ride along may spoil it."""
    moves, texts = [], []
    for card in reversed(cards):
        table = Dependencies(tables_of(rules), view)
        source, place = table.where[card]
        onto = table.successor(card)
        if onto and table.lies_above(onto, card):
            return (
                ChainEnd.OWN_PILE,
                (),
                f"But that would carry {onto} onto {card}'s own pile.",
            )
        targets = [table.where[onto][0]] if onto else range(len(view.tableau))
        options = [
            Transfer(source, target, len(table.known[source]) - place)
            for target in targets
            if onto or not view.tableau[target]
        ]
        move = next((m for m in options if rules.why_not(view, m) is None), None)
        if move is None:
            return ChainEnd.FORBIDDEN, (), f"But {rules.why_not(view, options[0])}."
        moves.append(move)
        texts.append(format_move(rules, view, move))
        view, _ = foresee(rules, view, move)
    return ChainEnd.OPEN, tuple(moves), f"Play {', then '.join(texts)}."
