# Taking any number of draws, and the play of the card that they reach, as one move.
#
# It needs a stock that is drawn onto a waste, a waste that takes no cards, and a win that
# leaves none in the stock. A draw then changes nothing that another move depends on, so the
# draws of any win can wait until just before its next play from the waste.
#
#     stock: 9C 4D 7H 2S     waste: KD     draws of three
#
# KD can be played now, 7H after one draw and 2S after two. The third turns the waste over,
# and the fourth reaches 4D. A place that is reached again in a later pass is not listed
# again: the same play would leave the same cards, with fewer passes.
#
# In the last pass most such plays bury too many cards to be worth a look. So a search may take
# them in turn: it draws to the next card that can be played, and then plays it or draws on.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from ..core.bits cimport bit
from ..core.cards cimport MAX_CARDS, MAX_PILES
from ..core.moves cimport Move, accepted, first_like, has_pass_left
from ..core.position cimport Position
from ..core.tables cimport Rules


cdef struct Reach:
    uint8_t card
    uint8_t draws
    uint8_t place  # in the row of the waste's cards and then the stock's


cdef inline int list_reaches(const Rules* r, const Position* p, Reach* found) noexcept nogil:
    """List the cards that one draw or more would bring to the top of the waste."""
    cdef int start = p.heights.size[r.waste], size = start + p.heights.stock_size
    cdef int drawn = start, draws = 0, count = 0
    cdef bint has_turned = False
    cdef uint8_t reached[MAX_CARDS + 1]
    memset(reached, 0, size + 1)
    reached[0] = reached[start] = True
    while drawn < size or (size and not has_turned and has_pass_left(r, p)):
        has_turned |= drawn == size
        drawn, draws = 0 if drawn == size else min(drawn + r.stock_draw, size), draws + 1
        if not reached[drawn]:
            reached[drawn], found[count].draws, found[count].place = True, draws, drawn - 1
            found[count].card = (
                p.cards[r.waste][drawn - 1] if drawn <= start else p.stock[size - drawn]
            )
            count += 1
    return count


cdef inline int list_draws(
    const Rules* r, const Position* p, bint symmetry, Move* moves
) noexcept nogil:
    """List the plays of those cards."""
    cdef Reach reaches[MAX_CARDS]
    cdef uint64_t accepts[MAX_PILES]
    cdef uint64_t wanted = 0, spares = 0  # the kinds of pile of which an empty one is listed
    cdef int i, target, count = 0
    for target in range(r.piles):
        accepts[target] = accepted(r, p, target)
        if symmetry and p.heights.size[target] == 0:
            if spares & bit(first_like(r, target)):
                accepts[target] = 0
            spares |= bit(first_like(r, target))
        wanted |= accepts[target]
    for i in range(list_reaches(r, p, reaches)):
        for target in range(r.piles if wanted & bit(reaches[i].card) else 0):
            moves[count] = Move(r.waste, target, 1, reaches[i].draws)
            count += accepts[target] >> reaches[i].card & 1
    return count


cdef inline int draw_in_turn(
    const Rules* r, Move* moves, int count, bint has_just_drawn
) noexcept nogil:
    """Put one deal in place of the plays that need draws, and return how many moves are left."""
    cdef int i, kept = 0, fewest = MAX_CARDS + 1
    for i in range(count):
        if moves[i].draws:
            fewest = min(fewest, moves[i].draws)
        elif moves[i].source == r.waste or not has_just_drawn:
            moves[kept], kept = moves[i], kept + 1
    if fewest > MAX_CARDS:
        return kept
    moves[kept] = Move(0, 0, 0, fewest - 1)
    return kept + 1
