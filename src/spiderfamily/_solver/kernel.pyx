# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False
"""The native engine's face to Python. The work is in kernel_parts/, without the GIL."""

from cpython.exc cimport PyErr_CheckSignals

include "kernel_parts/bits.pxi"
include "kernel_parts/position.pxi"
include "kernel_parts/keys.pxi"
include "kernel_parts/memory.pxi"
include "kernel_parts/deadlock.pxi"
include "kernel_parts/columns.pxi"
include "kernel_parts/order.pxi"
include "kernel_parts/scoring.pxi"
include "kernel_parts/search.pxi"
include "kernel_parts/spots.pxi"
include "kernel_parts/shapes.pxi"
include "kernel_parts/turns.pxi"
include "kernel_parts/shorten.pxi"

_OUTCOMES = {
    RUNNING: "stopped",
    SOLVED: "solved",
    UNSOLVABLE: "unsolvable",
    OUT_OF_STATES: "states",
    OUT_OF_MEMORY: "memory",
}


cdef class Kernel:
    """One ruleset's tables. It never changes, so threads may share it."""

    cdef Rules rules
    cdef Scoring scoring

    def __cinit__(
        self, *, build, takes, lift, complete, uint64_t fill, uint64_t heads, int ranks,
        int columns, bint one_place, stock_rule, pruning, weights
    ):
        if not (1 <= columns <= MAX_COLUMNS and 2 <= ranks <= 13):
            raise ValueError("the kernel takes 1 to 26 columns and 2 to 13 ranks")
        cdef Rules* r = &self.rules
        r.build, r.takes, r.lift, r.complete = build, takes, lift, complete
        r.fill, r.heads, r.ranks, r.columns = fill, heads, ranks, columns
        r.one_place = one_place
        r.stock_rule = ("allow", "forbid", "skip").index(stock_rule)
        r.use_symmetry = "symmetry" in pruning
        r.use_deadlock = "deadlock" in pruning
        r.use_columns = "columns" in pruning
        r.use_order = "order" in pruning
        r.use_shapes = "shapes" in pruning
        self.scoring.weights = weights
        prepare_scoring(r, &self.scoring)

    def search(
        self, position, avoid, uint64_t state_limit, int64_t memory_limit, keep_going, bint tidy,
        uint64_t first_try
    ):
        cdef Position other
        cdef Key parts[MAX_COLUMNS]
        cdef Outcome outcome
        self._read(&other, position)
        cdef Team* t = <Team*>malloc(sizeof(Team))
        if t == NULL:
            raise MemoryError
        t.start = other
        form_team(t, &self.rules, &self.scoring, state_limit, memory_limit)
        t.first_try, t.use_scouts = first_try, not avoid
        try:
            for position in avoid:
                self._read(&other, position)
                add_key(&t.main.seen, position_key(&self.rules, &other, parts), &t.limits.bytes)
            outcome = glance(&t.main)
            if outcome == RUNNING:
                outcome = begin(&t.main)
            while outcome == RUNNING:
                with nogil:
                    outcome = take_turns(t)
                PyErr_CheckSignals()
                if outcome == RUNNING and keep_going and not keep_going(t.limits.states):
                    break
            line = self._line(t.winner, &t.start, tidy) if outcome == SOLVED else []
            return _OUTCOMES[outcome], line, t.limits.states
        finally:
            with nogil:
                disband(t)
                free(t)

    cdef _read(self, Position* p, position):
        """Copy a position in, refusing any that the fixed arrays could not hold."""
        cdef list piles = position[0], hidden = position[1]
        cdef bytes stock = position[2]
        cdef bytes pile, every = b"".join(piles) + stock
        cdef int column, down
        cdef uint8_t card
        if not len(piles) == len(hidden) == self.rules.columns or len(every) > MAX_CARDS:
            raise ValueError("the position does not fit the kernel")
        for card in every:
            if card >= FACES:
                raise ValueError("the position holds something that is not a card")
        memset(&p.heights, 0, sizeof(Heights))
        p.heights.stock_size = len(stock)
        pile = stock[::-1]
        memcpy(p.stock, <const char*>pile, len(pile))
        for column in range(self.rules.columns):
            pile, down = piles[column], hidden[column]
            if not 0 <= down < max(len(pile), 1):
                raise ValueError("a column ends in a face-down card")
            p.heights.size[column], p.heights.hidden[column] = len(pile), down
            memcpy(p.cards[column], <const char*>pile, len(pile))

    cdef list _line(self, const Search* s, const Position* start, bint tidy):
        cdef int i, length = winning_line(s, NULL)
        cdef Move* line = <Move*>malloc(sizeof(Move) * length + 1)
        if line == NULL:
            raise MemoryError
        try:
            with nogil:
                winning_line(s, line)
                if tidy:
                    length = shorten(&self.rules, start, line, length)
            return [(line[i].source, line[i].target, line[i].count) for i in range(length)]
        finally:
            free(line)
