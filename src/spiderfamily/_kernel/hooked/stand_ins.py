"""What a hook is given in place of the parts of a view that a search leaves out.

Any use of a stand-in fails, and is noted in its list of `looks`, since a hook may hide
the error. While that list is empty, the hooks' answers hold whatever was left out.
"""

from __future__ import annotations

from typing import NoReturn

from ..._core.cards import Card, Rank
from ..._core.piles import PileView

_LAST_ONE = slice(-1, None)
_OPERATORS = "add sub mul truediv floordiv mod divmod pow and or xor lshift rshift"


def _refuse(stand_in: object, *_: object) -> NoReturn:
    object.__getattribute__(stand_in, "_looks").append(True)
    raise LookupError("the solver left this out of the view, and will ask again")


class LeftOut:
    """A buried card. Like any card it is true, and is no number."""

    __slots__ = ("_looks",)

    def __init__(self, looks: list[bool]) -> None:
        self._looks = looks

    __getattribute__ = __hash__ = __repr__ = _refuse
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse


class LeftOutNumber(LeftOut):
    __slots__ = ()

    __bool__ = __index__ = __neg__ = __pos__ = __abs__ = __round__ = __invert__ = _refuse


for _name in _OPERATORS.split():
    setattr(LeftOutNumber, f"__{_name}__", _refuse)
    setattr(LeftOutNumber, f"__r{_name}__", _refuse)


class _LastCardOnly(LeftOut):
    """A pile's face-up cards. They are true, and give ``[-1]`` and ``[-1:]``."""

    __slots__ = ("_last",)

    def __init__(self, last: Card, looks: list[bool]) -> None:
        self._last, self._looks = last, looks

    def __bool__(self) -> bool:
        return True

    def __getitem__(self, index: object) -> object:
        if index == -1:
            return _last_of(self)
        return (_last_of(self),) if index == _LAST_ONE else _refuse(self)

    __len__ = __iter__ = __contains__ = __add__ = __radd__ = __mul__ = __rmul__ = _refuse


_last_of = vars(_LastCardOnly)["_last"].__get__


class RankOnly(Card):
    """A card without its suit."""

    __slots__ = ("_looks",)

    def __init__(self, rank: Rank, looks: list[bool]) -> None:
        object.__setattr__(self, "rank", rank)
        object.__setattr__(self, "_looks", looks)


for _name in "suit", "_index", "_bit":
    setattr(RankOnly, _name, property(_refuse))


def pile_with_top(top: Card, looks: list[bool]) -> PileView:
    """It tells neither what lies under that card, nor how much."""
    pile = PileView(0, ())
    object.__setattr__(pile, "face_up", _LastCardOnly(top, looks))
    return pile
