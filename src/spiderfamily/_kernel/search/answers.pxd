# Telling Python how a search is going, and how it has ended.

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint64_t

from ..core.limits cimport (
    OUT_OF_MEMORY, OUT_OF_STATES, RUNNING, SOLVED, UNSOLVABLE, Limits, Outcome
)
from ..core.moves cimport Move, is_legal, is_won, make_move, new_move
from ..core.position cimport Position
from ..core.tables cimport Rules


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


cdef inline list checked_win(const Rules* r, const Position* start, const Move* moves, int count):
    """As `as_tuples`, once each plain move has been found legal, and the game won."""
    cdef Position p = start[0]
    cdef Move move
    cdef int i, draws
    for i in range(count):
        for draws in range(moves[i].draws, -1, -1):
            move = new_move(moves[i].source, moves[i].target, 0 if draws else moves[i].count)
            if not is_legal(r, &p, move):
                raise RuntimeError("the native engine gave a line with an illegal move")
            make_move(r, &p, move)
    if not is_won(r, &p):
        raise RuntimeError("the native engine gave a line that does not win")
    return as_tuples(moves, count)
