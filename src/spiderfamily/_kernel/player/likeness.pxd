# Charging a position for those like it that the player's search has met.
#
# In Spider, built cards can be shifted to and fro without end, and the best plan often goes
# through a position that looks worse than all of those. So positions are sorted in several
# coarse ways. In each, a position is charged by how many of its sort have come since the best
# of that sort, and pays nothing if it is the best itself. Sorts may be forgotten or confused,
# since this only orders the search.

from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from ..core.bits cimport prefetch, scramble
from ..core.position cimport Position, linked_from
from ..core.tables cimport Rules
from .features cimport ONE

cdef enum:
    TALLIES = 1 << 15
    MOST_COUNTED = 4095
    COARSENESS = 8  # priorities are remembered in steps of so much

cdef enum:  # the ways to sort a position
    BY_BASES
    BY_TOPS
    BY_BASES_AND_TOPS
    BY_RUNS
    BY_SOURCE  # the run that a move left behind
    BY_TARGET  # and the one that it made
    WAYS

# Keys of a column, or their sums for a position. Its "run" is the built cards at its end.
cdef struct Looks:
    uint64_t base  # the cards up to the run's first, or only its rank if it lies on the floor
    uint64_t top  # the rank of the last card
    uint64_t run  # the base and the run's length, whatever its suits

cdef struct Tally:  # of one sort
    uint32_t check
    int16_t best
    uint16_t since_best

cdef struct Tallies:
    Tally tallies[TALLIES]
    uint16_t logs[MOST_COUNTED + 1]  # of one more than each count, in 4096ths


cdef inline void prepare_tallies(Tallies* t) noexcept nogil:
    """`t` is all zero before. Whole numbers give the same logarithms on every machine."""
    cdef int count
    cdef int64_t total = 0
    for count in range(1, MOST_COUNTED + 1):
        total += (<int64_t>2 * ONE << 16) // (2 * count + 1)
        t.logs[count] = total >> 16


cdef inline Looks looks_of(
    const Rules* r, const Position* p, int pile, const uint64_t* codes
) noexcept nogil:
    """All zero unless a column shows a card. `codes` are those of what lies under each card."""
    cdef Looks looks = Looks(0, 0, 0)
    cdef const uint8_t* cards = p.cards[pile]
    cdef int first, size = p.heights.size[pile]
    if pile < r.columns and size > p.heights.hidden[pile]:
        first = linked_from(r.build, p, pile)
        looks.base = scramble(
            scramble(codes[first]) + cards[first] if first else cards[first] % 13 + 1
        )
        looks.top = scramble(cards[size - 1] % 13 + 14)
        looks.run = scramble(looks.base + size)
    return looks


cdef inline void add_looks(Looks* total, const Looks* looks) noexcept nogil:
    total.base += looks.base
    total.top += looks.top
    total.run += looks.run


cdef inline void find_sorts(
    const Tallies* t, const Looks* table, uint64_t source_run, uint64_t target_run,
    uint64_t group, uint64_t* sorts
) noexcept nogil:
    """Give the key of a position's sort in each way. Runs are counted within a queue's group."""
    cdef int way
    sorts[BY_BASES], sorts[BY_TOPS], sorts[BY_RUNS] = table.base, table.top, table.run
    sorts[BY_BASES_AND_TOPS] = table.base + table.top
    sorts[BY_SOURCE] = scramble(source_run + group + 1)
    sorts[BY_TARGET] = scramble(target_run + group + 1)
    for way in range(WAYS):
        prefetch(&t.tallies[sorts[way] % TALLIES])


cdef inline int32_t count_sort(
    Tallies* t, uint64_t sort, uint32_t search_number, int16_t priority
) noexcept nogil:
    cdef Tally* tally = &t.tallies[sort % TALLIES]
    cdef uint32_t check = <uint32_t>(sort >> 32) + search_number
    if tally.check != check or priority > tally.best:
        tally[0] = Tally(check, priority, 0)
    else:
        tally.since_best += tally.since_best < MOST_COUNTED
    return t.logs[tally.since_best]


cdef inline int32_t charge_for_likeness(
    Tallies* t, const uint64_t* sorts, uint32_t search_number, int32_t priority
) noexcept nogil:
    """Count a position. A move is as new as the newer of the two runs that it makes."""
    cdef int32_t logs[WAYS]
    cdef int way
    cdef int16_t coarse = max(-32767, min(priority // COARSENESS, 32767))
    for way in range(WAYS):
        logs[way] = count_sort(t, sorts[way], search_number, coarse)
    return (
        10 * logs[BY_BASES] + 10 * logs[BY_TOPS] + 5 * logs[BY_BASES_AND_TOPS] + 6 * logs[BY_RUNS]
        + 12 * min(logs[BY_SOURCE], logs[BY_TARGET])
    ) // 43
