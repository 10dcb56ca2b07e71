"""A table from short lists of integers to short lists of integers."""

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64

from fansolve.kernel.bits import slot_of, zeros

_BLANK: Final = 8  # cells that stay zero, so that offset 0 reads as an empty value
_ROOTS: Final = 2
_GROWTH: Final = 1024  # cells added at a time
_FIRST_STEPS: Final = 1024
_CELLS_PER_STEP: Final = 5  # at least, so that most slots of `steps` are empty
_NODE_BITS: Final = 31
_NODE_MASK: Final = 0x7FFFFFFF


def root(sort: i64) -> i64:
    """The node of the empty key. Keys of the two sorts, 0 and 1, never meet."""
    return _BLANK + sort


@final
class Memo:
    """The keys make a tree. A *node* is the offset of a cell that holds the offset of its value, or 0.

    Nothing in `cells` ever moves.
    """

    def __init__(self) -> None:
        self.cells: vec[i64] = zeros(_BLANK + _ROOTS)
        self.used: i64 = _BLANK + _ROOTS
        # A hash table of the tree's edges. A slot is two cells: a number, then `node << _NODE_BITS | next`.
        self.steps: vec[i64] = zeros(_FIRST_STEPS)
        self.step_count: i64 = 0
        self.count: i64 = 0  # of values

    def after(self, node: i64, number: i64) -> i64:
        """The node of a key with one more number."""
        at = _first_slot(len(self.steps), node, number)
        beside = at + 1
        step = self.steps[beside]
        if step >> _NODE_BITS == node and self.steps[at] == number:
            return step & _NODE_MASK
        return self._probed(node, number)

    def value(self, node: i64) -> i64:
        """Its offset in `cells`, or 0."""
        return self.cells[node]

    def add(self, node: i64, value: vec[i64], size: i64) -> i64:
        """Gives a node `value[:size]`, and says where in `cells` that is."""
        start = self._claim(size)
        for index in range(size):
            self.cells[start + index] = value[index]
        self.cells[node] = start
        self.count += 1
        return start

    def all_keys(self) -> list[tuple[int, ...]]:
        keys: dict[int, tuple[int, ...]] = {root(sort): () for sort in range(_ROOTS)}
        steps = list(self.steps)
        for node, step, number in sorted(
            [(steps[at + 1] & _NODE_MASK, steps[at + 1], steps[at]) for at in range(0, len(steps), 2)]
        ):
            if node:
                keys[node] = (*keys[step >> _NODE_BITS], number)
        return [key for node, key in keys.items() if self.value(node)]

    def _probed(self, node: i64, number: i64) -> i64:
        at = _find(self.steps, node, number)
        if self.steps[at + 1]:
            return self.steps[at + 1] & _NODE_MASK
        new = self._claim(1)
        self.steps[at], self.steps[at + 1] = number, node << _NODE_BITS | new
        self.step_count += 1
        if _CELLS_PER_STEP * self.step_count > len(self.steps):
            self._grow()
        return new

    def _claim(self, size: i64) -> i64:
        self.used += size
        if self.used > len(self.cells):
            self.cells = extend(self.cells, zeros(_GROWTH + size))
        return self.used - size

    def _grow(self) -> None:
        """Older steps go in first: they are the commoner, and so are found at the first probe."""
        old, by_node = self.steps, zeros(self.used)
        for at in range(0, len(old), 2):
            by_node[old[at + 1] & _NODE_MASK] = at + 1
        self.steps = zeros(2 * len(old))
        for node in range(1, self.used):
            if at := by_node[node]:
                slot = _find(self.steps, old[at] >> _NODE_BITS, old[at - 1])
                self.steps[slot], self.steps[slot + 1] = old[at - 1], old[at]


def _first_slot(size: i64, node: i64, number: i64) -> i64:
    return slot_of(size, number ^ node << 13)


def _find(steps: vec[i64], node: i64, number: i64) -> i64:
    """The slot that holds the step, or the empty one where it would go."""
    at = _first_slot(len(steps), node, number)
    while steps[at + 1] and (steps[at + 1] >> _NODE_BITS != node or steps[at] != number):
        at = (at + 2) & len(steps) - 1
    return at
