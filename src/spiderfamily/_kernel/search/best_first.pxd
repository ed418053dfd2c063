# Best-first search. Every position is kept until the end, so an empty queue is a proof.

from libc.stdint cimport int64_t, uint8_t, uint32_t
from libc.string cimport memcpy, memset

from ..core.bits cimport require
from ..core.cards cimport MAX_PILES
from ..core.containers cimport (
    KeySet, Pool, add_key, free_keys, free_pool, new_record, prefetch_key, record
)
from ..proofs.counting cimport lacks_hosts
from ..proofs.draws cimport draw_in_turn
from ..core.keys cimport KeyParts, any_key, key_after, update_keys
from ..core.limits cimport (
    GAVE_UP, OUT_OF_MEMORY, OUT_OF_STATES, RUNNING, SOLVED, UNSOLVABLE, Limits, Outcome,
    allocate, count_proof, count_state, release
)
from ..core.moves cimport MAX_MOVES, Move, fits, has_pass_left, is_won, make_move, new_move
from ..core.position cimport Bookmark, Position, pack, packed_size, set_bookmark, take_back, unpack
from ..proofs.pruning cimport Pruning, is_lost_at_start, moves_to_try, tries_at_start
from ..proofs.trades cimport find_safe_move_without_trade, finish_trade, list_trades
from ..proofs.verdicts cimport DOUBTFUL, UNTRIED, Verdicts
from .queues cimport (
    Queues, begin_queues, cards_to_come, free_queues, pop_node, push_node, staging_for
)
from ..core.random_keys cimport Key
from .scoring cimport (
    RecentScores, Score, ScoreParts, Scoring, Weights, find_join, is_join, is_split,
    position_score, score_after, update_score
)
from .sightings cimport Sightings, add_sighting, free_sightings
from .similar cimport MadeColumns, Similar, charge_for_columns, charge_for_similar
from ..core.tables cimport Rules

cdef enum:
    SNAPSHOT_EVERY = 3  # levels; other positions are replayed from the last snapshot
    PRIORITY_FLOOR = 1024  # room for negative scores
    PUT_OFF = 7  # in place of the replays: the node stands for its parent's second turn

# How positions are told apart. Only the first two ways can prove a loss.
cdef enum Sight:
    EXACT
    TRADING  # see proofs/trades.pxd, where a win is no real one
    BLURRED  # see keys.pxd
    BY_RANK  # see sightings.pxd

cdef struct Node:
    uint32_t parent
    uint32_t link  # the next node of its priority; once expanded, its snapshot
    Move move  # its source has three more bits: see `replays_of`

# What a search has allocated. It is all zero before and after.
cdef struct Stores:
    KeySet seen
    Sightings sightings
    Pool nodes  # the root is node 0, so 0 also ends a list
    Pool snapshots  # a depth, then a packed position
    Queues queues
    Similar* similar
    MadeColumns* made  # only where they are charged for
    RecentScores recent

cdef struct Search:
    const Rules* rules
    Pruning pruning
    Verdicts* known
    const Scoring* scoring
    Limits* limits
    Stores stores
    Sight sight
    int priority  # of the node that is being expanded
    Position position
    int64_t last  # the node that has that position and the next three, or else -1
    uint32_t depth
    KeyParts key_parts
    ScoreParts score_parts
    Move moves[MAX_MOVES]
    Key keys[MAX_MOVES]


cdef inline Node* node_at(const Search* s, uint32_t index) noexcept nogil:
    return <Node*>record(&s.stores.nodes, index)


cdef inline int replays_of(const Node* node) noexcept nogil:
    """How many moves lie between a node and a snapshot. It shares a byte, to save memory."""
    return node.move.source >> 5


cdef inline void set_replays(Node* node, int replays) noexcept nogil:
    node.move.source = node.move.source & 31 | replays << 5


cdef inline Move move_of(const Node* node) noexcept nogil:
    cdef Move move = node.move
    move.source &= 31
    return move


cdef inline Node* add_node(Search* s, uint32_t parent, Move move) noexcept nogil:
    cdef Node* node = <Node*>new_record(&s.stores.nodes, &s.limits.bytes)
    if node:
        node.parent, node.move = parent, move
        set_replays(node, replays_of(node_at(s, parent)) + 1 if s.stores.nodes.used > 1 else 0)
    return node


