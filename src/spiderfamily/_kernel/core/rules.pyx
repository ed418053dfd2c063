"""Handing a ruleset and its layouts to the kernel."""

from libc.stdint cimport uint64_t
from libc.string cimport memchr, memset

from .bits cimport bit, lowest
from .cards cimport EVERY_CARD, FACES, MAX_CARDS, MAX_PILES, UNKNOWN
from .moves cimport MAX_MOVES, Move, is_legal, is_won, legal_moves, make_move, new_move
from .position cimport Bookmark, Heights, is_covered, set_bookmark, take_back
from .random_keys cimport RandomKeys, make_random_keys
from .suit_orders cimport SuitOrders, make_suit_orders
from .tables cimport (
    CELL, HOME, RESERVE, STOCK_ALLOW, STOCK_DRAW, STOCK_FORBID, STOCK_REFILL, STOCK_SKIP,
    STOCK_SKIP_KINGS, STOCK_WASTE, WASTE, SidePile
)

from ..._core.cards import mask_of
from ..._core.layout import View
from ..._core.piles import all_cards, shown_cards

_KINDS = {"cell": CELL, "reserve": RESERVE, "waste": WASTE, "home": HOME}
_STOCK_RULES = {
    "allow": STOCK_ALLOW,
    "forbid": STOCK_FORBID,
    "skip": STOCK_SKIP,
    "skip-kings": STOCK_SKIP_KINGS,
    "refill": STOCK_REFILL,
    "waste": STOCK_WASTE,
    "draw": STOCK_DRAW,
}

cdef RandomKeys KEYS
make_random_keys(&KEYS)
cdef SuitOrders SUIT_ORDERS
make_suit_orders(&SUIT_ORDERS)

# A short search takes about a megabyte. glibc would hand that back to the system after each one,
# which costs a fifth of the time, unless it has once freed a larger block: see M_MMAP_THRESHOLD
# in mallopt(3).
bytes(2_000_000)


cdef class NativeRules:
    """A ruleset's tables, without its hooks. It never changes, so threads may share it."""

    def __cinit__(self, tables, uint64_t heads, bint one_place):
        cdef Rules* r = &self.tables
        cdef int card, under, pile
        if len(tables.rows) > MAX_PILES or len(tables.deck) > MAX_CARDS:
            raise ValueError(f"the kernel takes {MAX_PILES} piles and {MAX_CARDS} cards")
        if tables.has_dealt_base:
            raise ValueError("the kernel must be told the base rank")
        r.columns, r.piles, r.ranks = tables.columns, len(tables.rows), tables.deck.ranks
        r.first_home = r.piles - len(tables.rows_of("home"))
        r.first_reserve = r.columns + len(tables.rows_of("cell"))
        r.deck = mask_of(tables.deck.cards)
        r.kings = mask_of(filter(tables.is_king, tables.deck.cards))
        r.fill, r.lifts_freely = tables.fill, tables.lifts_freely
        for card in range(FACES):
            r.build[card], r.takes[card] = tables.build[card], tables.takes[card]
            r.lift[card] = EVERY_CARD if r.lifts_freely else tables.lift[card]
            r.complete[card] = tables.complete[card]
            r.run_length[card] = min(tables.run_length[card], MAX_CARDS + 1)
            for under in range(FACES):
                r.carries[under] |= (r.lift[card] >> under & 1) << card
        for card in range(FACES):
            r.rivals[card], r.kind[card] = rivals_of(r, card), kind_of(r, card)
        r.lifts_only_built = not r.lifts_freely and all(
            [not r.lift[card] & ~r.build[card] for card in range(FACES)]
        )
        r.may_lead = leading_cards(r)
        r.run_length[UNKNOWN] = MAX_CARDS + 1
        r.heads, r.one_place = heads, one_place
        r.shortest_run = min(tables.shortest_run, MAX_CARDS + 1)
        r.run_limit = min(tables.run_limit, MAX_CARDS)
        r.counts_runs = 0 < r.run_limit < len(tables.deck) // r.shortest_run
        r.runs_stay, r.movable_when_won = tables.runs_stay, tables.movable_when_won
        r.stock_rule = _STOCK_RULES[tables.stock_rule.value]
        r.stock_draw, r.stock_last = min(tables.stock_draw, MAX_CARDS), tables.stock_last
        r.waste, r.passes = r.first_home - 1 if tables.has_waste else -1, tables.passes or 0
        r.lift_whole, r.reserve_fills = tables.lift_whole, tables.reserve_fills
        r.lift_limit, r.bars_lifts = tables.lift_limit, tables.bars_lifts
        r.clear_to_win = tables.clear_to_win
        r.overwrites = tables.refills or r.passes != 1 or (r.stock_draw > 1 and r.run_limit > 0)
        r.keys, r.orders = &KEYS, &SUIT_ORDERS
        classes = [(row.kind, row.alike) for row in tables.rows]
        for pile in range(r.columns, r.piles):
            read_row(&r.side[pile], tables.rows[pile], classes.index(classes[pile]))

    cdef int read(self, Position* p, position) except -1:
        """Copy in a settled layout, or a view, whose hidden cards become UNKNOWN.

        It refuses any that the fixed arrays could not hold.
        """
        cdef tuple piles = position.piles
        cdef bint is_view = isinstance(position, View)
        cdef Py_ssize_t total = position.stock_size
        cdef int pile, place, size, hidden
        cdef tuple cards
        if len(piles) != self.tables.piles or not 0 <= total <= MAX_CARDS:
            raise ValueError("the position does not fit the kernel")
        memset(&p.heights, 0, sizeof(Heights))
        memset(p.covered, 0, sizeof(p.covered))
        p.has_covered = False
        size = p.heights.stock_size = position.stock_size
        p.heights.runs = min(len(position.foundations), self.tables.run_limit)
        p.heights.redeals = min(position.redeals, 127)
        p.heights.has_turned = bool(position.seen_stock)
        stock = (position.seen_stock or (None,) * size) if is_view else position.stock
        if len(stock) != size:
            raise ValueError("the position does not fit the kernel")
        for place in range(size):
            p.stock[size - 1 - place] = code_of(stock[place])
        for pile, held in enumerate(piles):
            if is_view and not 0 <= held.hidden <= MAX_CARDS:
                raise ValueError("the position does not fit the kernel")
            if is_view or held.covered:
                cards = tuple(shown_cards(held) if is_view else all_cards(held))
            else:
                cards = held.face_down + held.face_up
            total += len(cards)
            if total > MAX_CARDS:
                raise ValueError("the position does not fit the kernel")
            size, hidden = len(cards), len(cards) - len(held.face_up)
            if 0 < hidden == size:
                raise ValueError("a column ends in a face-down card")
            p.heights.size[pile], p.heights.hidden[pile] = size, hidden
            for place in range(size):
                p.cards[pile][place] = code_of(cards[place])
            for place, _ in held.covered:
                if not 0 <= place < hidden:
                    raise ValueError("a column has a covered card out of place")
                p.covered[pile][place >> 3] |= 1 << (place & 7)
                p.has_covered = True
        return 0

    cdef int read_known(self, Position* p, layout) except -1:
        """The scores and proofs have no row for an unknown card."""
        cdef int pile
        self.read(p, layout)
        cdef bint unknown = memchr(p.stock, UNKNOWN, p.heights.stock_size) != NULL
        for pile in range(self.tables.piles):
            unknown |= memchr(p.cards[pile], UNKNOWN, p.heights.size[pile]) != NULL
        if unknown:
            raise ValueError("the position holds an unknown card")
        return 0

    def play(self, layout, moves):
        cdef Position p
        cdef Move move
        cdef Move legal[MAX_MOVES]
        cdef int i, pile, place, count
        self.read(&p, layout)
        for source, target, cards in moves:
            move = new_move(source, target, cards)
            if not is_legal(&self.tables, &p, move):
                raise ValueError(f"{source, target, cards} is not a legal move")
            make_move(&self.tables, &p, move)
        count = legal_moves(&self.tables, &p, legal)
        return {
            "piles": [
                [
                    (
                        p.cards[pile][place],
                        place >= p.heights.hidden[pile] or is_covered(&p, pile, place),
                    )
                    for place in range(p.heights.size[pile])
                ]
                for pile in range(self.tables.piles)
            ],
            "stock": p.heights.stock_size,
            "redeals": p.heights.redeals,
            "runs": p.heights.runs,
            "won": is_won(&self.tables, &p),
            "legal": sorted(
                [(legal[i].source, legal[i].target, legal[i].count) for i in range(count)]
            ),
        }

    def count_lines(self, layout, int length):
        cdef Position p
        if not 0 <= length <= 16:
            raise ValueError("length: expected 0 to 16")
        self.read(&p, layout)
        return count_lines(&self.tables, &p, length)


