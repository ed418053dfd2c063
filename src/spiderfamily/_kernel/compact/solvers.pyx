"""The compact searches' face to Python. Each gives None for a position that it cannot take."""

from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memset

from ..core.cards cimport MAX_CARDS
from ..core.limits cimport GAVE_UP, RUNNING, SOLVED, Limits, Outcome
from ..core.moves cimport Move
from ..core.position cimport Position, top_card
from ..core.rules cimport NativeRules
from ..core.supermoves cimport MOVES_A_SUPERMOVE
from ..search.answers cimport as_tuples, checked_win, may_go_on, outcome_name
from ..search.shorten cimport shorten
from .canfield_search cimport (
    BLURRED, EXACT, Canfield, advance_canfield, begin_canfield, free_canfield, write_plays
)
from .canfield_table cimport read_tableau
from .freecell_search cimport FreeCell, advance_freecell, begin_freecell, write_win
from .golf cimport Golf, advance_golf, begin_golf, fits_golf, golf_line
from .golf_odds cimport Odds, begin_odds, best_chain, chance_of_playing, weigh_tables
from .klondike_cards cimport read_table
from .klondike_guesses cimport follow_plan, is_soon_won, lay_guess
from .klondike_line cimport MOVES_A_STEP, Replay, replay_win
from .klondike_search cimport Klondike, advance_klondike, begin_klondike, free_climb
from .tree cimport free_tree, link_the_win


def solve_klondike(
    NativeRules rules not None, layout, uint64_t state_limit, int64_t memory_limit, spend,
    bint tidy
):
    cdef Position start
    cdef uint64_t counted = 0
    cdef Outcome outcome
    rules.read_known(&start, layout)
    cdef Klondike* k = <Klondike*>malloc(sizeof(Klondike))
    if k == NULL:
        raise MemoryError
    memset(&k.game, 0, sizeof(k.game))
    memset(&k.rung, 0, sizeof(k.rung))
    k.limits, k.rung_states = Limits(memory_limit, 0, state_limit), 0
    try:
        if not read_table(&rules.tables, &start, &k.deal, &k.start):
            return None
        outcome = begin_klondike(k)
        while may_go_on(spend, &k.limits, &counted) and outcome == RUNNING:
            with nogil:
                outcome = advance_klondike(k, 30)
        if outcome == GAVE_UP:
            return None
        return outcome_name(outcome), klondike_line(rules, &start, k, tidy) if outcome == SOLVED else []
    finally:
        with nogil:
            free_climb(&k.game, &k.limits.bytes)
            free_climb(&k.rung, &k.limits.bytes)
            free(k)


cdef list klondike_line(NativeRules rules, const Position* start, Klondike* k, bint tidy):
    cdef Replay replay
    replay.rules, replay.position, replay.length = &rules.tables, start[0], 0
    replay.line = <Move*>malloc(sizeof(Move) * MOVES_A_STEP * link_the_win(&k.game.tree))
    if replay.line == NULL:
        raise MemoryError
    try:
        with nogil:
            replay_win(&replay, k)
            if tidy:
                replay.length = shorten(replay.rules, start, replay.line, replay.length, True)
        return checked_win(replay.rules, start, replay.line, replay.length)
    finally:
        free(replay.line)


def try_klondike_guesses(
    NativeRules rules not None, blank, bytes plan not None, list guesses not None, uint64_t states
):
    cdef Position start, p
    cdef const uint8_t* moves = plan
    cdef const uint8_t* cards
    cdef int length = len(plan)
    cdef bint is_won
    cdef bytes guess
    rules.read(&start, blank)
    cdef Klondike* k = <Klondike*>calloc(1, sizeof(Klondike))
    if k == NULL:
        raise MemoryError
    won, spent = [], 0
    try:
        for guess in guesses:
            cards = guess
            with nogil:
                p = start
                lay_guess(&rules.tables, &p, cards)
                follow_plan(&rules.tables, &p, moves, length)
                is_won = is_soon_won(&rules.tables, &p, k, states)
            won.append(k.limits.states if is_won else 0)
            spent += k.limits.states
        return won, spent
    finally:
        free(k)


