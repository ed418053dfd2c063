"""The player's search as Python sees it. The stub file says what each method does."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memset

from ..core.bits cimport scramble
from ..core.cards cimport FACES, MAX_CARDS, UNKNOWN
from ..core.moves cimport Move, can_be_made, is_won, make_move, new_move, settle
from ..core.position cimport Position, is_covered
from ..core.rules cimport NativeRules
from ..core.tables cimport Rules
from . cimport features as group
from .features cimport ONE, Features, Outline, merge, prepare_setting
from .hooked_search cimport find_best_allowed, is_allowed, search_asking
from .likeness cimport prepare_tallies
from .network cimport (
    HEADS, NETWORK_NUMBERS, SUIT_WIDTH, TABLE_WIDTH, UNITS, Network, read_network
)
from .nodes cimport Search, describe_node, lay_out
from .pile_features cimport describe_pile
from .piles cimport prepare_piles
from .plans cimport Plan, list_plans, plan_for
from .queue cimport NONE
from .search cimport avoid, begin, free_search, search_until, suggest
from .table_features cimport describe_setting

cdef enum:
    CACHE_LINE = 64
    MOST_PLANS = 400  # in a game that is played out
    STATES_A_TURN = 20_000
    MOST_STATES = 1_500_000  # in one search, which then holds under 300 MB

NUMBERS = NETWORK_NUMBERS
SHAPE = {"table": TABLE_WIDTH, "suit": SUIT_WIDTH, "units": UNITS, "heads": HEADS}

# Each group of features with its shape, and the kind of each axis: rank, number or class.
TABLE_GROUPS = [
    (group.HEAD, (13, 4, 7), "rcc"),
    (group.TAIL, (13, 2, 7), "rcc"),
    (group.LENGTH, (13, 2, 3), "ncc"),
    (group.MISFIT, (25, 2), "rc"),
    (group.BREAKS, (7, 6, 2), "nnc"),
    (group.PARTS, (7, 10), "nn"),
    (group.TURNING, (7,), "n"),
    (group.DEALT_ON, (14,), "r"),
    (group.GAPS, (5, 6), "cn"),
    (group.TURNS, (4, 5), "nc"),
    (group.PLACED, (13, 2), "nc"),
    (group.TAKING, (13, 2), "nc"),
    (group.JOINING, (13, 2), "nc"),
    (group.READY, (5, 3), "nc"),
    (group.NEAR_JOINS, (8, 3), "nc"),
    (group.FAR_JOINS, (12,), "n"),
    (group.HIDDEN, (24,), "n"),
    (group.CARDS, (28,), "n"),
    (group.NEAR_RANKS, (14,), "n"),
    (group.UNSEEN, (13, 9), "cn"),
    (group.GAME, (16,), "c"),
    (group.BURYING, (8, 2), "nc"),
    (group.STRANDED, (4, 2), "nc"),
    (group.UNCOVERING, (5, 4), "nc"),
    (group.HOME_SPREAD, (14,), "n"),
    (group.BESIDE, (13, group.WAYS_BESIDE), "rc"),
    (group.BESIDE_SIZE, (25, 3), "nc"),
    (group.PASSES, (4, 3), "cc"),
    (group.UNDRAWN, (26,), "n"),
    (group.AT_HAND, (5, 8), "nc"),
    (group.HAND_PLACED, (13, 2), "nc"),
    (group.COVER_WAITS, (6, group.WAITS), "nc"),
    (group.COVER_KEYS, (6, 9, 2), "nnc"),
    (group.FLOOR_KEYS, (6, group.WAITS), "nc"),
    (group.HEAD_WAITS, (13, group.WAITS, 4), "rcc"),
    (group.TIED, (group.WAITS, group.WAITS, 2), "ccc"),
    (group.KEY_CHANCES, (13, 5, 3), "ncc"),
    (group.NEXT_CARD, (13, 5, 4), "rcc"),
    (group.FREED, (5, 4), "nc"),
    (group.KINGS_WAITING, (4, 4, group.WAITS + 1), "nnc"),
    (group.DEALT_OVER, (10, 3, 5, 2), "ccnc"),
]
_CARD_GROUPS = [
    (group.SUIT_HEAD, (13, 4, 4), "rcc"),
    (group.SUIT_TAIL, (13, 4), "rc"),
    (group.SUIT_INSIDE, (13, 4), "rc"),
    (group.SUIT_ON_HIDDEN, (13, 6), "rn"),
    (group.SUIT_UNSEEN, (13, 2), "rc"),
    (group.SUIT_BESIDE, (13, group.WAYS_BESIDE), "rc"),
    (group.SUIT_HOME, (13,), "n"),
]
SUIT_GROUPS = [
    *[(n * group.OF_A_CARD + at, *rest) for n in range(3) for at, *rest in _CARD_GROUPS],
    (group.SUIT_NEAR, (14,), "n"),
    (group.SUIT_FAR, (14,), "n"),
    (group.SUIT_JOINED, (14, 2), "nc"),
    (group.SUIT_SHOWN, (14,), "n"),
    (group.SUIT_WANTED, (4,), "c"),
    (group.SUIT_HOME_WAITS, (4, group.WAITS), "nc"),
]

cdef struct Knowledge:
    Position position
    uint8_t unseen[FACES]  # how many of each card the UNKNOWN ones stand for

cdef struct Memory:  # the parts that vectors are read from come first
    Network network
    Search search
    Knowledge now
    Knowledge later
    Plan plan


cdef int show_cards(const Rules* r, Knowledge* k, bytes cards) except -1:
    """Put these cards in place of the unknown ones that lie face up."""
    cdef Position* p = &k.position
    cdef int pile = 0, place, used = 0
    cdef uint8_t card
    cdef bint has_changed
    while pile < r.piles:
        has_changed = False
        for place in range(p.heights.hidden[pile], p.heights.size[pile]):
            if p.cards[pile][place] == UNKNOWN:
                card = cards[used] if used < len(cards) else FACES
                if card >= FACES or k.unseen[card] == 0:
                    raise ValueError("the cards to show are not the unseen ones")
                p.cards[pile][place], has_changed = card, True
                k.unseen[card] -= 1
                used += 1
        if has_changed:
            settle(r, p, pile)  # which may show another
        else:
            pile += 1
    return used


cdef int follow(const Rules* r, Knowledge* k, bytes moves, bytes cards) except -1:
    cdef const uint8_t* numbers = moves
    cdef Move move
    cdef int i, draws
    for i in range(0, len(moves) - 3, 4):
        for draws in range(numbers[i + 3], -1, -1):
            move = new_move(numbers[i], numbers[i + 1], 0 if draws else numbers[i + 2])
            if not can_be_made(r, &k.position, move):
                raise ValueError("a plan has a move that cannot be made")
            make_move(r, &k.position, move)
    return show_cards(r, k, cards)


cdef void hide_cards(const Rules* r, const Position* truth, Knowledge* k) noexcept nogil:
    """What a player knows of a position."""
    cdef Position* p = &k.position
    cdef int pile, place
    p[0] = truth[0]
    memset(k.unseen, 0, FACES)
    for pile in range(r.piles):
        for place in range(p.heights.hidden[pile]):
            if not is_covered(p, pile, place):
                k.unseen[p.cards[pile][place]] += 1
                p.cards[pile][place] = UNKNOWN
    for place in range(0 if p.heights.has_turned else p.heights.stock_size):
        k.unseen[p.stock[place]] += 1
        p.stock[place] = UNKNOWN


cdef int spread_cards(
    const uint8_t* unseen, uint8_t* cards, int number, int count, uint64_t seed
) noexcept nogil:
    """Shuffle the unseen cards. The first cards of `count` such orders spread over the ranks."""
    cdef int rank, suit, i, other, _, size = 0
    for rank in range(13):
        for suit in range(4):
            for _ in range(unseen[13 * suit + rank]):
                cards[size] = 13 * suit + rank
                size += 1
    for i in range(size):
        other = i + scramble(seed + number * MAX_CARDS + i + 1) % (size - i)
        if i == 0:
            other = (number % count * size + scramble(seed + number) % size) // count
        cards[i], cards[other] = cards[other], cards[i]
    return size


cdef inline bytes as_bytes(const void* start, size_t size):
    return (<const char*>start)[:size]


cdef class Planner:
    cdef NativeRules rules
    cdef void* allocated
    cdef Memory* m
    cdef Search* s

    def __cinit__(
        self, NativeRules rules not None, int deck_size, style, const int16_t[::1] network,
        int vector_bits=512
    ):
        if network is not None and len(network) != NETWORK_NUMBERS:
            raise ValueError("the network does not fit the kernel")
        self.rules, self.allocated = rules, calloc(1, sizeof(Memory) + CACHE_LINE)
        if self.allocated == NULL:
            raise MemoryError
        self.m = <Memory*>(<char*>self.allocated + CACHE_LINE - <size_t>self.allocated % CACHE_LINE)
        self.s = &self.m.search
        self.s.style = {name: round(style[name] * ONE) for name in <dict>self.s.style}
        self.s.best = NONE
        prepare_setting(&self.s.setting, &rules.tables, deck_size)
        if self.s.style.likeness_charge:
            prepare_tallies(&self.s.tallies)
        if network is not None:
            read_network(&self.m.network, &network[0], vector_bits)
        if not prepare_piles(
            &self.s.piles, &self.s.setting, NULL if network is None else &self.m.network
        ):
            raise MemoryError

    def __dealloc__(self):
        if self.allocated:
            free_search(self.s)
            free(self.allocated)

    @property
    def states(self):
        return self.s.states

    @property
    def nodes(self):
        return self.s.count

    def set_position(self, position, bytes unseen):
        cdef uint8_t card
        if unseen and max(unseen) >= FACES:
            raise ValueError("an unseen card is not a card")
        self.rules.read(&self.m.now.position, position)
        memset(self.m.now.unseen, 0, FACES)
        for card in unseen:
            self.m.now.unseen[card] += 1

    def play(self, bytes moves, bytes cards):
        return follow(&self.rules.tables, &self.m.now, moves, cards)

    def search(
        self, int64_t states, int64_t most, bytes idea=b"", avoided=(), spend=None, referee=None
    ):
        begin(self.s, &self.m.now.position, self.m.now.unseen)
        for position in avoided:
            self.rules.read(&self.m.later.position, position)
            avoid(self.s, &self.m.later.position)
        return self._search(states, most, idea, spend, referee)

    def outlook(self, bytes moves, bytes cards, int64_t states, int64_t most, bytes idea=b""):
        self.m.later = self.m.now
        follow(&self.rules.tables, &self.m.later, moves, cards)
        begin(self.s, &self.m.later.position, self.m.later.unseen)
        return self._search(states, most, idea, None)

    @property
    def promise(self):
        return <double>self.s.promise / ONE

    def promises(self, bytes moves, int count, uint64_t seed):
        cdef uint8_t cards[MAX_CARDS]
        cdef int i, size
        found = []
        for i in range(count):
            size = spread_cards(self.m.now.unseen, cards, i, count, seed)
            self.m.later = self.m.now
            follow(&self.rules.tables, &self.m.later, moves, as_bytes(cards, size))
            begin(self.s, &self.m.later.position, self.m.later.unseen)
            found.append(<double>self.s.promise / ONE)
        return found

    def next_cards(self, int number, int count, uint64_t seed):
        cdef uint8_t cards[MAX_CARDS]
        return as_bytes(cards, spread_cards(self.m.now.unseen, cards, number, count, seed))

    def play_out(self, layout, int64_t states, bint knows_stock):
        cdef const Rules* r = &self.rules.tables
        cdef Position truth
        cdef Plan* plan = &self.m.plan
        cdef int i, plans = 0, left = 0, covered = 0
        self.rules.read_known(&truth, layout)
        truth.heights.has_turned = knows_stock
        plan.length = plan.whole_length = 0
        while plans < MOST_PLANS and not is_won(r, &truth):
            hide_cards(r, &truth, &self.m.later)
            begin(self.s, &self.m.later.position, self.m.later.unseen)
            if self._search(states, 8 * states + 200, b"", None) is None:
                break
            plan_for(self.s, self.s.best, True, plan)
            for i in range(plan.length):
                make_move(r, &truth, plan.moves[i])
            if r.waste < 0 and plan.moves[plan.length - 1].count == 0:
                covered += self.s.root_table.hidden
            plans += 1
        for i in range(r.columns if r.clear_to_win else r.first_home):
            left += truth.heights.size[i] + truth.heights.hidden[i]
        left += truth.heights.stock_size * (not r.clear_to_win)
        return is_won(r, &truth), left, plans, covered

    def search_from(self, int node, int64_t states, int64_t most):
        self.m.later.position = self._position(node)[0]
        self.m.later.unseen = self.s.setting.unseen
        begin(self.s, &self.m.later.position, self.m.later.unseen)
        return self._search(states, most, b"", None)

    cdef _search(self, int64_t states, int64_t most, bytes idea, spend, referee=None):
        cdef Search* s = self.s
        cdef bint goes_on = True
        cdef int64_t counted = 0
        if referee is None:
            suggest(s, <const Move*><const char*>idea, len(idea) // sizeof(Move))
        elif s.count:
            is_allowed(s, 0, referee)
            find_best_allowed(s, NONE, 0, referee)
        states, most = min(states, MOST_STATES), min(most, MOST_STATES)
        while goes_on and (s.count < states or s.best == NONE and s.count < most):
            if s.count >= states:
                states = min(2 * s.count, most)
            if referee is not None and not referee.is_done:
                goes_on = search_asking(s, states, referee)
            elif referee is not None and referee.is_strict:
                break
            else:
                with nogil:
                    goes_on = search_until(s, min(states, s.count + STATES_A_TURN))
            PyErr_CheckSignals()
            if spend is not None and not spend(s.count - counted):
                break
            counted = s.count
        if s.is_full:
            raise MemoryError
        return None if s.best == NONE else <double>s.nodes[s.best].estimate / ONE

    cdef Position* _position(self, int node) except NULL:
        if not 0 <= node < self.s.count:
            raise IndexError("the last search has no such node")
        return lay_out(self.s, node)

    def plans(self, int most, double margin=0, bint is_brief=True, bint must_show=False):
        if self.s.best == NONE or most < 1:
            return []
        if most == 1 and not must_show:
            plan_for(self.s, self.s.best, is_brief, &self.m.plan)
            return [self._described(&self.m.plan)]
        cdef int i, count
        cdef int32_t below = <int32_t>(min(max(margin, 0), 10_000) * ONE)
        cdef Plan* plans = <Plan*>malloc(most * sizeof(Plan))
        if plans == NULL:
            raise MemoryError
        try:
            with nogil:
                count = list_plans(self.s, below, is_brief, must_show, plans, most)
            if count < 0:
                raise MemoryError
            return [self._described(&plans[i]) for i in range(count)]
        finally:
            free(plans)

    cdef tuple _described(self, const Plan* plan):
        cdef const Move* moves = &plan.moves[0]
        return (
            as_bytes(moves, plan.length * sizeof(Move)),
            as_bytes(moves + plan.length, (plan.whole_length - plan.length) * sizeof(Move)),
            <double>self.s.nodes[plan.end].value / ONE,
            <double>self.s.nodes[plan.end].estimate / ONE,
            plan.end,
        )

    def features(self, int node):
        cdef const Position* p = self._position(node)
        cdef Features* f = &self.s.features
        cdef Outline table, outline
        cdef int pile
        f.count = 0
        memset(&table, 0, sizeof(Outline))
        for pile in range(self.rules.tables.piles):
            describe_pile(&self.s.setting, p, pile, &outline, f)
            merge(&table, &outline)
        describe_node(self.s, node, &table)
        describe_setting(&self.s.setting, f)
        return as_bytes(f.index, f.count * sizeof(f.index[0])), <double>table.score / ONE
