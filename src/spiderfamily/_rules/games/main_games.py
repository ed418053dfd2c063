"""The three main games."""

import attrs

from ..pattern import Pattern
from ..policies import Fill, Link
from ..ruleset import Ruleset

SCORPION = Ruleset(
    name="scorpion",
    pattern=Pattern.from_heights([7] * 7, face_down=[3] * 4),
    build=Link.SAME_SUIT,
    fill=Fill.KING,
)
EASY_SCORPION = attrs.evolve(
    SCORPION,
    name="easy-scorpion",
    pattern=Pattern.from_heights([7] * 7, face_down=[3] * 3),
)
SIMPLE_SIMON = Ruleset(
    name="simple-simon",
    pattern=Pattern("U" * width for width in (9, 8, 7, 6, 5, 4, 3, 10)),
    build=Link.ANY_SUIT,
    lift=Link.SAME_SUIT,
)
