"""A best-first search over the moves that can be made without seeing a new card.

A card that turns up is UNKNOWN, so nothing can be done with its column, and the search
goes on with the others. A plan may aim for any position in which a card has been shown,
the stock can be dealt, or cards have left the table; with nothing hidden, for a tidier one.
"""

from libc.stdlib cimport free, realloc

from ..core.bits cimport bit, scramble
from ..core.cards cimport EVERY_CARD, MAX_PILES, UNKNOWN
from ..core.moves cimport MAX_MOVES, Move, can_deal, is_won, list_moves, make_move, new_move
from .features cimport is_dealt_on
from .keys cimport BASE, add_key, pile_number, position_key, reserve_keys
from .queue cimport NONE, clear_queue, group_named, is_repeat, pop, push
from .value cimport Opinion, judge, tell_unseen
from ..core.position cimport (
    MAX_PACKED, Bookmark, Heights, pack, packed_size, set_bookmark, take_back, top_card, unpack
)
from ..core.tables cimport STOCK_FORBID, Rules


cdef void prepare_search(Search* s) noexcept nogil:
    cdef int i
    s.powers[0] = 1
    for i in range(MAX_CARDS):
        s.powers[i + 1] = s.powers[i] * BASE


cdef void free_search(Search* s) noexcept nogil:
    free(s.nodes)
    free(s.packed)
    free(s.keys.slots)


cdef bint make_room(Search* s, int nodes) noexcept nogil:
    """Make room for so many more nodes, and for one packed position."""
    cdef void* grown
    if s.count + nodes > s.room:
        grown = realloc(s.nodes, 2 * <size_t>(s.count + nodes) * sizeof(Node))
        if grown == NULL:
            return False
        s.nodes, s.room = <Node*>grown, 2 * (s.count + nodes)
    if s.packed_used + MAX_PACKED > s.packed_room:
        grown = realloc(s.packed, 2 * (s.packed_used + MAX_PACKED))
        if grown == NULL:
            return False
        s.packed, s.packed_room = <uint8_t*>grown, 2 * (s.packed_used + MAX_PACKED)
    return reserve_keys(&s.keys, 2 * nodes)


cdef inline int32_t share(int32_t value, int weight) noexcept nogil:
    return <int64_t>value * weight // ONE


cdef inline void weigh_as_end(
    const Search* s, const Position* p, const Outline* table, Node* node
) noexcept nogil:
    """Decide whether a plan may aim for a node, and whether that ends the game."""
    cdef const Rules* r = s.judge.setting.rules
    cdef bint has_fewer = table.cards < s.root_table.cards
    node.deals = not node.first_shown and can_deal(r, p)
    node.is_end = node.first_shown > 0 or node.deals
    if r.stock_rule == STOCK_FORBID and p.heights.stock_size:
        if table.cards < r.columns and r.piles == r.first_home:
            node.value = node.estimate = LOST  # the gaps can never be filled for a deal
    elif s.root_table.hidden + s.root.heights.stock_size:
        node.is_end |= has_fewer
    else:  # a card that has gone home may come back, so there only the score counts
        node.is_end = table.score > s.root_table.score or (has_fewer and r.piles == r.first_home)
    if (table.cards == 0 or r.runs_stay) and is_won(r, p):
        node.value = node.estimate = WON
        node.is_end, node.deals = True, False


cdef inline void enqueue(
    Search* s, const Position* p, const uint64_t* keys, const Opinion* opinion, int32_t index
) noexcept nogil:
    cdef Node* node = &s.nodes[index]
    cdef const Outline* table = &opinion.table
    cdef uint64_t turning = 0
    cdef int pile
    for pile in range(s.judge.setting.rules.first_home if table.turning else 0):
        if p.heights.size[pile] and top_card(p, pile) == UNKNOWN:
            turning |= bit(pile)
    node.group = group_named(&s.queue, turning << 2 | min(table.gaps, 3))
    node.priority = (
        table.score
        + share(opinion.correction, s.style.steering)
        - node.depth * s.style.step_charge
        - table.gaps * s.style.gap_charge
        - table.turning * s.style.turn_charge
    )
    if is_repeat(&s.queue, node, keys[node.move.source]) & (
        is_repeat(&s.queue, node, keys[node.move.target])
    ):
        node.priority -= s.style.repeat_charge
    push(&s.queue, s.nodes, index)


cdef inline void add_node(
    Search* s, const Position* p, const uint64_t* keys, int32_t parent, Move move
) noexcept nogil:
    cdef int32_t index = s.count
    cdef Node* node = &s.nodes[index]
    cdef Opinion opinion
    cdef const Outline* table = &opinion.table
    judge(&s.judge, p, keys, &opinion)
    s.count += 1
    s.states += 1
    node.parent, node.move, node.is_tried, node.depth, node.first_shown = parent, move, False, 0, 0
    if parent == NONE:
        s.root_table = opinion.table
    else:
        node.depth, node.first_shown = s.nodes[parent].depth + 1, s.nodes[parent].first_shown
        if not node.first_shown and (
            table.hidden < s.root_table.hidden or p.heights.stock_size < s.root.heights.stock_size
        ):
            node.first_shown = index
    node.estimate = table.score + opinion.correction
    node.value = table.score + share(opinion.correction, s.style.trust)
    weigh_as_end(s, p, table, node)
    node.value -= node.depth * s.style.move_charge
    if node.is_end and (s.best == NONE or node.value > s.nodes[s.best].value):
        s.best = index
    if node.depth < LONGEST_PLAN and node.estimate != WON:
        enqueue(s, p, keys, &opinion, index)


