# Finding a waste that can never be played back, in a game that is won by finishing runs.
#
# It needs one pass through the stock, no twins, building by rank, and runs that finish in suit.
# The deadlines are those of waste.pxd, with another count of what the columns can hold.
#
# The cards in play fall into "chains", where each lies on one of the next rank. No move adds a
# card that lies otherwise, so there is room for one chain for each such card and each column.
# A suit that is all in play may have left as one more. A chain ends at each ace, at the card that
# has just left the waste, and wherever a rank has more cards in play than the rank below.
#
#     a: 5S     b: 4H     waste: 2S 4S 2H 5H AS AH 3S 3H
#
# When AH leaves the waste, no two is in play. So 3S, 3H and AH each end a chain, in two columns.

from libc.stdint cimport int8_t
from libc.string cimport memset

from ..core.bits cimport count_bits
from ..core.position cimport Position
from ..core.tables cimport Rules

cdef struct Away:  # the cards in the waste and the stock
    int8_t of_rank[13]
    int suits  # as a mask


cdef inline void put_away(Away* away, int card) noexcept nogil:
    away.of_rank[card % 13] += 1
    away.suits |= 1 << card // 13


cdef inline int room_for_chains(const Rules* r, const Position* p) noexcept nogil:
    cdef int column, place, room = r.columns
    for column in range(r.columns):
        for place in range(1, p.heights.size[column]):
            room += p.cards[column][place] % 13 + 1 != p.cards[column][place - 1] % 13
    return room


cdef inline int chains_left(const Rules* r, const Away* away, int leaving) noexcept nogil:
    """The fewest that the columns hold, once a card has left the waste."""
    cdef int rank, unfinished = count_bits(away.suits | 1 << leaving // 13)
    cdef int chains = unfinished - away.of_rank[0]  # their aces that are in play
    for rank in range(1, r.ranks):
        chains += max(away.of_rank[rank - 1] - away.of_rank[rank], <int>(rank == leaving % 13))
    return chains


cdef inline bint is_waste_too_deep(const Rules* r, const Position* p) noexcept nogil:
    cdef int place, deadline = 0, room = room_for_chains(r, p)
    cdef Away away
    memset(&away, 0, sizeof(Away))
    for place in range(p.heights.size[r.waste]):
        while chains_left(r, &away, p.cards[r.waste][place]) > room:
            if deadline == p.heights.stock_size:
                return True
            put_away(&away, p.stock[deadline])
            deadline += 1
        put_away(&away, p.cards[r.waste][place])
    return False
