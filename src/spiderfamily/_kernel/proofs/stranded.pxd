# Finding cards that never get home, in a game where no move may enter an empty column.
#
# It needs a deck without twins, won at homes that rise in suit, where only built cards are
# lifted together and each deal gives the columns a card in turn. It plays an easier game, in
# which a card that moves is copied: it is then in both columns, and covers nothing in either.
# So every move that can be made may as well be made before the next deal. A dealt card hides
# all that is in its column, until it leaves.
#
#     a: AS 3S     b: 2S     c: 5S     stock: 6S 4S
#
# 3S needs 4S. That comes with the deal, but so does 6S, which hides 3S.
#
# Wherever a card can be used in a real game, it can be used here by then. There a dealt card
# may land on one that it fits, and be carried off on it. So here such a card hides nothing.

from libc.stdint cimport uint8_t, uint64_t

from ..core.bits cimport bit, lowest
from ..core.cards cimport ACES, EVERY_CARD, FACES, FLOOR, MAX_PILES
from ..core.position cimport Position
from ..core.tables cimport Rules

cdef struct Clearing:
    uint64_t exposed  # what lay on them at the start has left
    uint64_t liftable  # or else is lifted with them
    uint64_t left  # the place where they lay at the start, or were dealt to
    uint64_t home
    uint64_t usable[MAX_PILES]  # the cards of a column that no dealt card hides
    uint64_t wanted[MAX_PILES]  # by those of them that are exposed
    uint64_t asked[MAX_PILES]  # the cards that count in `wanted` already
    uint64_t hides[FACES]
    uint64_t carries[FACES]  # itself too
    uint8_t under[FACES]  # FLOOR for a dealt card
    uint8_t column[FACES]


cdef inline uint64_t gathered(const uint64_t* rows, uint64_t cards) noexcept nogil:
    cdef uint64_t found = 0
    while cards:
        found, cards = found | rows[lowest(cards)], cards & (cards - 1)
    return found


cdef inline void expose(const Rules* r, Clearing* g, int card) noexcept nogil:
    cdef uint64_t run = bit(card)
    g.exposed |= run
    while not g.left & bit(card) and r.lift[card] & bit(g.under[card]):
        card = g.under[card]
        run |= bit(card)
        g.carries[card] |= run
    g.liftable |= run


cdef inline void add_card(Clearing* g, int column, int card, int under) noexcept nogil:
    g.under[card], g.column[card] = under, column
    g.hides[card], g.carries[card] = 0, bit(card)
    g.usable[column] |= bit(card)
    g.home &= ~bit(card)


cdef inline bint make_moves(const Rules* r, Clearing* g) noexcept nogil:
    """Make the moves that are open now. False if they change nothing."""
    cdef uint64_t once = 0, twice = 0, arriving
    cdef int column, card
    for column in range(r.columns):
        twice, once = twice | once & g.usable[column], once | g.usable[column]
    cdef uint64_t leaving = once & g.exposed & (g.home << 1 | ACES) & ~g.home, new = leaving
    g.home |= leaving
    for column in range(r.columns):
        g.wanted[column] |= gathered(r.takes, g.usable[column] & g.exposed & ~g.asked[column])
        g.asked[column] = g.usable[column] & g.exposed
        arriving = g.wanted[column] & g.liftable & (twice | once & ~g.usable[column])
        leaving |= arriving
        arriving = gathered(g.carries, arriving & ~g.usable[column]) & ~g.usable[column]
        g.usable[column] |= arriving
        new |= arriving
    leaving &= ~g.left
    new |= leaving
    g.left |= leaving
    while leaving:
        card, leaving = lowest(leaving), leaving & (leaving - 1)
        g.usable[g.column[card]] |= g.hides[card]
        if g.under[card] != FLOOR:
            expose(r, g, g.under[card])
    return new != 0


cdef inline void deal_to(const Rules* r, Clearing* g, int column, int card) noexcept nogil:
    cdef uint64_t hidden = 0 if r.lift[card] & g.usable[column] & g.exposed else g.usable[column]
    g.usable[column] ^= hidden
    g.wanted[column] = g.asked[column] = 0
    add_card(g, column, card, FLOOR)
    g.hides[card] = hidden
    expose(r, g, card)


cdef inline bint strands_a_card(const Rules* r, const Position* p) noexcept nogil:
    cdef Clearing g
    cdef int column, place, under, size = p.heights.stock_size
    g.exposed = g.liftable = g.left = 0
    g.home = EVERY_CARD
    for place in range(size):
        g.home &= ~bit(p.stock[place])
    for column in range(r.columns):
        g.usable[column] = g.wanted[column] = g.asked[column] = 0
        under = FLOOR
        for place in range(p.heights.size[column]):
            add_card(&g, column, p.cards[column][place], under)
            under = p.cards[column][place]
        if under != FLOOR:
            expose(r, &g, under)
    while True:
        while make_moves(r, &g):
            pass
        if size == 0:
            return g.home != EVERY_CARD
        for column in range(min(size, r.columns)):
            size -= 1
            deal_to(r, &g, column, p.stock[size])
