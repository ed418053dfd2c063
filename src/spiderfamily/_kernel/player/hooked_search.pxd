# The player's search under hooks, which a referee in Python answers for.
#
# A question costs as much as a hundred positions. So the referee hears of a position only
# when it is about to be tried, or would be the best so far.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t

from ..core.moves cimport Move, can_be_made, is_legal, make_move, new_move
from ..core.position cimport Position
from ..core.tables cimport Rules
from .keys cimport add_key, forget_key
from .nodes cimport DEEPEST, Search, add_node, draft_node, key_of, make_room, piles_of
from .plans cimport LONGEST_PLAN
from .queue cimport ALLOWED, NONE, REFUSED, UNASKED
from .search cimport Trial, expand, next_node, try_in_full
from .shifts cimport BY_HOOK, Line, Shift, make_shift

cdef enum:
    NODES_A_TURN = 16  # between two chances to stop, since hooks may be slow


cdef inline Position* play_to(Search* s, int32_t node, Line* last) noexcept nogil:
    """A node's position, and in `last` the moves from its parent.

    Unlike `lay_out`, it has the stock drawn just as far as those moves take it.
    """
    cdef Shift shifts[DEEPEST]
    cdef int i, depth = s.nodes[node].depth
    for i in reversed(range(depth)):
        shifts[i], node = s.nodes[node].shift, s.nodes[node].parent
    s.position = s.root
    for i in range(depth):
        make_shift(s.setting.rules, &s.position, shifts[i], last if i == depth - 1 else NULL)
    return &s.position


cdef inline void try_extra_moves(
    Search* s, int32_t node, const uint8_t* moves, int length
) noexcept nogil:
    """Add the moves that a hook allows and the fields do not. Each takes four bytes."""
    cdef const Rules* r = s.setting.rules
    cdef Position* p = play_to(s, node, NULL)
    cdef Move move
    cdef int i
    for i in range(0, length - 3, 4):
        move = new_move(moves[i], moves[i + 1], moves[i + 2])
        if move.count and can_be_made(r, p, move) and not is_legal(r, p, move) and make_room(s):
            make_move(r, p, move)
            if add_key(&s.keys, draft_node(s, p)):
                add_node(s, node, Shift(move.source, move.target, move.count, BY_HOOK))
            play_to(s, node, NULL)


cdef inline void refuse(Search* s, int32_t node) noexcept nogil:
    """Drop a node. Its position may yet be reached in another way.

    Of piles that are alike, the search has tried only the first as a target. A hook may
    tell them apart, so the next one has its turn.
    """
    cdef Shift shift = s.nodes[node].shift
    cdef Trial trial
    trial.node = s.nodes[node].parent
    s.nodes[node].ruling, s.nodes[node].is_end = REFUSED, False
    forget_key(&s.keys, key_of(s, node))
    cdef const uint16_t* piles = piles_of(s, trial.node)
    cdef int target
    for target in range(shift.target + 1, s.setting.rules.piles):
        if target != shift.source and piles[target] == piles[shift.target]:
            shift.target = target
            try_in_full(s, &trial, shift, 0)
            return


cdef inline int is_allowed(Search* s, int32_t node, referee) except -1:
    """Whether the hooks allow the shift to a node. Its parent must have been allowed."""
    cdef Move moves[LONGEST_PLAN]
    cdef Line line = Line(0, LONGEST_PLAN, &moves[0])
    if s.nodes[node].ruling == UNASKED:
        s.nodes[node].ruling = ALLOWED
        if s.nodes[node].first_shown and not referee.is_strict:
            return True
        play_to(s, node, &line)
        played = (<const char*>line.moves)[:line.length * sizeof(Move)]
        if not referee.follow(node, s.nodes[node].parent, played):
            refuse(s, node)
        elif s.nodes[node].deals and not referee.allows_deal(node):
            s.nodes[node].deals = s.nodes[node].is_end = False
    return s.nodes[node].ruling == ALLOWED


cdef inline int find_best_allowed(Search* s, int32_t best, int32_t node, referee) except -1:
    """`best` is the best allowed end among those before `node`."""
    while node < s.count:
        if s.nodes[node].is_end and (best == NONE or s.nodes[node].value > s.nodes[best].value):
            if is_allowed(s, node, referee) and s.nodes[node].is_end:
                best = node
        node += 1
    s.best = best
    return 0


cdef inline int search_asking(Search* s, int64_t states, referee) except -1:
    """As `search_until`, but for one turn."""
    cdef int32_t node, best, first_new, _
    cdef bytes moves
    for _ in range(NODES_A_TURN):
        if s.count >= states:
            break
        node, best, first_new = next_node(s), s.best, s.count
        if node == NONE:
            return False
        if is_allowed(s, node, referee):
            if not (s.nodes[node].is_tried or s.nodes[node].first_shown):
                moves = referee.extra_moves(node)
                if moves:
                    try_extra_moves(s, node, moves, len(moves))
            expand(s, node)
        find_best_allowed(s, best, first_new, referee)
    return True
