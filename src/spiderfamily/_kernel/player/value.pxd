# The value of a position: its plain score, and a network's correction to that.

from libc.stdint cimport int16_t, int32_t, uint8_t, uint16_t, uint64_t

from .features cimport FEATURES, Outline, Setting
from ..core.position cimport Position

cdef extern from "network.h" nogil:
    enum:
        WIDTH "SF_WIDTH"
        UNITS "SF_UNITS"
    ctypedef struct Row "sf_row":
        int16_t sums[WIDTH]
        int32_t direct
    ctypedef struct Layer "sf_layer":
        int16_t weights[UNITS][WIDTH]
        int32_t biases[UNITS]
        int32_t outputs[UNITS]
    void add_rows "sf_add" (Row* out, const Row** rows, int count)
    int32_t output "sf_output" (const Layer* layer, const Row* total)

cdef enum:
    KEPT_PILES = 4096
    PILE_SLOTS = 4 * KEPT_PILES
    NETWORK_NUMBERS = FEATURES * (WIDTH + 1) + UNITS * (WIDTH + 2) + 2

cdef struct Network:
    Row rows[FEATURES]
    Layer layer
    int32_t plain  # the weight of the plain score
    int32_t bias

cdef struct KeptPile:
    Row row
    Outline outline
    uint64_t key

# A judge keeps what it has worked out about each pile, because a search meets few
# piles, in many arrangements.
cdef struct Judge:
    Network network
    KeptPile piles[KEPT_PILES]
    Row setting_row
    Setting setting
    bint has_network
    int kept
    uint16_t slots[PILE_SLOTS]  # one more than an index into `piles`

cdef struct Opinion:
    Outline table
    int32_t correction  # added to the plain score, it gives the log of the odds of winning

cdef void read_network(Judge* j, const int16_t* numbers) noexcept nogil
cdef void tell_unseen(Judge* j, const uint8_t* unseen) noexcept nogil
cdef void judge(Judge* j, const Position* p, const uint64_t* keys, Opinion* opinion) noexcept nogil
cdef int32_t count_features(const Judge* j, const Position* p, uint8_t* counts) noexcept nogil
