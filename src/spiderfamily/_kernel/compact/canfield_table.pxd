# A position of a game like Canfield: one deck, columns that are built from the floor up, a
# reserve, homes that keep their cards, and a stock that goes round any number of times.
#
# A column is one number: the set of its cards, its top card and its most buried one. That tells
# their order as long as no card has two in the set that it could lie on. In Canfield a column of
# more than 26 cards has two such like cards, and then the lower one is marked as covered.
#
# The waste and the stock are one row, the "talon". Draws are part of the play that they lead to,
# as in proofs/draws.pxd, so all that counts is which of its cards they can reach.

from libc.stdint cimport uint8_t, uint64_t

from ..core.bits cimport bit, count_bits, lowest, scramble
from ..core.cards cimport EVERY_CARD, FACES, MAX_CARDS
from ..core.moves cimport Move, make_move, new_move
from ..core.position cimport Position
from ..core.random_keys cimport Key
from ..core.tables cimport Rules
from ..proofs.draws cimport Reach, list_reaches
from ..proofs.safe_moves cimport due_cards, move_home
from .freecell_table cimport whole_lift


cdef enum:
    MOST_COLUMNS = 8
    RESERVE = MOST_COLUMNS  # the places besides the columns
    TALON = MOST_COLUMNS + 1
    HOME = MOST_COLUMNS + 2


cdef struct Stacks:  # what play does not change
    const Rules* rules
    uint8_t reserve[FACES]
    uint8_t row[FACES]  # the talon, from the waste's most buried card
    uint64_t like[FACES]  # the other cards that build as each does
    int plain_length  # no shorter column has two cards that one card could lie on


cdef struct Play:
    uint8_t card  # with all that lies on it; in the talon, its place in the row
    uint8_t source
    uint8_t target


cdef struct Tableau:
    uint64_t away  # from home
    uint64_t talon  # by place in the row
    uint64_t ends  # those of them that end a whole draw, in a fresh pass
    uint64_t reach  # those of them that may be played next
    uint64_t covered  # the cards that have a like card above them
    uint64_t reserved  # how many cards
    uint64_t columns[MOST_COLUMNS]


cdef inline int top_of(uint64_t column) noexcept nogil:
    return column >> FACES & 63


cdef inline int base_of(uint64_t column) noexcept nogil:
    return column >> FACES + 6


cdef inline uint64_t new_column(uint64_t cards, int top, int base) noexcept nogil:
    return cards | <uint64_t>top << FACES | <uint64_t>base << FACES + 6


cdef inline Key with_column(Key key, uint64_t column) noexcept nogil:
    """A sum, so that the order of the columns does not count."""
    return Key(key.low + scramble(column), key.high + scramble(~column * 3))


cdef inline int under(const Rules* r, const Tableau* t, uint64_t beneath, int card) noexcept nogil:
    """Which of the cards beneath this one it lies on, or could, where a column does not tell."""
    cdef uint64_t targets = r.build[card] & beneath
    return lowest(targets & ~t.covered or targets)


cdef inline bint tells_its_order(const Stacks* s, const Tableau* t, uint64_t column) noexcept nogil:
    cdef uint64_t targets, todo = column & EVERY_CARD & ~bit(base_of(column))
    while todo:
        targets = s.rules.build[lowest(todo)] & column & ~bit(lowest(todo))
        if count_bits(targets & t.covered) > 1 or count_bits(targets & ~t.covered) > 1:
            return False
        todo &= todo - 1
    return True


cdef inline uint64_t like_any(const Stacks* s, uint64_t cards) noexcept nogil:
    cdef uint64_t found = 0
    while cards:
        found, cards = found | s.like[lowest(cards)], cards & (cards - 1)
    return found


