# A much easier Canfield, in which the whole talon is at hand.
#
# With every card at hand, none need be played before it is needed. So a play is that of a card
# from the reserve or a column, after the cards from the hand that lead up to it:
#
#     reserve: 9C 4H     a: 7S     b: KD     hand: 6D 5C QS
#
# Here 4H goes on 7S, by way of 6D and 5C. QS stays in the hand, since nothing would go on it.
# Take any real win, and count a card from the talon as still in the hand until another card goes
# above it at home, or until it lies between two others in a column. What is left are such plays.
#
# Like cards trade places for nothing, as in canfield_trades.pxd, and so do those that started
# in the talon, wherever they are. Only the number of each kind in the hand then counts.
#
# Many losses hang on which of two like cards is buried. So the cards that did not start in the
# talon may be "named", and then do not trade. That proves nothing for a search in which they do.

from libc.stdint cimport uint8_t, uint64_t

from ..core.bits cimport bit, count_bits, lowest, scramble
from ..core.cards cimport EVERY_CARD, FACES
from ..core.random_keys cimport Key
from ..core.tables cimport Rules
from .canfield_table cimport MOST_COLUMNS, RESERVE, Stacks, Tableau, base_of, top_of, with_column
from .canfield_trades cimport in_columns, suits_trades


cdef struct Run:  # all zero for an empty column
    uint64_t named  # those of its cards
    uint8_t top  # any card of the right kind
    uint8_t base
    uint8_t length


cdef struct Sketch:
    uint64_t away  # from home
    uint64_t hand
    int reserved
    Run columns[MOST_COLUMNS]  # only as far as the game's columns go


cdef struct Sketcher:  # what play does not change, and room for the next positions
    const Stacks* stacks
    uint64_t talon  # the cards that started there
    uint64_t named  # none if part of a run may move
    uint64_t kind[FACES]
    uint8_t under[FACES]  # a card of the kind that each goes on
    uint8_t over[FACES]  # and that goes on it, or FACES
    uint64_t in_reserve[FACES + 1]  # by its size
    int count
    Sketch afters[FACES * (4 * MOST_COLUMNS + 1)]  # a card has up to four ways onto a column


cdef inline bint begin_sketcher(
    Sketcher* k, const Stacks* s, const Tableau* t, bint may_name
) noexcept nogil:
    """False unless one kind goes on each card, and the reserve keeps the columns filled."""
    cdef const Rules* r = s.rules
    cdef uint64_t taken
    cdef int i
    k.stacks, k.in_reserve[0] = s, 0
    for i in range(<int>t.reserved):
        k.in_reserve[i + 1] = k.in_reserve[i] | bit(s.reserve[i])
    k.talon = t.away & ~k.in_reserve[t.reserved] & ~in_columns(r, t)
    k.named = t.away & ~k.talon if may_name and r.lift_whole else 0
    for i in range(FACES):
        k.kind[i] = s.like[i] | bit(i)
    for i in range(FACES):
        taken = r.takes[i] & r.deck
        k.under[i], k.over[i] = lowest(r.build[i] & r.deck or 1), lowest(taken | bit(FACES))
        if taken and taken & ~k.kind[k.over[i]]:
            return False
    for i in range(r.columns):
        if t.reserved and not (t.columns[i] and r.reserve_fills):
            return False
    return suits_trades(s)


cdef inline Sketch sketch_of(const Sketcher* k, const Tableau* t) noexcept nogil:
    """Cards at the ends of a column go back to the hand, if they must have come from the talon."""
    cdef const Rules* r = k.stacks.rules
    cdef uint64_t column, others, placed = in_columns(r, t)
    cdef Sketch s
    cdef Run run
    cdef int i
    s.away, s.hand, s.reserved = t.away, t.away & k.talon & ~placed, t.reserved
    for i in range(r.columns):
        column = t.columns[i]
        run = Run(
            column & k.named, top_of(column), base_of(column), count_bits(column & EVERY_CARD)
        )
        others = run.named | placed & ~k.talon & ~k.named
        while run.length and not k.kind[run.top] & others:
            s.hand |= bit(lowest(k.kind[run.top] & placed & ~s.hand))
            run.top, run.length = k.under[run.top], run.length - 1
        while run.length and not k.kind[run.base] & others:
            s.hand |= bit(lowest(k.kind[run.base] & placed & ~s.hand))
            run.base, run.length = k.over[run.base], run.length - 1
        s.columns[i] = run if run.length else Run(0, 0, 0, 0)
    return s


cdef inline int cards_over_aces(const Rules* r, const Sketch* s) noexcept nogil:
    """With none, and no reserve, the lowest card is always free to go home: the game is won."""
    cdef int i, count = 0
    for i in range(r.columns):
        if s.columns[i].length:
            count += max(0, s.columns[i].length - 1 - s.columns[i].base % 13)
    return count


