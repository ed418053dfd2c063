"""Which proofs suit a ruleset. Each has one gate here, and its argument beside its code.

A proof is off unless the rules are known to suit it. So each gate names the traits that its
argument allows for, and any other trait switches it off, as does any hook.
"""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable
from typing import NamedTuple

from .._core.cards import Card, cards_in, mask_of
from .deck import MAX_CARDS
from .fields import RuleFields
from .policies import Link, StockRule, link_rows
from .properties import properties
from .tables import NOTHING, Tables

_PLAIN_STOCKS = (StockRule.ALLOW, StockRule.FORBID, StockRule.SKIP)


def traits_of(tables: Tables) -> frozenset[str]:
    """The ways in which a game goes beyond plain columns with runs that leave."""
    deck, homes = tables.deck, tables.rows_of("home")
    traits = {
        "short deck": deck.lowest > 1,
        "no building": not any(tables.build),
        "one card": tables.lift is not None and not any(tables.lift),
        "no runs": not (tables.has_runs and any(tables.complete)),
        "runs stay": tables.runs_stay,
        "odd runs": 0 < tables.run_limit < MAX_CARDS
        or set(tables.run_length[:52]) != {deck.ranks},
        "odd stock": tables.stock_rule not in _PLAIN_STOCKS or tables.stock_draw > 1,
        "stock last": tables.stock_last,
        "covered cards": tables.covers_cards,
        "cells": tables.rows_of("cell"),
        "reserves": tables.rows_of("reserve"),
        "homes": homes,
        "odd homes": homes and not _homes_rise_in_suit(tables),
        "take back": any(home.gives for home in homes),
        "whole lifts": tables.lift_whole,
        "limited lifts": tables.lift_limit < MAX_CARDS,
        "reserve fills": tables.reserve_fills,
        "waste takes": any(not waste.gives for waste in tables.rows_of("waste")),
        "clear to win": tables.clear_to_win,
    }
    return frozenset(name for name, holds in traits.items() if holds)


_ANY_PILES = frozenset(
    {"short deck", "no building", "one card", "no runs", "odd stock", "stock last"}
    | {"covered cards", "cells", "reserves", "homes", "take back"}
    | {"whole lifts", "limited lifts", "reserve fills"}
)
_ANY_RULES = _ANY_PILES | {
    "runs stay",
    "odd runs",
    "odd homes",
    "waste takes",
    "clear to win",
}
# With these, cards still never leave the tableau but in a finished run. Some proofs take
# every card outside it to be at hand, however it comes in, and a run to leave if it could.
_WAYS_IN = frozenset({"odd stock", "stock last", "reserves", "runs stay"})
# A position that is lost without these is lost with them.
_FEWER_MOVES = frozenset({"whole lifts", "limited lifts"})
_HOMES = frozenset({"homes", "no runs", "one card"})


def _is_won_at_home(tables: Tables) -> bool:
    return bool(tables.rows_of("home")) and not tables.has_runs


def _has_no_twins(tables: Tables) -> bool:
    return len(set(tables.deck.cards)) == len(tables.deck)


def _suits_shapes(tables: Tables) -> bool:
    """With twin cards, a long search is nearly always a hard win and not a loss."""
    if tables.lifts_freely or not _has_no_twins(tables):
        return False
    if tables.rows_of("home"):
        return _is_won_at_home(tables) and 2 * _ways_to_build(tables) <= len(tables.deck)
    return properties(tables).graded and _ways_to_build(tables) == tables.deck.ranks


def _suits_buried(tables: Tables) -> bool:
    """Where "deadlock" holds too, that proves more."""
    cards, known = tables.deck.cards, properties(tables)
    targets = {tables.build[card._index] for card in cards}
    return (
        not (known.graded and tables.lifts_freely)
        and not tables.fill & ~known.heads
        and not any(one & other for one, other in itertools.combinations(targets, 2))
        and all(_may_end_as_built(tables, card) for card in cards)
    )


