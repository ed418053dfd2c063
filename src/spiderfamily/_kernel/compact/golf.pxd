# Deciding Golf: columns that only give their cards to the waste, and one pass of the stock.
#
# A position is how tall each column still is, and what the waste takes. Having more of the
# stock left is never worse, since drawing is free. So the stock's cards are taken in turn:
# each starts every chain that it can, from every table reached before it was drawn, and a
# chain ends at a position that has been met already.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from ..core.bits cimport bit
from ..core.cards cimport FACES, MAX_PILES
from ..core.containers cimport Pool, new_record, record
from ..core.limits cimport (
    OUT_OF_MEMORY, OUT_OF_STATES, RUNNING, SOLVED, UNSOLVABLE, Limits, Outcome, allocate,
    count_state
)
from ..core.moves cimport Move
from ..core.position cimport Position, top_card
from ..core.tables cimport Rules


cdef enum:
    MOST_TABLES = 1 << 24
    MOST_KINDS = 16  # of card, by what may go on it


cdef struct Shot:  # the first is the start
    uint32_t table  # the heights of the columns, as the digits of one number
    uint32_t before
    uint8_t column  # that gave the card
    uint8_t drawn  # from the stock by then
    bint is_first  # to reach its table


cdef struct Golf:
    const Rules* rules
    const Position* start
    Limits limits
    uint32_t tables
    uint32_t worth[MAX_PILES]  # of each column's digit
    uint8_t kind[FACES]
    uint16_t* met  # for each table, a bit for each kind of card that has topped the waste
    Pool shots
    int drawn
    uint32_t done  # of the shots before `end`, which the present card starts chains from
    uint32_t end


cdef inline Shot* shot_at(const Golf* g, uint32_t index) noexcept nogil:
    return <Shot*>record(&g.shots, index)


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
        while takes[other] != takes[card]:
            other += 1
        g.kind[card] = g.kind[other] if other < card else kinds
        kinds += other == card
    return kinds <= MOST_KINDS


cdef inline Outcome play_chains(Golf* g, uint32_t index, int top) noexcept nogil:
    """A win is the last shot."""
    cdef uint32_t table = shot_at(g, index).table, rest = table, after
    cdef int column, height, card
    cdef Outcome outcome
    cdef Shot* shot
    if g.met[table] & bit(g.kind[top]):
        return RUNNING
    g.met[table] |= bit(g.kind[top])
    for column in range(g.rules.columns):
        height = rest % (g.start.heights.size[column] + 1)
        rest //= g.start.heights.size[column] + 1
        if height == 0:
            continue
        card, after = g.start.cards[column][height - 1], table - g.worth[column]
        if not g.rules.side[g.rules.waste].takes[top] & bit(card) or g.met[after] & bit(g.kind[card]):
            continue
        if not count_state(&g.limits):
            return OUT_OF_STATES
        shot = <Shot*>new_record(&g.shots, &g.limits.bytes)
        if shot == NULL:
            return OUT_OF_MEMORY
        shot[0] = Shot(after, index, column, g.drawn, g.met[after] == 0)
        outcome = play_chains(g, g.shots.used - 1, card) if after else SOLVED
        if outcome != RUNNING:
            return outcome
    return RUNNING


cdef inline Outcome begin_golf(Golf* g) noexcept nogil:
    """`g` has its rules, start and limits, and `fits_golf` holds."""
    g.met = <uint16_t*>allocate(&g.limits.bytes, sizeof(uint16_t) * g.tables, True)
    g.shots.record_size = sizeof(Shot)
    if g.met == NULL or new_record(&g.shots, &g.limits.bytes) == NULL:
        return OUT_OF_MEMORY
    shot_at(g, 0)[0] = Shot(g.tables - 1, 0, 0, 0, True)
    if g.tables == 1:
        return SOLVED
    if g.start.heights.size[g.rules.waste] == 0:
        return RUNNING
    return play_chains(g, 0, top_card(g.start, g.rules.waste))


cdef inline Outcome advance_golf(Golf* g, int shots) noexcept nogil:
    cdef Outcome outcome = RUNNING
    cdef int stock_size = g.start.heights.stock_size
    while outcome == RUNNING and shots:
        if g.done == g.end:
            if g.drawn == stock_size:
                return UNSOLVABLE
            g.drawn, g.done, g.end = g.drawn + 1, 0, g.shots.used
        if shot_at(g, g.done).is_first:
            outcome = play_chains(g, g.done, g.start.stock[stock_size - g.drawn])
        g.done, shots = g.done + 1, shots - 1
    return outcome


cdef inline int golf_line(const Golf* g, Move* end) noexcept nogil:
    """Write the moves of the win just before `end`, and return how many there are."""
    cdef uint32_t index = g.shots.used - 1
    cdef const Shot* shot
    cdef int length = 0
    while index:
        shot = shot_at(g, index)
        index = shot.before
        length += 1
        (end - length)[0] = Move(shot.column, g.rules.waste, 1, shot.drawn - shot_at(g, index).drawn)
    return length
