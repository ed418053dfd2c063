"""Many games of one ruleset, stepped together for the learning environment.

Arrays come in as bytes and go out as bytearrays, so that building needs no NumPy.
"""

cimport cython
from cpython.bytearray cimport PyByteArray_FromStringAndSize
from cpython.mem cimport PyMem_Free, PyMem_Malloc, PyMem_Realloc
from libc.stdint cimport int32_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

from .dealing cimport LANES, Dealing, Twister, lay_out, prepare_twister, seed_twisters
from .encoding cimport (
    ON_FACE_DOWN, ON_NOTHING, Encoding, Row, RowsByPlace, find_move, write_mask, write_rows
)
from ..core.cards cimport FACES, FLOOR, UNKNOWN
from ..core.moves cimport Move, make_move
from ..core.position cimport Position, pack, room_to_pack, unpack
from ..core.rules cimport NativeRules
from ..core.tables cimport Rules

from ..._core.deals import FIRST_TWISTER_DEAL

# The actions that a game has played since its deal.
cdef struct History:
    uint16_t* actions
    size_t played
    size_t room


@cython.final
cdef class Batch:
    cdef object deal_in_python
    cdef bint is_plain
    cdef NativeRules rules
    cdef Dealing dealing
    cdef Encoding encoding
    cdef Py_ssize_t size
    cdef History* histories
    # Whole positions would outgrow the processor's cache. So each game keeps only its
    # stock and its packed piles, and is set up in `position` when its turn comes.
    cdef bytearray stored
    cdef Py_ssize_t stride
    cdef Position position

    def __cinit__(
        self, NativeRules rules not None, dealing, Py_ssize_t size, bytes under not None,
        bint reveal
    ):
        self.rules, self.deal_in_python, self.is_plain = rules, dealing.deal, dealing.is_plain
        if len(under) != FACES * FACES or not 0 < size <= 2**20:
            raise ValueError("the batch does not fit the kernel")
        read_dealing(&self.dealing, dealing)
        read_encoding(&self.encoding, &self.dealing, under)
        self.encoding.reveal = reveal
        # Any deal will do for the covered places, which all deals share.
        cdef Twister any_deal = self.dealing.unseeded
        lay_out(&self.rules.tables, &self.dealing, &any_deal, &self.position)
        self.stride = self.stock_room() + room_to_pack(&self.rules.tables, self.dealing.size)
        self.stored = bytearray(size * self.stride)
        self.histories = <History*>PyMem_Malloc(size * sizeof(History))
        if self.histories == NULL:
            raise MemoryError
        memset(self.histories, 0, size * sizeof(History))
        self.size = size

    def __dealloc__(self):
        cdef Py_ssize_t index
        for index in range(self.size):
            PyMem_Free(self.histories[index].actions)
        PyMem_Free(self.histories)

    cdef int stock_room(self) noexcept:
        return self.dealing.size - self.dealing.started - self.dealing.dealt

    cdef Py_ssize_t checked(self, Py_ssize_t index) except -1:
        if not 0 <= index < self.size:
            raise IndexError("the batch has no such game")
        return index

    cdef void store(self, Py_ssize_t index, const Position* p) noexcept:
        cdef uint8_t* data = <uint8_t*>self.stored + index * self.stride
        memcpy(data, p.stock, p.heights.stock_size)
        pack(&self.rules.tables, p, data + self.stock_room())

    cdef void set_up(self, Py_ssize_t index) noexcept:
        cdef const uint8_t* data = <uint8_t*>self.stored + index * self.stride
        memcpy(self.position.stock, data, self.stock_room())
        unpack(&self.rules.tables, &self.position, data + self.stock_room())

    def deal(self, list indexes not None, list numbers not None):
        cdef Py_ssize_t waiting[LANES]
        cdef uint64_t seeds[LANES]
        cdef Position start
        cdef int count = 0
        memset(seeds, 0, sizeof(seeds))
        for index, number in zip(indexes, numbers):
            self.histories[self.checked(index)].played = 0
            if self.is_plain and isinstance(number, int) and FIRST_TWISTER_DEAL <= number < 2**64:
                waiting[count], seeds[count] = index, number
                count += 1
            else:
                self.rules.read(&start, self.deal_in_python(number))
                self.store(index, &start)
            if count == LANES:
                self.deal_together(waiting, seeds, count)
                count = 0
        if count:
            self.deal_together(waiting, seeds, count)

    cdef void deal_together(
        self, const Py_ssize_t* indexes, const uint64_t* seeds, int count
    ) noexcept:
        cdef Twister twisters[LANES]
        cdef int i
        seed_twisters(&self.dealing.unseeded, seeds, twisters)
        for i in range(count):
            lay_out(&self.rules.tables, &self.dealing, &twisters[i], &self.position)
            self.store(indexes[i], &self.position)

    cpdef bint play(self, Py_ssize_t index, int action) except -1:
        """It leaves the game set up, whether or not the action was legal."""
        cdef const Rules* r = &self.rules.tables
        cdef Move move
        self.set_up(self.checked(index))
        if not 0 <= action <= self.encoding.cards * r.piles:
            return False
        if not find_move(r, &self.encoding, &self.position, action, &move):
            return False
        record(&self.histories[index], action)
        make_move(r, &self.position, move)
        self.store(index, &self.position)
        return True

    def step(self, bytes indexes not None, bytes actions not None):
        cdef const Rules* r = &self.rules.tables
        cdef const Encoding* e = &self.encoding
        cdef const Position* p = &self.position
        cdef RowsByPlace places
        cdef Py_ssize_t i, count = len(indexes) // sizeof(int32_t)
        cdef Py_ssize_t row_count = e.cards + 1, width = e.cards * r.piles + 1
        if len(actions) != len(indexes):
            raise ValueError("expected an action for each game")
        cdef bytearray rows = unfilled(count * row_count * sizeof(Row))
        cdef bytearray masks = unfilled(count * width)
        cdef bytearray scores = bytearray(count * sizeof(int32_t))
        cdef bytearray statuses = bytearray(count), played = bytearray(count)
        for i in range(count):
            (<uint8_t*>played)[i] = self.play(int32_at(indexes, i), int32_at(actions, i))
            (<int32_t*><char*>scores)[i] = write_rows(
                r, e, p, <Row*><char*>rows + i * row_count, &places
            )
            (<uint8_t*>statuses)[i] = write_mask(r, e, p, &places, <uint8_t*>masks + i * width)
        return rows, masks, scores, statuses, played

    def history(self, Py_ssize_t index, size_t start):
        cdef History* game = &self.histories[self.checked(index)]
        cdef size_t turn
        return [game.actions[turn] for turn in range(start, game.played)]


