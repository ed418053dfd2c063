# The shapes that have been met, and the queue of those to search. See shapes.pxd.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from ..core.bits cimport count_bits, prefetch, require, scramble
from ..core.blocks cimport BLOCK, copy_cards
from ..core.cards cimport FACES, MAX_PILES
from ..core.containers cimport (
    Entry, Index, Pool, free_index, free_pool, make_room, new_record, next_entry, record
)
from ..core.keys cimport KeyParts
from ..core.limits cimport OUT_OF_MEMORY, OUT_OF_STATES, RUNNING, Limits, Outcome, count_state
from ..core.position cimport Position, packed_size
from ..core.random_keys cimport Key
from ..core.tables cimport Rules
from .vague_suits cimport VagueSuits, pool_suits

cdef enum:
    AFTER_RUNS = 3 * FACES  # the levels above it count the runs that have left
    LEVELS = AFTER_RUNS + 5
    MOST_WORDS = (2 + 2 * MAX_PILES + FACES + 7) // 8
    IDLE = 0xFFFFFFFF
    BATCH = 24
    CACHE_LINE = 64
    BLOCK_WORDS = BLOCK // 8

cdef struct Shape:
    Key key
    uint32_t link  # the next one of its level in the queue, or IDLE
    VagueSuits suits
    int level  # a measure that play seldom raises
    int finished  # a bit for each suit whose run has left since the start
    uint64_t packed[MOST_WORDS + BLOCK_WORDS]  # a record has only the words that the game needs

cdef struct ShapeStore:
    const Rules* rules
    Limits* limits
    Pool records
    Index index
    int words
    uint32_t first[LEVELS]  # the queues, which count records from 1
    uint32_t last[LEVELS]
    int level  # the highest that is queued; finishing it first saves searching twice
    int waiting  # shapes are looked up in batches, so that their records load side by side
    Shape batch[BATCH]


cdef inline void begin_store(
    ShapeStore* s, const Rules* r, Limits* limits, const Position* start
) noexcept nogil:
    memset(s, 0, sizeof(ShapeStore))
    s.rules, s.limits, s.words = r, limits, (packed_size(r, start) - BLOCK + 7) // 8
    require(s.words <= MOST_WORDS)
    s.records.record_size = sizeof(Shape) - 8 * (MOST_WORDS + BLOCK_WORDS - s.words)


cdef inline Shape* shape_at(const ShapeStore* s, uint32_t number) noexcept nogil:
    return <Shape*>record(&s.records, number - 1)


cdef inline void pack_sorted(
    const Rules* r, const Position* p, const KeyParts* keys, uint8_t* out, int words
) noexcept nogil:
    """Pack a position with its interchangeable columns in the order of their keys."""
    cdef const uint8_t* end = out + 8 * words
    cdef int order[MAX_PILES]
    cdef int pile, size, i
    for pile in range(r.piles):
        i = pile
        while keys.alike < i < r.columns and keys.piles[order[i - 1]].low > keys.piles[pile].low:
            order[i] = order[i - 1]
            i -= 1
        order[i] = pile
    out[0], out[1] = p.heights.stock_size, p.heights.runs
    out += 2
    for pile in range(r.piles):
        size = out[0] = p.heights.size[order[pile]]
        out[1] = p.heights.hidden[order[pile]]
        copy_cards(out + 2, p.cards[order[pile]], size)
        out += 2 + size
    memset(out, 0, end - out)  # so that every shape fills its words


cdef inline Outcome merge_shape(ShapeStore* s, const Shape* shape) noexcept nogil:
    """Record a shape, or add its suits to its record. Queue it if anything is new."""
    cdef Shape* known
    cdef bint is_new
    cdef uint32_t short_key = <uint32_t>shape.key.low
    if not make_room(&s.index, &s.limits.bytes):
        return OUT_OF_MEMORY
    cdef Entry* entry = next_entry(&s.index, short_key, NULL)
    while entry.number:
        known = shape_at(s, entry.number)
        if known.key.low == shape.key.low and known.key.high == shape.key.high:
            break
        entry = next_entry(&s.index, short_key, entry)
    if entry.number:
        is_new = pool_suits(
            s.rules.orders, &known.suits, known.packed, &shape.suits, shape.packed, s.words
        )
        if not is_new or known.link != IDLE:
            return RUNNING
    else:
        if not count_state(s.limits):
            return OUT_OF_STATES
        known = <Shape*>new_record(&s.records, &s.limits.bytes)
        if known == NULL:
            return OUT_OF_MEMORY
        memcpy(known, shape, s.records.record_size)
        entry.key, entry.number = short_key, s.records.used
        s.index.used += 1
    known.link = 0
    if s.first[known.level]:
        shape_at(s, s.last[known.level]).link = entry.number
    else:
        s.first[known.level] = entry.number
    s.last[known.level] = entry.number
    s.level = max(s.level, known.level)
    return RUNNING


cdef inline void prefetch_shape(const ShapeStore* s, uint32_t number) noexcept nogil:
    cdef size_t line
    for line in range(1 + s.records.record_size // CACHE_LINE if number else 0):
        prefetch(<const uint8_t*>shape_at(s, number) + line * CACHE_LINE)


cdef inline Outcome merge_batch(ShapeStore* s) noexcept nogil:
    cdef Outcome outcome = RUNNING
    cdef int i
    for i in range(s.waiting if s.index.capacity else 0):
        prefetch_shape(s, next_entry(&s.index, <uint32_t>s.batch[i].key.low, NULL).number)
    for i in range(s.waiting):
        if outcome == RUNNING:
            outcome = merge_shape(s, &s.batch[i])
    s.waiting = 0
    return outcome


cdef inline Outcome meet_shape(
    ShapeStore* s, const Position* p, const KeyParts* keys, const VagueSuits* suits, int level,
    int finished
) noexcept nogil:
    """Add a shape to the batch, which `merge_batch` must finish before `next_shape`."""
    cdef Shape* shape = &s.batch[s.waiting]
    shape.key, shape.suits, shape.finished = keys.whole, suits[0], finished
    # A finished run mostly leads to a win, which ends the proof, so those shapes go first.
    shape.level = AFTER_RUNS + count_bits(finished) if finished else max(0, min(level, AFTER_RUNS))
    shape.key.low ^= scramble(finished)
    if s.index.capacity:
        prefetch(&s.index.entries[<uint32_t>shape.key.low & (s.index.capacity - 1)])
    pack_sorted(s.rules, p, keys, <uint8_t*>shape.packed, s.words)
    s.waiting += 1
    return merge_batch(s) if s.waiting == BATCH else RUNNING


cdef inline bint next_shape(ShapeStore* s, Shape* shape) noexcept nogil:
    """Take a copy of the next shape off the queue. False means that there is none."""
    require(s.waiting == 0)
    while s.level >= 0 and s.first[s.level] == 0:
        s.level -= 1
    if s.level < 0:
        return False
    cdef Shape* known = shape_at(s, s.first[s.level])
    s.first[s.level], known.link = known.link, IDLE
    prefetch_shape(s, s.first[s.level])
    memcpy(shape, known, s.records.record_size)
    return True


cdef inline void free_store(ShapeStore* s) noexcept nogil:
    free_pool(&s.records, &s.limits.bytes)
    free_index(&s.index, &s.limits.bytes)
