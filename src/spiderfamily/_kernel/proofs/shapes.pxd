# Proving a position lost by searching its shapes.
#
# It needs a deck without twins, and no piles but columns and homes that rise in suit. It
# pays where cards of different suits build alike.
#
# A lost position can have millions of followers that differ only in which suit lies where.
# A shape stands for all positions with cards that build alike in the same places. It holds
# the first one met, whose cards are stand-ins, and the suits that they have been found with
# (see vague_suits.pxd). In Simple Simon:
#
#     a: 9S 8S      and     a: 9S 8H      have the shape     a: 9S 8(S or H)
#     b: 9D 8H              b: 9D 8S                         b: 9D 8(S or H)
#
# A move is made, and a run may finish, if some choice among those suits allows it, and the
# move passes on only the suits that allow it. So column a may be lifted whole, and then b
# is known to end in 8H. A shape that gains a suit is searched again.
#
# A run that may finish leaves once for each suit that it may have, and also stays. Stand-ins
# trade places so that the real cards leave, and shapes that lack different suits are kept apart.
#
# When none gains any more, every position that play can reach is among those that the shapes
# stand for. So if no shape is won, the position is lost. Nothing is proved if one is, or if a
# run of mixed suits may finish.
#
# A shape may allow a move that none of its real positions does, and so lead to a false win. The
# search can then be made again with one exact rank, whose suits tell shapes apart.

from libc.stdint cimport int64_t, uint8_t, uint64_t

from ..core.bits cimport bit, lowest
from ..core.cards cimport EVERY_CARD, FACES, MAX_PILES
from .counting cimport lacks_hosts
from ..core.keys cimport KeyParts, any_key, update_keys
from ..core.limits cimport GAVE_UP, RUNNING, UNSOLVABLE, Limits, Outcome
from ..core.moves cimport MAX_MOVES, Move, is_won, list_moves, make_move, settle
from ..core.position cimport (
    Bookmark, Position, cards_in_play, linked_from, set_bookmark, take_back, top_card, unpack
)
from .pruning cimport Pruning
from .safe_moves cimport HomeProgress, is_safe, note_home
from .shape_store cimport Shape, ShapeStore, begin_store, meet_shape, merge_batch, next_shape
from ..core.tables cimport Rules
from .vague_suits cimport (
    VagueSuits, assume_linked, assume_one_of, know_all_suits, may_be, swap_stand_ins, vague_cards
)
from .verdicts cimport Verdicts

cdef struct ShapeSearch:
    const Rules* rules
    Rules loose  # see `loosen`
    Pruning pruning
    ShapeStore store
    Verdicts* known
    Shape shape  # that is being searched
    Position position  # its stand-ins
    Move moves[MAX_MOVES]

cdef struct Assumed:  # the suits that let so many cards be lifted from a pile
    VagueSuits suits
    int source
    int count
    bint is_possible


cdef inline void loosen_link(const Rules* r, const uint64_t* link, uint64_t* loose) noexcept nogil:
    """Link any two cards that build as a linked pair does."""
    cdef uint64_t alike[FACES]
    cdef uint64_t todo
    cdef int card
    for card in range(FACES):
        alike[card] = loose[card] = 0
    for card in range(FACES):
        alike[r.kind[card]] |= bit(card)
    for card in range(FACES):
        todo = link[card] & EVERY_CARD
        while todo:
            loose[r.kind[card]] |= alike[r.kind[lowest(todo)]]
            todo &= todo - 1
    for card in range(FACES):
        loose[card] = loose[r.kind[card]]


cdef inline void loosen(const Rules* r, Rules* loose) noexcept nogil:
    """Make the rules for stand-ins, which allow a move if any suits would. No run leaves."""
    cdef int home, card
    loose[0], loose.run_limit = r[0], 0
    loosen_link(r, r.lift, loose.lift)
    loosen_link(r, r.complete, loose.complete)
    for home in range(r.first_home, r.piles):
        loosen_link(r, r.side[home].takes, loose.side[home].takes)
        for card in range(FACES):
            if r.kind[card] == r.kind[lowest(r.side[home].fill)]:
                loose.side[home].fill |= bit(card)


cdef inline bint is_gap(const Rules* r, const uint8_t* cards, int place) noexcept nogil:
    return place and not r.build[cards[place]] & bit(cards[place - 1])


