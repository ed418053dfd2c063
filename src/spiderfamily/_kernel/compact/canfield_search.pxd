# Best-first search of a game like Canfield.
#
# It first takes columns to be the same if their cards build alike, which finds wins sooner. If
# that finds none, it goes on into the easier game of canfield_trades.pxd, to prove a loss. Only if
# that game is won does it search again, and tell all cards apart. Throughout, it drops the
# positions that canfield_digging.pxd shows to be lost.
#
# The same cards are met with the talon drawn to different places. Only the next play from the
# talon can tell those apart. So a position counts as two: one that may play the cards that a
# fresh pass reaches, and one that may play the others in its reach. Each is searched just once.

from libc.math cimport sqrtf
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy, memset

from ..core.bits cimport bit, count_bits, lowest, scramble
from ..core.cards cimport EVERY_CARD, FACES
from ..core.containers cimport add_key, new_record, prefetch_key, record
from ..core.limits cimport (
    GAVE_UP, OUT_OF_MEMORY, OUT_OF_STATES, RUNNING, SOLVED, UNSOLVABLE, Limits, Outcome,
    count_state
)
from ..core.moves cimport Move
from ..core.position cimport Position
from ..core.random_keys cimport Key
from ..core.tables cimport Rules
from ..proofs.safe_moves cimport HomeProgress, due_cards, is_safe
from .canfield_digging cimport Digger, free_digger, sketch_is_lost
from .canfield_sketch cimport Sketcher, begin_sketcher
from .canfield_table cimport (
    HOME, MOST_COLUMNS, RESERVE, Play, Stacks, Tableau, base_of, in_fresh_pass, list_plays,
    make_play, real_move, top_of, with_column
)
from .canfield_trades cimport in_columns, suits_trades, trade
from .tree cimport Links, Tree, begin_tree, free_tree, queue_again, queue_newest, take_next


cdef enum:
    MOST_PLAYS = FACES * (MOST_COLUMNS + 1) + 4 * MOST_COLUMNS
    ALIKE_KINDS = 1 << 12
    LAST = 4095  # of the rankings, for a position that only the easier game can take further


cdef enum Stage:
    BLURRED, EASIER, EXACT


cdef struct Met:
    Links links
    Play play
    Tableau table  # only as far as the game's columns go


cdef struct Canfield:  # all zero up to `stacks`, before each search
    Tree tree
    Digger digger
    uint32_t alike[4][ALIKE_KINDS]
    bint has_skipped  # a column that does not tell its order
    Stacks stacks
    Tableau start
    Limits limits
    Stage stage
    Sketcher sketcher
    bint can_sketch
    Play plays[MOST_PLAYS]
    Tableau afters[MOST_PLAYS]
    Key keys[MOST_PLAYS]


cdef inline Met* met_at(const Canfield* c, uint32_t index) noexcept nogil:
    return <Met*>record(&c.tree.nodes, index)


cdef inline size_t size_of_tableau(const Canfield* c) noexcept nogil:
    return sizeof(Tableau) - sizeof(uint64_t) * (MOST_COLUMNS - c.stacks.rules.columns)


cdef inline Key tableau_key(const Canfield* c, const Tableau* t) noexcept nogil:
    cdef uint64_t column, low = scramble(~t.away), high = scramble(t.talon | t.reserved << 56)
    cdef Key key = Key(scramble(low + high), low ^ high << 1)
    cdef int i
    if t.covered and c.stage == EXACT:
        key = with_column(key, t.covered)
    for i in range(c.stacks.rules.columns):
        column = t.columns[i]
        if column and c.stage != EXACT:
            column = c.stacks.rules.kind[top_of(column)] << 8 | count_bits(column & EVERY_CARD)
        key = with_column(key, column)
    return key


cdef inline int charge(uint32_t* alike, uint64_t kind, int weight) noexcept nogil:
    cdef uint32_t* count = &alike[scramble(kind) % ALIKE_KINDS]
    count[0] += 1
    return <int>(weight * sqrtf(sqrtf(count[0])))


