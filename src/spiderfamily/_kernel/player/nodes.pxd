# The positions of the player's search: keeping, judging and queueing one.
#
# A card that turns up is UNKNOWN, so nothing can be done with its column, and the search goes
# on with the others. A plan may aim for any position in which a card has been shown, the stock
# can be dealt, or cards have left the table; with nothing hidden, for a tidier one.

from libc.stdint cimport int32_t, int64_t, uint16_t, uint64_t
from libc.stdlib cimport realloc
from libc.string cimport memset

from ..core.moves cimport can_deal, is_won
from ..core.position cimport Position
from ..core.tables cimport STOCK_ALLOW, STOCK_DRAW, STOCK_FORBID, Rules
from .chain_features cimport describe_chains
from .chains cimport Chains, link_column
from .features cimport ONE, Features, Outline, Setting, merge
from .keys cimport Keys, reserve_keys
from .likeness cimport WAYS, Looks, Tallies, add_looks, charge_for_likeness, find_sorts
from .network cimport HEADS, IF_SEARCHED, IF_STOPPED, Inputs, Sums, add_row, judge
from .piles cimport Pile, Piles, has_room_for_piles, keep_pile, lay_pile
from .queue cimport NONE, UNASKED, Node, Queue, group_named, is_repeat, push
from .shifts cimport Shift
from .table_features cimport describe_table
from .talon cimport goes_round

cdef enum:
    WON = 1000 * ONE
    LOST = -WON
    DEEPEST = 250

# The fields of `Style` in players/_planner/styles.py, in 4096ths.
cdef struct Style:
    int steering
    int foresight
    int trust
    int step_charge
    int gap_charge
    int split_charge
    int crowd_charge
    int likeness_charge
    int move_charge
    int repeat_charge
    int turn_charge
    int looks_first

cdef struct Search:
    Sums setting_sums
    Setting setting
    Style style
    Position root
    Outline root_table
    int32_t promise  # what the network expects of the best plan from the root
    int32_t offset  # makes the root's value its estimate, however far the network is trusted
    Position position  # to work in; it has the root's stock
    Node* nodes
    uint16_t* numbers  # of the piles' records, node by node
    int32_t count
    int32_t room
    Keys keys
    Queue queue
    Tallies tallies
    Features features  # to work in
    Chains chains  # likewise
    Inputs inputs
    Piles piles
    int32_t best  # the best end so far, or NONE
    bint is_full  # memory ran out
    uint64_t states  # met in all searches so far


cdef inline uint16_t* piles_of(const Search* s, int32_t node) noexcept nogil:
    return s.numbers + <size_t>node * s.setting.rules.piles


cdef inline bint make_room(Search* s) noexcept nogil:
    """Make room for one more node."""
    cdef size_t room = 2 * s.count + 256
    cdef void* grown
    if s.count == s.room:
        grown = realloc(s.nodes, room * sizeof(Node))
        if grown:
            s.nodes = <Node*>grown
            grown = realloc(s.numbers, room * s.setting.rules.piles * sizeof(uint16_t))
        if grown:
            s.numbers, s.room = <uint16_t*>grown, room
    s.is_full = s.count == s.room or not reserve_keys(&s.keys, 3)
    return not s.is_full and has_room_for_piles(&s.piles)


cdef inline Position* lay_out(Search* s, int32_t node) noexcept nogil:
    cdef int pile
    for pile in range(s.setting.rules.piles):
        lay_pile(&s.piles, piles_of(s, node)[pile], &s.position, pile)
    if s.setting.rules.stock_rule != STOCK_DRAW:
        s.position.heights.stock_size = s.nodes[node].stock_size
    s.position.heights.runs = s.nodes[node].runs
    return &s.position


cdef inline uint64_t key_of(const Search* s, int32_t node) noexcept nogil:
    cdef uint64_t key = s.nodes[node].stock_size
    cdef int pile
    for pile in range(s.setting.rules.piles):
        key += s.piles.records[piles_of(s, node)[pile]].key
    return key


cdef inline int dealt_stock(const Rules* r, const Position* p) noexcept nogil:
    """The stock's size, unless its cards are counted with the talon."""
    return 0 if r.stock_rule == STOCK_DRAW else p.heights.stock_size


cdef inline uint64_t draft_node(Search* s, const Position* p) noexcept nogil:
    """Keep a position where the next node will be, and return its key."""
    cdef int pile
    for pile in range(s.setting.rules.piles):
        piles_of(s, s.count)[pile] = keep_pile(&s.piles, p, pile)
    s.nodes[s.count].stock_size = dealt_stock(s.setting.rules, p)
    s.nodes[s.count].runs = p.heights.runs
    return key_of(s, s.count)


cdef inline int32_t share(int32_t value, int weight) noexcept nogil:
    return <int64_t>value * weight // ONE


cdef inline bint may_deal(Search* s, int32_t index, const Outline* table) noexcept nogil:
    """As `can_deal`, without laying the position out in the common games."""
    cdef const Rules* r = s.setting.rules
    if r.stock_rule == STOCK_DRAW:
        if table.undrawn and not r.stock_last:
            return True
        lay_out(s, index)
        return can_deal(r, &s.position) and (
            table.undrawn or s.position.heights.hidden[r.waste] or not r.side[r.waste].gives
            or r.stock_last
        )
    if s.nodes[index].stock_size == 0 or r.stock_rule == STOCK_FORBID and table.gaps:
        return False
    if r.stock_rule in (STOCK_ALLOW, STOCK_FORBID) and not r.stock_last:
        return True
    return can_deal(r, lay_out(s, index))