cdef inline int level_of(const Rules* r, const Position* p) noexcept nogil:
    """Three for a card in the stock, one for a card in a column, and one more for a gap."""
    cdef int column, place, level = 3 * p.heights.stock_size
    for column in range(r.columns):
        for place in range(p.heights.size[column]):
            level += 1 + is_gap(r, p.cards[column], place)
    return level


cdef inline int fall_in_level(const Rules* r, const Position* p, Move move) noexcept nogil:
    cdef int fall = (move.target >= r.columns) - (move.source >= r.columns)
    if move.source < r.columns:
        fall += is_gap(r, p.cards[move.source], p.heights.size[move.source] - move.count)
    return fall


cdef inline uint64_t next_at_home(const Rules* r, const Position* p, int home) noexcept nogil:
    """The real card that a home would take, whatever stands in for those that it has."""
    return r.side[home].fill << p.heights.size[home] if p.heights.size[home] < r.ranks else 0


cdef inline const uint8_t* last_cards(const Position* p, int column, int count) noexcept nogil:
    return &p.cards[column][p.heights.size[column] - count]


cdef inline bint assume_legal(const ShapeSearch* s, Assumed* a, Move move) noexcept nogil:
    """Keep the suits that allow a move, going on from a shorter lift if that was the last."""
    cdef const Rules* r = s.rules
    cdef const Position* p = &s.position
    if move.target >= r.first_home or move.source != a.source or move.count < a.count:
        a.suits, a.source, a.count, a.is_possible = s.shape.suits, move.source, 1, True
    if move.target >= r.first_home:
        a.source = -1
        return assume_one_of(
            r.orders, &a.suits, top_card(p, move.source), next_at_home(r, p, move.target)
        )
    if move.count > a.count and a.is_possible and not r.lifts_freely:
        a.is_possible = assume_linked(
            r.orders, &a.suits, r.lift, last_cards(p, move.source, move.count),
            move.count - a.count + 1
        )
        a.count = move.count
    return a.is_possible


cdef inline bint runs_keep_to_a_suit(const Rules* r) noexcept nogil:
    cdef int card
    for card in range(FACES):
        if r.complete[card] & EVERY_CARD & ~bit(card + 1):
            return False
    return True


cdef inline Outcome meet_without_run(
    ShapeSearch* s, VagueSuits suits, int column, int suit
) noexcept nogil:
    """Meet the shape that is left if the run at the end of a column has this suit."""
    cdef const Rules* r = &s.loose
    cdef Position* p = &s.position
    cdef uint8_t run[13]  # by rank
    cdef uint64_t stand_ins = 0
    cdef KeyParts keys
    cdef int rank, pile, place, card
    for rank in range(r.ranks):
        run[rank] = p.cards[column][p.heights.size[column] - 1 - rank]
        stand_ins |= bit(run[rank])
        if not assume_one_of(r.orders, &suits, run[rank], bit(13 * suit + rank)):
            return RUNNING
    swap_stand_ins(r.orders, &suits, stand_ins, suit)
    p.heights.size[column] -= r.ranks
    for pile in range(r.columns):
        for place in range(p.heights.size[pile]):
            card = p.cards[pile][place]
            if card // 13 == suit:
                p.cards[pile][place] = run[card % 13]
    settle(r, p, column)
    any_key(r, p, s.pruning.symmetry, MAX_PILES, False, &keys)
    cdef Outcome outcome = meet_shape(
        &s.store, p, &keys, &suits, level_of(r, p), s.shape.finished | 1 << suit
    )
    unpack(r, p, <const uint8_t*>s.shape.packed)
    return outcome


cdef inline Outcome finish_runs(ShapeSearch* s) noexcept nogil:
    cdef const Rules* r = s.rules
    cdef Outcome outcome = RUNNING
    cdef VagueSuits suits
    cdef int column, size, suit
    for column in range(r.columns):
        size = s.position.heights.size[column]
        if size >= r.ranks and size - linked_from(s.loose.complete, &s.position, column) >= r.ranks:
            suits = s.shape.suits
            if assume_linked(
                r.orders, &suits, r.complete, last_cards(&s.position, column, r.ranks), r.ranks
            ):
                if not runs_keep_to_a_suit(r):
                    return GAVE_UP
                for suit in range(4):
                    if outcome == RUNNING:
                        outcome = meet_without_run(s, suits, column, suit)
    return outcome


