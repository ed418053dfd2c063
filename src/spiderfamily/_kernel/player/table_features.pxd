# What the player notices about the whole table, and about the cards that it has yet to see.

from libc.stdint cimport uint8_t, uint64_t

from ..core.bits cimport count_bits, lowest
from ..core.cards cimport FACES
from .features cimport (
    AT_HAND, HAND_PLACED,
    CARDS, FAR_JOINS, GAME, GAPS, HIDDEN, HOME_SPREAD, JOINING, NEAR_JOINS, NEAR_RANKS, PLACED,
    READY, SUIT, SUIT_FAR, SUIT_JOINED, SUIT_NEAR, SUIT_SHOWN, SUIT_UNSEEN, SUIT_WANTED, TAKING,
    TURNS, UNCOVERING, UNSEEN, Features, Outline, Setting, add, add_card, add_to_suit,
    ranks_in
)


cdef inline void describe_setting(const Setting* s, Features* f) noexcept nogil:
    cdef const uint8_t* unseen = &s.unseen[0]
    cdef uint64_t deck = s.rules.deck
    cdef int rank, suit, card, suits = 0
    for rank in range(13):
        add(f, UNSEEN + rank * 9 + min(
            unseen[rank] + unseen[13 + rank] + unseen[26 + rank] + unseen[39 + rank], 8
        ))
    for card in range(FACES):
        if unseen[card]:
            add_card(s, f, card, SUIT_UNSEEN, 2, unseen[card] > 1)
    for suit in range(4):
        suits += deck >> 13 * suit & SUIT != 0
    add(f, GAME + suits - 1)
    add(f, GAME + 4 + (s.deck_size > FACES))
    add(f, GAME + 6 + (s.rules.fill == deck))
    add(f, GAME + 8 + (count_bits(s.rules.build[lowest(deck)]) > 1))


cdef inline int twelfths_unseen(const Setting* s, uint64_t cards, int times) noexcept nogil:
    """The chance that the next card shown is one of these, multiplied by `times`."""
    cdef int i, count = 0
    for i in range(5):
        if s.unseen_bits[i]:
            count += count_bits(cards & s.unseen_bits[i]) << i
    return min((12 * times * count + s.unseen_total // 2) // max(s.unseen_total, 1), 12)


cdef inline uint64_t count_by_suit(uint64_t cards) noexcept nogil:
    """The number of cards of each suit, in 16 bits a suit."""
    cdef uint64_t x = (
        cards & SUIT | (cards >> 13 & SUIT) << 16 | (cards >> 26 & SUIT) << 32 | cards >> 39 << 48
    )
    x -= x >> 1 & 0x5555555555555555ULL
    x = (x & 0x3333333333333333ULL) + (x >> 2 & 0x3333333333333333ULL)
    x = (x + (x >> 4)) & 0x0F0F0F0F0F0F0F0FULL
    return (x + (x >> 8)) & 0x000F000F000F000FULL


cdef inline void describe_suits(const Setting* s, const Outline* o, Features* f) noexcept nogil:
    cdef uint64_t near = count_by_suit(o.near), far = count_by_suit(o.far)
    cdef uint64_t showing = count_by_suit(o.shown), joined = count_by_suit(o.joined), wanted
    cdef int suit, shown
    for suit in range(4):
        if s.rules.deck >> 13 * suit & SUIT:
            shown = showing >> 16 * suit & 15
            add_to_suit(f, suit, SUIT_NEAR + (near >> 16 * suit & 15))
            add_to_suit(f, suit, SUIT_FAR + (far >> 16 * suit & 15))
            add_to_suit(f, suit, SUIT_SHOWN + shown)
            add_to_suit(f, suit, SUIT_JOINED + (joined >> 16 * suit & 15) * 2 + (shown == 13))
            if o.home_heights:
                wanted = o.wanted & <uint64_t>SUIT << 13 * suit
                add_to_suit(f, suit, SUIT_WANTED + (
                    (wanted & o.tops != 0) + (wanted & o.far != 0) + (wanted & o.shown != 0)
                ))


cdef inline void describe_hand(const Setting* s, const Outline* o, Features* f) noexcept nogil:
    """How the cards of the waste and the stock bear on the table."""
    cdef uint64_t takes = o.takes | (s.rules.fill if o.gaps else 0), more = takes
    cdef uint64_t playable = o.at_hand & takes, todo = playable
    while todo:
        more |= s.rules.takes[lowest(todo)]
        todo &= todo - 1
    cdef uint64_t counted[8]
    cdef int i
    counted[:] = [
        playable, o.at_hand & o.wanted, o.waiting & takes, o.waiting & o.wanted,
        o.cover_needs & playable, o.cover_needs & o.at_hand & more, o.cover_needs & o.at_hand,
        o.cover_needs & o.waiting,
    ]
    for i in range(8):
        add(f, AT_HAND + min(count_bits(counted[i]), 4) * 8 + i)
    add(f, HAND_PLACED + twelfths_unseen(s, more | o.wanted, 1) * 2 + (o.turning > 0))


cdef inline void describe_table(
    const Setting* s, int stock_size, const Outline* o, Features* f
) noexcept nogil:
    cdef int columns = s.rules.columns, gaps = min(o.gaps, 4), few_gaps = min(o.gaps, 2)
    cdef int deals = min((stock_size + columns - 1) // columns, 5), turning = o.turning > 0
    cdef int spread = 0
    add(f, GAPS + gaps * 6 + deals)
    add(f, TURNS + min(o.turning, 3) * 5 + gaps)
    add(f, PLACED + twelfths_unseen(s, o.takes, 1) * 2 + turning)
    add(f, TAKING + twelfths_unseen(s, o.loose_needs, 1) * 2 + turning)
    add(f, JOINING + twelfths_unseen(s, o.takes_joined | o.near_needs, 2) * 2 + turning)
    add(f, READY + min(count_bits(o.loose_needs & o.tops), 4) * 3 + few_gaps)
    add(f, NEAR_JOINS + min(count_bits(o.near_needs & o.near_ends), 7) * 3 + few_gaps)
    add(f, FAR_JOINS + min(count_bits(o.far_needs & o.far_ends), 11))
    add(f, HIDDEN + min((o.hidden + 1) // 2, 23))
    add(f, CARDS + min(o.cards // 4, 27))
    add(f, NEAR_RANKS + count_bits(ranks_in(o.near_ends)))
    add(f, UNCOVERING + min(count_bits(o.cover_needs & o.tops), 4) * 4)
    add(f, UNCOVERING + min(count_bits(o.cover_needs & o.near_ends), 4) * 4 + 1)
    add(f, UNCOVERING + min(count_bits(o.cover_needs & o.far_ends), 4) * 4 + 2)
    add(f, UNCOVERING + min(count_bits(o.cover_needs & ~o.shown), 4) * 4 + 3)
    if o.home_heights:
        while o.home_heights >> lowest(o.home_heights) + spread > 1:
            spread += 1
        add(f, HOME_SPREAD + spread)
    if s.rules.waste >= 0:
        describe_hand(s, o, f)
    describe_suits(s, o, f)
