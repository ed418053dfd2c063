"""What a ruleset holds: its fields and its hooks. `Ruleset` adds the questions."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import Any, ClassVar

import attrs

from .._core.layout import View
from .._core.moves import Move
from . import policies
from .consistency import check_fields
from .dealer import Dealer
from .deck import Deck
from .parts import Cells, Homes, Runs
from .pattern import Pattern
from .policies import Fill, Link, StockRule
from .tables import Tables, tabulate

HOOKS = ("forbids", "extra_moves", "after_move", "is_won")
# Those of Ruleset's methods that decide the play, besides the hooks.
_METHODS = "deal legal_moves useful_moves why_not apply step status settle".split()  # noqa: SIM905
_ONE_DECK, _RUNS_LEAVE = Deck(), Runs()


@attrs.frozen(kw_only=True, slots=False, eq=False, getstate_setstate=True)
class RuleFields:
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
    stock_passes: int | None = 1
    lift_whole: bool = False
    lift_limit: int | None = None
    reserve_fills: bool = False
    waste_build: Link | None = attrs.field(default=None, converter=policies.to_waste_build)
    clear_to_win: bool = False

    # A subclass sets this to promise that no hook tells piles of one kind apart by place.
    ignores_pile_order: ClassVar[bool] = False

    def __attrs_post_init__(self) -> None:
        check_fields(field_values(self))
        for field in ("build", "lift", "complete", "waste_build"):
            if link := getattr(self, field):
                object.__setattr__(self, field, policies.named_link(link, self.deck))
        object.__setattr__(self, "fill", policies.named_fill(self.fill, self.deck))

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

    def progress(self, view: View) -> float:
        """A hook: override it to say how near the win is, from 0 to 1.

        The environment's reward follows it. So do hints and players, where they know no
        better way to the win. By default it is the share of the cards that are done with.
        It changes no rule. When a move is tried out, it is shown a guess at any card that
        would turn up.
        """
        left = (
            view.tableau
            if self.clear_to_win
            else view.piles[: len(view.piles) - len(view.homes)]
        )
        cards = sum(map(len, left)) + view.stock_size * (not self.clear_to_win)
        return 1.0 if self._tables.is_won(view) else 1 - cards / len(self.deck)

    @cached_property
    def _tables(self) -> Tables:
        return tabulate(field_values(self))

    @cached_property
    def _hooks(self) -> frozenset[str]:
        kind = type(self)
        return frozenset(n for n in HOOKS if getattr(kind, n) is not getattr(RuleFields, n))

    @cached_property
    def _replaced(self) -> list[str]:
        kinds = type(self).__mro__
        return [name for name in _METHODS if sum(name in vars(k) for k in kinds) > 1]


FIELDS = attrs.fields_dict(RuleFields)

# A pickle from before a field existed lacks it, and finds its default here.
for _name, _field in FIELDS.items():
    if _field.default is not attrs.NOTHING:
        setattr(RuleFields, _name, _field.default)


def field_values(rules: RuleFields) -> dict[str, Any]:
    """The library's own fields, by name."""
    return {name: getattr(rules, name) for name in FIELDS}


def added_fields(rules: RuleFields) -> list[attrs.Attribute[Any]]:
    """The fields that a subclass has added."""
    return [field for field in attrs.fields(type(rules)) if field.name not in FIELDS]
