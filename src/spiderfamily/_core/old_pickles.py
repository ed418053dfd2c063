"""Opening pickles that name the private modules of releases 0.1 and 0.2."""

from __future__ import annotations

import importlib
from importlib.machinery import ModuleSpec
from types import ModuleType

# Each module that is gone, and where its private classes are now. Its public ones are
# in the package itself.
_MOVED = {
    **dict.fromkeys(
        """
        _analysis _analysis.chains _analysis.deadlocks _analysis.debt _analysis.facts
        _analysis.hints _analysis.post_mortem _analysis.review _cards _catalogue
        _difficulty _errors _events _layout _moves _notation _piles
        """.split(),  # noqa: SIM905
        "",
    ),
    "_analysis.advice": "players._advice",
    "_catalogue.hooked": "_rules.games.hooked",
    "_notation.slots": "_boards.slots",
    "players._following": "players._plan_keeper",
}
_RENAMED = {"Follower": "PlanKeeper"}


class MovedModules:
    """An import hook that stands in for those modules."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        package, _dot, rest = name.partition(".")
        if package != "spiderfamily" or rest not in _MOVED:
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        now = _MOVED[module.__name__.partition(".")[2]]
        home = importlib.import_module(f"spiderfamily.{now}".rstrip("."))

        def find(name: str) -> object:
            return getattr(home, _RENAMED.get(name, name))

        vars(module)["__getattr__"] = find
