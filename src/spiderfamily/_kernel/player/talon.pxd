# A waste and the stock that is drawn onto it, which the player's search keeps as one pile.
#
# Its cards are one row, from the waste's most buried card to the stock's last. Draws that
# show only known cards are part of the play that they lead to.

from libc.stdint cimport uint8_t

from ..core.cards cimport UNKNOWN
from ..core.position cimport Position
from ..core.tables cimport STOCK_DRAW, Rules
from ..proofs.draws cimport Reach, list_reaches


cdef enum:
    ROW = 512  # room for any two heights, which lets the compiler see that a row fits


cdef inline bint is_talon(const Rules* r, int pile) noexcept nogil:
    return pile == r.waste and r.stock_rule == STOCK_DRAW


cdef inline int read_row(const Rules* r, const Position* p, uint8_t* row) noexcept nogil:
    cdef int place, drawn = p.heights.size[r.waste], size = drawn + p.heights.stock_size
    for place in range(size):
        row[place] = p.cards[r.waste][place] if place < drawn else p.stock[size - 1 - place]
    return size


cdef inline void lay_row(
    const Rules* r, Position* p, const uint8_t* row, int size, int drawn
) noexcept nogil:
    cdef int place
    p.heights.size[r.waste], p.heights.stock_size = drawn, size - drawn
    for place in range(drawn):
        p.cards[r.waste][place] = row[place]
    for place in range(drawn, size):
        p.stock[size - 1 - place] = row[place]


cdef inline int undrawn_cards(const Position* p) noexcept nogil:
    """How many of the stock's cards have not been seen."""
    cdef int place, count = 0
    for place in range(p.heights.stock_size):
        count += p.stock[place] == UNKNOWN
    return count


cdef inline bint goes_round(const Rules* r, const Position* p) noexcept nogil:
    """Whether draws can lead back to just this position, at no cost."""
    return r.passes == 0 and not r.stock_last and (
        p.heights.stock_size == 0 or p.heights.size[r.waste] % r.stock_draw == 0
    )


cdef inline int known_reaches(const Rules* r, const Position* p, Reach* found) noexcept nogil:
    """As `list_reaches`, as far as the first draw that would show a new card."""
    cdef uint8_t row[ROW]
    cdef int i, drawn = p.heights.size[r.waste], size = read_row(r, p, row)
    cdef int unknown = drawn, count = 0 if r.stock_last else list_reaches(r, p, found)
    while unknown < size and row[unknown] != UNKNOWN:
        unknown += 1
    for i in range(count):
        if found[i].place >= unknown or (
            found[i].place < drawn and (unknown < size or p.heights.hidden[r.waste])
        ):
            return i
    return count
