# A position as an observation, and moves as actions. env/_encoding.py defines both, and
# tests hold this file to it.

from libc.stdint cimport int16_t, uint8_t
from libc.string cimport memchr, memcpy, memset

from ..core.bits cimport require
from ..core.cards cimport CODES, FACES, FLOOR, MAX_CARDS, MAX_PILES, UNKNOWN
from ..core.moves cimport MAX_MOVES, Move, first_like, is_legal, is_won, legal_moves, new_move
from ..core.position cimport Position, is_covered
from ..core.tables cimport Rules

cdef enum:
    UNSEEN, FACE_UP, COVERED, GONE, FACE_DOWN, IN_STOCK

cdef enum:
    ON_NOTHING, ON_FACE_DOWN, ON_OTHER, BUILT, JOINED

cdef enum:
    PLAYING, WON, STUCK

cdef struct Row:
    int16_t state
    int16_t pile
    int16_t place
    int16_t above
    int16_t under

cdef struct Encoding:
    int cards
    bint reveal
    uint8_t card[MAX_CARDS]  # by row
    uint8_t first_row[FACES]
    uint8_t copies[FACES]
    uint8_t under[FACES][CODES]  # how a card lies on another, on FLOOR or on UNKNOWN

# The row of each card that shows.
cdef struct RowsByPlace:
    uint8_t row[MAX_PILES][MAX_CARDS]


cdef inline void set_row(
    Row* row, int state, int pile, int place, int size, int under
) noexcept nogil:
    row.state, row.pile, row.place = state, pile, place
    row.above, row.under = size - 1 - place, under


cdef inline int write_shown(
    const Rules* r, const Encoding* e, const Position* p, uint8_t* next_row, Row* rows,
    RowsByPlace* places
) noexcept nogil:
    """Write the rows of the cards that show, and return the piles' part of the score."""
    cdef int pile, place, size, hidden, card, below, row, under, joined, score = 0
    cdef bint has_covered = p.has_covered
    for pile in range(r.piles):
        size, hidden = p.heights.size[pile], p.heights.hidden[pile]
        below, joined = UNKNOWN if hidden and not has_covered else FLOOR, 0
        for place in range(0 if has_covered else hidden, size):
            if place < hidden and not is_covered(p, pile, place):
                below = UNKNOWN
                continue
            card = p.cards[pile][place]
            row, under = next_row[card], e.under[card][below]
            set_row(&rows[row], FACE_UP if place >= hidden else COVERED, pile, place, size, under)
            places.row[pile][place], next_row[card] = row, row + 1
            score += place < hidden  # `hidden` counts the covered cards too
            joined += under == JOINED
            below = card
        score += joined * (pile < r.columns) + 2 * size * (pile >= r.first_home) - hidden
        score -= 2 * size * (r.clear_to_win and pile < r.columns)
    return score


cdef inline int write_gone(
    const Rules* r, const Encoding* e, const Position* p, uint8_t* next_row, Row* rows
) noexcept nogil:
    """Write the rows of the runs that have left, and return how many cards they hold.

    A position does not keep those cards: they are the ones that it lacks.
    """
    cdef uint8_t missing[FACES]
    cdef int pile, place, card, count = 0
    memcpy(missing, e.copies, FACES)
    for place in range(p.heights.stock_size):
        missing[p.stock[place]] -= 1
    for pile in range(r.piles):
        for place in range(p.heights.size[pile]):
            missing[p.cards[pile][place]] -= 1
    for card in range(FACES):
        for _ in range(missing[card]):
            rows[next_row[card]].state = GONE
            next_row[card] += 1
            count += 1
    return count


cdef inline void write_hidden(
    const Rules* r, const Encoding* e, const Position* p, uint8_t* next_row, Row* rows
) noexcept nogil:
    cdef int pile, place, size, card, below
    for pile in range(r.piles):
        size, below = p.heights.size[pile], FLOOR
        for place in range(p.heights.hidden[pile]):
            card = p.cards[pile][place]
            if is_covered(p, pile, place):
                below = card
                continue
            set_row(&rows[next_row[card]], FACE_DOWN, pile, place, size, e.under[card][below])
            next_row[card] += 1
            below = UNKNOWN


cdef inline void write_stock(const Position* p, uint8_t* next_row, Row* rows) noexcept nogil:
    cdef int place, card
    for place in range(p.heights.stock_size):
        card = p.stock[place]
        set_row(&rows[next_row[card]], IN_STOCK, 0, place, p.heights.stock_size, ON_NOTHING)
        next_row[card] += 1


cdef inline int write_rows(
    const Rules* r, const Encoding* e, const Position* p, Row* rows, RowsByPlace* places
) noexcept nogil:
    """Write an observation, and return the position's score."""
    cdef uint8_t next_row[FACES]
    memcpy(next_row, e.first_row, FACES)
    memset(rows, 0, (e.cards + 1) * sizeof(Row))
    cdef int score = write_shown(r, e, p, next_row, rows, places)
    if p.heights.runs:
        score += 2 * write_gone(r, e, p, next_row, rows)
    if e.reveal:
        write_hidden(r, e, p, next_row, rows)
    if e.reveal or p.heights.has_turned:
        write_stock(p, next_row, rows)
    rows[e.cards].above, rows[e.cards].place = p.heights.stock_size, p.heights.redeals
    return score


cdef inline bint is_idle_swap(const Rules* r, const Position* p, Move move) noexcept nogil:
    """Whether `Ruleset.useful_moves` leaves a legal move out."""
    if move.count == 0 or p.heights.size[move.target]:
        return False
    if p.heights.stock_size and r.waste < 0 and move.source < r.columns:
        return False
    return (
        move.count == p.heights.size[move.source]
        and first_like(r, move.source) == first_like(r, move.target)
    )


cdef inline int write_mask(
    const Rules* r, const Encoding* e, const Position* p, const RowsByPlace* places,
    uint8_t* mask
) noexcept nogil:
    """Write which actions are legal, and return the game's status."""
    cdef Move moves[MAX_MOVES]
    cdef Move move
    cdef int i, row, status = STUCK
    memset(mask, 0, e.cards * r.piles + 1)
    if is_won(r, p):
        return WON
    for i in range(legal_moves(r, p, moves)):
        move, row = moves[i], e.cards
        if move.count:
            row = places.row[move.source][p.heights.size[move.source] - move.count]
        mask[row * r.piles + (move.target if move.count else 0)] = True
        if status == STUCK and not is_idle_swap(r, p, move):
            status = PLAYING
    return status


cdef inline bint find_move(
    const Rules* r, const Encoding* e, const Position* p, int action, Move* move
) noexcept nogil:
    """Find the move that an action stands for, and return whether it is legal."""
    require(0 <= action <= e.cards * r.piles)
    cdef int pile, place, size, row = action // r.piles
    if row == e.cards:
        move[0] = new_move(0, 0, 0)
        return is_legal(r, p, move[0])
    cdef int twins_before = row - e.first_row[e.card[row]]
    cdef const uint8_t* found
    for pile in range(r.piles):
        place, size = 0, p.heights.size[pile]
        while True:
            found = <const uint8_t*>memchr(&p.cards[pile][0] + place, e.card[row], size - place)
            if found == NULL:
                break
            place = found - &p.cards[pile][0]
            if place >= p.heights.hidden[pile] or is_covered(p, pile, place):
                if twins_before == 0:
                    move[0] = new_move(pile, action % r.piles, size - place)
                    return is_legal(r, p, move[0])
                twins_before -= 1
            place += 1
    return False
