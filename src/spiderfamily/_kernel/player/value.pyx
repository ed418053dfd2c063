"""The value of a position: its plain score, and a network's correction to that."""

from libc.stdint cimport int64_t
from libc.string cimport memcpy, memset

from ..core.cards cimport MAX_PILES
from .features cimport (
    MOST_FEATURES, ONE, Features, describe_pile, describe_setting, describe_table, merge, set_unseen
)


cdef void read_network(Judge* j, const int16_t* numbers) noexcept nogil:
    """Take NETWORK_NUMBERS numbers, in the order that training/network.py writes them."""
    cdef Network* network = &j.network
    cdef int i
    for i in range(FEATURES):
        memcpy(network.rows[i].sums, numbers, 2 * WIDTH)
        network.rows[i].direct = numbers[WIDTH]
        numbers += WIDTH + 1
    for i in range(UNITS):
        memcpy(network.layer.weights[i], numbers, 2 * WIDTH)
        network.layer.biases[i] = numbers[WIDTH] * 512
        network.layer.outputs[i] = numbers[WIDTH + 1]
        numbers += WIDTH + 2
    network.plain, network.bias = numbers[0], numbers[1] * 16
    j.has_network = True


cdef inline void add_features(const Judge* j, const Features* f, Row* out) noexcept nogil:
    cdef const Row* rows[MOST_FEATURES]
    cdef int i
    if j.has_network:
        for i in range(f.count):
            rows[i] = &j.network.rows[f.index[i]]
        add_rows(out, rows, f.count)


cdef void tell_unseen(Judge* j, const uint8_t* unseen) noexcept nogil:
    """Say how many of each card are yet to be seen."""
    cdef Features f
    f.count = 0
    set_unseen(&j.setting, unseen)
    describe_setting(&j.setting, &f)
    add_features(j, &f, &j.setting_row)


cdef inline const KeptPile* look_up(
    Judge* j, const Position* p, int pile, uint64_t key
) noexcept nogil:
    cdef KeptPile* kept
    cdef Features f
    cdef size_t slot = key % PILE_SLOTS
    while j.slots[slot]:
        kept = &j.piles[j.slots[slot] - 1]
        if kept.key == key:
            return kept
        slot = (slot + 1) % PILE_SLOTS
    kept = &j.piles[j.kept]
    j.kept += 1
    j.slots[slot], kept.key, f.count = j.kept, key, 0
    describe_pile(&j.setting, p, pile, &kept.outline, &f)
    add_features(j, &f, &kept.row)
    return kept


cdef void judge(Judge* j, const Position* p, const uint64_t* keys, Opinion* opinion) noexcept nogil:
    """`keys` holds the key of each pile."""
    cdef const Row* rows[2 * MAX_PILES + 64]
    cdef const KeptPile* kept
    cdef Features f
    cdef Row total
    cdef Outline table
    cdef int i, piles = j.setting.rules.first_home
    if j.kept + piles > KEPT_PILES:
        j.kept = 0
        memset(j.slots, 0, sizeof(j.slots))
    memset(&table, 0, sizeof(Outline))
    for i in range(piles):
        kept = look_up(j, p, i, keys[i])
        merge(&table, &kept.outline)
        rows[i] = &kept.row
    opinion.table, opinion.correction = table, 0
    if j.has_network:
        f.count = 0
        describe_table(&j.setting, p, &opinion.table, &f)
        for i in range(f.count):
            rows[piles + i] = &j.network.rows[f.index[i]]
        rows[piles + f.count] = &j.setting_row
        add_rows(&total, rows, piles + f.count + 1)
        opinion.correction = (
            output(&j.network.layer, &total)
            + <int64_t>table.score * (j.network.plain - ONE) // ONE
            + j.network.bias
        )


cdef inline void tally(Features* f, uint8_t* counts) noexcept nogil:
    while f.count:
        f.count -= 1
        counts[f.index[f.count]] += 1


cdef int32_t count_features(const Judge* j, const Position* p, uint8_t* counts) noexcept nogil:
    """Count how often each feature occurs, for training. Returns the plain score."""
    cdef Features f
    cdef Outline table, outline
    cdef int pile
    f.count = 0
    memset(counts, 0, FEATURES)
    memset(&table, 0, sizeof(Outline))
    for pile in range(j.setting.rules.first_home):
        describe_pile(&j.setting, p, pile, &outline, &f)
        merge(&table, &outline)
        tally(&f, counts)
    describe_table(&j.setting, p, &table, &f)
    describe_setting(&j.setting, &f)
    tally(&f, counts)
    return table.score
