# A best-first search over the moves that can be made without seeing a new card.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from ..core.cards cimport MAX_CARDS
from .features cimport ONE, Outline
from .keys cimport Keys
from .queue cimport Node, Queue
from .value cimport Judge
from ..core.position cimport Position

cdef enum:
    WON = 1000 * ONE
    LOST = -WON
    LONGEST_PLAN = 250

# The fields of `Style` in _player/styles.py, in 4096ths.
cdef struct Style:
    int steering
    int trust
    int step_charge
    int gap_charge
    int split_charge
    int crowd_charge
    int move_charge
    int repeat_charge
    int turn_charge

cdef struct Search:
    Judge judge
    Style style
    Position root
    Outline root_table
    Position position  # the one being tried
    Node* nodes
    int32_t count
    int32_t room
    uint8_t* packed
    size_t packed_used
    size_t packed_room
    Keys keys
    Queue queue
    int32_t best  # the best end so far, or NONE
    bint is_full  # memory ran out
    uint64_t states  # met in all searches so far
    uint64_t powers[MAX_CARDS + 1]  # of the keys' base

cdef void prepare_search(Search* s) noexcept nogil
cdef void free_search(Search* s) noexcept nogil
cdef void begin(Search* s, const Position* p, const uint8_t* unseen) noexcept nogil
cdef void avoid(Search* s, const Position* p) noexcept nogil
cdef bint search_until(Search* s, int64_t states) noexcept nogil
