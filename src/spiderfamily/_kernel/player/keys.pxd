# A set of the positions that one of the player's searches has met.

from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free

cdef enum:
    FORGOTTEN = 2  # in a slot; the keys there are odd

cdef struct Keys:
    uint64_t* slots  # 0 where free
    size_t capacity
    size_t used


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


cdef inline void forget_key(Keys* keys, uint64_t key) noexcept nogil:
    """Its slot stays taken, so that the keys after it are still found."""
    cdef size_t slot = (key >> 8) & (keys.capacity - 1)
    while keys.slots[slot]:
        if keys.slots[slot] == key | 1:
            keys.slots[slot] = FORGOTTEN
        slot = (slot + 1) & (keys.capacity - 1)


cdef inline bint reserve_keys(Keys* keys, size_t more) noexcept nogil:
    """Make room for so many more keys, unless memory has run out."""
    if 2 * (keys.used + more) <= keys.capacity:
        return True
    cdef Keys grown = Keys(NULL, 2048, 0)
    cdef size_t slot
    while 2 * (keys.used + more) > grown.capacity:
        grown.capacity *= 4 if grown.capacity < 100_000 else 2
    grown.slots = <uint64_t*>calloc(grown.capacity, sizeof(uint64_t))
    if grown.slots == NULL:
        return False
    for slot in range(keys.capacity):
        if keys.slots[slot]:
            add_key(&grown, keys.slots[slot])
    free(keys.slots)
    keys[0] = grown
    return True
