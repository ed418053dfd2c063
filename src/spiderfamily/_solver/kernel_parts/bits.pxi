# Integer types and bit operations. A set of cards is a mask of their indexes.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc, realloc
from libc.string cimport memchr, memcpy, memset

cdef extern from *:
    """
    #if defined(_MSC_VER)
    #include <intrin.h>
    static __inline int sf_lowest(uint64_t x) { unsigned long i; _BitScanForward64(&i, x); return (int)i; }
    #define sf_prefetch(p) ((void)0)
    #else
    #define sf_lowest(x) __builtin_ctzll(x)
    #define sf_prefetch(p) __builtin_prefetch(p)
    #endif
    """
    int lowest "sf_lowest" (uint64_t mask) noexcept nogil
    void prefetch "sf_prefetch" (const void* address) noexcept nogil


cdef inline uint64_t bit(int index) noexcept nogil:
    return (<uint64_t>1) << index


cdef inline int count_bits(uint64_t mask) noexcept nogil:
    cdef int count = 0
    while mask:
        mask &= mask - 1
        count += 1
    return count


cdef inline uint64_t scramble(uint64_t x) noexcept nogil:
    """A bijection under which every bit affects every other."""
    x = (x ^ (x >> 32)) * 0xD6E8FEB86659FD93ULL
    x = (x ^ (x >> 32)) * 0xD6E8FEB86659FD93ULL
    return x ^ (x >> 32)
