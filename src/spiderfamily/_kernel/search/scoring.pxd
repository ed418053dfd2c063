# How far from a win a position looks. This only orders a search; it proves nothing.

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from ..core.bits cimport bit, scramble
from ..core.blocks cimport BLOCK, Block, block_of
from ..core.cards cimport FACES, FLOOR, MAX_PILES
from ..core.moves cimport Move, accepted, fits, liftable_from, new_move
from ..core.position cimport Position, cards_in_reserve, top_card
from ..core.tables cimport CELL, HOME, STOCK_DRAW, Rules
from ..proofs.tops cimport count_holes

cdef enum:
    RECENT_BITS = 10

# _solver/weights.py says what each one is charged for.
cdef struct Weights:
    int column
    int plain_base
    int loose_link
    int lifted_link
    int gap
    int gap_rank
    int head_on_card
    int above_lower
    int above_own_suit
    int buried
    int hidden
    int stock
    int cell
    int reserve
    int waste
    int waste_low
    int waste_order
    int waste_holes
    int redeal
    int away
    int above_next
    int above_low
    int tall_home
    int move
    int split
    int joins_first
    int doubt
    int same_gaps
    int same_bases
    int same_score
    int same_columns
    int turn
    int last_turn

cdef struct Scoring:
    Weights weights
    bint for_homes  # the game is won at home alone
    int32_t pair_cost[FACES + 1][FACES]  # by the card under, then the card
    uint32_t gap_key[FACES + 1][FACES]  # 0 where the card could have been built there
    uint64_t lower[FACES]  # the cards of lower rank
    uint64_t lower_in_suit[FACES]
    uint64_t belongs_on[FACES]  # the cards that it is seldom worth taking a card off
    uint8_t rank[FACES]

cdef struct Score:
    int cost
    uint32_t gaps  # a key of the cards that lie where they could not have been built
    uint32_t bases  # a key of the most buried cards

# A position's score, with what it takes to update it after a move.
cdef struct ScoreParts:
    Score whole
    Score piles[MAX_PILES]
    uint64_t wanted  # the cards that the homes would take
    int stock_size
    int reserved  # cards

cdef struct RecentScore:
    uint32_t check  # of the column's hash
    Score score

# A search meets few columns, in many arrangements. Later ones overwrite. All zero at first.
cdef struct RecentScores:
    RecentScore slots[1 << RECENT_BITS]


cdef inline void prepare_scoring(const Rules* r, Scoring* s, bint has_supermoves) noexcept nogil:
    """Fill in all but the weights."""
    cdef const Weights* w = &s.weights
    cdef int card, under, cost, rank
    cdef bint in_order, wraps
    s.for_homes = r.first_home < r.piles and not (r.run_limit or r.runs_stay)
    cdef uint64_t heads = r.kings if s.for_homes else r.heads
    for card in range(FACES):
        rank = s.rank[card] = card % 13
        s.lower[card] = s.lower_in_suit[card] = 0
        s.belongs_on[card] = r.complete[card]
        if s.for_homes and not r.lifts_freely:
            s.belongs_on[card] = r.build[card] if has_supermoves else r.lift[card]
        s.pair_cost[FLOOR][card] = w.column
        if not heads & bit(card):
            s.pair_cost[FLOOR][card] += w.plain_base
        s.gap_key[FLOOR][card] = 0
        for under in range(FACES):
            if under % 13 < rank:
                s.lower[card] |= bit(under)
                if under // 13 == card // 13:
                    s.lower_in_suit[card] |= bit(under)
            s.gap_key[under][card] = 0
            wraps = r.kings & bit(card) and rank > under % 13 + 1
            if r.complete[card] & bit(under):
                cost = 0
            elif r.build[card] & bit(under) and not (s.for_homes and wraps):
                in_order = under == card + 1 if s.for_homes else r.lift[card] & bit(under) != 0
                cost = w.lifted_link if in_order else w.loose_link
            else:
                cost = w.gap + w.gap_rank * rank // 12
                if heads & bit(card):
                    cost += w.head_on_card
                s.gap_key[under][card] = <uint32_t>r.keys.card[under][card].low | 1
            s.pair_cost[under][card] = cost


cdef inline void vary_scoring(Scoring* s, uint64_t seed) noexcept nogil:
    """Raise the cost of each card on each other by a share of its own, up to double.

    The cost of a waste varies more. Without one, every other seed does away with stages, which
    a few deals are better without.
    """
    cdef int card, under, share
    s.weights.waste = s.weights.waste * <int>(32 + (scramble(seed) & 255)) // 96
    s.weights.waste_holes = s.weights.waste_holes * <int>(32 + (scramble(~seed) & 255)) // 128
    if seed % 2 and not s.weights.waste_low:
        s.weights.turn = 0
    for under in range(FACES + 1):
        for card in range(FACES):
            share = scramble(seed << 12 | under << 6 | card) & 255
            s.pair_cost[under][card] += s.pair_cost[under][card] * share // 256


