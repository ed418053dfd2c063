"""Scorpion with two cells, and a deal that they rescue."""

import attrs

import spiderfamily as sf
from spiderfamily.testing import check_ruleset

roomy = attrs.evolve(sf.SCORPION, name="roomy-scorpion", cells=sf.Cells(2))
check_ruleset(roomy, examples=5)
sf.save(roomy, "roomy.json")  # for: spiderfamily play roomy.json

for rules in (sf.SCORPION, roomy):
    print(rules.name, sf.solve(sf.Game(rules, 1)))
