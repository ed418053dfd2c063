# Proving a position lost because some card can never reach its place.
#
# It needs a deck without twins, and runs that go down one rank at a time from a head.
# Cards in the stock, a reserve or the waste are "outside".
#
# Every card but a head ends up on a card that it completes on. Unless it lies so
# already, with both face up, it must at some time be moved onto a card. The test plays
# an easier game in which nothing is ever covered or used up, and collects what could
# happen in any order:
#
# - A card is exposed if it is now, if it is outside, or if the card on it leaves.
# - A card moves onto another if it is face up or exposed and the other is exposed. If
#   the other lies above it in its own pile, a card up to that one must leave first.
#   Where each card has one place, `can_be_apart` and `can_all_stand` ask more.
# - A column is empty if it is now, or if its most buried card leaves. Face-up or exposed
#   cards that may fill it can then leave.
# - A head leaves with its run once a card of every lower rank can be in place under it.
#
# By induction on a real line of play, all that happens in it is collected. So a card
# that is never placed here is never placed at all. With five spades, where only 5S may
# enter an empty column:
#
#     a: <3S> 2S     b: 5S AS     c: 4S
#
# AS can move onto 2S, and then 4S onto 5S. But 2S must move for 3S to turn up, and its one
# target is 3S, which is exposed only once 2S has left. Neither is ever placed.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from ..core.bits cimport bit, lowest
from .card_map cimport CardMap, finishing_heads, has_target, knot
from ..core.cards cimport FACES
from ..core.tables cimport Rules


cdef inline bint can_be_apart(
    const Rules* r, const CardMap* s, int card, uint64_t surely, uint64_t maybe, uint64_t loose
) noexcept nogil:
    """Whether a card's one target can be in another column when the card moves.

    The cards in `surely` have left by then, and those in `maybe` may have. A card
    that has left lies on its own one target, unless it is `loose`. Follow what the
    target could be lying on, in search of a floor that is not under the card.
    """
    cdef uint64_t todo = r.build[card], seen = bit(card)
    cdef int step
    while todo:
        step = lowest(todo)
        if not s.present & bit(step) or maybe & loose & bit(step):
            return True
        if not s.pile[s.column[step]] & ~s.above[step] & (surely | bit(card)):
            return True
        seen |= bit(step)
        if maybe & bit(step):
            todo |= r.build[step]
        if not surely & bit(step):
            todo |= bit(s.under[step])
        todo &= ~seen
    return False


cdef inline bint can_all_stand(
    const Rules* r, const CardMap* s, uint64_t surely, uint64_t maybe, uint64_t loose
) noexcept nogil:
    """Whether the cards in `surely` can all have left, with none of them lying in a ring."""
    cdef uint64_t unsure = 0, todo = surely, risen
    cdef int card
    while todo:
        card = lowest(todo)
        unsure |= bit(card) | s.above[card]
        todo &= ~unsure
    maybe |= surely
    todo, risen = unsure & maybe, unsure & maybe & loose
    while todo:
        card = lowest(todo)
        todo &= todo - 1
        if r.build[card] & ~unsure:
            risen |= bit(card)
    while risen:
        unsure &= ~risen
        if not surely & unsure:
            return True
        todo, risen = risen, 0
        while todo:
            card = lowest(todo)
            todo &= todo - 1
            risen |= r.takes[card] & maybe
            if not s.tops & bit(card):
                risen |= bit(s.cover[card]) & ~surely
        risen &= unsure
    return False


cdef enum Prospect:
    ALIVE, DEAD, COULD_PARK


cdef inline Prospect prospect(const Rules* r, const CardMap* s, uint64_t loose) noexcept nogil:
    """Play the easier game. Only `loose` cards may leave other than onto a card."""
    cdef uint64_t to_expose[FACES]  # the cards that surely leave before this one is exposed
    cdef uint64_t to_leave[FACES]
    cdef uint64_t wanted = 0, exposed = 0, left = 0, moved = 0
    cdef uint64_t ready, leaving, todo, surely, for_target, cutters
    cdef uint64_t needed = s.present & ~s.placed & ~r.heads
    cdef bint has_empty = s.has_empty
    cdef int card
    cdef uint64_t newly_exposed = s.tops | s.outside
    memset(to_expose, 0, sizeof(to_expose))
    while needed & ~moved:
        if has_empty and r.fill & s.present & ~loose:
            return COULD_PARK
        exposed |= newly_exposed
        while newly_exposed:
            wanted |= r.takes[lowest(newly_exposed)]
            newly_exposed &= newly_exposed - 1
        ready = (s.face_up | exposed) & s.present
        leaving = ready & r.fill & ~left if has_empty else 0
        todo = ready & wanted & ~moved
        while todo:
            card = lowest(todo)
            todo &= todo - 1
            surely = 0
            if r.one_place:
                for_target = to_expose[lowest(r.build[card])]
                surely = for_target if s.face_up & bit(card) else for_target | to_expose[card]
                cutters = knot(r, s, card) & (loose | ~s.placed)
                if cutters and not cutters & (cutters - 1):  # just one, so it has left
                    if not cutters & left:
                        continue
                    surely |= cutters if cutters & loose else cutters | to_leave[lowest(cutters)]
                if not can_be_apart(r, s, card, surely, left, loose):
                    continue
                # What it takes to free the card and its target may not fit together.
                if surely != for_target and not can_all_stand(r, s, surely, left, loose):
                    continue
            elif not has_target(s, card, r.build[card] & exposed, left):
                continue
            moved |= bit(card)
            to_leave[card] = surely
        leaving |= moved & ~left
        if not leaving:
            leaving = finishing_heads(r, ready & ~left, s.placed | moved | s.outside)
            if not leaving:
                return DEAD if needed & ~moved else ALIVE
        left |= leaving
        has_empty |= leaving & s.bases != 0
        todo = leaving & ~s.bases
        while todo:
            card = lowest(todo)
            todo &= todo - 1
            newly_exposed |= bit(s.under[card])
            if not loose & bit(card):
                surely = to_leave[card]
            else:
                surely = 0 if s.face_up & bit(card) else to_expose[card]
            to_expose[s.under[card]] = surely | bit(card)
    return ALIVE


cdef inline bint is_deadlocked(const Rules* r, const CardMap* s) noexcept nogil:
    """Fewer loose cards prove more, so the others are let loose only if they could park."""
    cdef Prospect found = prospect(r, s, r.heads)
    if found == COULD_PARK and s.present & ~r.fill:
        found = prospect(r, s, r.heads | r.fill)
    return found == DEAD
