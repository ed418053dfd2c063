"""Checks for your own variants, and Hypothesis strategies for your own tests.

It needs the ``testing`` extra.
"""

from ._checker import RulesetCheckError, check_ruleset
from ._strategies import cards, games, layouts

__all__ = ["RulesetCheckError", "cards", "check_ruleset", "games", "layouts"]
