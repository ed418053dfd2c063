# Stores that grow, drawing on a budget of bytes. Each is empty when all zero.

from libc.stdint cimport int64_t, uint8_t, uint32_t
from libc.stdlib cimport free, realloc
from libc.string cimport memset

from .bits cimport prefetch, require
from .limits cimport allocate, release
from .random_keys cimport Key

cdef enum:
    SHARDS = 64
    FIRST_SLOTS = 32
    CHUNK_BITS = 12
    CHUNK = 1 << CHUNK_BITS

# The set of keys is split into shards that double one at a time, so that growing
# neither needs much spare memory nor delays a request to stop.
cdef struct Shard:
    Key* slots  # all zero where free
    size_t capacity
    size_t used

cdef struct KeySet:
    Shard shards[SHARDS]

# Records of one size, in chunks that never move.
cdef struct Pool:
    uint8_t** chunks
    size_t capacity  # of `chunks`
    size_t record_size
    uint32_t used

# The numbers of records, from 1, by short keys that several records may share.
cdef struct Entry:
    uint32_t key
    uint32_t number  # 0 where free

cdef struct Index:
    Entry* entries
    size_t capacity
    size_t used


cdef inline Key* slot_for(const Shard* shard, Key key) noexcept nogil:
    """The slot that holds the key, or else the free one where it belongs."""
    cdef size_t mask = shard.capacity - 1, i = key.low & mask
    cdef Key* slot = &shard.slots[i]
    while (slot.low != key.low or slot.high != key.high) and slot.low | slot.high:
        i = (i + 1) & mask
        slot = &shard.slots[i]
    return slot


cdef inline bint grow_shard(Shard* shard, int64_t* budget) noexcept nogil:
    cdef Shard old = shard[0]
    cdef size_t i, capacity = 2 * old.capacity if old.capacity else FIRST_SLOTS
    cdef Key* slots = <Key*>allocate(budget, capacity * sizeof(Key), True)
    if slots == NULL:
        return False
    shard.slots, shard.capacity = slots, capacity
    for i in range(old.capacity):
        if old.slots[i].low | old.slots[i].high:
            slot_for(shard, old.slots[i])[0] = old.slots[i]
    release(budget, old.slots, old.capacity * sizeof(Key))
    return True


cdef inline void prefetch_key(const KeySet* keys, Key key) noexcept nogil:
    cdef const Shard* shard = &keys.shards[key.high % SHARDS]
    if shard.capacity:
        prefetch(&shard.slots[key.low & (shard.capacity - 1)])


cdef inline bint has_key(const KeySet* keys, Key key) noexcept nogil:
    cdef const Shard* shard = &keys.shards[key.high % SHARDS]
    cdef const Key* slot = slot_for(shard, key) if shard.capacity else NULL
    return slot != NULL and slot.low | slot.high != 0


cdef inline const Key* key_with_low(const KeySet* keys, Key key) noexcept nogil:
    """A key of the same shard with the same low half, or NULL."""
    cdef const Shard* shard = &keys.shards[key.high % SHARDS]
    cdef size_t mask = shard.capacity - 1, i = key.low & mask
    while shard.capacity and shard.slots[i].low | shard.slots[i].high:
        if shard.slots[i].low == key.low:
            return &shard.slots[i]
        i = (i + 1) & mask
    return NULL


cdef inline int add_key(KeySet* keys, Key key, int64_t* budget) noexcept nogil:
    """Return 1 for a new key, 0 for a known one and -1 when memory is spent."""
    cdef Shard* shard = &keys.shards[key.high % SHARDS]
    if 4 * shard.used >= 3 * shard.capacity and not grow_shard(shard, budget):
        return -1
    cdef Key* slot = slot_for(shard, key)
    if slot.low | slot.high:
        return 0
    slot[0] = key
    shard.used += 1
    return 1


cdef inline void free_keys(KeySet* keys, int64_t* budget) noexcept nogil:
    cdef int i
    for i in range(SHARDS):
        release(budget, keys.shards[i].slots, keys.shards[i].capacity * sizeof(Key))
    memset(keys, 0, sizeof(KeySet))


cdef inline uint8_t* record(const Pool* pool, uint32_t index) noexcept nogil:
    require(index < pool.used)
    return pool.chunks[index >> CHUNK_BITS] + (index & (CHUNK - 1)) * pool.record_size


cdef inline uint8_t* new_record(Pool* pool, int64_t* budget) noexcept nogil:
    """Append a record, whose index is then `used` - 1, or return NULL."""
    cdef size_t chunk = pool.used >> CHUNK_BITS
    cdef void* chunks
    if pool.used & (CHUNK - 1) == 0:
        if pool.used == 0x100000000ULL - CHUNK:
            return NULL
        if chunk == pool.capacity:
            chunks = realloc(pool.chunks, (2 * chunk + 16) * sizeof(void*))
            if chunks == NULL:
                return NULL
            pool.chunks, pool.capacity = <uint8_t**>chunks, 2 * chunk + 16
        pool.chunks[chunk] = <uint8_t*>allocate(budget, CHUNK * pool.record_size, False)
        if pool.chunks[chunk] == NULL:
            return NULL
    pool.used += 1
    return record(pool, pool.used - 1)


cdef inline void free_pool(Pool* pool, int64_t* budget) noexcept nogil:
    cdef size_t chunk
    for chunk in range((<size_t>pool.used + CHUNK - 1) >> CHUNK_BITS):
        release(budget, pool.chunks[chunk], CHUNK * pool.record_size)
    free(pool.chunks)
    memset(pool, 0, sizeof(Pool))


cdef inline Entry* next_entry(const Index* index, uint32_t key, const Entry* after) noexcept nogil:
    """The next entry with this key, or else the free one where it belongs."""
    cdef size_t mask = index.capacity - 1
    cdef size_t i = (<size_t>(after - index.entries) + 1 if after else key) & mask
    while index.entries[i].number and index.entries[i].key != key:
        i = (i + 1) & mask
    return &index.entries[i]


cdef inline void free_index(Index* index, int64_t* budget) noexcept nogil:
    release(budget, index.entries, index.capacity * sizeof(Entry))
    memset(index, 0, sizeof(Index))


cdef inline bint make_room(Index* index, int64_t* budget) noexcept nogil:
    """Make sure that one more entry fits."""
    if 2 * index.used < index.capacity:
        return True
    cdef Index old = index[0]
    cdef size_t i, capacity = 2 * old.capacity if old.capacity else FIRST_SLOTS
    cdef Entry* entry = <Entry*>allocate(budget, capacity * sizeof(Entry), True)
    if entry == NULL:
        return False
    index.entries, index.capacity = entry, capacity
    for i in range(old.capacity):
        if old.entries[i].number:
            entry = next_entry(index, old.entries[i].key, NULL)
            while entry.number:
                entry = next_entry(index, old.entries[i].key, entry)
            entry[0] = old.entries[i]
    free_index(&old, budget)
    return True
