# An easier game for targets.pxd, where it does not matter which of its targets a card lies on.
#
# It needs a deck without twins, won at homes that rise in suit, and
# all other cards in the tableau. Cards that have the same targets are "rivals". Kings, whose
# only targets are empty columns, are rivals too.
#
# Each card takes two steps at most. It "leaves" where it lay, once it is face up, and it goes
# home, once it is exposed and the card before it is there. One that lies built has left
# already. Between its steps a card holds a target, and carries the cards that have not left
# it. A step is blocked if it would break one of two rules, which real play always keeps:
#
# - Rivals hold no more targets than are exposed and not at home.
# - A card that holds a target has a way down to the floor. In `a: <AC> 5H 6S`, 5H has none,
#   since it carries 6S. Nor has it one by 6C, if 6C is carried by a 5D that needs a black six.
#
# If homes give cards back, a card at home is still a target, with a way down, once one of its
# own targets has been exposed. One that was there from the start waits for those on it, too.
# But it counts only while there is room for it, and for those on it at home, to come back.
#
# No other step is blocked by a card that has left, unless it holds a target that is needed
# or carries one off, or by a card at home, unless it was needed as a target. Those are the
# "culprits" of a blocked step. Were all of them done in a real game, it would be blocked there.

from libc.stdint cimport uint64_t

from ..core.bits cimport bit, count_bits, lowest
from .card_map cimport CardMap
from ..core.cards cimport ACES, FLOOR
from ..core.tables cimport Rules

cdef enum:
    LEAVE = 0
    GO_HOME = 1
    LONGEST_RETURN = 5  # cards from home on one another; the next is taken to have room

cdef struct Steps:
    uint64_t cards[2]  # by LEAVE and GO_HOME

cdef struct Homecoming:
    Steps done  # going home counts as leaving too
    uint64_t exposed  # the card that lay on them has left
    uint64_t wanted  # one of their targets has been exposed
    bint has_floor  # and so has the floor of a column


cdef inline void expose(const Rules* r, Homecoming* g, int card) noexcept nogil:
    if card == FLOOR:
        g.wanted |= r.fill
        g.has_floor = True
    else:
        g.exposed |= bit(card)
        g.wanted |= r.takes[card]


cdef inline void bring_back(const Rules* r, const CardMap* s, Homecoming* g) noexcept nogil:
    """Expose the cards that were at home from the start, and could come back by now."""
    cdef uint64_t at_home = r.deck & ~s.present, todo = 1
    while todo and r.side[r.first_home].gives:
        todo = at_home & g.wanted & ~g.exposed & ~((at_home & ~g.exposed & ~ACES) >> 1)
        if todo:
            expose(r, g, lowest(todo))


cdef inline uint64_t gone_for_good(const Rules* r, const Homecoming* g, uint64_t home) noexcept nogil:
    return home & ~g.wanted if r.side[r.first_home].gives else home


cdef inline void do_step(
    const Rules* r, const CardMap* s, Homecoming* g, int step, int card
) noexcept nogil:
    g.done.cards[LEAVE] |= bit(card)
    g.done.cards[step] |= bit(card)
    expose(r, g, s.under[card])
    bring_back(r, s, g)


cdef inline uint64_t lying_built(const Rules* r, const CardMap* s) noexcept nogil:
    """The cards that lie face up where they could have been moved to."""
    cdef uint64_t todo = s.face_up & ~s.bases, built = s.face_up & s.bases & r.fill
    cdef int card
    while todo:
        card = lowest(todo)
        todo &= todo - 1
        built |= ((r.build[card] & s.face_up) >> s.under[card] & 1) << card
    return built


cdef inline Homecoming begin_homecoming(const Rules* r, const CardMap* s) noexcept nogil:
    cdef Homecoming g
    cdef uint64_t todo = s.tops
    g.done.cards[LEAVE] = g.done.cards[GO_HOME] = r.deck & ~s.present
    g.exposed, g.wanted, g.has_floor = 0, 0, False
    if s.has_empty:
        expose(r, &g, FLOOR)
    while todo:
        expose(r, &g, lowest(todo))
        todo &= todo - 1
    todo = lying_built(r, s)
    while todo:
        if r.rivals[lowest(todo)]:
            do_step(r, s, &g, LEAVE, lowest(todo))
        todo &= todo - 1
    bring_back(r, s, &g)
    return g


