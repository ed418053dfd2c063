# Proving that a position of Canfield is lost even in the easier game of canfield_sketch.pxd.
#
# Many real positions have one sketch. It is searched when they have come up often enough to
# repay that, and again, for longer, each time that their number doubles.

from libc.stdint cimport int64_t, uint32_t, uint64_t

from ..core.bits cimport count_bits
from ..core.containers cimport KeySet, add_key, free_keys, has_key, new_record, record
from ..core.limits cimport (
    OUT_OF_MEMORY, OUT_OF_STATES, RUNNING, SOLVED, UNSOLVABLE, Limits, Outcome, count_state
)
from ..core.random_keys cimport Key
from .canfield_sketch cimport (
    Sketch, Sketcher, cards_over_aces, list_sketches, sketch_key, sketch_of
)
from .canfield_table cimport Tableau
from .tree cimport Links, Tree, begin_tree, free_tree, links_at, queue_newest, take_next


cdef enum:
    TALLIES = 1 << 14
    OFTEN = 8
    EFFORT = 16  # states for each time that a sketch has come up
    LEAST_EFFORT = 512
    MOST_EFFORT = 1 << 17  # so that a request to stop is soon heard
    EARLY = 300  # states, during which every sketch is searched
    WASTE = 4  # one in so many states may go to searches that decide nothing
    FIRST_WASTE = 1250  # and so many more


cdef struct Dug:
    Links links
    Sketch sketch


cdef struct Digger:  # all zero before a search
    Tree tree
    KeySet lost
    KeySet won
    uint64_t wasted  # states
    int tallies[TALLIES]


cdef inline Sketch* sketch_at(const Digger* d, uint32_t index) noexcept nogil:
    return &(<Dug*>record(&d.tree.nodes, index)).sketch


cdef inline Outcome add_sketch(
    Digger* d, const Sketcher* k, const Sketch* s, uint32_t parent, Limits* limits
) noexcept nogil:
    cdef int trouble = 3 * s.reserved + cards_over_aces(k.stacks.rules, s)
    cdef Key key = sketch_key(k.stacks.rules, s)
    if not trouble or has_key(&d.won, key):
        return SOLVED
    cdef int is_new = 0 if has_key(&d.lost, key) else add_key(&d.tree.seen, key, &limits.bytes)
    if is_new <= 0:
        return OUT_OF_MEMORY if is_new else RUNNING
    if not count_state(limits):
        return OUT_OF_STATES
    if new_record(&d.tree.nodes, &limits.bytes) == NULL:
        return OUT_OF_MEMORY
    sketch_at(d, d.tree.nodes.used - 1)[0] = s[0]
    queue_newest(&d.tree, parent, trouble + count_bits(s.away) - count_bits(s.hand))
    return RUNNING


cdef inline Outcome dig(
    Digger* d, Sketcher* k, const Sketch* s, uint32_t most, Limits* limits
) noexcept nogil:
    """Search from a sketch that is not known to be won or lost, and note what that shows."""
    cdef Outcome outcome = OUT_OF_MEMORY
    cdef uint32_t index = 0
    cdef int i
    if begin_tree(&d.tree, sizeof(Dug), 256, &limits.bytes):
        outcome = add_sketch(d, k, s, 0, limits)
    while outcome == RUNNING and d.tree.nodes.used < most:
        if take_next(&d.tree, &index):
            list_sketches(k, sketch_at(d, index))
            for i in range(k.count):
                outcome = outcome or add_sketch(d, k, &k.afters[i], index, limits)
        else:
            outcome = UNSOLVABLE
            for index in range(d.tree.nodes.used):
                add_key(&d.lost, sketch_key(k.stacks.rules, sketch_at(d, index)), &limits.bytes)
    while outcome == SOLVED:
        add_key(&d.won, sketch_key(k.stacks.rules, sketch_at(d, index)), &limits.bytes)
        if not index:
            break
        index = links_at(&d.tree, index).parent
    d.wasted += d.tree.nodes.used if outcome == RUNNING else 0
    free_tree(&d.tree, &limits.bytes)
    return outcome


cdef inline bint sketch_is_lost(
    Digger* d, Sketcher* k, const Tableau* t, Limits* limits
) noexcept nogil:
    """False if it is won, or is not worth searching yet."""
    cdef Sketch s = sketch_of(k, t)
    if not (s.reserved or cards_over_aces(k.stacks.rules, &s)):
        return False
    cdef Key key = sketch_key(k.stacks.rules, &s)
    if has_key(&d.lost, key):
        return True
    if has_key(&d.won, key):
        return False
    cdef int* tally = &d.tallies[key.low % TALLIES]
    tally[0] += 1
    cdef int times = tally[0]
    if times & (times - 1) or times < OFTEN and limits.states > EARLY:
        return False
    if d.wasted > limits.states // WASTE + FIRST_WASTE:
        return False
    cdef int effort = min(max(EFFORT * times, LEAST_EFFORT), MOST_EFFORT)
    cdef Outcome outcome = dig(d, k, &s, effort, limits)
    if outcome != RUNNING:
        tally[0] = 0
    return outcome == UNSOLVABLE


cdef inline void free_digger(Digger* d, int64_t* budget) noexcept nogil:
    free_keys(&d.lost, budget)
    free_keys(&d.won, budget)
