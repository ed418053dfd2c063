# Keys for what a player can tell apart, and a set of them.
#
# Unseen cards are all alike, so columns are interchangeable even while there is a stock.
# A pile's cards are read as the digits of one number, which makes the key after a move
# known before the move is made. A position's key is the sum of its piles' keys.

from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free

from ..core.bits cimport scramble
from ..core.cards cimport MAX_CARDS
from ..core.moves cimport first_like
from .features cimport is_dealt_on
from ..core.position cimport Position
from ..core.tables cimport Rules

cdef extern from *:
    const uint64_t BASE "0x9E3779B97F4A7C15ULL"

cdef struct Keys:
    uint64_t* slots  # 0 where free
    size_t capacity
    size_t used


cdef inline uint64_t pile_number(
    const Rules* r, const Position* p, int pile, uint64_t* starts
) noexcept nogil:
    """A pile's number. `starts` gets the number of what lies under each card."""
    cdef uint64_t number = (
        (first_like(r, pile) + 1) << 10 | p.heights.hidden[pile] << 1 | is_dealt_on(r, p, pile)
    )
    cdef int place
    for place in range(p.heights.size[pile]):
        starts[place] = number
        number = number * BASE + p.cards[pile][place] + 1
    return number


cdef inline uint64_t position_key(const Rules* r, const Position* p, uint64_t* keys) noexcept nogil:
    """`keys` gets the key of each pile."""
    cdef uint64_t starts[MAX_CARDS]
    cdef uint64_t total = p.heights.stock_size
    cdef int pile
    for pile in range(r.piles):
        keys[pile] = scramble(pile_number(r, p, pile, starts))
        total += keys[pile]
    return total


cdef inline bint add_key(Keys* keys, uint64_t key) noexcept nogil:
    """Whether the key is new. There must be room for it."""
    cdef size_t slot = (key >> 8) & (keys.capacity - 1)
    key |= 1
    while keys.slots[slot]:
        if keys.slots[slot] == key:
            return False
        slot = (slot + 1) & (keys.capacity - 1)
    keys.slots[slot] = key
    keys.used += 1
    return True


cdef inline bint reserve_keys(Keys* keys, size_t more) noexcept nogil:
    """Make room for so many more keys, unless memory has run out."""
    if 2 * (keys.used + more) <= keys.capacity:
        return True
    cdef Keys grown = Keys(NULL, 2048, 0)
    cdef size_t slot
    while 2 * (keys.used + more) > grown.capacity:
        grown.capacity *= 2
    grown.slots = <uint64_t*>calloc(grown.capacity, sizeof(uint64_t))
    if grown.slots == NULL:
        return False
    for slot in range(keys.capacity):
        if keys.slots[slot]:
            add_key(&grown, keys.slots[slot])
    free(keys.slots)
    keys[0] = grown
    return True
