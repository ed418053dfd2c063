"""The race between plans as Python sees it. The stub file says what each method does."""

from libc.math cimport ceil
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from ..core.cards cimport FACES, UNKNOWN
from ..core.moves cimport new_move
from .race cimport FEW_CARDS, UNTRIED, WHOLE, Entrant, Guess, Race, add_guesses, try_guesses
from .scorpion_table cimport fits_a_table
from .steps cimport LONGEST_WIN
from ..core.position cimport Position, pack
from ..core.rules cimport NativeRules


cdef class Guesses:
    cdef NativeRules rules
    cdef Race* race
    cdef Entrant* plans
    cdef uint8_t* losses
    cdef int plan_count
    cdef int room

    def __cinit__(
        self, NativeRules rules not None, pruning, blank, bytes unknown not None, uint64_t seed,
        list plans not None, int room
    ):
        if not plans or room < 1:
            raise ValueError("a race needs plans, and room for guesses")
        self.rules, self.plan_count, self.room = rules, len(plans), room
        self.plans = <Entrant*>calloc(self.plan_count, sizeof(Entrant))
        self.losses = <uint8_t*>calloc(self.plan_count, room)
        self.race = <Race*>calloc(1, sizeof(Race))
        if self.race:
            self.race.guesses = <Guess*>calloc(room, sizeof(Guess))
            self.race.order = <int32_t*>calloc(room, sizeof(int32_t))
        if not (self.plans and self.losses and self.race and self.race.guesses and self.race.order):
            raise MemoryError
        self.race.seed, self.race.solving.rules = seed, &rules.tables
        self.race.solving.pruning = {
            name: name in pruning for name in <dict>self.race.solving.pruning
        }
        self._read_position(blank, unknown)
        self._read_plans(plans)
        self.race.is_scorpion = "scorpion" in pruning and fits_a_table(
            &rules.tables, &self.race.solving.position
        )

    def __dealloc__(self):
        if self.race:
            free(self.race.guesses)
            free(self.race.order)
        free(self.race)
        free(self.plans)
        free(self.losses)

    cdef int _read_position(self, blank, bytes unknown) except -1:
        cdef Race* race = self.race
        cdef Position* p = &race.solving.position
        cdef int i
        self.rules.read(p, blank)
        pack(&self.rules.tables, p, race.blank)
        for i in range(self.rules.tables.piles):
            self._note_places(p.cards[i], p.heights.size[i])
        self._note_places(p.stock, p.heights.stock_size)
        if len(unknown) != race.unknown_count or max(unknown, default=0) >= FACES:
            raise ValueError("the unknown cards do not fit the position")
        memcpy(race.unknown, <char*>unknown, race.unknown_count)
        race.orders = race.unknown_count <= FEW_CARDS
        for i in range(race.unknown_count):
            race.orders *= i + 1
        return 0

    cdef int _note_places(self, uint8_t* cards, int size) except -1:
        cdef int place
        for place in range(size):
            if cards[place] == UNKNOWN:
                if self.race.unknown_count == FACES:
                    raise ValueError("more cards are unknown than one deck holds")
                self.race.places[self.race.unknown_count] = &cards[place]
                self.race.unknown_count += 1
        return 0

    cdef int _read_plans(self, list plans) except -1:
        cdef Entrant* plan
        cdef int i
        memset(self.losses, UNTRIED, <size_t>self.plan_count * self.room)
        for i in range(self.plan_count):
            plan = &self.plans[i]
            plan.losses = self.losses + <size_t>i * self.room
            for source, target, count in plans[i][:LONGEST_WIN]:
                plan.moves[plan.length] = new_move(source, target, count)
                plan.length += 1
        return 0

    cdef Entrant* _plan(self, int number) except NULL:
        if not 0 <= number < self.plan_count:
            raise IndexError("no plan has that number")
        return &self.plans[number]

    def __len__(self):
        return self.race.count

    @property
    def drawn(self):
        return self.race.drawn

    @property
    def states(self):
        return self.race.solving.states

    def lost(self, int plan):
        return <double>self._plan(plan).lost / WHOLE

    def won(self, int plan):
        return self._plan(plan).tried - self.lost(plan)

    def add(self, int wanted, int leader, int64_t states):
        cdef Entrant* plan = self._plan(leader)
        cdef bint is_done
        self.race.stop_at = self.race.solving.states + states
        with nogil:
            is_done = add_guesses(self.race, min(wanted, self.room), plan)
        return is_done

    def try_plan(self, int number, double most, int64_t states):
        cdef Entrant* plan = self._plan(number)
        cdef int64_t whole = <int64_t>ceil(WHOLE * min(max(most, 0), self.room + 1))
        cdef bint is_done = True
        self.race.stop_at = self.race.solving.states + states
        if plan.lost < whole:
            with nogil:
                is_done = try_guesses(self.race, plan, whole)
        return is_done
