"""The native engine's face to Python. The searches run without the GIL."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memchr

from .beam cimport Beam, advance_beam, beam_line, begin_beam, free_beam
from ..core.cards cimport UNKNOWN
from ..core.limits cimport (
    GAVE_UP, OUT_OF_MEMORY, OUT_OF_STATES, RUNNING, SOLVED, UNSOLVABLE, Limits, Outcome
)
from ..core.moves cimport MAX_MOVES, Move
from ..core.position cimport Position
from ..proofs.pruning cimport Pruning, moves_to_try
from ..core.rules cimport NativeRules
from .schedule cimport (
    TURN, Schedule, Shares, found_line, free_schedule, prepare_schedule, take_turns
)
from .scoring cimport Scoring, prepare_scoring
from .best_first cimport avoid_position, begin_search, decide_at_once
from .shorten cimport shorten

_OUTCOMES = {
    RUNNING: "stopped",
    SOLVED: "solved",
    UNSOLVABLE: "unsolvable",
    OUT_OF_STATES: "states",
    OUT_OF_MEMORY: "memory",
    GAVE_UP: "gave up",
}


cdef list as_tuples(const Move* moves, int count):
    return [(moves[i].source, moves[i].target, moves[i].count) for i in range(count)]


cdef class Solver:
    """A game with its pruning and scoring. It never changes, so threads may share it."""

    cdef NativeRules rules
    cdef Pruning pruning
    cdef Scoring scoring
    cdef Shares shares

    def __cinit__(self, NativeRules rules not None, pruning, weights, shares):
        self.rules = rules
        self.pruning = {name: name in pruning for name in <dict>self.pruning}
        self.pruning.tries = shares["tries"]
        self.scoring.weights, self.shares = weights, shares
        prepare_scoring(&rules.tables, &self.scoring)

    def search(
        self, layout, avoid, uint64_t state_limit, int64_t memory_limit, spend, bint tidy
    ):
        cdef Position start, other
        cdef Outcome outcome
        cdef uint64_t counted = 0
        cdef Shares shares = self.shares
        if avoid:  # only the main search keeps away from those positions
            shares.first_try = state_limit + 1
        self._read(&start, layout)
        cdef Schedule* t = <Schedule*>malloc(sizeof(Schedule))
        if t == NULL:
            raise MemoryError
        prepare_schedule(
            t, &self.rules.tables, self.pruning, &self.scoring, shares, &start, state_limit,
            memory_limit
        )
        try:
            for layout in avoid:
                self._read(&other, layout)
                avoid_position(&t.main, &other)
            outcome = decide_at_once(&t.main)
            if outcome == RUNNING:
                outcome = begin_search(&t.main)
            while outcome == RUNNING:
                with nogil:
                    outcome = take_turns(t)
                PyErr_CheckSignals()
                goes_on, counted = spend(t.limits.states - counted), t.limits.states
                if not goes_on:
                    break
            spend(t.limits.states - counted)
            line = self._line(t, tidy) if outcome == SOLVED else []
            return _OUTCOMES[outcome], line
        finally:
            with nogil:
                free_schedule(t)
                free(t)

    def search_beam(
        self, layout, uint32_t width, int bound, uint64_t state_limit, int64_t memory_limit,
        spend
    ):
        cdef Position start
        cdef Limits limits = Limits(bytes=memory_limit, states=0, most_states=state_limit)
        cdef Move* line = NULL
        cdef int length = 0
        cdef uint64_t counted = 0
        self._read(&start, layout)
        cdef Beam* b = <Beam*>malloc(sizeof(Beam))
        if b == NULL:
            raise MemoryError
        cdef Outcome outcome = begin_beam(
            b, &self.rules.tables, self.pruning, &self.scoring, &limits, &start, width, bound
        )
        try:
            while outcome == RUNNING:
                with nogil:
                    outcome = advance_beam(b, TURN)
                PyErr_CheckSignals()
                goes_on, counted = spend(limits.states - counted), limits.states
                if not goes_on:
                    break
            spend(limits.states - counted)
            if outcome == SOLVED:
                line = <Move*>malloc(sizeof(Move) * beam_line(b, NULL))
                if line == NULL:
                    raise MemoryError
                with nogil:
                    length = shorten(b.rules, &start, line, beam_line(b, line))
            return _OUTCOMES[outcome], as_tuples(line, length)
        finally:
            with nogil:
                free_beam(b)
                free(b)
                free(line)

    def moves_to_try(self, layout):
        cdef Position p
        cdef Move moves[MAX_MOVES]
        cdef int64_t effort = 0
        self._read(&p, layout)
        cdef int count = moves_to_try(&self.rules.tables, &self.pruning, &p, False, moves, &effort)
        return None if count < 0 else as_tuples(moves, count)

    cdef int _read(self, Position* p, layout) except -1:
        """The scores and proofs have no row for an unknown card."""
        cdef int pile
        self.rules.read(p, layout)
        cdef bint unknown = memchr(p.stock, UNKNOWN, p.heights.stock_size) != NULL
        for pile in range(self.rules.tables.piles):
            unknown |= memchr(p.cards[pile], UNKNOWN, p.heights.size[pile]) != NULL
        if unknown:
            raise ValueError("the position holds an unknown card")
        return 0

    cdef list _line(self, const Schedule* t, bint tidy):
        cdef int length = found_line(t, NULL)
        cdef Move* line = <Move*>malloc(sizeof(Move) * length + 1)
        if line == NULL:
            raise MemoryError
        try:
            with nogil:
                found_line(t, line)
                if tidy:
                    length = shorten(t.main.rules, t.start, line, length)
            return as_tuples(line, length)
        finally:
            free(line)