cdef inline bytearray unfilled(Py_ssize_t size):
    return PyByteArray_FromStringAndSize(NULL, size)


cdef inline int32_t int32_at(const char* data, Py_ssize_t index) noexcept:
    cdef int32_t value
    memcpy(&value, data + index * sizeof(int32_t), sizeof(int32_t))
    return value


cdef int record(History* game, int action) except -1:
    cdef void* larger
    if game.played == game.room:
        larger = PyMem_Realloc(game.actions, (2 * game.room + 64) * sizeof(uint16_t))
        if larger == NULL:
            raise MemoryError
        game.actions, game.room = <uint16_t*>larger, 2 * game.room + 64
    game.actions[game.played] = action
    game.played += 1
    return 0


cdef int read_dealing(Dealing* d, dealing) except -1:
    """Fill in a Dealing that is all zeros, for a ruleset that the kernel has accepted."""
    prepare_twister(&d.unseeded)
    for card in dealing.deck:
        d.deck[d.size] = card
        d.size += 1
    d.packet = dealing.packet
    for card in dealing.home_starts:
        d.home_starts[d.started] = card
        d.started += 1
    for pile, face_down in dealing.order:
        d.pile[d.dealt], d.face_down[d.dealt] = pile, face_down
        d.dealt += 1
    return 0


cdef void read_encoding(Encoding* e, const Dealing* d, const char* under) noexcept:
    cdef int i, card
    for i in range(d.size):
        e.copies[d.deck[i]] += 1
    for card in range(FACES):
        e.first_row[card] = e.cards
        memset(&e.card[0] + e.cards, card, e.copies[card])
        e.cards += e.copies[card]
        memcpy(e.under[card], under + card * FACES, FACES)
        e.under[card][<int>FLOOR], e.under[card][<int>UNKNOWN] = ON_NOTHING, ON_FACE_DOWN
