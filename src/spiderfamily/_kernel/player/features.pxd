# What the player notices about a position.

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint64_t

from ..core.cards cimport CODES, FACES, MAX_CARDS
from ..core.position cimport Position
from ..core.tables cimport STOCK_REFILL, STOCK_WASTE, Rules

cdef enum:
    ONE = 4096  # scores are whole numbers of 4096ths
    MOST_FEATURES = 5 * MAX_CARDS + 64  # of one column, or of the table

# Where each group of features starts. The next line gives its shape, which
# training/network.py repeats.
cdef enum:
    DEPTHS = 7
    HEAD = 0
    TAIL = HEAD + 13 * 4 * DEPTHS
    LENGTH = TAIL + 13 * 2 * DEPTHS
    MISFIT = LENGTH + 13 * 2 * 3
    BREAKS = MISFIT + 25 * 2
    PARTS = BREAKS + 7 * 6 * 2
    TURNING = PARTS + 7 * 10
    DEALT_ON = TURNING + 7
    GAPS = DEALT_ON + 14
    TURNS = GAPS + 5 * 6
    PLACED = TURNS + 4 * 5
    TAKING = PLACED + 13 * 2
    JOINING = TAKING + 13 * 2
    READY = JOINING + 13 * 2
    NEAR_JOINS = READY + 5 * 3
    FAR_JOINS = NEAR_JOINS + 8 * 3
    SUIT_NEAR = FAR_JOINS + 12
    SUIT_FAR = SUIT_NEAR + 14
    SUIT_SHOWN = SUIT_FAR + 14
    SUIT_JOINED = SUIT_SHOWN + 14
    HIDDEN = SUIT_JOINED + 14 * 2
    CARDS = HIDDEN + 24
    NEAR_RANKS = CARDS + 28
    UNSEEN = NEAR_RANKS + 14
    GAME = UNSEEN + 13 * 9
    BURYING = GAME + 16
    STRANDED = BURYING + 8 * 2
    UNCOVERING = STRANDED + 4 * 2
    HOME_HEIGHT = UNCOVERING + 5 * 4
    HOME_SPREAD = HOME_HEIGHT + 14 * 4
    FEATURES = HOME_SPREAD + 14

cdef struct Features:
    int count
    uint16_t index[MOST_FEATURES]

# What the features of the whole table need to know of a column, or of all columns.
# A part is a stretch of joined cards. It is near if no break lies above it, and far
# if at most one does.
cdef struct Outline:
    uint64_t takes  # the cards that can be put here now
    uint64_t tops
    uint64_t takes_joined  # those that would be joined
    uint64_t loose_needs  # what the cards above the last break could be built on
    uint64_t near_needs  # what the near parts could be joined to
    uint64_t far_needs
    uint64_t cover_needs  # what the part on the face-down cards could be built on
    uint64_t near_ends  # the last cards of the near parts
    uint64_t far_ends
    uint64_t near
    uint64_t far
    uint64_t shown
    uint64_t joined
    int32_t score  # the plain score, which is never above 0
    int32_t cards  # but for those at home
    int32_t hidden
    int32_t gaps
    int32_t turning  # columns that end in a card that is yet to be seen

# What stays the same through one search.
cdef struct Setting:
    const Rules* rules
    uint64_t joins[CODES]  # what each card lies on for good
    uint64_t joined_by[CODES]
    uint64_t home_before[CODES]  # the cards that must be at home before each can be
    uint64_t deck
    int deck_size
    uint8_t unseen[FACES]
    uint64_t unseen_bits[5]  # the cards whose count in `unseen` has each bit set
    int unseen_total

cdef void prepare_setting(Setting* s, const Rules* r, uint64_t deck, int deck_size) noexcept nogil
cdef void set_unseen(Setting* s, const uint8_t* unseen) noexcept nogil
cdef void describe_setting(const Setting* s, Features* f) noexcept nogil
cdef void describe_pile(
    const Setting* s, const Position* p, int pile, Outline* o, Features* f
) noexcept nogil
cdef void describe_table(
    const Setting* s, const Position* p, const Outline* o, Features* f
) noexcept nogil


cdef inline void merge(Outline* total, const Outline* o) noexcept nogil:
    total.takes |= o.takes
    total.tops |= o.tops
    total.takes_joined |= o.takes_joined
    total.loose_needs |= o.loose_needs
    total.near_needs |= o.near_needs
    total.far_needs |= o.far_needs
    total.cover_needs |= o.cover_needs
    total.near_ends |= o.near_ends
    total.far_ends |= o.far_ends
    total.near |= o.near
    total.far |= o.far
    total.shown |= o.shown
    total.joined |= o.joined
    total.score += o.score
    total.cards += o.cards
    total.hidden += o.hidden
    total.gaps += o.gaps
    total.turning += o.turning


cdef inline bint is_dealt_on(const Rules* r, const Position* p, int column) noexcept nogil:
    """Whether a last, short deal will reach this column."""
    return column < p.heights.stock_size < r.columns and (
        r.stock_rule != STOCK_REFILL and r.stock_rule != STOCK_WASTE
    )
