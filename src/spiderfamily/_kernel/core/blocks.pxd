# Handling cards sixteen at a time. Most piles fit in one block, so the processor need not
# guess where a loop over their cards will end.
#
# A block may reach past the last card. Whatever holds cards has BLOCK bytes to spare for that.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

cdef extern from *:
    "static const unsigned long long sf_masks[4] = {~0ULL, ~0ULL, 0, 0};"
    const uint64_t* MASKS "sf_masks"

cdef enum:
    BLOCK = 16

cdef struct Block:
    uint64_t first
    uint64_t second


cdef inline void copy_cards(uint8_t* to, const uint8_t* cards, int count) noexcept nogil:
    """What follows the copy is spoilt, up to the end of its last block."""
    cdef int done = BLOCK
    memcpy(to, cards, BLOCK)
    while done < count:
        memcpy(to + done, cards + done, BLOCK)
        done += BLOCK


cdef inline Block block_of(const uint8_t* cards, int count) noexcept nogil:
    """The first block of so many cards, with zeros after the last."""
    cdef Block block, mask
    memcpy(&block, cards, BLOCK)
    memcpy(&mask, <const uint8_t*>MASKS + BLOCK - min(count, <int>BLOCK), BLOCK)
    return Block(block.first & mask.first, block.second & mask.second)
