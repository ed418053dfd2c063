# Which moves are legal, and what they do. This is the kernel's one copy of the rules.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memchr

from .bits cimport bit, lowest, require
from .blocks cimport copy_cards
from .cards cimport EVERY_CARD, MAX_CARDS, MAX_PILES
from .position cimport Position, is_covered, linked_from, top_card
from .tables cimport (
    RESERVE, STOCK_DRAW, STOCK_FORBID, STOCK_REFILL, STOCK_SKIP, STOCK_SKIP_KINGS, STOCK_WASTE,
    Rules
)

cdef enum:
    MAX_MOVES = MAX_CARDS * MAX_PILES + 1

cdef struct Move:
    uint8_t source
    uint8_t target
    uint8_t count  # 0 deals from the stock
    uint8_t draws  # deals that are made first: see proofs/draws.pxd


cdef inline Move new_move(int source, int target, int count) noexcept nogil:
    cdef Move move
    move.source, move.target, move.count, move.draws = source, target, count, 0
    return move


cdef inline uint64_t accepted(const Rules* r, const Position* p, int pile) noexcept nogil:
    """The cards that may go on a pile."""
    cdef int size = p.heights.size[pile]
    if pile < r.columns:
        return r.takes[top_card(p, pile)] if size else r.fill
    if size == 0:
        return r.side[pile].fill
    return r.side[pile].takes[top_card(p, pile)] if size < r.side[pile].capacity else 0


cdef inline int liftable_from(const Rules* r, const Position* p, int pile) noexcept nogil:
    """The place of the deepest card that may be lifted, or the pile's size if none may."""
    if p.heights.size[pile] == 0:
        return 0
    if pile >= r.columns:
        return p.heights.size[pile] - r.side[pile].gives
    return p.heights.hidden[pile] if r.lifts_freely else linked_from(r.lift, p, pile)


cdef inline int finished_length(const Rules* r, const Position* p, int column) noexcept nogil:
    """The length of the finished run that a column ends in, or 0."""
    cdef int size = p.heights.size[column]
    if size - p.heights.hidden[column] < r.shortest_run:
        return 0
    cdef int length = r.run_length[top_card(p, column)]
    return length if size - linked_from(r.complete, p, column) >= length else 0


cdef inline bint is_won(const Rules* r, const Position* p) noexcept nogil:
    """Whether every card has left, is at home, or lies in a run that stays."""
    cdef int pile
    cdef bint has_runs = False
    if r.clear_to_win:
        for pile in range(r.columns):
            if p.heights.size[pile]:
                return False
        return True
    for pile in range(r.first_home):
        if p.heights.size[pile]:
            if not r.runs_stay or pile >= r.columns:
                return False
            if finished_length(r, p, pile) != p.heights.size[pile]:
                return False
            has_runs = True
    return has_runs or p.heights.stock_size == 0


cdef inline bint ends_in_kings_run(const Rules* r, const Position* p, int column) noexcept nogil:
    cdef int place, size = p.heights.size[column]
    if size == 0:
        return False
    place = linked_from(r.build, p, column) if r.lifts_freely else linked_from(r.lift, p, column)
    for place in range(place, size):
        if r.kings & bit(p.cards[column][place]):
            return True
    return False


cdef inline int dealt_piles(const Rules* r, const Position* p, uint8_t* piles) noexcept nogil:
    """List the piles that one pass of a deal gives a card, and return their number."""
    cdef int column, count = 0
    if p.heights.stock_size == 0 or r.stock_rule == STOCK_REFILL:
        return 0
    if r.waste >= 0:
        piles[0] = r.waste
        return 1
    for column in range(r.columns):
        if r.stock_rule == STOCK_SKIP and p.heights.size[column] == 0:
            continue
        if r.stock_rule == STOCK_SKIP_KINGS and ends_in_kings_run(r, p, column):
            continue
        piles[count] = column
        count += 1
    if count == 0 and r.stock_rule == STOCK_SKIP:
        piles[0] = 0
        count = 1
    return min(count, p.heights.stock_size)


