# Deciding Golf: columns that only give their cards to the waste, and one pass of the stock.
#
# A table is how tall each column still is. Having more of the stock left is never worse, since
# drawing is free. So all that matters about a table is how soon, in draws, each kind of card
# could be played there. That follows from the tables with one card more, so the tables are
# gone through once, from the full one down. The win that this finds has the fewest draws.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from ..core.bits cimport bit
from ..core.cards cimport FACES, MAX_CARDS, MAX_PILES
from ..core.limits cimport (
    OUT_OF_STATES, RUNNING, SOLVED, UNSOLVABLE, Limits, Outcome, allocate, count_state
)
from ..core.moves cimport Move
from ..core.position cimport Position, top_card
from ..core.tables cimport Rules


cdef enum:
    MOST_TABLES = 1 << 24
    MOST_KINDS = 16  # of card, by what it may go on and what may go on it
    NEVER = 255


cdef struct Soonest:
    uint8_t draws[MOST_KINDS]  # after which a card of each kind can be played


cdef struct Golf:
    const Rules* rules
    const Position* start
    Limits limits
    uint32_t tables
    uint32_t worth[MAX_PILES]  # a table's number has the heights as its digits
    uint8_t kind[FACES]
    Soonest on_card[FACES]  # 0 for what goes on it, and NEVER for the rest
    Soonest by_drawing[MAX_CARDS + 1]  # once so many have been drawn
    Soonest* soonest  # by table
    uint32_t table  # the last that was worked out
    uint8_t heights[MAX_PILES]  # its digits


cdef inline bint are_alike(const uint64_t* takes, int one, int other) noexcept nogil:
    cdef int top
    for top in range(FACES):
        if (takes[top] >> one ^ takes[top] >> other) & 1:
            return False
    return takes[one] == takes[other]


cdef inline bint fits_golf(Golf* g) noexcept nogil:
    """Number the tables and the kinds, unless there are too many."""
    cdef const uint64_t* takes = &g.rules.side[g.rules.waste].takes[0]
    cdef int column, card, other, kinds = 0
    g.tables = 1
    for column in range(g.rules.columns):
        g.worth[column] = g.tables
        g.tables *= g.start.heights.size[column] + 1
        if g.tables > MOST_TABLES:
            return False
    for card in range(FACES):
        other = 0
        while not are_alike(takes, card, other):
            other += 1
        g.kind[card] = g.kind[other] if other < card else kinds
        kinds += other == card
    return kinds <= MOST_KINDS


cdef inline void keep_sooner(Soonest* kept, Soonest card, uint8_t draws) noexcept nogil:
    """Allow for a card that tops the waste after so many draws. Compilers vectorise this."""
    cdef uint8_t one, other
    cdef int kind
    for kind in range(MOST_KINDS):
        one, other = kept.draws[kind], card.draws[kind] | draws
        kept.draws[kind] = other if other < one else one


cdef inline bint begin_golf(Golf* g) noexcept nogil:
    """`g` has its rules, start and limits, and `fits_golf` holds. False if memory is short."""
    cdef const uint64_t* takes = &g.rules.side[g.rules.waste].takes[0]
    cdef int top, card, column, drawn, stock_size = g.start.heights.stock_size
    g.soonest = <Soonest*>allocate(&g.limits.bytes, sizeof(Soonest) * g.tables, False)
    if g.soonest == NULL:
        return False
    for top in range(FACES):
        for card in range(FACES):
            g.on_card[top].draws[g.kind[card]] = 0 if takes[top] & bit(card) else NEVER
    memset(&g.by_drawing[stock_size], NEVER, sizeof(Soonest))
    for drawn in range(stock_size, 0, -1):
        top = g.start.stock[stock_size - drawn]
        g.by_drawing[drawn - 1] = g.by_drawing[drawn]
        keep_sooner(&g.by_drawing[drawn - 1], g.on_card[top], drawn)
    g.table = g.tables - 1
    g.soonest[g.table] = g.by_drawing[0]
    if g.start.heights.size[g.rules.waste]:
        keep_sooner(&g.soonest[g.table], g.on_card[top_card(g.start, g.rules.waste)], 0)
    for column in range(g.rules.columns):
        g.heights[column] = g.start.heights.size[column]
    return True


cdef inline int played_last(const Golf* g, int column) noexcept nogil:
    """For a column that has given a card."""
    return g.start.cards[column][g.heights[column]]


cdef inline uint8_t arrival(const Golf* g, int column) noexcept nogil:
    """The fewest draws with which the present table is reached by a play from this column."""
    if g.heights[column] == g.start.heights.size[column]:
        return NEVER
    return g.soonest[g.table + g.worth[column]].draws[g.kind[played_last(g, column)]]


cdef inline void go_to_next_table(Golf* g) noexcept nogil:
    cdef int column = 0
    while g.heights[column] == 0:
        g.heights[column] = g.start.heights.size[column]
        column += 1
    g.heights[column] -= 1
    g.table -= 1


cdef inline Outcome advance_golf(Golf* g, int tables) noexcept nogil:
    """Work out so many tables. Each that can be reached counts as a state."""
    cdef Soonest here
    cdef uint8_t draws, fewest = 0
    cdef int column, _
    for _ in range(min(tables, <int>g.table)):
        go_to_next_table(g)
        memset(&here, NEVER, sizeof(Soonest))
        fewest = NEVER
        for column in range(g.rules.columns):
            if g.heights[column] < g.start.heights.size[column]:
                draws = arrival(g, column)
                keep_sooner(&here, g.on_card[played_last(g, column)], draws)
                fewest = min(fewest, draws)
        if fewest != NEVER:
            if not count_state(&g.limits):
                return OUT_OF_STATES
            keep_sooner(&here, g.by_drawing[fewest], 0)
        g.soonest[g.table] = here
    return RUNNING if g.table else UNSOLVABLE if fewest == NEVER else SOLVED


cdef inline int soonest_column(const Golf* g, int kind) noexcept nogil:
    """The column whose play, to reach the present table, lets a kind of card follow soonest."""
    cdef int column, best = 0
    cdef uint8_t draws
    for column in range(g.rules.columns):
        draws = arrival(g, column)
        if kind >= 0 and draws != NEVER and not g.on_card[played_last(g, column)].draws[kind]:
            if draws == g.soonest[g.table].draws[kind]:
                return column
        if draws < arrival(g, best):
            best = column
    return best


cdef inline int golf_line(Golf* g, Move* end) noexcept nogil:
    """Write the moves of the win just before `end`, and return how many there are."""
    cdef Move* move = end
    cdef int column, kind = -1
    while g.table < g.tables - 1:
        column = soonest_column(g, kind)
        if move < end:
            move.draws -= arrival(g, column)
        move -= 1
        move[0] = Move(column, g.rules.waste, 1, arrival(g, column))
        kind = g.kind[played_last(g, column)]
        g.table += g.worth[column]
        g.heights[column] += 1
    return end - move
