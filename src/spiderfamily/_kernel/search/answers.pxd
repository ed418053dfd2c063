# Telling Python how a search is going, and how it has ended.

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint64_t

from ..core.limits cimport (
    OUT_OF_MEMORY, OUT_OF_STATES, RUNNING, SOLVED, UNSOLVABLE, Limits, Outcome
)
from ..core.moves cimport Move


cdef inline str outcome_name(Outcome outcome):
    if outcome in (SOLVED, UNSOLVABLE):
        return "solved" if outcome == SOLVED else "unsolvable"
    if outcome in (OUT_OF_STATES, OUT_OF_MEMORY):
        return "states" if outcome == OUT_OF_STATES else "memory"
    return "stopped" if outcome == RUNNING else "gave up"


cdef inline list as_tuples(const Move* moves, int count):
    """With the draws spelt out."""
    cdef list found = []
    cdef int i, _
    for i in range(count):
        for _ in range(moves[i].draws):
            found.append((0, 0, 0))
        found.append((moves[i].source, moves[i].target, moves[i].count))
    return found


cdef inline int may_go_on(spend, const Limits* limits, uint64_t* counted) except -1:
    """Report the states that have not been `counted` yet."""
    cdef uint64_t new = limits.states - counted[0]
    PyErr_CheckSignals()
    counted[0] = limits.states
    return bool(spend(new))