cdef inline int first_like(const Rules* r, int pile) noexcept nogil:
    """The first pile that has the same rules as this one."""
    return 0 if pile < r.columns else r.side[pile].first_alike


cdef inline bint is_barred(const Rules* r, const Position* p, int pile, int count) noexcept nogil:
    """Whether a lift has too many cards, or only some where it must have all."""
    return r.bars_lifts and (
        count > r.lift_limit
        or r.lift_whole and 1 < count < p.heights.size[pile] - p.heights.hidden[pile]
    )


cdef inline bint fits(
    const Rules* r, const Position* p, int source, int target, int count
) noexcept nogil:
    """Whether so many cards may go from one pile to another."""
    cdef int place = p.heights.size[source] - count
    return (
        source != target
        and place >= 0
        and (count == 1 or target < r.columns)
        and accepted(r, p, target) & bit(p.cards[source][place]) != 0
        and place >= liftable_from(r, p, source)
        and not is_barred(r, p, source, count)
    )


cdef inline bint holds_up_stock(const Rules* r, const Position* p) noexcept nogil:
    """Whether a move must be made before a stock that comes last.

    Taking a card from a home does not count, nor shifting a pile to an empty one like it.
    """
    cdef int source, target, place, size
    cdef bint is_shift
    for source in range(r.first_home):
        size = p.heights.size[source]
        for place in range(liftable_from(r, p, source), size):
            for target in range(r.piles):
                is_shift = place == 0 and p.heights.size[target] == 0
                if is_shift and first_like(r, source) == first_like(r, target):
                    continue
                if fits(r, p, source, target, size - place):
                    return True
    return False


cdef inline bint has_pass_left(const Rules* r, const Position* p) noexcept nogil:
    return r.passes == 0 or p.heights.redeals + 1 < r.passes


cdef inline bint can_deal(const Rules* r, const Position* p) noexcept nogil:
    cdef uint8_t piles[MAX_PILES]
    if p.heights.stock_size == 0 and not (has_pass_left(r, p) and p.heights.size[r.waste]):
        return False
    if r.stock_rule == STOCK_REFILL:
        return False
    if r.stock_rule == STOCK_FORBID and memchr(p.heights.size, 0, <uint8_t>r.columns):
        return False
    if r.stock_rule == STOCK_SKIP_KINGS and not dealt_piles(r, p, piles):
        return False
    return not (r.stock_last and holds_up_stock(r, p))


cdef inline bint is_legal(const Rules* r, const Position* p, Move move) noexcept nogil:
    if r.movable_when_won and is_won(r, p):
        return False
    if move.count == 0:
        return can_deal(r, p)
    if move.source >= r.piles or move.target >= r.piles:
        return False
    return fits(r, p, move.source, move.target, move.count)


cdef inline bint can_be_made(const Rules* r, const Position* p, Move move) noexcept nogil:
    """Whether it is a legal deal, or takes face-up cards to another pile, as a hook may allow."""
    if move.count == 0:
        return is_legal(r, p, move)
    return (
        move.source < r.piles and move.target < r.piles and move.source != move.target
        and move.count <= p.heights.size[move.source] - p.heights.hidden[move.source]
    )


cdef inline int first_alike(const Rules* r, int stock_size, bint symmetry) noexcept nogil:
    """The first column from which on all columns are interchangeable.

    Only the stock tells columns apart. It never reaches those from its own size on,
    unless it skips some. So with no stock, of the moves from `a: AS 2S` to the empty
    columns b and c, only 2S to b need be tried.
    """
    if not symmetry or (stock_size and r.stock_rule in (STOCK_SKIP, STOCK_SKIP_KINGS)):
        return MAX_PILES
    return 0 if r.stock_rule == STOCK_REFILL or r.waste >= 0 else stock_size


