# The steps of a Klondike search. Each plays one card, with what it takes to make room for it.
#
# Two kinds of move are put off until a step needs them, which loses no win. Follow any win,
# leaving such moves out. Leaving them out only keeps cards off the table, so a later move can
# fail only for want of room, and the cards that the win had on the table would make it.
#
# - Taking a card back from home. So a built card goes home whenever it can.
# - Playing a card that is always "at hand", as all of the stock is when it is drawn one card
#   at a time, any number of times.
#
# Cards may also be called at hand that are not. That makes an easier game, which is quick to
# search: if it is lost, so is the real one. The other cards, which come first in the row, are
# then drawn as if the row ended with them. Every real draw of theirs is among those draws.

from libc.stdint cimport uint8_t, uint64_t

from ..core.bits cimport bit, count_bits, lowest
from .klondike_cards cimport (
    Deal, Table, due_at_home, in_talon, next_in_suit, outnumbering, pairs_with_any,
    safe_at_home, with_room
)


cdef enum:
    MOST_STEPS = 4096  # from one position; with more, the search gives up


cdef struct Step:
    Table after
    uint64_t brought  # to the table first, to make room
    uint8_t card
    bint goes_home


cdef struct Stepper:
    const Deal* deal
    uint64_t at_hand
    uint64_t spare  # the cards that could be brought to the table
    uint64_t built  # before the step
    int count
    Step steps[MOST_STEPS]


cdef inline void take(const Stepper* s, Table* t, int card) noexcept nogil:
    cdef uint64_t drawable = in_talon(s.deal, t) & ~s.at_hand
    if t.heads & bit(card):
        t.heads ^= bit(card) | s.deal.under[card]
    elif drawable & bit(card):
        t.drawn = count_bits(drawable & s.deal.up_to[card]) - 1
    t.built &= ~bit(card)
    t.home &= ~bit(card)


cdef inline void send_home(const Stepper* s, Table* t, int card) noexcept nogil:
    take(s, t, card)
    t.home |= bit(card)


cdef inline int redeals_to_reach(const Stepper* s, const Table* t, int card) noexcept nogil:
    """How often the waste has been turned over when a card is drawn, or -1 if it never is."""
    cdef const Deal* d = s.deal
    cdef uint64_t drawable = in_talon(d, t) & ~s.at_hand, row = drawable & d.up_to[card]
    cdef int drawn = count_bits(row)
    if drawn >= t.drawn and (row == drawable or (drawn - t.drawn) % d.draw == 0):
        return t.redeals
    if drawn % d.draw or t.redeals + 1 == d.passes:
        return -1
    return t.redeals + (d.passes > 0)


cdef inline bint is_in_step(const Stepper* s, const Table* t) noexcept nogil:
    """Whether passes are free, and the draws to come are those of any fresh pass."""
    return s.deal.passes == 0 and (
        t.drawn % s.deal.draw == 0 or t.drawn == count_bits(in_talon(s.deal, t) & ~s.at_hand)
    )


cdef inline uint64_t surely_home(const Stepper* s, const Table* t) noexcept nogil:
    """Cards of which any may go home with no other step tried.

    A safe card is taken from the talon only if that changes no later draw.
    """
    cdef const Deal* d = s.deal
    cdef uint64_t due = due_at_home(d, t), safe = due & safe_at_home(t), talon = in_talon(d, t)
    cdef uint64_t cards = safe & t.heads | (due if d.takes_back else safe) & t.built
    cdef int card
    cards = cards & with_room(t) | safe & talon & s.at_hand
    safe &= talon
    while safe and not cards:
        card, safe = lowest(safe), safe & (safe - 1)
        if d.draw == 1 and count_bits(talon & ~s.at_hand & d.up_to[card]) == t.drawn:
            return bit(card)
        if not (talon & ~d.up_to[card] or s.at_hand) and is_in_step(s, t):
            return bit(card)
    return cards


cdef inline void tidy_up(const Stepper* s, Table* t) noexcept nogil:
    cdef uint64_t cards = surely_home(s, t)
    while cards:
        send_home(s, t, lowest(cards))
        cards = surely_home(s, t)


cdef inline void play_card(const Stepper* s, Table* t, int card, bint goes_home) noexcept nogil:
    take(s, t, card)
    if goes_home:
        t.home |= bit(card)
    else:
        t.built |= bit(card)


cdef inline void add_steps(
    Stepper* s, const Table* t, int card, bint goes_home, int redeals
) noexcept nogil:
    """Add a step for each way to bring just enough cards to the table."""
    cdef uint64_t shown = (t.built | t.heads) & ~(bit(card) if goes_home else 0)
    cdef uint64_t held = t.built | (0 if goes_home else bit(card)), other
    cdef uint64_t crowded = outnumbering(held << 4 & s.deal.deck, shown)
    cdef uint64_t choices = 3 * (crowded & (~crowded + 1)) & s.spare & ~shown & ~bit(card)
    cdef Table wider
    cdef Step* step
    while choices:
        other, wider = choices & (~choices + 1), t[0]
        choices ^= other
        wider.built |= other
        while other & wider.home:  # the cards on it come too
            wider.built, wider.home = wider.built | other, wider.home ^ other
            other = next_in_suit(other)
        add_steps(s, &wider, card, goes_home, redeals)
    if crowded or count_bits(t.heads | held & s.deal.kings) + (
        t.heads & held & s.deal.kings != 0  # a king needs a column besides the one that it leaves
    ) > s.deal.columns:
        return
    step = &s.steps[min(s.count, MOST_STEPS - 1)]
    step[0], s.count = Step(t[0], t.built & ~s.built, card, goes_home), s.count + 1
    play_card(s, &step.after, card, goes_home)
    step.after.redeals = redeals
    tidy_up(s, &step.after)


cdef inline void add_drawn_steps(
    Stepper* s, const Table* t, int card, bint goes_home
) noexcept nogil:
    cdef int redeals = redeals_to_reach(s, t, card)
    if redeals >= 0:
        add_steps(s, t, card, goes_home, redeals)


cdef inline void list_steps(Stepper* s, const Table* t) noexcept nogil:
    cdef const Deal* d = s.deal
    cdef uint64_t talon = in_talon(d, t), due = due_at_home(d, t), card
    cdef Table raised
    s.spare = talon & s.at_hand | (t.home & ~safe_at_home(t) if d.takes_back else 0)
    s.built, s.count = t.built, 0
    cdef uint64_t room = with_room(t) | pairs_with_any(s.spare), fitting = room >> 4 | d.kings
    cdef uint64_t todo = t.heads & fitting & ~d.settled
    while todo:
        add_steps(s, t, lowest(todo), False, t.redeals)
        todo &= todo - 1
    todo = due
    while todo:
        card, raised = bit(lowest(todo)), t[0]
        todo &= todo - 1
        while card & talon & s.at_hand:
            raised.home |= card
            card = next_in_suit(card)
        if card & (t.built | t.heads) & room:
            add_steps(s, &raised, lowest(card), True, t.redeals)
        elif card & talon:
            add_drawn_steps(s, &raised, lowest(card), True)
    todo = talon & ~s.at_hand & fitting & ~(due if d.takes_back else 0)
    while todo:
        add_drawn_steps(s, t, lowest(todo), False)
        todo &= todo - 1
