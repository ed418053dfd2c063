# From the positions that a search has met to the moves to make now.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free, malloc, qsort

from ..core.bits cimport bit
from ..core.cards cimport MAX_PILES
from ..core.moves cimport Move, make_move, new_move
from .keys cimport position_key
from .search cimport LONGEST_PLAN, Search
from ..core.position cimport Position

cdef struct Plan:
    int32_t end  # the node that it aims for
    int length
    Move moves[LONGEST_PLAN + 1]
    uint64_t outcome  # the key of the position that the moves lead to, before any deal


cdef inline int line_to(const Search* s, int32_t node, Move* moves) noexcept nogil:
    cdef int length = s.nodes[node].depth
    while node:
        moves[s.nodes[node].depth - 1] = s.nodes[node].move
        node = s.nodes[node].parent
    return length


cdef inline int keep_needed(Move* moves, int length) noexcept nogil:
    """Drop the moves that the last one does not need, and return how many are left.

    Those touch other piles, so they can as well wait until its card has been seen.
    """
    cdef uint64_t needed = 0, touched
    cdef int i, start = length
    for i in reversed(range(length)):
        touched = bit(moves[i].source) | bit(moves[i].target)
        if touched & needed or not needed:
            needed |= touched
            start -= 1
            moves[start] = moves[i]
    for i in range(length - start):
        moves[i] = moves[start + i]
    return length - start


cdef inline void plan_for(const Search* s, int32_t end, bint is_brief, Plan* plan) noexcept nogil:
    """The moves towards an end, up to the first that shows a card."""
    cdef uint64_t keys[MAX_PILES]
    cdef Position p = s.root
    cdef int32_t i, shown = s.nodes[end].first_shown
    plan.end, plan.length = end, line_to(s, shown if shown else end, plan.moves)
    if shown and is_brief:
        plan.length = keep_needed(plan.moves, plan.length)
    for i in range(plan.length):
        make_move(s.judge.setting.rules, &p, plan.moves[i])
    plan.outcome = position_key(s.judge.setting.rules, &p, keys)
    if s.nodes[end].deals:
        plan.moves[plan.length] = new_move(0, 0, 0)
        plan.length += 1


cdef inline bint shows_a_card(const Search* s, int32_t end) noexcept nogil:
    return s.nodes[end].first_shown or s.nodes[end].deals


cdef inline int higher_first(const void* a, const void* b) noexcept nogil:
    return ((<const int64_t*>a)[0] < (<const int64_t*>b)[0]) - (
        (<const int64_t*>a)[0] > (<const int64_t*>b)[0]
    )


cdef inline int list_plans(
    const Search* s, int32_t margin, bint is_brief, bint must_show, Plan* plans, int most
) noexcept nogil:
    """The best plans with different outcomes, down to a margin below the best of all.

    Returns their number, or -1 if memory has run out.
    """
    cdef int64_t* ends = <int64_t*>malloc(s.count * sizeof(int64_t))
    cdef uint8_t* is_listed = <uint8_t*>calloc(s.count, 1)
    cdef int32_t i, k, node, shown, end_count = 0, count = 0 if ends and is_listed else -1
    if count == 0:
        for node in range(s.count):
            if must_show and s.nodes[node].depth > 1 and not shows_a_card(s, node):
                continue
            if s.nodes[node].is_end and s.nodes[node].value >= s.nodes[s.best].value - margin:
                ends[end_count] = s.nodes[node].value * 0x100000000LL + (s.count - node)
                end_count += 1
        qsort(ends, end_count, sizeof(int64_t), higher_first)
    for i in range(end_count):
        node = s.count - <int32_t>(ends[i] & 0x7FFFFFFF)
        shown = s.nodes[node].first_shown
        if shown and is_listed[shown]:
            continue
        is_listed[shown] = True
        plan_for(s, node, is_brief, &plans[count])
        k = 0
        while plans[k].outcome != plans[count].outcome:
            k += 1
        count += k == count
        if count == most:
            break
    free(ends)
    free(is_listed)
    return count
