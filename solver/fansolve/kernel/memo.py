"""A table from short lists of integers to short lists of integers."""

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64

from fansolve.kernel.bits import zeros

_HASH_BITS: Final = 31
_HASH_MASK: Final = 0x7FFFFFFF
_GROWTH: Final = 1024
_BLANK: Final = 8  # cells that stay zero, so that offset 0 reads as an empty value


@final
class Memo:
    """Entries lie in `cells` as the key's size, the key, then the value. None ever moves."""

    def __init__(self) -> None:
        self.cells: vec[i64] = zeros(_BLANK)
        self.used: i64 = _BLANK
        self.slots: vec[i64] = zeros(1024)  # an entry's offset, above its hash
        self.count: i64 = 0

    def find(self, state: i64, key: vec[i64], first: i64, size: i64) -> i64:
        """The offset of the value of `key[first : first + size]`, whose hash is `state`, or 0."""
        cells, at = self.cells, state & len(self.slots) - 1
        while slot := self.slots[at]:
            entry = slot >> _HASH_BITS
            if slot & _HASH_MASK == state and cells[entry] == size:
                differs: i64 = 0
                for index in range(size):
                    differs |= cells[entry + 1 + index] ^ key[first + index]
                if differs == 0:
                    return entry + 1 + size
            at = (at + 1) & len(self.slots) - 1
        return 0

    def all_keys(self) -> list[tuple[int, ...]]:
        entries = [slot >> _HASH_BITS for slot in self.slots if slot]
        return [tuple(self.cells[entry + 1 : entry + 1 + self.cells[entry]]) for entry in entries]

    def add(self, state: i64, key: vec[i64], first: i64, size: i64, value: vec[i64], value_size: i64) -> i64:
        entry = self.used
        self.used += 1 + size + value_size
        if self.used > len(self.cells):
            self.cells = extend(self.cells, zeros(_GROWTH + size + value_size))
        cells = self.cells
        cells[entry] = size
        for index in range(size):
            cells[entry + 1 + index] = key[first + index]
        for index in range(value_size):
            cells[entry + 1 + size + index] = value[index]
        self.count += 1
        # Kept fairly full: probes stay in one cache line, and a sparse table would outgrow the cache.
        if 3 * self.count > 2 * len(self.slots):
            larger = zeros(2 * len(self.slots))
            for slot in self.slots:
                if slot:
                    _place(larger, slot)
            self.slots = larger
        _place(self.slots, entry << _HASH_BITS | state)
        return entry + 1 + size


def _place(slots: vec[i64], slot: i64) -> None:
    mask = len(slots) - 1
    at = slot & mask
    while slots[at]:
        at = (at + 1) & mask
    slots[at] = slot
