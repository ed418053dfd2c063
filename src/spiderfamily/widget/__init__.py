"""A table to play on in a notebook. It needs the ``notebook`` extra."""

from ._table import Table

__all__ = ["Table"]
