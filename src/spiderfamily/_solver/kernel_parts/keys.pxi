# 128-bit keys of positions.
#
# A column's key combines a random number for each card at its place with one for its
# count of hidden cards, and is then scrambled. A position's key is the sum over its
# columns, so their order does not count. The scrambling is what keeps two columns that
# trade their upper cards, or twins, from giving the same sum. Columns that are not
# interchangeable mix in their index.

cdef struct Key:
    uint64_t low
    uint64_t high

cdef Key CARD_KEYS[MAX_CARDS][FACES]
cdef Key HIDDEN_KEYS[MAX_CARDS + 1]
cdef Key STOCK_KEYS[MAX_CARDS + 1]
cdef Key COLUMN_KEYS[MAX_COLUMNS]


cdef void fill_keys(Key* keys, int count, uint64_t* counter) noexcept nogil:
    cdef int i
    for i in range(count):
        counter[0] += 0x9E3779B97F4A7C15ULL
        keys[i].low = scramble(scramble(counter[0]))
        counter[0] += 0x9E3779B97F4A7C15ULL
        keys[i].high = scramble(scramble(counter[0]))


cdef void make_keys() noexcept nogil:
    cdef uint64_t counter = 0
    cdef int place
    for place in range(MAX_CARDS):
        fill_keys(CARD_KEYS[place], FACES, &counter)
    fill_keys(HIDDEN_KEYS, MAX_CARDS + 1, &counter)
    fill_keys(STOCK_KEYS, MAX_CARDS + 1, &counter)
    fill_keys(COLUMN_KEYS, MAX_COLUMNS, &counter)


make_keys()


cdef inline Key column_key(const Position* p, int column, int alike) noexcept nogil:
    cdef Key key = HIDDEN_KEYS[p.heights.hidden[column]]
    cdef const uint8_t* cards = p.cards[column]
    cdef int place
    for place in range(p.heights.size[column]):
        key.low ^= CARD_KEYS[place][cards[place]].low
        key.high ^= CARD_KEYS[place][cards[place]].high
    if column < alike:
        key.low ^= COLUMN_KEYS[column].low
        key.high ^= COLUMN_KEYS[column].high
    key.low, key.high = scramble(key.low), scramble(key.high)
    return key


cdef inline Key position_key(const Rules* r, const Position* p, Key* parts) noexcept nogil:
    """The position's key. Each column's part is left in `parts`."""
    cdef Key key = STOCK_KEYS[p.heights.stock_size]
    cdef int column, alike = first_alike(r, p.heights.stock_size)
    for column in range(r.columns):
        parts[column] = column_key(p, column, alike)
        key.low += parts[column].low
        key.high += parts[column].high
    return key


cdef inline Key key_after(
    const Rules* r, const Position* p, Move move, Key before, const Key* parts
) noexcept nogil:
    """The key of `p`, which `move` made from a position with this key and parts."""
    cdef Key scratch[MAX_COLUMNS]
    if move.count == 0:
        return position_key(r, p, scratch)
    cdef int alike = first_alike(r, p.heights.stock_size)
    cdef Key source = column_key(p, move.source, alike)
    cdef Key target = column_key(p, move.target, alike)
    before.low += source.low + target.low - parts[move.source].low - parts[move.target].low
    before.high += source.high + target.high - parts[move.source].high - parts[move.target].high
    return before
