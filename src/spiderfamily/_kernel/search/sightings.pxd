# Telling which positions bring something new, among those that have one blurred key.
#
# A position does if, for some rank, its suits lie in a way that none before it had. That
# keeps some ten or twenty positions where there may be millions, and few wins need another.
# Keys and ways may be confused, since this proves nothing.

from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memset

from ..core.bits cimport bit, scramble
from ..core.containers cimport (
    Entry, Index, Pool, free_index, free_pool, make_room, new_record, next_entry, record
)
from ..core.position cimport Position
from ..core.random_keys cimport Key
from ..core.tables cimport Rules

cdef enum:
    WORD_BITS = 3  # a record has 8 words, with a bit for each way that has been seen

cdef struct Sightings:  # empty when all zero
    Index index
    Pool records


cdef inline uint64_t* ways_seen(Sightings* s, uint32_t key, int64_t* budget) noexcept nogil:
    """NULL means that memory is spent."""
    if not make_room(&s.index, budget):
        return NULL
    cdef Entry* entry = next_entry(&s.index, key, NULL)
    if not entry.number:
        s.records.record_size = sizeof(uint64_t) << WORD_BITS
        if not new_record(&s.records, budget):
            return NULL
        memset(record(&s.records, s.records.used - 1), 0, s.records.record_size)
        entry.key, entry.number = key, s.records.used
        s.index.used += 1
    return <uint64_t*>record(&s.records, entry.number - 1)


cdef inline int add_sighting(
    Sightings* s, const Rules* r, const Position* p, Key blurred, int64_t* budget
) noexcept nogil:
    """Return 1 if the position brings something new, 0 if not, and -1 when memory is spent."""
    cdef uint64_t ways[13]
    cdef uint64_t spot, way, new = 0  # a spot is known by the kinds of card up to it
    cdef int pile, place, card, rank
    cdef uint64_t* seen = ways_seen(s, <uint32_t>blurred.low, budget)
    if seen == NULL:
        return -1
    memset(ways, 0, sizeof(ways))
    for pile in range(r.piles):
        spot = 0
        for place in range(p.heights.size[pile]):
            card = p.cards[pile][place]
            spot ^= r.keys.card[place][r.kind[card]].low
            ways[card % 13] += spot * (2 * card + 1)
    for rank in range(13):
        way = scramble(ways[rank])
        new |= bit(way & 63) & ~seen[way >> (64 - WORD_BITS)]
        seen[way >> (64 - WORD_BITS)] |= bit(way & 63)
    return new != 0


cdef inline void free_sightings(Sightings* s, int64_t* budget) noexcept nogil:
    free_pool(&s.records, budget)
    free_index(&s.index, budget)
