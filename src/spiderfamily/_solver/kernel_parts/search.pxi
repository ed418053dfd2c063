# Best-first search. Every position is kept until the end, so an empty queue is a proof.

from libc.math cimport sqrtf

cdef enum:
    CROWD_BITS = 14
    SNAPSHOT_EVERY = 3  # levels; other positions are replayed from the last snapshot
    PRIORITY_FLOOR = 1024  # room for negative scores
    MOST_PARKS = 500  # tried in counting the columns of one position
    MOST_FIRST_PARKS = 100000  # for the first, where a proof ends the search
    PUT_OFF = 255  # in place of `replays`: the node stands for its parent's splitting moves

cdef struct Node:
    uint32_t parent
    uint32_t link  # the next node of its priority; once expanded, its snapshot
    Move move
    uint8_t replays  # how many moves lie between it and a snapshot

cdef struct Search:
    const Rules* rules
    const Scoring* scoring
    Limits* limits
    KeySet seen
    Pool nodes  # the root is node 0, so 0 also ends a list
    Pool snapshots  # a depth, then a packed position
    uint32_t* queues
    int priorities
    int best  # no queue before this one holds a node
    uint32_t* crowds  # how many positions of each kind have been queued
    Position position
    Move moves[MAX_MOVES]
    Key keys[MAX_MOVES]


cdef inline Node* node_at(const Search* s, uint32_t index) noexcept nogil:
    return <Node*>record(&s.nodes, index)


cdef inline Node* add_node(Search* s, uint32_t parent, Move move) noexcept nogil:
    cdef Node* node = <Node*>new_record(&s.nodes, &s.limits.bytes)
    if node:
        node.parent, node.move = parent, move
        node.replays = node_at(s, parent).replays + 1 if s.nodes.used > 1 else 0
    return node


cdef inline bint take_snapshot(Search* s, Node* node, uint32_t depth) noexcept nogil:
    cdef uint8_t* snapshot = new_record(&s.snapshots, &s.limits.bytes)
    if snapshot:
        memcpy(snapshot, &depth, 4)
        pack(s.rules, &s.position, snapshot + 4)
        node.link, node.replays = s.snapshots.used - 1, 0
    return snapshot != NULL


cdef inline uint32_t restore(Search* s, const Node* node) noexcept nogil:
    """Set up a node's position, and return its depth."""
    cdef Move line[SNAPSHOT_EVERY]
    cdef int i, replays = node.replays
    cdef uint32_t depth
    for i in range(replays):
        line[i] = node.move
        node = node_at(s, node.parent)
    memcpy(&depth, record(&s.snapshots, node.link), 4)
    unpack(s.rules, &s.position, record(&s.snapshots, node.link) + 4)
    for i in range(replays - 1, -1, -1):
        make_move(s.rules, &s.position, line[i])
    return depth + replays


cdef inline void enqueue(Search* s, Node* node, int64_t priority) noexcept nogil:
    """Queue the newest node."""
    priority = max(0, min(priority, s.priorities - 1))
    node.link = s.queues[priority]
    s.queues[priority] = s.nodes.used - 1
    s.best = min(s.best, <int>priority)


cdef inline float join_crowd(Search* s, uint32_t kind) noexcept nogil:
    cdef uint32_t* crowd = &s.crowds[(kind * 0x9E3779B1U) >> (32 - CROWD_BITS)]
    crowd[0] += 1
    return sqrtf(crowd[0])


cdef inline int64_t priority_of(Search* s, Score score, uint32_t depth) noexcept nogil:
    """A position's score, and a charge for those like it that came before it.

    Shifting built cards to and fro makes a host of positions that all look as good as
    each other. The charge makes the search move on instead of drowning in them.
    """
    cdef const Weights* w = &s.scoring.weights
    cdef int64_t charge = <int64_t>w.move * depth
    charge += <int64_t>(w.same_gaps * join_crowd(s, score.gaps))
    charge += <int64_t>(w.same_bases * sqrtf(join_crowd(s, score.bases)))
    charge += <int64_t>(w.same_score * sqrtf(join_crowd(s, <uint32_t>score.cost >> 4)))
    return PRIORITY_FLOOR + score.cost + charge // 4


