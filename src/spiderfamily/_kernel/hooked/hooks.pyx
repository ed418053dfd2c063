"""Asking a ruleset's hooks about the kernel's positions.

The kernel lists the moves that the fields allow, and makes the view that the hooks are given.
The answers are those of `legal_moves` in _rules/hooks.py, which is asked in the rare cases.

In Golf and its kind, many ways lead to the same columns and the same top of the waste, each with
other cards buried. If no move takes from the waste and no hook reads those cards, all the ways
have one future. To learn that, the hooks are given stand-ins, which tell when they are used.
"""

from cpython.object cimport PyObject_GenericSetAttr
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM
from libc.stdint cimport uint8_t

from ..core.blocks cimport Block
from ..core.cards cimport EVERY_CARD, MAX_CARDS
from ..core.keys cimport stirred, with_cards
from ..core.moves cimport is_won, list_moves, new_move
from ..core.tables cimport Rules

from ..._core.cards import ALL_CARDS
from ..._core.layout import View
from ..._core.moves import DEAL, Transfer
from ..._core.piles import PileView
from ..._rules.interface import checked_progress, has_progress, hooks_of
from ..._rules.movegen import TRANSFERS
from .stand_ins import LeftOut

cdef enum:
    FOR_DEAL = 1 << 24  # a move's code: the order of codes is that of `legal_moves`

cdef tuple CARDS = ALL_CARDS
cdef object new_object = object.__new__


cdef inline uint32_t code_of(int source, int target, int count) noexcept:
    return source << 16 | count << 8 | target if count else FOR_DEAL


cdef inline int add_code(uint32_t* codes, int count, uint32_t code) noexcept:
    """Keep the codes in order, each once, and return how many there are now."""
    cdef int i, place = count
    while place and codes[place - 1] > code:
        place -= 1
    if place and codes[place - 1] == code:
        return count
    for i in range(count, place, -1):
        codes[i] = codes[i - 1]
    codes[place] = code
    return count + 1


cdef inline tuple cards_of(const uint8_t* codes, int count):
    return tuple([CARDS[codes[i]] for i in range(count)])


