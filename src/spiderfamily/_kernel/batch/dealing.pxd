# Numbered deals without Python, which would take longer than the game that follows.
# `shuffled` in _rules/deck.py defines them, and tests hold this file to it.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from ..core.cards cimport MAX_CARDS, MAX_PILES
from ..core.moves cimport draw, settle
from ..core.position cimport Heights, Position
from ..core.tables cimport STOCK_DRAW, Rules

cdef enum:
    WORDS = 624
    LANES = 4  # how many deals are seeded together

# The Mersenne Twister of Python's `random.Random`.
cdef struct Twister:
    uint32_t words[WORDS]
    int turn

cdef struct Dealing:
    Twister unseeded
    int size
    int packet  # how many cards are shuffled together
    uint8_t deck[MAX_CARDS]
    int started  # how many homes are given a card before the deal
    uint8_t home_starts[MAX_PILES]
    int dealt
    uint8_t pile[MAX_CARDS]  # for each card in dealing order
    uint8_t face_down[MAX_CARDS]


cdef inline uint32_t folded(uint32_t word) noexcept nogil:
    return word ^ (word >> 30)


cdef inline void prepare_twister(Twister* t) noexcept nogil:
    """The state that every seed is mixed into."""
    cdef int i
    t.words[0], t.turn = 19650218, 0
    for i in range(1, WORDS):
        t.words[i] = 1812433253U * folded(t.words[i - 1]) + <uint32_t>i


cdef inline void seed_twisters(
    const Twister* unseeded, const uint64_t* seeds, Twister* t
) noexcept nogil:
    """Seed LANES twisters, each with the two halves of its seed in turn.

    Every word waits for the one before, so several twisters take little longer than one.
    """
    cdef uint32_t halves[2][LANES]
    cdef uint32_t last[LANES]
    cdef int i, k
    for k in range(LANES):
        halves[0][k] = <uint32_t>seeds[k]
        halves[1][k] = <uint32_t>(seeds[k] >> 32) + 1 if seeds[k] >> 32 else halves[0][k]
        last[k] = unseeded.words[0]
    for i in range(1, WORDS):
        for k in range(LANES):
            last[k] = (unseeded.words[i] ^ folded(last[k]) * 1664525U) + halves[~i & 1][k]
            t[k].words[i] = last[k]
    for k in range(LANES):
        last[k] = (t[k].words[1] ^ folded(last[k]) * 1664525U) + halves[1][k]
        t[k].words[1] = last[k]
    for i in range(2, WORDS):
        for k in range(LANES):
            last[k] = (t[k].words[i] ^ folded(last[k]) * 1566083941U) - <uint32_t>i
            t[k].words[i] = last[k]
    for k in range(LANES):
        t[k].words[1] = (t[k].words[1] ^ folded(last[k]) * 1566083941U) - 1
        t[k].words[0], t[k].turn = 0x80000000U, 0


cdef inline uint32_t next_word(Twister* t) noexcept nogil:
    """Twists one word at a time, since a deal needs only a few of them."""
    cdef int i = t.turn
    t.turn = (i + 1) % WORDS
    cdef uint32_t word = (t.words[i] & 0x80000000U) | (t.words[t.turn] & 0x7FFFFFFFU)
    word = t.words[(i + 397) % WORDS] ^ (word >> 1) ^ ((word & 1) * 0x9908B0DFU)
    t.words[i] = word
    word ^= word >> 11
    word ^= (word << 7) & 0x9D2C5680U
    word ^= (word << 15) & 0xEFC60000U
    return word ^ (word >> 18)


cdef inline double next_fraction(Twister* t) noexcept nogil:
    cdef uint32_t high = next_word(t) >> 5
    return (high * 67108864.0 + (next_word(t) >> 6)) / 9007199254740992.0


cdef inline void shuffle(const Dealing* d, Twister* twister, uint8_t* cards) noexcept nogil:
    """The cards of a deal from FIRST_TWISTER_DEAL up. The first to be dealt is last."""
    cdef uint8_t* packet = cards
    cdef int i, j
    memcpy(cards, d.deck, d.size)
    while packet < cards + d.size:
        for i in range(d.packet - 1, 0, -1):
            j = <int>(next_fraction(twister) * (i + 1))
            packet[i], packet[j] = packet[j], packet[i]
        packet += d.packet


cdef inline void lay_out(
    const Rules* r, const Dealing* d, Twister* twister, Position* p
) noexcept nogil:
    """Set up the settled start of the deal whose number seeded the twister."""
    cdef int i, pile, place, left = d.size
    memset(&p.heights, 0, sizeof(Heights))
    memset(p.covered, 0, sizeof(p.covered))
    p.has_covered = False
    shuffle(d, twister, p.stock)
    for i in range(d.started):
        left -= 1
        place = left
        while p.stock[place] != d.home_starts[i]:
            place -= 1
        for place in range(place, left):
            p.stock[place] = p.stock[place + 1]
        p.cards[r.first_home + i][0], p.heights.size[r.first_home + i] = d.home_starts[i], 1
    for i in range(d.dealt):
        left -= 1
        pile = d.pile[i]
        p.cards[pile][p.heights.size[pile]] = p.stock[left]
        if d.face_down[i]:
            for place in range(p.heights.hidden[pile], p.heights.size[pile]):
                p.covered[pile][place >> 3] |= 1 << (place & 7)
                p.has_covered = True
            p.heights.hidden[pile] = p.heights.size[pile] + 1
        p.heights.size[pile] += 1
    p.heights.stock_size = left
    if r.stock_rule == STOCK_DRAW and left:
        draw(r, p)
    for pile in range(r.piles):
        settle(r, p, pile)
