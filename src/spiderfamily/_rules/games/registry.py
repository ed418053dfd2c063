"""Games by name."""

from __future__ import annotations

import functools

from ..._core.errors import InvalidRulesetError, UnknownRulesetError, quote
from ..ruleset import Ruleset

_OTHER_NAMES = {
    "Scorpion II": "easy-scorpion",
    "Wasp II": "wasp-2",
    "Beetle": "open-spider",
    "Scarab": "black-widow",
    "Scheidungsgrund": "grounds-for-a-divorce",
    "Spider (4 Suits)": "spider",
    "Big Spider (4 Suits)": "big-spider",
    "Spiderwort": "big-spider",
    "Klondike": "klondike-draw-1",
}
# In these, cards leave in pairs or from overlapping rows, which no ruleset can say.
_PAIRING_GAMES = ("pyramid", "tripeaks", "threepeaks", "montecarlo", "tutstomb")

_registered: dict[str, Ruleset] = {}


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


@functools.cache
def _built_in() -> dict[str, Ruleset]:
    from . import klondikes, relatives, spiders

    games = spiders.GAMES + relatives.GAMES + klondikes.GAMES
    named = {_key(rules.name): rules for rules in games}
    return named | {_key(other): named[_key(name)] for other, name in _OTHER_NAMES.items()}


def get_ruleset(name: str) -> Ruleset:
    """Find a game by its name or PySolFC's, in any case, spacing or punctuation.

    >>> sf.get_ruleset("Scorpion II").name
    'easy-scorpion'

    Raises:
        UnknownRulesetError: Suggesting the nearest name.
    """
    games = _built_in() | _registered
    key = _key(name)
    if key in games:
        return games[key]
    if any(game in key for game in _PAIRING_GAMES):
        raise UnknownRulesetError(
            f"{quote(name)} is not supported: the library has no pairing games, and none "
            "whose cards overlap in rows, such as Pyramid and TriPeaks"
        )
    import difflib

    near = difflib.get_close_matches(key[:100], games, n=1, cutoff=0.5)
    advice = f"; did you mean {games[near[0]].name!r}?" if near else ""
    raise UnknownRulesetError(f"no game is called {quote(name)}{advice}")


def ruleset_names() -> tuple[str, ...]:
    """The names of the built-in games, then of those registered.

    >>> sf.ruleset_names()[:4]
    ('scorpion', 'easy-scorpion', 'simple-simon', 'wasp')
    """
    return tuple(dict.fromkeys(r.name for r in (_built_in() | _registered).values()))


def register(rules: Ruleset, *, replace: bool = False) -> None:
    """Add a game under its name, for `get_ruleset` and for loading its saves.

    `replace` lets it take the place of a game that you registered, as when a
    notebook cell runs again. A built-in game is never replaced.

    >>> sf.register(attrs.evolve(sf.SCORPION, name="queens", fill=lambda c: c.rank == 12))
    >>> sf.get_ruleset("Queens").name
    'queens'

    Raises:
        InvalidRulesetError: If the name is taken.
    """
    key = _key(rules.name)
    if not key:
        raise InvalidRulesetError(f"name: {quote(rules.name)} has no letter or digit")
    holder = _built_in().get(key) or (None if replace else _registered.get(key))
    if holder:
        raise InvalidRulesetError(
            f"name: {quote(rules.name)} is taken by the game {holder.name!r}"
            + ("; pass replace=True" if key in _registered else "; choose another")
        )
    _registered[key] = rules


def other_names(rules: Ruleset) -> list[str]:
    """What else a built-in game is called."""
    return [other for other, name in _OTHER_NAMES.items() if name == rules.name]


def registered() -> tuple[Ruleset, ...]:
    """The games that programs have added."""
    return tuple(_registered.values())


def built_in_subclass(name: str) -> type[Ruleset] | None:
    """The class of a built-in game with hooks."""
    return next((type(r) for r in _built_in().values() if type(r).__name__ == name), None)
