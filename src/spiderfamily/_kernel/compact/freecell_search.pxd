# Best-first search of a game like FreeCell.
#
# It tries every move of one card, so it skips only what the proofs of symmetry and of safe
# moves allow. It is several times as quick as the general search because its positions are small.

from libc.math cimport sqrtf
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from ..core.bits cimport bit, count_bits, lowest, require
from ..core.cards cimport FACES, FLOOR
from ..core.containers cimport add_key, new_record, prefetch_key, record
from ..core.limits cimport (
    OUT_OF_MEMORY, OUT_OF_STATES, RUNNING, SOLVED, UNSOLVABLE, Limits, Outcome, count_state
)
from ..core.moves cimport Move
from ..core.position cimport Position
from ..core.random_keys cimport Key
from ..core.tables cimport Rules
from ..proofs.safe_moves cimport due_cards
from .freecell_table cimport (
    Shift, Spread, complete_spread, list_shifts, play_home, play_shift, read_spread,
    send_safe_cards_home, shift
)
from .tree cimport Links, Tree, begin_tree, queue_newest, take_next


cdef enum:
    # Each card has a home, a cell, a gap and at most four cards of the next rank to go to.
    MOST_SHIFTS = 7 * FACES
    GAP_KINDS = 1 << 10
    COSTS = 4096


cdef struct Reached:
    Links links
    Key key
    uint8_t under[FACES]
    Shift step
    uint8_t depth  # which stops at its largest


cdef struct Column:
    uint64_t gaps  # the cards that are not built on another
    int cost


cdef struct FreeCell:  # all zero up to `rules`, before the search
    Tree tree
    uint32_t met[GAP_KINDS]  # how many positions have had the same gaps
    Spread before  # the position that is being expanded
    const Rules* rules
    Limits limits
    Column columns[FACES]  # of `before`, by their top cards
    Shift shifts[MOST_SHIFTS]
    Spread afters[MOST_SHIFTS]


cdef inline Reached* reached_at(const FreeCell* f, uint32_t index) noexcept nogil:
    return <Reached*>record(&f.tree.nodes, index)


cdef inline Column judge_column(const Rules* r, const Spread* s, int top) noexcept nogil:
    """The weights were fitted on random deals. They order the search and prove nothing."""
    cdef Column column = Column(gaps=0, cost=-204)
    cdef uint64_t due = due_cards(s.away)
    cdef int under = top, above = 0, gaps = 0, lowness = 0
    cdef unsigned int card
    while under != FLOOR:
        card, under = under, s.under[under]
        lowness = 12 - card % 13
        column.cost += (78 * (due >> card & 1) + 38 * (due << 1 >> card & 1)) * above
        column.cost -= 3 * lowness * gaps >> 1
        column.gaps |= (~r.build[card] >> under & 1) << card
        above, gaps = above + 1, gaps + (column.gaps >> card & 1)
    column.cost += 142 * gaps + 8 * lowness + 141 * (lowness > 0)
    return column


cdef inline int cost_of(FreeCell* f, const Spread* s, Shift step, int depth) noexcept nogil:
    cdef uint64_t tops = s.tops, gaps = 0
    cdef uint64_t same = f.before.tops & ~bit(step.top) if s.away == f.before.away else 0
    cdef int top, cost = 236 * count_bits(s.away) + 110 * count_bits(s.in_cells) + 90 * depth
    cdef Column column
    while tops:
        top, tops = lowest(tops), tops & (tops - 1)
        column = f.columns[top] if same & bit(top) else judge_column(f.rules, s, top)
        cost, gaps = cost + column.cost, gaps | column.gaps
    cdef uint32_t* met = &f.met[(gaps * 0x9E3779B97F4A7C15ULL >> 40) % GAP_KINDS]
    met[0] += 1
    return (cost + <int>(38 * sqrtf(met[0]))) // 16


cdef inline Outcome add_spread(
    FreeCell* f, const Spread* s, Shift step, uint32_t parent, int depth
) noexcept nogil:
    cdef int added = add_key(&f.tree.seen, s.key, &f.limits.bytes)
    if added <= 0:
        return OUT_OF_MEMORY if added else RUNNING
    if not count_state(&f.limits):
        return OUT_OF_STATES
    cdef Reached* node = <Reached*>new_record(&f.tree.nodes, &f.limits.bytes)
    if node == NULL:
        return OUT_OF_MEMORY
    memcpy(node.under, s.under, FACES)
    node.key, node.step, node.depth = s.key, step, min(depth, 255)
    queue_newest(&f.tree, parent, cost_of(f, s, step, depth))
    return RUNNING if s.away else SOLVED


cdef inline Outcome begin_freecell(FreeCell* f, const Position* start) noexcept nogil:
    cdef Spread s
    if not begin_tree(&f.tree, sizeof(Reached), COSTS, &f.limits.bytes):
        return OUT_OF_MEMORY
    read_spread(f.rules, start, &s)
    send_safe_cards_home(f.rules, &s)
    return add_spread(f, &s, Shift(0, 0, 0), 0, 0)


cdef inline void load_spread(const Reached* node, Spread* s) noexcept nogil:
    memcpy(s.under, node.under, FACES)
    s.key = node.key
    complete_spread(s)


cdef inline Outcome advance_freecell(FreeCell* f, int turn) noexcept nogil:
    """Expand so many positions. A win is the last node."""
    cdef Outcome outcome
    cdef uint32_t index
    cdef uint64_t tops
    cdef int i, count, _
    for _ in range(turn):
        if not take_next(&f.tree, &index):
            return UNSOLVABLE
        load_spread(reached_at(f, index), &f.before)
        tops = f.before.tops
        while tops:
            f.columns[lowest(tops)] = judge_column(f.rules, &f.before, lowest(tops))
            tops &= tops - 1
        count = list_shifts(f.rules, &f.before, f.shifts)
        require(count <= MOST_SHIFTS)
        for i in range(count):
            f.afters[i] = f.before
            shift(f.rules, &f.afters[i], f.shifts[i].card, f.shifts[i].onto)
            send_safe_cards_home(f.rules, &f.afters[i])
            prefetch_key(&f.tree.seen, f.afters[i].key)
        for i in range(count):
            outcome = add_spread(f, &f.afters[i], f.shifts[i], index, reached_at(f, index).depth + 1)
            if outcome != RUNNING:
                return outcome
    return RUNNING


cdef inline int write_win(const FreeCell* f, const Position* start, Move* line) noexcept nogil:
    """Follow the win's links, and return how many plain moves that takes."""
    cdef Position p = start[0]
    cdef const Reached* node = reached_at(f, 0)
    cdef Move* end = line
    cdef Spread s
    while True:
        load_spread(node, &s)
        end = play_home(f.rules, &p, s.away, end)
        if node.links.following == 0:
            return end - line
        node = reached_at(f, node.links.following)
        end = play_shift(f.rules, &p, node.step, end)
