# Sharing the work between the searches of one position.
#
# Most positions are decided at the main search's first try. After that, others take turns with
# it. The tests of rings and targets and the search of shapes are there in case the position is
# lost, and the rest in case the main search has lost its way:
#
# - The scout is the same search with blurred keys. If it finds nothing, it tells suits apart
#   by rank and searches again. Where it can, it first tries to prove a loss by trades.
# - A restart is the same search with its scores varied, and is soon given up for the next.
# - A beam that finds nothing is followed by a wider one.
#
# Turns are counted in moves tried, so every run is the same.

from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memcpy

from .beam cimport NO_BOUND, Beam, advance_beam, beam_line, begin_beam, free_beam
from ..core.limits cimport (
    GAVE_UP, OUT_OF_MEMORY, OUT_OF_STATES, RUNNING, SOLVED, UNSOLVABLE, Limits, Outcome,
    allocate, release
)
from ..core.moves cimport Move
from ..core.position cimport Position
from ..proofs.card_map cimport CardMap, map_cards
from ..proofs.pruning cimport MOST_TRIES, Pruning, tries_at_start, while_trading
from ..proofs.rings cimport test_rings
from .scoring cimport Scoring, vary_scoring
from .best_first cimport (
    BLURRED, BY_RANK, EXACT, TRADING, Search, Sight, advance_search, begin_search, free_search,
    prepare_search, winning_line
)
from ..proofs.shapes cimport ShapeSearch, advance_shapes, begin_shapes, has_shapes
from ..proofs.shape_store cimport free_store
from ..proofs.targets cimport test_targets
from ..proofs.verdicts cimport DOUBTFUL, LOST, Verdict, Verdicts, begin_verdicts, free_verdicts
from ..core.tables cimport Rules

cdef enum:
    TURN = 100000  # moves tried: some milliseconds
    STEP = 2000  # moves tried between two looks at a short search
    SHAPE_TURNS = 8  # at a time, while a proof is likely
    FEW_SHAPES = 20000
    SHAPE_ROUNDS = 2  # through the ranks
    FIRST_WIDTH = 16
    FIRST_RING_TRIES = 1 << 15
    MOST_RING_TRIES = 1 << 20  # a fraction of a second
    RING_TRIES_A_STATE = 4
    SEARCHERS = 5
    STATES_PER_TRY = 50  # of the limit, so that no one position takes much of it

cdef enum Searcher:  # in the order of their turns
    SHAPES, SCOUT, BEAM, RESTART, MAIN

# _solver/shares.py says what each one is.
cdef struct Shares:
    uint64_t first_try
    uint64_t scout_lead
    uint64_t restart_size
    int main
    int scout
    int beams
    int restarts

cdef struct Restart:
    Search search
    Scoring scoring

cdef struct Schedule:
    const Position* start
    Limits limits
    int64_t reserve  # bytes that only the main search may use
    Shares shares
    Verdicts known
    int64_t turns[SEARCHERS]  # in moves tried; 0 for a search that has ended
    uint32_t restarts  # how many have begun
    Restart* restart
    Restart* scout
    uint64_t scouted  # its nodes, once it has found no win with blurred keys
    uint32_t width  # of the next beam
    Beam* beam
    Searcher finder  # of the win
    ShapeSearch* shapes
    int shape_retries  # how many times their search has begun again
    uint64_t first_shapes  # how many it met before the first of those
    uint64_t ring_tries  # for the next test of rings; 0 if there is to be none
    uint64_t watched  # the cards that the last one came to watch
    int target_tries  # for the next test of the first position's targets, or 0
    Search main


cdef inline uint64_t restart_length(uint64_t number) noexcept nogil:
    """Luby's sequence, 1 1 2 1 1 2 4 ..., spends as much on each size as on any other."""
    cdef uint64_t size = 1
    while 2 * size - 1 < number:
        size *= 2
    return size if number == 2 * size - 1 else restart_length(number - size + 1)


cdef inline Outcome begin_restart(
    Schedule* t, Restart** restart, uint32_t variation, Sight sight
) noexcept nogil:
    """Variation 0 leaves the scores as they are."""
    cdef Restart* new = <Restart*>allocate(&t.limits.bytes, sizeof(Restart), False)
    if new == NULL:
        return OUT_OF_MEMORY
    restart[0] = new
    memcpy(&new.scoring, t.main.scoring, sizeof(Scoring))  # assigning would use the stack
    if variation:
        vary_scoring(&new.scoring, variation)
    prepare_search(
        &new.search, t.main.rules, t.main.pruning, &t.known, &new.scoring, &t.limits, t.start
    )
    new.search.sight = sight
    if sight == TRADING:
        new.search.pruning = while_trading(t.main.pruning)
    return begin_search(&new.search)


cdef inline void free_restart(Schedule* t, Restart** restart) noexcept nogil:
    if restart[0]:
        free_search(&restart[0].search)
        release(&t.limits.bytes, restart[0], sizeof(Restart))
        restart[0] = NULL


