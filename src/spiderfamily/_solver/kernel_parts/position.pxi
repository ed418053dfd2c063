# The rules as tables, a position, and making and taking back moves.

cdef enum:
    FACES = 52
    FLOOR = 52  # what the most buried card of a column lies on
    MAX_COLUMNS = 26
    MAX_CARDS = 208
    MAX_MOVES = MAX_CARDS * MAX_COLUMNS + 1

cdef enum:
    STOCK_ALLOW, STOCK_FORBID, STOCK_SKIP

cdef struct Rules:
    uint64_t build[FACES]
    uint64_t takes[FACES]
    uint64_t lift[FACES]
    uint64_t complete[FACES]
    uint64_t fill
    uint64_t heads  # the cards that lie on nothing in a finished run
    int ranks
    int columns
    int stock_rule
    bint one_place  # each card builds and completes on the same one card
    bint use_symmetry
    bint use_deadlock
    bint use_columns
    bint use_order
    bint use_shapes

# All that a move overwrites. Cards stay in memory above a column's size, and a move
# only writes above the sizes that it found, so restoring the heights takes it back.
cdef struct Heights:
    uint8_t size[MAX_COLUMNS]
    uint8_t hidden[MAX_COLUMNS]
    uint8_t stock_size

cdef struct Position:
    Heights heights
    uint8_t stock[MAX_CARDS]  # the next card is last
    uint8_t cards[MAX_COLUMNS][MAX_CARDS]

cdef struct Move:
    uint8_t source
    uint8_t target
    uint8_t count  # 0 deals from the stock


cdef inline Move new_move(int source, int target, int count) noexcept nogil:
    cdef Move move
    move.source, move.target, move.count = source, target, count
    return move


cdef inline int top_card(const Position* p, int column) noexcept nogil:
    return p.cards[column][p.heights.size[column] - 1]


cdef inline uint64_t accepted(const Rules* r, const Position* p, int column) noexcept nogil:
    return r.takes[top_card(p, column)] if p.heights.size[column] else r.fill


cdef inline bint is_won(const Rules* r, const Position* p) noexcept nogil:
    cdef int column
    for column in range(r.columns):
        if p.heights.size[column]:
            return False
    return p.heights.stock_size == 0


cdef inline int first_alike(const Rules* r, int stock_size) noexcept nogil:
    """The first column from which on all columns are interchangeable.

    Only the stock tells columns apart. It never reaches those from its own size on,
    unless it skips empty ones.
    """
    if not r.use_symmetry or (stock_size and r.stock_rule == STOCK_SKIP):
        return MAX_COLUMNS
    return stock_size


cdef inline int linked_from(const uint64_t* link, const Position* p, int column) noexcept nogil:
    """The place where the linked face-up cards at the end of a column start."""
    cdef const uint8_t* cards = p.cards[column]
    cdef int place = p.heights.size[column] - 1
    while place > p.heights.hidden[column] and link[cards[place]] & bit(cards[place - 1]):
        place -= 1
    return place


cdef inline void settle(const Rules* r, Position* p, int column) noexcept nogil:
    while (
        p.heights.size[column] - p.heights.hidden[column] >= r.ranks
        and p.heights.size[column] - linked_from(r.complete, p, column) >= r.ranks
    ):
        p.heights.size[column] -= r.ranks
    if p.heights.size[column] and p.heights.hidden[column] == p.heights.size[column]:
        p.heights.hidden[column] -= 1


cdef inline bint can_deal(const Rules* r, const Position* p) noexcept nogil:
    if r.stock_rule == STOCK_FORBID and memchr(p.heights.size, 0, <uint8_t>r.columns):
        return False
    return p.heights.stock_size > 0


cdef int dealt_columns(const Rules* r, const Position* p, uint8_t* columns) noexcept nogil:
    """List the columns that dealing would reach, and return how many there are."""
    cdef int column, count = 0
    for column in range(r.columns):
        if count < p.heights.stock_size and (p.heights.size[column] or r.stock_rule != STOCK_SKIP):
            columns[count] = column
            count += 1
    if count == 0:
        columns[0] = 0
        count = 1
    return count


cdef inline void make_move(const Rules* r, Position* p, Move move) noexcept nogil:
    cdef uint8_t columns[MAX_COLUMNS]
    cdef int i, column
    cdef const uint8_t* lifted
    cdef uint8_t* landing
    if move.count == 0:
        for i in range(dealt_columns(r, p, columns)):
            column = columns[i]
            p.heights.stock_size -= 1
            p.cards[column][p.heights.size[column]] = p.stock[p.heights.stock_size]
            p.heights.size[column] += 1
            settle(r, p, column)
        return
    p.heights.size[move.source] -= move.count
    lifted = &p.cards[move.source][p.heights.size[move.source]]
    landing = &p.cards[move.target][p.heights.size[move.target]]
    for i in range(move.count):
        landing[i] = lifted[i]
    p.heights.size[move.target] += move.count
    settle(r, p, move.source)
    settle(r, p, move.target)


cdef int list_moves(
    const Rules* r, const Position* p, uint64_t to_build, uint64_t to_park, Move* moves
) noexcept nogil:
    """List the moves of these cards, one of each set that symmetry makes alike."""
    cdef uint64_t accepts[MAX_COLUMNS]
    cdef uint64_t wanted = 0, card
    cdef int alike = first_alike(r, p.heights.stock_size), spare = -1, count = 0
    cdef int source, target, place, size
    for target in range(r.columns):
        accepts[target] = accepted(r, p, target) & (to_build if p.heights.size[target] else to_park)
        if target >= alike and p.heights.size[target] == 0:
            if spare >= 0:
                accepts[target] = 0
            else:
                spare = target
        wanted |= accepts[target]
    for source in range(r.columns):
        size = p.heights.size[source]
        if size == 0:
            continue
        for place in range(linked_from(r.lift, p, source), size):
            card = bit(p.cards[source][place])
            if not card & wanted:
                continue
            for target in range(r.columns):
                if card & accepts[target] and target != source:
                    if not (target == spare and place == 0 and source >= alike):
                        moves[count] = new_move(source, target, size - place)
                        count += 1
    if can_deal(r, p):
        moves[count] = new_move(0, 0, 0)
        count += 1
    return count


cdef int packed_size(const Rules* r, const Position* p) noexcept nogil:
    """Enough bytes to pack this position or any that follows from it."""
    cdef int column, size = 1 + 2 * r.columns + p.heights.stock_size
    for column in range(r.columns):
        size += p.heights.size[column]
    return size


cdef inline void pack(const Rules* r, const Position* p, uint8_t* out) noexcept nogil:
    cdef int column, size
    out[0] = p.heights.stock_size
    out += 1
    for column in range(r.columns):
        size = p.heights.size[column]
        out[0], out[1] = size, p.heights.hidden[column]
        memcpy(out + 2, p.cards[column], size)
        out += 2 + size


cdef inline void unpack(const Rules* r, Position* p, const uint8_t* data) noexcept nogil:
    cdef int column, size
    p.heights.stock_size = data[0]
    data += 1
    for column in range(r.columns):
        size = data[0]
        p.heights.size[column], p.heights.hidden[column] = size, data[1]
        memcpy(p.cards[column], data + 2, size)
        data += 2 + size