def _may_end_as_built(tables: Tables, card: Card) -> bool:
    """Whether a card is lifted with, and finishes on, only its targets of the next rank."""
    build, complete = tables.build[card._index], tables.complete[card._index]
    lift = 0 if tables.lift is None else tables.lift[card._index]
    return (
        not (complete | lift) & ~build
        and bool(complete) != tables.is_king(card)
        and all(onto.rank == card.rank + 1 for onto in cards_in(build))
    )


def _suits_cells(tables: Tables) -> bool:
    capacities = {cell.capacity for cell in tables.rows_of("cell")}
    return properties(tables).heads_only and capacities == {1}


def _suits_splits(tables: Tables) -> bool:
    ways = {(tables.build[c._index], tables.may_fill(c)) for c in tables.deck.cards}
    return (
        _is_won_at_home(tables)
        and tables.lift == tables.build
        and _links_go_up_a_rank(tables)
        and not any(one[0] & other[0] for one, other in itertools.combinations(ways, 2))
        and tables.stock_rule not in (StockRule.WASTE, StockRule.REFILL)
    )


def _suits_supermoves(tables: Tables) -> bool:
    return (
        _is_won_at_home(tables)
        and tables.lift == NOTHING
        and _links_go_up_a_rank(tables)
        and not tables.refills
        and all(cell.capacity == 1 for cell in tables.rows_of("cell"))
        and (tables.rows_of("cell") != [] or tables.has_waste)
    )


def _suits_stranded(tables: Tables) -> bool:
    return (
        _is_won_at_home(tables)
        and _has_no_twins(tables)
        and not tables.fill
        and tables.stock_rule is StockRule.ALLOW
        and tables.lift in (tables.build, NOTHING)
    )


def _suits_waste(tables: Tables) -> bool:
    cards = tables.deck.cards
    kings = mask_of(filter(tables.is_king, cards))
    takes = {card: tables.takes[card._index] for card in cards}
    classes = {takes[card] for card in cards if card.rank > tables.deck.lowest}
    return (
        _is_won_at_home(tables)
        and (tables.stock_rule, tables.passes) == (StockRule.DRAW, 1)
        and tables.lift in (tables.build, NOTHING)
        and not any(one & other for one, other in itertools.combinations(classes, 2))
        and all(
            taken & card._bit >> 1 and {c.rank for c in cards_in(taken)} == {card.rank - 1}
            if card.rank > tables.deck.lowest
            else not taken & ~kings
            for card, taken in takes.items()
        )
    )


def _suits_waste_runs(tables: Tables) -> bool:
    return (
        tables.has_waste
        and tables.passes == 1
        and _has_no_twins(tables)
        and _links_go_up_a_rank(tables)
        and all(
            onto.suit == card.suit and onto.rank == card.rank + 1
            for card in tables.deck.cards
            for onto in cards_in(tables.complete[card._index])
        )
    )


def _suits_trades(tables: Tables) -> bool:
    """It holds without a waste too, but there other rules do better."""
    return (
        _is_won_at_home(tables)
        and _has_no_twins(tables)
        and tables.stock_rule is StockRule.DRAW
        and tables.lift in (tables.build, NOTHING)
        and _ways_to_build(tables) < len(tables.deck)
    )


def _is_klondike(tables: Tables) -> bool:
    cards = tables.deck.cards
    alternate = link_rows(Link.ALTERNATE_COLOR, tables.deck)
    return (
        _is_won_at_home(tables)
        and tables.stock_rule is StockRule.DRAW
        and len(set(cards)) == len(cards) == 4 * tables.deck.ranks
        and tables.fill == mask_of(filter(tables.is_king, cards))
        and tables.lift == tables.build
        and all(
            tables.build[c._index] == alternate[c._index] & mask_of(cards) for c in cards
        )
    )


