"""Pocket Scorpion: three suits of seven ranks, in five columns."""

import attrs

import spiderfamily as sf
from spiderfamily.testing import check_ruleset

pocket = attrs.evolve(
    sf.SCORPION,
    name="pocket-scorpion",
    deck=sf.Deck(suits="CSH", ranks=7),
    pattern=sf.Pattern.from_heights([4, 4, 4, 3, 3], face_down=[2, 1]),
)
check_ruleset(pocket)
sf.save(pocket, "pocket.json")  # for: spiderfamily play pocket.json
print(sf.Game(pocket, deal=1))