cdef inline bint goes_back(const Search* s, const Position* p, Move move) noexcept nogil:
    """Whether a move parts joined cards in the tableau, or takes a card from a home."""
    cdef const uint8_t* cards = p.cards[move.source]
    cdef int place = p.heights.size[move.source] - move.count
    cdef int first_home = s.judge.setting.rules.first_home
    if move.source >= first_home or move.target >= first_home:
        return move.source >= first_home
    return place > p.heights.hidden[move.source] and (
        s.judge.setting.joins[cards[place]] & bit(cards[place - 1]) != 0
    )


cdef inline bint only_moved(const Position* p, const Heights* before, Move move) noexcept nogil:
    """Whether nothing followed from the move: no flip, refill or removal."""
    return (
        p.heights.hidden[move.source] == before.hidden[move.source]
        and p.heights.runs == before.runs
        and p.heights.stock_size == before.stock_size
    )


cdef void expand(Search* s, int32_t index) noexcept nogil:
    """Add the positions one move away. Those that go back wait for the node's second turn."""
    cdef const Rules* r = s.judge.setting.rules
    cdef Position* p = &s.position
    cdef Bookmark here
    cdef Move moves[MAX_MOVES]
    cdef Move move
    cdef uint64_t keys[MAX_PILES]
    cdef uint64_t settled_keys[MAX_PILES]
    cdef uint64_t numbers[MAX_PILES]
    cdef uint64_t starts[MAX_PILES][MAX_CARDS]
    cdef uint64_t left, total, source_key, target_key
    cdef int i, count, gap = NONE
    cdef bint is_second_turn = s.nodes[index].is_tried, has_more = False
    if index:
        unpack(r, p, s.packed + s.nodes[s.nodes[index].parent].packed)
        make_move(r, p, s.nodes[index].move)
    else:
        p[0] = s.root
    count = list_moves(r, p, True, EVERY_CARD, EVERY_CARD, moves)
    if not make_room(s, count):
        s.is_full = True
        return
    if not is_second_turn:
        s.nodes[index].packed, s.nodes[index].is_tried = s.packed_used, True
        pack(r, p, s.packed + s.packed_used)
        s.packed_used += packed_size(r, p) - p.heights.stock_size
    set_bookmark(r, p, &here)
    total = p.heights.stock_size
    for i in range(r.piles):
        numbers[i] = pile_number(r, p, i, starts[i])
        keys[i] = scramble(numbers[i])
        total += keys[i]
    for i in range(count):
        move = moves[i]
        if move.count == 0:
            continue
        if goes_back(s, p, move) != is_second_turn:
            has_more = not is_second_turn
            continue
        if move.target < r.columns and p.heights.size[move.target] == 0:
            if not is_dealt_on(r, p, move.target):
                if gap != NONE and gap != move.target:
                    continue
                gap = move.target
        source_key, target_key = keys[move.source], keys[move.target]
        left = starts[move.source][p.heights.size[move.source] - move.count]
        keys[move.source] = scramble(left)
        keys[move.target] = scramble(
            (numbers[move.target] - left) * s.powers[move.count] + numbers[move.source]
        )
        if add_key(
            &s.keys, total - source_key - target_key + keys[move.source] + keys[move.target]
        ):
            make_move(r, p, move)
            if only_moved(p, &here.heights, move):
                add_node(s, p, keys, index, move)
            elif add_key(&s.keys, position_key(r, p, settled_keys)):
                add_node(s, p, settled_keys, index, move)
            take_back(r, p, &here)
        keys[move.source], keys[move.target] = source_key, target_key
    if has_more:
        s.nodes[index].priority -= s.style.split_charge
        push(&s.queue, s.nodes, index)


cdef void begin(Search* s, const Position* p, const uint8_t* unseen) noexcept nogil:
    cdef uint64_t keys[MAX_PILES]
    s.root, s.best = p[0], NONE
    clear_queue(&s.queue)
    s.count = s.packed_used = s.keys.used = s.keys.capacity = 0
    tell_unseen(&s.judge, unseen)
    s.is_full = not make_room(s, 1)
    if not s.is_full:
        add_key(&s.keys, position_key(s.judge.setting.rules, p, keys))
        add_node(s, p, keys, NONE, new_move(0, 0, 0))


cdef void avoid(Search* s, const Position* p) noexcept nogil:
    """Keep the search that has just begun away from a position."""
    cdef uint64_t keys[MAX_PILES]
    if make_room(s, 1):
        add_key(&s.keys, position_key(s.judge.setting.rules, p, keys))


cdef bint search_until(Search* s, int64_t states) noexcept nogil:
    """Go on until so many positions have been met. False means that the search is over."""
    cdef int32_t node
    while s.count < states:
        if s.is_full or s.best != NONE and s.nodes[s.best].estimate == WON:
            return False
        node = pop(&s.queue, s.nodes, s.style.crowd_charge)
        if node == NONE:
            return False
        expand(s, node)
    return True
