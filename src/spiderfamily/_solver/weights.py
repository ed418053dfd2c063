"""What the search charges a position for. Weights order a search and prove nothing.

There is a column for each kind of game, and games that are won at home alone have a table
of their own. Its last two are for a reserve that fills columns, with any number of passes
or a few. benchmarks/tune.py fitted them on random deals above 2,000,000. Set by hand are
the first table's rows for cells, reserves, same columns and turns, and at home the row for
doubt and the columns for falling homes, runs of one deck, two drawn decks and any passes.
The first column was then adjusted on Simple Simon's hard deals, the fourth on Spider's, the
seventh on Lily's, and the fifth at home on Gypsy's.

column          a column in use
plain_base      more, if its most buried card cannot head a run
loose_link      a card built on one that it cannot finish with
lifted_link     the same, where the two can be lifted together, or can go home in turn
gap             a card on one that it could not be built on
gap_rank        more for a gap, in full for a king and less down to nothing for an ace
head_on_card    more for a gap, if the card heads a run
above_lower     more for a link or gap, if a lower card lies somewhere under it
above_own_suit  more again, if that card is of its suit
buried          more for a link or gap, for each gap under it (in quarters)
hidden          a face-down card
stock           a card in the stock
cell            a card in a cell
reserve         a card in a reserve, or in a waste that refills itself
waste           a card in any other waste, shared among the passes that are left
waste_low       more for that, in full for an ace and less up to a king
waste_order     more again, if a lower card of its suit lies somewhere under it
waste_holes     a card that must top a column for as long as the waste stays as it is
redeal          a pass that has been used
away            a card that is not at home
above_next      a card somewhere above one that a home would take
above_low       a card above a lower one, in full above an ace and less up to a king
tall_home       a home, by the square of its height (in sixteenths)
move            a move made (in quarters)
split           how long moves that split a run wait for their turn
joins_first     1 if all other moves wait as long, beside one that joins a run
doubt           a move from a position that a proof could neither clear nor condemn
same_gaps       earlier positions with the same gaps (in quarters, by square root)
same_bases      those with the same most buried cards (in quarters, by fourth root)
same_score      those with about the same score (in quarters, by fourth root)
same_columns    earlier moves that made the same columns (in quarters, about by logarithm)

The last two are not charges:

turn            positions that a stage of the stock expands in its turn; 0 for no stages
last_turn       the same for the stage with no stock
"""

from .._core.cards import cards_in
from .._rules.interface import tables_of
from .._rules.pattern import cards_dealt
from .._rules.policies import StockRule
from .._rules.ruleset import Ruleset

