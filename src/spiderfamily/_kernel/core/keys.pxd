# 128-bit keys of positions.
#
# A pile's key starts from random numbers for its size and its count of hidden cards, and its
# cards are then stirred in. A position's key is the sum over its piles, so their order does
# not count. The stirring is what keeps two columns that trade their upper cards, or twins,
# from giving the same sum. Piles that are not interchangeable start from different numbers.
#
# A stock that is only dealt is known by its size. One that the waste can become is not: its
# cards and the passes left are then part of the waste's key.
#
# A blurred key does not tell apart cards that build alike, in some piles or all. A search by
# such keys may miss a win, but does not drown in all the ways for suits to trade places.

from libc.stdint cimport uint8_t

from .bits cimport scramble
from .blocks cimport BLOCK, Block, block_of
from .cards cimport MAX_PILES
from .moves cimport Move, first_alike
from .position cimport Position, cards_in_reserve, is_covered
from .random_keys cimport Key
from .tables cimport Rules

# A position's key, with what it takes to update it after a move.
cdef struct KeyParts:
    Key whole
    Key piles[MAX_PILES]
    bint symmetry
    int blurred  # how many piles, from the first
    bint skips_draws  # the search takes draws and a play from the waste as one move
    int alike  # the first interchangeable column
    int stock_size
    int runs
    int reserved  # cards


cdef inline void mix(Key* key, Key other) noexcept nogil:
    key.low ^= other.low
    key.high ^= other.high


cdef inline Key stirred(Key key, Block block) noexcept nogil:
    """Three rounds of a Feistel network: no two blocks give the same key, or related ones."""
    key.high ^= block.second
    key.low ^= block.first ^ scramble(key.high)
    key.high ^= scramble(key.low)
    key.low ^= scramble(key.high)
    return key


cdef inline Key with_cards(Key key, const uint8_t* cards, int count) noexcept nogil:
    while count > BLOCK:
        key, cards, count = stirred(key, block_of(cards, BLOCK)), cards + BLOCK, count - BLOCK
    return stirred(key, block_of(cards, count))


cdef inline Key waste_key(const Rules* r, const Position* p, bint skips_draws) noexcept nogil:
    """The waste and the stock as one row of cards, with how far it has been drawn.

    With passes to spare, draws lead from any place at the end of a whole draw to any other,
    so a search that skips draws need not tell those apart. Nor, if each draw is of one card,
    the order.
    """
    cdef int place, drawn = p.heights.size[r.waste], size = drawn + p.heights.stock_size
    cdef bint goes_round = skips_draws and r.passes == 0
    cdef int step = not (goes_round and r.stock_draw == 1)
    cdef const Key* part
    cdef Key key = r.keys.runs[p.heights.redeals]
    if not (goes_round and (drawn == size or drawn % r.stock_draw == 0)):
        mix(&key, r.keys.size[drawn])
    for place in range(size):
        part = &r.keys.card[place * step][
            p.cards[r.waste][place] if place < drawn else p.stock[size - 1 - place]
        ]
        key = Key(key.low + part.low, key.high + part.high)
    return Key(scramble(key.low), scramble(key.high))


cdef inline Key pile_key(
    const Rules* r, const Position* p, int pile, const KeyParts* parts
) noexcept nogil:
    cdef Key key = r.keys.hidden[p.heights.hidden[pile]]
    cdef const uint8_t* cards = p.cards[pile]
    cdef int place, size = p.heights.size[pile]
    if pile == r.waste and r.passes != 1:
        return waste_key(r, p, parts.skips_draws)
    if pile == r.waste and size and not r.side[pile].gives:  # all that counts is what it takes
        return stirred(key, Block(r.side[pile].takes[cards[size - 1]], 1))
    if p.has_covered:
        for place in range(p.heights.hidden[pile]):
            if is_covered(p, pile, place):
                mix(&key, r.keys.covered[place])
    if pile >= r.columns:
        mix(&key, r.keys.pile[r.side[pile].first_alike if parts.symmetry else pile])
    elif pile < parts.alike:
        mix(&key, r.keys.pile[pile])
    if pile < parts.blurred:
        for place in range(size):
            mix(&key, r.keys.card[place][r.kind[cards[place]]])
        return Key(scramble(key.low), scramble(key.high))
    mix(&key, r.keys.size[size])
    return with_cards(key, cards, size)


cdef inline Key any_key(
    const Rules* r, const Position* p, bint symmetry, int blurred, bint skips_draws,
    KeyParts* parts
) noexcept nogil:
    """The position's key, which is also left in `parts`."""
    cdef Key part, key = r.keys.stock[p.heights.stock_size if r.passes == 1 else 0]
    cdef int pile
    parts.symmetry, parts.alike = symmetry, first_alike(r, p.heights.stock_size, symmetry)
    parts.stock_size, parts.runs = p.heights.stock_size, p.heights.runs
    parts.blurred, parts.skips_draws = blurred, skips_draws
    parts.reserved = cards_in_reserve(r, p)
    if r.counts_runs:
        mix(&key, r.keys.runs[p.heights.runs])
    for pile in range(r.piles):
        part = parts.piles[pile] = pile_key(r, p, pile, parts)
        key = Key(key.low + part.low, key.high + part.high)
    parts.whole = key
    return key


cdef inline Key position_key(
    const Rules* r, const Position* p, bint symmetry, KeyParts* parts
) noexcept nogil:
    return any_key(r, p, symmetry, 0, False, parts)


cdef inline bint changes_two_piles(
    const Rules* r, const Position* p, Move move, const KeyParts* before
) noexcept nogil:
    """Whether the move that has made `p` leaves all other parts of the key as they were."""
    return (
        move.count > 0
        and (p.heights.stock_size == before.stock_size or r.passes != 1)
        and cards_in_reserve(r, p) == before.reserved
        and not (r.counts_runs and p.heights.runs != before.runs)
    )


cdef inline Key replace_part(Key whole, Key old, Key new) noexcept nogil:
    return Key(whole.low + new.low - old.low, whole.high + new.high - old.high)


cdef inline Key key_after(
    const Rules* r, const Position* p, Move move, const KeyParts* before
) noexcept nogil:
    """The key of `p`, which `move` has made from the position of `before`."""
    cdef KeyParts afresh
    if not changes_two_piles(r, p, move, before):
        return any_key(r, p, before.symmetry, before.blurred, before.skips_draws, &afresh)
    cdef Key key = before.whole
    key = replace_part(key, before.piles[move.source], pile_key(r, p, move.source, before))
    return replace_part(key, before.piles[move.target], pile_key(r, p, move.target, before))


cdef inline void update_keys(
    const Rules* r, const Position* p, Move move, KeyParts* parts
) noexcept nogil:
    """Like `key_after`, but bring all the parts up to date."""
    cdef Key old
    cdef int i, pile
    if not changes_two_piles(r, p, move, parts):
        any_key(r, p, parts.symmetry, parts.blurred, parts.skips_draws, parts)
        return
    for i in range(2):
        pile = move.target if i else move.source
        old, parts.piles[pile] = parts.piles[pile], pile_key(r, p, pile, parts)
        parts.whole = replace_part(parts.whole, old, parts.piles[pile])
