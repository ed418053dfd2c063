# The fewest moves that could win a position.
#
# A move puts just one card on something new: the deepest that it lifts. So it takes a move
# for each card that cannot stay on what it lies on. That is every card beside the tableau
# but not at home, and every card in a column that neither completes on the card under it
# nor can be the deepest of a finished run. Where no run ever finishes, it is every card
# that is not at home, those in the stock included. Deals come on top of that.
#
#     a: KS QS 9S    b: JS TS    stock: 8S
#
# 9S and JS must each move, and the stock must be dealt, so no win has under three moves.

from libc.stdint cimport uint8_t

from ..core.bits cimport bit
from ..core.position cimport Position
from ..core.tables cimport STOCK_DRAW, STOCK_REFILL, STOCK_WASTE, Rules


cdef inline int moves_for_pile(const Rules* r, const Position* p, int pile) noexcept nogil:
    cdef const uint8_t* cards = p.cards[pile]
    cdef int place, moves = 0, size = p.heights.size[pile]
    if pile >= r.columns and r.reserve_fills and (r.run_limit or r.runs_stay):
        return 0  # a card that fills a column may stay there
    if pile >= r.columns or not (r.run_limit or r.runs_stay):
        return size if pile < r.first_home else 0
    for place in range(size):
        if not r.may_lead & bit(cards[place]):
            moves += place == 0 or not r.complete[cards[place]] & bit(cards[place - 1])
    return moves


cdef inline int fewest_moves(const Rules* r, const Position* p) noexcept nogil:
    cdef int pile, moves = 0, at_a_time = r.columns * r.stock_draw
    if r.clear_to_win:
        return 0
    for pile in range(r.first_home):
        moves += moves_for_pile(r, p, pile)
    if r.runs_stay:  # they may win with cards in the stock
        return moves
    if r.waste >= 0 or not r.run_limit:
        moves += p.heights.stock_size
    if r.stock_rule == STOCK_DRAW:
        at_a_time = r.stock_draw
    if r.stock_rule not in (STOCK_REFILL, STOCK_WASTE):
        moves += (p.heights.stock_size + at_a_time - 1) // at_a_time
    return moves
