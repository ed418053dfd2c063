# Proving a position lost because rings would take up too many columns.
#
# It needs what the columns test needs, and uses its words. It pays where any card may be parked.
#
# Let each card that has left point to its place, and each other card to the one under it. If
# the arrows make a "ring", one of its cards is parked, and cannot be placed until another card
# of the ring leaves. The columns test sees only the rings that one move would close. With five
# spades and two columns:
#
#     a: 4S AS     b: 2S 3S 5S
#
# 4S must go to 5S, which frees a column. The columns test then parks 3S, sends AS to 2S and 3S
# to 4S, and has its column back for 5S. But 4S lies on 5S, and that on 3S: the three are a ring.
# So 3S holds the only column that 5S could have, and the position is lost.
#
# This test plays the same easier game, but a ring holds a column, as do a card that waits for
# its place, a head and a most buried card. A card that would close one must be parked. Placing
# a card can now do harm, so it should be a choice, and all those choices would take too long.
# So only "watched" cards wait to be chosen, and a ring counts only if all its cards that have
# left are watched. At first those are just the cards that lie in their places. When the game is
# won, the win is played again with every ring counted. The rings that spoil it are watched from
# then on, and the search starts again. If none spoils it, nothing is proved.
#
# Why a real win would give a win here: follow it, and choose each card that leaves there and has
# not left here. All that has happened there has then happened here. Whatever holds a column here
# holds one of its own there: in a ring that counts, the same cards have left, so one is parked.
# That leaves a card that is placed there and would close a ring here. Another card of that ring
# is then parked there and not here, so a column is free here.

from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memset

from .bits cimport bit, count_bits, lowest, require, scramble
from .card_map cimport CardMap, finishing_heads, map_cards
from .cards cimport ACES, FACES
from .containers cimport KeySet, add_key, free_keys
from .position cimport Position
from .random_keys cimport Key
from .tables cimport Rules

cdef enum:
    MOST_TRIES = 500000  # a fraction of a second

cdef struct Departures:
    uint64_t left
    uint64_t exposed
    uint64_t wanted  # their places are exposed
    int count  # of those that have left in this game

cdef struct RingTest:
    const Rules* rules
    const CardMap* cards
    uint64_t watched
    int tries  # choices that may yet be tried; after that, nothing is proved
    int64_t* budget  # of bytes
    KeySet failures
    uint8_t order[FACES]  # in which the cards have left
    int length  # of that, after a win


cdef inline void expose(const Rules* r, Departures* g, int card) noexcept nogil:
    g.exposed |= bit(card)
    g.wanted |= r.takes[card]


cdef inline void leave(const RingTest* t, Departures* g, int card) noexcept nogil:
    g.left |= bit(card)
    if t.cards.present & ~t.cards.bases & bit(card):
        expose(t.rules, g, t.cards.under[card])


cdef inline Departures after_leaving(RingTest* t, Departures g, int card) noexcept nogil:
    require(g.count < FACES)
    leave(t, &g, card)
    t.order[g.count] = card
    g.count += 1
    return g


cdef inline uint64_t finished_heads(const RingTest* t, const Departures* g) noexcept nogil:
    cdef uint64_t placed = g.left & g.wanted & (g.exposed | ~ACES)
    return finishing_heads(t.rules, t.cards.face_up | g.exposed, placed)


cdef inline uint64_t ring_of(
    const RingTest* t, const Departures* g, int first, uint64_t watched
) noexcept nogil:
    """The cards that have left, of the ring that a card is in or would close. 0 if none counts."""
    cdef uint64_t ring = 0, has_card_under = t.cards.present & ~t.cards.bases
    cdef int card = first
    while watched & g.wanted & bit(card):
        ring |= bit(card)
        card = lowest(t.rules.build[card])
        while card != first and not g.left & bit(card):
            if not has_card_under & bit(card):
                return 0
            card = t.cards.under[card]
        if card == first:
            return ring
    return 0


cdef inline bint has_free_column(
    const RingTest* t, const Departures* g, uint64_t watched, uint64_t* in_rings
) noexcept nogil:
    cdef uint64_t parked = g.left & ~g.wanted & ~finished_heads(t, g)
    cdef uint64_t ring, todo = g.left & watched & ~t.cards.placed
    cdef int held = count_bits(t.cards.bases & ~g.left | parked)
    while todo:
        ring = ring_of(t, g, lowest(todo), watched)
        todo &= (todo - 1) & ~ring
        in_rings[0] |= ring
        held += ring != 0
    return held < t.rules.columns


cdef inline void place_unwatched(RingTest* t, Departures* g) noexcept nogil:
    cdef uint64_t going
    while True:
        going = (t.cards.face_up | g.exposed) & g.wanted & ~t.watched & ~g.left
        going = going or finished_heads(t, g) & ~g.left
        if not going:
            return
        g[0] = after_leaving(t, g[0], lowest(going))


cdef inline bint can_finish(RingTest* t, Departures g) noexcept nogil:
    cdef const CardMap* s = t.cards
    place_unwatched(t, &g)
    if not s.present & ~g.left & ~t.rules.heads:
        t.length = g.count
        return True
    cdef int is_new = add_key(&t.failures, Key(scramble(g.left), scramble(~g.left)), t.budget)
    t.tries -= is_new
    if is_new <= 0 or t.tries < 0:
        return is_new != 0
    cdef uint64_t ready = (s.face_up | g.exposed) & ~g.left, todo = ready & g.wanted, rings = 0
    while todo:
        if not ring_of(t, &g, lowest(todo), t.watched):
            ready &= ~bit(lowest(todo))
            if can_finish(t, after_leaving(t, g, lowest(todo))):
                return True
        todo &= todo - 1
    if has_free_column(t, &g, t.watched, &rings):
        todo = ready & (g.wanted | t.rules.fill & s.present & ~s.bases)
    while todo:
        if can_finish(t, after_leaving(t, g, lowest(todo))):
            return True
        todo &= todo - 1
    return False


cdef inline uint64_t spoiling_rings(const RingTest* t, Departures g) noexcept nogil:
    """Play the win again. Return the cards in rings at its first step that lacks a column."""
    cdef uint64_t rings, every = t.rules.deck
    cdef int i, card
    for i in range(t.length):
        card = t.order[i]
        rings = ring_of(t, &g, card, every)
        if rings or not (g.wanted | finished_heads(t, &g)) & bit(card):
            if not has_free_column(t, &g, every, &rings):
                return rings
        leave(t, &g, card)
    return 0


cdef inline bint lacks_room_for_rings(
    const Rules* r, const Position* p, int64_t* budget
) noexcept nogil:
    cdef RingTest t
    cdef CardMap s
    map_cards(r, p, &s)
    cdef Departures start = Departures(left=0, exposed=0, wanted=0, count=0)
    cdef uint64_t todo = s.tops | s.outside | s.placed
    cdef bint can
    t.rules, t.cards, t.watched, t.tries, t.budget = r, &s, s.placed, MOST_TRIES, budget
    memset(&t.failures, 0, sizeof(KeySet))
    while todo:
        if (s.tops | s.outside) & bit(lowest(todo)):
            expose(r, &start, lowest(todo))
        if s.placed & bit(lowest(todo)):
            leave(&t, &start, lowest(todo))
        todo &= todo - 1
    while True:
        t.length = 0
        can = can_finish(&t, start)
        free_keys(&t.failures, t.budget)
        todo = spoiling_rings(&t, start) & ~t.watched
        if not todo:
            return not can
        t.watched |= todo
