# A best-first search over the moves that can be made without seeing a new card.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from ..core.bits cimport bit, lowest, scramble
from ..core.blocks cimport copy_cards
from ..core.cards cimport CODES, MAX_PILES
from ..core.moves cimport Move, is_legal, make_move
from ..core.position cimport Position
from ..core.tables cimport Rules
from .features cimport set_unseen
from .keys cimport add_key
from .network cimport add_features, start_sums
from .nodes cimport WON, Search, add_node, draft_node, lay_out, make_room, piles_of
from .piles cimport (
    FEW_KEPT, Lift, Pile, forget_piles, free_piles, keep_pile, lay_pile, slot_of
)
from .queue cimport NONE, clear_queue, pop, push
from .shifts cimport Shift, make_shift
from .table_features cimport describe_setting
from .talon cimport is_talon

cdef struct Trial:  # of the moves from one node
    int32_t node
    uint64_t key
    int gaps
    const Pile* piles[MAX_PILES]


cdef inline int pile_after(
    Search* s, const Trial* t, uint64_t key, int pile, int off, int giver, int on
) noexcept nogil:
    """The record of a pile that loses `off` cards, and then gets `on` from the giver."""
    cdef int number = slot_of(&s.piles, key)[0]
    if number:
        return number
    cdef Position* p = &s.position
    cdef const Pile* other = t.piles[giver]
    lay_pile(&s.piles, t.piles[pile] - s.piles.records, p, pile)
    p.heights.stock_size = s.nodes[t.node].stock_size
    p.heights.size[pile] -= off
    copy_cards(
        p.cards[pile] + p.heights.size[pile], s.piles.cards + other.first_card + other.size - on, on
    )
    p.heights.size[pile] += on
    return keep_pile(&s.piles, p, pile)


cdef inline void try_in_full(Search* s, const Trial* t, Shift shift, uint64_t added) noexcept nogil:
    """For a shift that changes more than the ends of two piles. One key may be `added` already."""
    if s.is_full or not make_room(s):
        return
    make_shift(s.setting.rules, lay_out(s, t.node), shift, NULL)
    cdef uint64_t key = draft_node(s, &s.position)
    if key == added or add_key(&s.keys, key):
        add_node(s, t.node, shift)


cdef inline void try_shift(
    Search* s, const Trial* t, Shift shift, uint64_t source_key, uint64_t target_key
) noexcept nogil:
    """The keys are those of the two piles after the shift."""
    cdef uint64_t key = t.key - t.piles[shift.source].key - t.piles[shift.target].key
    key += source_key + target_key
    if s.is_full or not add_key(&s.keys, key) or not make_room(s):
        return
    cdef uint16_t* numbers = piles_of(s, s.count)
    cdef int source = pile_after(
        s, t, source_key, shift.source, shift.count, shift.target, shift.back
    )
    cdef int target = pile_after(
        s, t, target_key, shift.target, shift.back, shift.source, shift.count
    )
    if s.piles.records[source].is_settled and s.piles.records[target].is_settled:
        memcpy(numbers, piles_of(s, t.node), s.setting.rules.piles * sizeof(uint16_t))
        numbers[shift.source], numbers[shift.target] = source, target
        s.nodes[s.count].stock_size = s.nodes[t.node].stock_size
        s.nodes[s.count].runs = s.nodes[t.node].runs
        add_node(s, t.node, shift)
    else:
        try_in_full(s, t, shift, key)


cdef inline void try_trades(Search* s, const Trial* t, int source, const Lift* lift) noexcept nogil:
    """Let a crossed run trade places with one that lies where it would be joined."""
    cdef const Rules* r = s.setting.rules
    cdef const Lift* other
    cdef int target, i, most = 1 << t.gaps - 1
    if lift.pieces > most or not r.build[lift.card] & bit(lift.under):
        return
    for target in range(r.columns):
        if target == source or not t.piles[target].offers & r.takes[lift.under]:
            continue
        for i in range(t.piles[target].lift_count):
            other = &s.piles.lifts[t.piles[target].first_lift + i]
            if (
                s.setting.joins[lift.card] & r.build[other.card] & bit(other.under)
                and r.takes[lift.under] & bit(other.card)
                and other.pieces <= most
            ):
                try_shift(
                    s, t, Shift(source, target, lift.count, other.count),
                    scramble(lift.rest_code * s.piles.powers[other.count] + other.digits),
                    scramble(other.rest_code * s.piles.powers[lift.count] + lift.digits),
                )