cdef inline bint take_snapshot(Search* s, Node* node, uint32_t depth) noexcept nogil:
    cdef uint8_t* snapshot = new_record(&s.stores.snapshots, &s.limits.bytes)
    if snapshot:
        memcpy(snapshot, &depth, 4)
        pack(s.rules, &s.position, snapshot + 4)
        node.link = s.stores.snapshots.used - 1
        set_replays(node, 0)
    return snapshot != NULL


cdef inline void play(Search* s, Move move) noexcept nogil:
    make_move(s.rules, &s.position, move)
    if s.sight == TRADING:
        finish_trade(s.rules, &s.position, move)


cdef inline uint32_t restore(Search* s, const Node* node) noexcept nogil:
    """Set up a node's position, and return its depth."""
    cdef Move line[SNAPSHOT_EVERY]
    cdef int i, replays = replays_of(node)
    cdef uint32_t depth
    require(replays <= SNAPSHOT_EVERY)
    for i in range(replays):
        line[i] = move_of(node)
        node = node_at(s, node.parent)
    memcpy(&depth, record(&s.stores.snapshots, node.link), 4)
    unpack(s.rules, &s.position, record(&s.stores.snapshots, node.link) + 4)
    for i in range(replays - 1, -1, -1):
        play(s, line[i])
    return depth + replays


cdef inline void enqueue(Search* s, Node* node, int64_t priority) noexcept nogil:
    """Queue the newest node, which has the current position."""
    node.link = push_node(
        &s.stores.queues, s.stores.nodes.used - 1, cards_to_come(s.rules, &s.position), priority
    )


cdef inline int64_t priority_of(Search* s, Move move, Score score, uint32_t depth) noexcept nogil:
    """The priority of the current position, which the move has made."""
    cdef const Weights* w = &s.scoring.weights
    cdef int64_t charge = <int64_t>w.move * depth + charge_for_similar(w, s.stores.similar, score)
    if s.stores.made:
        charge += charge_for_columns(s.rules, w, s.stores.made, &s.position, move)
    return PRIORITY_FLOOR + score.cost + charge // 4


cdef inline Key search_key(const Search* s, const Position* p, KeyParts* parts) noexcept nogil:
    cdef int blurred = s.rules.columns if s.sight == TRADING else MAX_PILES * (s.sight != EXACT)
    return any_key(s.rules, p, s.pruning.symmetry, blurred, s.pruning.draws, parts)


cdef inline int keep_for_turn(Search* s, int count, bint is_second) noexcept nogil:
    """Keep only the moves of a position's first turn, or only the others.

    Moves that split a run are many and seldom needed, so they wait for the second. In some
    games so does every move, beside one that joins a run. There the second turn tries all.
    """
    cdef int i, kept = 0
    if s.scoring.weights.joins_first:
        if is_second:
            return count
        for i in range(count):
            if is_join(s.rules, &s.position, s.moves[i]):
                s.moves[0] = s.moves[i]
                return 1
    for i in range(count):
        s.moves[kept] = s.moves[i]
        kept += is_second == is_split(s.rules, s.scoring, &s.position, s.moves[i])
    return kept


cdef inline int list_unless_lost(
    Search* s, uint32_t index, bint is_second, int64_t* effort
) noexcept nogil:
    """Return the number of moves to try, or -1 if the current position is proved lost."""
    cdef bint is_first = index == 0
    cdef int tries = tries_at_start(&s.pruning) if is_first else s.pruning.tries
    cdef Move last = move_of(node_at(s, index))
    cdef bint is_tested = is_second or (  # a move that can be undone loses nothing
        (s.pruning.buried or s.pruning.stranded or s.pruning.counting or s.pruning.waste)
        and last.count and fits(s.rules, &s.position, last.target, last.source, last.count)
    )
    if s.pruning.counting and not is_tested and lacks_hosts(
        s.rules, &s.position, 0, s.known, tries, effort
    ):
        return -1
    if s.pruning.counting and s.scoring.weights.joins_first and not is_second:
        if find_join(s.rules, &s.position, s.moves):
            s.moves[1] = s.moves[0]  # it stands for the others, which the second turn lists
            return 2
    if s.sight == TRADING and find_safe_move_without_trade(s.rules, &s.position, s.moves):
        return 1
    cdef int count = moves_to_try(
        s.rules, &s.pruning, &s.position, is_tested or is_first, s.known, s.moves, effort
    )
    if s.sight == TRADING and count >= 0:
        count += list_trades(s.rules, &s.position, s.moves + count)
    if count <= 0 or not s.pruning.draws or has_pass_left(s.rules, &s.position):
        return count
    return draw_in_turn(s.rules, s.moves, count, not (is_first or last.count))


