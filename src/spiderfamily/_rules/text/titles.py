"""A game's name as a heading."""

import re

# The titles that have lost something on becoming a name.
_SPELT = {
    "bakers-dozen": "Baker's Dozen",
    "bakers-game": "Baker's Game",
    "farmers-wife": "Farmer's Wife",
    "fechters-game": "Fechter's Game",
    "freds-spider": "Fred's Spider",
    "freecell": "FreeCell",
    "grandmothers-game": "Grandmother's Game",
    "mrs-mop": "Mrs. Mop",
    "wake-robin": "Wake-Robin",
    "wasp-2": "Wasp II",
    "will-o-the-wisp": "Will o' the Wisp",
}
_SMALL_WORDS = ("a", "and", "et", "for", "the")
_WITH_DECK = re.compile(r"(.+)-([0-9]+-(?:suit|deck)s?|draw-[0-9]+)")


def title_of(name: str) -> str:
    """Such as "Spider (2 Suits)" for "spider-2-suits". A name with capitals is kept."""
    if name != name.lower():
        return name
    if parts := _WITH_DECK.fullmatch(name):
        return f"{_spelt(parts[1])} ({_spelt(parts[2])})"
    return _spelt(name)


def _spelt(name: str) -> str:
    words = enumerate(name.split("-"))
    return _SPELT.get(name) or " ".join(
        word if place and word in _SMALL_WORDS else word.capitalize()
        for place, word in words
    )
