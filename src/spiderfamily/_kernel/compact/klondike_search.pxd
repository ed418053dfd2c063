# Best-first search of Klondike, beside a ladder of easier games that may prove it lost.
#
# On the ladder's first rung every card of the stock is at hand. Each time a rung is won, the
# next draws three more cards by the rules. Most lost deals are lost on a low rung, where
# there are a thousand times fewer positions.

from libc.math cimport sqrtf
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memset

from ..core.bits cimport count_bits, scramble
from ..core.containers cimport add_key, new_record, prefetch_key, record
from ..core.limits cimport (
    GAVE_UP, OUT_OF_MEMORY, OUT_OF_STATES, RUNNING, SOLVED, UNSOLVABLE, Limits, Outcome,
    count_state
)
from ..core.random_keys cimport Key
from .klondike_cards cimport Deal, Table, in_talon, safe_at_home, with_room
from .klondike_moves cimport MOST_STEPS, Stepper, is_in_step, list_steps, tidy_up
from .tree cimport Links, Tree, begin_tree, free_tree, queue_newest, take_next


cdef enum:
    TURN = 300  # states
    RUNG = 3  # cards
    FEWEST_AT_HAND = 6  # with fewer, a rung is no quicker than the game itself
    KIND_BITS = 11
    PRIORITIES = 4096
    MIDDLE = 700  # room for negative scores


cdef struct Node:
    Links links
    uint64_t built
    uint64_t heads
    uint64_t home  # with the cards drawn and the redeals, in the spare bits of these two


cdef struct Climb:  # one search; all zero before and after
    uint64_t at_hand
    Tree tree
    uint32_t met[3][1 << KIND_BITS]  # how many positions have been alike, in each of three ways


cdef struct Klondike:
    Deal deal
    Table start
    Limits limits
    Stepper stepper
    Climb game
    Climb rung
    int drawable  # on the rung; -1 once the ladder has ended
    uint64_t rung_states


cdef inline Node* node_at(const Climb* c, uint32_t index) noexcept nogil:
    return <Node*>record(&c.tree.nodes, index)


cdef inline Table table_of(const Node* node) noexcept nogil:
    cdef uint64_t cards = 0xFFFFFFFFFFFFFULL
    return Table(node.built, node.heads & cards, node.home & cards, node.heads >> 56, node.home >> 56)


cdef inline Key table_key(const Stepper* s, const Table* t) noexcept nogil:
    """No two positions share a key, unless they allow the same draws."""
    cdef uint64_t drawn = 0 if is_in_step(s, t) else t.drawn
    cdef uint64_t home = scramble(~(t.home | <uint64_t>t.redeals << 56))
    cdef uint64_t low = scramble(home ^ (t.built | drawn << 56))
    return Key(low, home + (low >> 40))


cdef inline int charge_for_alike(uint32_t* met, uint64_t kind, int weight) noexcept nogil:
    cdef uint32_t* count = &met[kind * 0x9E3779B97F4A7C15ULL >> (64 - KIND_BITS)]
    count[0] += 1
    return <int>(weight * sqrtf(sqrtf(count[0])))


cdef inline int priority_of(Climb* c, const Deal* d, const Table* t) noexcept nogil:
    """The weights were fitted on random deals. They order the search and prove nothing."""
    cdef uint64_t talon = in_talon(d, t)
    cdef uint64_t front = talon & d.up_to[d.row[8]]
    cdef int cards = count_bits(talon), drawn = t.drawn + t.redeals * cards if d.passes else 0
    return (
        MIDDLE + count_bits(t.heads) + 3 * cards + 2 * drawn
        - 5 * count_bits(t.home) - 2 * count_bits(t.home & ~safe_at_home(t))
        - 12 * count_bits(with_room(t))
        + charge_for_alike(c.met[0], t.heads, 28)
        + charge_for_alike(c.met[1], 3 * t.heads ^ front, 19)
        + charge_for_alike(c.met[2], 3 * t.heads ^ t.home, 37)
    )


