"""How a search in the kernel spends its time. Shares order the work and prove nothing.

first_try     states that the main search has to itself
scout_lead    states up to which only the scout and the shapes take turns after that
tries         choices that a proof may try for one position
restart_size  states for the shortest lived restart

The last four are the lengths of the turns in _kernel/search/schedule.pxd, in percent.
"""

from .._rules.interface import tables_of
from .._rules.proofs import proofs_for
from .._rules.ruleset import Ruleset
from .._rules.tables import Tables
from .weights import weights_for

_NAMES = (
    *("first_try", "scout_lead", "tries", "restart_size"),
    *("main", "scout", "beams", "restarts"),
)
# fmt: off
_SHARES = {  # for the games like each
    #              first    lead  tries restart  main scout beams restarts
    "others":   ( 10_000,       0,  500,   2000,  100,    0,  100,  100),
    "Spider":   (800_000,       0,  500,   5000,  100,    0,   15,   15),
    "Lily":     ( 10_000,       0,  500, 20_000,  100,    0,    0,  100),
    "Scorpion": ( 10_000,       0,  500,   2000,  100,    0,    0,   15),
    "Wasp":     (   2000,       0,  500,   2000,  100,    0,   25,   25),
    "Yukon":    ( 10_000,       0,   40,   2000,  100,    0,   25,   25),
    "Alaska":   ( 10_000,       0,    2,   2000,  100,    0,   25,   25),
    "Simon":    (   3000, 100_000,  500, 20_000,   30,  100,    5,   50),
    "Castle":   (    300,       0,  500, 20_000,   10,  100,    0,   10),
    "FreeCell": ( 20_000,       0,  500,   2000,  100,    0,    0,   10),
    "Rachel":   (   3000,       0,  500,   5000,  100,   50,    0,   50),
    "Streets":  (   3000,       0,  500, 20_000,   40,  100,    0,    0),
    "Rainbow":  (   3000,       0,  500, 20_000,   15,  100,    0,    0),
}
# fmt: on


def shares_for(rules: Ruleset) -> dict[str, int]:
    return dict(zip(_NAMES, _SHARES[_most_like(rules)], strict=True))


def _most_like(rules: Ruleset) -> str:
    pruning, tables = proofs_for(rules), tables_of(rules)
    if "stranded" in pruning:
        return "FreeCell"
    if "shapes" in pruning:
        return "Castle" if tables.rows_of("home") else "Simon"
    if tables.has_waste and not tables.lifts_freely:
        if tables.has_runs:
            return "Rachel"
        if not _has_like_cards(tables):
            return "FreeCell"
        return "Rainbow" if pruning >= {"waste", "trades"} else "Streets"
    if "supermoves" in pruning and tables.rows_of("cell"):
        return "FreeCell"
    if "targets" in pruning:
        return "Alaska" if targets_overlap(tables) else "Yukon"
    if pruning & {"columns", "cells"}:
        return "Wasp" if "rings" in pruning else "Scorpion"
    if "deadlock" in pruning:
        return "Alaska"  # where the proof is a weak one too
    if is_like_spider(rules):
        return "Spider"
    is_crowded = len(rules.deck) > 52 or not tables.side_piles
    return "Lily" if is_crowded and _is_dealt_in_stages(rules) else "others"


def is_like_spider(rules: Ruleset) -> bool:
    tables = tables_of(rules)
    return tables.fills_freely() and not tables.side_piles and _is_dealt_in_stages(rules)


def _is_dealt_in_stages(rules: Ruleset) -> bool:
    return weights_for(rules)["turn"] > 0


def _has_like_cards(tables: Tables) -> bool:
    """Whether cards of two suits build alike, so that the scout has fewer positions."""
    cards = set(tables.deck.cards)
    ways = {(c.rank, tables.build[c._index], tables.takes[c._index]) for c in cards}
    return len(ways) < len(cards)


def targets_overlap(tables: Tables) -> bool:
    """Whether two cards share only some of their targets, which blunts the proof."""
    targets = {tables.build[card._index] for card in tables.deck.cards}
    return any(one & other for one in targets for other in targets if one != other)
