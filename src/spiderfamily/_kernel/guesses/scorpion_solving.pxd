# A solver for guesses in Scorpion, which plays until it is stuck and then learns why.
#
# It leaves out two choices that seldom matter: moving a king from one empty column to another,
# and which card of the stock a king is put under. So, as in solving.pxd, its verdicts rank plans
# and are never reported.

from libc.stdint cimport int64_t, uint64_t

from ..core.bits cimport bit, count_bits, lowest, require
from ..core.cards cimport EVERY_CARD, FACES, FLOOR
from .scorpion_lessons cimport (
    DEALING, DEALT, MOST_LESSONS, Lesson, Lessons, against_dealing,
    dealt_bits, floors_for, forget_the_deal, king_move, lesson_against, note_covers, why_stuck
)
from .scorpion_table cimport (
    KINGS, Lift, Table, deal_card, face_up, is_plainly_stuck, lift_of, move_cards, read_table,
    unplaced, wanted_by
)
from .solving cimport IS_LOST, IS_UNDECIDED, IS_WON, Solving, Verdict
from .steps cimport A_DEAL, LONGEST_WIN, Step

cdef enum:
    LONGEST_LINE = FACES + 1  # each card once, and the deal
    MOVES_A_STATE = 8  # since they take less time

cdef struct Turn:
    Table table  # before it
    uint64_t made  # likewise
    uint64_t move
    Step step

cdef struct Scorpion:
    Lessons known
    Turn line[LONGEST_LINE + 1]
    int columns
    int last_source  # of a move: the next is looked for there first


cdef inline uint64_t choose_king(const Scorpion* s, const Turn* turn, Lift* lift) noexcept nogil:
    cdef const Table* t = &turn.table
    cdef uint64_t empty, kings = KINGS & face_up(t)
    cdef int king, dealt_on
    while kings:
        king = lowest(kings)
        kings &= kings - 1
        for dealt_on in range(2):
            empty = floors_for(&s.known, t, dealt_on) & t.tops >> FLOOR
            if not empty or t.under[king] >= FLOOR:
                continue
            if not lesson_against(&s.known, turn.made, king_move(t, king, dealt_on)):
                lift[0] = lift_of(t, king, lowest(empty))
                return king_move(t, king, dealt_on)
    return 0


cdef inline uint64_t choose_move(const Scorpion* s, const Turn* turn, Lift* lift) noexcept nogil:
    """A move with no lesson against it, or 0. One that lays a card's place on it comes late."""
    cdef const Table* t = &turn.table
    cdef uint64_t move, risky = 0, movable = face_up(t)
    cdef Lift tried
    cdef int _, column = s.last_source
    for _ in range(s.columns):
        move = wanted_by(bit(t.top[column])) & movable & ~t.columns[column]
        if move and not lesson_against(&s.known, turn.made, move):
            tried = lift_of(t, lowest(move), column)
            if not tried.cards >> 1 & unplaced(t) & t.columns[column]:
                lift[0] = tried
                return move
            if not risky:
                risky, lift[0] = move, tried
        column = column + 1 if column + 1 < s.columns else 0
    move = risky or (choose_king(s, turn, lift) if t.tops >> FLOOR else 0)
    if move or not t.stock or lesson_against(&s.known, turn.made, bit(DEALING)):
        return move
    return dealt_bits(&s.known)


cdef inline bint go_on(Scorpion* s, Turn* turn) noexcept nogil:
    """Fill in this turn's move, and the next turn's table. False if there is no move."""
    cdef Table* t = &turn[1].table
    cdef Lift lift
    cdef int column
    turn.move = choose_move(s, turn, &lift)
    if not turn.move:
        return False
    t[0] = turn.table
    if turn.move & bit(DEALT):
        for column in range(s.known.stock_size):
            deal_card(t, s.known.stock[column], column)
        turn.step, s.known.landed = Step(A_DEAL, FLOOR, 0), t.placed & ~turn.table.placed
    else:
        turn.step = Step(lift.card, min(<int>t.top[lift.target], <int>FLOOR), lift.target)
        move_cards(t, &lift)
        s.last_source = lift.source
    turn[1].made = turn.made | turn.move | (t.placed ^ turn.table.placed) | (
        (t.gone ^ turn.table.gone) & KINGS
    )
    return True


