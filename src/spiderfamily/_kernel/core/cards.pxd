# A card is its index: 13 times its suit, plus its rank counted from 0.

from libc.stdint cimport uint64_t

cdef enum:
    FACES = 52
    FLOOR = 52  # what the most buried card of a pile lies on
    UNKNOWN = 53  # a card that a view hides: it takes nothing, and goes nowhere
    CODES = 54  # the length of a table that UNKNOWN may be looked up in
    MAX_CARDS = 208
    MAX_PILES = 26

cdef extern from *:
    const uint64_t ACES "0x8004002001ULL"
    const uint64_t EVERY_CARD "0xFFFFFFFFFFFFFULL"
