# The limits of a search, and how it ends. Its stores all draw on one budget of bytes.

from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport calloc, free, malloc

cdef enum:
    EFFORT_OF_A_STATE = 640  # in moves tried

cdef enum Outcome:
    RUNNING, SOLVED, UNSOLVABLE, OUT_OF_STATES, OUT_OF_MEMORY, GAVE_UP

cdef struct Limits:
    int64_t bytes  # that are left
    uint64_t states  # met so far
    uint64_t most_states


cdef inline bint count_state(Limits* limits) noexcept nogil:
    if limits.states == limits.most_states:
        return False
    limits.states += 1
    return True


cdef inline void count_proof(Limits* limits, int64_t effort) noexcept nogil:
    """Count a long proof as states, so that a limit on states still limits the time."""
    limits.states = min(limits.states + effort // EFFORT_OF_A_STATE, limits.most_states)


cdef inline void* allocate(int64_t* budget, size_t size, bint zeroed) noexcept nogil:
    if <int64_t>size > budget[0]:
        return NULL
    cdef void* block = calloc(size, 1) if zeroed else malloc(size)
    if block:
        budget[0] -= size
    return block


cdef inline void release(int64_t* budget, void* block, size_t size) noexcept nogil:
    if block:
        free(block)
        budget[0] += size
