from libc.stdint cimport uint32_t

from ..core.moves cimport MAX_MOVES, Move
from ..core.position cimport Position
from ..core.random_keys cimport Key
from ..core.rules cimport NativeRules

cdef enum:
    KEPT_PILES = 4096


cdef class Hooks:
    cdef NativeRules native
    cdef object rules, is_won, extra_moves, forbids, progress
    cdef list piles  # the views of recent piles, and below their keys
    cdef Key pile_keys[KEPT_PILES]
    cdef list stand_ins  # for the waste's buried cards, while those are left out
    cdef list looks  # which a stand-in adds to when it is used
    cdef uint32_t codes[MAX_MOVES]
    cdef Move moves[MAX_MOVES]  # this and the rest are the answers to the last question
    cdef int count
    cdef bint has_won
    cdef double share  # of the way to the win

    cdef int leave_out_buried(self) except -1
    cdef int ask(self, const Position* p, tuple foundations, layout) except -1
    cdef int ask_with(self, const Position* p, tuple foundations, waste, stock_size) except -1
    cdef bint _ask_without_buried(self, const Position* p, tuple foundations) except -1
    cdef int _ask(self, const Position* p, view) except -1
    cdef bint _add_transfers(self, const Position* p, moves) except -1
    cdef object _pile(self, const Position* p, int pile)
    cdef object _view(self, const Position* p, tuple foundations, waste=*, stock_size=*)