cdef inline void expand(Search* s, int32_t index) noexcept nogil:
    """Add the positions one shift away. Those that go back wait for the node's second turn."""
    cdef const Rules* r = s.setting.rules
    cdef bint is_second_turn = s.nodes[index].is_tried, has_more = False
    cdef uint32_t takers[CODES]  # by card, a mask of piles; set only for the cards in `taken`
    cdef uint32_t columns = bit(r.columns) - 1, homes = -bit(r.first_home), empty = 0, targets
    cdef uint64_t offered = 0, taken = 0, fillers = 0, cards
    cdef const Pile* pile
    cdef const Pile* last_empty = NULL
    cdef const Lift* lift
    cdef Trial t
    cdef int i, source, target, card
    t.node, t.key, t.gaps = index, s.nodes[index].stock_size, 0
    for i in range(r.piles):
        t.piles[i] = &s.piles.records[piles_of(s, index)[i]]
        t.key += t.piles[i].key
        offered |= t.piles[i].offers
    for target in range(r.piles):
        pile = t.piles[target]
        if pile.size == 0:
            t.gaps += target < r.columns
            if pile != last_empty:
                empty, fillers, last_empty = empty | bit(target), fillers | pile.accepts, pile
            continue
        cards = pile.accepts & offered
        while cards:
            card = lowest(cards)
            takers[card] = (takers[card] if taken & bit(card) else 0) | bit(target)
            taken |= bit(card)
            cards &= cards - 1
    for source in range(r.piles):
        pile = t.piles[source]
        for i in range(pile.lift_count if pile.offers & (taken | fillers) else 0):
            lift = &s.piles.lifts[pile.first_lift + i]
            if lift.pieces > 1 << t.gaps:
                break
            targets = takers[lift.card] if taken & bit(lift.card) else 0
            if lift.pieces == 1 or 2 * lift.pieces <= 1 << t.gaps:
                targets |= empty
            targets &= ~bit(source) & (columns if lift.count > 1 else -1)
            if lift.goes_back:
                has_more |= targets != 0
                targets &= (-1 if source >= r.first_home else ~homes) if is_second_turn else (
                    0 if source >= r.first_home else homes
                )
            elif is_second_turn:
                continue
            elif t.gaps and s.piles.carries_runs:
                try_trades(s, &t, source, lift)
            while targets:
                target = lowest(targets)
                targets &= targets - 1
                if not t.piles[target].accepts & bit(lift.card):
                    continue
                if is_talon(r, source):
                    try_in_full(s, &t, Shift(source, target, 1, lift.drawn), 0)
                elif is_talon(r, target):
                    try_in_full(s, &t, Shift(source, target, 1, 0), 0)
                else:
                    try_shift(
                        s, &t, Shift(source, target, lift.count, 0), lift.rest_key,
                        scramble(t.piles[target].code * s.piles.powers[lift.count] + lift.digits)
                    )
    s.nodes[index].is_tried = True
    if has_more and not is_second_turn:
        s.nodes[index].priority -= s.style.split_charge
        push(&s.queue, s.nodes, index)


cdef inline void begin(Search* s, const Position* p, const uint8_t* unseen) noexcept nogil:
    s.root, s.position, s.best = p[0], p[0], NONE
    clear_queue(&s.queue)
    s.count = s.keys.used = s.keys.capacity = s.features.count = 0
    if s.piles.count > FEW_KEPT:
        forget_piles(&s.piles)
    set_unseen(&s.setting, unseen)
    if s.piles.network:
        describe_setting(&s.setting, &s.features)
        start_sums(s.piles.network, &s.setting_sums)
        add_features(s.piles.network, &s.features, &s.setting_sums)
    if make_room(s):
        add_key(&s.keys, draft_node(s, p))
        add_node(s, NONE, Shift(0, 0, 0, 0))


cdef inline void avoid(Search* s, const Position* p) noexcept nogil:
    """Keep the search that has just begun away from a position."""
    if make_room(s):
        add_key(&s.keys, draft_node(s, p))


cdef inline void suggest(Search* s, const Move* moves, int length) noexcept nogil:
    """Let the search that has just begun know of a line, as far as that is legal and new."""
    cdef int32_t i, node = 0
    for i in range(length if s.count and s.queue.count else 0):
        if moves[i].count == 0 or moves[i].source == s.setting.rules.waste:
            return
        if not is_legal(s.setting.rules, lay_out(s, node), moves[i]):
            return
        make_move(s.setting.rules, &s.position, moves[i])
        if not (make_room(s) and add_key(&s.keys, draft_node(s, &s.position))):
            return
        add_node(s, node, Shift(moves[i].source, moves[i].target, moves[i].count, 0))
        node = s.count - 1


cdef inline int32_t next_node(Search* s) noexcept nogil:
    """The one to expand, or NONE if the search is over."""
    if not make_room(s) or s.best != NONE and s.nodes[s.best].estimate == WON:
        return NONE
    return pop(&s.queue, s.nodes, s.style.crowd_charge)


cdef inline bint search_until(Search* s, int64_t states) noexcept nogil:
    """Go on until so many positions have been met. False means that the search is over."""
    cdef int32_t node
    while s.count < states:
        node = next_node(s)
        if node == NONE:
            return False
        expand(s, node)
    return True


cdef inline void free_search(Search* s) noexcept nogil:
    free(s.nodes)
    free(s.numbers)
    free(s.keys.slots)
    free_piles(&s.piles)
