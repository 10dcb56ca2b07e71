"""Numbers the ways to fill a frame's picks, so that a task can begin anywhere among them."""

from math import comb
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import zeros
from fansolve.kernel.figures import counts_in
from fansolve.kernel.frames import Frame
from fansolve.kernel.picks import FramePick, insert_in_order
from fansolve.kernel.tiles import Tiles
from fansolve_models.groups import FIGURES, PAIR
from fansolve_models.tiles import HAND_SIZE

_ROW: Final = PAIR + HAND_SIZE  # the most figures that a pick has, and room for repeats
_CHOOSE: Final = vec[i64]([comb(n, k) for k in range(HAND_SIZE + 1) for n in range(_ROW)])


def ways_to_pick(pick: FramePick, figures: i64) -> i64:
    """Its groups from so many figures."""
    return _CHOOSE[pick.count * _ROW + _places(pick, figures)]


@final
class Picking:
    """`chosen` is the way last taken, as `Picker.began_with` wants it."""

    def __init__(self, frame: Frame, figures: list[list[int]]) -> None:
        self.frame: Final = frame
        self.figures: Final = [vec[i64](each) for each in figures]
        self.chosen: Final = zeros(frame.groups - len(frame.pieces))

    def take(self, number: i64, tiles: Tiles) -> None:
        """Gives the tiles the counts of the whole frame, filled in the way with this number."""
        frame = self.frame
        tiles.m, tiles.p, tiles.s, tiles.z = frame.m, frame.p, frame.s, frame.z
        size: i64 = 0
        for at, pick in enumerate(frame.picks):
            figures = self.figures[at]
            ways = ways_to_pick(pick, len(figures))
            rest, place = number % ways, _places(pick, len(figures))
            number //= ways
            # The combinatorial number system: the greatest place whose combinations the number reaches.
            for left in range(pick.count, i64(0), -1):
                while _CHOOSE[left * _ROW + place] > rest:
                    place -= 1
                rest -= _CHOOSE[left * _ROW + place]
                figure = figures[place if pick.different else place - left + 1]
                insert_in_order(self.chosen, 0, size, pick.number * FIGURES + figure)
                size += 1
                tiles.m += counts_in(figure, 0)
                tiles.p += counts_in(figure, 1)
                tiles.s += counts_in(figure, 2)
                tiles.z += counts_in(figure, 3)


def _places(pick: FramePick, figures: i64) -> i64:
    """Picking with repeats is like picking without them from this many."""
    return figures if pick.different else figures + pick.count - 1
