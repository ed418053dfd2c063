"""Reading any text file, and replacing one without ever losing the old."""

from __future__ import annotations

import contextlib
import errno
import functools
import io
import json
import os
import shutil
import stat
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any, TypeAlias, cast

from .errors import ParseError

StrPath: TypeAlias = str | os.PathLike[str]

MAX_CHARACTERS = 32_000_000


def as_text(stream: IO[bytes], errors: str = "strict") -> io.TextIOWrapper[Any]:
    """A stream as UTF-8, or as UTF-16 if it is marked so. Line ends stay as they are."""
    buffered = (
        io.BufferedReader(cast(io.RawIOBase, stream))
        if not hasattr(stream, "peek")
        else stream
    )
    encoding = json.detect_encoding(cast(Any, buffered).peek(4)[:4])
    return io.TextIOWrapper(buffered, encoding, errors, newline="")


def read_stream(stream: IO[bytes]) -> str:
    """Read text, stopping just past the size limit."""
    text = as_text(stream)
    text.reconfigure(newline=None)
    try:
        return str(text.read(MAX_CHARACTERS + 1))
    except UnicodeError:
        raise ParseError("this is not UTF-8 or UTF-16 text: save it as UTF-8") from None
    finally:
        text.detach()


def read_text(path: StrPath) -> str:
    with open(path, "rb") as file:
        return read_stream(file)


def check_writable(path: StrPath) -> None:
    """Refuse a read-only file, even where the system would let us replace it."""
    with contextlib.suppress(FileNotFoundError):
        if not (os.stat(path).st_mode & 0o222 and os.access(path, os.W_OK)):
            raise PermissionError(errno.EACCES, "The file is read-only", os.fspath(path))


def write_text(path: StrPath, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode())


@contextlib.contextmanager
def replacing(path: StrPath) -> Iterator[IO[bytes]]:
    """A file to write, which takes the old one's place only once it is whole.

    A pipe or a device is written into instead.
    """
    try:
        check_writable(path)
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as file:
                yield file
            return
        target = Path(os.path.realpath(path))
        # Nobody else can enter the folder, so the draft is private whatever its own mode.
        with tempfile.TemporaryDirectory(prefix=".", dir=target.parent) as folder:
            draft = Path(folder, "draft")
            with open(draft, "xb", opener=_opener_like(target)) as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            with contextlib.suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            os.replace(draft, target)
    except OSError as error:  # name the user's file, not the draft
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from None


def _opener_like(target: Path) -> Callable[[str, int], int]:
    mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else 0o666
    return functools.partial(os.open, mode=mode)
