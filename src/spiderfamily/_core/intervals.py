"""95% confidence intervals."""

import math
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def share_bound(wins: int, total: int, side: int) -> float:
    """An end of Wilson's interval for a share. `side` is -1 for low, 1 for high."""
    if wins == (0 if side < 0 else total):
        return float(side > 0)
    spread = _Z * math.sqrt(wins * (total - wins) / total + _Z**2 / 4)
    return (wins + _Z**2 / 2 + side * spread) / (total + _Z**2)


def difference_bound(gained: int, lost: int, total: int, side: int) -> float:
    """An end of Bonett and Price's interval for the difference of two paired shares.

    `gained` pairs were won by the first alone, and `lost` by the second alone.
    """
    up, down = (gained + 1) / (total + 2), (lost + 1) / (total + 2)
    spread = _Z * math.sqrt((up + down - (up - down) ** 2) / (total + 2))
    return max(-1.0, min(1.0, up - down + side * spread))
