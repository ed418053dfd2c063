"""Deal numbers that a player types, where FreeCell's can mean two deals."""

from __future__ import annotations

from .._core.deals import FIRST_TWISTER_DEAL, Deal, DealRange, deal_number, deals_from
from .._core.errors import InvalidArgumentError
from .._rules.games.registry import get_ruleset
from .._rules.ruleset import Ruleset

_MICROSOFT_MENU = 1_000_000  # the last deal that its FreeCell offers


def check_unambiguous(rules: Ruleset, text: str, deals: DealRange) -> None:
    """Refuse typed FreeCell numbers that Microsoft deals one way and PySolFC another."""
    ends = deals.numbers[0], deals.numbers[-1]
    is_bare = text.strip()[:1].isdigit() and not deals.are_microsoft
    is_shared = any(FIRST_TWISTER_DEAL <= end <= _MICROSOFT_MENU for end in ends)
    if is_bare and is_shared and rules == get_ruleset("freecell"):
        typed = "-".join(map(str, dict.fromkeys(ends)))
        raise InvalidArgumentError(
            f"which FreeCell {typed} do you mean? Write ms{typed} for Microsoft's cards, "
            f"or '#{typed}' for those of PySolFC and of this library"
        )


def typed_deal(rules: Ruleset, text: str) -> Deal:
    """A deal number that a player has typed."""
    check_unambiguous(rules, text, deals_from(text, 1))
    return deal_number(text)
