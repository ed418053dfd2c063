"""Circles of cards that wait for each other."""

from __future__ import annotations

import attrs

from .._core.cards import Card
from .._core.display import Explained
from .._core.layout import Layout, View
from .._core.pickling import public
from .._rules.arguments import takes_view
from .._rules.interface import tables_of
from .._rules.proofs import proofs_for
from .._rules.ruleset import Ruleset
from .._rules.stuck_cards import Dependencies
from .._rules.text.circles import smallest_circle


@public()
@attrs.frozen
class Deadlock(Explained):
    """A proof that a position is lost.

    >>> deadlock = sf.find_deadlock(sf.SCORPION, sf.parse_layout("a: 6H JC\\nb: QC 5H"))
    >>> print(*deadlock.stuck, "need", *deadlock.targets)
    JC 5H need QC 6H

    Attributes:
        stuck: The cards of a smallest circle, none of which can ever move.
        targets: The card that each of them needs.
        explanation: Why, as a sentence.
    """

    stuck: tuple[Card, ...]
    targets: tuple[Card, ...]
    explanation: str

    @property
    def cards(self) -> tuple[Card, ...]:
        """The stuck cards, then their targets."""
        return tuple(dict.fromkeys(self.stuck + self.targets))

    def _arrows(self) -> list[tuple[Card, Card | None]]:
        return list(zip(self.stuck, self.targets, strict=True))


@takes_view
def find_deadlock(rules: Ruleset, view: View | Layout) -> Deadlock | None:
    """Find face-up cards that block each other for good, whatever is hidden.

    None does not mean that the game can be won. It is always the answer under
    rules where the argument fails, such as Wasp's or a subclass's.

    >>> print(sf.find_deadlock(sf.SCORPION, sf.parse_layout("a: 8H 6H 7H")))
    The game is lost: 6H needs 7H, which lies above it in its own pile; 7H needs 8H, which is under 6H. None of these can move first.
    >>> print(sf.find_deadlock(sf.SCORPION, sf.parse_layout("a: 7H 6H 8H")))
    None
    """  # noqa: E501
    if not _suits(rules, view):
        return None
    circle = smallest_circle(Dependencies(tables_of(rules), view.view()))
    return Deadlock(*circle) if circle else None


def _suits(rules: Ruleset, position: View | Layout) -> bool:
    plain = position.piles == position.tableau and not any(
        p.covered for p in position.piles
    )
    return plain and "stuck cards" in proofs_for(rules)


def is_deadlocked(rules: Ruleset, view: View) -> bool:
    """Whether `find_deadlock` would find one, without the work of wording it."""
    return _suits(rules, view) and bool(Dependencies(tables_of(rules), view).stuck())
