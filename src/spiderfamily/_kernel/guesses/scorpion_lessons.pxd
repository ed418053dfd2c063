# What Scorpion's solver learns from getting stuck.
#
# No card moves twice, so a position is told by the set of moves that have been made. A lesson
# says: "a game is lost if these moves have been made, and none of those cards has moved".
#
# To find one, take a card that must move, and ask what it waits for: the card on it, the card on
# its place, or the cards that an earlier lesson names. Ask the same of those, until every answer
# is in the set. None of them can be the first to move. The moves to blame are those that the
# answers rest on. The last of those is taken back, with all that came after it, untried.
# That is why this solver needs so few positions.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from ..core.bits cimport bit, lowest
from ..core.cards cimport EVERY_CARD, FACES, FLOOR
from .scorpion_table cimport (
    ACE_TO_QUEEN, KINGS, MOST_COLUMNS, MOST_STOCK, NOWHERE, Table, cards_over, wanted_by
)

cdef enum:  # A set of moves has a bit for each card that has moved, and these.
    KING_MOVES = 52  # before the deal: four to a column that gets no card, four to one that does
    DEALT = 60  # by column: its card of the stock lies where this line of play dealt it
    DEALING = 63  # only in a lesson: the deal as the next move

cdef enum:
    MOST_LESSONS = 120

cdef struct Lesson:
    uint64_t made
    uint64_t unmoved  # DEALT stands for the stock

cdef struct Lessons:
    Lesson learnt[MOST_LESSONS]
    int count
    uint64_t blamed  # the moves that any lesson names
    uint8_t first_cover[FLOOR + MOST_COLUMNS]  # what lay on each card at the start
    uint8_t stock[MOST_STOCK]  # by the column that each is dealt to
    int stock_size
    uint64_t floors  # a bit for each column
    uint64_t landed  # the cards that the deal put in their places


cdef inline void note_covers(Lessons* known, const Table* start) noexcept nogil:
    cdef int card
    memset(known.first_cover, NOWHERE, sizeof(known.first_cover))
    for card in range(FACES):
        if start.under[card] != NOWHERE:
            known.first_cover[start.under[card]] = card


cdef inline uint64_t dealt_bits(const Lessons* known) noexcept nogil:
    return (bit(known.stock_size) - 1) << DEALT


cdef inline uint64_t floors_for(const Lessons* known, const Table* t, int dealt_on) noexcept nogil:
    """The columns that are still to be dealt on, or the others."""
    cdef uint64_t first = bit(known.stock_size) - 1 if t.stock else 0
    return known.floors & (first if dealt_on else ~first)


