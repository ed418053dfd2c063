# What the player notices about one pile: its features, and its share of the plain score.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from ..core.bits cimport bit
from ..core.cards cimport EVERY_CARD, MAX_CARDS, UNKNOWN
from ..core.moves cimport accepted, has_pass_left
from ..core.position cimport Position, top_card
from ..core.tables cimport CELL, Rules
from ..proofs.draws cimport Reach
from .features cimport (
    BESIDE, BESIDE_SIZE, BREAKS, BURYING, DEALT_ON, DEPTHS, HEAD, LENGTH, MISFIT, ONE, PARTS,
    STRANDED, SUIT_BESIDE, SUIT_HEAD, SUIT_HOME, SUIT_INSIDE, SUIT_ON_HIDDEN, SUIT_TAIL, TAIL,
    PASSES, TURNING, UNDRAWN, WAYS_BESIDE, Features, Outline, Setting, add, add_card, is_dealt_on
)
from .talon cimport ROW, is_talon, known_reaches, read_row, undrawn_cards

cdef enum:  # the plain score's charges
    FOR_COLUMN = ONE * 30 // 100
    FOR_HIDDEN = ONE * 20 // 100
    FOR_BREAK = ONE * 14 // 100
    FOR_CROSSING = ONE * 7 // 100
    FOR_CARD = ONE // 100
    FOR_AWAY = ONE * 5 // 100  # a card that is not at home, where there are homes
    FOR_BURYING = ONE * 7 // 100  # a part above a card that must go home before it
    FOR_CELL = ONE * 16 // 100
    FOR_TALON = ONE * 3 // 100  # a card that a later pass may reach
    FOR_REDEAL = ONE * 50 // 100

cdef enum:  # what a part lies on
    ON_FLOOR, ON_HIDDEN, ON_CROSSING, ON_BREAK

cdef enum:  # where a card lies, beside the columns
    IN_CELL, ON_TOP, UNDER_TOP, BURIED, DEEPLY_BURIED
    IN_THIS_PASS  # only while no other card is played
    IN_ANY_PASS
    LAST_IN_ROW
    UNDER_A_DRAW  # and the next three: whether it is further under, and near the row's start


cdef inline int depth_class(int breaks, int crossings, bint blocked) noexcept nogil:
    if blocked:
        return 6
    return min(crossings, 2) if breaks == 0 else 2 + min(breaks, 3)