cdef inline void weigh_as_end(Search* s, int32_t index, const Outline* table) noexcept nogil:
    """Decide whether a plan may aim for a node, and whether that ends the game."""
    cdef const Rules* r = s.setting.rules
    cdef Node* node = &s.nodes[index]
    cdef bint has_fewer = table.cards < s.root_table.cards
    node.deals = not node.first_shown and may_deal(s, index, table)
    node.is_end = node.first_shown > 0 or node.deals
    if r.stock_rule == STOCK_FORBID and node.stock_size:
        if table.cards < r.columns and r.piles == r.first_home:
            node.value = node.estimate = LOST  # the gaps can never be filled for a deal
    elif s.root_table.hidden + s.root_table.undrawn + s.nodes[0].stock_size:
        node.is_end |= has_fewer
    else:  # a card that has gone home may come back, so there only the score counts
        node.is_end = table.score > s.root_table.score or (has_fewer and r.piles == r.first_home)
    if table.gaps == r.columns or r.runs_stay and not table.hidden:
        if is_won(r, lay_out(s, index)):
            node.value = node.estimate = WON
            node.is_end, node.deals = True, False


cdef inline void describe_node(Search* s, int32_t index, const Outline* table) noexcept nogil:
    """Add the features that take more than one pile to see."""
    cdef const Pile* pile
    cdef int column
    describe_table(&s.setting, s.nodes[index].stock_size, table, &s.features)
    if s.setting.rules.lifts_freely:
        memset(&s.chains, 0, sizeof(Chains))
        for column in range(s.setting.rules.columns):
            pile = &s.piles.records[piles_of(s, index)[column]]
            link_column(
                &s.setting, &s.chains, s.piles.cards + pile.first_card, pile.size, pile.hidden,
                column < s.nodes[index].stock_size
            )
        describe_chains(&s.setting, &s.chains, table, &s.features)


cdef inline void sort_node(
    Search* s, int32_t index, Shift shift, uint64_t group, uint64_t* sorts
) noexcept nogil:
    cdef const uint16_t* numbers = piles_of(s, index)
    cdef const Pile* records = s.piles.records
    cdef Looks table = Looks(0, 0, 0)
    cdef int column
    for column in range(s.setting.rules.columns):
        add_looks(&table, &records[numbers[column]].looks)
    find_sorts(
        &s.tallies, &table, records[numbers[shift.source]].looks.run,
        records[numbers[shift.target]].looks.run, group, sorts
    )


cdef inline void add_node(Search* s, int32_t parent, Shift shift) noexcept nogil:
    """Judge and queue the position that is kept where the next node will be."""
    cdef int32_t index = s.count
    cdef Node* node = &s.nodes[index]
    cdef const uint16_t* numbers = piles_of(s, index)
    cdef const Style* style = &s.style
    cdef Outline table
    cdef int32_t results[HEADS]
    cdef uint64_t sorts[WAYS]
    cdef uint64_t turning = 0
    cdef int pile
    memset(&table, 0, sizeof(Outline))
    s.inputs.piles.count = 0
    for pile in range(s.setting.rules.piles):
        merge(&table, &s.piles.outlines[numbers[pile]])
        turning |= <uint64_t>s.piles.outlines[numbers[pile]].turning << pile
        add_row(&s.inputs.piles, s.piles.sums[numbers[pile] if s.piles.network else 0].lanes)
    cdef uint64_t group = turning << 2 | min(table.gaps, 3)
    if style.likeness_charge:  # early, so that memory is read while the network works
        sort_node(s, index, shift, group, sorts)
    results[IF_STOPPED] = results[IF_SEARCHED] = table.score
    if s.piles.network:
        s.features.count = 0
        describe_node(s, index, &table)
        add_row(&s.inputs.piles, s.setting_sums.lanes)
        judge(s.piles.network, &s.inputs, &s.features, table.score, results)
    s.count += 1
    s.states += 1
    node.parent, node.shift, node.is_tried, node.depth, node.first_shown = parent, shift, 0, 0, 0
    node.ruling = UNASKED
    if parent == NONE:
        s.root_table = table
    else:
        node.depth, node.first_shown = s.nodes[parent].depth + 1, s.nodes[parent].first_shown
        if not node.first_shown and (
            table.hidden < s.root_table.hidden or node.stock_size < s.nodes[0].stock_size
        ):
            node.first_shown = index
    node.estimate = results[IF_STOPPED]
    if parent == NONE:
        s.promise = results[IF_SEARCHED]
        s.offset = share(node.estimate - table.score, ONE - style.trust)
    node.value = s.offset + table.score + share(node.estimate - table.score, style.trust)
    weigh_as_end(s, index, &table)
    node.value -= node.depth * style.move_charge
    if node.is_end and (s.best == NONE or node.value > s.nodes[s.best].value):
        s.best = index
    if node.depth == DEEPEST or node.estimate == WON:
        return
    if node.deals and parent == NONE and table.undrawn and style.looks_first:
        if goes_round(s.setting.rules, &s.root):  # then a look through the stock is free
            return
    node.group = group_named(&s.queue, group)
    node.priority = (
        table.score
        + share(results[IF_STOPPED] - table.score, style.steering)
        + share(results[IF_SEARCHED] - table.score, style.foresight)
        - node.depth * style.step_charge
        - table.gaps * style.gap_charge
        - table.turning * style.turn_charge
    )
    cdef int32_t likeness = 0
    if style.likeness_charge:
        likeness = charge_for_likeness(&s.tallies, sorts, s.queue.search_number, node.priority)
    if is_repeat(&s.queue, node, s.piles.records[numbers[shift.source]].key) & (
        is_repeat(&s.queue, node, s.piles.records[numbers[shift.target]].key)
    ):
        node.priority -= style.repeat_charge
    node.priority -= share(likeness, style.likeness_charge)
    push(&s.queue, s.nodes, index)
