# Sharing the work between the searches of one position.
#
# Most positions are decided at the main search's first try. After that, others take turns
# with it: the search of shapes, in case the position is lost, and scouts, in case an early
# mistake has led it astray. A scout is the same search with its scores shaken up, and is
# soon given up for the next. Turns are counted in moves tried, so every run is the same.

cdef enum:
    TURN = 100000  # moves tried: some milliseconds
    SCOUT_STEP = 2000  # moves tried between two looks at a scout's size
    SCOUT_SIZE = 2000  # nodes, for the shortest lived

cdef struct Scout:
    Search search
    Scoring scoring

cdef struct Team:
    Limits limits
    int64_t reserve  # bytes that only the main search may use
    uint64_t first_try  # states
    bint use_shapes
    bint use_scouts
    uint32_t scouts  # how many have set out
    Scout* scout
    const Search* winner
    ShapeSearch shapes
    Search main
    Position start


cdef uint64_t scout_size(uint64_t number) noexcept nogil:
    """Luby's sequence, 1 1 2 1 1 2 4 ..., spends as much on each size as on any other."""
    cdef uint64_t size = 1
    while 2 * size - 1 < number:
        size *= 2
    return SCOUT_SIZE * size if number == 2 * size - 1 else scout_size(number - size + 1)


cdef Outcome send_scout(Team* t) noexcept nogil:
    t.scout = <Scout*>allocate(&t.limits.bytes, sizeof(Scout), False)
    if t.scout == NULL:
        return OUT_OF_MEMORY
    t.scouts += 1
    t.scout.scoring = t.main.scoring[0]
    shake_scoring(&t.scout.scoring, t.scouts)
    prepare(&t.scout.search, t.main.rules, &t.scout.scoring, &t.limits, &t.start)
    return begin(&t.scout.search)


cdef void recall_scout(Team* t) noexcept nogil:
    if t.scout:
        end(&t.scout.search)
        release(&t.limits.bytes, t.scout, sizeof(Scout))
        t.scout = NULL


cdef Outcome advance_scouts(Team* t, int64_t effort) noexcept nogil:
    cdef Outcome outcome = RUNNING
    while outcome == RUNNING and effort > 0:
        if t.scout and t.scout.search.nodes.used > scout_size(t.scouts):
            recall_scout(t)
        outcome = advance(&t.scout.search, SCOUT_STEP) if t.scout else send_scout(t)
        effort -= SCOUT_STEP
    return outcome


cdef Outcome take_turns(Team* t) noexcept nogil:
    """Give each search one turn. After SOLVED, `t.winner` holds the line."""
    cdef const Rules* r = t.main.rules
    cdef Outcome outcome
    if t.limits.states >= t.first_try:
        if t.use_shapes:
            outcome = advance_shapes(&t.shapes, TURN)
            if outcome in (UNSOLVABLE, OUT_OF_STATES):
                return outcome
            if outcome != RUNNING or t.limits.bytes < t.reserve:
                end_shapes(&t.shapes)
                t.use_shapes = False
        if t.use_scouts:
            # In the games that these rules serve, a long search is most often a loss.
            outcome = advance_scouts(t, TURN // 4 if r.use_deadlock or t.use_shapes else TURN)
            if outcome not in (RUNNING, OUT_OF_MEMORY):
                t.winner = &t.scout.search
                return outcome
            if outcome != RUNNING or t.limits.bytes < t.reserve:
                recall_scout(t)
                t.use_scouts = False
    return advance(&t.main, TURN)


cdef void form_team(
    Team* t, const Rules* r, const Scoring* scoring, uint64_t states, int64_t bytes
) noexcept nogil:
    """Prepare to search `t.start`, which counts as the first state."""
    memset(t, 0, <char*>&t.main - <char*>t)
    t.limits.states, t.limits.most_states, t.limits.bytes = 1, states, bytes
    t.reserve = bytes // 4 + 80 * TURN  # one turn may double its keys, or fill a small limit
    t.use_shapes, t.winner = r.use_shapes, &t.main
    t.shapes.rules, t.shapes.start, t.shapes.limits = r, &t.start, &t.limits
    prepare(&t.main, r, scoring, &t.limits, &t.start)


cdef void disband(Team* t) noexcept nogil:
    end_shapes(&t.shapes)
    recall_scout(t)
    end(&t.main)
