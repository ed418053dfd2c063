# Scorpion's table as sets of cards, and the moves on it.
#
# Each card but a king has one place: on the card whose index is one higher. Once there, it stays.
# The floor of column j counts as the card FLOOR + j, so an empty column has a top too.

from libc.stdint cimport uint8_t, uint64_t

from ..core.bits cimport bit, lowest
from ..core.cards cimport ACES, EVERY_CARD, FACES, FLOOR
from ..core.position cimport Position
from ..core.tables cimport Rules

cdef enum:
    MOST_COLUMNS = 8
    MOST_STOCK = 3
    NOWHERE = 63  # what a card lies on while it is not on the table

cdef extern from *:
    const uint64_t KINGS "0x8004002001000ULL"
    const uint64_t BELOW_KINGS "0x7FFBFFDFFEFFFULL"
    const uint64_t ACE_TO_QUEEN "0xFFFULL"

cdef struct Table:
    uint64_t columns[MOST_COLUMNS]
    uint64_t tops
    uint64_t face_down
    uint64_t stock
    uint64_t placed  # in their places, or gone in a run; never a king
    uint64_t gone
    uint8_t top[MOST_COLUMNS]
    uint8_t under[FACES]

cdef struct Lift:
    uint64_t cards  # the one that moves, and all that lie on it
    int card
    int source
    int target


cdef inline bint fits_a_table(const Rules* r, const Position* p) noexcept nogil:
    return (
        r.columns <= MOST_COLUMNS
        and p.heights.stock_size <= min(<int>MOST_STOCK, r.columns)
        and not p.has_covered
    )


cdef inline void read_table(const Rules* r, const Position* p, Table* t) noexcept nogil:
    cdef uint64_t cards, present = 0
    cdef int column, place, card, under
    t.tops = t.face_down = t.stock = t.placed = 0
    for card in range(FACES):
        t.under[card] = NOWHERE
    for column in range(MOST_COLUMNS):
        t.columns[column], t.top[column] = 0, NOWHERE
    for column in range(r.columns):
        cards, under = 0, FLOOR + column
        for place in range(p.heights.size[column]):
            card = p.cards[column][place]
            if place < p.heights.hidden[column]:
                t.face_down |= bit(card)
            elif place > p.heights.hidden[column] and under == card + 1:
                t.placed |= bit(card) & BELOW_KINGS
            cards |= bit(card)
            t.under[card], under = under, card
        t.columns[column], t.top[column] = cards, under
        t.tops |= bit(under)
        present |= cards
    for place in range(p.heights.stock_size):
        t.stock |= bit(p.stock[place])
    t.gone = EVERY_CARD & ~present & ~t.stock
    t.placed |= t.gone & BELOW_KINGS


cdef inline uint64_t unplaced(const Table* t) noexcept nogil:
    """The cards that must still move. A king need not."""
    return BELOW_KINGS & ~t.placed


cdef inline uint64_t face_up(const Table* t) noexcept nogil:
    return EVERY_CARD & ~(t.face_down | t.stock | t.gone)


cdef inline uint64_t wanted_by(uint64_t cards) noexcept nogil:
    return cards >> 1 & BELOW_KINGS


cdef inline int column_of(const Table* t, int card) noexcept nogil:
    cdef int column, found = 0
    for column in range(1, MOST_COLUMNS):
        found += column * <int>(t.columns[column] >> card & 1)
    return found


cdef inline Lift lift_of(const Table* t, int card, int target) noexcept nogil:
    """The card is not in its place, so going down the column run by run comes to it."""
    cdef Lift lift = Lift(0, card, column_of(t, card), target)
    cdef int head, last = t.top[lift.source]
    while True:
        head = last + lowest(~(t.placed >> last))
        lift.cards |= bit(head + 1) - bit(last)
        if head == card:
            return lift
        last = t.under[head]


cdef inline uint64_t cards_over(const Table* t, int card) noexcept nogil:
    """If a card's place lies on it, the cards up to there. One must leave before it can move."""
    cdef uint64_t between = 0
    cdef int other = card + 1
    while other != card and other < FLOOR:
        between |= bit(other)
        other = t.under[other]
    return between if other == card else 0


cdef inline void end_column(Table* t, int column, int top) noexcept nogil:
    """Make a card the last of a column. Finished runs leave, and a face-down card turns up."""
    cdef uint64_t run
    while ACES >> top & 1 and t.placed >> top & ACE_TO_QUEEN == ACE_TO_QUEEN:
        run = bit(top + 13) - bit(top)
        t.columns[column] &= ~run
        t.gone |= run
        t.under[top + 12], top = NOWHERE, t.under[top + 12]
    t.top[column] = top
    t.tops |= bit(top)
    t.face_down &= ~bit(top)


cdef inline void move_cards(Table* t, const Lift* lift) noexcept nogil:
    cdef int last = t.top[lift.source], onto = t.top[lift.target]
    t.columns[lift.source] ^= lift.cards
    t.columns[lift.target] |= lift.cards
    t.tops &= ~(bit(last) | bit(onto))
    t.placed |= bit(lift.card) & BELOW_KINGS
    end_column(t, lift.source, t.under[lift.card])
    t.under[lift.card] = onto
    end_column(t, lift.target, last)


cdef inline void deal_card(Table* t, int card, int column) noexcept nogil:
    t.stock &= ~bit(card)
    t.columns[column] |= bit(card)
    t.under[card] = t.top[column]
    t.tops &= ~bit(t.top[column])
    t.placed |= bit(card) & wanted_by(bit(t.top[column]))
    end_column(t, column, card)


cdef inline bint is_plainly_stuck(const Table* t) noexcept nogil:
    """A quicker and weaker form of the test in proofs/deadlock.pxd, for the same easier game."""
    cdef uint64_t over[FACES]
    cdef uint64_t needed = unplaced(t), kings = KINGS & ~t.gone, exposed = t.tops | t.stock
    cdef uint64_t left = 0, tied = 0, todo = 0, ready, going
    cdef int column, card
    for column in range(MOST_COLUMNS):
        todo |= t.columns[column] & t.columns[column] >> 1 & needed
    while todo:
        card = lowest(todo)
        todo &= todo - 1
        over[card] = cards_over(t, card)
        tied |= <uint64_t>(over[card] != 0) << card
    while needed:
        ready = exposed | ~t.face_down
        going = exposed >> 1 & needed & ready
        todo = going & tied
        while todo:
            card = lowest(todo)
            todo &= todo - 1
            if not over[card] & left:
                going &= ~bit(card)
        if exposed >> FLOOR:
            going |= kings & ready
        if not going:  # then the kings of finished runs, to which adding an ace carries
            going = ((BELOW_KINGS & ~needed) + ACES) & kings & ready
            if not going:
                return True
        needed, kings, left = needed & ~going, kings & ~going, left | going
        todo = going & ~t.stock
        while todo:
            exposed |= bit(t.under[lowest(todo)])
            todo &= todo - 1
    return False
