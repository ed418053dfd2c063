# An easier Canfield, in which cards that build alike trade places in the columns for nothing.
#
# It needs a game where all the targets of a card build alike. A column is then known by its
# length and its top card's kind, and a position by those and by the cards that it still has
# to play. So one position stands for all the ways in which like cards may lie:
#
#     home: AH     a: 3S 2D     b: 3C 2H AS
#
# Here 2H may go home, by trading places with 2D. Only a play home can tell like cards apart,
# so that is when they trade. Every real play is then a play of this game too, and if this game
# is lost, so is the real one. A safe card need not be safe after a trade, so it is sent home at
# once only if it has none to trade with.

from libc.stdint cimport uint64_t

from ..core.bits cimport bit, lowest
from ..core.cards cimport EVERY_CARD, FACES
from ..core.tables cimport Rules
from .canfield_table cimport Stacks, Tableau, base_of, new_column, top_of


cdef inline bint suits_trades(const Stacks* s) noexcept nogil:
    cdef uint64_t targets
    cdef int card
    for card in range(FACES):
        targets = s.rules.build[card] & s.rules.deck
        if targets and targets & (targets - 1) & ~s.like[lowest(targets)]:
            return False
    return True


cdef inline uint64_t in_columns(const Rules* r, const Tableau* t) noexcept nogil:
    cdef uint64_t cards = 0
    cdef int i
    for i in range(r.columns):
        cards |= t.columns[i]
    return cards & EVERY_CARD


cdef inline int traded(int card, int one, int other) noexcept nogil:
    return card ^ one ^ other if card in (one, other) else card


cdef inline void trade(const Rules* r, Tableau* t, int one, int other) noexcept nogil:
    cdef uint64_t cards, both = bit(one) | bit(other)
    cdef int i
    for i in range(r.columns):
        cards = t.columns[i] & EVERY_CARD
        if cards & both:
            t.columns[i] = new_column(
                cards ^ both if both & ~cards else cards,
                traded(top_of(t.columns[i]), one, other),
                traded(base_of(t.columns[i]), one, other),
            )
