"""The player's search as Python sees it. The stub file says what each method does."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memset

from ..core.cards cimport FACES, UNKNOWN
from ..core.moves cimport Move, is_legal, make_move, new_move, settle
from .features cimport FEATURES, ONE, prepare_setting
from .plans cimport Plan, line_to, list_plans, plan_for
from .queue cimport NONE
from .search cimport (
    LONGEST_PLAN, LOST, Search, avoid, begin, free_search, prepare_search, search_until
)
from .value cimport NETWORK_NUMBERS, count_features, read_network
from ..core.position cimport Position
from ..core.rules cimport NativeRules
from ..core.tables cimport Rules

cdef enum:
    CACHE_LINE = 64
    STATES_A_TURN = 20_000
    MOST_STATES = 1_000_000  # in one search, which then holds under 300 MB

FEATURE_COUNT = FEATURES

cdef struct Knowledge:
    Position position
    uint8_t unseen[FACES]  # how many of each card the UNKNOWN ones stand for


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


cdef int follow(const Rules* r, Knowledge* k, moves, bytes cards) except -1:
    cdef Move move
    for source, target, count in moves:
        move = new_move(source, target, count)
        if not is_legal(r, &k.position, move):
            raise ValueError(f"{source, target, count} is not a legal move")
        make_move(r, &k.position, move)
    return show_cards(r, k, cards)


cdef class Planner:
    cdef NativeRules rules
    cdef void* memory
    cdef Search* s
    cdef Knowledge now

    def __cinit__(self, NativeRules rules not None, bytes deck, style, const int16_t[::1] network):
        cdef uint64_t faces = 0
        cdef uint8_t card
        if not deck or max(deck) >= FACES:
            raise ValueError("the deck holds something that is not a card")
        if network is not None and len(network) != NETWORK_NUMBERS:
            raise ValueError("the network does not fit the kernel")
        self.rules, self.memory = rules, calloc(1, sizeof(Search) + CACHE_LINE)
        if self.memory == NULL:
            raise MemoryError
        self.s = <Search*>(<char*>self.memory + CACHE_LINE - <size_t>self.memory % CACHE_LINE)
        for card in deck:
            faces |= (<uint64_t>1) << card
        prepare_setting(&self.s.judge.setting, &rules.tables, faces, len(deck))
        prepare_search(self.s)
        self.s.style = {name: round(style[name] * ONE) for name in <dict>self.s.style}
        self.s.best = NONE
        if network is not None:
            read_network(&self.s.judge, &network[0])

    def __dealloc__(self):
        if self.memory:
            free_search(self.s)
            free(self.memory)

    @property
    def states(self):
        return self.s.states

    def set_position(self, position, bytes unseen):
        cdef uint8_t card
        if unseen and max(unseen) >= FACES:
            raise ValueError("an unseen card is not a card")
        self.rules.read(&self.now.position, position)
        memset(self.now.unseen, 0, FACES)
        for card in unseen:
            self.now.unseen[card] += 1
        self.s.best = NONE

    def play(self, moves, bytes cards):
        self.s.best = NONE
        return follow(&self.rules.tables, &self.now, moves, cards)

    def search(self, int64_t states, int64_t most, avoided=(), spend=None):
        cdef Position other
        begin(self.s, &self.now.position, self.now.unseen)
        for position in avoided:
            self.rules.read(&other, position)
            avoid(self.s, &other)
        self._search(states, most, spend)
        return self.s.best != NONE

    cdef int _search(self, int64_t states, int64_t most, spend) except -1:
        cdef Search* s = self.s
        cdef bint goes_on = True
        cdef int64_t counted = 0
        states, most = min(states, MOST_STATES), min(most, MOST_STATES)
        while goes_on and (s.count < states or s.best == NONE and s.count < most):
            if s.count >= states:
                states = min(2 * s.count, most)
            with nogil:
                goes_on = search_until(s, min(states, s.count + STATES_A_TURN))
            PyErr_CheckSignals()
            if spend is not None and not spend(s.count - counted):
                break
            counted = s.count
        if s.is_full:
            raise MemoryError
        return 0

    def plans(self, int most, double margin=0, bint is_brief=True, bint must_show=False):
        if self.s.best == NONE or most < 1:
            return []
        cdef int i, count = 1
        cdef int32_t below = <int32_t>(min(max(margin, 0), 10_000) * ONE)
        cdef Plan* plans = <Plan*>malloc(most * sizeof(Plan))
        if plans == NULL:
            raise MemoryError
        try:
            with nogil:
                if most == 1 and not must_show:
                    plan_for(self.s, self.s.best, is_brief, plans)
                else:
                    count = list_plans(self.s, below, is_brief, must_show, plans, most)
            if count < 0:
                raise MemoryError
            return [self._described(&plans[i]) for i in range(count)]
        finally:
            free(plans)

    cdef tuple _described(self, const Plan* plan):
        cdef const Move* moves = &plan.moves[0]
        cdef int i
        return (
            [(moves[i].source, moves[i].target, moves[i].count) for i in range(plan.length)],
            <double>self.s.nodes[plan.end].value / ONE,
            <double>self.s.nodes[plan.end].estimate / ONE,
        )

    def outlook(self, moves, bytes cards, int64_t states, int64_t most):
        cdef Knowledge later = self.now
        cdef int32_t estimate = LOST
        follow(&self.rules.tables, &later, moves, cards)
        begin(self.s, &later.position, later.unseen)
        self._search(states, most, None)
        if self.s.best != NONE:
            estimate = self.s.nodes[self.s.best].estimate
        self.s.best = NONE
        return <double>estimate / ONE

    def features(self, double part=1):
        cdef const Search* s = self.s
        cdef Position p = s.root
        cdef Move line[LONGEST_PLAN]
        cdef uint8_t counts[FEATURES]
        cdef int32_t node = s.best, i
        if node == NONE:
            return None
        if part < 1:
            node = s.nodes[node].first_shown or node
            i = <int32_t>(max(part, 0) * s.nodes[node].depth)
            while s.nodes[node].depth > i:
                node = s.nodes[node].parent
            if s.nodes[node].is_end:
                return None
        for i in range(line_to(s, node, line)):
            make_move(&self.rules.tables, &p, line[i])
        score = count_features(&s.judge, &p, counts)
        return counts[:FEATURES], <double>score / ONE