cdef inline Outcome add_table(
    Klondike* k, Climb* c, const Table* t, uint32_t parent
) noexcept nogil:
    cdef int added = add_key(&c.tree.seen, table_key(&k.stepper, t), &k.limits.bytes)
    if added <= 0:
        return OUT_OF_MEMORY if added else RUNNING
    if not count_state(&k.limits):
        return OUT_OF_STATES
    cdef Node* node = <Node*>new_record(&c.tree.nodes, &k.limits.bytes)
    if node == NULL:
        return OUT_OF_MEMORY
    node.built, node.heads = t.built, t.heads | <uint64_t>t.drawn << 56
    node.home = t.home | <uint64_t>t.redeals << 56
    queue_newest(&c.tree, parent, priority_of(c, &k.deal, t))
    return SOLVED if t.home == k.deal.deck else RUNNING


cdef inline Outcome begin_climb(Klondike* k, Climb* c, int drawable) noexcept nogil:
    """Only the first `drawable` cards of the row have to be drawn."""
    cdef Table start = k.start
    c.at_hand = k.deal.talon & ~(k.deal.up_to[k.deal.row[drawable - 1]] if drawable else 0)
    k.stepper.at_hand = c.at_hand
    if not begin_tree(&c.tree, sizeof(Node), PRIORITIES, &k.limits.bytes):
        return OUT_OF_MEMORY
    start.drawn = min(start.drawn, drawable)
    tidy_up(&k.stepper, &start)
    return add_table(k, c, &start, 0)


cdef inline Outcome advance_climb(Klondike* k, Climb* c) noexcept nogil:
    """Search for a turn. A win is the last node."""
    cdef Stepper* s = &k.stepper
    cdef Outcome outcome = RUNNING
    cdef uint32_t index, end = c.tree.nodes.used + TURN
    cdef Table t
    cdef int i, _
    s.at_hand = c.at_hand
    for _ in range(10 * TURN):
        if not take_next(&c.tree, &index):
            return UNSOLVABLE
        t = table_of(node_at(c, index))
        list_steps(s, &t)
        if s.count > MOST_STEPS:
            return GAVE_UP
        for i in range(s.count):
            prefetch_key(&c.tree.seen, table_key(s, &s.steps[i].after))
        for i in range(s.count):
            outcome = add_table(k, c, &s.steps[i].after, index)
            if outcome != RUNNING:
                return outcome
        if c.tree.nodes.used >= end:
            break
    return RUNNING


cdef inline void free_climb(Climb* c, int64_t* budget) noexcept nogil:
    free_tree(&c.tree, budget)
    memset(c, 0, sizeof(Climb))


cdef inline Outcome begin_klondike(Klondike* k) noexcept nogil:
    """`k` is all zero, but for the deal, the start and the limits."""
    cdef bint is_at_hand = k.deal.draw == 1 and k.deal.passes == 0
    k.stepper.deal, k.drawable = &k.deal, -1 if is_at_hand else 0
    return begin_climb(k, &k.game, 0 if is_at_hand else count_bits(k.deal.talon))


cdef inline Outcome climb_ladder(Klondike* k) noexcept nogil:
    cdef uint64_t before = k.limits.states
    cdef Outcome outcome = (
        advance_climb(k, &k.rung) if k.rung.tree.nodes.used
        else begin_climb(k, &k.rung, k.drawable)
    )
    k.rung_states += k.limits.states - before + 1
    if outcome in (RUNNING, UNSOLVABLE, OUT_OF_STATES):
        return outcome
    free_climb(&k.rung, &k.limits.bytes)
    k.drawable += RUNG
    if outcome != SOLVED or k.drawable + FEWEST_AT_HAND > count_bits(k.deal.talon):
        k.drawable = -1
    return RUNNING


cdef inline Outcome advance_klondike(Klondike* k, int turns) noexcept nogil:
    """The game and the ladder get as many states each."""
    cdef Outcome outcome = RUNNING
    while outcome == RUNNING and turns:
        turns -= 1
        if k.drawable >= 0 and k.rung_states + TURN < k.game.tree.nodes.used:
            outcome = climb_ladder(k)
        else:
            outcome = advance_climb(k, &k.game)
    return outcome