cdef inline Score column_score(
    const Rules* r, const Scoring* s, const Position* p, int column
) noexcept nogil:
    cdef const Weights* w = &s.weights
    cdef const uint8_t* cards = p.cards[column]
    cdef int place, card, cost, under = FLOOR, gaps = 0
    cdef uint64_t below = 0
    cdef Score score
    score.cost = w.hidden * p.heights.hidden[column]
    score.gaps = score.bases = 0
    for place in range(p.heights.size[column]):
        card = cards[place]
        cost = s.pair_cost[under][card]
        if cost:
            if below & s.lower[card]:
                cost += w.above_lower
                if below & s.lower_in_suit[card]:
                    cost += w.above_own_suit
            score.cost += cost + w.buried * gaps // 4
            score.gaps += s.gap_key[under][card]
            gaps += s.gap_key[under][card] != 0
        below |= bit(card)
        under = card
    if under != FLOOR:
        score.bases = <uint32_t>r.keys.card[0][cards[0]].high
    return score


cdef inline int cost_of_going_home(
    const Scoring* s, const Position* p, int column, uint64_t wanted
) noexcept nogil:
    """What more a column costs in a game with homes."""
    cdef const Weights* w = &s.weights
    cdef int place, card, size = p.heights.size[column], low = 13, above_low = 0, above_next = 0
    for place in range(size):
        card = p.cards[column][place]
        if s.rank[card] > low:
            above_low += 13 - low
        else:
            low = s.rank[card]
        if wanted & bit(card):
            above_next += size - 1 - place
    return w.away * size + w.above_next * above_next + w.above_low * above_low // 12


cdef inline Score waste_score(const Rules* r, const Scoring* s, const Position* p) noexcept nogil:
    """For a stock that is drawn. With no limit on passes, drawing changes nothing."""
    cdef const Weights* w = &s.weights
    cdef int place, card, lowness = 0, blocks = 0, size = p.heights.size[r.waste]
    cdef uint64_t below = 0
    if r.passes == 0:
        return Score(size * (w.stock + w.away), 0, 0)
    if not r.side[r.waste].gives:
        return Score(0, 0, 0)
    for place in range(size):
        card = p.cards[r.waste][place]
        lowness += 12 - s.rank[card]
        blocks += below & s.lower_in_suit[card] != 0
        below |= bit(card)
    cdef int cost = w.waste * size + w.waste_low * lowness // 12 + w.waste_order * blocks
    if w.waste_holes:
        cost += w.waste_holes * count_holes(r, p.cards[r.waste], size)
    cost //= r.passes - p.heights.redeals
    return Score(cost + w.away * size + w.redeal * p.heights.redeals, 0, 0)


cdef inline Score side_score(
    const Rules* r, const Scoring* s, const Position* p, int pile
) noexcept nogil:
    cdef const Weights* w = &s.weights
    cdef int place, size = p.heights.size[pile]
    cdef Score score
    score.gaps = score.bases = 0
    if r.side[pile].kind == HOME:
        score.cost = w.tall_home * size * size // 16
        if size:
            score.gaps = <uint32_t>r.keys.card[FACES][p.cards[pile][size - 1]].low
        return score
    if pile == r.waste and r.stock_rule == STOCK_DRAW:
        return waste_score(r, s, p)
    score.cost = size * (w.away + (w.cell if r.side[pile].kind == CELL else w.reserve))
    for place in range(size if r.side[pile].kind != CELL else 0):
        score.gaps += <uint32_t>r.keys.card[FACES + 1][p.cards[pile][place]].low
    return score


cdef inline uint64_t column_hash(const Position* p, int column) noexcept nogil:
    cdef int place = 0, size = p.heights.size[column]
    cdef uint64_t mixed = (size << 8 | p.heights.hidden[column]) * 0x9E3779B97F4A7C15ULL
    cdef Block block
    while True:
        block = block_of(p.cards[column] + place, size - place)
        mixed = scramble(scramble(mixed ^ block.second) ^ block.first)
        place += BLOCK
        if place >= size:
            return mixed


cdef inline void score_pile(
    const Rules* r, const Scoring* s, RecentScores* recent, const Position* p, int pile,
    uint64_t wanted, Score* score
) noexcept nogil:
    if pile >= r.columns:
        score[0] = side_score(r, s, p, pile)
        return
    cdef uint64_t mixed = column_hash(p, pile)
    cdef RecentScore* slot = &recent.slots[mixed >> (64 - RECENT_BITS)]
    if slot.check != <uint32_t>mixed:
        slot.check, slot.score = <uint32_t>mixed, column_score(r, s, p, pile)
    score.cost, score.gaps, score.bases = slot.score.cost, slot.score.gaps, slot.score.bases
    if r.first_home < r.piles:
        score.cost += cost_of_going_home(s, p, pile, wanted)