cdef inline int keep_splits(Search* s, int count, bint splits) noexcept nogil:
    """Keep only the moves that take a card off one it completes on, or only the others."""
    cdef const Position* p = &s.position
    cdef const uint8_t* cards
    cdef int i, place, kept = 0
    cdef Move move
    for i in range(count):
        move = s.moves[i]
        cards = p.cards[move.source]
        place = p.heights.size[move.source] - move.count
        s.moves[kept] = move
        kept += splits == (
            move.count > 0
            and place > p.heights.hidden[move.source]
            and s.rules.complete[cards[place]] & bit(cards[place - 1]) != 0
        )
    return kept


cdef inline Score score_after(const Search* s, Move move, Score* parts) noexcept nogil:
    """Score the position that a move has just made. `parts` are from before the move."""
    cdef const Rules* r = s.rules
    cdef Score changed[MAX_COLUMNS]
    cdef Score source, target, total
    cdef int column
    if move.count == 0:
        for column in range(r.columns):
            changed[column] = column_score(s.scoring, &s.position, column)
        return total_score(r, s.scoring, &s.position, changed)
    source, target = parts[move.source], parts[move.target]
    parts[move.source] = column_score(s.scoring, &s.position, move.source)
    parts[move.target] = column_score(s.scoring, &s.position, move.target)
    total = total_score(r, s.scoring, &s.position, parts)
    parts[move.source], parts[move.target] = source, target
    return total


cdef inline bint is_hopeless(
    const Search* s, const Survey* cards, int parks, int64_t* effort
) noexcept nogil:
    if s.rules.use_deadlock and is_deadlocked(s.rules, &s.position, cards):
        return True
    return s.rules.use_columns and lacks_columns(s.rules, &s.position, cards, parks, effort)


cdef Outcome expand(
    Search* s, uint32_t index, uint32_t depth, bint splits, int64_t* effort
) noexcept nogil:
    """Queue the new positions that follow from the current one. A win is the last node.

    Moves that split a run are many and seldom needed, so they wait for a second turn.
    """
    cdef const Rules* r = s.rules
    cdef Position* p = &s.position
    cdef Heights heights = p.heights
    cdef Key key_parts[MAX_COLUMNS]
    cdef Score score_parts[MAX_COLUMNS]
    cdef bint scored = False
    cdef Node* node
    cdef int i, column, added
    cdef uint64_t to_build = ~<uint64_t>0, to_park = ~<uint64_t>0
    cdef Survey cards
    if r.use_deadlock or r.use_columns or r.use_order:
        effort[0] -= 20
        survey(r, p, &cards)
        if index and not splits and is_hopeless(s, &cards, MOST_PARKS, effort):
            return RUNNING
        if r.use_order and not heights.stock_size:
            choose_cards(r, p, &cards, &to_build, &to_park)
    cdef int listed = list_moves(r, p, to_build, to_park, s.moves)
    cdef int count = keep_splits(s, listed, splits)
    if count < listed and not splits:
        node = add_node(s, index, s.moves[0])
        if node == NULL:
            return OUT_OF_MEMORY
        node.replays = PUT_OFF
        enqueue(s, node, (s.best if index else PRIORITY_FLOOR) + s.scoring.weights.split)
    cdef Key key = position_key(r, p, key_parts)
    effort[0] -= count + 4

    for i in range(count):  # keys first, so that their slots load side by side
        make_move(r, p, s.moves[i])
        s.keys[i] = key_after(r, p, s.moves[i], key, key_parts)
        expect_key(&s.seen, s.keys[i])
        p.heights = heights

    for i in range(count):
        added = add_key(&s.seen, s.keys[i], &s.limits.bytes)
        if added < 0:
            return OUT_OF_MEMORY
        if added == 0:
            continue
        if not count_state(s.limits):
            return OUT_OF_STATES
        if not scored:
            for column in range(r.columns):
                score_parts[column] = column_score(s.scoring, p, column)
            scored = True
        node = add_node(s, index, s.moves[i])
        if node == NULL:
            return OUT_OF_MEMORY
        make_move(r, p, s.moves[i])
        if is_won(r, p):
            return SOLVED
        enqueue(s, node, priority_of(s, score_after(s, s.moves[i], score_parts), depth + 1))
        p.heights = heights
    return RUNNING