cdef inline Outcome advance_scout(Schedule* t, int64_t effort) noexcept nogil:
    cdef Sight first = TRADING if t.main.pruning.trades else BLURRED
    cdef Outcome outcome = RUNNING if t.scout else begin_restart(t, &t.scout, 0, first)
    if outcome == RUNNING:
        outcome = advance_search(&t.scout.search, effort)
    if outcome == SOLVED and t.scout.search.sight == TRADING:
        free_restart(t, &t.scout)
        return begin_restart(t, &t.scout, 0, BLURRED)
    if outcome == GAVE_UP and t.scout.search.sight == BLURRED:
        t.scouted = t.scout.search.stores.nodes.used
        free_restart(t, &t.scout)
        return begin_restart(t, &t.scout, 0, BY_RANK)
    return outcome


cdef inline Outcome advance_restarts(Schedule* t, int64_t effort) noexcept nogil:
    cdef Outcome outcome = RUNNING
    cdef uint64_t most
    while outcome == RUNNING and effort > 0:
        if t.restart:
            outcome = advance_search(&t.restart.search, STEP)
            most = t.shares.restart_size * restart_length(t.restarts)
            if outcome == RUNNING and t.restart.search.stores.nodes.used > most:
                outcome = GAVE_UP
        else:
            t.restarts += 1
            outcome = begin_restart(t, &t.restart, t.restarts, BLURRED if t.shares.scout else EXACT)
        if outcome == GAVE_UP:
            free_restart(t, &t.restart)
            outcome = RUNNING
        effort -= STEP
    return outcome


cdef inline void drop_beam(Schedule* t) noexcept nogil:
    if t.beam:
        free_beam(t.beam)
        release(&t.limits.bytes, t.beam, sizeof(Beam))
        t.beam = NULL


cdef inline Outcome advance_beams(Schedule* t, int64_t effort) noexcept nogil:
    cdef Outcome outcome = RUNNING
    while outcome == RUNNING and effort > 0:
        if t.beam:
            outcome = advance_beam(t.beam, STEP)
        else:
            t.beam = <Beam*>allocate(&t.limits.bytes, sizeof(Beam), False)
            if t.beam == NULL:
                return OUT_OF_MEMORY
            outcome = begin_beam(
                t.beam, t.main.rules, t.main.pruning, &t.known, t.main.scoring, &t.limits, t.start,
                t.width, NO_BOUND
            )
            t.width *= 2
        if outcome == GAVE_UP:
            drop_beam(t)
            outcome = RUNNING
        effort -= STEP
    return outcome


cdef inline void drop_shapes(Schedule* t) noexcept nogil:
    if t.shapes:
        free_store(&t.shapes.store)
        release(&t.limits.bytes, t.shapes, sizeof(ShapeSearch))
        t.shapes = NULL


cdef inline Outcome advance_proof(Schedule* t, int64_t effort) noexcept nogil:
    """If the shapes prove nothing, try each rank as the exact one, and then each for longer."""
    cdef int ranks = t.main.rules.ranks, retry = t.shape_retries - 1
    if t.shapes == NULL:
        t.shapes = <ShapeSearch*>allocate(&t.limits.bytes, sizeof(ShapeSearch), False)
        if t.shapes == NULL:
            return OUT_OF_MEMORY
        begin_shapes(
            t.shapes, t.main.rules, t.main.pruning, &t.known, &t.limits, t.start,
            retry % ranks if t.shape_retries else -1
        )
    cdef Outcome outcome = advance_shapes(t.shapes, effort)
    if not t.shape_retries:
        t.first_shapes = t.shapes.store.records.used
    elif outcome == RUNNING and t.shapes.store.records.used > t.first_shapes << retry // ranks:
        outcome = GAVE_UP
    if outcome != GAVE_UP or t.shape_retries == SHAPE_ROUNDS * ranks:
        return outcome
    drop_shapes(t)
    t.shape_retries += 1
    return RUNNING


cdef inline void end_search(Schedule* t, Searcher searcher) noexcept nogil:
    """End any but the main search."""
    t.turns[<int>searcher] = 0
    if searcher == SHAPES:
        drop_shapes(t)
    elif searcher == BEAM:
        drop_beam(t)
    else:
        free_restart(t, &t.scout if searcher == SCOUT else &t.restart)


cdef inline int64_t turn_for_shapes(const Schedule* t) noexcept nogil:
    """Shapes wait for the scout to fail. A proof then seldom takes many more than it met.

    Their retries wait for it to fail by rank too.
    """
    if t.turns[<int>SCOUT] and (t.shape_retries or not t.scouted):
        return 0
    if t.shape_retries or t.shapes and t.shapes.store.records.used > 2 * t.scouted + FEW_SHAPES:
        return TURN // 2
    return SHAPE_TURNS * TURN