cdef inline uint64_t king_move(const Table* t, int king, int dealt_on) noexcept nogil:
    return bit(king) | (bit(KING_MOVES + 4 * dealt_on + king // 13) if t.stock else 0)


cdef inline const Lesson* lesson_against(
    const Lessons* known, uint64_t made, uint64_t move
) noexcept nogil:
    cdef const Lesson* lesson
    cdef int i
    made |= move
    for i in range(known.count - 1 if known.blamed & move else -1, -1, -1):
        lesson = &known.learnt[i]
        if lesson.made & move and not lesson.made & ~made and not lesson.unmoved & made:
            return lesson
    return NULL


cdef struct Inquiry:  # into a table on which every move has a lesson against it
    const Lessons* known
    const Table* table
    uint64_t made
    Lesson found
    bint has_floors  # what keeps each column from being empty is in the lesson


cdef inline void cite_lesson(Inquiry* q, uint64_t move) noexcept nogil:
    cdef const Lesson* lesson = lesson_against(q.known, q.made, move)
    if lesson:
        q.found.made |= lesson.made & q.made
        q.found.unmoved |= lesson.unmoved


cdef inline uint64_t card_on(Inquiry* q, int card) noexcept nogil:
    """What covers a card that still lacks its own, or a floor. What put it there is blamed."""
    cdef const Table* t = q.table
    cdef int column, cover = q.known.first_cover[card]
    if cover != NOWHERE and t.under[cover] == card:
        return bit(cover)
    for column in range(q.known.stock_size):
        cover = q.known.stock[column]
        if t.under[cover] == card and not q.made & bit(cover):
            q.found.made |= bit(DEALT + column)
            return bit(cover)
    for cover in range(12, FACES, 13):
        if t.under[cover] == card:
            q.found.made |= bit(cover)
            return bit(cover)
    return 0


cdef inline void cite_unfinished_run(Inquiry* q, int king) noexcept nogil:
    cdef uint64_t missing = ACE_TO_QUEEN << (king - 12) & ~q.table.placed
    if not missing:
        missing = card_on(q, king - 12)
    if missing and not missing & q.found.unmoved:
        q.found.unmoved |= bit(lowest(missing))


cdef inline void cite_full_columns(Inquiry* q) noexcept nogil:
    cdef uint64_t base, full = q.known.floors & ~(q.table.tops >> FLOOR)
    q.has_floors = True
    while full:
        base = card_on(q, FLOOR + lowest(full))
        full &= full - 1
        if base & KINGS:
            cite_unfinished_run(q, lowest(base))
        else:
            q.found.unmoved |= base


cdef inline void ask_king(Inquiry* q, int king) noexcept nogil:
    """It could leave with its run, or go to an empty column."""
    cdef uint64_t floors
    cdef int dealt_on
    cite_unfinished_run(q, king)
    for dealt_on in range(2):
        floors = floors_for(q.known, q.table, dealt_on)
        if floors & q.table.tops >> FLOOR:
            cite_lesson(q, king_move(q.table, king, dealt_on))
        elif floors and not q.has_floors:
            cite_full_columns(q)


cdef inline void cite_tie(Inquiry* q, uint64_t over) noexcept nogil:
    """A card's place lies on it, by way of these cards."""
    cdef uint64_t loose = over & ~q.table.placed
    cdef int column
    q.found.unmoved |= loose
    q.found.made |= over & q.table.placed & q.made
    for column in range(q.known.stock_size):
        if (loose | over & q.known.landed) & bit(q.known.stock[column]):
            q.found.made |= bit(DEALT + column)


cdef inline void ask_card(Inquiry* q, int card) noexcept nogil:
    """Where a card waits for two things, the one that adds less to the lesson is taken."""
    cdef const Table* t = q.table
    cdef uint64_t over, cover
    cdef uint64_t place = 0 if KINGS & bit(card) else bit(card + 1)
    cdef bint is_place_covered = place & ~t.tops & ~t.stock != 0
    if t.face_down & bit(card):
        cover = bit(q.known.first_cover[card])
        if cover & q.found.unmoved or not is_place_covered:
            q.found.unmoved |= cover
            return
    if is_place_covered:
        cover = card_on(q, card + 1)
        q.found.unmoved |= cover
    elif t.stock & (bit(card) | place):
        q.found.unmoved |= bit(DEALT)
    elif not place:
        ask_king(q, card)
    else:
        over = cards_over(t, card)
        if over:
            cite_tie(q, over)
        else:
            cite_lesson(q, bit(card))


cdef inline Lesson why_stuck(
    const Lessons* known, const Table* t, uint64_t made, int card
) noexcept nogil:
    cdef Inquiry q = Inquiry(known, t, made, Lesson(0, bit(card)), False)
    cdef uint64_t asked = 0
    while q.found.unmoved & ~asked:
        card = lowest(q.found.unmoved & ~asked)
        asked |= bit(card)
        if card == DEALT:
            cite_lesson(&q, bit(DEALING))
        else:
            ask_card(&q, card)
    return q.found


cdef inline Lesson against_dealing(
    const Lessons* known, const Table* t, uint64_t made, Lesson lesson
) noexcept nogil:
    """Turn a lesson that blames some dealt cards into one about the columns before the deal."""
    cdef uint64_t cards, king_moves = KINGS | (bit(DEALT) - bit(KING_MOVES))
    cdef Lesson found = lesson
    cdef int column, top, king
    for column in range(known.stock_size):
        if not lesson.made & (bit(DEALT + column) | bit(known.stock[column])):
            continue
        cards, top = t.columns[column], t.top[column]
        found.made |= cards | (king_moves if cards & KINGS or not cards else 0)
        found.made |= bit(known.first_cover[top]) | (0 if cards else t.gone)
        found.unmoved |= cards & ~t.placed | (wanted_by(bit(top)) if cards else KINGS)
    for king in range(12, FACES, 13):
        if t.under[king] >= FLOOR and not t.stock & bit(king):
            found.unmoved &= ~bit(king)
    return Lesson(found.made & made | bit(DEALING), found.unmoved & EVERY_CARD)


cdef inline void forget_the_deal(Lessons* known) noexcept nogil:
    cdef int i, kept = 0
    for i in range(known.count):
        if not known.learnt[i].made & dealt_bits(known):
            known.learnt[kept] = known.learnt[i]
            kept += 1
    known.count, known.landed = kept, 0
