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
# Dealing the stock is a choice too: see covering.pxd.
#
# Why a real win would give a win here: follow it, and choose each card that leaves there and has
# not left here. All that has happened there has then happened here. Whatever holds a column here
# holds one of its own there: in a ring that counts, the same cards have left, so one is parked.
# That leaves a card that is placed there and would close a ring here. Another card of that ring
# is then parked there and not here, so a column is free here.

from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memset

from ..core.bits cimport bit, lowest, require, scramble
from .card_map cimport map_cards
from ..core.cards cimport FACES
from ..core.containers cimport KeySet, add_key, free_keys
from .covering cimport (
    after_dealing, bases_to_be_dealt_on, cards_to_cover, is_dealt_at_once, next_dealt
)
from .departures cimport (
    Departures, Opening, expose, finished_heads, has_free_column, leave, ring_of
)
from ..core.limits cimport GAVE_UP, RUNNING, UNSOLVABLE, Outcome
from ..core.position cimport Position
from ..core.random_keys cimport Key
from ..core.tables cimport Rules

cdef enum:
    MOST_STEPS = 2 * FACES

cdef struct RingTest:
    Opening opening
    int tries  # choices that may yet be tried; after that, nothing is proved
    int64_t* budget  # of bytes
    KeySet failures
    uint8_t steps[MOST_STEPS]  # the cards, in the order in which they are dealt and leave
    int length  # of that, after a win


cdef inline Key key_of(const Opening* o, const Departures* g) noexcept nogil:
    cdef uint64_t stock = g.undealt, todo = g.on_cards & o.cards.outside & ~g.left
    while todo:
        stock = scramble(stock + ((1 + lowest(todo)) << 16 | o.cards.under[lowest(todo)] << 8))
        todo &= todo - 1
    return Key(scramble(g.left ^ scramble(stock)), scramble(~g.left) + stock)


cdef inline int place_unwatched(RingTest* t, Departures* g, int step) noexcept nogil:
    """Return the number of the next step."""
    cdef const Opening* o = &t.opening
    cdef uint64_t going
    while True:
        going = (o.cards.face_up | g.exposed) & g.wanted & ~o.watched & ~g.left
        going = going or finished_heads(o, g) & ~g.left
        if not going:
            return step
        require(step < MOST_STEPS)
        t.steps[step] = lowest(going)
        leave(o, g, lowest(going))
        step += 1


cdef inline bint can_finish_by_dealing(RingTest* t, Departures g, int step) noexcept nogil:
    if g.undealt == 0:
        return can_finish(t, g, step)
    cdef uint64_t in_doubt = 0, todo = cards_to_cover(&t.opening, &g, &in_doubt)
    require(step < MOST_STEPS)
    t.steps[step] = next_dealt(&t.opening, &g)
    while todo:
        if can_finish_by_dealing(t, after_dealing(&t.opening, g, lowest(todo)), step + 1):
            return True
        todo &= todo - 1
    return False


cdef inline bint can_finish_by_leaving(
    RingTest* t, Departures g, int step, int card
) noexcept nogil:
    require(step < MOST_STEPS)
    t.steps[step] = card
    leave(&t.opening, &g, card)
    return can_finish(t, g, step + 1)


cdef inline bint can_finish(RingTest* t, Departures g, int step) noexcept nogil:
    cdef const Opening* o = &t.opening
    step = place_unwatched(t, &g, step)
    if not (o.cards.present | g.on_cards) & ~g.left & ~o.rules.heads:
        t.length = step
        return True
    cdef int is_new = add_key(&t.failures, key_of(o, &g), t.budget)
    t.tries -= is_new
    if is_new <= 0 or t.tries < 0:
        return is_new != 0
    if g.undealt and can_finish_by_dealing(t, g, step):
        return True
    cdef uint64_t ready = (o.cards.face_up | g.exposed) & ~g.left, rings = 0
    cdef uint64_t todo = ready & g.wanted
    while todo:
        if not ring_of(o, &g, lowest(todo), o.watched):
            ready &= ~bit(lowest(todo))
            if can_finish_by_leaving(t, g, step, lowest(todo)):
                return True
        todo &= todo - 1
    if has_free_column(o, &g, o.watched, &rings):
        todo = ready & (g.wanted | o.rules.fill & (g.on_cards | bases_to_be_dealt_on(o, &g)))
    while todo:
        if can_finish_by_leaving(t, g, step, lowest(todo)):
            return True
        todo &= todo - 1
    return False


cdef inline uint64_t cards_to_watch(RingTest* t, Departures g) noexcept nogil:
    """Play the win again, with every ring counted.

    Return the cards in rings at its first step that lacks a column. If no step does, return
    those that left it in doubt what the stock covers.
    """
    cdef Opening* o = &t.opening
    cdef uint64_t rings, in_doubt = 0, every = o.rules.deck
    cdef int i, card
    for i in range(t.length):
        card = t.steps[i]
        if g.undealt and card == next_dealt(o, &g):
            cards_to_cover(o, &g, &in_doubt)
            g = after_dealing(o, g, o.cards.under[card])
            continue
        rings = ring_of(o, &g, card, every)
        if rings or not (g.wanted | finished_heads(o, &g)) & bit(card):
            if not has_free_column(o, &g, every, &rings) and rings & ~o.watched:
                return rings
        leave(o, &g, card)
    return in_doubt


cdef inline Departures first_departures(const Opening* o) noexcept nogil:
    """The cards of a stock that is not dealt at once are exposed from the start."""
    cdef Departures g = Departures(0, 0, 0, o.cards.present & ~o.cards.bases, 0)
    cdef uint64_t exposed = o.cards.tops | o.cards.outside
    cdef int place, card
    if is_dealt_at_once(o.rules, o.position):
        g.undealt = o.position.heights.stock_size
    for place in range(g.undealt):
        exposed &= ~bit(o.position.stock[place])
    for card in range(FACES):
        if exposed & bit(card):
            expose(o.rules, &g, card)
        if o.cards.placed & bit(card):
            leave(o, &g, card)
    return g


cdef inline Outcome test_rings(
    const Rules* r, const Position* p, uint64_t* watched, int tries, int64_t* budget
) noexcept nogil:
    """UNSOLVABLE, GAVE_UP, or RUNNING if more tries might tell. `watched` is kept for those."""
    cdef RingTest t
    cdef Opening* o = &t.opening
    map_cards(r, p, &o.cards)
    o.rules, o.position, t.tries, t.budget = r, p, tries, budget
    memset(&t.failures, 0, sizeof(KeySet))
    cdef Departures start = first_departures(o)
    cdef bint can
    while True:
        o.watched, t.length = watched[0] | o.cards.placed, 0
        can = can_finish(&t, start, 0)
        free_keys(&t.failures, t.budget)
        if not can or t.tries < 0:
            return RUNNING if can else UNSOLVABLE
        watched[0] = o.watched | cards_to_watch(&t, start)
        if watched[0] == o.watched:
            return GAVE_UP