cdef inline int list_side_moves(
    const Rules* r, const Position* p, bint symmetry, Move* moves
) noexcept nogil:
    """List the moves to the piles beside the tableau."""
    cdef uint64_t spares = 0, accepts  # the kinds of pile of which an empty one is listed
    cdef int source, target, size, count = 0
    cdef uint64_t tops = 0
    cdef bint is_spare
    for source in range(r.piles if r.columns < r.piles else 0):
        tops |= bit(top_card(p, source)) if p.heights.size[source] else 0
    for target in range(r.columns, r.piles):
        accepts = accepted(r, p, target) & tops
        is_spare = symmetry and p.heights.size[target] == 0
        if not accepts or (is_spare and spares & bit(first_like(r, target))):
            continue
        if is_spare:
            spares |= bit(first_like(r, target))
        for source in range(r.piles):
            size = p.heights.size[source]
            if size == 0 or source == target or not accepts & bit(top_card(p, source)):
                continue
            if source >= r.columns and not r.side[source].gives:
                continue
            if not (is_spare and size == 1 and first_like(r, source) == first_like(r, target)):
                moves[count] = new_move(source, target, 1)
                count += 1
    return count


cdef inline int list_lifts(
    const Rules* r, const Position* p, uint64_t wanted, Move* lifts
) noexcept nogil:
    """List the ways to lift a wanted card, as moves that have no target yet."""
    cdef int source, place, size, count = 0
    for source in range(r.piles):
        size = p.heights.size[source]
        for place in range(liftable_from(r, p, source), size):
            lifts[count] = new_move(source, 0, size - place)
            if not is_barred(r, p, source, size - place):
                count += wanted >> p.cards[source][place] & 1
    return count


cdef inline int list_moves(
    const Rules* r, const Position* p, bint symmetry, uint64_t to_build, uint64_t to_park,
    Move* moves
) noexcept nogil:
    """List the moves of a position that is not won, with the deal last.

    Only the cards in `to_build` are put on a column's card, and those in `to_park` in an
    empty column. With `symmetry`, one move stands for all that interchangeable piles make
    alike, and no pile is shifted to an empty one that it is interchangeable with.
    """
    cdef uint64_t accepts[MAX_PILES]
    cdef Move lifts[MAX_CARDS]
    cdef uint64_t wanted = 0, spare = 0, targets  # the last two are masks of columns
    cdef int alike = first_alike(r, p.heights.stock_size, symmetry), count = 0
    cdef int i, source, target, place, card
    for target in range(r.columns):
        accepts[target] = accepted(r, p, target) & (to_build if p.heights.size[target] else to_park)
        if target >= alike and p.heights.size[target] == 0:
            if spare:
                accepts[target] = 0
            else:
                spare = bit(target)
        wanted |= accepts[target]
    for i in range(list_lifts(r, p, wanted, lifts)):
        source = lifts[i].source
        place = p.heights.size[source] - lifts[i].count
        card, targets = p.cards[source][place], 0
        for target in range(r.columns):
            targets |= (accepts[target] >> card & 1) << target
        targets &= ~bit(source) & ~(spare if place == 0 and alike <= source < r.columns else 0)
        while targets:
            moves[count] = new_move(source, lowest(targets), lifts[i].count)
            count += 1
            targets &= targets - 1
    if r.piles > r.columns:
        count += list_side_moves(r, p, symmetry, moves + count)
    if can_deal(r, p):
        moves[count] = new_move(0, 0, 0)
        count += 1
    require(count <= MAX_MOVES)
    return count


cdef inline int legal_moves(const Rules* r, const Position* p, Move* moves) noexcept nogil:
    """List every legal move into room for MAX_MOVES, and return how many there are."""
    if r.movable_when_won and is_won(r, p):
        return 0
    return list_moves(r, p, False, EVERY_CARD, EVERY_CARD, moves)


cdef inline void deal_card(Position* p, int pile) noexcept nogil:
    require(p.heights.stock_size > 0)
    require(p.heights.size[pile] < MAX_CARDS)
    p.heights.stock_size -= 1
    p.dealt_to[p.heights.stock_size].pile = pile
    p.dealt_to[p.heights.stock_size].place = p.heights.size[pile]
    p.cards[pile][p.heights.size[pile]] = p.stock[p.heights.stock_size]
    p.heights.size[pile] += 1


