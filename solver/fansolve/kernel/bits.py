"""Bit tricks and a hash table for native integers.

A *block* is one suit, or the honours. Its *counts* are one number with four bits for each rank.
"""

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64

ZERO: Final[i64] = 0
# Counts with this number in every rank.
ONES: Final = 0x111111111
FOURS: Final = 0x444444444
EIGHTS: Final = 0x888888888

ALL_KINDS: Final = 0x3FFFFFFFF  # a mask of kinds has a bit for each, and so nine to a block
_GOLDEN: Final = 0x278DDE6E5FD29F05  # 2**62 divided by the golden ratio, and odd

# A de Bruijn sequence: each shift of it leaves different bits at the top of a word.
_SEQUENCE: Final = 0x03F79D71B4CB0A89
_SHIFT_BY_TOP: Final = vec[i64](sorted(range(64), key=lambda shift: _SEQUENCE << shift >> 58 & 63))


def zeros(size: i64) -> vec[i64]:
    return vec[i64]([0] * size)


def enlarged(cells: vec[i64], size: i64) -> vec[i64]:
    """The same cells, with zeros after them: `size` at least, and twice as many as before."""
    return extend(cells, zeros(max(size - len(cells), len(cells))))


def enlarged_floats(cells: vec[float], size: i64) -> vec[float]:
    return extend(cells, vec[float]([0.0] * max(size - len(cells), len(cells))))


def lowest_bit(mask: i64) -> i64:
    return _SHIFT_BY_TOP[(mask & -mask) * _SEQUENCE >> 58 & 63]


def ranks_of(counts: i64) -> i64:
    """One bit for each rank with a count from 1 to 7."""
    bits = (counts | counts >> 1 | counts >> 2) & ONES
    threes = (bits | bits >> 3 | bits >> 6) & 0x007007007  # three ranks' bits in every third digit
    return threes * 0x40201 >> 18 & 0x1FF  # the product lays the three side by side


def kinds_of(m: i64, p: i64, s: i64, z: i64) -> i64:
    """One bit for each kind in four blocks' counts."""
    return ranks_of(m) | ranks_of(p) << 9 | ranks_of(s) << 18 | ranks_of(z) << 27


def one_of(kind: i64, block: i64) -> i64:
    """What one tile of a kind adds to a block's counts: nothing unless it is the kind's block."""
    rank = kind - 9 * block
    one: i64 = 1
    return one << 4 * rank if 0 <= rank < 9 else ZERO


def bit(index: i64) -> i64:
    one: i64 = 1
    return one << (index & 63)  # the mask is free, and spares a check of the shift


def has_bit(mask: i64, index: i64) -> i64:
    """1 or 0."""
    return mask >> (index & 63) & 1


def any_bit(mask: i64) -> i64:
    """1 if a non-negative mask has a bit set, else 0, without a branch."""
    return -mask >> 63 & 1


def mix(state: i64, value: i64) -> i64:
    """A 31-bit hash that takes in one more non-negative value."""
    return ((state ^ value ^ value >> 29) & 0x7FFFFFFF) * 0x9E3779B1 >> 24 & 0x7FFFFFFF


def scrambled(number: i64) -> i64:
    """A 56-bit hash of a small number, such that sums of different ones differ too."""
    low = mix(0, number + 1)
    high = mix(low, low >> 13)
    return high << 25 ^ mix(high, high >> 11)


def _first_slot(size: i64, key: i64) -> i64:
    """An even place in a table whose size is a power of two, up to 2**28: the product has no more bits."""
    return (key + (key >> 29)) * _GOLDEN >> 36 & size - 2


@final
class IntMap:
    """Non-negative keys to values. A missing key gives 0."""

    def __init__(self, expected: i64 = 8) -> None:
        slots: i64 = 16
        while slots < 2 * expected:
            slots *= 2
        self.cells: vec[i64] = zeros(2 * slots)  # in twos: one more than a key, then its value
        self.size: i64 = 0

    def get(self, key: i64) -> i64:
        # The first probe stands apart, so that the C compiler puts it in line.
        at = _first_slot(len(self.cells), key)
        beside = at + 1
        return self.cells[beside] if self.cells[at] == key + 1 else self._probed(key)

    def get_four(self, a: i64, b: i64, c: i64, d: i64) -> tuple[i64, i64, i64, i64]:
        cells = self.cells
        return (
            cells[_find(cells, a) + 1],
            cells[_find(cells, b) + 1],
            cells[_find(cells, c) + 1],
            cells[_find(cells, d) + 1],
        )

    def _probed(self, key: i64) -> i64:
        return self.cells[_find(self.cells, key) + 1]

    def put(self, key: i64, value: i64) -> None:
        at = _find(self.cells, key)
        if self.cells[at] == 0:
            self.size += 1
        self.cells[at + 1] = value
        self.cells[at] = key + 1
        if 4 * self.size > len(self.cells):
            self._grow()

    def _grow(self) -> None:
        larger = IntMap(2 * self.size)
        for at in range(0, len(self.cells), 2):
            if self.cells[at]:
                larger.put(self.cells[at] - 1, self.cells[at + 1])
        self.cells = larger.cells


def _find(cells: vec[i64], key: i64) -> i64:
    """The slot that holds the key, or the empty one where it would go."""
    at = _first_slot(len(cells), key)
    while True:
        held = cells[at]
        if held == key + 1 or held == 0:
            return at
        at = (at + 2) & len(cells) - 1
