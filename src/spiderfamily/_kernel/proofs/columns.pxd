# Proving a position lost because there are too few empty columns.
#
# It needs what the deadlock test needs, and that each card has one "place": the one card
# that it builds and completes on. To "park" a card is to move it to an empty column.
#
# The deadlock test never uses a column up. This one counts them. With five spades and two
# columns, where any card may be parked:
#
#     a: <5S> <3S> <4S> 2S     b: AS
#
# AS goes to its place on 2S, which frees a column. Parking 2S takes it, and turns up 4S.
# Now 2S waits for 3S and 4S for 5S, and both of those lie under 4S. So 4S must be parked
# too, while 2S still holds the only column: the position is lost. With a third column it
# is won.
#
# That was played in an easier game. Nothing is ever covered, the outside cards are exposed,
# and a card goes to its place as soon as it is face up and the place is exposed. The only
# choice is which card to park, and every choice is tried. A parked card holds a column until
# it is placed or its run leaves, and so does a most buried card.
#
# Why a real win would give a win here: follow it, and park each card that leaves there and
# has not left here. Pass over moves of cards that lay in their places, since they expose
# only a card that no other can use. At each step, all that has happened there has happened
# here, and no more columns are held here than there.
#
# Knots need more care. A card is "knotted" if its place lies above it in its own pile, and
# it cannot be placed until one of the cards up to there has left. With five spades again,
# where only an ace may be parked:
#
#     a: 4S 2S AS 3S     b: 5S     c:
#
# 2S is knotted. The real win parks AS, with 3S on it, and then moves 2S onto 3S. But AS lay
# in its place, so that move is passed over here. To make up for it, a knotted card may be
# parked here whenever a card in its place could be. That holds no more columns than the real
# line does: until another card of the knot leaves, the real line keeps one of them on the
# floor, as they would otherwise lie in a ring.
#
# One shortcut saves trying choices. If a park wins its column back and the card ends up
# placed, it has cost nothing, so no other choice can do better. The same holds if the park
# places no knotted card. There is then just one way to win that column, so a line that wins
# it holds another for the parked card or for one that this park places.

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from ..core.bits cimport bit, count_bits, lowest, scramble
from .card_map cimport CardMap, finishing_heads, knot
from ..core.cards cimport ACES
from ..core.tables cimport Rules

cdef enum:
    FAILURE_BITS = 8

cdef struct Progress:
    uint64_t left  # no longer where they were
    uint64_t placed  # in their places, or heads whose runs have left
    uint64_t exposed
    uint64_t wanted  # their places are exposed
    int free  # columns

cdef struct Parking:
    const Rules* rules
    const CardMap* cards
    uint64_t knotted
    uint64_t parkable
    int tries  # parks that may yet be tried; after that, nothing is proved
    uint64_t failures[1 << FAILURE_BITS][2]  # `left` and `placed`; later ones overwrite


cdef inline void expose(const Rules* r, Progress* g, int card) noexcept nogil:
    g.exposed |= bit(card)
    g.wanted |= r.takes[card]


cdef inline void place_all(const Parking* k, Progress* g) noexcept nogil:
    cdef const Rules* r = k.rules
    cdef const CardMap* s = k.cards
    cdef uint64_t ready, going, todo
    cdef int card
    while True:
        ready = (s.face_up | g.exposed) & ~g.placed
        going = ready & g.wanted
        todo = going & k.knotted
        while todo:
            card = lowest(todo)
            todo &= todo - 1
            if not knot(r, s, card) & g.left:
                going &= ~bit(card)
        if not going:
            going = finishing_heads(r, ready, g.placed & (g.exposed | ~ACES))
            if not going:
                return
        g.free += count_bits(going & (g.left | s.bases))
        todo = going & s.present & ~s.bases
        while todo:
            expose(r, g, s.under[lowest(todo)])
            todo &= todo - 1
        g.left |= going
        g.placed |= going


cdef inline Progress after_parking(const Parking* k, Progress g, int card) noexcept nogil:
    g.free -= 1
    g.left |= bit(card)
    expose(k.rules, &g, k.cards.under[card])
    place_all(k, &g)
    return g


cdef inline bint can_finish(Parking* k, Progress g) noexcept nogil:
    cdef const CardMap* s = k.cards
    if not s.present & ~g.placed & ~k.rules.heads:
        return True
    cdef uint64_t* failure = k.failures[scramble(g.left + 3 * g.placed) >> (64 - FAILURE_BITS)]
    if g.free == 0 or (failure[0] == g.left and failure[1] == ~g.placed):
        return False
    cdef uint64_t todo = (s.face_up | g.exposed) & k.parkable & ~g.left, costly = 0
    cdef Progress after
    cdef int card
    while todo:
        card = lowest(todo)
        todo &= todo - 1
        k.tries -= 1
        if k.tries < 0:
            return True
        after = after_parking(k, g, card)
        if after.free < g.free:
            costly |= bit(card) if after.free else 0
            if not s.present & ~after.placed & ~k.rules.heads:
                return True
        elif can_finish(k, after):
            return True
        elif after.placed & bit(card) or not after.placed & ~g.placed & k.knotted:
            costly = todo = 0
    while costly:
        if can_finish(k, after_parking(k, g, lowest(costly))):
            return True
        costly &= costly - 1
    failure[0], failure[1] = g.left, ~g.placed
    return False


cdef inline bint lacks_columns(
    const Rules* r, const CardMap* s, int tries, int64_t* effort
) noexcept nogil:
    cdef Parking k
    cdef Progress g
    cdef int card
    cdef uint64_t todo = s.present & ~s.placed
    k.rules, k.cards, k.knotted, k.tries = r, s, 0, tries
    memset(k.failures, 0, sizeof(k.failures))
    while todo:
        card = lowest(todo)
        todo &= todo - 1
        if knot(r, s, card):
            k.knotted |= bit(card)
    k.parkable = r.fill | k.knotted if r.fill & s.placed else r.fill
    k.parkable &= s.present & ~s.placed & ~s.bases
    g.left, g.placed, g.exposed, g.wanted = 0, s.placed, 0, 0
    g.free = r.columns - count_bits(s.bases)
    todo = s.tops | s.outside
    while todo:
        expose(r, &g, lowest(todo))
        todo &= todo - 1
    place_all(&k, &g)
    cdef bint lacks = not can_finish(&k, g)
    effort[0] -= tries - k.tries
    return lacks