def _is_canfield(tables: Tables) -> bool:
    ranks = tables.deck.ranks
    return (
        _is_won_at_home(tables)
        and _has_no_twins(tables)
        and (tables.stock_rule, tables.passes) == (StockRule.DRAW, None)
        and len(tables.rows_of("reserve")) <= 1
        and tables.lift == tables.build
        and all(
            (onto.rank - card.rank) % ranks == 1
            for card in tables.deck.cards
            for onto in cards_in(tables.build[card._index] & mask_of(tables.deck.cards))
        )
    )


def _is_golf(tables: Tables) -> bool:
    return (
        tables.clear_to_win
        and not (any(tables.build) or tables.fill or tables.has_runs)
        and (tables.stock_rule, tables.stock_draw, tables.passes) == (StockRule.DRAW, 1, 1)
    )


def _is_scorpion(tables: Tables) -> bool:
    cards = tables.deck.cards
    return (
        len(set(cards)) == len(cards) == 52
        and tables.lifts_freely
        and tables.stock_rule is StockRule.ALLOW
        and tables.fill == mask_of(filter(tables.is_king, cards))
        and all(
            tables.build[card._index]
            == tables.complete[card._index]
            == (0 if tables.is_king(card) else card._bit << 1)
            for card in cards
        )
    )


class _Gate(NamedTuple):
    allows: frozenset[str]
    needs: Callable[[Tables], object] = lambda tables: True


# "symmetry" is argued in _kernel/core/moves.pxd, "stuck cards" in stuck_cards.py, "parent"
# in _solver/guided.py, "scorpion" in _kernel/guesses, the other games in _kernel/compact,
# and the rest in the files of their names in _kernel/proofs.
_GATES = {
    "kernel": _Gate(_ANY_RULES, lambda tables: len(tables.deck) <= 4 * 52),
    "symmetry": _Gate(_ANY_RULES),
    "safe_moves": _Gate(_ANY_PILES, _is_won_at_home),
    "draws": _Gate(
        _ANY_RULES - {"stock last", "runs stay", "waste takes"},
        lambda t: t.stock_rule is StockRule.DRAW,
    ),
    "splits": _Gate(
        frozenset({"short deck", "no runs", "odd stock", "reserves", "homes", "take back"}),
        _suits_splits,
    ),
    "supermoves": _Gate(
        frozenset({"short deck", "odd stock", "cells", "take back"}) | _HOMES,
        _suits_supermoves,
    ),
    "klondike": _Gate(
        frozenset({"no runs", "odd stock", "homes", "take back"}), _is_klondike
    ),
    "freecell": _Gate(
        frozenset({"short deck", "cells"}) | _HOMES,
        lambda t: _suits_supermoves(t) and _has_no_twins(t) and not t.has_waste,
    ),
    "canfield": _Gate(
        frozenset({"short deck", "no runs", "odd stock", "homes", "reserves"})
        | {"whole lifts", "reserve fills"},
        _is_canfield,
    ),
    "golf": _Gate(
        frozenset({"short deck", "no building", "one card", "no runs", "odd stock"})
        | {"waste takes", "clear to win"},
        _is_golf,
    ),
    "scorpion": _Gate(frozenset(), _is_scorpion),
    # It holds under a lift rule too, but rarely repays its cost there.
    "deadlock": _Gate(
        _WAYS_IN | _FEWER_MOVES, lambda t: properties(t).graded and t.lifts_freely
    ),
    "buried": _Gate(_WAYS_IN | _FEWER_MOVES | {"covered cards"}, _suits_buried),
    "columns": _Gate(_WAYS_IN | _FEWER_MOVES, lambda t: properties(t).one_place),
    "cells": _Gate(_WAYS_IN | _FEWER_MOVES | {"cells"}, _suits_cells),
    "order": _Gate(_WAYS_IN, lambda t: properties(t).one_place),
    "rings": _Gate(
        _WAYS_IN | _FEWER_MOVES,
        lambda t: properties(t).one_place and not properties(t).heads_only,
    ),
    "shapes": _Gate(_HOMES | {"take back"}, _suits_shapes),
    "counting": _Gate(
        frozenset({"one card"}), lambda t: _suits_shapes(t) and _links_go_up_a_rank(t)
    ),
    "targets": _Gate(
        _HOMES | _FEWER_MOVES | {"take back"},
        lambda t: _is_won_at_home(t) and _has_no_twins(t) and t.lifts_freely,
    ),
    "stranded": _Gate(_HOMES | {"short deck"}, _suits_stranded),
    "waste": _Gate(_ANY_PILES - {"cells"}, _suits_waste),
    "waste_runs": _Gate(
        frozenset({"one card", "odd stock"}) | _FEWER_MOVES, _suits_waste_runs
    ),
    "trades": _Gate(_ANY_PILES, _suits_trades),
    "shortage": _Gate(
        frozenset({"short deck", "one card", "odd runs", "odd stock", "covered cards"})
        | _FEWER_MOVES,
        lambda t: t.stock_rule is StockRule.FORBID,
    ),
    "stuck cards": _Gate(frozenset(), lambda t: properties(t).heads_only),
    "chains": _Gate(frozenset(), lambda t: properties(t).one_place),
    # Under "stock last", forbidding a move may allow a deal.
    "parent": _Gate(_ANY_RULES - {"stock last"}),
}


