# A much easier Canfield, in which the whole talon is at hand and the aim is to empty the reserve.
#
# With every card at hand, none need be played before it is needed. So a play is that of a card
# from the reserve or a column, after the cards from the hand that lead up to it:
#
#     reserve: 9C 4H     a: 7S     b: KD     hand: 6D 5C QS
#
# Here 4H goes on 7S, by way of 6D and 5C. QS stays in the hand, since nothing would go on it.
# Take any real win, and put off each play from the talon until a card that is not from the talon
# goes above it, at home or in a column. What is left are such plays, and they empty the reserve.
#
# Like cards trade places for nothing, as in canfield_trades.pxd, and so do those that started
# in the talon, wherever they are. Only the number of each kind in the hand then counts.

from libc.stdint cimport uint8_t, uint64_t

from ..core.bits cimport bit, count_bits, lowest, scramble
from ..core.cards cimport EVERY_CARD, FACES
from ..core.random_keys cimport Key
from ..core.tables cimport Rules
from .canfield_table cimport MOST_COLUMNS, RESERVE, Stacks, Tableau, top_of, with_column
from .canfield_trades cimport in_columns, like_cards, suits_trades


cdef struct Sketch:
    uint64_t away  # from home
    uint64_t hand
    uint8_t tops[MOST_COLUMNS]  # any card of the right kind
    uint8_t lengths[MOST_COLUMNS]
    int reserved


cdef struct Sketcher:  # what play does not change, and room for the next positions
    const Stacks* stacks
    uint64_t talon  # the cards that started there
    uint64_t kind[FACES]
    uint64_t in_reserve[FACES + 1]  # by its size
    int count
    Sketch afters[FACES * (4 * MOST_COLUMNS + 1)]  # a card has up to four ways onto a column


cdef inline bint begin_sketcher(Sketcher* k, const Stacks* s, const Tableau* t) noexcept nogil:
    """False unless one kind goes on each card, and the reserve keeps the columns filled."""
    cdef const Rules* r = s.rules
    cdef int i
    k.stacks, k.in_reserve[0] = s, 0
    for i in range(<int>t.reserved):
        k.in_reserve[i + 1] = k.in_reserve[i] | bit(s.reserve[i])
    k.talon = t.away & ~k.in_reserve[t.reserved] & ~in_columns(r, t)
    for i in range(FACES):
        k.kind[i] = like_cards(r, i) | bit(i)
    for i in range(FACES):
        if r.takes[i] & r.deck and r.takes[i] & r.deck & ~k.kind[lowest(r.takes[i] & r.deck)]:
            return False
    for i in range(r.columns):
        if not t.columns[i]:
            return False
    return r.reserve_fills and suits_trades(r)


cdef inline int kind_under(const Rules* r, int card) noexcept nogil:
    return lowest(r.build[card] & r.deck)


cdef inline Sketch sketch_of(const Sketcher* k, const Tableau* t) noexcept nogil:
    """A top card goes back to the hand, if all of its kind in the columns came from the talon."""
    cdef const Rules* r = k.stacks.rules
    cdef uint64_t placed = in_columns(r, t)
    cdef Sketch s
    cdef int i, top, length
    s.away, s.hand, s.reserved = t.away, t.away & k.talon & ~placed, t.reserved
    for i in range(r.columns):
        top, length = top_of(t.columns[i]), count_bits(t.columns[i] & EVERY_CARD)
        while length > 1 and not k.kind[top] & placed & ~k.talon:
            s.hand |= bit(lowest(k.kind[top] & placed & ~s.hand))
            top, length = kind_under(r, top), length - 1
        s.tops[i], s.lengths[i] = top, length
    return s


cdef inline Key sketch_key(const Rules* r, const Sketch* s) noexcept nogil:
    """The hand follows from the rest."""
    cdef uint64_t cards = s.away | <uint64_t>s.reserved << 56
    cdef Key key = Key(scramble(cards), scramble(~cards))
    cdef int i
    for i in range(r.columns):
        key = with_column(key, r.kind[s.tops[i]] << 8 | s.lengths[i])
    return key


cdef inline bint take_from_hand(Sketch* s, uint64_t kind) noexcept nogil:
    if not s.hand & kind:
        return False
    s.hand ^= bit(lowest(s.hand & kind))
    return True


cdef inline void add_after(Sketcher* k, Sketch s, int source, int count) noexcept nogil:
    """Finish a play, by taking its cards from where they were."""
    cdef int _
    if source == RESERVE:
        s.reserved -= 1
    elif count == s.lengths[source]:
        s.reserved -= 1
        s.tops[source], s.lengths[source] = k.stacks.reserve[s.reserved], 1
    else:
        s.lengths[source] -= count
        for _ in range(count):
            s.tops[source] = kind_under(k.stacks.rules, s.tops[source])
    k.afters[k.count] = s
    k.count += 1


cdef inline void play_home(Sketcher* k, Sketch s, int source, int card) noexcept nogil:
    cdef uint64_t lower = s.away & (bit(card) - bit(card // 13 * 13))
    if lower & ~k.talon:
        return
    s.away ^= lower | bit(card)
    while lower:
        if not take_from_hand(&s, k.kind[lowest(lower)]):
            return
        lower &= lower - 1
    add_after(k, s, source, 1)


cdef inline void play_on_columns(
    Sketcher* k, const Sketch* before, int source, int count, int card, int top
) noexcept nogil:
    """`card` is the most buried of the cards that move, and `top` the last."""
    cdef const Rules* r = k.stacks.rules
    cdef Sketch s, after
    cdef uint64_t wanted
    cdef int target
    for target in range(r.columns):
        s = before[0]
        while target != source:
            wanted = r.takes[s.tops[target]] & r.deck
            if wanted & bit(card):
                after = s
                after.tops[target], after.lengths[target] = top, s.lengths[target] + count
                add_after(k, after, source, count)
            if not take_from_hand(&s, wanted):
                break
            s.tops[target], s.lengths[target] = lowest(wanted), s.lengths[target] + 1


cdef inline void list_sketches(Sketcher* k, const Sketch* s) noexcept nogil:
    """Fill in `afters`. The reserve is not empty."""
    cdef const Rules* r = k.stacks.rules
    cdef int source, count, card = k.stacks.reserve[s.reserved - 1]
    cdef uint64_t placed
    k.count = 0
    play_home(k, s[0], RESERVE, card)
    play_on_columns(k, s, RESERVE, 1, card, card)
    for source in range(r.columns):
        card = s.tops[source]
        placed = k.kind[card] & s.away & ~k.in_reserve[s.reserved]
        if count_bits(placed & k.talon) == count_bits(k.kind[card] & s.hand):
            placed &= ~k.talon
        while placed:
            play_home(k, s[0], source, lowest(placed))
            placed &= placed - 1
        for count in range(1, s.lengths[source] + 1):
            card = kind_under(r, card) if count > 1 else card
            if count in (1, s.lengths[source]) or not r.lift_whole:
                play_on_columns(k, s, source, count, card, s.tops[source])
