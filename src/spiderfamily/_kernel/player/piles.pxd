# Every pile that the player's searches have met, with all that has been worked out about it.
#
# A search meets few piles, in many arrangements. So it keeps a position as the numbers of its
# piles' records, and a move only swaps two of those for others.
#
# Unseen cards are all alike, so columns are interchangeable even while there is a stock. A
# pile's cards are read as the digits of one number, its "code", which makes the code after a
# move known before the move is made. A position's key is the sum of its piles' keys.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memchr, memset

from ..core.bits cimport bit, scramble
from ..core.blocks cimport BLOCK, copy_cards
from ..core.cards cimport FLOOR, MAX_CARDS, MAX_PILES, UNKNOWN
from ..core.moves cimport accepted, finished_length, first_like, is_barred, liftable_from
from ..core.position cimport Position, top_card
from ..core.tables cimport STOCK_REFILL, STOCK_WASTE, Rules
from ..proofs.draws cimport Reach
from .features cimport Features, Outline, Setting, is_dealt_on
from .likeness cimport Looks, looks_of
from .network cimport Network, Sums, add_features
from .pile_features cimport describe_pile
from .talon cimport ROW, goes_round, is_talon, known_reaches, lay_row, read_row

cdef extern from *:
    const uint64_t BASE "0x9E3779B97F4A7C15ULL"

cdef enum:
    MOST_KEPT = 60_000
    FEW_KEPT = 4000  # with more than this, the next search starts afresh
    PILE_SLOTS = 1 << 17
    MOST_LIFTS = 12 * MOST_KEPT
    MOST_KEPT_CARDS = 32 * MOST_KEPT
    SPARE_PILES = 4 * MAX_PILES  # enough for one move
    MOST_PIECES = 16

cdef struct Lift:  # a way to take cards off a pile
    uint64_t digits  # of the lifted cards
    uint64_t rest_code
    uint64_t rest_key
    uint8_t card
    uint8_t under  # the face-up card that it lies on, or FLOOR
    uint8_t count
    uint8_t drawn  # for a card of the talon: the size of the waste with that card on top
    uint8_t pieces  # that must move one by one; 1 for a plain move
    uint8_t goes_back  # it parts joined cards, or takes a card from a home

cdef struct Pile:
    uint64_t code
    uint64_t key
    uint64_t accepts
    uint64_t offers  # the cards of its lifts
    Looks looks
    uint32_t first_lift
    uint32_t first_card
    uint8_t lift_count
    uint8_t size
    uint8_t hidden
    uint8_t drawn  # of the talon's row
    uint8_t redeals
    uint8_t is_settled  # it needs no flip, refill or removal

cdef struct Piles:
    const Setting* setting
    const Network* network  # or NULL
    bint carries_runs  # mixed runs can be carried through empty columns
    int count  # record 0 is never used
    uint32_t lift_count
    uint32_t card_count
    Pile* records
    Outline* outlines
    Sums* sums
    Lift* lifts
    uint8_t* cards
    void* memory
    uint16_t slots[PILE_SLOTS]
    uint64_t powers[MAX_CARDS + 1]  # of BASE


cdef inline bint can_carry_runs(const Rules* r) noexcept nogil:
    """Whether any card may wait in an empty column, and no run can leave while others wait."""
    cdef int card
    if r.lifts_freely or r.fill != r.deck or r.stock_rule == STOCK_REFILL or r.runs_stay:
        return False
    if r.bars_lifts or r.reserve_fills or r.clear_to_win:
        return False
    for card in range(FLOOR):
        if r.build[card] and (r.kings & bit(card) or r.run_limit and r.run_length[card] != r.ranks):
            return False
    return True


