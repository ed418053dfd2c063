# From the positions that a search has met to the moves to make now.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free, malloc, qsort
from libc.string cimport memcpy

from ..core.bits cimport bit, scramble
from ..core.cards cimport MAX_CARDS
from ..core.moves cimport Move, draw, make_move, new_move
from ..core.position cimport Position, cards_in_reserve
from ..core.tables cimport STOCK_DRAW, Rules
from .nodes cimport DEEPEST, Search, dealt_stock
from .piles cimport pile_code
from .shifts cimport Line, Shift, make_shift
from .talon cimport undrawn_cards

cdef enum:
    LONGEST_PLAN = 500

cdef struct Plan:
    int32_t end  # the node that it aims for
    int length  # of the moves to make now
    int whole_length  # with those that are to follow, once the new card has been seen
    Move moves[LONGEST_PLAN + 1]
    uint64_t outcome  # the key of the position that the first lead to, before any deal


cdef inline int cards_unseen(const Rules* r, const Position* p) noexcept nogil:
    cdef int pile, count = undrawn_cards(p) if r.stock_rule == STOCK_DRAW else p.heights.stock_size
    for pile in range(r.first_home):
        count += p.heights.hidden[pile]
    return count


cdef inline int put_needed_first(Move* moves, int length, uint64_t needed) noexcept nogil:
    """Put off the moves that the `needed` piles can do without, and return how many are left.

    With none named, those are the last move's piles. The moves that are put off touch other
    piles, so they can as well wait until the new card has been seen.
    """
    cdef Move ordered[LONGEST_PLAN]
    cdef uint8_t is_needed[LONGEST_PLAN]
    cdef uint64_t touched
    cdef int i, count = 0, first = 0, later
    for i in reversed(range(length)):
        touched = bit(moves[i].source) | bit(moves[i].target)
        is_needed[i] = touched & needed != 0 or not needed
        needed |= touched if is_needed[i] else 0
        count += is_needed[i]
    later = count
    for i in range(length):
        ordered[first if is_needed[i] else later] = moves[i]
        first, later = first + is_needed[i], later + 1 - is_needed[i]
    memcpy(moves, ordered, length * sizeof(Move))
    return count


cdef inline Move deal_that_shows(const Rules* r, Position* p) noexcept nogil:
    """A deal, after any draws that show only known cards. `p` is not kept."""
    cdef Move move = new_move(0, 0, 0)
    cdef int unseen = cards_unseen(r, p)
    if r.stock_rule == STOCK_DRAW and r.side[r.waste].gives and not r.stock_last:
        draw(r, p)
        while cards_unseen(r, p) == unseen:
            draw(r, p)
            move.draws += 1
    return move


cdef inline void plan_for(Search* s, int32_t end, bint is_brief, Plan* plan) noexcept nogil:
    """The moves towards an end. Those to make now stop at the first that shows a card."""
    cdef const Rules* r = s.setting.rules
    cdef uint64_t codes[MAX_CARDS]
    cdef Shift shifts[DEEPEST]
    cdef Line line = Line(0, LONGEST_PLAN, &plan.moves[0])
    cdef Position* p = &s.position
    cdef bint draws = s.nodes[end].deals and r.stock_rule == STOCK_DRAW and not r.stock_last
    p[0] = s.root
    cdef int32_t i, node = end, unseen = cards_unseen(r, p), reserved = cards_in_reserve(r, p)
    while node:
        shifts[s.nodes[node].depth - 1], node = s.nodes[node].shift, s.nodes[node].parent
    for i in range(s.nodes[end].depth):
        make_shift(r, p, shifts[i], &line)
    plan.end, plan.length, plan.whole_length = end, 0, line.length
    p[0] = s.root
    while plan.length < line.length and cards_unseen(r, p) == unseen:
        if cards_in_reserve(r, p) < reserved:
            is_brief = False  # which card fills a column may hang on the moves' order
        make_move(r, p, plan.moves[plan.length])
        plan.length += 1
    if is_brief and (cards_unseen(r, p) < unseen or draws):
        plan.length = put_needed_first(plan.moves, plan.length, bit(r.waste) if draws else 0)
        p[0] = s.root
        for i in range(plan.length):
            make_move(r, p, plan.moves[i])
    plan.outcome = dealt_stock(r, p)
    for i in range(r.piles):
        plan.outcome += scramble(pile_code(r, p, i, codes))
    if s.nodes[end].deals and line.length < LONGEST_PLAN:
        plan.moves[plan.length] = deal_that_shows(r, p)
        plan.whole_length = plan.length = plan.length + 1


cdef inline bint shows_a_card(const Search* s, int32_t end) noexcept nogil:
    return s.nodes[end].first_shown or s.nodes[end].deals


cdef inline int higher_first(const void* a, const void* b) noexcept nogil:
    return ((<const int64_t*>a)[0] < (<const int64_t*>b)[0]) - (
        (<const int64_t*>a)[0] > (<const int64_t*>b)[0]
    )


cdef inline int list_plans(
    Search* s, int32_t margin, bint is_brief, bint must_show, Plan* plans, int most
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
