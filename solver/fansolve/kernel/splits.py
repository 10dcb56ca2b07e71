"""The splits of one hand, as the splitter leaves them for the scorer.

Nearly every split is four sets and a pair, so one number holds those: its *lanes* are the codes of the
sets, ascending, and then that of the pair if there is just one. A lane that is not needed holds `NO_GROUP`.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import bit, enlarged, zeros
from fansolve.kernel.picks import insert_in_order
from fansolve.kernel.tiles import GROUP_BITS, GROUP_MASK, Tiles
from fansolve_models.groups import NO_GROUP, PAIR, SINGLE, STATE_BITS

SET_LANES: Final = 4
PAIR_LANE: Final = 4
LANE_COUNT: Final = 5
PAIR_SHIFT: Final = 40  # of its lane
NO_SETS: Final = 0x6FDBF6FDBF  # `NO_GROUP` four times
_THREE_SETS: Final = 0x3FFFFFFF  # the lowest three lanes

# A split's record: its frame's index, its shape's, its lanes, how many other groups it has, and their codes.
FRAME: Final = 0
SHAPE: Final = 1
LANES: Final = 2
OTHER_COUNT: Final = 3
OTHERS: Final = 4
RECORD: Final = 18  # has room for fourteen single tiles


@final
class Splits:
    """A split is known by the offset of its record in `cells`."""

    def __init__(self) -> None:
        self.cells: vec[i64] = zeros(4 * RECORD)
        self.end: i64 = 0

    def add(self, frame: i64, shape: i64, tiles: Tiles, loose_sets: i64, pair: i64) -> None:
        """Starts a split with the hand's declared sets, then `loose_sets`, which ends in `NO_GROUP`s.

        `pair` is a code, or `NO_GROUP`.
        """
        record = self.end
        self.end += RECORD
        if self.end > len(self.cells):
            self.cells = enlarged(self.cells, self.end)
        sets = _in_order(loose_sets * bit(GROUP_BITS * tiles.declared_count) | tiles.declared)
        cells = self.cells
        cells[record + FRAME], cells[record + SHAPE] = frame, shape
        cells[record + LANES], cells[record + OTHER_COUNT] = pair << PAIR_SHIFT | sets, 0

    def put(self, figure: i64, pairs: i64) -> None:
        """Adds a loose group to the last split, which will have this many pairs."""
        record, code = self.end - RECORD, figure << STATE_BITS
        lanes = self.cells[record + LANES]
        if figure < PAIR:
            sets = _in_order((lanes & _THREE_SETS) << GROUP_BITS | code)
            self.cells[record + LANES] = lanes >> PAIR_SHIFT << PAIR_SHIFT | sets
        elif figure < SINGLE and pairs == 1:
            self.cells[record + LANES] = lanes ^ (NO_GROUP ^ code) << PAIR_SHIFT  # in place of `NO_GROUP`
        else:
            first = record + OTHERS
            insert_in_order(self.cells, first, first + self.cells[record + OTHER_COUNT], code)
            self.cells[record + OTHER_COUNT] += 1

    def groups(self, record: i64, lanes: i64) -> tuple[int, ...]:
        """The codes of a split, with these lanes in place of its own."""
        first = record + OTHERS
        codes = [int(lane(lanes, at)) for at in range(LANE_COUNT) if lane(lanes, at) != NO_GROUP]
        return (*codes, *self.cells[first : first + self.cells[record + OTHER_COUNT]])


def lane(lanes: i64, at: i64) -> i64:
    return lanes >> (GROUP_BITS * at & 63) & GROUP_MASK


def _in_order(sets: i64) -> i64:
    """The lowest four lanes, ascending. That halves the number of problems that the memo must hold."""
    a, b = _ordered(lane(sets, 0), lane(sets, 1))
    c, d = _ordered(lane(sets, 2), lane(sets, 3))
    a, c = _ordered(a, c)
    b, d = _ordered(b, d)
    b, c = _ordered(b, c)
    return ((d << GROUP_BITS | c) << GROUP_BITS | b) << GROUP_BITS | a


def _ordered(one: i64, other: i64) -> tuple[i64, i64]:
    return (one if one < other else other), (other if one < other else one)
