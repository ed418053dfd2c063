"""What the search charges a position for. Weights order a search and prove nothing.

There is a column for each kind of game, fitted by benchmarks/tune.py on random
deals above 2,000,000.
"""

from .._rules.ruleset import Ruleset

# fmt: off
_WEIGHTS = {
    #                  lifts runs              lifts freely
    #                  no stock    stock
    #         decks:     1   more     1  more     1  more
    "column":         (  95,  164,   65,  124,   16,   21),  # a column in use
    "plain_base":     ( -14,    0,   -7,  -17,   -7,    0),  # ...whose most buried card cannot head a run
    "loose_link":     ( 103,  177,  132,  160,   20,   17),  # a card built on one that it cannot finish with
    "lifted_link":    (  77,  132,  134,  157,   20,   17),  # ...but can be lifted with (instead of the above)
    "gap":            (  85,  104,   59,   96,   30,   26),  # a card on one that it could not be built on
    "gap_rank":       (   8,   15,   23,    1,   -4,   -2),  # ...scaled by its rank
    "head_on_card":   (  22,    9,   18,   21,   91,   28),  # ...that heads a run
    "above_lower":    (  -5,   -2,   -7,   -2,    9,    3),  # any such card, above a lower one
    "above_own_suit": (   1,    2,   -6,    0,   13,    6),  # ...of its own suit
    "buried":         (  17,    8,   27,   64,    1,    3),  # ...for each gap under it, in quarters
    "hidden":         (  40,   40,   68,   24,   53,   22),  # a face-down card
    "stock":          (   0,    0,   34,  105,   35,   26),  # a card in the stock
    "move":           ( 136,   45,    9,   78,    3,   32),  # a move made, in quarters
    "split":          ( 392, 1869, 1132,  777,   45,   97),  # the wait before splitting a run is tried
    "same_gaps":      (  83,  203,  153,  179,   55,    6),  # earlier positions with these gaps, in quarters
    "same_bases":     (   5,   86,   22,   49,    8,   18),  # ...with these most buried cards
    "same_score":     (  16,   40,   37,    4,    2,    7),  # ...with about this score
}
# fmt: on


def weights_for(rules: Ruleset) -> dict[str, int]:
    if rules._tables.lift is None:
        kind = 2
    else:
        kind = int(sum(rules.pattern.heights) < len(rules.deck))
    column = 2 * kind + (len(rules.deck) > 52)
    return {name: row[column] for name, row in _WEIGHTS.items()}