cdef inline int moves_until(const Scorpion* s, int depth, uint64_t moves) noexcept nogil:
    """How many moves of the line it takes to have made all of these."""
    while depth and not moves & s.line[depth].made & ~s.line[depth - 1].made:
        depth -= 1
    return depth


cdef inline Lesson best_lesson(const Scorpion* s, int depth) noexcept nogil:
    """Of those about the cards whose places are free, the one that goes furthest back."""
    cdef const Turn* turn = &s.line[depth]
    cdef const Table* t = &turn.table
    cdef uint64_t cards = wanted_by(t.tops) & unplaced(t) & face_up(t) or unplaced(t)
    cdef Lesson lesson, best = Lesson(0, 0)
    cdef int cost, least = -1
    while cards:
        lesson = why_stuck(&s.known, t, turn.made, lowest(cards))
        cost = 64 * moves_until(s, depth, lesson.made) + count_bits(lesson.unmoved)
        if least < 0 or cost < least:
            best, least = lesson, cost
        cards &= (cards - 1) & lesson.unmoved & wanted_by(t.tops)
    return best


cdef inline int go_back(Scorpion* s, int depth) noexcept nogil:
    """Learn why the line is stuck. Return the depth to go on from, or -1 if there is none."""
    cdef Lesson lesson = best_lesson(s, depth)
    depth = moves_until(s, depth, lesson.made) - 1
    if depth < 0:
        return depth
    cdef const Turn* turn = &s.line[depth]
    if turn.move & bit(DEALT):
        lesson = against_dealing(&s.known, &turn.table, turn.made, lesson)
    elif not lesson.made & turn.move:  # it finished the run that is blamed
        lesson.made = (lesson.made | turn[1].table.gone) & turn.made | turn.move
    if turn.table.stock:
        forget_the_deal(&s.known)
    require(s.known.count < MOST_LESSONS)
    s.known.learnt[s.known.count] = lesson
    s.known.count += 1
    s.known.blamed |= lesson.made
    return depth


cdef inline void begin(Scorpion* s, const Solving* solving) noexcept nogil:
    cdef int column, size = solving.position.heights.stock_size
    s.columns, s.last_source, s.line[0].made = solving.rules.columns, 0, 0
    s.known.count = s.known.blamed = s.known.landed = 0
    s.known.floors, s.known.stock_size = bit(s.columns) - 1, size
    for column in range(size):
        s.known.stock[column] = solving.position.stock[size - 1 - column]
    note_covers(&s.known, &s.line[0].table)


cdef inline Verdict solve_scorpion(Scorpion* s, Solving* solving) noexcept nogil:
    """As `solve` in solving.pxd, for a position that `fits_a_table`."""
    cdef int i, depth = 0, times_stuck = 0
    cdef int64_t moves = 0
    read_table(solving.rules, &solving.position, &s.line[0].table)
    if is_plainly_stuck(&s.line[0].table):
        return IS_LOST
    begin(s, solving)
    while depth >= 0 and times_stuck < MOST_LESSONS and s.line[depth].table.gone != EVERY_CARD:
        if go_on(s, &s.line[depth]):
            depth, moves = depth + 1, moves + 1
            require(depth <= LONGEST_LINE)
        else:
            depth, times_stuck = go_back(s, depth), times_stuck + 1
    solving.states += times_stuck + moves // MOVES_A_STATE
    if depth < 0:
        return IS_LOST
    if times_stuck == MOST_LESSONS or solving.win.length + depth > LONGEST_WIN:
        return IS_UNDECIDED
    for i in range(depth):
        solving.win.steps[solving.win.length + i] = s.line[i].step
    solving.win.length += depth
    return IS_WON