@functools.lru_cache(maxsize=128)
def proofs_for_tables(tables: Tables) -> frozenset[str]:
    """The proofs that would suit a game, were it not for any hooks."""
    traits = traits_of(tables)
    return frozenset(
        name
        for name, gate in _GATES.items()
        if traits <= gate.allows and gate.needs(tables)
    )


def proofs_under_forbids(tables: Tables) -> frozenset[str]:
    """Those that only show a position to be lost, as it then is with fewer moves too."""
    proofs = proofs_for_tables(tables)
    return (
        proofs & {"deadlock", "columns", "targets"} if "parent" in proofs else frozenset()
    )


def proofs_for(rules: RuleFields) -> frozenset[str]:
    if set(rules._replaced) - {"deal"}:
        return frozenset()
    proofs = proofs_for_tables(rules._tables)
    if not rules._hooks:
        return proofs - {"parent"}
    kept = {"parent"} if rules._hooks == {"forbids"} else set()
    return proofs & (kept | {"symmetry"} if _keeps_symmetry(rules) else kept)


def _keeps_symmetry(rules: RuleFields) -> bool:
    """The promise is not inherited, since a subclass may add a hook that breaks it.

    Columns that `after_move` empties together are refilled in their order, and the key of
    a waste that takes cards leaves out the buried ones, which a hook may read.
    """
    return (
        vars(type(rules)).get("ignores_pile_order") is True
        and "after_move" not in rules._hooks
        and "waste takes" not in traits_of(rules._tables)
    )


def _links_go_up_a_rank(tables: Tables) -> bool:
    """Whether each card is built on, and lifted with, only cards of the next rank up."""
    return tables.lift is not None and all(
        onto.rank == card.rank + 1
        for card in tables.deck.cards
        for onto in cards_in(tables.build[card._index] | tables.lift[card._index])
    )


def _ways_to_build(tables: Tables) -> int:
    """How many kinds of card there are, by rank and by how they build, take and fill."""
    ways = {
        (c.rank, tables.build[c._index], tables.takes[c._index], bool(tables.fill & c._bit))
        for c in tables.deck.cards
    }
    return len(ways)


def _homes_rise_in_suit(tables: Tables) -> bool:
    """Whether each card has a place at home, just above the one before it in its suit."""
    homes, cards = tables.rows_of("home"), tables.deck.cards
    firsts = [card._bit for card in cards if card.rank == tables.deck.lowest]
    return (
        tables.base is None
        and sorted(home.empty for home in homes) == sorted(firsts)
        and all(
            home.takes[card._index] == (0 if tables.is_king(card) else card._bit << 1)
            for home in homes
            for card in cards
        )
    )
