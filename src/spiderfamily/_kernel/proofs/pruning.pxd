# Applying the pruning rules that are on. _rules/proofs.py knows where each is sound.

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from .buried cimport has_buried_targets
from .card_map cimport CardMap, map_cards
from ..core.cards cimport EVERY_CARD
from .cells cimport lacks_cells
from .columns cimport lacks_columns
from .deadlock cimport is_deadlocked
from .draws cimport list_draws
from ..core.moves cimport Move, list_moves
from .order cimport choose_cards
from ..core.position cimport Position
from .safe_moves cimport find_safe_move
from .shortage cimport is_short_of_cards
from .splits cimport drop_needless_splits
from .stranded cimport strands_a_card
from ..core.tables cimport Rules
from ..core.supermoves cimport list_supermoves
from .targets cimport test_targets
from .verdicts cimport LOST, Verdicts
from .waste cimport is_waste_stuck
from .waste_runs cimport is_waste_too_deep

cdef enum:
    MORE_AT_START = 200  # times as many tries for the first position, where a proof ends it all
    MOST_TRIES = 100000

cdef struct Pruning:
    bint symmetry
    bint deadlock
    bint buried
    bint columns
    bint cells
    bint rings  # only for the first position: see schedule.pxd
    bint order
    bint shapes
    bint counting  # it needs `Verdicts`, so the searches that have them call it
    bint safe_moves
    bint targets
    bint stranded
    bint shortage
    bint waste
    bint waste_runs
    bint trades  # the scout begins with that easier game: see schedule.pxd
    bint draws
    bint splits
    bint supermoves  # which adds moves
    int tries  # choices that a proof may try for one position


cdef inline bint tests_for_losses(const Pruning* on) noexcept nogil:
    """Whether `is_hopeless` has any proof to try."""
    return on.deadlock or on.columns or on.cells or on.targets


cdef inline bint is_plainly_lost(
    const Rules* r, const Pruning* on, const Position* p, Verdicts* known, int64_t* effort
) noexcept nogil:
    """The proofs that need no map of the cards."""
    return (
        on.shortage and is_short_of_cards(r, p)
        or on.buried and has_buried_targets(r, p)
        or on.stranded and strands_a_card(r, p)
        or on.waste and is_waste_stuck(r, p, known, effort)
        or on.waste_runs and is_waste_too_deep(r, p)
    )


cdef inline bint is_hopeless(
    const Rules* r, const Pruning* on, const CardMap* cards, Verdicts* known, int tries,
    int64_t* effort
) noexcept nogil:
    """`known` may be NULL."""
    if on.deadlock and is_deadlocked(r, cards):
        return True
    if on.targets and test_targets(r, cards, known, tries, effort) == LOST:
        return True
    if on.cells and lacks_cells(r, cards, tries, effort):
        return True
    return on.columns and lacks_columns(r, cards, tries, effort)


cdef inline int tries_at_start(const Pruning* on) noexcept nogil:
    return min(MORE_AT_START * on.tries, MOST_TRIES)


cdef inline bint is_lost_at_start(
    const Rules* r, const Pruning* on, const Position* p
) noexcept nogil:
    cdef CardMap cards
    cdef int64_t effort = 0
    if is_plainly_lost(r, on, p, NULL, &effort):
        return True
    if not tests_for_losses(on):
        return False
    map_cards(r, p, &cards)
    return is_hopeless(r, on, &cards, NULL, tries_at_start(on), &effort)


cdef inline int moves_to_try(
    const Rules* r, const Pruning* on, const Position* p, bint tested, Verdicts* known, Move* moves,
    int64_t* effort
) noexcept nogil:
    """List moves among which is the first of some win, if there is any.

    Without `draws`, `splits` and `supermoves`, that is of a shortest win.

    Unless the position has been `tested` before, return -1 if it is proved lost.
    """
    cdef uint64_t to_build = EVERY_CARD, to_park = EVERY_CARD
    cdef CardMap cards
    if on.safe_moves and find_safe_move(r, p, on.draws, moves):
        return 1
    if not tested and is_plainly_lost(r, on, p, known, effort):
        return -1
    if tests_for_losses(on) or on.order:
        effort[0] -= 20
        map_cards(r, p, &cards)
        if not tested and is_hopeless(r, on, &cards, known, on.tries, effort):
            return -1
        if on.order and not cards.outside:
            choose_cards(r, p, &cards, &to_build, &to_park)
    cdef int count = list_moves(r, p, on.symmetry, to_build, to_park, moves)
    if on.draws:
        count -= count > 0 and moves[count - 1].count == 0
        count += list_draws(r, p, on.symmetry, moves + count)
    if on.supermoves:
        count += list_supermoves(r, p, moves + count)
    if on.splits and (r.waste >= 0 or p.heights.stock_size == 0):
        count = drop_needless_splits(r, p, moves, count)
    return count


cdef inline Pruning while_trading(Pruning on) noexcept nogil:
    """Those of the rules that never read the suits in the columns."""
    cdef Pruning kept
    memset(&kept, 0, sizeof(Pruning))
    kept.symmetry, kept.draws, kept.waste = on.symmetry, on.draws, on.waste
    return kept