cdef inline int ranking_of(Canfield* c, const Tableau* t) noexcept nogil:
    """The weights were fitted on random deals. They order the search and prove nothing."""
    cdef uint64_t bases = t.reserved
    cdef int i, base, wrapped, at_home, cost = 500 + 16 * t.reserved + 20 * (t.reserved > 0)
    cost += 23 * count_bits(t.away) + 6 * count_bits(t.talon) - 11 * count_bits(t.talon & 511)
    for i in range(4):
        at_home = 13 - count_bits(t.away >> 13 * i & 0x1FFF)
        cost -= 5 * at_home * at_home // 16
    for i in range(c.stacks.rules.columns):
        if t.columns[i]:
            base = base_of(t.columns[i])
            wrapped = count_bits(t.columns[i] & EVERY_CARD) - 1 - base % 13
            cost += 3 * (base % 13) // 2 - 5 + (7 + 8 * wrapped if wrapped > 0 else 0)
            bases += c.stacks.rules.keys.card[0][c.stacks.rules.kind[base]].low
    cost += charge(c.alike[0], bases, 14) + charge(c.alike[1], bases + t.away, 80)
    return cost + charge(c.alike[2], t.reserved, 18) + charge(c.alike[3], t.away, 40)


cdef inline Outcome add_tableau(
    Canfield* c, Tableau* t, Key key, Play play, uint32_t parent
) noexcept nogil:
    cdef uint64_t others = t.reach & ~in_fresh_pass(t)
    cdef int is_new = 0, has_others = 0
    if t.reach != others or not t.talon:
        is_new = add_key(&c.tree.seen, key, &c.limits.bytes)
    if others:
        has_others = add_key(&c.tree.seen, Key(key.low + 1, key.high + (others << 6)), &c.limits.bytes)
    if is_new < 0 or has_others < 0:
        return OUT_OF_MEMORY
    if not (is_new or has_others):
        return RUNNING
    if not count_state(&c.limits):
        return OUT_OF_STATES
    cdef Met* node = <Met*>new_record(&c.tree.nodes, &c.limits.bytes)
    if node == NULL:
        return OUT_OF_MEMORY
    t.reach = (t.reach ^ others if is_new else 0) | (others if has_others else 0)
    memcpy(&node.table, t, size_of_tableau(c))
    node.play = play
    queue_newest(&c.tree, parent, 0 if c.stage == EASIER else min(ranking_of(c, t), LAST - 1))
    return RUNNING if t.away else SOLVED


cdef inline bint find_safe_play(const Canfield* c, const Tableau* t, Play* play) noexcept nogil:
    cdef const Rules* r = c.stacks.rules
    cdef HomeProgress homes = HomeProgress(wanted=due_cards(t.away), away=t.away)
    cdef int column, card
    for column in range(r.columns):
        card = top_of(t.columns[column])
        if t.columns[column] and homes.wanted & bit(card) and is_safe(r, &homes, card):
            if c.stage == EXACT or not c.stacks.like[card] & in_columns(r, t):
                play[0] = Play(card, column, HOME)
                return True
    play[0] = Play(c.stacks.reserve[t.reserved - 1] if t.reserved else 0, RESERVE, HOME)
    return t.reserved and is_safe(r, &homes, play.card)


cdef inline void make_safe_plays(const Canfield* c, Tableau* t) noexcept nogil:
    cdef Play play
    while find_safe_play(c, t, &play):
        make_play(&c.stacks, t, play)


cdef inline void free_canfield(Canfield* c) noexcept nogil:
    free_tree(&c.tree, &c.limits.bytes)
    free_digger(&c.digger, &c.limits.bytes)
    memset(c, 0, <char*>&c.stacks - <char*>c)