cdef inline void note_like_cards(Stacks* s) noexcept nogil:
    """Along a column a rank comes round again, in the other colour if the ranks are odd."""
    cdef const Rules* r = s.rules
    cdef int card, other
    s.plain_length = 2 * r.ranks
    for card in range(FACES):
        s.like[card] = 0
        for other in range(card % 13, FACES, 13):
            s.like[card] |= <uint64_t>(r.kind[other] == r.kind[card] and other != card) << other
        if r.build[card] & (<uint64_t>0x3FFFFFF << 26 * (card // 26)) or not r.ranks % 2:
            s.plain_length = r.ranks


cdef inline uint64_t last_of(uint64_t places) noexcept nogil:
    cdef int i
    for i in range(6):
        places |= places >> (1 << i)
    return places ^ places >> 1


cdef inline uint64_t next_after(uint64_t marks, uint64_t places) noexcept nogil:
    """The place that follows each marked one. The sum carries across the gaps."""
    return (marks << 1) + ~places & places


cdef inline uint64_t in_fresh_pass(const Tableau* t) noexcept nogil:
    return t.ends | last_of(t.talon)


cdef inline void take_from_talon(Tableau* t, int place, int draw) noexcept nogil:
    cdef uint64_t before = bit(place) - 1, in_this_pass = t.ends
    cdef int _
    for _ in range((count_bits(t.talon & before) + 1) % draw):
        in_this_pass = next_after(in_this_pass, t.talon)
    t.ends = t.ends & before | next_after(t.ends & ~before, t.talon)
    t.talon ^= bit(place)
    t.reach = in_fresh_pass(t) | in_this_pass & t.talon & ~before | last_of(t.talon & before)


cdef inline bint read_tableau(const Position* p, Stacks* s, Tableau* t) noexcept nogil:
    """False if the columns are too many, or one is not built or does not tell its order."""
    cdef const Rules* r = s.rules
    cdef int pile, place, card, drawn = p.heights.size[r.waste]
    cdef int size = drawn + p.heights.stock_size
    cdef uint64_t cards
    note_like_cards(s)
    t.away, t.talon, t.ends, t.reach, t.covered = 0, bit(size) - 1, 0, 0, 0
    t.reserved = p.heights.size[r.columns] if r.columns < r.waste else 0
    for place in range(size):
        s.row[place] = p.cards[r.waste][place] if place < drawn else p.stock[size - 1 - place]
        t.away |= bit(s.row[place])
        if (place + 1) % r.stock_draw == 0:
            t.ends |= bit(place)
        if place + 1 >= drawn and (place + 1 - drawn) % r.stock_draw == 0:
            t.reach |= bit(place)
    t.reach |= in_fresh_pass(t)
    for place in range(<int>t.reserved):
        s.reserve[place] = p.cards[r.columns][place]
        t.away |= bit(s.reserve[place])
    for pile in range(min(r.columns, MOST_COLUMNS)):
        cards = t.columns[pile] = 0
        for place in range(p.heights.size[pile]):
            card = p.cards[pile][place]
            if place and not r.build[card] & bit(p.cards[pile][place - 1]):
                return False
            t.covered |= cards & s.like[card]
            cards |= bit(card)
            t.columns[pile] = new_column(cards, card, p.cards[pile][0])
        if p.heights.hidden[pile] or not tells_its_order(s, t, t.columns[pile]):
            return False
        t.away |= cards
    return r.columns <= MOST_COLUMNS


cdef inline uint64_t lift(const Stacks* s, Tableau* t, Play play) noexcept nogil:
    """Take the cards away, and return them as a column."""
    cdef const Rules* r = s.rules
    cdef int card = play.card
    if play.source == TALON:
        take_from_talon(t, play.card, r.stock_draw)
        card = s.row[play.card]
    t.reserved -= play.source == RESERVE
    if play.source >= RESERVE:
        return new_column(bit(card), card, card)
    cdef uint64_t cards = 0, column = t.columns[play.source]
    if card == base_of(column):
        t.columns[play.source] = 0
        if t.reserved and r.reserve_fills:
            card = s.reserve[t.reserved - 1]
            t.columns[play.source] = lift(s, t, Play(card, RESERVE, play.source))
        return column
    card = top_of(column)
    while not cards & bit(play.card):
        cards |= bit(card)
        card = under(r, t, column & ~cards, card)
    if t.covered:
        t.covered &= ~(column & ~cards & like_any(s, cards))
    t.columns[play.source] = new_column(column & EVERY_CARD ^ cards, card, base_of(column))
    return new_column(cards, top_of(column), play.card)


cdef inline bint make_play(const Stacks* s, Tableau* t, Play play) noexcept nogil:
    """False if the column that it makes would not tell its order."""
    cdef uint64_t lifted = lift(s, t, play)
    if play.target == HOME:
        t.away ^= lifted & EVERY_CARD
        return True
    cdef uint64_t onto = t.columns[play.target], cards = (onto | lifted) & EVERY_CARD
    t.columns[play.target] = new_column(cards, top_of(lifted), base_of(onto or lifted))
    if count_bits(cards) <= s.plain_length:
        return True
    t.covered |= onto & like_any(s, lifted & EVERY_CARD)
    return tells_its_order(s, t, t.columns[play.target])


cdef inline int add_plays(
    const Rules* r, const uint64_t* accepts, uint64_t due, int card, Play play, Play* plays
) noexcept nogil:
    cdef int column, count = due >> card & 1
    plays[0] = play
    for column in range(r.columns):
        plays[count] = Play(play.card, play.source, column)
        count += accepts[column] >> card & (column != play.source)
    return count


cdef inline int list_plays(const Stacks* s, const Tableau* t, Play* plays) noexcept nogil:
    """One empty column stands for all."""
    cdef const Rules* r = s.rules
    cdef uint64_t accepts[MOST_COLUMNS]
    cdef uint64_t column, beneath, todo = t.reach, fill = r.fill
    cdef uint64_t due = due_cards(t.away), wanted = due
    cdef int source, card, count = 0
    for source in range(r.columns):
        column = t.columns[source]
        accepts[source], fill = r.takes[top_of(column)] if column else fill, fill if column else 0
        wanted |= accepts[source]
    while todo:
        card = s.row[lowest(todo)]
        if wanted & bit(card):
            count += add_plays(
                r, accepts, due, card, Play(lowest(todo), TALON, HOME), plays + count
            )
        todo &= todo - 1
    if t.reserved:
        card = s.reserve[t.reserved - 1]
        count += add_plays(r, accepts, due, card, Play(card, RESERVE, HOME), plays + count)
    for source in range(r.columns):
        column = beneath = t.columns[source]
        card = top_of(column)
        while column:
            count += add_plays(
                r, accepts, due & bit(top_of(column)), card, Play(card, source, HOME), plays + count
            )
            if card == base_of(column):
                break
            beneath &= ~bit(card)
            card = base_of(column) if r.lift_whole else under(r, t, beneath, card)
    return count


cdef inline Move real_move(const Stacks* s, Position* p, Play play) noexcept nogil:
    """Make the move that a play stands for, and return it."""
    cdef const Rules* r = s.rules
    cdef Reach reaches[MAX_CARDS]
    cdef int i, card = s.row[play.card] if play.source == TALON else play.card
    cdef Move move = new_move(r.waste, 0, 1) if play.source == TALON else whole_lift(r, p, card)
    for i in range(list_reaches(r, p, reaches) if play.source == TALON else 0):
        if reaches[i].card == card:
            move.draws = reaches[i].draws
    move.target = move_home(r, p, 0, card).target if play.target == HOME else play.target
    make_move(r, p, move)
    return move