cdef void prepare(
    Search* s, const Rules* r, const Scoring* scoring, Limits* limits, const Position* start
) noexcept nogil:
    memset(s, 0, <char*>&s.position - <char*>s)
    s.rules, s.scoring, s.limits, s.position = r, scoring, limits, start[0]


cdef Outcome glance(const Search* s) noexcept nogil:
    """Decide the first position without a search, if that can be done."""
    cdef Survey cards
    cdef int64_t effort = 0
    if is_won(s.rules, &s.position):
        return SOLVED
    if s.rules.use_deadlock or s.rules.use_columns:
        survey(s.rules, &s.position, &cards)
        if is_hopeless(s, &cards, MOST_FIRST_PARKS, &effort):
            return UNSOLVABLE
    return RUNNING


cdef Outcome begin(Search* s) noexcept nogil:
    """Start from a position that `glance` left open."""
    cdef Key parts[MAX_COLUMNS]
    cdef int64_t effort = 0
    cdef int size = packed_size(s.rules, &s.position)
    s.nodes.record_size = sizeof(Node)
    s.snapshots.record_size = 4 + size
    s.best = s.priorities = PRIORITY_FLOOR + 400 * size
    s.queues = <uint32_t*>allocate(&s.limits.bytes, 4 * s.priorities, True)
    s.crowds = <uint32_t*>allocate(&s.limits.bytes, 4 << CROWD_BITS, True)
    cdef Node* root = add_node(s, 0, new_move(0, 0, 0))
    if not (s.queues and s.crowds and root and take_snapshot(s, root, 0)):
        return OUT_OF_MEMORY
    if add_key(&s.seen, position_key(s.rules, &s.position, parts), &s.limits.bytes) < 0:
        return OUT_OF_MEMORY
    return expand(s, 0, 0, False, &effort)


cdef Outcome advance(Search* s, int64_t effort) noexcept nogil:
    """Search on until there is an outcome, or about `effort` moves have been tried."""
    cdef Outcome outcome = RUNNING
    cdef uint32_t index, depth
    cdef bint splits
    cdef Node* node
    while outcome == RUNNING and effort > 0:
        while s.best < s.priorities and s.queues[s.best] == 0:
            s.best += 1
        if s.best == s.priorities:
            return UNSOLVABLE
        index = s.queues[s.best]
        node = node_at(s, index)
        s.queues[s.best] = node.link
        splits = node.replays == PUT_OFF
        if splits:
            index = node.parent
            node = node_at(s, index)
        depth = restore(s, node)
        if node.replays == SNAPSHOT_EVERY and not take_snapshot(s, node, depth):
            return OUT_OF_MEMORY
        outcome = expand(s, index, depth, splits, &effort)
    return outcome


cdef int winning_line(const Search* s, Move* line) noexcept nogil:
    """Return the length of the line to the last node, and write it unless `line` is NULL."""
    cdef uint32_t last = s.nodes.used - 1 if s.nodes.used else 0, index = last
    cdef int i, length = 0
    while index:
        index = node_at(s, index).parent
        length += 1
    if line:
        index = last
        for i in range(length - 1, -1, -1):
            line[i] = node_at(s, index).move
            index = node_at(s, index).parent
    return length


cdef void end(Search* s) noexcept nogil:
    free_keys(&s.seen, &s.limits.bytes)
    free_pool(&s.nodes, &s.limits.bytes)
    free_pool(&s.snapshots, &s.limits.bytes)
    release(&s.limits.bytes, s.queues, 4 * s.priorities)
    release(&s.limits.bytes, s.crowds, 4 << CROWD_BITS)
