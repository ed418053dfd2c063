"""The errors raised for bad input."""

from __future__ import annotations

import contextlib
import reprlib
from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .layout import View
    from .moves import Move
    from .refusal import Refusal


class SpiderFamilyError(Exception):
    """The base of every error that the library raises for bad input.

    >>> try:
    ...     sf.Card.parse("1H")
    ... except sf.SpiderFamilyError as error:
    ...     print(error)
    '1H' is not a card: write a rank and a suit, such as 7H, TS or 10S
    """


class IllegalMoveError(SpiderFamilyError, ValueError):
    """A move breaks a rule. The message names the rule in a player's words.

    >>> sf.Game(sf.SCORPION, deal=1).play("QS 8D")
    Traceback (most recent call last):
    spiderfamily.IllegalMoveError: cannot put QS on 8D in column a: cards build down in suit, so QS needs KS

    Attributes:
        move: The move, or None if text named no one move.
        view: What the player saw, or None likewise.
        refusal: The broken rule as data, or None likewise.
    """  # noqa: E501

    move: Move | None = None
    view: View | None = None
    refusal: Refusal | None = None


class ParseError(SpiderFamilyError, ValueError):
    """Text or a file is malformed, ambiguous or past a limit.

    >>> sf.parse_layout("a: KS\\nb: QX")
    Traceback (most recent call last):
    spiderfamily.ParseError: line 2: 'QX' is not a card: ...
    """


class InvalidLayoutError(SpiderFamilyError, ValueError):
    """A layout is not a position of the game.

    >>> sf.SCORPION.validate(sf.parse_layout("a: KS"))
    Traceback (most recent call last):
    spiderfamily.InvalidLayoutError: the game has 7 columns, but the layout has 1
    """


class InvalidRulesetError(SpiderFamilyError, ValueError):
    """A ruleset is impossible. The message starts with the field at fault.

    >>> sf.Deck(ranks=14)
    Traceback (most recent call last):
    spiderfamily.InvalidRulesetError: deck.ranks: expected a whole number from 2 to 13, not 14
    """  # noqa: E501


class InvalidArgumentError(SpiderFamilyError, ValueError):
    """A deal number, a limit or another argument is out of range.

    >>> sf.SCORPION.deal(0)
    Traceback (most recent call last):
    spiderfamily.InvalidArgumentError: a deal number is a whole number from 1 to 10^20, not 0
    """  # noqa: E501


class UnknownRulesetError(SpiderFamilyError, LookupError):
    """No game has this name, or a save needs a subclass that is not at hand.

    >>> sf.get_ruleset("scorpoin")
    Traceback (most recent call last):
    spiderfamily.UnknownRulesetError: no game is called 'scorpoin'; did you mean 'scorpion'?
    """


class HistoryError(SpiderFamilyError, IndexError):
    """There is no move to undo or to redo.

    >>> sf.Game(sf.SCORPION, deal=1).undo()
    Traceback (most recent call last):
    spiderfamily.HistoryError: there is no move to undo
    """


for _error in (SpiderFamilyError, *SpiderFamilyError.__subclasses__()):
    _error.__module__ = "spiderfamily"  # tracebacks show the name to import


def quote(value: object) -> str:
    """Show a piece of input in a message: on one line, and never at length."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number that long"  # repr() refuses the longest integers
    short = reprlib.Repr()
    short.maxstring = 60
    return short.repr(value)


@contextlib.contextmanager
def located(place: object) -> Iterator[None]:
    """Put the place in front of any of our errors, keeping its type and fields."""
    try:
        yield
    except SpiderFamilyError as error:
        error.args = (f"{place}: {error}",)
        raise error from None
