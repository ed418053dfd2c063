"""Which pruning rules serve a ruleset.

Each has its argument beside its code: "symmetry" in _kernel/moves.pxd, "parent" in
engines.py, and the others in the files of their names in _kernel.
"""

import functools

from .._cards import cards_in
from .._rules.proofs import fields_suit, proofs_that_know
from .._rules.properties import properties
from .._rules.ruleset import Ruleset, tables_of
from .._rules.tables import Tables


def sound_pruning(rules: Ruleset) -> frozenset[str]:
    if rules._hooked:
        only_forbids = rules._overrides <= {"forbids", "deal", "validate"}
        return frozenset(
            {"parent"} if only_forbids and fields_suit("parent", rules) else ()
        )
    return _for_tables(tables_of(rules)) & proofs_that_know(tuple(rules._features))


@functools.lru_cache(maxsize=64)
def _for_tables(tables: Tables) -> frozenset[str]:
    known = properties(tables)
    if tables.rows_of("home"):
        if tables.has_runs or not _homes_rise_in_suit(tables):
            return frozenset({"symmetry"})
        cards, rules = tables.deck.cards, {"symmetry", "safe_moves"}
        if len(set(cards)) == len(cards):
            if tables.lifts_freely:
                rules.add("targets")
            elif 2 * _ways_to_build(tables) <= len(cards):
                rules.add("shapes")
        return frozenset(rules)
    if known.one_place:
        rules = {"symmetry", "deadlock", "columns", "order"}
        return frozenset(rules if known.heads_only else rules | {"rings"})
    # The deadlock test holds under a lift rule too, but rarely repays its cost.
    if known.graded and tables.lift is None:
        return frozenset({"symmetry", "deadlock"})
    # With twin cards, a long search is nearly always a hard win and not a loss.
    if known.graded and _ways_to_build(tables) == tables.deck.ranks:
        rules = {"symmetry", "shapes"}
        return frozenset(rules | {"counting"} if _links_go_up_a_rank(tables) else rules)
    return frozenset({"symmetry"})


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
    return sorted(home.empty for home in homes) == sorted(firsts) and all(
        home.takes[card._index] == (0 if tables.is_king(card) else card._bit << 1)
        for home in homes
        for card in cards
    )
