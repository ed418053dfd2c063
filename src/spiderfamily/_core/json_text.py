"""Reading JSON within the stated limits."""

from __future__ import annotations

import json
import re
from itertools import accumulate
from typing import Any

from .errors import ParseError, quote
from .files import MAX_CHARACTERS

MAX_DEPTH = 20
MAX_KEYS = 1000
MAX_BRACKETS = 10_000
_TOO_DEEP = f"the JSON is nested more than {MAX_DEPTH} levels deep"
_STRING = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?')
_XML = re.compile(r"\ufeff?\s*(<\?xml|<!DOCTYPE|<[A-Za-z]{4,})")
_NOT_JSON = re.compile(
    r"^[ \t]*(?:#|//|```|~~~).*|\A\s*(?:/\*(?s:.*?)\*/|<!--(?s:.*?)-->)", re.MULTILINE
)


def without_comments(text: str) -> str:
    """Blank out comment lines and Markdown fences. The other lines keep their numbers."""
    return _NOT_JSON.sub(lambda found: "\n" * found[0].count("\n"), text)


def refuse_xml(text: str) -> None:
    if start := _XML.match(text):
        program = "a KPatience save, in XML" if "kpat" in text[:1000].lower() else "XML"
        raise ParseError(
            f"this is {program} ({quote(start[1])}), which spiderfamily does not read: "
            "type the position as a board"
        )


def parse_json(text: str) -> Any:
    refuse_xml(text)
    if len(text) > MAX_CHARACTERS:
        raise ParseError(f"a file has at most {MAX_CHARACTERS:,} characters")
    text = without_comments(text.removeprefix("\ufeff"))
    if not text.strip():
        raise ParseError("the file is empty")
    if text.count("[") + text.count("{") > MAX_BRACKETS:
        raise ParseError(f"{_TOO_DEEP}, or opens more than {MAX_BRACKETS:,} brackets")
    # Before parsing, since Python in a browser does not survive too deep a recursion.
    brackets = re.findall(r"[\[\]{}]", _STRING.sub("", text))
    if any(d > MAX_DEPTH for d in accumulate(1 if b in "[{" else -1 for b in brackets)):
        raise ParseError(_TOO_DEEP)
    try:
        return json.loads(text, object_pairs_hook=_unique_keys)
    except ParseError:
        raise
    except json.JSONDecodeError as error:
        raise ParseError(
            f"line {error.lineno}, column {error.colno}: "
            f"the JSON is broken or cut short ({error.msg})"
        ) from None
    except ValueError:
        raise ParseError("the JSON holds a number with too many digits") from None


def check_depth(data: object) -> None:
    level = [data]
    for _ in range(MAX_DEPTH + 1):
        containers = {id(item): item for item in level if isinstance(item, dict | list)}
        if not containers:
            return
        level = [
            child
            for item in containers.values()
            for child in (item.values() if isinstance(item, dict) else item)
        ]
    raise ParseError(_TOO_DEEP)


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(pairs) > MAX_KEYS:
        raise ParseError(f"a JSON object has at most {MAX_KEYS:,} keys")
    result = {}
    for key, value in pairs:
        if key in result:
            raise ParseError(f"the key {quote(key)} is given twice")
        result[key] = value
    return result


def check_version(version: object, newest: int) -> None:
    if type(version) is not int or version < 1:
        raise ParseError(f"version: expected a whole number, not {quote(version)}")
    if version > newest:
        raise ParseError(
            f"version: {quote(version)} is newer than this release reads ({newest}); "
            "upgrade spiderfamily"
        )
