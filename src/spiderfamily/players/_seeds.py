"""Seeds for a player's chances."""

from .._core.layout import View


def view_seed(seed: int, view: View) -> str:
    """A seed for one decision, which is the same on every machine."""
    piles = "/".join(map(str, view.piles))
    return f"{seed} {view.stock_size} {len(view.foundations)} {piles}"
