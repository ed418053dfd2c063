"""Network files, and which of those that ship suits a game.

A file is one line of JSON, then the weights: the low bytes of 16-bit numbers and then
their high bytes, deflated.
"""

from __future__ import annotations

import functools
import json
import os
import sys
import zlib
from array import array
from collections.abc import Set
from importlib import resources
from typing import NamedTuple

from ..._core.cards import mask_of
from ..._core.errors import InvalidArgumentError, ParseError, located, quote
from ..._core.files import StrPath, replacing
from ..._core.json_text import check_version, parse_json
from ..._kernel import is_built
from ..._rules.digest import rules_digest
from ..._rules.interface import has_own_deal, hooks_of, tables_of
from ..._rules.policies import Link, StockRule, link_rows
from ..._rules.ruleset import Ruleset
from ..._rules.tables import Tables

_FORMAT, _VERSION = "spiderfamily-network", 1
_LONGEST_HEADER, _LARGEST = 10_000, 4_000_000  # bytes
_digest_of = functools.lru_cache(maxsize=128)(rules_digest)  # each decision asks


class Network(NamedTuple):
    numbers: array[int]
    game: str  # the name of the rules that it was trained on
    digest: str  # of those rules
    games: int  # that it has played

    def was_trained_on(self, rules: Ruleset) -> bool:
        return self.digest == _digest_of(rules)

    def check_suits(self, rules: Ruleset) -> None:
        if not self.was_trained_on(rules):
            raise InvalidArgumentError(
                f"network: it was trained for {quote(self.game)}, and the rules of "
                f"{quote(rules.name)} are not those: train one with spiderfamily train"
            )


def write_network(network: Network, path: StrPath) -> None:
    header = {"format": _FORMAT, "version": _VERSION} | network._asdict()
    del header["numbers"]
    data, low = network.numbers.tobytes(), int(sys.byteorder == "big")
    with replacing(path) as file:
        file.write(json.dumps(header).encode() + b"\n")
        file.write(zlib.compress(data[low::2] + data[1 - low :: 2], 9))


def as_data(rules: Ruleset) -> Ruleset:
    """The rules without their subclass, where that changes nothing in play."""
    if type(rules) is Ruleset or hooks_of(rules) or has_own_deal(rules):
        return rules
    return Ruleset.based_on(rules)


def network_for(rules: Ruleset, path: StrPath | None) -> Network | None:
    """A user's network if one is named, or else the shipped one that suits the game."""
    if path is not None:
        (network := read_network(path)).check_suits(rules)
        return network
    name = network_name(rules) if is_built() else None
    return shipped_network(name) if name else None


def read_network(path: StrPath) -> Network:
    if not isinstance(path, str | os.PathLike):
        raise InvalidArgumentError(f"network: expected a file's name, not {quote(path)}")
    status = os.stat(path)
    return _read(os.fspath(path), (status.st_ino, status.st_mtime_ns, status.st_size))


@functools.lru_cache(maxsize=8)
def _read(path: str, _state: object) -> Network:
    with open(path, "rb") as file, located(path):
        return _parse(file.readline(_LONGEST_HEADER), file.read(_LARGEST))


def _parse(first_line: bytes, deflated: bytes) -> Network:
    if not is_built():
        raise InvalidArgumentError("a network needs the compiled kernel, which is missing")
    from ..._kernel.player.planner import NUMBERS

    if not first_line.startswith(json.dumps({"format": _FORMAT})[:-1].encode()):
        raise ParseError("this is not a network file: spiderfamily train writes those")
    inflater = zlib.decompressobj()
    try:
        header = parse_json(first_line.decode("ascii"))
        planes = inflater.decompress(deflated, 2 * NUMBERS + 1)
        about = str(header["game"]), str(header["digest"]), int(header["games"])
    except (ValueError, LookupError, TypeError, zlib.error):
        raise ParseError("the network file is damaged or cut short") from None
    check_version(header.get("version"), _VERSION)
    if not inflater.eof or len(planes) != 2 * NUMBERS:
        raise ParseError("the network file is damaged or cut short")
    data, low = bytearray(len(planes)), int(sys.byteorder == "big")
    data[low::2], data[1 - low :: 2] = planes[:NUMBERS], planes[NUMBERS:]
    return Network(array("h", data), *about)


@functools.lru_cache(maxsize=128)
def network_name(rules: Ruleset) -> str | None:
    """The network that was trained on games like this one, if there is any."""
    tables = tables_of(rules)
    kinds = {row.kind for row in tables.side_piles}
    if tables.deck.ranks != 13 or tables.runs_stay:
        return None
    if tables.stock_rule is StockRule.DRAW:
        return _for_drawing(tables, kinds - {"home", "waste"}) if "home" in kinds else None
    if tables.lifts_freely:
        return None if kinds - {"home"} else _for_free_lifting(tables, bool(kinds))
    if kinds:
        return None
    suits = len(set(tables.deck.suits))
    if suits == 4 and sum(rules.pattern.heights) < len(tables.deck) == 52:
        return "spiderette"
    return {1: "spider-1-suit", 2: "spider-2-suits"}.get(suits, "spider")


def _for_free_lifting(tables: Tables, has_homes: bool) -> str:
    if has_homes or not tables.has_single_targets():
        return "yukon"
    return "wasp" if tables.fills_freely() else "scorpion"


def _builds_in_other_colours(tables: Tables) -> bool:
    """Where cards build only within a colour, such a game's network is worse than none."""
    alternate = link_rows(Link.ALTERNATE_COLOR, tables.deck)
    return not any(alternate[c._index] & ~tables.build[c._index] for c in tables.deck.cards)


def _is_like_canfield(tables: Tables) -> bool:
    return (
        tables.reserve_fills
        and (tables.passes, len(tables.deck)) == (None, 52)
        and all(targets.bit_count() <= 2 for targets in tables.build)
    )


def _for_drawing(tables: Tables, other_piles: Set[str]) -> str | None:
    kings = mask_of(filter(tables.is_king, tables.deck.cards))
    if tables.lift != tables.build or not _builds_in_other_colours(tables):
        return None
    if other_piles:
        return (
            "canfield" if other_piles == {"reserve"} and _is_like_canfield(tables) else None
        )
    if tables.passes is None:
        draw = 1 if tables.stock_draw == 1 else 3
        return f"klondike-draw-{draw}" if tables.fill == kings else None
    if (tables.stock_draw > 1 and tables.passes < 3) or len(tables.deck) != 52:
        return None
    if tables.passes == 1 and tables.fill == kings:
        return "vegas-klondike"
    return "westcliff" if tables.passes == 1 and tables.columns >= 10 else "casino-klondike"


@functools.cache
def shipped_network(name: str) -> Network:
    with (resources.files(__package__) / "weights" / f"{name}.weights").open("rb") as file:
        return _parse(file.readline(), file.read())
