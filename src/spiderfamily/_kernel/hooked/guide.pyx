"""A best-first search that asks a ruleset's hooks. The stub file says what each method does."""

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from ..core.bits cimport scramble
from ..core.blocks cimport BLOCK, Block
from ..core.containers cimport (
    SHARDS, KeySet, Pool, add_key, free_keys, free_pool, key_with_low, new_record, record
)
from ..core.keys cimport KeyParts, position_key, replace_part, stirred, with_cards
from ..core.moves cimport Move, make_move, new_move
from ..core.position cimport (
    MAX_PACKED, Position, cards_in_play, pack, packed_size, room_to_pack, top_card, unpack
)
from ..core.random_keys cimport Key
from ..core.tables cimport Rules
from ..proofs.card_map cimport CardMap, map_cards
from ..proofs.pruning cimport Pruning, is_hopeless, tests_for_losses
from ..search.queues cimport (
    Queues, begin_queues, cards_to_come, free_queues, pop_node, push_node, staging_for
)
from ..search.scoring cimport (
    RecentScores, Score, ScoreParts, Scoring, is_split, position_score, prepare_scoring,
    vary_scoring
)
from ..search.similar cimport Similar, charge_for_similar
from .hooks cimport Hooks

from ..._core.moves import DEAL
from ..._rules.movegen import TRANSFERS

cdef enum:
    FLOOR = 8192  # room for negative scores
    PRIORITIES = 100_000
    FOR_PROGRESS = 6000  # for all of a `progress` hook's range
    TRIES = 100  # of a proof
    BYTES_A_LAYOUT = 1500  # an upper estimate

cdef struct Offer:
    uint32_t node
    uint32_t link
    Move move

cdef struct Node:  # a position that has been expanded; if the kernel plays, it follows, packed
    uint32_t before
    uint32_t depth
    uint32_t rest  # a number for all that a hook can see and the kernel's position lacks
    Move move


cdef inline move_of(Move move):
    return TRANSFERS[move.source, move.target, move.count] if move.count else DEAL


cdef inline Key exact_key(const Rules* r, const Position* p, Block unpacked) noexcept:
    cdef uint8_t packed[MAX_PACKED]
    cdef Key key = Key(unpacked.first, unpacked.second + 1)
    cdef int size = room_to_pack(r, cards_in_play(r, p)) - BLOCK
    size -= p.heights.stock_size * (r.passes == 1)
    pack(r, p, packed)
    return with_cards(key, packed, size)


cdef inline Key with_pile_order(
    const Rules* r, Key loose, const KeyParts* parts, Block unpacked
) noexcept:
    """The key keeps its low half and its shard. The rest tells all that it had left out."""
    cdef uint64_t order = scramble(unpacked.first << 1 | unpacked.second)
    cdef int pile
    for pile in range(r.piles):
        order += scramble(parts.piles[pile].low ^ r.keys.pile[pile].high)
    return Key(loose.low, loose.high + order * SHARDS)