cdef inline uint64_t next_in_line(const CardMap* s, const Homecoming* g, int step) noexcept nogil:
    """The cards that can take a step, unless it is blocked."""
    if step == GO_HOME:
        return g.exposed & (g.done.cards[GO_HOME] << 1 | ACES) & ~g.done.cards[GO_HOME]
    return (s.face_up | g.exposed) & g.wanted & ~g.done.cards[LEAVE]


cdef inline int spare_targets(
    const Rules* r, const CardMap* s, const Homecoming* g, int card, uint64_t holders,
    uint64_t targets, Steps* culprits, int depth
) noexcept nogil:
    """How many more of the card's rivals could hold a target. Below 0, they are too many."""
    cdef uint64_t at_home = r.build[card] & targets & g.done.cards[GO_HOME], alike
    cdef int spare = count_bits(r.build[card] & targets) - count_bits(r.rivals[card] & holders)
    cdef int room
    if not r.build[card]:
        spare += r.columns - count_bits(s.bases & ~g.done.cards[LEAVE])
    culprits.cards[LEAVE] |= r.rivals[card] & holders
    culprits.cards[GO_HOME] |= r.build[card]
    cdef uint64_t todo = at_home if depth < LONGEST_RETURN else 0, above
    while todo:  # those on it at home must come back first
        above = (todo & ~(todo - 1)) << 1 & ~ACES & r.deck & g.done.cards[GO_HOME]
        while above and r.rivals[lowest(above)]:
            culprits.cards[GO_HOME] |= above
            room = spare_targets(r, s, g, lowest(above), holders, targets, culprits, LONGEST_RETURN)
            if room <= 0:
                at_home, spare = at_home ^ bit(lowest(todo)), spare - 1
                break
            above = above << 1 & ~ACES & r.deck & g.done.cards[GO_HOME]
        todo &= todo - 1
    while at_home and depth < LONGEST_RETURN:
        alike = at_home & r.rivals[lowest(at_home)]
        if not alike:
            break
        room = spare_targets(r, s, g, lowest(alike), holders, targets, culprits, depth + 1)
        spare -= max(count_bits(alike) - max(room, 0), 0)
        at_home ^= alike
    return spare


cdef inline bint has_no_way_down(
    const Rules* r, const CardMap* s, const Homecoming* g, int card, uint64_t holders,
    uint64_t targets, Steps* culprits
) noexcept nogil:
    """Follow the card's targets to the holders that carry them, and so on."""
    cdef uint64_t on_floor = r.fill if g.has_floor else 0, todo = 0
    culprits.cards[LEAVE] = culprits.cards[GO_HOME] = 0
    while not on_floor & bit(card):
        todo |= r.build[card] & targets & ~culprits.cards[GO_HOME]
        culprits.cards[LEAVE] |= bit(card)
        culprits.cards[GO_HOME] |= r.build[card]
        if not todo:
            return True
        card = lowest(todo)
        todo &= todo - 1
        if r.side[r.first_home].gives and g.wanted & bit(card) & (
            g.done.cards[GO_HOME] << 1 | ACES
        ):
            return False  # it is at home, or could have gone there and come back
        if not holders & s.pile[s.column[card]] & ~s.above[card]:
            return False
        while not holders & bit(card):
            card = s.under[card]
    return False


cdef inline bint is_blocked(
    const Rules* r, const CardMap* s, const Homecoming* g, int step, int card, Steps* culprits
) noexcept nogil:
    """If so, leave its culprits in `culprits`."""
    cdef uint64_t holders = g.done.cards[LEAVE] & ~g.done.cards[GO_HOME]
    cdef uint64_t targets = g.exposed & ~gone_for_good(r, g, g.done.cards[GO_HOME])
    cdef uint64_t todo = bit(card)  # the cards that may be left without a target
    if step == LEAVE:
        holders |= todo
    else:
        targets &= ~(2 * todo - bit(card // 13 * 13))  # all up to the card are at home now
        todo = r.takes[card] & holders
        while r.side[r.first_home].gives and card % 13:
            card -= 1
            todo |= r.takes[card] & holders
    while todo:
        card = lowest(todo)
        todo &= todo - 1
        culprits.cards[LEAVE] = culprits.cards[GO_HOME] = 0
        if spare_targets(r, s, g, card, holders, targets, culprits, 0) < 0 or has_no_way_down(
            r, s, g, card, holders, targets, culprits
        ):
            culprits.cards[LEAVE] &= g.done.cards[LEAVE]
            culprits.cards[GO_HOME] &= g.done.cards[GO_HOME]
            return True
    return False