cdef inline bint prepare_piles(Piles* k, const Setting* s, const Network* network) noexcept nogil:
    """`k` is all zero before. False means that there is no memory.

    The system gives memory only as it is written to, so few searches use much of this.
    """
    cdef int i
    cdef size_t for_sums = MOST_KEPT * sizeof(Sums) if network else 0
    k.memory = malloc(
        64 + for_sums + MOST_KEPT * (sizeof(Pile) + sizeof(Outline)) + MOST_LIFTS * sizeof(Lift)
        + MOST_KEPT_CARDS
    )
    if k.memory == NULL:
        return False
    k.sums = <Sums*>(<char*>k.memory + 64 - <size_t>k.memory % 64)
    k.outlines = <Outline*>(<char*>k.sums + for_sums)
    k.records = <Pile*>(k.outlines + MOST_KEPT)
    k.lifts = <Lift*>(k.records + MOST_KEPT)
    k.cards = <uint8_t*>(k.lifts + MOST_LIFTS)
    k.setting, k.network, k.carries_runs, k.count = s, network, can_carry_runs(s.rules), 1
    k.powers[0] = 1
    for i in range(MAX_CARDS):
        k.powers[i + 1] = k.powers[i] * BASE
    return True


cdef inline void free_piles(Piles* k) noexcept nogil:
    free(k.memory)


cdef inline void forget_piles(Piles* k) noexcept nogil:
    k.count, k.lift_count, k.card_count = 1, 0, 0
    memset(k.slots, 0, sizeof(k.slots))


cdef inline bint has_room_for_piles(const Piles* k) noexcept nogil:
    return (
        k.count + SPARE_PILES < MOST_KEPT
        and k.lift_count + SPARE_PILES * MAX_CARDS < MOST_LIFTS
        and k.card_count + SPARE_PILES * (MAX_CARDS + BLOCK) < MOST_KEPT_CARDS
    )


cdef inline uint16_t* slot_of(Piles* k, uint64_t key) noexcept nogil:
    """The slot that has the number of the record with this key, or else 0 where it belongs."""
    cdef size_t slot = key % PILE_SLOTS
    while k.slots[slot] and k.records[k.slots[slot]].key != key:
        slot = (slot + 1) % PILE_SLOTS
    return &k.slots[slot]


cdef inline uint64_t talon_code(const Rules* r, const Position* p, uint64_t code) noexcept nogil:
    cdef uint8_t row[ROW]
    cdef int place, size = read_row(r, p, row)
    if not (goes_round(r, p) and r.side[r.waste].gives) or memchr(row, UNKNOWN, size):
        code += <uint64_t>(p.heights.redeals << 8 | p.heights.size[r.waste] + 1) << 20
    for place in range(size):
        code = code * BASE + row[place] + 1
    return code


cdef inline uint64_t pile_code(
    const Rules* r, const Position* p, int pile, uint64_t* codes
) noexcept nogil:
    """`codes` gets the code of what lies under each card."""
    cdef uint64_t code = (
        (first_like(r, pile) + 1) << 10 | p.heights.hidden[pile] << 1 | is_dealt_on(r, p, pile)
    )
    cdef int place
    if is_talon(r, pile):
        return talon_code(r, p, code)
    for place in range(p.heights.size[pile]):
        codes[place] = code
        code = code * BASE + p.cards[pile][place] + 1
    return code


cdef inline bint is_settled(const Rules* r, const Position* p, int pile) noexcept nogil:
    if p.heights.size[pile] == 0:
        if r.reserve_fills and pile < r.columns:
            return False
        return not (r.stock_rule == STOCK_REFILL or r.stock_rule == STOCK_WASTE and pile == r.waste)
    if p.heights.hidden[pile] == p.heights.size[pile]:
        return False
    return pile >= r.columns or not r.run_limit or not finished_length(r, p, pile)