def solve_canfield(
    NativeRules rules not None, layout, uint64_t state_limit, int64_t memory_limit, spend,
    bint tidy, bint is_exact=False
):
    cdef Position start
    cdef uint64_t counted = 0
    cdef Outcome outcome
    cdef Move* line = NULL
    cdef int length
    rules.read_known(&start, layout)
    cdef Canfield* c = <Canfield*>calloc(1, sizeof(Canfield))
    if c == NULL:
        raise MemoryError
    c.stacks.rules, c.limits = &rules.tables, Limits(memory_limit, 0, state_limit)
    try:
        if not read_tableau(&start, &c.stacks, &c.start):
            return None
        outcome = begin_canfield(c, EXACT if is_exact else BLURRED)
        while may_go_on(spend, &c.limits, &counted) and outcome == RUNNING:
            with nogil:
                outcome = advance_canfield(c, 10_000)
        if outcome != SOLVED:
            return None if outcome == GAVE_UP else (outcome_name(outcome), [])
        line = <Move*>malloc(sizeof(Move) * (link_the_win(&c.tree) + MAX_CARDS))
        if line == NULL:
            raise MemoryError
        with nogil:
            length = write_plays(c, &start, line)
            if tidy:
                length = shorten(&rules.tables, &start, line, length, True)
        return "solved", checked_win(&rules.tables, &start, line, length)
    finally:
        with nogil:
            free_canfield(c)
            free(c)
            free(line)


def solve_golf(
    NativeRules rules not None, layout, uint64_t state_limit, int64_t memory_limit, spend,
    bint tidy
):
    cdef Position start
    cdef Golf g
    cdef Move line[MAX_CARDS]
    cdef uint64_t counted = 0
    cdef int length
    rules.read_known(&start, layout)
    memset(&g, 0, sizeof(Golf))
    g.rules, g.start, g.limits = &rules.tables, &start, Limits(memory_limit, 1, state_limit)
    if not (fits_golf(&g) and begin_golf(&g)):
        return None
    cdef Outcome outcome = RUNNING
    try:
        while may_go_on(spend, &g.limits, &counted) and outcome == RUNNING:
            with nogil:
                outcome = advance_golf(&g, 100_000)
        if outcome != SOLVED:
            return outcome_name(outcome), []
        length = golf_line(&g, line + MAX_CARDS)
        return "solved", checked_win(g.rules, &start, line + MAX_CARDS - length, length)
    finally:
        free(g.soonest)


def weigh_golf(NativeRules rules not None, blank, bytes unseen not None, spend):
    cdef Position start
    cdef Golf g
    cdef Odds o
    cdef Move line[MAX_CARDS]
    cdef int draws, column
    cdef float chance
    rules.read(&start, blank)
    memset(&g, 0, sizeof(Golf))
    g.rules, g.start = &rules.tables, &start
    if not fits_golf(&g):
        return []
    o.golf, o.on_drawing = &g, <float*>calloc(g.tables, sizeof(float) * (1 + g.rules.columns))
    if o.on_drawing == NULL:
        raise MemoryError
    o.on_playing = o.on_drawing + g.tables
    try:
        begin_odds(&o, unseen, len(unseen))
        for draws in range(start.heights.stock_size, -1, -1):
            with nogil:
                weigh_tables(&o, draws > 0)
            if draws and not spend():
                return []
        plans = []
        for column in range(g.rules.columns):
            chance = chance_of_playing(&o, g.tables - 1, column, top_card(&start, g.rules.waste))
            if chance >= 0:
                plans.append((as_tuples(line, best_chain(&o, column, line)), chance))
        return [*plans, ([], o.on_drawing[g.tables - 1])]
    finally:
        free(o.on_drawing)


def solve_freecell(
    NativeRules rules not None, layout, uint64_t state_limit, int64_t memory_limit, spend,
    bint tidy
):
    cdef Position start
    cdef uint64_t counted = 0
    cdef Outcome outcome
    cdef Move* line = NULL
    cdef int length
    rules.read_known(&start, layout)
    if start.heights.stock_size:
        return None
    cdef FreeCell* f = <FreeCell*>malloc(sizeof(FreeCell))
    if f == NULL:
        raise MemoryError
    memset(f, 0, <char*>&f.rules - <char*>f)
    f.rules, f.limits = &rules.tables, Limits(memory_limit, 0, state_limit)
    try:
        outcome = begin_freecell(f, &start)
        while may_go_on(spend, &f.limits, &counted) and outcome == RUNNING:
            with nogil:
                outcome = advance_freecell(f, 5000)
        if outcome != SOLVED:
            return outcome_name(outcome), []
        length = MOVES_A_SUPERMOVE * link_the_win(&f.tree) + MAX_CARDS
        line = <Move*>malloc(sizeof(Move) * length)
        if line == NULL:
            raise MemoryError
        with nogil:
            length = write_win(f, &start, line)
            if tidy:
                length = shorten(f.rules, &start, line, length, False)
        return "solved", checked_win(f.rules, &start, line, length)
    finally:
        with nogil:
            free_tree(&f.tree, &f.limits.bytes)
            free(f)
            free(line)