cdef class Hooks:
    def __cinit__(self, rules, NativeRules native not None):
        hooked = hooks_of(rules)
        self.rules, self.native, self.piles, self.looks = rules, native, [None] * KEPT_PILES, []
        self.is_won = rules.is_won if "is_won" in hooked else None
        self.extra_moves = rules.extra_moves if "extra_moves" in hooked else None
        self.forbids = rules.forbids if "forbids" in hooked else None
        self.progress = checked_progress if has_progress(rules) else None

    cdef int leave_out_buried(self) except -1:
        """From now on, until they matter. Then `stand_ins` is None again."""
        self.stand_ins = [LeftOut(self.looks) for _ in range(MAX_CARDS)]
        return 0

    cdef int ask(self, const Position* p, tuple foundations, layout) except -1:
        """The layout is None if the position and its foundations tell all that a view has."""
        if self.stand_ins is not None:
            if self._ask_without_buried(p, foundations):
                return 0
            self.stand_ins = None
        return self._ask(p, self._view(p, foundations) if layout is None else layout.view())

    cdef int ask_with(self, const Position* p, tuple foundations, waste, stock_size) except -1:
        """The view has this waste and size of the stock, whatever the position's are."""
        return self._ask(p, self._view(p, foundations, waste, stock_size))

    cdef bint _ask_without_buried(self, const Position* p, tuple foundations) except -1:
        """False means that the buried cards matter."""
        cdef int i
        try:
            self._ask(p, self._view(p, foundations))
        except Exception:
            if not self.looks:
                raise
        for i in range(self.count):
            if self.moves[i].count and self.moves[i].source == self.native.tables.waste:
                return False
        return not self.looks

    cdef int _ask(self, const Position* p, view) except -1:
        cdef const Rules* r = &self.native.tables
        cdef bint is_listed = False
        cdef uint32_t code
        cdef int i, kept = 0
        self.count, self.share = 0, 0
        try:
            self.has_won = is_won(r, p) if self.is_won is None else bool(self.is_won(view))
            if self.has_won:
                return 0
            if not r.stock_last:  # where the hooks' moves decide whether a deal is allowed
                for i in range(list_moves(r, p, False, EVERY_CARD, EVERY_CARD, self.moves)):
                    code = code_of(self.moves[i].source, self.moves[i].target, self.moves[i].count)
                    self.count = add_code(self.codes, self.count, code)
                is_listed = self.extra_moves is None or self._add_transfers(
                    p, self.extra_moves(view)
                )
            if is_listed and self.forbids is not None:
                for i in range(self.count):
                    code = self.codes[kept] = self.codes[i]
                    kept += not self.forbids(view, DEAL if code == FOR_DEAL else TRANSFERS[
                        code >> 16, code & 255, code >> 8 & 255
                    ])
                self.count = kept
        except RecursionError:  # which the rules put into words
            is_listed = False
        if not is_listed:
            moves, self.count = self.rules.legal_moves(view), 0
            self._add_transfers(p, [move for move in moves if move != DEAL])
            if DEAL in moves:
                self.count = add_code(self.codes, self.count, FOR_DEAL)
        for i in range(self.count):
            code = self.codes[i] % FOR_DEAL
            self.moves[i] = new_move(code >> 16, code & 255, code >> 8 & 255)
        if self.progress is not None:
            self.share = self.progress(self.rules, view)
        return 0

    cdef bint _add_transfers(self, const Position* p, moves) except -1:
        """False means that one is a deal, or cannot be made."""
        cdef int piles = self.native.tables.piles, source, target, count
        for move in moves:
            if not isinstance(move, Transfer):
                return False
            try:
                source, target, count = move.source, move.target, move.count
            except OverflowError:
                return False
            if not (0 <= source < piles and 0 <= target < piles and source != target):
                return False
            if not 0 < count <= p.heights.size[source] - p.heights.hidden[source]:
                return False
            self.count = add_code(self.codes, self.count, code_of(source, target, count))
        return True

    cdef object _pile(self, const Position* p, int pile):
        cdef int hidden = p.heights.hidden[pile], size = p.heights.size[pile] - hidden
        cdef int left_out = 0
        if pile == self.native.tables.waste and self.stand_ins is not None and size:
            left_out, size = size - 1, 1
        cdef const uint8_t* cards = p.cards[pile] + hidden + left_out
        cdef Key key = stirred(Key(hidden << 16 | left_out << 8 | size, 1), Block(0, 0))
        key = with_cards(key, cards, size)
        cdef size_t slot = key.low % KEPT_PILES
        if self.pile_keys[slot].low != key.low or self.pile_keys[slot].high != key.high:
            face_up = cards_of(cards, size)
            if left_out:
                face_up = (*self.stand_ins[:left_out], *face_up)
            self.piles[slot], self.pile_keys[slot] = PileView(hidden, face_up), key
        return self.piles[slot]

    cdef object _view(self, const Position* p, tuple foundations, waste=None, stock_size=None):
        """It is filled in as in `new_view`, since the constructor is ten times as slow."""
        cdef const Rules* r = &self.native.tables
        cdef int pile, first_waste = r.first_home - (r.waste >= 0)
        cdef tuple piles = PyTuple_New(r.piles)
        for pile in range(r.piles):
            seen = waste if pile == r.waste and waste is not None else self._pile(p, pile)
            Py_INCREF(seen)
            PyTuple_SET_ITEM(piles, pile, seen)
        view = new_object(View)
        PyObject_GenericSetAttr(view, "piles", piles)
        PyObject_GenericSetAttr(view, "tableau", piles[:r.columns])
        PyObject_GenericSetAttr(view, "cells", piles[r.columns:r.first_reserve])
        PyObject_GenericSetAttr(view, "reserves", piles[r.first_reserve:first_waste])
        PyObject_GenericSetAttr(view, "waste", piles[first_waste:r.first_home])
        PyObject_GenericSetAttr(view, "homes", piles[r.first_home:])
        PyObject_GenericSetAttr(view, "foundations", foundations)
        PyObject_GenericSetAttr(view, "stock_size", (
            p.heights.stock_size if stock_size is None else stock_size
        ))
        PyObject_GenericSetAttr(view, "redeals", p.heights.redeals)
        PyObject_GenericSetAttr(view, "seen_stock", (
            cards_of(p.stock, p.heights.stock_size)[::-1] if p.heights.has_turned else ()
        ))
        return view