cdef uint64_t count_lines(const Rules* r, const Position* start, int length) noexcept nogil:
    if length == 0:
        return 1
    cdef Position p = start[0]
    cdef Move moves[MAX_MOVES]
    cdef Bookmark here
    cdef uint64_t lines = 0
    cdef int i
    set_bookmark(r, &p, &here)
    for i in range(legal_moves(r, &p, moves)):
        make_move(r, &p, moves[i])
        lines += count_lines(r, &p, length - 1)
        take_back(r, &p, &here)
    return lines


cdef uint64_t leading_cards(const Rules* r) noexcept:
    """The cards that can be the deepest of a finished run."""
    cdef uint64_t leading = 0, level, under
    cdef int last, _
    for last in range(FACES):
        level = bit(last)
        for _ in range(r.run_length[last] - 1):
            under = 0
            while level:
                under |= r.complete[lowest(level)]
                level &= level - 1
            level = under
        leading |= level
    return leading


cdef uint64_t rivals_of(const Rules* r, int card) noexcept:
    cdef uint64_t rivals = 0
    cdef int other
    if r.build[card] and r.fill & bit(card):
        return 0
    for other in range(FACES):
        if r.build[other] == r.build[card] and r.fill >> other & 1 == r.fill >> card & 1:
            rivals |= bit(other)
    return rivals & r.deck


cdef int kind_of(const Rules* r, int card) noexcept:
    cdef int other = card % 13
    while not (
        r.build[other] == r.build[card]
        and r.takes[other] == r.takes[card]
        and r.fill >> other & 1 == r.fill >> card & 1
    ):
        other += 13
    return other


cdef int read_row(SidePile* side, row, int first_alike) except -1:
    cdef int card
    side.kind, side.capacity = _KINDS[row.kind], min(row.capacity, MAX_CARDS)
    side.first_alike, side.gives, side.fill = first_alike, row.gives, row.empty
    for card in range(FACES):
        side.takes[card] = row.takes[card]
    return 0


cdef int code_of(card) except -1:
    cdef int index = FACES if card is None else card._index
    if not 0 <= index <= FACES:
        raise ValueError("the position holds something that is not a card")
    return index if index < FACES else UNKNOWN
