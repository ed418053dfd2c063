"""The compiled parts of the solver, the best player and the environment."""

import functools
import importlib

_MODULES = """
    core.rules search.solver hooked.hooks hooked.guide hooked.sweep
    compact.solvers player.planner guesses.guesses batch.games
""".split()  # noqa: SIM905


@functools.cache
def is_built() -> bool:
    """Whether every module is there. With any missing, none is used."""
    try:
        for name in _MODULES:
            importlib.import_module(f".{name}", __name__)
    except ImportError:
        return False
    return True