cdef inline void list_lifts(
    Piles* k, const Position* p, int pile, const uint64_t* codes, Pile* record
) noexcept nogil:
    cdef const Rules* r = k.setting.rules
    cdef const uint8_t* cards = p.cards[pile]
    cdef int place, pieces = 1, plain = liftable_from(r, p, pile), hidden = record.hidden
    cdef Lift* lift
    for place in range(record.size - 1, hidden - 1, -1):
        if place < plain:
            if not (k.carries_runs and pile < r.columns and pieces < MOST_PIECES):
                break
            if not r.build[cards[place + 1]] & bit(cards[place]):
                break
            pieces += not r.lift[cards[place + 1]] & bit(cards[place])
        if is_barred(r, p, pile, record.size - place):
            continue
        lift = &k.lifts[record.first_lift + record.lift_count]
        lift.card, lift.count, lift.pieces = cards[place], record.size - place, pieces
        lift.under = cards[place - 1] if place > hidden and pile < r.columns else FLOOR
        lift.rest_code, lift.rest_key = codes[place], scramble(codes[place])
        lift.digits = record.code - codes[place] * k.powers[lift.count]
        lift.goes_back = pile >= r.first_home or k.setting.joins[lift.card] & bit(lift.under) != 0
        record.offers |= bit(lift.card)
        record.lift_count += 1
    k.lift_count += record.lift_count


cdef inline void list_talon_lifts(Piles* k, const Position* p, Pile* record) noexcept nogil:
    cdef const Rules* r = k.setting.rules
    cdef Reach reaches[MAX_CARDS + 1]
    cdef int i, count = known_reaches(r, p, reaches)
    cdef Lift* lift
    if record.drawn:
        reaches[count] = Reach(top_card(p, r.waste), 0, record.drawn - 1)
        count += 1
    for i in range(count if r.side[r.waste].gives else 0):
        lift = &k.lifts[record.first_lift + record.lift_count]
        lift.card, lift.drawn, lift.under = reaches[i].card, reaches[i].place + 1, FLOOR
        lift.count, lift.pieces, lift.goes_back = 1, 1, False
        record.offers |= bit(lift.card)
        record.lift_count += 1
    k.lift_count += record.lift_count


cdef inline int keep_pile(Piles* k, const Position* p, int pile) noexcept nogil:
    """The number of a pile's record, which is made if it is new. There must be room."""
    cdef const Rules* r = k.setting.rules
    cdef uint64_t codes[MAX_CARDS]
    cdef uint64_t code = pile_code(r, p, pile, codes)
    cdef uint16_t* slot = slot_of(k, scramble(code))
    if slot[0]:
        return slot[0]
    cdef Pile* record = &k.records[k.count]
    cdef Features f
    slot[0], k.count, f.count = k.count, k.count + 1, 0
    record.code, record.key = code, scramble(code)
    record.size, record.hidden = p.heights.size[pile], p.heights.hidden[pile]
    record.first_lift, record.first_card = k.lift_count, k.card_count
    record.offers, record.lift_count, record.is_settled = 0, 0, is_settled(r, p, pile)
    record.drawn, record.redeals = record.size, p.heights.redeals
    if is_talon(r, pile):
        record.size = read_row(r, p, k.cards + k.card_count)
    else:
        copy_cards(k.cards + k.card_count, p.cards[pile], record.size)
    k.card_count += record.size
    record.looks = looks_of(r, p, pile, codes)
    if record.size > record.hidden or record.size == 0:
        record.accepts = accepted(r, p, pile)
        if is_talon(r, pile):
            list_talon_lifts(k, p, record)
        else:
            list_lifts(k, p, pile, codes, record)
        describe_pile(k.setting, p, pile, &k.outlines[slot[0]], &f)
        if k.network:
            memset(&k.sums[slot[0]], 0, sizeof(Sums))
            add_features(k.network, &f, &k.sums[slot[0]])
    return slot[0]


cdef inline void lay_pile(const Piles* k, int number, Position* p, int pile) noexcept nogil:
    cdef const Pile* record = &k.records[number]
    p.heights.size[pile], p.heights.hidden[pile] = record.size, record.hidden
    if is_talon(k.setting.rules, pile):
        lay_row(k.setting.rules, p, k.cards + record.first_card, record.size, record.drawn)
        p.heights.redeals = record.redeals
    else:
        copy_cards(p.cards[pile], k.cards + record.first_card, record.size)
