# The random numbers that keys are made of. They are the same in every run.

from libc.stdint cimport uint64_t

from .bits cimport scramble
from .cards cimport CODES, FACES, MAX_CARDS, MAX_PILES

cdef struct Key:
    uint64_t low
    uint64_t high

cdef struct RandomKeys:
    Key card[MAX_CARDS][CODES]  # by place, then card
    Key hidden[MAX_CARDS + 1]
    Key stock[MAX_CARDS + 1]
    Key pile[MAX_PILES]
    Key covered[MAX_CARDS]
    Key runs[MAX_CARDS + 1]
    Key size[MAX_CARDS + 1]


cdef inline void fill_keys(Key* keys, int count, uint64_t* counter) noexcept nogil:
    cdef int i
    for i in range(count):
        counter[0] += 0x9E3779B97F4A7C15ULL
        keys[i].low = scramble(scramble(counter[0]))
        counter[0] += 0x9E3779B97F4A7C15ULL
        keys[i].high = scramble(scramble(counter[0]))


cdef inline void make_random_keys(RandomKeys* keys) noexcept nogil:
    cdef uint64_t counter = 0
    cdef int place
    for place in range(MAX_CARDS):
        fill_keys(keys.card[place], FACES, &counter)
    fill_keys(keys.hidden, MAX_CARDS + 1, &counter)
    fill_keys(keys.stock, MAX_CARDS + 1, &counter)
    fill_keys(keys.pile, MAX_PILES, &counter)
    fill_keys(keys.covered, MAX_CARDS, &counter)
    fill_keys(keys.runs, MAX_CARDS + 1, &counter)
    for place in range(MAX_CARDS):
        fill_keys(&keys.card[place][FACES], CODES - FACES, &counter)
    fill_keys(keys.size, MAX_CARDS + 1, &counter)