cdef inline bint fill_from_reserve(const Rules* r, Position* p, int column) noexcept nogil:
    cdef int reserve = r.first_reserve
    while reserve < r.piles and r.side[reserve].kind == RESERVE:
        if p.heights.size[reserve]:
            p.cards[column][0], p.heights.size[column] = top_card(p, reserve), 1
            p.heights.size[reserve] -= 1
            if p.heights.hidden[reserve] == p.heights.size[reserve] > 0:
                p.heights.hidden[reserve] -= 1
            return True
        reserve += 1
    return False


cdef inline bint tidy(const Rules* r, Position* p, int pile) noexcept nogil:
    """Do one thing that a pile needs, if any: a refill, a flip or the removal of a run."""
    cdef int length, _
    if p.heights.size[pile] == 0:
        if r.reserve_fills and pile < r.columns and fill_from_reserve(r, p, pile):
            return True
        if not (
            (r.stock_rule == STOCK_REFILL and pile < r.columns)
            or (r.stock_rule == STOCK_WASTE and pile == r.waste)
        ):
            return False
        for _ in range(min(r.stock_draw, p.heights.stock_size)):
            deal_card(p, pile)
        return p.heights.size[pile] > 0
    if p.heights.hidden[pile] == p.heights.size[pile]:
        p.heights.hidden[pile] -= 1
        while p.heights.hidden[pile] and is_covered(p, pile, p.heights.hidden[pile] - 1):
            p.heights.hidden[pile] -= 1
        return True
    if pile >= r.columns or p.heights.runs >= r.run_limit:
        return False
    length = finished_length(r, p, pile)
    p.heights.size[pile] -= length
    p.heights.runs += length > 0
    return length > 0


cdef inline void settle(const Rules* r, Position* p, int pile) noexcept nogil:
    while not 0 < p.heights.size[pile] - p.heights.hidden[pile] < r.shortest_run:
        if not tidy(r, p, pile):
            break


cdef inline void draw(const Rules* r, Position* p) noexcept nogil:
    """Turn cards onto the waste, or turn the waste over."""
    cdef int place, size = p.heights.size[r.waste]
    if p.heights.stock_size:
        for place in range(min(r.stock_draw, p.heights.stock_size)):
            deal_card(p, r.waste)
        return
    for place in range(size):
        p.stock[size - 1 - place] = p.cards[r.waste][place]
    p.heights.stock_size, p.heights.size[r.waste], p.heights.hidden[r.waste] = size, 0, 0
    p.heights.redeals, p.heights.has_turned = p.heights.redeals + (r.passes != 0), True


cdef inline void deal(const Rules* r, Position* p) noexcept nogil:
    cdef uint8_t piles[MAX_PILES]
    cdef int i, _
    if r.stock_rule == STOCK_DRAW:
        draw(r, p)
        return
    for _ in range(r.stock_draw):
        for i in range(dealt_piles(r, p, piles)):
            deal_card(p, piles[i])
            settle(r, p, piles[i])


cdef inline void make_move(const Rules* r, Position* p, Move move) noexcept nogil:
    """Make a move, with the flips, removals and refills that follow from it.

    It need not be legal, as a supermove is not, but it must take face-up cards or deal.
    """
    cdef int _
    for _ in range(move.draws):
        require(can_deal(r, p))
        draw(r, p)
    require(move.count <= p.heights.size[move.source] - p.heights.hidden[move.source])
    if move.count == 0:
        deal(r, p)
        return
    require(p.heights.size[move.target] + move.count <= MAX_CARDS)
    p.heights.size[move.source] -= move.count
    cdef const uint8_t* lifted = &p.cards[move.source][p.heights.size[move.source]]
    copy_cards(&p.cards[move.target][p.heights.size[move.target]], lifted, move.count)
    p.heights.size[move.target] += move.count
    settle(r, p, move.source)
    settle(r, p, move.target)
