# A position, and ways to keep one and to go back to it.

from libc.stdint cimport uint8_t, uint64_t

from .bits cimport bit, require
from .blocks cimport BLOCK, copy_cards
from .cards cimport MAX_CARDS, MAX_PILES
from .tables cimport Rules

cdef enum:
    MAX_PACKED = 3 + 2 * MAX_PILES + MAX_CARDS + BLOCK
    COVERED_BYTES = MAX_CARDS // 8

cdef struct Heights:
    uint8_t size[MAX_PILES]
    uint8_t hidden[MAX_PILES]  # the cards up to the last face-down one
    uint8_t stock_size
    uint8_t runs  # that have left
    uint8_t redeals  # counted only where they are limited
    uint8_t has_turned  # the waste, so that the stock has been seen

cdef struct Place:
    uint8_t pile
    uint8_t place

# Play changes only `heights`, `cards` and `dealt_to`, and `stock` if the waste is turned over.
cdef struct Position:
    Heights heights
    uint8_t stock[MAX_CARDS + BLOCK]  # the next card is last
    uint8_t cards[MAX_PILES][MAX_CARDS + BLOCK]  # the most buried card is first
    bint has_covered
    uint8_t covered[MAX_PILES][COVERED_BYTES]  # a bit for each place: see `is_covered`
    Place dealt_to[MAX_CARDS]  # by place in the stock, for the cards of the last move

# What `take_back` needs.
cdef struct Bookmark:
    Heights heights
    uint8_t packed[MAX_PACKED]


cdef inline int top_card(const Position* p, int pile) noexcept nogil:
    require(p.heights.size[pile] > 0)
    return p.cards[pile][p.heights.size[pile] - 1]


cdef inline bint is_covered(const Position* p, int pile, int place) noexcept nogil:
    """Whether a place below `hidden` holds a face-up card, under a face-down one."""
    require(0 <= place < p.heights.hidden[pile])
    return p.has_covered and p.covered[pile][place >> 3] >> (place & 7) & 1


cdef inline int linked_from(const uint64_t* link, const Position* p, int column) noexcept nogil:
    """The place where the linked face-up cards at the end of a column start."""
    require(p.heights.size[column] > 0)
    cdef const uint8_t* cards = p.cards[column]
    cdef int place = p.heights.size[column] - 1
    while place > p.heights.hidden[column] and link[cards[place]] & bit(cards[place - 1]):
        place -= 1
    return place


cdef inline int cards_in_play(const Rules* r, const Position* p) noexcept nogil:
    cdef int pile, count = p.heights.stock_size
    for pile in range(r.piles):
        count += p.heights.size[pile]
    require(count <= MAX_CARDS)
    return count


cdef inline int cards_in_reserve(const Rules* r, const Position* p) noexcept nogil:
    """Counted only where they fill columns."""
    cdef int pile, count = 0
    for pile in range(r.first_reserve, r.first_home - (r.waste >= 0) if r.reserve_fills else 0):
        count += p.heights.size[pile]
    return count


cdef inline int room_to_pack(const Rules* r, int cards) noexcept nogil:
    return 2 + (r.passes != 1) + 2 * r.piles + cards + BLOCK


cdef inline int packed_size(const Rules* r, const Position* p) noexcept nogil:
    """Enough bytes to pack this position or any that follows from it."""
    return room_to_pack(r, cards_in_play(r, p))


cdef inline void pack(const Rules* r, const Position* p, uint8_t* out) noexcept nogil:
    """Write down what play changes."""
    cdef int pile, size
    out[0], out[1] = p.heights.stock_size, p.heights.runs
    out += 2
    if r.passes != 1:
        out[0] = p.heights.redeals << 1 | p.heights.has_turned
        copy_cards(out + 1, p.stock, p.heights.stock_size)
        out += 1 + p.heights.stock_size
    for pile in range(r.piles):
        size = p.heights.size[pile]
        out[0], out[1] = size, p.heights.hidden[pile]
        copy_cards(out + 2, p.cards[pile], size)
        out += 2 + size


cdef inline void unpack(const Rules* r, Position* p, const uint8_t* data) noexcept nogil:
    """Set up a packed position in one that was played from the same start."""
    cdef int pile, size
    p.heights.stock_size, p.heights.runs = data[0], data[1]
    data += 2
    if r.passes != 1:
        p.heights.redeals, p.heights.has_turned = data[0] >> 1, data[0] & 1
        copy_cards(p.stock, data + 1, p.heights.stock_size)
        data += 1 + p.heights.stock_size
    for pile in range(r.piles):
        size = data[0]
        require(size <= MAX_CARDS)
        p.heights.size[pile], p.heights.hidden[pile] = size, data[1]
        copy_cards(p.cards[pile], data + 2, size)
        data += 2 + size


cdef inline void set_bookmark(const Rules* r, const Position* p, Bookmark* mark) noexcept nogil:
    mark.heights = p.heights
    if r.overwrites:
        pack(r, p, mark.packed)


cdef inline void take_back(const Rules* r, Position* p, const Bookmark* mark) noexcept nogil:
    """Undo the one move made since the bookmark. To go back further, use `unpack`.

    Cards stay in memory above a pile's size. In most games a move writes only above the
    sizes that it found, so that restoring the heights is enough.
    """
    if r.overwrites:
        unpack(r, p, mark.packed)
    else:
        p.heights = mark.heights
