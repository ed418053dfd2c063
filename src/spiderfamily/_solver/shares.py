"""How a search in the kernel spends its time. Shares order the work and prove nothing.

first_try     states that the main search has to itself
scout_lead    states up to which only the scout and the shapes take turns after that
tries         choices that a proof may try for one position
restart_size  states for the shortest lived restart

The others are the lengths of the turns in _kernel/search/schedule.pxd, in percent.
"""

from .._rules.interface import tables_of
from .._rules.proofs import proofs_for
from .._rules.ruleset import Ruleset
from .._rules.tables import Tables
from .weights import weights_for

# fmt: off
_SHARES = {
  #    games like: others  Spider Scorpion  Wasp  Yukon Alaska   Simon Castle  cells  waste  Agnes
  "first_try":    (10000, 800000,   10000, 2000, 30000, 10000,   3000,   300, 20000,  3000, 10000),
  "scout_lead":   (    0,      0,       0,    0,     0,     0, 100000,     0,     0,     0,     0),
  "tries":        (  500,    500,     500,  500,  1000,     2,    500,   500,   500,   500,   500),
  "restart_size": ( 2000,   5000,    2000, 2000,  2000,  2000,  20000, 20000,  2000, 20000,  2000),
  "main":         (  100,    100,     100,  100,   100,   100,     30,    10,   100,    40,   100),
  "scout":        (    0,      0,       0,    0,     0,     0,    100,   100,     0,   100,     0),
  "beams":        (  100,     15,       0,   25,    25,    25,      5,     0,     0,     0,     0),
  "restarts":     (  100,     15,      15,   25,    25,    25,     50,    10,    10,     0,    10),
}
# fmt: on


def shares_for(rules: Ruleset) -> dict[str, int]:
    pruning, tables = proofs_for(rules), tables_of(rules)
    if "stranded" in pruning:
        column = 10
    elif "shapes" in pruning:
        column = 7 if tables.rows_of("home") else 6
    elif tables.has_waste and not tables.lifts_freely:
        column = 9 if _has_like_cards(tables) else 8
    elif "supermoves" in pruning and tables.rows_of("cell"):
        column = 8
    elif "targets" in pruning:
        column = 5 if targets_overlap(tables) else 4
    elif "columns" in pruning:
        column = 3 if "rings" in pruning else 2
    elif "deadlock" in pruning:
        column = 5  # as in Alaska, the proof is a weak one
    else:
        fills_freely = all(tables.fill & card._bit for card in tables.deck.cards)
        is_plain = fills_freely and not tables.side_piles
        column = 1 if is_plain and weights_for(rules)["turn"] else 0
    return {name: row[column] for name, row in _SHARES.items()}


def _has_like_cards(tables: Tables) -> bool:
    """Whether cards of two suits build alike, so that the scout has fewer positions."""
    cards = set(tables.deck.cards)
    ways = {(c.rank, tables.build[c._index], tables.takes[c._index]) for c in cards}
    return len(ways) < len(cards)


def targets_overlap(tables: Tables) -> bool:
    """Whether two cards share only some of their targets, which blunts the proof."""
    targets = {tables.build[card._index] for card in tables.deck.cards}
    return any(one & other for one in targets for other in targets if one != other)