cdef inline void describe_column(
    const Setting* s, const Position* p, int column, Outline* o, Features* f
) noexcept nogil:
    cdef const Rules* r = s.rules
    cdef const uint8_t* cards = p.cards[column]
    cdef int size = p.heights.size[column], hidden = p.heights.hidden[column]
    cdef int place = size - 1, breaks = 0, crossings = 0, parts = 0, base = ON_FLOOR
    cdef int end, head, tail, depth, below, burying = 0, stranded = 0
    cdef bint blocked = False  # by a card that only an empty column takes
    cdef uint64_t part
    cdef uint64_t beneath[MAX_CARDS + 1]  # the face-up cards under each place
    if is_dealt_on(r, p, column):
        add(f, DEALT_ON + (cards[place] % 13 if size and cards[place] != UNKNOWN else 13))
    if size == 0:
        o.gaps = 1
        return
    o.score -= FOR_COLUMN + (FOR_BREAK // 2 if hidden else 0)
    if o.turning:
        add(f, TURNING + min(hidden, 6))
        return
    beneath[hidden] = 0
    for end in range(hidden, size):
        beneath[end + 1] = beneath[end] | bit(cards[end])
    o.tops = bit(cards[place])
    o.takes, o.takes_joined = r.takes[cards[place]], s.joined_by[cards[place]]
    while place >= hidden:
        end, tail = place, cards[place]
        part = bit(tail)
        add_card(s, f, tail, SUIT_TAIL, 4, min(breaks, 3))
        add(f, TAIL + (tail % 13 * 2 + (base == ON_BREAK)) * DEPTHS + depth_class(
            breaks, crossings, blocked
        ))
        while place > hidden and s.joins[cards[place]] & bit(cards[place - 1]):
            o.joined |= bit(cards[place])
            add_card(s, f, cards[place], SUIT_INSIDE, 4, min(breaks, 3))
            place -= 1
            part |= bit(cards[place])
        head = cards[place]
        if place > hidden:
            below = cards[place - 1]
            base = ON_CROSSING if r.build[head] & bit(below) else ON_BREAK
            if base == ON_BREAK:
                add(f, MISFIT + (12 + head % 13 - below % 13) * 2 + (head // 13 == below // 13))
        elif hidden:
            base, o.cover_needs = ON_HIDDEN, r.build[head]
            add_card(s, f, head, SUIT_ON_HIDDEN, 6, min(hidden, 6) - 1)
        else:
            base = ON_FLOOR
        depth = depth_class(breaks, crossings, blocked)
        add(f, HEAD + (head % 13 * 4 + base) * DEPTHS + depth)
        add(f, LENGTH + (min(end - place, 12) * 2 + (r.build[head] == 0)) * 3 + min(breaks, 2))
        add_card(s, f, head, SUIT_HEAD, 16, base * 4 + min(breaks, 3))
        part &= EVERY_CARD
        o.shown |= part
        if breaks <= 1:
            o.far |= part
            o.far_ends |= bit(tail)
            o.far_needs |= s.joins[head]
        if breaks == 0:
            o.near, o.near_ends, o.near_needs = o.far, o.far_ends, o.far_needs
            o.loose_needs = r.build[head]
        burying += s.home_before[head] & beneath[place] != 0
        stranded += s.joins[head] & beneath[place] != 0
        parts += 1
        breaks += base == ON_BREAK
        crossings += base == ON_CROSSING
        blocked |= r.build[head] == 0 and base != ON_FLOOR
        place -= 1
    o.score -= FOR_BREAK * breaks + FOR_CROSSING * crossings + FOR_BURYING * burying
    add(f, BREAKS + (min(hidden, 6) * 6 + min(breaks, 5)) * 2 + blocked)
    add(f, PARTS + min(hidden, 6) * 10 + min(parts, 10) - 1)
    if burying:
        add(f, BURYING + min(burying - 1, 7) * 2 + (hidden > 0))
    if stranded:
        add(f, STRANDED + min(stranded - 1, 3) * 2 + (hidden > 0))


cdef inline void add_card_beside(const Setting* s, Features* f, int card, int way) noexcept nogil:
    if card != UNKNOWN:
        add(f, BESIDE + card % 13 * WAYS_BESIDE + way)
        add_card(s, f, card, SUIT_BESIDE, WAYS_BESIDE, way)


cdef inline void describe_side_pile(
    const Setting* s, const Position* p, int pile, Outline* o, Features* f
) noexcept nogil:
    cdef bint is_cell = s.rules.side[pile].kind == CELL
    cdef int place, size = p.heights.size[pile]
    o.score -= size * (FOR_CELL if is_cell else FOR_BREAK)
    add(f, BESIDE_SIZE + min(size, 24) * 3 + is_cell)
    for place in range(max(p.heights.hidden[pile], size - 3), size):
        add_card_beside(
            s, f, p.cards[pile][place],
            UNDER_TOP if place < size - 1 else IN_CELL if is_cell else ON_TOP
        )


cdef inline int way_in_row(const Rules* r, const Position* p, int place, int size) noexcept nogil:
    cdef int drawn = p.heights.size[r.waste], into_draw = (place + 1) % r.stock_draw
    cdef bint comes_now = place >= drawn - 1 and (place + 1 - drawn) % r.stock_draw == 0
    if place == size - 1 and r.passes != 1:
        return LAST_IN_ROW
    if r.passes and place == drawn - 1:
        return ON_TOP
    if place < drawn and not has_pass_left(r, p):
        return UNDER_TOP + (place < drawn - 2) + (place < drawn - 5)
    if into_draw == 0:
        return IN_ANY_PASS if place >= drawn or not r.passes else UNDER_A_DRAW
    if comes_now:
        return IN_THIS_PASS
    return UNDER_A_DRAW + 2 * (into_draw < r.stock_draw - 1) + (place < 6)


cdef inline void describe_talon(
    const Setting* s, const Position* p, Outline* o, Features* f
) noexcept nogil:
    cdef const Rules* r = s.rules
    cdef uint8_t row[ROW]
    cdef Reach reaches[MAX_CARDS]
    cdef int place, drawn = p.heights.size[r.waste], size = read_row(r, p, row)
    o.undrawn, o.hidden = undrawn_cards(p), p.heights.hidden[r.waste]
    add(f, UNDRAWN + min(o.undrawn, 25))
    add(f, PASSES + (min(r.passes - p.heights.redeals, 3) if r.passes else 0) * 3 + (
        min(r.stock_draw, 3) - 1
    ))
    if not r.side[r.waste].gives:
        if drawn:
            o.takes = accepted(r, p, r.waste)
            add_card_beside(s, f, row[drawn - 1], ON_TOP)
        return
    o.cards, o.turning = size, drawn > 0 and row[drawn - 1] == UNKNOWN
    o.score = -size * (FOR_AWAY + FOR_TALON) - p.heights.redeals * FOR_REDEAL
    if not has_pass_left(r, p):
        o.score -= drawn * (FOR_BREAK - FOR_TALON)
    add(f, BESIDE_SIZE + min(size - o.undrawn, 24) * 3 + 2)
    for place in range(size):
        add_card_beside(s, f, row[place], way_in_row(r, p, place, size))
        o.waiting |= bit(row[place]) & EVERY_CARD
    for place in range(known_reaches(r, p, reaches)):
        o.at_hand |= bit(reaches[place].card)
    if drawn:
        o.at_hand |= bit(row[drawn - 1]) & EVERY_CARD
    o.waiting &= ~o.at_hand


cdef inline void describe_pile(
    const Setting* s, const Position* p, int pile, Outline* o, Features* f
) noexcept nogil:
    cdef const Rules* r = s.rules
    cdef int size = p.heights.size[pile]
    memset(o, 0, sizeof(Outline))
    if pile >= r.first_home:
        o.wanted, o.home_heights = accepted(r, p, pile), bit(min(size, 13))
        if size:
            add_card(s, f, top_card(p, pile), SUIT_HOME, 1, 0)
        return
    if is_talon(r, pile):
        describe_talon(s, p, o, f)
        return
    o.cards, o.hidden = size, p.heights.hidden[pile]
    o.turning = size > 0 and top_card(p, pile) == UNKNOWN
    o.score = -FOR_HIDDEN * o.hidden - size * (
        FOR_AWAY if r.piles > r.first_home or r.clear_to_win else FOR_CARD
    )
    if pile < r.columns:
        describe_column(s, p, pile, o, f)
    else:
        describe_side_pile(s, p, pile, o, f)
