# The chance of clearing a Golf table whose stock is unseen, by working back from the last draw.
#
# Each draw is taken to be any of the unseen cards, as if none had been drawn before it. That
# understates the chance, but makes it depend only on the table and the draws left.

from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memset

from ..core.bits cimport bit, lowest
from ..core.cards cimport FACES, MAX_PILES
from ..core.moves cimport Move, new_move
from .golf cimport MOST_KINDS, Golf


cdef struct Odds:
    const Golf* golf  # for its numbers of the tables and the kinds
    float share[MOST_KINDS]  # of the unseen cards
    uint32_t taken_by[FACES]  # the kinds that a card may go on
    float* on_drawing  # by table
    float* on_playing  # by the table that is left, then the column that gave the card


cdef inline void begin_odds(Odds* o, const uint8_t* unseen, int count) noexcept nogil:
    """With no draws left. The arrays are all zero before."""
    cdef const Golf* g = o.golf
    cdef int card, top
    memset(o.share, 0, sizeof(o.share))
    memset(o.taken_by, 0, sizeof(o.taken_by))
    for card in range(count):
        o.share[g.kind[unseen[card]]] += <float>1 / count
    for top in range(FACES):
        for card in range(FACES):
            if g.rules.side[g.rules.waste].takes[top] & bit(card):
                o.taken_by[card] |= bit(g.kind[top])
    o.on_drawing[0] = 1


cdef inline void weigh_tables(Odds* o, bint adds_a_draw) noexcept nogil:
    """Work out `on_playing`, and then perhaps `on_drawing` for one more draw."""
    cdef const Golf* g = o.golf
    cdef int column, kind, columns = g.rules.columns
    cdef uint8_t heights[MAX_PILES + 1]
    cdef float best[MOST_KINDS]  # by the kind that tops the waste
    cdef float chance
    cdef uint32_t table, kinds
    memset(heights, 0, sizeof(heights))
    for table in range(g.tables):
        for kind in range(MOST_KINDS):
            best[kind] = o.on_drawing[table]
        for column in range(columns):
            if heights[column] == 0:
                continue
            kinds = o.taken_by[g.start.cards[column][heights[column] - 1]]
            chance = o.on_playing[(table - g.worth[column]) * columns + column]
            while kinds:
                kind, kinds = lowest(kinds), kinds & (kinds - 1)
                best[kind] = max(best[kind], chance)
        for column in range(columns):
            if heights[column] < g.start.heights.size[column]:
                kind = g.kind[g.start.cards[column][heights[column]]]
                o.on_playing[table * columns + column] = best[kind]
        if adds_a_draw and table:
            chance = 0
            for kind in range(MOST_KINDS):
                chance += o.share[kind] * best[kind]
            o.on_drawing[table] = chance
        column = 0
        while column < columns and heights[column] == g.start.heights.size[column]:
            heights[column], column = 0, column + 1
        heights[column] += 1


cdef inline float chance_of_playing(
    const Odds* o, uint32_t table, int column, int top
) noexcept nogil:
    """Or -1 if the column has no card that goes on `top`."""
    cdef const Golf* g = o.golf
    cdef int height = table // g.worth[column] % (g.start.heights.size[column] + 1)
    if not (height and o.taken_by[g.start.cards[column][height - 1]] & bit(g.kind[top])):
        return -1
    return o.on_playing[(table - g.worth[column]) * g.rules.columns + column]


cdef inline int best_chain(const Odds* o, int column, Move* line) noexcept nogil:
    """Write the best plays that start from this column, and return how many they are."""
    cdef const Golf* g = o.golf
    cdef uint32_t table = g.tables - 1
    cdef int other, top, length = 0
    cdef float best
    while column >= 0:
        table -= g.worth[column]
        top = g.start.cards[column][table // g.worth[column] % (g.start.heights.size[column] + 1)]
        line[length], length = new_move(column, g.rules.waste, 1), length + 1
        column, best = -1, o.on_drawing[table]
        for other in range(g.rules.columns):
            if chance_of_playing(o, table, other, top) >= best:
                column, best = other, chance_of_playing(o, table, other, top)
    return length
