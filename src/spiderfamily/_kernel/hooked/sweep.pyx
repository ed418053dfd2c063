"""An exhaustive search for games like Golf with hooks, where nothing comes back from the waste.

A "table" is a position without its stock and waste. The hooks are shown a table and the waste's
top card, and stand-ins for the rest. If they use none of those, then a table and a top card offer
the same plays whenever they come up. So only the first time need be searched: from there, draws
lead to all that a later time could. The search therefore makes each draw once, on every table
that it has, and follows only what is new. The top card's suit is left out as well, while it can be.
"""

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy

from ..core.bits cimport bit
from ..core.blocks cimport BLOCK
from ..core.cards cimport FACES
from ..core.containers cimport (
    Entry, Index, Pool, free_index, free_pool, make_room, new_record, next_entry, record
)
from ..core.keys cimport with_cards
from ..core.moves cimport Move, make_move, new_move
from ..core.position cimport (
    MAX_PACKED, Position, cards_in_play, pack, packed_size, room_to_pack, top_card, unpack
)
from ..core.random_keys cimport Key
from ..core.tables cimport Rules
from .hooks cimport Hooks

from ..._core.cards import ALL_CARDS
from ..._core.moves import DEAL
from ..._core.piles import PileView
from ..._rules.movegen import TRANSFERS
from .stand_ins import LeftOutNumber, RankOnly, pile_with_top

cdef enum:
    NO_TOP = FACES

cdef struct Table:  # its piles follow, packed
    uint64_t tops  # that it has come up with
    uint32_t first_step

cdef struct Step:  # to a table and a top card, by a play or else by draws
    uint32_t before
    uint32_t table
    Move move
    uint8_t top
    uint8_t draws  # since the start


cdef bint fields_ignore_suit(const Rules* r) noexcept:
    """Of the waste's top card."""
    cdef int card
    cdef bint has_place = r.fill or r.piles > r.columns + 1
    for card in range(FACES):
        has_place |= r.build[card] != 0
        if r.side[r.waste].takes[card] != r.side[r.waste].takes[card % 13]:
            return False
    return not (r.side[r.waste].gives and has_place)


