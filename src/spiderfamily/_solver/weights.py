"""What the search charges a position for. Weights order a search and prove nothing.

There is a column for each kind of game, fitted by benchmarks/tune.py on random
deals above 2,000,000.

column          a column in use
plain_base      more, if its most buried card cannot head a run
loose_link      a card built on one that it cannot finish with
lifted_link     the same, where the two can be lifted together
gap             a card on one that it could not be built on
gap_rank        more for a gap, in full for a king and less down to nothing for an ace
head_on_card    more for a gap, if the card heads a run
above_lower     more for a link or gap, if a lower card lies somewhere under it
above_own_suit  more again, if that card is of its suit
buried          more for a link or gap, for each gap under it (in quarters)
hidden          a face-down card
stock           a card in the stock
move            a move made (in quarters)
split           how long moves that split a run wait for their turn
same_gaps       earlier positions with the same gaps (in quarters, by square root)
same_bases      those with the same most buried cards (in quarters, by fourth root)
same_score      those with about the same score (in quarters, by fourth root)
"""

from .._rules.ruleset import Ruleset

# fmt: off
_WEIGHTS = {
    #                  lifts runs              lifts freely
    #                  no stock    stock
    #         decks:     1   more     1  more     1  more
    "column":         (  95,  164,   65,  124,   16,   21),
    "plain_base":     ( -14,    0,   -7,  -17,   -7,    0),
    "loose_link":     ( 103,  177,  132,  160,   20,   17),
    "lifted_link":    (  77,  132,  134,  157,   20,   17),
    "gap":            (  85,  104,   59,   96,   30,   26),
    "gap_rank":       (   8,   15,   23,    1,   -4,   -2),
    "head_on_card":   (  22,    9,   18,   21,   91,   28),
    "above_lower":    (  -5,   -2,   -7,   -2,    9,    3),
    "above_own_suit": (   1,    2,   -6,    0,   13,    6),
    "buried":         (  17,    8,   27,   64,    1,    3),
    "hidden":         (  40,   40,   68,   24,   53,   22),
    "stock":          (   0,    0,   34,  105,   35,   26),
    "move":           ( 136,   45,    9,   78,    3,   32),
    "split":          ( 392, 1869, 1132,  777,   45,   97),
    "same_gaps":      (  83,  203,  153,  179,   55,    6),
    "same_bases":     (   5,   86,   22,   49,    8,   18),
    "same_score":     (  16,   40,   37,    4,    2,    7),
}
# fmt: on


def weights_for(rules: Ruleset) -> dict[str, int]:
    if rules._tables.lift is None:
        kind = 2
    else:
        kind = int(sum(rules.pattern.heights) < len(rules.deck))
    column = 2 * kind + (len(rules.deck) > 52)
    return {name: row[column] for name, row in _WEIGHTS.items()}
