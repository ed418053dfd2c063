# What is known about the real suits of cards that only stand in for others of their rank.
#
# For each rank, it holds the orders that may turn the stand-ins' suits into the real ones. For
# each rank and the next, it also holds the orders that may pair the stand-ins of one real suit.
# That can tell that two cards never match, though each may have either suit.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from ..core.bits cimport bit, lowest
from ..core.suit_orders cimport UNCHANGED, SuitOrders, composed

cdef struct VagueSuits:
    uint32_t of_rank[13]
    uint32_t to_next_rank[12]


cdef inline void know_all_suits(VagueSuits* v) noexcept nogil:
    """Let each card stand for itself."""
    cdef int rank
    for rank in range(12):
        v.of_rank[rank] = v.to_next_rank[rank] = 1
    v.of_rank[12] = 1


cdef inline uint64_t may_be(const SuitOrders* o, const VagueSuits* v, int stand_in) noexcept nogil:
    """The cards that a stand-in may stand for."""
    cdef int suit, rank = stand_in % 13
    cdef uint64_t cards = 0
    for suit in range(4):
        cards |= <uint64_t>(v.of_rank[rank] & o.giving[stand_in // 13][suit] != 0) << 13 * suit
    return cards << rank


cdef inline uint64_t vague_cards(const SuitOrders* o, const VagueSuits* v) noexcept nogil:
    """The stand-ins that may stand for another card."""
    cdef int suit, rank
    cdef uint64_t cards = 0
    for suit in range(4):
        for rank in range(13):
            cards |= <uint64_t>(v.of_rank[rank] & ~o.giving[suit][suit] != 0) << 13 * suit + rank
    return cards


cdef inline bint reconcile(const SuitOrders* o, VagueSuits* v, int rank) noexcept nogil:
    """Drop the orders of a rank, of the next and of their pairing that do not fit together."""
    cdef uint32_t lower = 0, upper = 0, todo = v.to_next_rank[rank], fitting
    cdef int pairing
    while todo:
        pairing = lowest(todo)
        todo &= todo - 1
        fitting = v.of_rank[rank] & composed(&o.after[pairing], v.of_rank[rank + 1])
        lower |= fitting
        upper |= composed(&o.after[o.inverse[pairing]], fitting)
        v.to_next_rank[rank] &= ~(<uint32_t>(fitting == 0) << pairing)
    v.of_rank[rank], v.of_rank[rank + 1] = lower, upper
    return lower != 0


cdef inline bint spread(const SuitOrders* o, VagueSuits* v, int rank) noexcept nogil:
    """Pass on to other ranks what has been learnt about one. False means that it cannot be."""
    cdef uint32_t before
    cdef int other
    for other in range(rank + 1, 13):
        before = v.of_rank[other]
        if not reconcile(o, v, other - 1):
            return False
        if v.of_rank[other] == before:
            break
    for other in range(rank - 1, -1, -1):
        before = v.of_rank[other]
        if not reconcile(o, v, other):
            return False
        if v.of_rank[other] == before:
            break
    return True


cdef inline bint assume_one_of(
    const SuitOrders* o, VagueSuits* v, int stand_in, uint64_t cards
) noexcept nogil:
    """Keep the orders in which a stand-in is one of these cards. False means there are none."""
    cdef int suit, rank = stand_in % 13
    cdef uint32_t allowed = 0
    for suit in range(4):
        if cards & bit(13 * suit + rank):
            allowed |= o.giving[stand_in // 13][suit]
    if not v.of_rank[rank] & ~allowed:
        return True
    v.of_rank[rank] &= allowed
    return spread(o, v, rank)


cdef inline bint assume_linked(
    const SuitOrders* o, VagueSuits* v, const uint64_t* link, const uint8_t* cards, int count
) noexcept nogil:
    """Keep the orders in which each of these stand-ins is linked to the one before it."""
    cdef uint64_t todo, unders, linked, linked_unders
    cdef uint32_t pairings
    cdef bint only_in_suit
    cdef int place, card, rank
    for place in range(count - 1, 0, -1):
        todo, unders = may_be(o, v, cards[place]), may_be(o, v, cards[place - 1])
        rank, linked, linked_unders = cards[place] % 13, 0, 0
        only_in_suit = cards[place - 1] % 13 == rank + 1
        while todo:
            card = lowest(todo)
            todo &= todo - 1
            if link[card] & unders:
                linked |= bit(card)
                linked_unders |= link[card] & unders
                only_in_suit &= link[card] & unders == bit(card + 1)
        if not linked:
            return False
        pairings = o.giving[cards[place] // 13][cards[place - 1] // 13]
        if only_in_suit and v.to_next_rank[rank] & ~pairings:
            v.to_next_rank[rank] &= pairings
            if not (spread(o, v, rank) and spread(o, v, rank + 1)):
                return False
        if not (
            assume_one_of(o, v, cards[place], linked)
            and assume_one_of(o, v, cards[place - 1], linked_unders)
        ):
            return False
    return True


cdef inline bint add_renamed(
    const SuitOrders* o, VagueSuits* known, const VagueSuits* other, const uint8_t* written
) noexcept nogil:
    """Add what `other` allows, and return whether any was new.

    For each rank, an order is `written` that turns the known stand-ins into the other ones.
    """
    cdef uint8_t renaming[13]
    cdef uint32_t orders, gained = 0
    cdef int rank
    for rank in range(13):
        renaming[rank], orders = o.number[written[rank]], other.of_rank[rank]
        if renaming[rank]:
            orders = composed(&o.after[renaming[rank]], orders)
        gained |= orders & ~known.of_rank[rank]
        known.of_rank[rank] |= orders
    for rank in range(12):
        orders = other.to_next_rank[rank]
        if renaming[rank] or renaming[rank + 1]:
            orders = composed(&o.after[renaming[rank]], orders)
            orders = composed(&o.before[o.inverse[renaming[rank + 1]]], orders)
        gained |= orders & ~known.to_next_rank[rank]
        known.to_next_rank[rank] |= orders
    return gained != 0


cdef inline void swap_stand_ins(
    const SuitOrders* o, VagueSuits* v, uint64_t stand_ins, int suit
) noexcept nogil:
    """Let each of these, one of a rank, trade places with the stand-in of its rank and `suit`."""
    cdef uint8_t swaps[13]
    cdef VagueSuits before = v[0]
    cdef int card, change
    memset(swaps, UNCHANGED, 13)
    while stand_ins:
        card = lowest(stand_ins)
        stand_ins &= stand_ins - 1
        change = card // 13 ^ suit
        swaps[card % 13] ^= change << 2 * suit | change << 2 * (card // 13)
    memset(v, 0, sizeof(VagueSuits))
    add_renamed(o, v, &before, swaps)


cdef inline bint pool_suits(
    const SuitOrders* o, VagueSuits* known, const uint64_t* known_words, const VagueSuits* other,
    const uint64_t* other_words, int words
) noexcept nogil:
    """Add what another packed position of the same shape allows. Return whether any was new."""
    cdef uint8_t renaming[13]  # from the known stand-ins to the other ones in their places
    cdef const uint8_t* known_cards = <const uint8_t*>known_words
    cdef const uint8_t* other_cards = <const uint8_t*>other_words
    cdef int word, i, rank, suit
    memset(renaming, UNCHANGED, 13)
    for word in range(words):
        if known_words[word] != other_words[word]:
            for i in range(8 * word, 8 * word + 8):  # other bytes than cards are the same in both
                rank, suit = known_cards[i] % 13, known_cards[i] // 13
                renaming[rank] ^= (suit ^ other_cards[i] // 13) << 2 * (suit & 3)
    return add_renamed(o, known, other, renaming)
