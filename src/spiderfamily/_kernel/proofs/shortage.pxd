# Positions with too few cards on the table ever to deal again.
#
# It needs a game, such as Spider, whose stock is not dealt while a column is empty, and whose
# columns get cards from nowhere else.
#
#     a: 4S 3S     b:     c:     stock: 2S AS
#
# Two cards cannot fill three columns. No move adds a card, so the stock stays where it is.

from ..core.position cimport Position
from ..core.tables cimport Rules


cdef inline bint is_short_of_cards(const Rules* r, const Position* p) noexcept nogil:
    cdef int column, cards = 0
    for column in range(r.columns):
        cards += p.heights.size[column]
    return p.heights.stock_size > 0 and cards < r.columns
