# Splitting a built run only to send the bared card home, and trying one of two like targets.
#
# It needs a game that is won at home, where whatever is built can be lifted, no card will be
# dealt onto the columns, and two cards that share one target share them all. Blake and Gent
# prove the rule (arXiv 1906.12314), by this exchange:
#
#     a: 8H 7S 6D     b: 8D     c: <2C> 7C
#
# Moving 7S to 8D bares 8H. If the next use of 8H is to take 7C, then 7C could have gone on
# 8D, and the two columns would differ only in which black seven lies on which red eight. If
# 8H moves next, it can carry 7S along. So the split can wait until 8H goes home.
#
# For the same reason a card that fits two cards need be tried on only one: should the other
# be wanted bare, that is for a move home, and the split is then allowed.

from libc.stdint cimport uint64_t

from ..core.bits cimport bit
from ..core.moves cimport Move, accepted
from ..core.position cimport Position
from ..core.tables cimport Rules


cdef inline int drop_needless_splits(
    const Rules* r, const Position* p, Move* moves, int count
) noexcept nogil:
    """Return how many of the moves are left."""
    cdef uint64_t wanted = 0, taken = 0, second_targets = 0, takes
    cdef const Move* move
    cdef int i, pile, place, kept = 0
    for pile in range(r.first_home, r.piles):
        wanted |= accepted(r, p, pile)
    for pile in range(r.columns):
        takes = accepted(r, p, pile) if p.heights.size[pile] else 0
        if takes & taken:
            second_targets |= bit(pile)
        taken |= takes
    for i in range(count):
        move = &moves[i]
        if move.count and second_targets & bit(move.target):
            continue
        if move.count and move.source < r.columns and move.target < r.columns:
            place = p.heights.size[move.source] - move.count
            if place > p.heights.hidden[move.source] and (
                r.build[p.cards[move.source][place]] & ~wanted & bit(p.cards[move.source][place - 1])
            ):
                continue
        moves[kept] = moves[i]
        kept += 1
    return kept
