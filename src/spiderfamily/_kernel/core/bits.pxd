# Bit operations, and assertions. A set of cards is a mask of their indexes.

from libc.stdint cimport uint64_t

cdef extern from *:
    """
    #if defined(_MSC_VER)
    #include <intrin.h>
    static __inline int sf_lowest(uint64_t x) {  /* in halves, to serve 32-bit builds too */
        unsigned long i;
        if (_BitScanForward(&i, (unsigned long)x)) return (int)i;
        _BitScanForward(&i, (unsigned long)(x >> 32));
        return (int)i + 32;
    }
    #define sf_prefetch(p) ((void)0)
    #else
    #define sf_lowest(x) __builtin_ctzll(x)
    #define sf_prefetch(p) __builtin_prefetch(p)
    #endif

    #ifdef SPIDERFAMILY_ASSERTIONS
    #define sf_require(holds) ((holds) ? (void)0 : Py_FatalError("a kernel assertion failed"))
    #else
    #define sf_require(holds) ((void)0)
    #endif
    """
    int lowest "sf_lowest" (uint64_t mask) noexcept nogil  # of a mask that is not 0
    void prefetch "sf_prefetch" (const void* address) noexcept nogil
    void require "sf_require" (bint holds) noexcept nogil  # checked only by .ci/sanitize


cdef inline uint64_t bit(int index) noexcept nogil:
    return (<uint64_t>1) << index


cdef inline int count_bits(uint64_t mask) noexcept nogil:
    mask -= mask >> 1 & 0x5555555555555555ULL
    mask = (mask & 0x3333333333333333ULL) + (mask >> 2 & 0x3333333333333333ULL)
    return ((mask + (mask >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56


cdef inline uint64_t scramble(uint64_t x) noexcept nogil:
    """A bijection under which every bit affects every other."""
    x = (x ^ (x >> 32)) * 0xD6E8FEB86659FD93ULL
    x = (x ^ (x >> 32)) * 0xD6E8FEB86659FD93ULL
    return x ^ (x >> 32)
