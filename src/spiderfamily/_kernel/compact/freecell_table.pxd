# A position of a game like FreeCell: one deck, columns, cells, and homes that keep their cards.
#
# It is only what each card lies on. That makes positions equal that differ in the order of
# their columns or cells, and carrying a run changes one byte.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from ..core.bits cimport bit, count_bits, lowest
from ..core.cards cimport ACES, FACES, FLOOR
from ..core.moves cimport Move, new_move
from ..core.position cimport Position
from ..core.random_keys cimport Key
from ..core.supermoves cimport first_empty, spell_out
from ..core.tables cimport Rules
from ..proofs.safe_moves cimport HomeProgress, due_cards, is_safe, move_home


cdef enum:  # what a card may lie on, besides another and FLOOR
    IN_CELL = FLOOR + 1
    AT_HOME = FLOOR + 2


cdef struct Spread:
    uint8_t under[FACES]
    uint64_t away  # from home
    uint64_t in_cells
    uint64_t tops  # of the columns
    Key key


cdef struct Shift:
    uint8_t card  # with all that lies on it
    uint8_t top  # the last of those
    uint8_t onto


cdef inline void toggle_key(const Rules* r, Key* key, int card, int under) noexcept nogil:
    key.low ^= r.keys.card[under][card].low
    key.high ^= r.keys.card[under][card].high


cdef inline void complete_spread(Spread* s) noexcept nogil:
    """Work out the sets of cards from `under`."""
    cdef uint64_t covered = 0
    cdef int card
    s.away = s.in_cells = 0
    for card in range(FACES):
        s.away |= <uint64_t>(s.under[card] != AT_HOME) << card
        s.in_cells |= <uint64_t>(s.under[card] == IN_CELL) << card
        covered |= bit(s.under[card])
    s.tops = s.away & ~s.in_cells & ~covered


cdef inline void read_spread(const Rules* r, const Position* p, Spread* s) noexcept nogil:
    cdef int pile, place, card, under
    memset(s.under, AT_HOME, FACES)
    for pile in range(r.first_home):
        under = FLOOR if pile < r.columns else IN_CELL
        for place in range(p.heights.size[pile]):
            s.under[p.cards[pile][place]] = under
            under = p.cards[pile][place]
    s.key = Key(0, 0)
    for card in range(FACES):
        toggle_key(r, &s.key, card, s.under[card])
    complete_spread(s)


cdef inline void shift(const Rules* r, Spread* s, int card, int onto) noexcept nogil:
    cdef int under = s.under[card]
    s.under[card] = onto
    toggle_key(r, &s.key, card, under)
    toggle_key(r, &s.key, card, onto)
    if under == IN_CELL:
        s.in_cells ^= bit(card)
        s.tops |= bit(card)
    elif under < FLOOR:
        s.tops |= bit(under)
    s.tops &= ~bit(onto if onto <= FLOOR else card)
    s.in_cells |= <uint64_t>(onto == IN_CELL) << card
    s.away ^= <uint64_t>(onto == AT_HOME) << card


cdef inline void send_safe_cards_home(const Rules* r, Spread* s) noexcept nogil:
    cdef HomeProgress homes = HomeProgress(wanted=due_cards(s.away), away=s.away)
    cdef uint64_t free = homes.wanted & (s.tops | s.in_cells)
    while free:
        if is_safe(r, &homes, lowest(free)):
            shift(r, s, lowest(free), AT_HOME)
            homes = HomeProgress(wanted=due_cards(s.away), away=s.away)
            free = homes.wanted & (s.tops | s.in_cells)
        else:
            free &= free - 1


cdef inline int list_shifts(const Rules* r, const Spread* s, Shift* shifts) noexcept nogil:
    """Every move of one card, and the supermoves that `spell_out` can make."""
    cdef int cells = r.first_reserve - r.columns - count_bits(s.in_cells)
    cdef int gaps = r.columns - count_bits(s.tops), count = 0, top, card, carried
    cdef int most = cells + 1 << min(gaps, 4) * (r.fill == r.deck)
    cdef int most_to_gap = cells + 1 << min(gaps - 1, 4) * (r.fill == r.deck) if gaps else 0
    cdef uint64_t free = s.tops | s.in_cells, targets
    while free:
        top = card = lowest(free)
        free &= free - 1
        if due_cards(s.away) & bit(card):
            shifts[count], count = Shift(card, top, AT_HOME), count + 1
        if cells and s.under[card] != IN_CELL:
            shifts[count], count = Shift(card, top, IN_CELL), count + 1
        for carried in range(1, most + 1):
            targets = r.build[card] & s.tops
            while targets:
                shifts[count], count = Shift(card, top, lowest(targets)), count + 1
                targets &= targets - 1
            if carried <= most_to_gap and r.fill & bit(card) and s.under[card] != FLOOR:
                shifts[count], count = Shift(card, top, FLOOR), count + 1
            if s.under[card] >= FLOOR or not r.build[card] & bit(s.under[card]):
                break
            card = s.under[card]
    return count


cdef inline Move whole_lift(const Rules* r, const Position* p, int card) noexcept nogil:
    """A move, as yet to nowhere, of a card that is away and all that lies on it."""
    cdef int pile, place
    for pile in range(r.first_home):
        for place in range(p.heights.size[pile]):
            if p.cards[pile][place] == card:
                return new_move(pile, 0, p.heights.size[pile] - place)
    return new_move(0, 0, 0)


cdef inline Move* play_shift(const Rules* r, Position* p, Shift step, Move* line) noexcept nogil:
    """Write its plain moves from `line` on, and return their end."""
    cdef Move move = whole_lift(r, p, step.card)
    if step.onto == AT_HOME:
        move = move_home(r, p, move.source, step.card)
    elif step.onto < FLOOR:
        move.target = whole_lift(r, p, step.onto).source
    else:
        move.target = first_empty(p, 0 if step.onto == FLOOR else r.columns, -1)
    return spell_out(r, p, move, line)


cdef inline Move* play_home(const Rules* r, Position* p, uint64_t away, Move* line) noexcept nogil:
    """Likewise for the safe moves that leave only these cards away."""
    cdef Spread s
    cdef uint64_t free
    read_spread(r, p, &s)
    while s.away != away:
        free = due_cards(s.away) & (s.tops | s.in_cells) & ~away
        line = play_shift(r, p, Shift(lowest(free), 0, AT_HOME), line)
        shift(r, &s, lowest(free), AT_HOME)
    return line
