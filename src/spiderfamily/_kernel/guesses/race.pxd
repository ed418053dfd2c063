# A race between plans, to lose the fewest of some winnable guesses at the hidden cards.
#
# What is found out is kept, so work that stops for want of states can simply be asked again.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memmove

from ..core.bits cimport scramble
from ..core.cards cimport FACES
from ..core.moves cimport Move, can_be_made, make_move
from .scorpion_solving cimport Scorpion, solve_scorpion
from .solving cimport IS_LOST, IS_WON, Solving, Verdict, solve
from .steps cimport LONGEST_WIN, Win, step_for, still_wins
from ..core.position cimport MAX_PACKED, unpack

cdef enum:
    WHOLE = 10  # a lost guess, in the units of losses
    UNDECIDED = 7
    UNTRIED = 255
    SETTING_UP = 8  # what laying out a guess costs, in states
    FEW_CARDS = 8  # whose orders are gone through without repeats
    STRIDE = 1000003  # through those orders; a prime

cdef struct Guess:
    uint8_t cards[FACES]
    Win win  # the last one found

cdef struct Entrant:
    int length
    Move moves[LONGEST_WIN]
    uint8_t* losses  # by guess
    int64_t lost  # their sum
    int tried  # guesses

cdef struct Race:
    Solving solving
    bint is_scorpion  # which has a solver of its own
    Scorpion scorpion
    uint8_t blank[MAX_PACKED]
    uint8_t* places[FACES]  # of the unknown cards, in the position being solved
    uint8_t unknown[FACES]
    int unknown_count
    uint64_t seed
    uint64_t drawn
    uint64_t orders  # of the unknown cards if they are few, or else 0
    Guess* guesses  # the winnable ones
    int32_t* order  # of the guesses: those that some plan has just lost come first
    int count
    int64_t stop_at  # states


cdef inline void draw_guess(Race* race, Guess* guess) noexcept nogil:
    cdef uint64_t number = race.drawn * STRIDE
    cdef int i, other
    for i in range(race.unknown_count):
        if not race.orders:
            number = scramble(race.seed + race.drawn * FACES + i)
        other, number = number % (i + 1), number // (i + 1)
        guess.cards[i] = guess.cards[other]
        guess.cards[other] = race.unknown[i]
    guess.win.length = 0
    race.drawn += 1


cdef inline bint set_up(Race* race, const Guess* guess, const Entrant* plan) noexcept nogil:
    """Lay a guess out, and make the plan's moves if there is one. False if that fails."""
    cdef Solving* s = &race.solving
    cdef int i
    s.states += SETTING_UP
    unpack(s.rules, &s.position, race.blank)
    for i in range(race.unknown_count):
        race.places[i][0] = guess.cards[i]
    s.win.length = plan.length if plan else 0
    for i in range(s.win.length):
        if not can_be_made(s.rules, &s.position, plan.moves[i]):
            return False
        s.win.steps[i] = step_for(&s.position, plan.moves[i])
        make_move(s.rules, &s.position, plan.moves[i])
    return True


cdef inline int loss_of(Race* race, Guess* guess, const Entrant* plan) noexcept nogil:
    cdef Solving* s = &race.solving
    if guess.win.length and set_up(race, guess, plan):
        if still_wins(s.rules, &s.position, &guess.win):
            return 0
    cdef Verdict verdict = IS_LOST
    if set_up(race, guess, plan):
        verdict = solve_scorpion(&race.scorpion, s) if race.is_scorpion else solve(s)
    if verdict != IS_WON:
        return WHOLE if verdict == IS_LOST else UNDECIDED
    guess.win = s.win
    return 0


cdef inline void note_loss(Entrant* plan, int guess, int loss) noexcept nogil:
    plan.losses[guess] = loss
    plan.lost += loss
    plan.tried += 1


cdef inline bint add_guesses(Race* race, int wanted, Entrant* leader) noexcept nogil:
    """A guess that is lost already is lost under every plan, so it is left out.

    False means that the states ran out first.
    """
    cdef Guess* guess
    while race.count < wanted and not 0 < race.orders <= race.drawn:
        if race.solving.states >= race.stop_at:
            return False
        guess = &race.guesses[race.count]
        draw_guess(race, guess)
        if 2 * <uint64_t>race.count > race.drawn and loss_of(race, guess, leader) == 0:
            note_loss(leader, race.count, 0)  # where most are won, this saves a search
        elif loss_of(race, guess, NULL):
            continue
        race.order[race.count] = race.count
        race.count += 1
    return True


cdef inline bint try_guesses(Race* race, Entrant* plan, int64_t most) noexcept nogil:
    """Try a plan on the guesses until it has lost `most`. False means as above."""
    cdef int i, guess
    for i in range(race.count):
        if plan.lost >= most:
            break
        guess = race.order[i]
        if plan.losses[guess] != UNTRIED:
            continue
        if race.solving.states >= race.stop_at:
            return False
        note_loss(plan, guess, loss_of(race, &race.guesses[guess], plan))
        if plan.losses[guess]:
            memmove(race.order + 1, race.order, i * sizeof(int32_t))
            race.order[0] = guess
    return True
