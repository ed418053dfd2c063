# Carrying a built run as one move, in a game whose cards move one at a time.
#
# These moves come on top of the plain ones, so they change nothing that can be reached. They
# spare the search the positions on the way, which look worse than either end.

from libc.stdint cimport uint64_t

from .bits cimport bit
from .cards cimport MAX_PILES
from .moves cimport Move, accepted, make_move, new_move
from .position cimport Position, linked_from
from .tables cimport Rules


cdef enum:
    MOVES_A_SUPERMOVE = 128  # at most, for a run of 13 cards


cdef inline int count_empty(const Position* p, int first, int end) noexcept nogil:
    cdef int pile, count = 0
    for pile in range(first, end):
        count += p.heights.size[pile] == 0
    return count


cdef inline int first_empty(const Position* p, int pile, int but) noexcept nogil:
    while p.heights.size[pile] or pile == but:
        pile += 1
    return pile


cdef inline int most_carried(const Rules* r, const Position* p, int target) noexcept nogil:
    cdef int spare = count_empty(p, 0, r.columns) - (p.heights.size[target] == 0)
    return count_empty(p, r.columns, r.first_reserve) + 1 << min(spare, 4) * (r.fill == r.deck)


cdef inline int list_supermoves(const Rules* r, const Position* p, Move* moves) noexcept nogil:
    cdef uint64_t accepts[MAX_PILES]
    cdef uint64_t wanted = 0, card
    cdef int source, target, place, size, count = 0, gap = -1
    for target in range(r.columns):
        accepts[target] = accepted(r, p, target)
        if p.heights.size[target] == 0:  # one empty column stands for all
            accepts[target], gap = accepts[target] if gap < 0 else 0, target if gap < 0 else gap
        wanted |= accepts[target]
    for source in range(r.columns):
        size = p.heights.size[source]
        for place in range(linked_from(r.build, p, source) if size else 0, size - 1):
            card = bit(p.cards[source][place])
            for target in range(r.columns if wanted & card else 0):
                if accepts[target] & card and target != source and (place or target != gap):
                    moves[count] = new_move(source, target, size - place)
                    count += size - place <= most_carried(r, p, target)
    return count


cdef inline Move* add_plain(const Rules* r, Position* p, Move move, Move* line) noexcept nogil:
    line[0] = move
    make_move(r, p, move)
    return line + 1


cdef inline Move* spell_out(const Rules* r, Position* p, Move move, Move* line) noexcept nogil:
    """Make a supermove's plain moves, write them from `line` on, and return their end."""
    cdef int aside, upper = 1, cells = count_empty(p, r.columns, r.first_reserve)
    if move.count < 2:
        return add_plain(r, p, move, line)
    if move.count <= cells + 1:
        aside = first_empty(p, r.columns, -1)
    else:
        aside = first_empty(p, 0, move.target)
        upper = max(move.count - most_carried(r, p, move.target) // 2, 1)
    line = spell_out(r, p, new_move(move.source, aside, upper), line)
    line = spell_out(r, p, new_move(move.source, move.target, move.count - upper), line)
    return spell_out(r, p, new_move(aside, move.target, upper), line)
