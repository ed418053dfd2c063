"""A progress bar, where someone is there to see it."""

from __future__ import annotations

import sys
import warnings
from typing import Any


def is_missing(stream: object) -> bool:
    """Whether a standard stream is absent or closed, as in a service or under pythonw."""
    return stream is None or getattr(stream, "closed", False)


def progress_bar(show: bool | None, **options: Any) -> Any:
    """With `show` None, it appears in a terminal or a notebook, after a second."""
    with warnings.catch_warnings():  # of a notebook without widgets, which gets text
        warnings.simplefilter("ignore")
        from tqdm.auto import tqdm

    if is_missing(sys.stderr):
        return tqdm(disable=True)
    watched = getattr(sys.stderr, "isatty", bool)() or "ipykernel" in sys.modules
    wanted = watched if show is None else show
    return tqdm(disable=not wanted, delay=0 if show else 1, leave=False, **options)
