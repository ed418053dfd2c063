# A win written in cards, not piles, so that it often still serves after other first moves.

from libc.stdint cimport uint8_t
from libc.string cimport memchr

from ..core.cards cimport FLOOR, UNKNOWN
from ..core.moves cimport Move, can_deal, first_like, fits, is_won, make_move, new_move
from ..core.position cimport Position, top_card
from ..core.tables cimport Rules

cdef enum:
    LONGEST_WIN = 250
    A_DEAL = UNKNOWN  # in place of a step's card

cdef struct Step:
    uint8_t card
    uint8_t onto  # a card, or FLOOR
    uint8_t pile  # where that was

cdef struct Win:
    int length
    Step steps[LONGEST_WIN]


cdef inline int top_or_floor(const Position* p, int pile) noexcept nogil:
    return top_card(p, pile) if p.heights.size[pile] else FLOOR


cdef inline Step step_for(const Position* p, Move move) noexcept nogil:
    if move.count == 0:
        return Step(A_DEAL, FLOOR, 0)
    cdef int card = p.cards[move.source][p.heights.size[move.source] - move.count]
    return Step(card, top_or_floor(p, move.target), move.target)


cdef inline int target_for(const Rules* r, const Position* p, Step step) noexcept nogil:
    """The pile that a step would go to now, or -1."""
    cdef int pile, first = first_like(r, step.pile)
    if top_or_floor(p, step.pile) == step.onto:
        return step.pile
    for pile in range(first, r.piles if first else r.columns):
        if top_or_floor(p, pile) == step.onto:
            return pile
    return -1


cdef inline bint take_step(const Rules* r, Position* p, Step step) noexcept nogil:
    """Make the move that a step stands for, if it is legal and not made already."""
    if step.card == A_DEAL:
        if not can_deal(r, p):
            return False
        make_move(r, p, new_move(0, 0, 0))
        return True
    cdef const uint8_t* found
    cdef int source, count, target = target_for(r, p, step)
    if target < 0:
        return False
    for source in range(r.first_home):
        found = <const uint8_t*>memchr(p.cards[source], step.card, p.heights.size[source])
        if found == NULL:
            continue
        if step.onto == FLOOR and found == p.cards[source] and max(source, target) < r.columns:
            return False
        count = p.heights.size[source] - (found - p.cards[source])
        if fits(r, p, source, target, count):
            make_move(r, p, new_move(source, target, count))
            return True
    return False


cdef inline bint still_wins(const Rules* r, Position* p, const Win* win) noexcept nogil:
    """Take the steps in order. Those that cannot be taken in their turn are tried again."""
    cdef Step waiting[LONGEST_WIN]
    cdef const Step* steps = &win.steps[0]
    cdef int i, left = win.length, before = left + 1
    while left < before:
        before, left = left, 0
        for i in range(before):
            if is_won(r, p):
                return True
            if not take_step(r, p, steps[i]):
                waiting[left] = steps[i]
                left += 1
        steps = waiting
    return is_won(r, p)
