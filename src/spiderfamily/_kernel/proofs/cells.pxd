# Proving a position lost because there are too few cells.
#
# It needs that each card has one place, as columns.pxd does, that only heads fill a column, and
# that a cell holds one card. With five spades and one cell:
#
#     a: <5S> <3S> <4S> 2S     b: AS
#
# 2S goes to the cell, and turns up 4S. Now 2S waits for 3S and 4S for 5S, and both of those lie
# under 4S. So 4S needs a cell too. With three cells the position is won.
#
# That was played in an easier game. Nothing is ever covered, the cards of a stock or a reserve
# are exposed and in their places, and a card goes to its place as soon as it is face up and the
# place is exposed. Every head has a place once any column has been empty. The only choice is
# which card to put in a cell, and every choice is tried. It stays there until it is placed.
#
# A card's "train" is the cards that now lie in their places on it. They have nowhere else to go,
# so the card can only enter a cell after them, and they hold theirs for as long as it does.
#
# Why a real win would give a win here: follow it, and put in a cell each card that is put in one
# there and has not left here. Pass over the cards of trains, which expose only a card that no
# other can use. At each step, all that has happened there has happened here, and no more cells are
# held here than there. A knotted card, as in columns.pxd, stays so until it goes to a cell, or a
# card of its knot is placed.

from libc.stdint cimport int64_t, uint8_t, uint64_t

from ..core.bits cimport bit, count_bits, lowest
from .card_map cimport CardMap, finishing_heads, knot
from ..core.cards cimport ACES, FACES
from ..core.tables cimport CELL, Rules

cdef struct Clearing:
    uint64_t left  # no longer where they were
    uint64_t placed
    uint64_t exposed
    uint64_t wanted  # their places are exposed
    int free  # cells

cdef struct CellTest:
    const Rules* rules
    const CardMap* cards
    int tries  # choices that may yet be tried; after that, nothing is proved
    uint64_t knots[FACES]
    uint8_t cells_needed[FACES]  # by a card and its train
    uint8_t train_end[FACES]


cdef inline void uncover(const CellTest* t, Clearing* g, int card) noexcept nogil:
    """The card leaves where it lay."""
    g.left |= bit(card)
    if t.cards.bases & bit(card):
        g.wanted |= t.rules.fill
    elif t.cards.present & bit(card):
        g.exposed |= bit(t.cards.under[card])
        g.wanted |= t.rules.takes[t.cards.under[card]]


cdef inline void place(const CellTest* t, Clearing* g, int card) noexcept nogil:
    if g.left & bit(card):
        g.free += t.cells_needed[card]
    if t.cards.in_cells & bit(card):
        g.exposed |= bit(card)
        g.wanted |= t.rules.takes[card]
    uncover(t, g, card)
    g.placed |= bit(card)


cdef inline void place_every_card(const CellTest* t, Clearing* g) noexcept nogil:
    cdef const Rules* r = t.rules
    cdef uint64_t ready, todo, ties, before = ~g.placed
    cdef int card
    while g.placed != before:
        before = g.placed
        ready = (t.cards.face_up | t.cards.in_cells | g.exposed) & ~g.placed
        todo = ready & g.wanted
        if g.exposed & ACES:
            todo |= finishing_heads(r, ready, g.placed & (g.exposed | ~ACES))
        while todo:
            card = lowest(todo)
            todo &= todo - 1
            ties = 0 if g.left & bit(card) else t.knots[card]
            if not ties or ties & g.placed & ~t.cards.placed:
                place(t, g, card)


cdef inline bint can_clear(CellTest* t, Clearing g) noexcept nogil:
    cdef const CardMap* s = t.cards
    cdef uint64_t todo = s.present & ~g.left & ~g.placed
    cdef Clearing after
    cdef int card
    if not (s.present | s.in_cells) & ~g.placed & ~t.rules.heads:
        return True
    while todo and g.free:
        card = lowest(todo)
        todo &= todo - 1
        if t.cells_needed[card] <= g.free and g.exposed & bit(t.train_end[card]):
            t.tries -= 1
            after = g
            after.free -= t.cells_needed[card]
            uncover(t, &after, card)
            place_every_card(t, &after)
            if t.tries < 0 or can_clear(t, after):
                return True
            if after.placed & bit(card):  # it cost nothing, so no other choice does better
                return False
    return False


cdef inline bint lacks_cells(
    const Rules* r, const CardMap* s, int tries, int64_t* effort
) noexcept nogil:
    cdef CellTest t
    cdef uint64_t at_hand = s.outside & ~s.in_cells, todo
    cdef Clearing g = Clearing(s.in_cells, s.placed | at_hand, s.tops | at_hand, 0, 0)
    cdef int pile, card, end
    t.rules, t.cards, t.tries = r, s, tries
    for pile in range(r.columns, r.first_home):
        g.free += r.side[pile].kind == CELL
    g.free -= count_bits(s.in_cells)
    g.wanted = r.fill if s.has_empty else 0
    todo = s.present | s.outside
    while todo:
        card = end = lowest(todo)
        todo &= todo - 1
        g.wanted |= r.takes[card] if g.exposed & bit(card) else 0
        t.knots[card] = knot(r, s, card) if s.present & bit(card) else 0
        t.cells_needed[card] = 1
        while not s.placed & bit(card) and r.takes[end] & s.placed:
            end = lowest(r.takes[end])
            t.cells_needed[card] += 1
        t.train_end[card] = end
    place_every_card(&t, &g)
    cdef bint lacks = not can_clear(&t, g)
    effort[0] -= tries - t.tries
    return lacks
