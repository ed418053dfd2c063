# Shortening a winning line.
#
# Moves are restated as plans, "this card onto that card", which still make sense when
# the piles differ. One plan at a time is left out, or sent straight to where its card
# goes next, and the rest are replayed. Plans that no longer fit are passed over. If the
# game is still won, the shorter line is kept.

from libc.stdint cimport int64_t, uint8_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from ..core.blocks cimport BLOCK, copy_cards
from ..core.cards cimport MAX_CARDS, MAX_PILES
from ..core.moves cimport Move, first_like, is_legal, is_won, make_move, new_move
from ..core.position cimport Heights, Position
from ..core.tables cimport Rules

cdef enum:
    NOWHERE = 255
    MOST_PASSED_OVER = 3
    SHORTENING_EFFORT = 4000000  # plans replayed, which bounds the time to a moment

cdef struct Plan:
    uint8_t card  # a tag, or NOWHERE to deal
    uint8_t onto  # a tag, or NOWHERE for an empty pile like the target of `move`
    Move move  # as last played

# A position in which every card has a tag of its own, to tell twins apart.
cdef struct Tagged:
    Position position
    uint8_t tags[MAX_PILES][MAX_CARDS + BLOCK]
    uint8_t column[MAX_CARDS]  # by tag; stale once the card has left the table
    uint8_t place[MAX_CARDS]


cdef inline void put_tag(Tagged* t, int tag, int column, int place) noexcept nogil:
    t.tags[column][place], t.column[tag], t.place[tag] = tag, column, place


cdef inline void tag_cards(const Rules* r, Tagged* t, const Position* p) noexcept nogil:
    """A stock card's tag is its place in the stock."""
    cdef int column, place, tag = p.heights.stock_size
    t.position = p[0]
    memset(t.column, NOWHERE, MAX_CARDS)
    for column in range(r.piles):
        for place in range(p.heights.size[column]):
            put_tag(t, tag, column, place)
            tag += 1


cdef inline void copy_tagged(const Rules* r, Tagged* to, const Tagged* t) noexcept nogil:
    """Copy all but the stock, which never changes."""
    cdef int column, size
    to.position.heights = t.position.heights
    memcpy(to.column, t.column, MAX_CARDS)
    memcpy(to.place, t.place, MAX_CARDS)
    for column in range(r.piles):
        size = t.position.heights.size[column]
        copy_cards(to.position.cards[column], t.position.cards[column], size)
        copy_cards(to.tags[column], t.tags[column], size)


cdef inline void make_tagged_move(const Rules* r, Tagged* t, Move move) noexcept nogil:
    cdef const Heights* heights = &t.position.heights
    cdef int i, first = heights.size[move.source] - move.count, stock_size = heights.stock_size
    for i in range(move.count):
        put_tag(t, t.tags[move.source][first + i], move.target, heights.size[move.target] + i)
    make_move(r, &t.position, move)
    for i in range(stock_size - 1, heights.stock_size - 1, -1):
        put_tag(t, i, t.position.dealt_to[i].pile, t.position.dealt_to[i].place)


cdef inline Plan plan_for(const Tagged* t, Move move) noexcept nogil:
    cdef const Heights* heights = &t.position.heights
    cdef Plan plan
    plan.card = plan.onto = NOWHERE
    plan.move = move
    if move.count:
        plan.card = t.tags[move.source][heights.size[move.source] - move.count]
        if heights.size[move.target]:
            plan.onto = t.tags[move.target][heights.size[move.target] - 1]
    return plan


cdef inline bint on_table(const Tagged* t, int tag) noexcept nogil:
    cdef int column = t.column[tag]
    return (
        column != NOWHERE
        and t.place[tag] < t.position.heights.size[column]
        and t.tags[column][t.place[tag]] == tag
    )


cdef inline bint fit_plan(const Rules* r, const Tagged* t, Plan* plan) noexcept nogil:
    """Make the plan's move a legal one that carries it out here, if there is any."""
    cdef const Position* p = &t.position
    if plan.card == NOWHERE:
        return is_legal(r, p, plan.move)
    if not on_table(t, plan.card):
        return False
    cdef int source = t.column[plan.card], place = t.place[plan.card]
    cdef int target = plan.move.target, kind = first_like(r, target)
    if plan.onto != NOWHERE:
        if not on_table(t, plan.onto):
            return False
        target = t.column[plan.onto]
        if t.place[plan.onto] != p.heights.size[target] - 1:
            return False
    elif place == 0 and not p.heights.stock_size and first_like(r, source) == kind:
        return False
    elif p.heights.size[target]:
        target = kind
        while target < r.piles and (p.heights.size[target] or first_like(r, target) != kind):
            target += 1
    plan.move = new_move(source, target, p.heights.size[source] - place)
    return is_legal(r, p, plan.move)


cdef inline int replay(
    const Rules* r, Tagged* t, const Plan* plans, int count, Plan* kept, int64_t* effort
) noexcept nogil:
    """Play the plans that fit into `kept`. Return how many win the game, or -1."""
    cdef int i, length = 0
    for i in range(count):
        effort[0] -= 1
        kept[length] = plans[i]
        if fit_plan(r, t, &kept[length]):
            make_tagged_move(r, t, kept[length].move)
            length += 1
        elif i - length >= MOST_PASSED_OVER:
            break
    return length if is_won(r, &t.position) else -1


cdef inline int improve(
    const Rules* r, const Tagged* t, Tagged* trial, Plan* plans, int count, Plan* kept,
    int64_t* effort
) noexcept nogil:
    """Try to do without the first plan. Return the new count, which is no larger."""
    cdef Plan first = plans[0]
    cdef int later = 1
    if first.card == NOWHERE:
        return count
    copy_tagged(r, trial, t)
    cdef int length = replay(r, trial, plans + 1, count - 1, kept, effort)
    while length < 0 and later < count and plans[later].card != first.card:
        later += 1
    effort[0] -= 4 + later // 8
    if length < 0 and later < count:
        plans[0] = plans[later]
        copy_tagged(r, trial, t)
        length = replay(r, trial, plans, count, kept, effort)
        plans[0] = first
    if 0 <= length < count:
        memcpy(plans, kept, length * sizeof(Plan))
        return length
    return count


cdef inline int shorten(
    const Rules* r, const Position* start, Move* line, int length
) noexcept nogil:
    """Shorten a winning line in place, and return its length."""
    cdef Plan* plans = <Plan*>malloc(2 * sizeof(Plan) * length + 1)
    cdef Tagged here, trial
    cdef int64_t effort = SHORTENING_EFFORT
    cdef int i, rest, before = length + 1
    if plans == NULL:
        return length
    cdef Plan* kept = plans + length
    tag_cards(r, &here, start)
    trial = here
    for i in range(length):
        plans[i] = plan_for(&here, line[i])
        make_tagged_move(r, &here, line[i])
    while length < before and effort > 0:
        before, i = length, 0
        tag_cards(r, &here, start)
        while i < length and effort > 0:
            rest = improve(r, &here, &trial, plans + i, length - i, kept, &effort)
            if i + rest < length:
                length = i + rest
            else:
                make_tagged_move(r, &here, plans[i].move)
                i += 1
    for i in range(length):
        line[i] = plans[i].move
    free(plans)
    return length
