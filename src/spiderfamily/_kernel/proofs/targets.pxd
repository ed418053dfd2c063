# Proving a position lost because its cards cannot get home even in an easier game.
#
# homecoming.pxd has that game's rules. With four ranks, built in alternate colours:
#
#     a: <AS> <3C> 2H    b: <2C> <AH> <4H> <4D> <3H> <3D> 2D    c: <AD> <2S> <AC> <4C> <4S> 3S
#
# Do all that can be done, in any order. Say 2D leaves for 3S, which turns up 3D, and there it
# ends. But 2H was kept from leaving only by 2D. So start again, with 2D waiting until 2H has
# left. Now 2H turns up 3C, which frees a target for 2D as well, and there it ends again. This
# time nothing was kept back by anything else, so the position is lost.
#
# In general, take a real win, and its first step that has not been done here. All its earlier
# steps have, so it is next in line. If all the waits agree with the win, it is not waiting
# either. So it is blocked, by a culprit that the win does later or never. Each such "conflict"
# is tried, with the culprit waiting for the step, and one of them agrees with the win. Once
# one has been tried in vain, the step waits for the culprit instead. So if no tries bring
# every card home, there is no win.
#
# Most conflicts have no bearing on the outcome. The argument holds whatever has been done
# here, so blocked steps are first done regardless, as long as some card still fails to get
# home. Only the conflicts that remain are tried.

from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memset

from ..core.bits cimport bit, lowest
from .card_map cimport CardMap
from ..core.cards cimport FACES
from .homecoming cimport (
    GO_HOME, LEAVE, Homecoming, Steps, begin_homecoming, do_step, is_blocked, next_in_line
)
from ..core.tables cimport Rules

cdef enum:
    MOST_CONFLICTS = 64  # in one try; with more, nothing is proved
    MOST_WAITS = 48  # likewise; each takes half a kilobyte of the stack
    EFFORT_OF_A_TRY = 40  # in moves tried

cdef struct Step:
    uint8_t kind  # LEAVE or GO_HOME
    uint8_t card

cdef struct Conflict:
    Step blocked
    Step culprit

cdef struct TargetTest:
    const Rules* rules
    const CardMap* cards
    Homecoming start
    int tries  # that are left; after that, nothing is proved
    Steps waits_for[2][FACES]


cdef inline bint is_waiting(
    const TargetTest* t, const Homecoming* g, int step, int card
) noexcept nogil:
    cdef const Steps* waits = &t.waits_for[step][card]
    return (
        waits.cards[LEAVE] & ~g.done.cards[LEAVE] or waits.cards[GO_HOME] & ~g.done.cards[GO_HOME]
    )


cdef inline bint do_steps(const TargetTest* t, Homecoming* g, int step) noexcept nogil:
    """Do one step for each card that can, and return whether there was any."""
    cdef uint64_t todo = next_in_line(t.cards, g, step), before = g.done.cards[step]
    cdef Steps culprits
    cdef int card
    while todo:
        card = lowest(todo)
        todo &= todo - 1
        if is_waiting(t, g, step, card) or is_blocked(t.rules, t.cards, g, step, card, &culprits):
            continue
        do_step(t.rules, t.cards, g, step, card)
    return g.done.cards[step] != before


cdef inline bint all_go_home(const TargetTest* t, Homecoming* g) noexcept nogil:
    """Do all that can be done."""
    while do_steps(t, g, LEAVE) or do_steps(t, g, GO_HOME):
        pass
    return not t.cards.present & ~g.done.cards[GO_HOME]


cdef inline bint has_conflicts(
    const TargetTest* t, const Homecoming* g, int step, int card, Steps* culprits
) noexcept nogil:
    """Whether a step that is next in line has culprits that could yet wait for it."""
    cdef int kind
    if is_waiting(t, g, step, card) or not is_blocked(t.rules, t.cards, g, step, card, culprits):
        return False
    for kind in range(2):
        culprits.cards[kind] &= ~t.start.done.cards[kind] & ~t.waits_for[step][card].cards[kind]
    return culprits.cards[LEAVE] or culprits.cards[GO_HOME]


cdef inline void do_regardless(const TargetTest* t, Homecoming* g) noexcept nogil:
    """Do the blocked steps that would not bring every card home."""
    cdef Steps tried, culprits
    cdef Homecoming after
    cdef uint64_t todo
    cdef int step, card
    cdef bint again = True
    tried.cards[LEAVE] = tried.cards[GO_HOME] = 0
    while again:
        again = False
        for step in range(2):
            todo = next_in_line(t.cards, g, step) & ~tried.cards[step]
            while todo:
                card = lowest(todo)
                if has_conflicts(t, g, step, card, &culprits):
                    tried.cards[step] |= bit(card)
                    after = g[0]
                    do_step(t.rules, t.cards, &after, step, card)
                    if not all_go_home(t, &after):
                        g[0], again = after, True
                todo &= (todo - 1) & ~g.done.cards[step]


cdef inline int list_conflicts(
    const TargetTest* t, const Homecoming* g, Conflict* conflicts
) noexcept nogil:
    """Return how many there are, or -1 if there are too many."""
    cdef Steps culprits
    cdef uint64_t todo
    cdef int step, card, kind, count = 0
    for step in range(2):
        todo = next_in_line(t.cards, g, step)
        while todo:
            card = lowest(todo)
            todo &= todo - 1
            for kind in range(2 if has_conflicts(t, g, step, card, &culprits) else 0):
                while culprits.cards[kind]:
                    if count == MOST_CONFLICTS:
                        return -1
                    conflicts[count].blocked = Step(step, card)
                    conflicts[count].culprit = Step(kind, lowest(culprits.cards[kind]))
                    culprits.cards[kind] &= culprits.cards[kind] - 1
                    count += 1
    return count


cdef inline void toggle_wait(TargetTest* t, Step later, Step earlier) noexcept nogil:
    t.waits_for[later.kind][later.card].cards[earlier.kind] ^= bit(earlier.card)


cdef inline bint can_get_home(TargetTest* t, int waits) noexcept nogil:
    cdef Homecoming g = t.start
    cdef Conflict conflicts[MOST_CONFLICTS]
    t.tries -= 1
    if all_go_home(t, &g) or t.tries < 0 or waits == MOST_WAITS:
        return True
    do_regardless(t, &g)
    cdef int i, count = list_conflicts(t, &g, conflicts)
    for i in range(count):
        toggle_wait(t, conflicts[i].culprit, conflicts[i].blocked)
        if can_get_home(t, waits + 1):
            return True
        toggle_wait(t, conflicts[i].culprit, conflicts[i].blocked)
        toggle_wait(t, conflicts[i].blocked, conflicts[i].culprit)
    for i in range(count):
        toggle_wait(t, conflicts[i].blocked, conflicts[i].culprit)
    return count < 0


cdef inline bint lacks_targets(
    const Rules* r, const CardMap* s, int tries, int64_t* effort
) noexcept nogil:
    cdef TargetTest t
    if s.outside:
        return False
    t.rules, t.cards, t.tries = r, s, tries
    t.start = begin_homecoming(r, s)
    memset(t.waits_for, 0, sizeof(t.waits_for))
    cdef bint lacks = not can_get_home(&t, 0)
    effort[0] -= EFFORT_OF_A_TRY * (tries - t.tries)
    return lacks
