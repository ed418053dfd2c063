# Cards whose suits are not known for sure, and columns of them.
#
# A spot is a byte. It holds a rank, and above that a bit for each suit that it may have.

from itertools import permutations

cdef enum:
    RANK_BITS = 15
    SUIT_BITS = 15 << 4

cdef struct Spots:  # a whole tableau's
    uint8_t at[FACES + 16]  # reading may spill past the cards
    uint8_t of_rank[13][4]  # where they are, or FACES for a card that is not there

cdef struct Strip:  # a column
    const uint8_t* spots
    uint64_t key  # of all but the suits
    int size
    int hidden

# Each way to give four spots a suit each, as four masks of four bits.
cdef uint16_t SHARINGS[24]
SHARINGS = [
    sum(1 << 4 * spot + suit for spot, suit in enumerate(suits))
    for suits in permutations(range(4))
]


cdef inline uint8_t spot_for(int card) noexcept nogil:
    return card % 13 | 16 << card // 13


cdef inline uint64_t cards_at(uint8_t spot) noexcept nogil:
    cdef uint64_t suits = spot >> 4
    return (suits * 0x1001001001ULL & ACES) << (spot & RANK_BITS)


cdef inline Strip new_strip(const uint8_t* spots, int size, int hidden) noexcept nogil:
    """A hidden card at the end is turned up."""
    cdef Strip strip
    cdef int place
    strip.spots, strip.size, strip.hidden = spots, size, hidden - (0 < size == hidden)
    strip.key = HIDDEN_KEYS[strip.hidden].low
    for place in range(size):
        strip.key ^= CARD_KEYS[place][spots[place] & RANK_BITS].low
    return strip


cdef inline int may_link_from(const uint64_t* link, const Strip* strip) noexcept nogil:
    """The first place from which the face-up cards to a column's end could be linked."""
    cdef int place = strip.size - 1
    cdef uint64_t cards = cards_at(strip.spots[place]), under
    while place > strip.hidden:
        under = 0
        while cards:
            under |= link[lowest(cards)]
            cards &= cards - 1
        cards = under & cards_at(strip.spots[place - 1])
        if not cards:
            break
        place -= 1
    return place


cdef inline void load_spots(Spots* spots, const uint8_t* recorded, int count) noexcept nogil:
    cdef uint8_t found[13]
    cdef int i, rank
    memset(found, 0, sizeof(found))
    memset(spots.of_rank, FACES, sizeof(spots.of_rank))
    for i in range(count):
        spots.at[i], rank = recorded[i], recorded[i] & RANK_BITS
        spots.of_rank[rank][found[rank] & 3] = i
        found[rank] += 1


cdef inline bint narrow(Spots* spots, int place, uint8_t allowed) noexcept nogil:
    """Drop suits from a spot, and from all of its rank those that would make twins.

    False means that too few are left to go round.
    """
    cdef int i, rank = spots.at[place] & RANK_BITS
    cdef uint16_t suits = 0, kept = 0
    spots.at[place] &= allowed
    spots.at[FACES] = SUIT_BITS
    for i in range(4):
        suits |= spots.at[spots.of_rank[rank][i]] >> 4 << 4 * i
    for i in range(24):
        kept |= SHARINGS[i] & -(suits & SHARINGS[i] == SHARINGS[i])
    for i in range(4):
        spots.at[spots.of_rank[rank][i]] = rank | (kept >> 4 * i & 15) << 4
    return kept != 0


cdef inline bint assume_linked(
    const uint64_t* link, Spots* spots, int first, int end
) noexcept nogil:
    """Drop the suits that rule out linking the spots from `first` to before `end`.

    False means that they cannot be linked.
    """
    cdef uint64_t cards, under
    cdef uint8_t upper, lower
    cdef int place = first + 1, card
    while place < end:
        cards, under = cards_at(spots.at[place]), 0
        upper = lower = RANK_BITS
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            if link[card] & cards_at(spots.at[place - 1]):
                upper |= spot_for(card)
                under |= link[card] & cards_at(spots.at[place - 1])
        while under:
            lower |= spot_for(lowest(under))
            under &= under - 1
        if spots.at[place] & ~upper and not narrow(spots, place, upper):
            return False
        if spots.at[place - 1] & ~lower:
            if not narrow(spots, place - 1, lower):
                return False
            place = max(first, place - 2)
        place += 1
    return True
