# The 24 orders of four suits, and sets of them. A set is a mask of their numbers.
#
# An order is a function: it gives a suit for each suit. Order 0 changes nothing.

from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memset

cdef enum:
    ORDERS = 24
    UNCHANGED = 0b11100100  # order 0, written with two bits for each suit

cdef struct Composing:  # every order in a set with one other
    uint32_t of[3][256]  # by each byte of the set

cdef struct SuitOrders:
    uint8_t number[256]  # by how it is written
    uint8_t inverse[ORDERS]
    uint32_t giving[4][4]  # the orders that give, for the first suit, the second
    Composing after[ORDERS]  # by the order that is applied first
    Composing before[ORDERS]  # by the one that is applied last


cdef inline uint32_t composed(const Composing* c, uint32_t orders) noexcept nogil:
    return c.of[0][orders & 255] | c.of[1][orders >> 8 & 255] | c.of[2][orders >> 16]


cdef inline int suit_given(int written, int suit) noexcept nogil:
    return written >> 2 * suit & 3


cdef inline void make_suit_orders(SuitOrders* o) noexcept nogil:
    cdef int written[ORDERS]
    cdef int first, last, both, suit, byte, given, count = 0
    memset(o, 0, sizeof(SuitOrders))
    for both in range(255, -1, -1):
        given = 0
        for suit in range(4):
            given |= 1 << suit_given(both, suit)
        if given == 15:
            written[count], o.number[both] = both, count
            count += 1
    for first in range(ORDERS):
        for suit in range(4):
            o.giving[suit][suit_given(written[first], suit)] |= 1 << first
        for last in range(ORDERS):
            both = 0
            for suit in range(4):
                both |= suit_given(written[last], suit_given(written[first], suit)) << 2 * suit
            if both == UNCHANGED:
                o.inverse[first] = last
            for byte in range(256):
                o.after[first].of[last // 8][byte] |= (byte >> last % 8 & 1) << o.number[both]
                o.before[last].of[first // 8][byte] |= (byte >> first % 8 & 1) << o.number[both]
