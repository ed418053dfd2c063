# Turning the steps that have won a Klondike search into real moves.

from libc.stdint cimport uint32_t, uint64_t

from ..core.bits cimport bit, lowest
from ..core.cards cimport FACES, MAX_CARDS
from ..core.moves cimport Move, accepted, make_move, new_move
from ..core.position cimport Position
from ..core.tables cimport Rules
from ..proofs.draws cimport Reach, list_reaches
from .klondike_cards cimport Table, numbered_back
from .klondike_moves cimport Step, Stepper, list_steps, play_card, send_home, surely_home
from .klondike_search cimport Klondike, node_at, table_of


cdef enum:
    MOVES_A_STEP = 4 * FACES  # at most: each card comes down, is bared and goes home


cdef struct Replay:
    const Rules* rules
    Position position
    Move* line
    int length


cdef inline void add_move(Replay* g, Move move) noexcept nogil:
    g.line[g.length] = move
    g.length += 1
    make_move(g.rules, &g.position, move)


cdef inline int pile_taking(const Replay* g, int card, int first, int source) noexcept nogil:
    while first == source or not accepted(g.rules, &g.position, first) & bit(card):
        first += 1
    return first


cdef inline void move_card(Replay* g, int renumbered, bint goes_home) noexcept nogil:
    cdef const Rules* r = g.rules
    cdef const Position* p = &g.position
    cdef int card = numbered_back(renumbered), first = r.first_home if goes_home else 0
    cdef int pile, place, count
    cdef Reach reaches[MAX_CARDS]
    for pile in range(r.piles):
        for place in range(p.heights.size[pile]):
            count = p.heights.size[pile] - place
            if p.cards[pile][place] != card or (pile == r.waste and count > 1):
                continue
            if goes_home and count > 1:
                add_move(
                    g, new_move(pile, pile_taking(g, p.cards[pile][place + 1], 0, pile), count - 1)
                )
            add_move(g, new_move(pile, pile_taking(g, card, first, pile), 1 if goes_home else count))
            return
    for place in range(list_reaches(r, p, reaches)):
        if reaches[place].card == card:
            add_move(g, Move(r.waste, pile_taking(g, card, first, r.waste), 1, reaches[place].draws))


cdef inline void replay_tidying(Replay* g, const Stepper* s, Table* t) noexcept nogil:
    cdef uint64_t cards = surely_home(s, t)
    while cards:
        move_card(g, lowest(cards), True)
        send_home(s, t, lowest(cards))
        cards = surely_home(s, t)


cdef inline void replay_step(Replay* g, const Stepper* s, Table* t, const Step* step) noexcept nogil:
    cdef int card
    for card in range(step.card & 1, step.card if step.goes_home else 0, 2):
        if numbered_back(card) // 13 == numbered_back(step.card) // 13 and not t.home & bit(card):
            move_card(g, card, True)
            t.home |= bit(card)
    for card in range(FACES - 1, -1, -1):
        if step.brought & bit(card):
            move_card(g, card, False)
    t.built, t.home = t.built | step.brought, t.home & ~step.brought
    move_card(g, step.card, step.goes_home)
    play_card(s, t, step.card, step.goes_home)
    t.redeals = step.after.redeals
    replay_tidying(g, s, t)


cdef inline void replay_win(Replay* g, Klondike* k) noexcept nogil:
    """Follow the win's links. The line has room for a step for each of its nodes."""
    cdef Stepper* s = &k.stepper
    cdef Table t = k.start, after
    cdef uint32_t index = node_at(&k.game, 0).links.following
    cdef const Step* step
    s.at_hand = k.game.at_hand
    if s.at_hand:
        t.drawn = 0
    replay_tidying(g, s, &t)
    while index:
        after, step = table_of(node_at(&k.game, index)), s.steps
        list_steps(s, &t)
        while not (
            step.after.built == after.built and step.after.home == after.home
            and step.after.drawn == after.drawn and step.after.redeals == after.redeals
        ):
            step += 1
        replay_step(g, s, &t, step)
        index = node_at(&k.game, index).links.following
