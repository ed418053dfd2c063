# What the player's search counts as one move, and the plain moves that each stands for.
#
# Besides a plain move, that is carrying a mixed run through empty columns, or letting two runs
# trade places that way. The search then need not wade through the positions in between.

from libc.stdint cimport uint8_t

from ..core.bits cimport bit
from ..core.moves cimport Move, draw, make_move, new_move
from ..core.position cimport Position
from ..core.tables cimport Rules
from .talon cimport is_talon

cdef enum:
    BY_HOOK = 255  # as `back`, for one plain move that only a hook allows

cdef struct Shift:
    uint8_t source
    uint8_t target
    uint8_t count
    uint8_t back  # cards that go the other way in exchange, or from the talon `Lift.drawn`

cdef struct Line:
    int length
    int room
    Move* moves


cdef inline void add_to_line(Line* line, Move move) noexcept nogil:
    if line and line.length < line.room:
        line.moves[line.length] = move
        line.length += 1


cdef inline void play_into(const Rules* r, Position* p, Move move, Line* line) noexcept nogil:
    make_move(r, p, move)
    add_to_line(line, move)


cdef inline int spare_column(const Rules* r, const Position* p, int but) noexcept nogil:
    cdef int column = 0
    while p.heights.size[column] or column == but:
        column += 1
    return column


cdef inline void carry(
    const Rules* r, Position* p, int source, int target, int count, Line* line
) noexcept nogil:
    """Half of the pieces wait in an empty column while the others move."""
    cdef const uint8_t* cards = p.cards[source] + p.heights.size[source] - count
    cdef int i, pieces = 1, upper = 0, aside
    for i in range(1, count if source < r.columns and not r.lifts_freely else 1):
        pieces += not r.lift[cards[i]] & bit(cards[i - 1])
    if pieces == 1:
        play_into(r, p, new_move(source, target, count), line)
        return
    pieces //= 2
    while pieces:
        upper += 1
        pieces -= not r.lift[cards[count - upper]] & bit(cards[count - upper - 1])
    aside = spare_column(r, p, target)
    carry(r, p, source, aside, upper, line)
    carry(r, p, source, target, count - upper, line)
    carry(r, p, aside, target, upper, line)


cdef inline void make_shift(const Rules* r, Position* p, Shift shift, Line* line) noexcept nogil:
    """Make its plain moves, and add them to the line unless that is NULL."""
    cdef int aside
    cdef Move move = new_move(shift.source, shift.target, 1)
    if shift.back == BY_HOOK:
        play_into(r, p, new_move(shift.source, shift.target, shift.count), line)
    elif is_talon(r, shift.source):
        while shift.back and p.heights.size[r.waste] != shift.back:
            draw(r, p)
            move.draws += 1
        play_into(r, p, new_move(shift.source, shift.target, 1), NULL)
        add_to_line(line, move)
    elif shift.back:
        aside = spare_column(r, p, -1)
        carry(r, p, shift.target, aside, shift.back, line)
        carry(r, p, shift.source, shift.target, shift.count, line)
        carry(r, p, aside, shift.source, shift.back, line)
    else:
        carry(r, p, shift.source, shift.target, shift.count, line)