cdef inline Outcome take_turn(Schedule* t, Searcher searcher) noexcept nogil:
    cdef int64_t effort = t.turns[<int>searcher]
    if searcher == SHAPES:
        effort = turn_for_shapes(t)
        return advance_proof(t, effort) if effort else RUNNING
    if searcher == SCOUT:
        return advance_scout(t, effort)
    if searcher == BEAM:
        return advance_beams(t, effort)
    return advance_restarts(t, effort) if searcher == RESTART else advance_search(&t.main, effort)


cdef inline bint rings_prove_loss(Schedule* t) noexcept nogil:
    """The test cannot pause. It is run again, for longer, each time the searches catch up."""
    if t.ring_tries > max(<uint64_t>FIRST_RING_TRIES, RING_TRIES_A_STATE * t.limits.states):
        return False
    cdef Outcome outcome = test_rings(
        t.main.rules, t.start, &t.watched, t.ring_tries, &t.limits.bytes
    )
    t.ring_tries *= 2 if outcome == RUNNING and t.ring_tries < MOST_RING_TRIES else 0
    return outcome == UNSOLVABLE


cdef inline bint targets_prove_loss(Schedule* t) noexcept nogil:
    """As with rings. A try takes about as long as a state."""
    if <uint64_t>t.target_tries > t.limits.states:
        return False
    cdef CardMap cards
    cdef int64_t effort = 0
    map_cards(t.main.rules, t.start, &cards)
    cdef Verdict verdict = test_targets(t.main.rules, &cards, NULL, t.target_tries, &effort)
    t.target_tries *= 3 if verdict == DOUBTFUL and t.target_tries < MOST_TRIES // 2 else 0
    return verdict == LOST


cdef inline bint scout_has_had_lead(const Schedule* t) noexcept nogil:
    """The scout and the shapes decide most positions, and sooner if the others wait."""
    return not t.turns[<int>SCOUT] or t.limits.states > t.shares.scout_lead


cdef inline Outcome take_turns(Schedule* t) noexcept nogil:
    """Give each search one turn."""
    cdef Outcome outcome
    cdef int searcher
    if t.limits.states < t.shares.first_try:
        return advance_search(&t.main, 10 * min(t.shares.first_try, <uint64_t>TURN // 10))
    if t.ring_tries and rings_prove_loss(t) or t.target_tries and targets_prove_loss(t):
        return UNSOLVABLE
    for searcher in range(SEARCHERS if scout_has_had_lead(t) else <int>SCOUT + 1):
        if t.turns[searcher]:
            t.finder, outcome = <Searcher>searcher, take_turn(t, <Searcher>searcher)
            if t.finder == MAIN or outcome in (SOLVED, UNSOLVABLE, OUT_OF_STATES):
                return outcome
            if outcome != RUNNING or t.limits.bytes < t.reserve:
                end_search(t, t.finder)
    return RUNNING


cdef inline int found_line(const Schedule* t, Move* line) noexcept nogil:
    """Return the length of the line that has won, and write it unless `line` is NULL."""
    if t.finder == BEAM:
        return beam_line(t.beam, line)
    if t.finder == MAIN:
        return winning_line(&t.main, line)
    return winning_line(&(t.restart if t.finder == RESTART else t.scout).search, line)


cdef inline void prepare_schedule(
    Schedule* t, const Rules* r, Pruning pruning, const Scoring* scoring, Shares shares,
    const Position* start, uint64_t states, int64_t bytes
) noexcept nogil:
    """Prepare to search `start`, which counts as the first state and must outlast `t`."""
    cdef int64_t percent = TURN // 100
    t.start, t.shares = start, shares
    t.limits.states, t.limits.most_states, t.limits.bytes = 1, states, bytes
    t.reserve = bytes // 4 + 80 * TURN  # one turn may double its keys, or fill a small limit
    t.turns[<int>SHAPES] = TURN if pruning.shapes and has_shapes(r, start) else 0
    t.turns[<int>SCOUT], t.turns[<int>BEAM] = shares.scout * percent, shares.beams * percent
    t.turns[<int>RESTART], t.turns[<int>MAIN] = shares.restarts * percent, shares.main * percent
    t.restarts, t.scouted, t.width, t.finder = 0, 0, FIRST_WIDTH, MAIN
    t.shape_retries = t.first_shapes = 0
    t.restart, t.scout, t.beam, t.shapes = NULL, NULL, NULL, NULL
    t.ring_tries, t.watched = FIRST_RING_TRIES if pruning.rings else 0, 0
    if pruning.targets:
        pruning.tries = min(<uint64_t>pruning.tries, 1 + states // STATES_PER_TRY)
    t.target_tries = 3 * tries_at_start(&pruning) * pruning.targets
    begin_verdicts(&t.known, &t.limits.bytes)
    prepare_search(&t.main, r, pruning, &t.known, scoring, &t.limits, start)


cdef inline void free_schedule(Schedule* t) noexcept nogil:
    cdef int searcher
    for searcher in range(<int>MAIN):
        end_search(t, <Searcher>searcher)
    free_search(&t.main)
    free_verdicts(&t.known)
