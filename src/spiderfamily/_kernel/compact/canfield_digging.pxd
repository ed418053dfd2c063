# Proving that Canfield's reserve can never be emptied, in the easier game of canfield_sketch.pxd.
#
# Many real positions have one sketch. It is searched when they have come up often enough to
# repay that, and again, for longer, each time that their number doubles.

from libc.stdint cimport uint32_t

from ..core.bits cimport count_bits
from ..core.containers cimport KeySet, add_key, has_key, new_record, record
from ..core.limits cimport (
    OUT_OF_MEMORY, OUT_OF_STATES, RUNNING, SOLVED, UNSOLVABLE, Limits, Outcome, count_state
)
from ..core.random_keys cimport Key
from .canfield_sketch cimport Sketch, Sketcher, list_sketches, sketch_key, sketch_of
from .canfield_table cimport Tableau
from .tree cimport Links, Tree, begin_tree, free_tree, queue_newest, take_next


cdef enum:
    TALLIES = 1 << 14
    DUG = 1 << 24  # the tally of a sketch that is searched no more
    OFTEN = 32
    EFFORT = 16  # states for each time that a sketch has come up
    MOST_EFFORT = 1 << 16  # so that a request to stop is soon heard
    EARLY = 300  # states, during which every sketch is searched


cdef struct Dug:
    Links links
    Sketch sketch


cdef struct Digger:  # all zero before a search
    Tree tree
    KeySet lost
    int tallies[TALLIES]


cdef inline Sketch* sketch_at(const Digger* d, uint32_t index) noexcept nogil:
    return &(<Dug*>record(&d.tree.nodes, index)).sketch


cdef inline Outcome add_sketch(
    Digger* d, const Sketcher* k, const Sketch* s, Limits* limits
) noexcept nogil:
    if not s.reserved:
        return SOLVED
    cdef Key key = sketch_key(k.stacks.rules, s)
    cdef int is_new = 0 if has_key(&d.lost, key) else add_key(&d.tree.seen, key, &limits.bytes)
    if is_new <= 0:
        return OUT_OF_MEMORY if is_new else RUNNING
    if not count_state(limits):
        return OUT_OF_STATES
    if new_record(&d.tree.nodes, &limits.bytes) == NULL:
        return OUT_OF_MEMORY
    sketch_at(d, d.tree.nodes.used - 1)[0] = s[0]
    queue_newest(&d.tree, 0, 3 * s.reserved + count_bits(s.away) - count_bits(s.hand))
    return RUNNING


cdef inline Outcome dig(
    Digger* d, Sketcher* k, const Sketch* s, uint32_t most, Limits* limits
) noexcept nogil:
    cdef Outcome outcome = OUT_OF_MEMORY
    cdef uint32_t index
    cdef int i
    if begin_tree(&d.tree, sizeof(Dug), 256, &limits.bytes):
        outcome = add_sketch(d, k, s, limits)
    while outcome == RUNNING and d.tree.nodes.used < most:
        if take_next(&d.tree, &index):
            list_sketches(k, sketch_at(d, index))
            for i in range(k.count):
                outcome = outcome or add_sketch(d, k, &k.afters[i], limits)
        else:
            outcome = UNSOLVABLE
            for index in range(d.tree.nodes.used):
                add_key(&d.lost, sketch_key(k.stacks.rules, sketch_at(d, index)), &limits.bytes)
    free_tree(&d.tree, &limits.bytes)
    return outcome


cdef inline bint reserve_is_stuck(
    Digger* d, Sketcher* k, const Tableau* t, Limits* limits
) noexcept nogil:
    if not t.reserved:
        return False
    cdef Sketch s = sketch_of(k, t)
    cdef Key key = sketch_key(k.stacks.rules, &s)
    if has_key(&d.lost, key):
        return True
    cdef int* tally = &d.tallies[key.low % TALLIES]
    if tally[0] == DUG:
        return False
    tally[0] += 1
    cdef int times = tally[0]
    if times & (times - 1) or times < OFTEN and limits.states > EARLY:
        return False
    cdef Outcome outcome = dig(d, k, &s, min(EFFORT * max(times, OFTEN), MOST_EFFORT), limits)
    if outcome == SOLVED:
        tally[0] = DUG
    return outcome == UNSOLVABLE
