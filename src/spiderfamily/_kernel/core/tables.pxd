# A ruleset as tables. Rows are indexed by card, and hold masks of cards.

from libc.stdint cimport uint8_t, uint64_t

from .cards cimport CODES, MAX_PILES
from .random_keys cimport RandomKeys
from .suit_orders cimport SuitOrders

cdef enum PileKind:
    COLUMN, CELL, RESERVE, WASTE, HOME

cdef enum StockRule:
    STOCK_ALLOW, STOCK_FORBID, STOCK_SKIP, STOCK_SKIP_KINGS, STOCK_REFILL, STOCK_WASTE, STOCK_DRAW

# A pile beside the tableau. It gives and takes one card at a time.
cdef struct SidePile:
    PileKind kind
    int capacity
    int first_alike  # the first pile that it is interchangeable with, which may be itself
    bint gives
    uint64_t fill  # what it takes while empty
    uint64_t takes[CODES]

cdef struct Rules:
    int columns  # the piles before this one are the tableau
    int first_reserve
    int first_home  # the piles from this one on are homes
    int piles
    int ranks
    uint64_t deck
    uint64_t kings  # the cards of the top rank

    uint64_t build[CODES]  # what each card may go on
    uint64_t takes[CODES]  # what may go on each card
    uint64_t rivals[CODES]  # the cards with the same targets; 0 if both cards and columns are
    uint8_t kind[CODES]  # the first card of its rank that builds, takes and fills as it does
    uint64_t lift[CODES]  # what each card may be lifted with
    uint64_t carries[CODES]  # what may lie on each card when it is lifted
    bint lifts_freely
    bint lifts_only_built
    int lift_limit
    bint bars_lifts  # by their number of cards
    bint lift_whole  # several cards move only if they are all that are face up
    uint64_t fill  # what an empty column takes

    uint64_t complete[CODES]  # what each card lies on in a finished run
    uint64_t heads  # the cards that lie on nothing there
    uint64_t may_lead  # the cards that can be the deepest of a finished run
    uint8_t run_length[CODES]  # by the run's exposed card
    int shortest_run
    int run_limit  # how many runs may leave
    bint counts_runs  # the limit can be reached with another run to come
    bint runs_stay  # the game is won with its runs on the table
    bint movable_when_won  # a won position would have moves, were they not refused

    bint clear_to_win
    bint reserve_fills
    StockRule stock_rule
    int stock_draw
    bint stock_last
    int passes  # through the stock; 0 for any number
    int waste  # its pile, or -1
    bint overwrites  # one move may take cards off a pile and then put others there

    bint one_place  # each card builds and completes on the same one card
    const RandomKeys* keys
    const SuitOrders* orders
    SidePile side[MAX_PILES]  # by pile, from `columns` on