cdef class Guide:
    cdef Hooks hooks
    cdef const Rules* r
    cdef Pruning pruning
    cdef Scoring scoring
    cdef bint is_exact, has_symmetry, foresees, plays, keeps_only_top, has_confused
    cdef bint has_jumped  # a move was tried out of turn, so an offer may lead nowhere new
    cdef int64_t budget
    cdef KeySet expanded, offered
    cdef Pool nodes, offers
    cdef uint32_t taken  # of the offers
    cdef Queues queues
    cdef Similar similar
    cdef RecentScores recent
    cdef Position position
    cdef object apply
    cdef dict layouts, rests
    cdef list foundations  # by rest
    cdef readonly bint has_won

    def __cinit__(
        self, Hooks hooks not None, start, apply, *, pruning, weights, uint64_t variation,
        bint is_exact, bint has_after_move, int64_t memory_limit
    ):
        cdef const Rules* r = &hooks.native.tables
        self.hooks, self.r, self.apply, self.is_exact = hooks, r, apply, is_exact
        self.layouts, self.rests, self.foundations = {}, {}, []
        self.pruning = {name: name in pruning for name in <dict>self.pruning}
        self.has_symmetry, self.foresees = "symmetry" in pruning, not (is_exact and has_after_move)
        self.scoring.weights, self.budget = weights, memory_limit
        prepare_scoring(r, &self.scoring, False)
        if variation:
            vary_scoring(&self.scoring, variation)
        hooks.native.read_known(&self.position, start)
        self.plays = not (
            has_after_move or self.position.has_covered or not all(start.seen_stock)
            or start.waste and start.waste[0].hidden
        )
        self.keeps_only_top = r.waste >= 0 and r.passes == 1 and not is_exact
        if self.keeps_only_top and self.plays and not tests_for_losses(&self.pruning):
            hooks.leave_out_buried()
        self.has_confused = has_after_move and not is_exact
        self.offers.record_size = sizeof(Offer)
        self.nodes.record_size = sizeof(Node) + self.plays * (packed_size(r, &self.position) + 3 & -4)
        if not begin_queues(
            &self.queues, staging_for(r, &self.position, self.scoring.weights.turn > 0),
            PRIORITIES, self.scoring.weights.last_turn, self.scoring.weights.turn, &self.budget
        ):
            raise MemoryError

    def __dealloc__(self):
        free_keys(&self.expanded, &self.budget)
        free_keys(&self.offered, &self.budget)
        free_pool(&self.nodes, &self.budget)
        free_pool(&self.offers, &self.budget)
        free_queues(&self.queues, &self.budget)

    def __len__(self):
        return self.nodes.used

    @property
    def has_moves(self):
        return self.taken < self.offers.used

    @property
    def is_proof(self):
        return not (self.has_confused or self.keeps_only_top and self.hooks.stand_ins is None)

    def start(self, layout, avoided):
        for other in (*avoided, layout):
            self._is_new(&self.offered, self._read(other))
        for other in avoided:
            self._is_new(&self.expanded, self._read(other))
        self._enter(Node(0, 0, self._read(layout), new_move(0, 0, 0)), layout)

    def play(self, uint32_t number, move):
        layout, self.has_jumped = self.apply(self.layout(number), move), True
        cdef Node node = (<Node*>record(&self.nodes, number))[0]
        node = Node(number, node.depth + 1, self._read(layout), new_move(0, 0, 0))
        if move != DEAL:
            node.move = new_move(move.source, move.target, move.count)
        self._enter(node, layout)

    def run(self, int states):
        cdef uint32_t* newest
        cdef const Offer* offer
        cdef int done
        for done in range(states):
            newest = NULL if self.has_won else pop_node(&self.queues)
            if newest == NULL:
                return done
            offer = <Offer*>record(&self.offers, newest[0] - 1)
            newest[0], self.taken = offer.link, self.taken + 1
            self._play(offer.node, offer.move)
        return states

    def step_to(self, uint32_t number):
        if number >= self.nodes.used:
            raise IndexError("the search has no such position")
        cdef const Node* node = <Node*>record(&self.nodes, number)
        return node.before, move_of(node.move)

    def layout(self, uint32_t number):
        moves, known = [], number
        while known not in self.layouts:
            known, move = self.step_to(known)
            moves.append(move)
        layout = self.layouts[known]
        for move in reversed(moves):
            layout = self.apply(layout, move)
        if moves:
            self._keep(number, layout)
        return layout

    cdef int _keep(self, uint32_t number, layout) except -1:
        self.budget -= BYTES_A_LAYOUT
        if self.budget < 0:
            raise MemoryError
        self.layouts[number] = layout
        return 0

    cdef int _read(self, layout) except -1:
        """Set up a position, and return the number of its rest."""
        self.hooks.native.read_known(&self.position, layout)
        rest = layout.foundations
        if not self.plays:
            covered = tuple([pile.covered for pile in layout.piles])
            rest = rest, layout.seen_stock, covered, layout.waste and layout.waste[0].face_down
        if rest not in self.rests:
            self.rests[rest] = len(self.foundations)
            self.foundations.append(layout.foundations)
        return self.rests[rest]

    cdef int _play(self, uint32_t number, Move move) except -1:
        """Python plays where the kernel cannot, and where a run leaves, to note its cards."""
        cdef const Node* before = <Node*>record(&self.nodes, number)
        cdef Node node = Node(number, before.depth + 1, before.rest, move)
        cdef int runs
        if self.plays:
            unpack(self.r, &self.position, <const uint8_t*>(before + 1))
            runs = self.position.heights.runs
            make_move(self.r, &self.position, move)
            if self.position.heights.runs == runs:
                return self._enter(node, None, not self.has_jumped)
        layout = self.apply(self.layout(number), move_of(move))
        node.rest = self._read(layout)
        return self._enter(node, layout)

    cdef int _enter(self, Node node, layout, bint is_known_new=False) except -1:
        """Expand the position, if it is new and not proved lost."""
        cdef CardMap cards
        cdef int64_t effort = 0
        if not (is_known_new or self._is_new(&self.expanded, node.rest)):
            return 0
        if tests_for_losses(&self.pruning):
            map_cards(self.r, &self.position, &cards)
            if is_hopeless(self.r, &self.pruning, &cards, NULL, TRIES, &effort):
                return 0
        cdef Node* kept = <Node*>new_record(&self.nodes, &self.budget)
        if kept == NULL:
            raise MemoryError
        kept[0] = node
        if self.plays:
            pack(self.r, &self.position, <uint8_t*>(kept + 1))
        if layout is not None:
            self._keep(self.nodes.used - 1, layout)
        self.hooks.ask(&self.position, self.foundations[node.rest], None if self.plays else layout)
        self.has_won = self.hooks.has_won
        return self._offer_moves(node)

    cdef int _offer_moves(self, Node node) except -1:
        cdef const Rules* r = self.r
        cdef Position* p = &self.position
        cdef uint8_t here[MAX_PACKED]
        cdef ScoreParts parts
        cdef Score score
        cdef Offer* offer
        cdef Move move
        cdef int64_t priority, charge = FLOOR - <int>(FOR_PROGRESS * self.hooks.share + 0.5)
        cdef int i, runs = p.heights.runs
        pack(r, p, here)
        for i in range(self.hooks.count):
            unpack(r, p, here)
            move = self.hooks.moves[i]
            priority = charge + self.scoring.weights.split * is_split(r, &self.scoring, p, move)
            make_move(r, p, move)
            if self.foresees and (move.count or self.plays) and p.heights.runs == runs:
                if not self._is_new(&self.offered, node.rest):
                    continue
            score = position_score(r, &self.scoring, &self.recent, p, &parts)
            priority += score.cost + (
                self.scoring.weights.move * <int64_t>node.depth
                + charge_for_similar(&self.scoring.weights, &self.similar, score)
            ) // 4
            offer = <Offer*>new_record(&self.offers, &self.budget)
            if offer == NULL:
                raise MemoryError
            offer.node, offer.move = self.nodes.used - 1, move
            offer.link = push_node(&self.queues, self.offers.used, cards_to_come(r, p), priority)
        return 0

    cdef int _is_new(self, KeySet* keys, uint32_t rest) except -1:
        """A search that is not exact also notes whether it ever takes two positions for one."""
        cdef Block unpacked = Block(rest, self.position.heights.has_turned)
        cdef KeyParts parts
        cdef Key key
        cdef const Key* met
        if self.has_symmetry:
            key = stirred(self._loose_key(&parts), unpacked)
        elif self.is_exact:
            key = exact_key(self.r, &self.position, unpacked)
        else:
            key = with_pile_order(self.r, self._loose_key(&parts), &parts, unpacked)
            met = key_with_low(keys, key)
            if met:
                self.has_confused |= met.high != key.high
                return False
        cdef int added = add_key(keys, key, &self.budget)
        if added < 0:
            raise MemoryError
        return added

    cdef Key _loose_key(self, KeyParts* parts) noexcept:
        """It leaves out the order of the piles."""
        cdef const Rules* r = self.r
        cdef Key top, key = position_key(r, &self.position, True, parts)
        if self.keeps_only_top and self.position.heights.size[r.waste]:
            top = r.keys.card[0][top_card(&self.position, r.waste)]
            key, parts.piles[r.waste] = replace_part(key, parts.piles[r.waste], top), top
        return key
