# The search's growing stores, all drawing on one budget of bytes.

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


cdef void* allocate(int64_t* budget, size_t size, bint zeroed) noexcept nogil:
    if <int64_t>size > budget[0]:
        return NULL
    budget[0] -= size
    return calloc(size, 1) if zeroed else malloc(size)


cdef inline Key* slot_for(const Shard* shard, Key key) noexcept nogil:
    """The slot that holds the key, or else the free one where it belongs."""
    cdef size_t mask = shard.capacity - 1, i = key.low & mask
    cdef Key* slot = &shard.slots[i]
    while (slot.low != key.low or slot.high != key.high) and slot.low | slot.high:
        i = (i + 1) & mask
        slot = &shard.slots[i]
    return slot


cdef bint grow_shard(Shard* shard, int64_t* budget) noexcept nogil:
    cdef Shard old = shard[0]
    cdef size_t i, capacity = 2 * old.capacity if old.capacity else FIRST_SLOTS
    cdef Key* slots = <Key*>allocate(budget, capacity * sizeof(Key), True)
    if slots == NULL:
        return False
    shard.slots, shard.capacity = slots, capacity
    for i in range(old.capacity):
        if old.slots[i].low | old.slots[i].high:
            slot_for(shard, old.slots[i])[0] = old.slots[i]
    free(old.slots)
    budget[0] += old.capacity * sizeof(Key)
    return True


cdef inline void expect_key(const KeySet* keys, Key key) noexcept nogil:
    cdef const Shard* shard = &keys.shards[key.high % SHARDS]
    if shard.capacity:
        prefetch(&shard.slots[key.low & (shard.capacity - 1)])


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


cdef void free_keys(KeySet* keys) noexcept nogil:
    cdef int i
    for i in range(SHARDS):
        free(keys.shards[i].slots)


cdef inline uint8_t* record(const Pool* pool, uint32_t index) noexcept nogil:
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


cdef void free_pool(Pool* pool) noexcept nogil:
    cdef size_t chunk
    for chunk in range((<size_t>pool.used + CHUNK - 1) >> CHUNK_BITS):
        free(pool.chunks[chunk])
    free(pool.chunks)
