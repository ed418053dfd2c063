# Where each card lies, for the proofs about decks without twins.

from libc.stdint cimport uint8_t, uint64_t

from ..core.bits cimport bit, lowest
from ..core.cards cimport ACES, FACES, FLOOR, MAX_PILES
from ..core.position cimport Position, top_card
from ..core.tables cimport CELL, Rules

cdef struct CardMap:
    uint64_t present  # in the tableau
    uint64_t outside  # in the stock, a cell, a reserve or the waste
    uint64_t in_cells
    uint64_t face_up
    uint64_t tops
    uint64_t bases
    uint64_t placed  # face up on a face-up card that it completes on
    bint has_empty
    uint64_t above[FACES]
    uint64_t pile[MAX_PILES]
    uint8_t under[FACES]
    uint8_t cover[FACES]  # not set for an exposed card
    uint8_t column[FACES]


cdef inline void map_cards(const Rules* r, const Position* p, CardMap* s) noexcept nogil:
    cdef uint64_t above, present = 0, face_up = 0, placed = 0
    cdef int column, place, card, under, hidden
    cdef const uint8_t* cards
    s.tops = s.bases = s.outside = s.in_cells = 0
    for place in range(p.heights.stock_size):
        s.outside |= bit(p.stock[place])
    for column in range(r.columns, r.first_home):
        for place in range(p.heights.size[column]):
            s.outside |= bit(p.cards[column][place])
            s.in_cells |= bit(p.cards[column][place]) * (r.side[column].kind == CELL)
    s.has_empty = False
    for column in range(r.columns):
        if p.heights.size[column] == 0:
            s.has_empty = True
            continue
        cards = p.cards[column]
        hidden, above = p.heights.hidden[column], 0
        card = top_card(p, column)
        s.tops |= bit(card)
        for place in range(p.heights.size[column] - 1, -1, -1):
            under = cards[place - 1] if place else FLOOR
            s.above[card], s.under[card], s.column[card] = above, under, column
            above |= bit(card)
            if place == hidden:
                face_up |= above
            if place:
                s.cover[under] = card
                placed |= (r.complete[card] >> under & (place > hidden)) << card
            card = under
        s.bases |= bit(cards[0])
        s.pile[column] = above
        present |= above
    s.present, s.face_up, s.placed = present, face_up, placed


cdef inline uint64_t knot(const Rules* r, const CardMap* s, int card) noexcept nogil:
    """If a card's one target lies above it, the cards up to there: one must leave first."""
    return s.above[card] & ~s.above[lowest(r.build[card])] if s.above[card] & r.build[card] else 0


cdef inline bint has_target(
    const CardMap* s, int card, uint64_t targets, uint64_t left
) noexcept nogil:
    """Whether one of these targets is not above the card, or could have been cut off it."""
    if targets & ~s.above[card]:
        return True
    while targets:
        if s.above[card] & ~s.above[lowest(targets)] & left:
            return True
        targets &= targets - 1
    return False


cdef inline uint64_t finishing_heads(
    const Rules* r, uint64_t ready, uint64_t placed
) noexcept nogil:
    """The ready heads under which the placed cards hold a chain of every rank."""
    cdef uint64_t level = ACES & placed, onto
    cdef int rank
    for rank in range(1, r.ranks):
        onto = 0
        while level:
            onto |= r.complete[lowest(level)]
            level &= level - 1
        level = onto & (placed | r.heads)
    return level & ready