cdef inline Outcome begin_canfield(Canfield* c, Stage stage) noexcept nogil:
    cdef Tableau t = c.start
    cdef size_t node_size = sizeof(Met) - sizeof(Tableau) + size_of_tableau(c)
    c.stage, c.can_sketch = stage, begin_sketcher(&c.sketcher, &c.stacks, &t, stage == EXACT)
    if not begin_tree(&c.tree, node_size, LAST + 1, &c.limits.bytes):
        return OUT_OF_MEMORY
    make_safe_plays(c, &t)
    return add_tableau(c, &t, tableau_key(c, &t), Play(0, 0, 0), 0)


cdef inline int add_trades(Canfield* c, const Tableau* t, int count) noexcept nogil:
    """List the positions in which a card has traded places to go home, after `count` others."""
    cdef const Rules* r = c.stacks.rules
    cdef uint64_t todo = due_cards(t.away) & in_columns(r, t)
    cdef int column, top, card
    while todo:
        card, todo = lowest(todo), todo & (todo - 1)
        for column in range(r.columns):
            top = top_of(t.columns[column])
            if t.columns[column] and top != card and r.kind[top] == r.kind[card]:
                c.afters[count] = t[0]
                trade(r, &c.afters[count], top, card)
                make_play(&c.stacks, &c.afters[count], Play(card, column, HOME))
                count += 1
    return count


cdef inline Outcome expand_tableau(Canfield* c, uint32_t index) noexcept nogil:
    cdef Outcome outcome = RUNNING
    cdef Tableau t = c.start
    cdef bint may_lose_order = c.stage != EXACT and c.stacks.rules.lift_whole, is_put_off = False
    cdef int i, count = 0
    memcpy(&t, &met_at(c, index).table, size_of_tableau(c))
    if c.can_sketch and sketch_is_lost(&c.digger, &c.sketcher, &t, &c.limits):
        return RUNNING
    for i in range(list_plays(&c.stacks, &t, c.plays)):
        c.afters[count], c.plays[count] = t, c.plays[i]
        if make_play(&c.stacks, &c.afters[count], c.plays[i]) or may_lose_order and c.stage == EASIER:
            count += 1
        elif may_lose_order:
            is_put_off = True
        else:
            c.has_skipped = True
    if c.stage == EASIER:
        count = add_trades(c, &t, count)
    elif c.stage == BLURRED and (is_put_off or add_trades(c, &t, count) > count):
        queue_again(&c.tree, index, LAST)
    for i in range(count):
        make_safe_plays(c, &c.afters[i])
        c.keys[i] = tableau_key(c, &c.afters[i])
        prefetch_key(&c.tree.seen, c.keys[i])
    for i in range(count):
        if outcome == RUNNING:
            outcome = add_tableau(c, &c.afters[i], c.keys[i], c.plays[i], index)
    return outcome


cdef inline Outcome advance_canfield(Canfield* c, int turn) noexcept nogil:
    """Expand so many positions. A win is the last node."""
    cdef Outcome outcome = RUNNING
    cdef uint32_t index
    while outcome == RUNNING and turn:
        turn -= 1
        if take_next(&c.tree, &index):
            if c.tree.queues.best[0] == LAST:
                c.stage = EASIER
            outcome = expand_tableau(c, index)
            if outcome != SOLVED or c.stage != EASIER:
                continue
        elif c.has_skipped or c.stage == EXACT or suits_trades(&c.stacks):
            return GAVE_UP if c.has_skipped else UNSOLVABLE
        free_canfield(c)
        outcome = begin_canfield(c, EXACT)
    return outcome


cdef inline int write_plays(const Canfield* c, const Position* start, Move* line) noexcept nogil:
    """Follow the win's links, with the safe moves, and return how many moves that takes."""
    cdef Position p = start[0]
    cdef Tableau t = c.start
    cdef Play play
    cdef uint32_t index = 0
    cdef int length = 0
    while t.away:
        if not find_safe_play(c, &t, &play):
            index = met_at(c, index).links.following
            play = met_at(c, index).play
        make_play(&c.stacks, &t, play)
        line[length] = real_move(&c.stacks, &p, play)
        length += 1
    return length
