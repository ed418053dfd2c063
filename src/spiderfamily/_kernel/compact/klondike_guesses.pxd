# How soon Klondike is won after a plan, were the hidden cards to lie in some way.

from libc.stdint cimport uint8_t, uint64_t

from ..core.cards cimport UNKNOWN
from ..core.limits cimport RUNNING, SOLVED, Limits, Outcome
from ..core.moves cimport make_move, new_move
from ..core.position cimport Position
from ..core.tables cimport Rules
from .klondike_cards cimport read_table
from .klondike_search cimport Klondike, advance_climb, begin_klondike, free_climb


cdef enum:
    GUESS_BYTES = 100000000


cdef inline void lay_guess(const Rules* r, Position* p, const uint8_t* cards) noexcept nogil:
    cdef int pile, place
    for pile in range(r.columns):
        for place in range(p.heights.hidden[pile]):
            if p.cards[pile][place] == UNKNOWN:
                p.cards[pile][place], cards = cards[0], cards + 1


cdef inline void follow_plan(
    const Rules* r, Position* p, const uint8_t* moves, int length
) noexcept nogil:
    """A move is four bytes, as the planner gives them."""
    cdef int i, _
    for i in range(0, length, 4):
        for _ in range(moves[i + 3]):
            make_move(r, p, new_move(0, 0, 0))
        make_move(r, p, new_move(moves[i], moves[i + 1], moves[i + 2]))


cdef inline bint is_soon_won(
    const Rules* r, const Position* p, Klondike* k, uint64_t states
) noexcept nogil:
    """Its climbs are all zero, before and after. `k.limits` then has the states spent."""
    k.limits = Limits(GUESS_BYTES, 0, states)
    if not read_table(r, p, &k.deal, &k.start):
        return False
    cdef Outcome outcome = begin_klondike(k)
    while outcome == RUNNING:
        outcome = advance_climb(k, &k.game)
    free_climb(&k.game, &k.limits.bytes)
    return outcome == SOLVED