cdef inline int safe_column(const ShapeSearch* s) noexcept nogil:
    """A column whose exposed card may safely go home whatever its suit, or -1."""
    cdef const Rules* r = s.rules
    cdef const Position* p = &s.position
    cdef HomeProgress homes = HomeProgress(wanted=0, away=0)
    cdef uint64_t tops
    cdef int pile
    if not s.pruning.safe_moves or p.heights.stock_size:
        return -1
    for pile in range(r.first_home, r.piles):
        note_home(r, &homes, next_at_home(r, p, pile))
    for pile in range(r.columns):
        tops = may_be(r.orders, &s.shape.suits, top_card(p, pile)) if p.heights.size[pile] else 0
        while tops and is_safe(r, &homes, lowest(tops)):
            tops &= tops - 1
            if not tops:
                return pile
    return -1


cdef inline Outcome expand_shape(ShapeSearch* s, int64_t* effort) noexcept nogil:
    """Meet the shapes that follow from the current one."""
    cdef const Rules* r = &s.loose
    cdef Position* p = &s.position
    cdef KeyParts keys, keys_after
    cdef Assumed assumed
    cdef Bookmark here
    cdef Move move
    cdef int i, level
    unpack(r, p, <const uint8_t*>s.shape.packed)
    cdef Outcome outcome = GAVE_UP if is_won(r, p) else finish_runs(s)
    if outcome != RUNNING:
        return outcome
    if s.pruning.counting and lacks_hosts(
        s.rules, p, vague_cards(s.rules.orders, &s.shape.suits), s.known, s.pruning.tries, effort
    ):
        return RUNNING
    cdef int safe = safe_column(s)
    cdef int count = list_moves(r, p, s.pruning.symmetry, EVERY_CARD, EVERY_CARD, s.moves)
    effort[0] -= count + 4
    any_key(r, p, s.pruning.symmetry, MAX_PILES, False, &keys)
    set_bookmark(r, p, &here)
    assumed.source, assumed.count = -1, 0
    for i in range(count - 1, -1, -1):  # a column's shortest lift first
        move = s.moves[i]
        if safe >= 0 and (move.source != safe or move.target < r.first_home):
            continue
        if outcome == RUNNING and assume_legal(s, &assumed, move):
            level = s.shape.level - fall_in_level(r, p, move) if move.count else 0
            make_move(r, p, move)
            keys_after = keys
            update_keys(r, p, move, &keys_after)
            outcome = meet_shape(
                &s.store, p, &keys_after, &assumed.suits,
                level if move.count else level_of(r, p), s.shape.finished
            )
            take_back(r, p, &here)
    return outcome


cdef inline bint has_shapes(const Rules* r, const Position* start) noexcept nogil:
    """Whether a position is small enough to have no twins."""
    return cards_in_play(r, start) <= FACES


cdef inline void begin_shapes(
    ShapeSearch* s, const Rules* r, Pruning pruning, Verdicts* known, Limits* limits,
    const Position* start, int exact_rank
) noexcept nogil:
    """Start from a position that `has_shapes`. Whatever comes of it, free its `store`.

    The exact rank counts from 0 for the ace, and is -1 for none.
    """
    cdef KeyParts keys
    cdef int card
    s.rules, s.pruning, s.known, s.position = r, pruning, known, start[0]
    loosen(r, &s.loose)
    for card in range(FACES):
        if card % 13 == exact_rank:
            s.loose.kind[card] = card
    begin_store(&s.store, r, limits, start)
    know_all_suits(&s.shape.suits)
    any_key(&s.loose, start, pruning.symmetry, MAX_PILES, False, &keys)
    meet_shape(&s.store, start, &keys, &s.shape.suits, level_of(r, start), 0)


cdef inline Outcome advance_shapes(ShapeSearch* s, int64_t effort) noexcept nogil:
    """Search on until there is an outcome, or about `effort` moves have been tried."""
    cdef Outcome outcome = RUNNING
    while outcome == RUNNING:
        outcome = merge_batch(&s.store)
        if outcome != RUNNING or effort <= 0:
            break
        if not next_shape(&s.store, &s.shape):
            return UNSOLVABLE
        outcome = expand_shape(s, &effort)
    return outcome
