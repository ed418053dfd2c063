# Finding a card whose every target stays buried, in a game where only kings fill a column.
#
# Unlike deadlock.pxd, it allows twins. It needs runs that go down from a king and could be
# built, no cells or homes, and that two cards which share one target share them all.
#
# A card is "loose" unless it lies on a face-up card that it could be built on. Every loose card
# has to leave its place, except a king that starts a column. The test plays an easier game in
# which a card that has been exposed can be built on for ever, as can any outside the columns:
#
# - A loose card leaves once one of its targets is exposed, and it can be lifted. That exposes
#   the card under it. A king needs an empty column, or nothing if finished runs leave.
# - Other cards never move. One could only go to a target like the one that it would expose.
#
# With two packs of spades from the ace to the three:
#
#     a: <3S> 2S     b: 3S 2S     c: AS AS
#
# The 2S in column a must leave for 3S to turn up. The other 3S is taken, by a card that
# has nowhere else to go. A search that has made such a choice between twins can otherwise
# spend all its time on the rest of the game.

from libc.stdint cimport int16_t, uint64_t

from ..core.bits cimport bit
from ..core.cards cimport MAX_CARDS
from ..core.position cimport Position, is_covered, top_card
from ..core.tables cimport Rules

cdef struct LooseCard:
    uint64_t card  # as a mask, and 0 once it has left
    uint64_t frees  # the cards that may then go where it lay
    int16_t waits_for  # the loose card that keeps it from being lifted, or -1


cdef inline uint64_t wanted_now(const Rules* r, const Position* p) noexcept nogil:
    cdef uint64_t wanted = 0 if r.runs_stay else r.heads
    cdef int pile, place
    for pile in range(r.columns):
        wanted |= r.takes[top_card(p, pile)] if p.heights.size[pile] else r.fill
    for pile in range(r.columns, r.piles):
        for place in range(p.heights.size[pile]):
            wanted |= r.takes[p.cards[pile][place]]
    for place in range(p.heights.stock_size):
        wanted |= r.takes[p.stock[place]]
    return wanted


cdef inline int list_loose(const Rules* r, const Position* p, LooseCard* loose) noexcept nogil:
    """Each column's loose cards are listed from the top. Return how many there are."""
    cdef int column, place, card, under, waits_for, count = 0
    cdef bint hides
    for column in range(r.columns):
        waits_for = -1
        for place in range(p.heights.size[column] - 1, 0, -1):
            card, under = p.cards[column][place], p.cards[column][place - 1]
            hides = place <= p.heights.hidden[column] and not is_covered(p, column, place - 1)
            if hides or not r.build[card] & bit(under):
                loose[count] = LooseCard(bit(card), r.takes[under], waits_for)
                if hides or not r.lifts_freely:
                    waits_for = count
                count += 1
        if p.heights.size[column] and not r.heads & bit(p.cards[column][0]):
            loose[count] = LooseCard(bit(p.cards[column][0]), r.fill, waits_for)
            count += 1
    return count


cdef inline bint has_buried_targets(const Rules* r, const Position* p) noexcept nogil:
    cdef LooseCard loose[MAX_CARDS]
    cdef int i, count = list_loose(r, p, loose), staying = count
    cdef uint64_t wanted = wanted_now(r, p), before = ~wanted
    while staying and wanted != before:
        before = wanted
        for i in range(count):
            if loose[i].card & wanted and not (
                loose[i].waits_for >= 0 and loose[loose[i].waits_for].card
            ):
                loose[i].card, wanted = 0, wanted | loose[i].frees
                staying -= 1
    return staying > 0