# fmt: off
_WEIGHTS = {
    #                  lifts runs              lifts freely  kings  no    a
    #                  no stock    stock                     fill  stages waste
    #         decks:     1   more     1  more     1  more  (each with a stock)
    "column":         (  95,  164,   65,  190,   16,   56,  175,  124,   38),
    "plain_base":     ( -14,    0,   -7,    5,   -7,  -11,   -1,  -17,   -5),
    "loose_link":     ( 103,  177,  132,  178,   20,   17,  195,  160,   33),
    "lifted_link":    (  77,  132,  134,  178,   20,   17,  178,  157,   74),
    "gap":            (  85,  104,   59,   92,   30,    1,   25,   96,   14),
    "gap_rank":       (   8,   15,   23,   12,   -4,    4,   -2,    1,   23),
    "head_on_card":   (  22,    9,   18,    0,   91,   11,    8,   21,   24),
    "above_lower":    (  -5,   -2,   -7,   -6,    9,    4,    2,   -2,   -7),
    "above_own_suit": (   1,    2,   -6,  -11,   13,    1,   -1,    0,    1),
    "buried":         (  25,    8,   27,   36,    1,    8,   60,   64,    4),
    "hidden":         (  40,   40,   68,  100,   53,   47,   31,   24,   68),
    "stock":          (   0,    0,   34,  100,   35,   13,   32,  105,   26),
    "cell":           ( 120,  220,  130,  200,   80,   35,  200,  200,  122),
    "reserve":        ( 100,  120,   90,  120,   35,   35,  120,  120,   80),
    "move":           ( 128,   45,    9,   64,    3,   31,   62,   78,    5),
    "split":          ( 550, 1869, 1132, 1650,   45,   60, 1350,  777, 1762),
    "joins_first":    (   1,    0,    0,    0,    0,    0,    0,    0,    0),
    "same_gaps":      ( 110,  203,  153,  235,   55,   14,  900,  179,  261),
    "same_bases":     (  30,   86,   22,   85,    8,   12,   43,   49,    1),
    "same_score":     (  16,   40,   37,   35,    2,   17,    8,    4,   90),
    "same_columns":   (   0,  150,   80,  280,    0,   59,  370,    0,   71),
    "turn":           (   0,    0,   50,   70,    0,    0,   38,    0,   22),
    "last_turn":      (   0,    0,  100,  170,    0,    0,  180,    0,  173),
}
_HOME_WEIGHTS = {
    #                  lifts one card    lifts runs  lifts  a stock that is drawn
    #                                               freely  one card    runs     reserve
    #                 cells  none falls    1  more        suit  any    1 more  any  few
    "column":         (  14,   60,   30,  65,  134,   13,   6,  42,  38,  14,  13,  39),
    "plain_base":     (  71,    3,    0,  -7,    0,   10,   1,  10,  -1,   1, -10,   1),
    "loose_link":     (  16,   28,    5, 100,   59,    7,  -7,   2,  68,   0,   1,  17),
    "lifted_link":    (   1,    7,    0,   1,    0,    1,  -5, -10,   4,   0,   1, -31),
    "gap":            (  31,    7,   25,  60,  158,   18,  10,   3,  31,   3,   8,  26),
    "gap_rank":       (   7,   10,    0,  10,    1,   -1,   0,   0,  11,   0,   0,  -2),
    "head_on_card":   (  -8,    6,    0,  20,   26,   31,   7,   4,   5,   0,   2,   3),
    "above_lower":    (  26,   12,    0,  10,    4,    6,   2,  -4,  24,   0,   6,   4),
    "above_own_suit": (   4,   17,    0,  10,    3,   20,   8,  12,   2,   8,   2,  33),
    "buried":         (  -5,    1,    1,  20,   19,   -4,   3,   2,   0,   0,   4,  18),
    "hidden":         (  22,   20,   20,  50,   21,   33,  12,  28, 118,  30,   0,  -9),
    "stock":          (  15,   30,   10,  50,  145,   30,  57,  37,  48,  57,   6,  11),
    "cell":           (  75,   45,   40, 130,  115,   40,  60,  38,  91,  75,  91,  43),
    "reserve":        (  27,   20,   20,  90,   53,   30,  50,  40,  86,  53,  16,  10),
    "waste":          (   0,    0,    0,   0,    0,   30,  28,   0,  46,  57,   0,  16),
    "waste_low":      (   0,    0,    0,   0,    0,   10,  11,  60, 155,   8,   0,  13),
    "waste_order":    (   0,    0,    0,   0,    0,   10,  -1,  14,   5,   0,   0,   0),
    "waste_holes":    (   0,    0,    0,   0,    0,    0,  48,   0,   0,   0,   0,  26),
    "redeal":         (   0,    0,    0,   0,    0,  100, 100, 209,  76,  26,   0,   3),
    "away":           ( 100,   18,   30,  20,   16,   14,   0,  16,  23,   5,  23,   7),
    "above_next":     (  19,   10,    4,   3,   13,   -3,   6,   4,  -3,   1,   0,   1),
    "above_low":      (   2,    5,    0,  10,    8,   12,  12,  16,   3,   0,   0, -10),
    "tall_home":      (   2,   11,    0,   5,    2,   -6,  -3,  -1,  10,   0,  -5, -51),
    "move":           (  85,   14,   10,  10,   26,   21,   1,   6,   5,   0,   0,   7),
    "split":          ( 667,  310,  200, 800, 1062,   46, 220, 117, 448, 150,  30,  53),
    "doubt":          (   0,    0,    0,   0,    0,  200,   0,   0,   0,   0,   0,   0),
    "same_gaps":      (  11,   66,   30, 150,  400,  125,  31,  22,  72,  33,  30,  11),
    "same_bases":     (  20,    9,    5,  20,   31,    9,  86,  80,  15,  40, 200, 310),
    "same_score":     (   9,   11,    5,  20,    1,    3,  44,  13,  13,  20,  20,  12),
    "same_columns":   (   0,    0,    0,   0,  400,    0,   0,   0,   0,   0,   0,   0),
    "turn":           (   0,    0,    0,  50,   56,    0,  16,  29,   8,  40,   0,  15),
    "last_turn":      (   0,    0,    0, 100,  502,    0, 185, 379, 173, 200,   0, 233),
}
# fmt: on
BRISK_WEIGHTS = {"move": 295, "turn": 200, "last_turn": 300}  # for Spider's first try


def weights_for(rules: Ruleset, *, has_stages: bool = True) -> dict[str, int]:
    """The Python engine has no stages."""
    tables = tables_of(rules)
    many = len(rules.deck) > 52
    homes = tables.rows_of("home")
    if tables.has_runs or not homes:
        has_stock = cards_dealt(rules.pattern) < len(rules.deck)
        column = 2 * (2 if tables.lifts_freely else has_stock) + many
        if column == 2 and tables.has_waste:
            column = 8
        elif column == 3 and all(map(tables.is_king, cards_in(tables.fill))):
            column = 6
        elif column == 3 and not has_stages:
            column = 7
        weights = {name: row[column] for name, row in _WEIGHTS.items()}
        return dict.fromkeys(_HOME_WEIGHTS, 0) | weights
    if tables.lift is None:
        column = 5
    elif tables.stock_rule is StockRule.DRAW and tables.reserve_fills:
        column = 11 if tables.passes else 10
    elif tables.stock_rule is StockRule.DRAW and tables.has_single_targets():
        column = 6 if tables.passes == 1 or not any(tables.lift) else 8 + many
    elif tables.stock_rule is StockRule.DRAW:
        column = 8 + many if any(tables.lift) else 7
    elif any(tables.lift):
        column = 3 + many
    elif any(tables.is_king(card) for home in homes for card in cards_in(home.empty)):
        column = 2
    else:
        column = 0 if tables.rows_of("cell") else 1
    weights = {name: row[column] for name, row in _HOME_WEIGHTS.items()}
    return dict.fromkeys(_WEIGHTS, 0) | weights