cdef inline Outcome expand(
    Search* s, uint32_t index, uint32_t depth, bint is_second, bint follows_last, int64_t* effort
) noexcept nogil:
    """Queue the new positions that follow from the current one. A win is the last node.

    If it is one move on from the last that was expanded, it has most of its key and score.
    """
    cdef const Rules* r = s.rules
    cdef Position* p = &s.position
    cdef Bookmark here
    cdef Move made = move_of(node_at(s, index))
    cdef Score score
    cdef Node* node
    cdef int i, added
    cdef int64_t before = effort[0]
    s.known.last, s.last = UNTRIED, -1
    cdef int listed = list_unless_lost(s, index, is_second, effort)
    cdef int doubt = s.scoring.weights.doubt * (s.known.last == DOUBTFUL)
    count_proof(s.limits, before - effort[0])
    if listed < 0:
        return RUNNING
    cdef int count = keep_for_turn(s, listed, is_second)
    if count < listed and not is_second:
        node = add_node(s, index, s.moves[0])
        if node == NULL:
            return OUT_OF_MEMORY
        set_replays(node, PUT_OFF)
        enqueue(s, node, s.priority + s.scoring.weights.split + doubt)
    if follows_last:
        update_keys(r, p, made, &s.key_parts)
    else:
        search_key(s, p, &s.key_parts)
    set_bookmark(r, p, &here)
    effort[0] -= count + 4

    for i in range(count):  # keys first, so that their slots load side by side
        play(s, s.moves[i])
        s.keys[i] = key_after(r, p, s.moves[i], &s.key_parts)
        s.keys[i].high ^= s.pruning.draws and not s.moves[i].count  # fewer moves follow a draw
        prefetch_key(&s.stores.seen, s.keys[i])
        take_back(r, p, &here)

    for i in range(count):
        if s.sight == BY_RANK:
            play(s, s.moves[i])
            added = add_sighting(&s.stores.sightings, r, p, s.keys[i], &s.limits.bytes)
            take_back(r, p, &here)
        else:
            added = add_key(&s.stores.seen, s.keys[i], &s.limits.bytes)
        if added < 0:
            return OUT_OF_MEMORY
        if added == 0:
            continue
        if not count_state(s.limits):
            return OUT_OF_STATES
        if s.last < 0:
            s.last, s.depth = index, depth
            if follows_last:
                update_score(r, s.scoring, &s.stores.recent, p, made, &s.score_parts)
            else:
                position_score(r, s.scoring, &s.stores.recent, p, &s.score_parts)
        node = add_node(s, index, s.moves[i])
        if node == NULL:
            return OUT_OF_MEMORY
        play(s, s.moves[i])
        if is_won(r, p):
            return SOLVED
        score = score_after(r, s.scoring, &s.stores.recent, p, s.moves[i], &s.score_parts)
        enqueue(s, node, doubt + priority_of(s, s.moves[i], score, depth + 1))
        take_back(r, p, &here)
    return RUNNING


cdef inline void prepare_search(
    Search* s, const Rules* r, Pruning pruning, Verdicts* known, const Scoring* scoring,
    Limits* limits, const Position* start
) noexcept nogil:
    memset(&s.stores, 0, sizeof(Stores))
    s.rules, s.pruning, s.known, s.scoring, s.limits = r, pruning, known, scoring, limits
    memcpy(&s.position, start, sizeof(Position))
    s.sight, s.priority = EXACT, PRIORITY_FLOOR


cdef inline bint avoid_position(Search* s, const Position* p) noexcept nogil:
    """Count a position as seen. False means that memory is spent."""
    cdef KeyParts parts
    return add_key(&s.stores.seen, search_key(s, p, &parts), &s.limits.bytes) >= 0


