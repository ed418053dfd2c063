"""Reading and writing files and JSON within the stated limits."""

from __future__ import annotations

import contextlib
import errno
import json
import os
import re
import shutil
import uuid
from pathlib import Path
from typing import Any, TypeAlias

from .._errors import ParseError, quote

StrPath: TypeAlias = str | os.PathLike[str]

MAX_CHARACTERS = 32_000_000
MAX_DEPTH = 20
MAX_KEYS = 1000
MAX_BRACKETS = 10_000
_TOO_DEEP = f"the JSON is nested more than {MAX_DEPTH} levels deep"
_NOT_JSON = re.compile(
    r"^[ \t]*(?:#|//|```|~~~).*|\A\s*(?:/\*(?s:.*?)\*/|<!--(?s:.*?)-->)", re.MULTILINE
)


def read_text(path: StrPath) -> str:
    """Read a UTF-8 file, stopping just past the size limit."""
    try:
        with open(path, encoding="utf-8-sig") as file:
            return file.read(MAX_CHARACTERS + 1)
    except UnicodeDecodeError:
        raise ParseError("the file is not UTF-8 text: save it as UTF-8") from None


def check_writable(path: StrPath) -> None:
    """Refuse a read-only file, even where the system would let us replace it."""
    with contextlib.suppress(FileNotFoundError):
        if not (os.stat(path).st_mode & 0o222 and os.access(path, os.W_OK)):
            raise PermissionError(errno.EACCES, "The file is read-only", os.fspath(path))


def write_text(path: StrPath, text: str) -> None:
    """Replace a file in one step, so that a failure leaves the old one whole.

    A pipe or a device is written into instead.
    """
    try:
        check_writable(path)
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "w", encoding="utf-8") as file:
                file.write(text)
        else:
            _replace(Path(os.path.realpath(path)), text)
    except OSError as error:  # name the user's file, not the draft
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from None


def _replace(target: Path, text: str) -> None:
    draft = target.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        with open(draft, "x", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        os.replace(draft, target)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def without_comments(text: str) -> str:
    """Blank out comment lines and Markdown fences. The other lines keep their numbers."""
    return _NOT_JSON.sub(lambda found: "\n" * found[0].count("\n"), text)


def parse_json(text: str) -> Any:
    if len(text) > MAX_CHARACTERS:
        raise ParseError(f"a file has at most {MAX_CHARACTERS:,} characters")
    text = without_comments(text.removeprefix("\ufeff"))
    if not text.strip():
        raise ParseError("the file is empty")
    if text.count("[") + text.count("{") > MAX_BRACKETS:
        raise ParseError(f"{_TOO_DEEP}, or opens more than {MAX_BRACKETS:,} brackets")
    try:
        return json.loads(text, object_pairs_hook=_unique_keys)
    except ParseError:
        raise
    except json.JSONDecodeError as error:
        raise ParseError(
            f"line {error.lineno}, column {error.colno}: "
            f"the JSON is broken or cut short ({error.msg})"
        ) from None
    except RecursionError:
        raise ParseError(_TOO_DEEP) from None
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