cdef inline Key sketch_key(const Rules* r, const Sketch* s) noexcept nogil:
    """The hand follows from the rest."""
    cdef uint64_t cards = s.away | <uint64_t>s.reserved << 56
    cdef Key key = Key(scramble(cards), scramble(~cards))
    cdef const Run* run
    cdef int i
    for i in range(r.columns):
        run = &s.columns[i]
        key = with_column(key, run.named << 12 | r.kind[run.top] << 6 | run.length)
    return key


cdef inline bint take_from_hand(Sketch* s, uint64_t kind) noexcept nogil:
    if not s.hand & kind:
        return False
    s.hand ^= bit(lowest(s.hand & kind))
    return True


cdef inline Run next_in_reserve(const Sketcher* k, const Sketch* s) noexcept nogil:
    cdef int card = k.stacks.reserve[s.reserved - 1]
    return Run(bit(card) & k.named, card, card, 1)


cdef inline void add_after(Sketcher* k, Sketch* s, int source, Run lifted) noexcept nogil:
    """Finish a play in the next of `afters`, by taking its cards from where they were."""
    cdef Run* run = s.columns + source
    k.count += 1
    if source == RESERVE:
        s.reserved -= 1
    elif lifted.length < run.length:
        run.named, run.length = run.named ^ lifted.named, run.length - lifted.length
        run.top = k.under[lifted.base]
    elif s.reserved:
        run[0] = next_in_reserve(k, s)
        s.reserved -= 1
    else:
        run[0] = Run(0, 0, 0, 0)


cdef inline void play_home(
    Sketcher* k, const Sketch* before, int source, Run lifted, int card
) noexcept nogil:
    cdef uint64_t lower = before.away & (bit(card) - bit(card // 13 * 13))
    cdef Sketch* s = &k.afters[k.count]
    if lower & ~k.talon:
        return
    s[0] = before[0]
    s.away ^= lower | bit(card)
    while lower:
        if not take_from_hand(s, k.kind[lowest(lower)]):
            return
        lower &= lower - 1
    add_after(k, s, source, lifted)


cdef inline void play_on_columns(
    Sketcher* k, const Sketch* before, int source, Run lifted
) noexcept nogil:
    cdef const Rules* r = k.stacks.rules
    cdef Sketch* s
    cdef Run onto
    cdef uint64_t hand, wanted
    cdef int target
    for target in range(r.columns):
        onto, hand = before.columns[target], before.hand
        while target != source:
            wanted = r.takes[onto.top] & r.deck
            if not onto.length or wanted & bit(lifted.base):
                s = &k.afters[k.count]
                s[0] = before[0]
                s.hand, s.columns[target] = hand, Run(
                    onto.named | lifted.named, lifted.top,
                    onto.base if onto.length else lifted.base, onto.length + lifted.length
                )
                add_after(k, s, source, lifted)
            if not (onto.length and hand & wanted):
                break
            hand ^= bit(lowest(hand & wanted))
            onto.top, onto.length = lowest(wanted), onto.length + 1


cdef inline int count_like_top(const Sketcher* k, const Run* run) noexcept nogil:
    cdef int _, count = 0, card = run.top
    for _ in range(run.length):
        count, card = count + (k.kind[run.top] >> card & 1), k.under[card]
    return count


cdef inline void play_top(Sketcher* k, const Sketch* s, int source) noexcept nogil:
    """Where the column has several of the top card's kind, it may be any of them."""
    cdef const Run* run = &s.columns[source]
    cdef uint64_t kind = k.kind[run.top], todo = run.named & kind
    cdef Run lifted = Run(0, run.top, run.top, 1)
    cdef bint may_lack_name = not todo or (
        run.length > k.stacks.rules.ranks and count_bits(todo) < count_like_top(k, run)
    )
    while todo:
        lifted.named = bit(lowest(todo))
        play_home(k, s, source, lifted, lowest(todo))
        play_on_columns(k, s, source, lifted)
        todo &= todo - 1
    if not may_lack_name:
        return
    lifted.named, todo = 0, kind & s.away & ~k.in_reserve[s.reserved] & ~k.named
    if count_bits(todo & k.talon) == count_bits(kind & s.hand):
        todo &= ~k.talon
    while todo:
        play_home(k, s, source, lifted, lowest(todo))
        todo &= todo - 1
    play_on_columns(k, s, source, lifted)


cdef inline void list_sketches(Sketcher* k, const Sketch* s) noexcept nogil:
    """Fill in `afters`."""
    cdef const Rules* r = k.stacks.rules
    cdef Run lifted
    cdef int source
    k.count = 0
    if s.reserved:
        lifted = next_in_reserve(k, s)
        play_home(k, s, RESERVE, lifted, lifted.top)
        play_on_columns(k, s, RESERVE, lifted)
    for source in range(r.columns):
        lifted = s.columns[source]
        if lifted.length:
            play_top(k, s, source)
        while lifted.length > 1:
            play_on_columns(k, s, source, lifted)
            lifted.base = k.over[lifted.base]
            lifted.length = 0 if r.lift_whole else lifted.length - 1
