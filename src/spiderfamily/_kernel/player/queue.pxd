# The positions that the player's search has met, and which of them to try next.
#
# A best-first search would spend itself on the countless ways to shuffle cards through
# an empty column, and never use the column up. So positions wait in groups, by how many
# gaps they have and which columns are turning, and a group's charge grows as it is tried.
# Most of those shuffles only combine columns that the group has had already, so a move
# that makes no new column waits longer. In Spider, the finer charge in likeness.pxd takes
# the place of the groups' own.

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from ..core.bits cimport scramble
from .shifts cimport Shift
from .features cimport ONE

cdef enum:
    NONE = -1
    MOST_GROUPS = 48
    SIGHTINGS = 1 << 13
    CLEARLY_BETTER = ONE // 20

cdef enum:  # what hooks have said of the shift to a node
    UNASKED, ALLOWED, REFUSED

cdef struct Node:
    int32_t parent
    int32_t first_shown  # the earliest node on the way here that showed a card, or 0
    int32_t child  # in its group's pairing heap
    int32_t sibling
    int32_t priority  # to be tried
    int32_t value  # as the end of a plan
    int32_t estimate  # the log of the odds of winning
    Shift shift
    uint8_t stock_size
    uint8_t runs
    uint8_t depth
    uint8_t group
    uint8_t is_tried
    uint8_t is_end  # a plan may aim for it
    uint8_t deals  # and then ends with a deal
    uint8_t ruling

cdef struct Group:
    uint64_t name
    int32_t top
    int32_t tried
    int32_t charge

# A pile that a group has had. A later one with the same slot takes its place.
cdef struct Sighting:
    uint32_t check
    int32_t priority

cdef struct Queue:
    Group groups[MOST_GROUPS]
    int count
    uint32_t search_number  # which makes the sightings of earlier searches stale
    Sighting sightings[SIGHTINGS]


cdef inline void clear_queue(Queue* queue) noexcept nogil:
    queue.count = 0
    queue.search_number += 1


cdef inline bint is_repeat(Queue* queue, const Node* node, uint64_t pile_key) noexcept nogil:
    """Whether the node's group has had this pile, in a position about as good or better."""
    cdef uint64_t key = scramble(pile_key + node.group)
    cdef Sighting* seen = &queue.sightings[key % SIGHTINGS]
    cdef uint32_t check = <uint32_t>(key >> 32) + queue.search_number
    if seen.check == check and node.priority <= seen.priority + CLEARLY_BETTER:
        return True
    seen.check, seen.priority = check, node.priority
    return False


cdef inline int32_t meld(Node* nodes, int32_t a, int32_t b) noexcept nogil:
    if a == NONE or b == NONE:
        return b if a == NONE else a
    if nodes[b].priority > nodes[a].priority:
        a, b = b, a
    nodes[b].sibling, nodes[a].child = nodes[a].child, b
    return a


cdef inline int32_t without_top(Node* nodes, int32_t top) noexcept nogil:
    cdef int32_t a = nodes[top].child, b, rest, pairs = NONE, heap = NONE
    while a != NONE:
        b = nodes[a].sibling
        rest = NONE if b == NONE else nodes[b].sibling
        a = meld(nodes, a, b)
        nodes[a].sibling, pairs, a = pairs, a, rest
    while pairs != NONE:
        rest = nodes[pairs].sibling
        heap, pairs = meld(nodes, heap, pairs), rest
    return heap


cdef inline int group_named(Queue* queue, uint64_t name) noexcept nogil:
    """When there is no room for a new group, the last one serves."""
    cdef int i
    for i in range(queue.count):
        if queue.groups[i].name == name:
            return i
    if queue.count < MOST_GROUPS:
        queue.groups[queue.count] = Group(name, NONE, 0, 0)
        queue.count += 1
    return queue.count - 1


cdef inline void push(Queue* queue, Node* nodes, int32_t node) noexcept nogil:
    cdef Group* group = &queue.groups[nodes[node].group]
    nodes[node].child = NONE
    group.top = meld(nodes, group.top, node)


cdef inline int32_t pop(Queue* queue, Node* nodes, int crowd_charge) noexcept nogil:
    cdef Group* best = NULL
    cdef Group* group
    cdef int32_t i, node, priority, highest = 0
    for i in range(queue.count):
        group = &queue.groups[i]
        if group.top != NONE:
            priority = nodes[group.top].priority - group.charge
            if best == NULL or priority > highest:
                best, highest = group, priority
    if best == NULL:
        return NONE
    node = best.top
    best.top = without_top(nodes, node)
    best.tried += 1
    best.charge += crowd_charge // (best.tried + 1)  # which adds up to a logarithm
    return node
