# Dealing the stock in the easier game of rings.pxd, where it is dealt all at once.
#
# A dealt card covers the last card of its column, which is then no place for another until
# the dealt card has left. With four spades and two columns:
#
#     a: 4S     b: 2S     stock: AS 3S
#
# AS covers 4S and 3S covers 2S, so each lies on the other's place, and no column is free.
# The other proofs let the stock's cards come in anywhere, and do not see that.
#
# The last card is found by going up from the most buried one: to the card on it if that has
# not left, and otherwise to the card whose place it is, if that has. A card on this path that
# has gone to its place may really be parked. So while a column is free, the dealt card may
# instead cover that place, and the card is then parked.
#
# The path is the real one only if each card that it takes to have left is watched, and is not
# a head whose run has finished. If one is in doubt, or the most buried card has left, the
# dealt card covers nothing. That can only make the game easier.

from libc.stdint cimport uint64_t

from ..core.bits cimport bit, lowest
from ..core.cards cimport FLOOR
from .departures cimport Departures, Opening, expose, finished_heads, has_free_column
from ..core.position cimport Position
from ..core.tables cimport STOCK_ALLOW, STOCK_FORBID, Rules


cdef inline bint is_dealt_at_once(const Rules* r, const Position* p) noexcept nogil:
    """Whether one deal puts the whole stock on the first columns."""
    return p.heights.stock_size <= r.columns and r.stock_rule in (STOCK_ALLOW, STOCK_FORBID)


cdef inline int next_dealt(const Opening* o, const Departures* g) noexcept nogil:
    return o.position.stock[g.undealt - 1]


cdef inline uint64_t bases_to_be_dealt_on(const Opening* o, const Departures* g) noexcept nogil:
    """Their columns' most buried cards. Parking one gets its column out of the stock's way."""
    cdef uint64_t bases = 0
    cdef int column
    for column in range(g.undealt):
        if o.position.heights.size[column]:
            bases |= bit(o.position.cards[column][0])
    return bases


cdef inline uint64_t cards_to_cover(
    const Opening* o, const Departures* g, uint64_t* in_doubt
) noexcept nogil:
    """The cards of which the next one dealt covers one. FLOOR stands for nothing."""
    cdef int column = o.position.heights.stock_size - g.undealt
    if o.position.heights.size[column] == 0:
        return bit(FLOOR)
    cdef int card = o.position.cards[column][0]
    cdef uint64_t sure = o.watched & ~finished_heads(o, g), places = 0, rings = 0, cover, placed
    if g.left & bit(card):
        in_doubt[0] |= bit(card)
        return bit(FLOOR)
    while True:
        cover = bit(o.cards.cover[card]) if o.cards.present & ~o.cards.tops & bit(card) else 0
        placed = o.rules.takes[card] & g.left
        if cover & ~g.left:
            card = lowest(cover)
        elif (cover | placed) & ~sure:
            in_doubt[0] |= cover | placed
            return bit(FLOOR)
        elif placed:
            places |= bit(card)
            card = lowest(placed)
        else:
            break
    if o.rules.takes[card] & bit(next_dealt(o, g)):
        return bit(FLOOR)  # it lands in its place
    return bit(card) | (places if places and has_free_column(o, g, o.watched, &rings) else 0)


cdef inline Departures after_dealing(Opening* o, Departures g, int under) noexcept nogil:
    cdef int card = next_dealt(o, &g)
    g.undealt -= 1
    o.cards.under[card] = under
    expose(o.rules, &g, card)
    if under != FLOOR:
        g.on_cards |= bit(card)
        g.wanted &= ~o.rules.takes[under]
    return g
