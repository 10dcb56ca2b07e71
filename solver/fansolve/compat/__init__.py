"""PyMahjongGB's functions: replace `from MahjongGB import ...` with `from fansolve.compat import ...`."""

from fansolve.compat.calculator import MahjongFanCalculator
from fansolve.compat.shanten import (
    HonorsAndKnittedTilesShanten,
    KnittedStraightShanten,
    MahjongShanten,
    RegularShanten,
    SevenPairsShanten,
    ThirteenOrphansShanten,
)

__all__ = [
    "HonorsAndKnittedTilesShanten",
    "KnittedStraightShanten",
    "MahjongFanCalculator",
    "MahjongShanten",
    "RegularShanten",
    "SevenPairsShanten",
    "ThirteenOrphansShanten",
]