cdef class Sweep:
    cdef Hooks hooks
    cdef const Rules* r
    cdef int64_t budget
    cdef Pool tables, steps
    cdef Index numbers  # of the tables
    cdef uint32_t asked  # of the steps
    cdef uint32_t drawn_on, to_draw_on  # of the tables, for the last draw
    cdef int draws, stock_size, runs
    cdef Position position
    cdef bint hides_suit
    cdef list looks, looks_at_suit, wastes  # the last by top card
    cdef object stock_stand_in, foundations
    cdef readonly object outcome

    def __cinit__(self, Hooks hooks not None, start, *, bint hides_suit, int64_t memory_limit):
        cdef const Rules* r = &hooks.native.tables
        cdef Position* p = &self.position
        self.hooks, self.r, self.budget = hooks, r, memory_limit
        hooks.progress = None  # which changes no rule
        self.hides_suit = hides_suit and fields_ignore_suit(r)
        self.looks, self.looks_at_suit = [], []
        tops = [RankOnly(c.rank, self.looks_at_suit) if self.hides_suit else c for c in ALL_CARDS]
        self.wastes = [pile_with_top(top, self.looks) for top in tops[:FACES]] + [PileView(0, ())]
        self.stock_stand_in, self.foundations = LeftOutNumber(self.looks), start.foundations
        hooks.native.read_known(p, start)
        self.stock_size, self.runs = p.heights.stock_size, p.heights.runs
        self.steps.record_size = sizeof(Step)
        self.tables.record_size = sizeof(Table) + (packed_size(r, p) + 7 & -8)
        self._reach(0, new_move(0, 0, 0))

    def __dealloc__(self):
        free_pool(&self.tables, &self.budget)
        free_pool(&self.steps, &self.budget)
        free_index(&self.numbers, &self.budget)

    def run(self, uint32_t states):
        cdef uint32_t first = self.asked
        cdef const Table* table
        while self.outcome is None and self.asked - first < states:
            if self.asked < self.steps.used:
                self.asked += 1
                self._ask(self.asked - 1)
            elif self.drawn_on < self.to_draw_on:
                table = <Table*>record(&self.tables, self.drawn_on)
                self._add_step(
                    table.first_step, self.drawn_on, new_move(0, 0, 0),
                    self.position.stock[self.stock_size]
                )
                self.drawn_on += 1
            elif self.stock_size:
                self.stock_size -= min(self.r.stock_draw, self.stock_size)
                self.draws, self.drawn_on, self.to_draw_on = self.draws + 1, 0, self.tables.used
            else:
                self.outcome = "unsolvable"
        return self.asked - first

    def moves(self):
        cdef const Step* step = <Step*>record(&self.steps, self.asked - 1)
        cdef const Step* before
        moves = []
        while step != <Step*>record(&self.steps, 0):
            before = <Step*>record(&self.steps, step.before)
            if step.move.count:
                moves.append(TRANSFERS[step.move.source, step.move.target, step.move.count])
            moves += [DEAL] * (step.draws - before.draws)
            step = before
        return moves[::-1]

    cdef int _ask(self, uint32_t number) except -1:
        cdef Step step = (<Step*>record(&self.steps, number))[0]
        cdef Hooks hooks = self.hooks
        cdef Position* p = &self.position
        cdef int i
        self._lay_out(step)
        try:
            hooks.ask_with(p, self.foundations, self.wastes[step.top], self.stock_stand_in)
        except Exception:  # if it is the hook's own, a search with true views will meet it
            self.looks.append(True)
        if self.looks or self.looks_at_suit:
            self.outcome = "suit" if self.looks_at_suit else "gave up"
        elif hooks.has_won:
            self.outcome = "solved"
        elif self.stock_size and (not hooks.count or hooks.moves[hooks.count - 1].count):
            self.outcome = "gave up"  # since the draw is forbidden
        for i in range(0 if self.outcome else hooks.count - (self.stock_size > 0)):
            self._lay_out(step)
            make_move(self.r, p, hooks.moves[i])
            if hooks.moves[i].source == self.r.waste or p.heights.runs != self.runs:
                self.outcome = "gave up"
                break
            self._reach(number, hooks.moves[i])
        return 0

    cdef void _lay_out(self, Step step) noexcept:
        cdef Position* p = &self.position
        unpack(self.r, p, record(&self.tables, step.table) + sizeof(Table))
        p.heights.stock_size = self.stock_size
        p.heights.size[self.r.waste], p.cards[self.r.waste][0] = step.top != NO_TOP, step.top

    cdef int _reach(self, uint32_t before, Move move) except -1:
        """Add a step to the position, if it is new. This takes away its stock and waste."""
        cdef const Rules* r = self.r
        cdef Position* p = &self.position
        cdef uint8_t packed[MAX_PACKED]
        cdef int top = top_card(p, r.waste) if p.heights.size[r.waste] else NO_TOP
        p.heights.size[r.waste] = p.heights.stock_size = 0
        pack(r, p, packed)
        cdef int size = room_to_pack(r, cards_in_play(r, p)) - BLOCK
        cdef uint32_t key = with_cards(Key(0, 1), packed, size).low
        if not make_room(&self.numbers, &self.budget):
            raise MemoryError
        cdef Entry* entry = next_entry(&self.numbers, key, NULL)
        while entry.number and memcmp(
            record(&self.tables, entry.number - 1) + sizeof(Table), packed, size
        ):
            entry = next_entry(&self.numbers, key, entry)
        cdef Table* table
        if not entry.number:
            table = <Table*>new_record(&self.tables, &self.budget)
            if table == NULL:
                raise MemoryError
            table[0], entry[0] = Table(0, self.steps.used), Entry(key, self.tables.used)
            memcpy(table + 1, packed, size)
            self.numbers.used += 1
        return self._add_step(before, entry.number - 1, move, top)

    cdef int _add_step(self, uint32_t before, uint32_t number, Move move, int top) except -1:
        cdef Table* table = <Table*>record(&self.tables, number)
        cdef uint64_t mark = bit(top % 13 if self.hides_suit and top != NO_TOP else top)
        if table.tops & mark:
            return 0
        cdef Step* step = <Step*>new_record(&self.steps, &self.budget)
        if step == NULL:
            raise MemoryError
        step[0] = Step(before, number, move, top, self.draws)
        table.tops |= mark
        return 0
