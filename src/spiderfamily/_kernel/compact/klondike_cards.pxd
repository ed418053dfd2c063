# A Klondike position as sets of cards.
#
# Call two cards of one rank and colour "twins". They take the same cards, and a run that lies
# on one can shift to the other whenever that is bare. So it does not matter which card lies
# on which, only that no pair of twins has more cards to hold than it has cards on the table.
# A position is then just the set of cards that have been built, and the set at home:
#
#     a: <2C> 8H 7S     b: 8D     c: <KS> 7C
#
# 7S is built. 8H, 8D and 7C are "heads": face up where they were dealt. The red eights hold
# one card, so they have room: either for 7C, or for one of them to go home.
#
# A card here is 4 times its rank, plus 0 to 3. Twins are neighbours, and the cards that a
# card may go on are the pair 4 above its own. So the two colours swap from rank to rank.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from ..core.bits cimport bit
from ..core.cards cimport FACES
from ..core.position cimport Position
from ..core.tables cimport Rules


cdef extern from *:
    const uint64_t FIRST_TWINS "0x5555555555555ULL"
    const uint64_t FIRST_PAIRS "0x3333333333333ULL"  # of each rank


cdef struct Deal:
    uint64_t deck
    uint64_t kings
    uint64_t under[FACES]  # what turns up when a head leaves, if anything
    uint64_t up_to[FACES]  # for a card of the waste or stock: those as far as itself
    uint64_t talon  # the waste and the stock, as one row from the waste's most buried card
    uint8_t row[FACES]  # the same, in order
    uint64_t settled  # kings at the foot of a column, which no move improves
    int columns
    int draw
    int passes  # 0 for any number
    bint takes_back


cdef struct Table:
    uint64_t built
    uint64_t heads
    uint64_t home
    uint8_t drawn  # how many cards are in the waste
    uint8_t redeals


cdef inline int renumbered(int card) noexcept nogil:
    """From the kernel's number."""
    return 4 * (card % 13) + (card // 13 ^ 2 * (card % 13 & 1))


cdef inline int numbered_back(int card) noexcept nogil:
    return 13 * (card & 3 ^ 2 * (card >> 2 & 1)) + (card >> 2)


cdef inline uint64_t next_in_suit(uint64_t cards) noexcept nogil:
    return (cards & FIRST_PAIRS) << 6 | (cards & ~FIRST_PAIRS) << 2


cdef inline uint64_t pairs_with_any(uint64_t cards) noexcept nogil:
    return ((cards | cards >> 1) & FIRST_TWINS) * 3


cdef inline uint64_t pairs_with_both(uint64_t cards) noexcept nogil:
    return (cards & cards >> 1 & FIRST_TWINS) * 3


cdef inline uint64_t outnumbering(uint64_t cards, uint64_t others) noexcept nogil:
    """The pairs of which there are more in the first set than in the second."""
    return (
        pairs_with_any(cards) & ~pairs_with_any(others)
        | pairs_with_both(cards) & ~pairs_with_both(others)
    )


cdef inline uint64_t with_room(const Table* t) noexcept nogil:
    """The pairs that have a bare card on the table."""
    return outnumbering(t.built | t.heads, t.built << 4)


cdef inline uint64_t due_at_home(const Deal* d, const Table* t) noexcept nogil:
    return (next_in_suit(t.home) | 15) & ~t.home & d.deck


cdef inline uint64_t safe_at_home(const Table* t) noexcept nogil:
    """The cards that are never needed on the table, once they are due.

    Both homes of the other colour are at most two ranks behind, and the twin's at most three.
    Whatever could be built on the card, or on those, could then go home instead.
    """
    cdef uint64_t both = pairs_with_both(t.home)
    cdef uint64_t twins = (t.home & FIRST_TWINS) << 1 | t.home >> 1 & FIRST_TWINS
    cdef uint64_t other_colour = (both & FIRST_PAIRS) << 2 | (both & ~FIRST_PAIRS) >> 2
    return (other_colour << 8 | 0xFF) & (next_in_suit(twins) << 8 | 0xFFF)


cdef inline uint64_t in_talon(const Deal* d, const Table* t) noexcept nogil:
    return d.talon & ~(t.built | t.home)


cdef inline bint read_table(const Rules* r, const Position* p, Deal* d, Table* t) noexcept nogil:
    """False if some face-up card lies on one that it could not be built on."""
    cdef int pile, place, card, size, hidden, drawn = p.heights.size[r.waste]
    memset(d, 0, sizeof(Deal))
    t[0] = Table(0, 0, 0, drawn, p.heights.redeals)
    d.deck, d.kings = bit(4 * r.ranks) - 1, <uint64_t>15 << 4 * (r.ranks - 1)
    d.columns, d.draw, d.passes = r.columns, r.stock_draw, r.passes
    d.takes_back = r.side[r.first_home].gives
    size = drawn + p.heights.stock_size
    for place in range(size):
        card = renumbered(p.cards[r.waste][place] if place < drawn else p.stock[size - 1 - place])
        d.talon |= bit(card)
        d.row[place], d.up_to[card] = card, d.talon
    for pile in range(r.first_home, r.piles):
        for place in range(p.heights.size[pile]):
            t.home |= bit(renumbered(p.cards[pile][place]))
    for pile in range(r.columns):
        hidden = p.heights.hidden[pile]
        for place in range(p.heights.size[pile]):
            card = renumbered(p.cards[pile][place])
            if place == 0:
                d.settled |= bit(card) & d.kings
            elif place <= hidden:
                d.under[card] = bit(renumbered(p.cards[pile][place - 1]))
            elif r.build[p.cards[pile][place]] & bit(p.cards[pile][place - 1]):
                t.built |= bit(card)
            else:
                return False
            if place == hidden:
                t.heads |= bit(card)
    return True
