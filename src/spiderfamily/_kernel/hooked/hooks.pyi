from typing import final

from ..._rules.ruleset import Ruleset
from ..core.rules import NativeRules

@final
class Hooks:
    """Answers one search's questions about positions. `native` has the rules' fields."""

    def __init__(self, rules: Ruleset, native: NativeRules) -> None: ...
