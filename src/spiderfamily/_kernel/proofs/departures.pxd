# The easier game that rings.pxd plays, and the columns that are held in it.

from libc.stdint cimport uint64_t

from ..core.bits cimport bit, count_bits, lowest
from .card_map cimport CardMap, finishing_heads
from ..core.cards cimport ACES
from ..core.position cimport Position
from ..core.tables cimport Rules

cdef struct Opening:  # where the game starts from
    const Rules* rules
    const Position* position
    CardMap cards  # `under` also gains the cards that are dealt, on the line being tried
    uint64_t watched

cdef struct Departures:
    uint64_t left
    uint64_t exposed  # now or before
    uint64_t wanted  # their places are exposed
    uint64_t on_cards  # until they leave, they lie on the cards that `under` gives
    int undealt  # cards in the stock


cdef inline void expose(const Rules* r, Departures* g, int card) noexcept nogil:
    g.exposed |= bit(card)
    g.wanted |= r.takes[card]


cdef inline void leave(const Opening* o, Departures* g, int card) noexcept nogil:
    g.left |= bit(card)
    if g.on_cards & bit(card):
        expose(o.rules, g, o.cards.under[card])


cdef inline uint64_t finished_heads(const Opening* o, const Departures* g) noexcept nogil:
    cdef uint64_t placed = g.left & g.wanted & (g.exposed | ~ACES)
    return finishing_heads(o.rules, o.cards.face_up | g.exposed, placed)


cdef inline uint64_t ring_of(
    const Opening* o, const Departures* g, int first, uint64_t watched
) noexcept nogil:
    """The cards that have left, of the ring that a card is in or would close. 0 if none counts."""
    cdef uint64_t ring = 0
    cdef int card = first
    while watched & g.wanted & bit(card):
        ring |= bit(card)
        card = lowest(o.rules.build[card])
        while card != first and not g.left & bit(card):
            if not g.on_cards & bit(card):
                return 0
            card = o.cards.under[card]
        if card == first:
            return ring
    return 0


cdef inline bint has_free_column(
    const Opening* o, const Departures* g, uint64_t watched, uint64_t* in_rings
) noexcept nogil:
    cdef uint64_t parked = g.left & ~g.wanted & ~finished_heads(o, g)
    cdef uint64_t ring, todo = g.left & watched & ~o.cards.placed
    cdef int held = count_bits(o.cards.bases & ~g.left | parked)
    while todo:
        ring = ring_of(o, g, lowest(todo), watched)
        todo &= (todo - 1) & ~ring
        in_rings[0] |= ring
        held += ring != 0
    return held < o.rules.columns