cdef inline Outcome decide_at_once(const Search* s) noexcept nogil:
    """Decide the first position without a search, if that can be done."""
    if is_won(s.rules, &s.position):
        return SOLVED
    return UNSOLVABLE if is_lost_at_start(s.rules, &s.pruning, &s.position) else RUNNING


cdef inline Outcome begin_search(Search* s) noexcept nogil:
    """Start from a position that `decide_at_once` left open."""
    cdef int64_t effort = 0
    cdef int size = packed_size(s.rules, &s.position)
    s.stores.nodes.record_size = sizeof(Node)
    s.stores.snapshots.record_size = 4 + size
    cdef const Weights* w = &s.scoring.weights
    if not begin_queues(
        &s.stores.queues, staging_for(s.rules, &s.position, w.turn > 0),
        PRIORITY_FLOOR + 400 * (size - 1), w.last_turn, w.turn, &s.limits.bytes
    ):
        return OUT_OF_MEMORY
    s.stores.similar = <Similar*>allocate(&s.limits.bytes, sizeof(Similar), True)
    if w.same_columns:  # a small limit on memory goes without
        s.stores.made = <MadeColumns*>allocate(&s.limits.bytes, sizeof(MadeColumns), True)
    cdef Node* root = add_node(s, 0, new_move(0, 0, 0))
    if not (s.stores.similar and root and take_snapshot(s, root, 0)):
        return OUT_OF_MEMORY
    if not avoid_position(s, &s.position):
        return OUT_OF_MEMORY
    return expand(s, 0, 0, False, False, &effort)


cdef inline Outcome advance_search(Search* s, int64_t effort) noexcept nogil:
    """Search on until there is an outcome, or about `effort` moves have been tried."""
    cdef Outcome outcome = RUNNING
    cdef uint32_t index, depth
    cdef uint32_t* newest
    cdef bint is_second, follows_last
    cdef Node* node
    while outcome == RUNNING and effort > 0:
        newest = pop_node(&s.stores.queues)
        if newest == NULL:
            return UNSOLVABLE if s.sight in (EXACT, TRADING) else GAVE_UP
        index, s.priority = newest[0], s.stores.queues.best[s.stores.queues.stage]
        node = node_at(s, index)
        newest[0] = node.link
        is_second = replays_of(node) == PUT_OFF
        if is_second:
            index = node.parent
            node = node_at(s, index)
        follows_last = index and node.parent == s.last and s.rules.piles == s.rules.columns
        if follows_last:
            play(s, move_of(node))
        depth = s.depth + 1 if follows_last else restore(s, node)
        if replays_of(node) == SNAPSHOT_EVERY and not take_snapshot(s, node, depth):
            return OUT_OF_MEMORY
        outcome = expand(s, index, depth, is_second, follows_last, &effort)
    return outcome


cdef inline int winning_line(const Search* s, Move* line) noexcept nogil:
    """Return the length of the line to the last node, and write it unless `line` is NULL."""
    cdef uint32_t last = s.stores.nodes.used - 1 if s.stores.nodes.used else 0, index = last
    cdef int length = 0
    cdef Move move
    while index:
        length += node_at(s, index).move.count > 0 or not s.pruning.draws
        index = node_at(s, index).parent
    cdef int left = length
    while line and last:
        move, last = move_of(node_at(s, last)), node_at(s, last).parent
        if move.count or not s.pruning.draws:
            line[left - 1], left = move, left - 1
        else:  # the draws go with their play
            line[left].draws += move.draws + 1
    return length


cdef inline void free_search(Search* s) noexcept nogil:
    free_keys(&s.stores.seen, &s.limits.bytes)
    free_sightings(&s.stores.sightings, &s.limits.bytes)
    free_pool(&s.stores.nodes, &s.limits.bytes)
    free_pool(&s.stores.snapshots, &s.limits.bytes)
    free_queues(&s.stores.queues, &s.limits.bytes)
    release(&s.limits.bytes, s.stores.similar, sizeof(Similar))
    release(&s.limits.bytes, s.stores.made, sizeof(MadeColumns))
    memset(&s.stores, 0, sizeof(Stores))
