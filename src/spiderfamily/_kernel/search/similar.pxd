# Charging a position for those like it that a search has met before.
#
# Shifting built cards to and fro makes a host of positions that all look as good as each
# other, and so does every mix of a few choices in different columns. The charges make a search
# move on instead of drowning in them. Things may share a count, since this proves nothing.

from libc.math cimport sqrtf
from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t

from ..core.bits cimport scramble
from ..core.moves cimport Move
from ..core.position cimport Position
from .scoring cimport Score, Weights, column_hash
from ..core.tables cimport Rules

cdef enum:
    KIND_BITS = 14
    COLUMN_BITS = 19
    MOST_MEETINGS = 0xFFFF

cdef struct Similar:  # how often each kind of position has been met
    uint32_t counts[1 << KIND_BITS]

cdef struct MadeColumns:  # how often a move has made each column
    uint16_t counts[1 << COLUMN_BITS]


cdef inline float count_similar(Similar* similar, uint32_t kind) noexcept nogil:
    cdef uint32_t* count = &similar.counts[(kind * 0x9E3779B1U) >> (32 - KIND_BITS)]
    count[0] += 1
    return sqrtf(count[0])


cdef inline int64_t charge_for_similar(
    const Weights* w, Similar* similar, Score score
) noexcept nogil:
    """Count a position, and return its charge in quarters."""
    cdef int64_t charge = <int64_t>(w.same_gaps * count_similar(similar, score.gaps))
    charge += <int64_t>(w.same_bases * sqrtf(count_similar(similar, score.bases)))
    charge += <int64_t>(w.same_score * sqrtf(count_similar(similar, <uint32_t>score.cost >> 4)))
    return charge


cdef inline int count_column(MadeColumns* made, const Position* p, int column) noexcept nogil:
    """While there is a stock, a column is known also by the cards that it will be dealt."""
    cdef uint64_t mixed = column_hash(p, column)
    if p.heights.stock_size:
        mixed = scramble(mixed + (column << 8 | p.heights.stock_size))
    cdef uint16_t* count = &made.counts[mixed >> (64 - COLUMN_BITS)]
    count[0] += count[0] < MOST_MEETINGS
    return count[0]


cdef inline int64_t charge_for_columns(
    const Rules* r, const Weights* w, MadeColumns* made, const Position* p, Move move
) noexcept nogil:
    """Count the columns that a move has just made, and charge in quarters for the rarest."""
    cdef int column, fewest = MOST_MEETINGS
    if move.count:
        fewest = min(count_column(made, p, move.source), count_column(made, p, move.target))
    else:
        for column in range(r.columns):
            fewest = min(fewest, count_column(made, p, column))
    return <int64_t>(8 * w.same_columns * (sqrtf(sqrtf(sqrtf(fewest))) - 1))
