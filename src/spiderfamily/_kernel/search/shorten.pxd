# Shortening a winning line.
#
# Moves are restated as plans, "this card onto that card", which still make sense when
# the piles differ. One plan at a time is left out, or sent straight to where its card
# goes next, and the rest are replayed. Plans that no longer fit are passed over. If the
# game is still won, the shorter line is kept. A play from the waste that came with its draws
# gets as many as it then needs.

from libc.stdint cimport int64_t, uint8_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from ..core.bits cimport bit
from ..core.blocks cimport BLOCK, copy_cards
from ..core.cards cimport MAX_CARDS, MAX_PILES
from ..core.moves cimport Move, accepted, first_like, is_legal, is_won, make_move, new_move
from ..core.position cimport Heights, Position
from ..core.tables cimport Rules
from ..proofs.draws cimport Reach, list_reaches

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
    uint8_t stock[MAX_CARDS]  # its tags
    bint may_draw


cdef inline void put_tag(Tagged* t, int tag, int column, int place) noexcept nogil:
    t.tags[column][place], t.column[tag], t.place[tag] = tag, column, place


cdef inline void tag_cards(const Rules* r, Tagged* t, const Position* p) noexcept nogil:
    cdef int column, place, tag = p.heights.stock_size
    t.position = p[0]
    memset(t.column, NOWHERE, MAX_CARDS)
    for place in range(tag):
        t.stock[place] = place
    for column in range(r.piles):
        for place in range(p.heights.size[column]):
            put_tag(t, tag, column, place)
            tag += 1


cdef inline void copy_tagged(const Rules* r, Tagged* to, const Tagged* t) noexcept nogil:
    """The stock is copied only where it can change."""
    cdef int column, size
    if r.passes != 1:
        memcpy(to.stock, t.stock, t.position.heights.stock_size)
        memcpy(to.position.stock, t.position.stock, t.position.heights.stock_size)
    to.position.heights = t.position.heights
    memcpy(to.column, t.column, MAX_CARDS)
    memcpy(to.place, t.place, MAX_CARDS)
    for column in range(r.piles):
        size = t.position.heights.size[column]
        copy_cards(to.position.cards[column], t.position.cards[column], size)
        copy_cards(to.tags[column], t.tags[column], size)


cdef inline void make_plain_move(const Rules* r, Tagged* t, Move move) noexcept nogil:
    cdef Heights before = t.position.heights
    cdef const Heights* after = &t.position.heights
    cdef int i, pile, first = before.size[move.source] - move.count
    for i in range(move.count):
        put_tag(t, t.tags[move.source][first + i], move.target, before.size[move.target] + i)
    make_move(r, &t.position, move)
    for i in range(before.stock_size - 1, after.stock_size - 1, -1):
        put_tag(t, t.stock[i], t.position.dealt_to[i].pile, t.position.dealt_to[i].place)
    for i in range(after.stock_size if after.stock_size > before.stock_size else 0):
        t.stock[after.stock_size - 1 - i] = t.tags[r.waste][i]
    if r.reserve_fills and move.count and move.source < r.columns and first == 0:
        for pile in range(r.first_reserve, r.first_home):
            if after.size[pile] < before.size[pile]:
                put_tag(t, t.tags[pile][after.size[pile]], move.source, 0)


cdef inline void make_draws(const Rules* r, Tagged* t, int draws) noexcept nogil:
    cdef int _
    for _ in range(draws):
        make_plain_move(r, t, new_move(0, 0, 0))


cdef inline void make_tagged_move(const Rules* r, Tagged* t, Move move) noexcept nogil:
    make_draws(r, t, move.draws)
    make_plain_move(r, t, new_move(move.source, move.target, move.count))


cdef inline Plan play_as_plan(const Rules* r, Tagged* t, Move move) noexcept nogil:
    cdef const Heights* heights = &t.position.heights
    cdef Plan plan = Plan(NOWHERE, NOWHERE, move)
    make_draws(r, t, move.draws)
    if move.count:
        plan.card = t.tags[move.source][heights.size[move.source] - move.count]
        if heights.size[move.target]:
            plan.onto = t.tags[move.target][heights.size[move.target] - 1]
    make_plain_move(r, t, new_move(move.source, move.target, move.count))
    return plan


cdef inline bint find_reach(const Rules* r, const Tagged* t, int tag, Reach* reach) noexcept nogil:
    cdef Reach reaches[MAX_CARDS]
    cdef int i, place, drawn = t.position.heights.size[r.waste]
    for i in range(list_reaches(r, &t.position, reaches)):
        reach[0], place = reaches[i], reaches[i].place
        if tag == (
            t.tags[r.waste][place]
            if place < drawn
            else t.stock[drawn + t.position.heights.stock_size - 1 - place]
        ):
            return True
    return False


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
    cdef Reach reach
    cdef bint is_drawn = t.may_draw and find_reach(r, t, plan.card, &reach)
    if not (is_drawn or on_table(t, plan.card)):
        return False
    cdef int source = r.waste if is_drawn else t.column[plan.card]
    cdef int place = 0 if is_drawn else t.place[plan.card]
    cdef int target = plan.move.target, kind = first_like(r, target)
    if plan.onto != NOWHERE:
        if not on_table(t, plan.onto):
            return False
        target = t.column[plan.onto]
        if t.place[plan.onto] != p.heights.size[target] - 1:
            return False
    elif place == 0 and not p.heights.stock_size and first_like(r, source) == kind:
        return False
    elif p.heights.size[target] or target >= r.columns:
        target = kind
        while target < r.piles and (p.heights.size[target] or first_like(r, target) != kind):
            target += 1
    if is_drawn:
        plan.move = Move(source, target, 1, reach.draws)
        if target == r.piles or (r.movable_when_won and is_won(r, p)):
            return False
        return accepted(r, p, target) & bit(reach.card) != 0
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


cdef inline int with_draws(const Plan* plans, int count) noexcept nogil:
    cdef int i, moves = count
    for i in range(count):
        moves += plans[i].move.draws
    return moves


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
    if 0 <= length < count and with_draws(kept, length) < with_draws(plans, count):
        memcpy(plans, kept, length * sizeof(Plan))
        return length
    return count


cdef inline int shorten(
    const Rules* r, const Position* start, Move* line, int length, bint may_draw
) noexcept nogil:
    """Shorten a winning line in place, and return its length."""
    cdef Tagged* here = <Tagged*>malloc(2 * (sizeof(Tagged) + sizeof(Plan) * length))
    cdef int64_t effort = SHORTENING_EFFORT
    cdef int i, rest, before = length + 1
    if here == NULL:
        return length
    cdef Tagged* trial = here + 1
    cdef Plan* plans = <Plan*>(here + 2)
    cdef Plan* kept = plans + length
    tag_cards(r, here, start)
    here.may_draw = may_draw
    memcpy(trial, here, sizeof(Tagged))
    for i in range(length):
        plans[i] = play_as_plan(r, here, line[i])
    while length < before and effort > 0:
        before, i = length, 0
        tag_cards(r, here, start)
        while i < length and effort > 0:
            rest = improve(r, here, trial, plans + i, length - i, kept, &effort)
            if i + rest < length:
                length = i + rest
            else:
                make_tagged_move(r, here, plans[i].move)
                i += 1
    for i in range(length):
        line[i] = plans[i].move
    free(here)
    return length
