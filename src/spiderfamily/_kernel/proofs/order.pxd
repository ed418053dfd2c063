# Trying only some orders of moves that commute (a stubborn set).
#
# It needs what the deadlock test needs, and also: no card outside the tableau, any face-up
# card may be lifted, cards build just as they complete, and each card has one successor and
# one predecessor at most. With three spades and three hearts:
#
#     a: 3S     b: AH 2S     c: 3H     d: AS 2H
#
# There are four moves: 2S onto 3S, 2H onto 3H, AS onto 2S, and AH onto 2H. Only the first is
# tried. 2S has to go there in any win, no other card wants 3S, and going now spoils no other
# move. So any win could as well start with it.
#
# AS onto 2S would not do alone. It takes 2H along to column b, and AH can then no longer
# move onto 2H, which lies above it. The two aces "clash". Since an exposed card has only one
# use, moves clash in just two ways: moving a pile onto a column stops that column's cards
# from moving onto the pile, and heads compete for empty columns.
#
# In general, start a set with a card that must move, and add cards until nothing changes:
#
# - for a card that can move now, the cards that it clashes with;
# - for one that cannot, cards of which one must leave before it can.
#
# Above, 2S gives a set of itself alone. AS brings in AH and 2S, and AH brings in 2H. The
# smallest set is used, and only its cards' moves are tried.
#
# Why that keeps a win: in any win, take the first move by a card of the set. It is legal
# now, or else another card of the set would have had to leave before it. The moves before it
# are by cards outside the set, which do not clash with it. So it can be played first, in a
# win that is no longer.
#
# Where other cards than heads may fill a column, this holds only while none is empty.
# The set then includes every most buried card, so none empties before its first move.

from libc.stdint cimport uint64_t

from ..core.bits cimport bit, count_bits, lowest
from .card_map cimport CardMap
from ..core.position cimport Position, top_card
from ..core.tables cimport Rules


cdef inline uint64_t before_finishing(const Rules* r, const CardMap* s, int head) noexcept nogil:
    """A card that must leave before the head's run can."""
    cdef int card = head
    while r.takes[card]:
        card = lowest(r.takes[card])
        if not s.placed & bit(card):
            return bit(card) & s.present
    return 0 if s.tops & bit(card) else bit(s.cover[card])


cdef inline uint64_t depends_on(
    const Rules* r, const Position* p, const CardMap* s, int card
) noexcept nogil:
    cdef int target, base
    if not s.face_up & bit(card):
        return bit(s.cover[card])
    if r.heads & bit(card):
        if s.bases & bit(card) or not r.fill & bit(card):
            return before_finishing(r, s, card)
        if s.has_empty:
            return before_finishing(r, s, card) | r.fill & s.present & ~s.bases
        return before_finishing(r, s, card) | s.bases
    if s.placed & bit(card) or not r.build[card] & s.present:
        return 0
    target = lowest(r.build[card])
    if not s.tops & bit(target):
        return bit(s.cover[target])
    if s.above[card] & bit(target):
        return s.above[card]
    base = p.cards[s.column[target]][0]
    return (s.above[base] | bit(base)) & ~r.heads


cdef inline uint64_t worth_parking(
    const Rules* r, const Position* p, const CardMap* s
) noexcept nogil:
    """The cards whose move to an empty column cannot wait.

    Parking a card does three things: it turns up the card under it, exposes that card
    for its predecessor or for its run to finish, or cuts a pile so that a card below
    can move onto its top. Any other move is as legal with the card left where it is,
    and the column stays free meanwhile. So in a win, parking can be put off until one
    of those follows, or left out.
    """
    cdef uint64_t worth = 0, seeker
    cdef int column, place, under
    for column in range(r.columns):
        if p.heights.size[column] == 0:
            continue
        seeker = r.takes[top_card(p, column)] & s.face_up & s.pile[column]
        if seeker:
            worth |= s.above[lowest(seeker)]
        for place in range(max(1, p.heights.hidden[column]), p.heights.size[column]):
            under = p.cards[column][place - 1]
            if not s.face_up & bit(under) or not r.takes[under] or (
                r.takes[under] & s.face_up & ~bit(s.cover[under])
            ):
                worth |= bit(s.cover[under])
    return worth


cdef inline void choose_cards(
    const Rules* r, const Position* p, const CardMap* s, uint64_t* to_build, uint64_t* to_park
) noexcept nogil:
    """Narrow down which cards to try on other cards, and which in an empty column.

    Each way keeps a shortest win by itself, so the narrowest is taken, but never two.
    """
    cdef bint parks = r.fill & ~r.heads != 0
    cdef uint64_t movable = 0, todo = s.tops, seeds, closed, parkable = 0
    cdef int card, count
    while todo:
        card = lowest(todo)
        todo &= todo - 1
        closed = r.takes[card] & s.face_up
        if closed and s.column[lowest(closed)] != s.column[card]:
            movable |= closed
    if s.has_empty:
        parkable = r.fill & s.face_up & ~s.bases
        to_park[0] = worth_parking(r, p, s)
        if parks:
            return
    cdef int fewest = count_bits(movable | parkable & to_park[0])
    seeds = movable
    while seeds and fewest > 1:
        todo = bit(lowest(seeds)) | (s.bases if parks else 0)
        seeds &= seeds - 1
        closed = 0
        while todo:
            card = lowest(todo)
            closed |= bit(card)
            todo = (todo | depends_on(r, p, s, card)) & ~closed
        count = count_bits(closed & (movable | parkable))
        if count < fewest:
            to_build[0] = to_park[0] = closed
            fewest = count
