"""What the player notices about a position: a plain score, and features for its network.

No feature names a suit or a column, so positions that differ only in those are alike.
A card is joined to the one beneath if they could stay together to the end, crossed if
it is only built on it, and otherwise makes a break.
"""

from libc.string cimport memcpy, memset

from ..core.bits cimport bit, lowest
from ..core.cards cimport EVERY_CARD, UNKNOWN
from ..core.moves cimport accepted
from ..core.position cimport top_card
from ..core.tables cimport CELL

cdef enum:  # the plain score's charges
    FOR_COLUMN = ONE * 30 // 100
    FOR_HIDDEN = ONE * 20 // 100
    FOR_BREAK = ONE * 14 // 100
    FOR_CROSSING = ONE * 7 // 100
    FOR_CARD = ONE // 100
    FOR_AWAY = ONE * 5 // 100  # a card that is not at home, where there are homes
    FOR_BURYING = ONE * 7 // 100  # a part above a card that must go home before it
    FOR_CELL = ONE * 16 // 100

cdef enum:  # what a part lies on
    ON_FLOOR, ON_HIDDEN, ON_CROSSING, ON_BREAK

cdef enum:
    SUIT = 0x1FFF  # the cards of the first suit


cdef inline int count_cards(uint64_t cards) noexcept nogil:
    cards -= cards >> 1 & 0x5555555555555555ULL
    cards = (cards & 0x3333333333333333ULL) + (cards >> 2 & 0x3333333333333333ULL)
    return ((cards + (cards >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56


cdef inline void add(Features* f, int index) noexcept nogil:
    f.index[f.count] = index
    f.count += 1


cdef void prepare_setting(Setting* s, const Rules* r, uint64_t deck, int deck_size) noexcept nogil:
    cdef int card, other, pile
    cdef uint64_t completes = 0, before, following
    memset(s, 0, sizeof(Setting))
    s.rules, s.deck, s.deck_size = r, deck, deck_size
    for card in range(FACES):
        completes |= r.complete[card]
    for card in range(FACES):
        s.joins[card] = r.complete[card] if completes else r.build[card]
        for other in range(FACES):
            if s.joins[card] & bit(other):
                s.joined_by[other] |= bit(card)
    for pile in range(r.first_home, r.piles):
        before, following = 0, r.side[pile].fill
        while count_cards(following) == 1 and not following & before:
            card = lowest(following)
            s.home_before[card] = before
            before, following = before | following, r.side[pile].takes[card]


cdef void set_unseen(Setting* s, const uint8_t* unseen) noexcept nogil:
    cdef int card, i
    memcpy(s.unseen, unseen, FACES)
    memset(s.unseen_bits, 0, sizeof(s.unseen_bits))
    s.unseen_total = 0
    for card in range(FACES):
        s.unseen_total += unseen[card]
        for i in range(5):
            s.unseen_bits[i] |= <uint64_t>(unseen[card] >> i & 1) << card


cdef void describe_setting(const Setting* s, Features* f) noexcept nogil:
    cdef const uint8_t* unseen = &s.unseen[0]
    cdef int rank, suit, suits = 0
    for rank in range(13):
        add(f, UNSEEN + rank * 9 + min(
            unseen[rank] + unseen[13 + rank] + unseen[26 + rank] + unseen[39 + rank], 8
        ))
    for suit in range(4):
        suits += s.deck >> 13 * suit & SUIT != 0
    add(f, GAME + suits - 1)
    add(f, GAME + 4 + (s.deck_size > FACES))
    add(f, GAME + 6 + (s.rules.fill == s.deck))
    add(f, GAME + 8 + (count_cards(s.rules.build[lowest(s.deck)]) > 1))


cdef inline int depth_class(int breaks, int crossings, bint blocked) noexcept nogil:
    if blocked:
        return 6
    return min(crossings, 2) if breaks == 0 else 2 + min(breaks, 3)


cdef void describe_column(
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
        while place > hidden and s.joins[cards[place]] & bit(cards[place - 1]):
            o.joined |= bit(cards[place])
            place -= 1
            part |= bit(cards[place])
        head = cards[place]
        depth = depth_class(breaks, crossings, blocked)
        add(f, TAIL + (tail % 13 * 2 + (base == ON_BREAK)) * DEPTHS + depth)
        if place == hidden:
            base = ON_HIDDEN if hidden else ON_FLOOR
            o.cover_needs = r.build[head] if hidden else 0
        else:
            below = cards[place - 1]
            base = ON_CROSSING if r.build[head] & bit(below) else ON_BREAK
            if base == ON_BREAK:
                add(f, MISFIT + (12 + head % 13 - below % 13) * 2 + (head // 13 == below // 13))
        add(f, HEAD + (head % 13 * 4 + base) * DEPTHS + depth)
        add(f, LENGTH + (min(end - place, 12) * 2 + (r.build[head] == 0)) * 3 + min(breaks, 2))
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


cdef void describe_pile(
    const Setting* s, const Position* p, int pile, Outline* o, Features* f
) noexcept nogil:
    cdef const Rules* r = s.rules
    memset(o, 0, sizeof(Outline))
    if pile >= r.first_home:
        return
    o.cards, o.hidden = p.heights.size[pile], p.heights.hidden[pile]
    o.turning = o.cards > 0 and top_card(p, pile) == UNKNOWN
    o.score = -FOR_HIDDEN * o.hidden - o.cards * (FOR_AWAY if r.piles > r.first_home else FOR_CARD)
    if pile < r.columns:
        describe_column(s, p, pile, o, f)
    else:
        o.score -= o.cards * (FOR_CELL if r.side[pile].kind == CELL else FOR_BREAK)


cdef inline int twelfths_unseen(const Setting* s, uint64_t cards, int times) noexcept nogil:
    """The chance that the next card shown is one of these, multiplied by `times`."""
    cdef int i, count = 0
    for i in range(5):
        if s.unseen_bits[i]:
            count += count_cards(cards & s.unseen_bits[i]) << i
    return min((12 * times * count + s.unseen_total // 2) // max(s.unseen_total, 1), 12)


cdef inline uint64_t count_by_suit(uint64_t cards) noexcept nogil:
    """The number of cards of each suit, in 16 bits a suit."""
    cdef uint64_t x = (
        cards & SUIT | (cards >> 13 & SUIT) << 16 | (cards >> 26 & SUIT) << 32 | cards >> 39 << 48
    )
    x -= x >> 1 & 0x5555555555555555ULL
    x = (x & 0x3333333333333333ULL) + (x >> 2 & 0x3333333333333333ULL)
    x = (x + (x >> 4)) & 0x0F0F0F0F0F0F0F0FULL
    return (x + (x >> 8)) & 0x000F000F000F000FULL


cdef inline void describe_homes(
    const Rules* r, const Position* p, const Outline* o, Features* f
) noexcept nogil:
    cdef int pile, height, highest = 0, least = 13
    cdef uint64_t wanted
    for pile in range(r.first_home, r.piles):
        height, wanted = min(p.heights.size[pile], 13), accepted(r, p, pile)
        highest, least = max(highest, height), min(least, height)
        add(f, HOME_HEIGHT + height * 4 + (
            (wanted & o.tops != 0) + (wanted & o.far != 0) + (wanted & o.shown != 0)
        ))
    add(f, HOME_SPREAD + highest - least)


cdef void describe_table(
    const Setting* s, const Position* p, const Outline* o, Features* f
) noexcept nogil:
    cdef int columns = s.rules.columns, gaps = min(o.gaps, 4), few_gaps = min(o.gaps, 2)
    cdef int deals = min((p.heights.stock_size + columns - 1) // columns, 5)
    cdef int turning = o.turning > 0, suit, shown
    cdef uint64_t near = count_by_suit(o.near), far = count_by_suit(o.far)
    cdef uint64_t showing = count_by_suit(o.shown), joined = count_by_suit(o.joined)
    cdef uint64_t ends = o.near_ends
    add(f, GAPS + gaps * 6 + deals)
    add(f, TURNS + min(o.turning, 3) * 5 + gaps)
    add(f, PLACED + twelfths_unseen(s, o.takes, 1) * 2 + turning)
    add(f, TAKING + twelfths_unseen(s, o.loose_needs, 1) * 2 + turning)
    add(f, JOINING + twelfths_unseen(s, o.takes_joined | o.near_needs, 2) * 2 + turning)
    add(f, READY + min(count_cards(o.loose_needs & o.tops), 4) * 3 + few_gaps)
    add(f, NEAR_JOINS + min(count_cards(o.near_needs & o.near_ends), 7) * 3 + few_gaps)
    add(f, FAR_JOINS + min(count_cards(o.far_needs & o.far_ends), 11))
    for suit in range(4):
        if s.deck >> 13 * suit & SUIT:
            shown = showing >> 16 * suit & 15
            add(f, SUIT_NEAR + (near >> 16 * suit & 15))
            add(f, SUIT_FAR + (far >> 16 * suit & 15))
            add(f, SUIT_SHOWN + shown)
            add(f, SUIT_JOINED + (joined >> 16 * suit & 15) * 2 + (shown == 13))
    add(f, HIDDEN + min((o.hidden + 1) // 2, 23))
    add(f, CARDS + min(o.cards // 4, 27))
    add(f, NEAR_RANKS + count_cards((ends | ends >> 13 | ends >> 26 | ends >> 39) & SUIT))
    add(f, UNCOVERING + min(count_cards(o.cover_needs & o.tops), 4) * 4)
    add(f, UNCOVERING + min(count_cards(o.cover_needs & o.near_ends), 4) * 4 + 1)
    add(f, UNCOVERING + min(count_cards(o.cover_needs & o.far_ends), 4) * 4 + 2)
    add(f, UNCOVERING + min(count_cards(o.cover_needs & ~o.shown), 4) * 4 + 3)
    if s.rules.piles > s.rules.first_home:
        describe_homes(s.rules, p, o, f)
