"""Making frozen values quickly."""

from typing import Any


def unfrozen_twin(kind: type) -> Any:
    """A class like `kind` whose fields can be set. Setting `__class__` then freezes it.

    The constructors convert and check their arguments, which would be a large part of
    the cost of a move. The rules already hold tuples, so they fill in one of these.
    """
    plain = {n: getattr(object, n) for n in ("__init__", "__setattr__", "__delattr__")}
    return type(f"{kind.__name__}Unfrozen", (kind,), {"__slots__": (), **plain})
