"""The chance of winning of a hand that is not searched, by the draws left.

Such a hand is taken to lack some number of tiles, not always a whole one, each of which comes at one rate.
A *curve* is its chances with no draws left, one, two and so on. Curves are kept for a grid of both figures.
"""

from math import exp, sqrt
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import enlarged_floats, zeros

CERTAIN: Final = 0  # the curve of a hand that has won

_STEPS_A_TILE: Final = 4.0
_TILE_STEPS: Final = 34
_LOG_STEP: Final = 0.125  # between rates
_LOWEST_LOG: Final = -8.0
_RATE_STEPS: Final = 72


@final
class Curves:
    def __init__(self, pace: list[float], lag: float) -> None:
        """`pace` is the chance that a rival wins in a go-round, by the draws left. Curves are as long.

        Each tile after the first takes `lag` go-rounds beyond its wait, since two cannot come at once.
        """
        self.lasting: Final = vec[float]([1.0 - chance for chance in pace])
        self.lag: Final = lag
        self.length: i64 = len(pace)
        self.chances = vec[float]([1.0] * len(pace))
        self.end: i64 = self.length
        self.starts: Final = zeros(_TILE_STEPS * _RATE_STEPS)  # by place in the grid; 0 until it is needed

    def nearest(self, tiles: float, log_rate: float, draws: i64) -> tuple[i64, float]:
        """Where a curve starts, and a scale of at most 1 that fits it to these figures with so many draws."""
        across = min((tiles - 1.0) * _STEPS_A_TILE, _TILE_STEPS - 2.0)
        up = min(max((log_rate - _LOWEST_LOG) / _LOG_STEP, 0.0), _RATE_STEPS - 2.0)
        column, row = i64(int(across)), i64(int(up)) + 1
        curve, farther, slower = self._at(column, row), self._at(column + 1, row), self._at(column, row - 1)
        chances = self.chances
        chance = chances[curve + draws]
        if chance == 0.0:
            return curve, 1.0
        by_tiles = 1.0 - (across - float(column)) * (1.0 - chances[farther + draws] / chance)
        return curve, by_tiles * (1.0 - (float(row) - up) * (1.0 - chances[slower + draws] / chance))

    def _at(self, column: i64, row: i64) -> i64:
        start = self.starts[_RATE_STEPS * column + row]
        if start == 0:
            tiles, rate = 1.0 + float(column) / _STEPS_A_TILE, exp(_LOWEST_LOG + _LOG_STEP * float(row))
            start = self.starts[_RATE_STEPS * column + row] = self._add(tiles, rate)
        return start

    def _add(self, tiles: float, rate: float) -> i64:
        start, lag = self.end, self.lag * (tiles - 1.0)
        self.end += self.length
        if self.end > len(self.chances):
            self.chances = enlarged_floats(self.chances, self.end)
        done = vec[float](
            [(1.0 - exp(-rate * max(float(n) - lag, 0.0))) ** tiles for n in range(self.length)]
        )
        for draws in range(self.length):
            chance, going = 0.0, 1.0
            for rounds in range(1, draws + 1):
                lasting = self.lasting[draws + 1 - rounds]
                chance += (done[rounds] - done[rounds - 1]) * going * sqrt(lasting)
                going *= lasting
            self.chances[start + draws] = chance
        return start
