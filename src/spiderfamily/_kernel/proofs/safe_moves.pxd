# Sending a card home at once, where that cannot lose the game.
#
# It needs a game that is won at home alone, where each card has a home that rises in its
# suit. Call a card "due" if all lower cards of its suit are at home.
#
# Take an exposed card that is due. Gather what could be built on it, what could be built
# on those, and so on. A card that is at home for good needs no gathering. If homes give
# cards back it does, and so do the cards under it. The move is safe if each gathered card
# is at home, or is due and can only ever move with nothing on it. In FreeCell with three ranks:
#
#     home: AC     home: AS 2S     home: AH     home: AD
#     a: 2D 3S     b: 2C 3H        c: 2H 3C 3D
#
# 3S is due. 2H and 2D could be built on it, but both are due, and only aces could be built
# on them. So 3S goes home. With AD still in a column it would stay, since 2D might need it.
#
# Take any win, and play it with that move first. Whenever it moves a gathered card on its
# own, send that card home instead, or pass if it is there. Only gathered cards are ever put
# on gathered cards, so no other move loses its target, and the win is no longer.
#
# A stock must be one that the move cannot disturb: drawn onto a waste, or dealt to every
# column, empty or not, where no card that is dealt can be lifted unless it could be built.
# A card is not taken from a waste that will be drawn again several cards at a time, since
# that would shift the later draws. If a reserve fills a column early, that card can do all
# that it could have done from the reserve, and the two trade parts at the next refill.

from libc.stdint cimport uint64_t

from ..core.bits cimport bit, lowest
from ..core.cards cimport ACES, MAX_CARDS
from ..core.moves cimport Move, accepted, has_pass_left, new_move
from ..core.position cimport Position, top_card
from ..core.tables cimport STOCK_ALLOW, STOCK_DRAW, Rules
from .draws cimport Reach, list_reaches

cdef struct HomeProgress:
    uint64_t wanted  # the cards that a home would take
    uint64_t away  # the cards of which some copy is not at home


cdef inline uint64_t due_cards(uint64_t away) noexcept nogil:
    return away & ~(away << 1 & ~ACES)


cdef inline void note_home(const Rules* r, HomeProgress* homes, uint64_t next_card) noexcept nogil:
    if next_card:
        homes.wanted |= next_card
        homes.away |= (bit(lowest(next_card) // 13 * 13 + 13) - next_card) & r.deck


cdef inline bint is_safe(const Rules* r, const HomeProgress* homes, int card) noexcept nogil:
    cdef uint64_t away = homes.away, due = homes.wanted & ~(away << 1 & ~ACES)
    if not due & bit(card):
        return False
    cdef bint takes_back = r.side[r.first_home].gives
    cdef uint64_t todo = bit(card), gathered = 0
    cdef int other
    while todo:
        other = lowest(todo)
        gathered |= bit(other)
        if other != card and away & bit(other):
            if not due & bit(other) or r.carries[other] & away:
                return False
        todo |= r.takes[other]
        if takes_back:
            todo |= (bit(other) & ~ACES) >> 1 & r.deck
        else:
            todo &= away
        todo &= ~gathered
    return True


cdef inline Move move_home(const Rules* r, const Position* p, int pile, int card) noexcept nogil:
    cdef int home = r.first_home
    while not accepted(r, p, home) & bit(card):
        home += 1
    return new_move(pile, home, 1)


cdef inline bint find_safe_move(
    const Rules* r, const Position* p, bint may_draw, Move* move
) noexcept nogil:
    cdef HomeProgress homes = HomeProgress(wanted=0, away=0)
    cdef Reach reaches[MAX_CARDS]
    cdef int i, pile
    cdef bint turns = has_pass_left(r, p)
    if (p.heights.stock_size or turns) and (r.stock_last or not (
        r.stock_rule == STOCK_DRAW
        or r.stock_rule == STOCK_ALLOW and r.lifts_only_built and not r.reserve_fills
    )):
        return False
    for pile in range(r.first_home, r.piles):
        note_home(r, &homes, accepted(r, p, pile))
    for pile in range(r.first_home):
        if pile == r.waste and turns and r.stock_draw > 1:
            continue
        if p.heights.size[pile] and is_safe(r, &homes, top_card(p, pile)):
            move[0] = move_home(r, p, pile, top_card(p, pile))
            return True
    if may_draw and r.passes == 0 and r.stock_draw == 1:  # then every card is at hand
        for i in range(list_reaches(r, p, reaches)):
            if is_safe(r, &homes, reaches[i].card):
                move[0] = move_home(r, p, r.waste, reaches[i].card)
                move.draws = reaches[i].draws
                return True
    return False