cdef inline void add_score(Score* total, Score part, int sign) noexcept nogil:
    total.cost += sign * part.cost
    total.gaps += <uint32_t>sign * part.gaps
    total.bases += <uint32_t>sign * part.bases


cdef inline Score position_score(
    const Rules* r, const Scoring* s, RecentScores* recent, const Position* p, ScoreParts* parts
) noexcept nogil:
    """The position's score, which is also left in `parts`."""
    cdef int pile
    parts.stock_size, parts.wanted, parts.reserved = p.heights.stock_size, 0, cards_in_reserve(r, p)
    for pile in range(r.first_home, r.piles):
        parts.wanted |= accepted(r, p, pile)
    parts.whole.cost = (s.weights.stock + s.weights.away) * p.heights.stock_size
    parts.whole.gaps = <uint32_t>r.keys.stock[p.heights.stock_size if r.passes else 0].low
    parts.whole.bases = <uint32_t>r.keys.stock[p.heights.stock_size if r.passes else 0].high
    for pile in range(r.piles):
        score_pile(r, s, recent, p, pile, parts.wanted, &parts.piles[pile])
        add_score(&parts.whole, parts.piles[pile], 1)
    return parts.whole


cdef inline Score score_after(
    const Rules* r, const Scoring* s, RecentScores* recent, const Position* p, Move move,
    const ScoreParts* before
) noexcept nogil:
    """The score of `p`, which `move` has made from the position of `before`."""
    cdef ScoreParts afresh
    cdef int drawn = before.stock_size - p.heights.stock_size
    if (
        move.count == 0 or (drawn and r.passes) or max(move.source, move.target) >= r.first_home
        or cards_in_reserve(r, p) != before.reserved
    ):
        return position_score(r, s, recent, p, &afresh)
    cdef Score source, target, score = before.whole
    score.cost -= (s.weights.stock + s.weights.away) * drawn
    add_score(&score, before.piles[move.source], -1)
    add_score(&score, before.piles[move.target], -1)
    score_pile(r, s, recent, p, move.source, before.wanted, &source)
    score_pile(r, s, recent, p, move.target, before.wanted, &target)
    add_score(&score, source, 1)
    add_score(&score, target, 1)
    return score


cdef inline void update_score(
    const Rules* r, const Scoring* s, RecentScores* recent, const Position* p, Move move,
    ScoreParts* parts
) noexcept nogil:
    """Like `score_after`, but bring the parts up to date. The game has only columns."""
    cdef int i, pile
    if p.heights.stock_size != parts.stock_size:
        position_score(r, s, recent, p, parts)
        return
    for i in range(2):
        pile = move.target if i else move.source
        add_score(&parts.whole, parts.piles[pile], -1)
        score_pile(r, s, recent, p, pile, 0, &parts.piles[pile])
        add_score(&parts.whole, parts.piles[pile], 1)


cdef inline bint is_join(const Rules* r, const Position* p, Move move) noexcept nogil:
    """Whether a move puts a card on one that it lies on in a finished run."""
    if move.count == 0 or move.target >= r.columns or p.heights.size[move.target] == 0:
        return False
    cdef int card = p.cards[move.source][p.heights.size[move.source] - move.count]
    return not move.draws and r.complete[card] & bit(top_card(p, move.target)) != 0


cdef inline bint find_join(const Rules* r, const Position* p, Move* move) noexcept nogil:
    """A quick look for a move that joins all that can be lifted off a column to another."""
    cdef uint64_t tops = 0, hosts
    cdef int source, target, place, card
    for target in range(r.columns):
        tops |= bit(top_card(p, target)) if p.heights.size[target] else 0
    for source in range(r.columns):
        if p.heights.size[source]:
            place = liftable_from(r, p, source)
            card = p.cards[source][place]
            hosts = r.complete[card] & tops
            for target in range(r.columns if hosts else 0):
                move[0] = new_move(source, target, p.heights.size[source] - place)
                if is_join(r, p, move[0]) and fits(r, p, source, target, move.count):
                    return True
    return False


cdef inline bint is_split(
    const Rules* r, const Scoring* s, const Position* p, Move move
) noexcept nogil:
    """Whether a move takes a card off one that it belongs on, or off a home."""
    if move.count == 0 or move.source >= r.columns or move.target >= r.first_home:
        return move.count > 0 and move.source >= r.first_home
    cdef const uint8_t* cards = p.cards[move.source]
    cdef int place = p.heights.size[move.source] - move.count
    return (
        place > p.heights.hidden[move.source]
        and s.belongs_on[cards[place]] & bit(cards[place - 1]) != 0
    )
