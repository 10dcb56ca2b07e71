"""The splits of one block's counts, as the decomposition model found them."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from fansolve.kernel import store
from fansolve.kernel.bits import ZERO, IntMap, any_bit, bit, lowest_bit, ranks_of
from fansolve.kernel.counts import (
    ALL_RANKS,
    CHOWS_IN_SUIT,
    LOWEST_CHOW,
    RANK_SETS,
    RANKS,
    count_at,
    one_at,
    total,
)
from fansolve.kernel.figures import FIGURE_BLOCK, FIGURE_COUNTS
from fansolve.kernel.splits import NO_SETS, PAIR_SHIFT, lane
from fansolve.kernel.tiles import GROUP_BITS, GROUP_MASK
from fansolve_models.constraints.decomposition import suit_splits
from fansolve_models.groups import PAIR, PUNG, STATE_BITS
from fansolve_models.tiles import COPIES

HONOURS: Final = 0x1000000000  # a tenth digit marks the honours' counts, which make no chows

# An entry is a split, or the place in `splits` of the first of several, above `HAS_PAIR | number of splits`.
# It is 0 where there is none.
NUMBER_MASK: Final = 15
HAS_PAIR: Final = 16
_SPLIT_SHIFT: Final = 5
# A split is its groups' codes as in characters, in the lanes of `Splits`, below the width of its sets' lanes.
# In place of a state each has a mark, which says how far its figure moves from one suit to the next.
_WIDTH_SHIFT: Final = 50
_EACH_LANE: Final = 0x10040100401  # the lowest bit of each
_CHOW_MARK: Final = 1
_OTHER_MARK: Final = 3
_MARKS: Final = 0x300C0300C03  # the lowest two

_FEW_TILES: Final = 9
_TRIED: Final = RANK_SETS  # above the ranks in a block's waits, so that having none is remembered too


@final
class SuitSplits:
    """The stored splits or, if `live`, those that the model gives as they are asked for."""

    def __init__(self, live: bool) -> None:
        self.live = live
        # Most blocks hold few tiles and have few shapes, which then stay in the processor's cache.
        self.few_tiles: Final = IntMap(8 if live else 2_500)
        self.many_tiles: Final = IntMap(8 if live else 25_000)
        self.splits: vec[i64] = vec[i64]()
        if not live:
            self._load(store.suit_splits())

    def entry(self, counts: i64) -> i64:
        found = self._table(counts).get(counts)
        return self._solve(counts) if self.live and found == 0 else found

    def entries(self, m: i64, p: i64, s: i64, z: i64) -> tuple[i64, i64, i64, i64]:
        a, b, c, d = self.few_tiles.get_four(m, p, s, z | HONOURS)
        return a or self._rare(m), b or self._rare(p), c or self._rare(s), d or self._rare(z | HONOURS)

    def _rare(self, counts: i64) -> i64:
        """The entry of counts that `few_tiles` does not have."""
        return self.entry(counts) if self.live or total(counts) > _FEW_TILES else ZERO

    def split(self, entry: i64, number: i64) -> i64:
        held = entry >> _SPLIT_SHIFT
        return held if entry & NUMBER_MASK == 1 else self.splits[held + number]

    def _table(self, counts: i64) -> IntMap:
        return self.few_tiles if total(counts) <= _FEW_TILES else self.many_tiles

    def waits(self, known: IntMap, m: i64, p: i64, s: i64, z: i64) -> i64:
        """The kinds that would turn these tiles into sets and one pair. A fifth copy counts.

        `known` keeps each block's waits. It is the caller's, because this table is shared between threads.
        """
        a, b, c, d = self.entries(m, p, s, z)
        pairs = (a & HAS_PAIR) + (b & HAS_PAIR) + (c & HAS_PAIR) + (d & HAS_PAIR)
        waits: i64 = 0
        if b and c and d and pairs - (a & HAS_PAIR) <= HAS_PAIR:
            waits = self._block_waits(known, m)
        if a and c and d and pairs - (b & HAS_PAIR) <= HAS_PAIR:
            waits |= self._block_waits(known, p) << RANKS
        if a and b and d and pairs - (c & HAS_PAIR) <= HAS_PAIR:
            waits |= self._block_waits(known, s) << 2 * RANKS
        if a and b and c and pairs - (d & HAS_PAIR) <= HAS_PAIR:
            waits |= self._block_waits(known, z | HONOURS) << 3 * RANKS
        return waits

    def _block_waits(self, known: IntMap, counts: i64) -> i64:
        waits = known.get(counts)
        if waits == 0:
            waits = self._try_ranks(counts) | _TRIED
            known.put(counts, waits)
        return waits ^ _TRIED

    def _try_ranks(self, counts: i64) -> i64:
        held = ranks_of(counts & ~HONOURS)
        near = held if counts & HONOURS else (held | held << 1 | held >> 1) & ALL_RANKS
        waits: i64 = 0
        while near:
            rank = lowest_bit(near)
            near &= near - 1
            if self.entry(counts + one_at(rank)) or (
                count_at(counts, rank) == COPIES and self._takes_fifth(counts, rank)
            ):
                waits |= bit(rank)
        return waits

    def _takes_fifth(self, counts: i64, rank: i64) -> bool:
        """No stored split has five copies, so the group that the fifth completes is taken out first."""
        one = one_at(rank)
        if self.entry(counts - one) or self.entry(counts - 2 * one):
            return True
        if counts & HONOURS:
            return False
        for low in range(max(rank - 2, 0), min(rank + 1, CHOWS_IN_SUIT)):
            others = LOWEST_CHOW * one_at(low) - one
            if ranks_of(others) & ~ranks_of(counts) == 0 and self.entry(counts - others):
                return True
        return False

    def _solve(self, counts: i64) -> i64:
        by_rank = [int(count_at(counts, rank)) for rank in range(RANKS)]
        if max(by_rank) <= COPIES and sum(by_rank) % 3 != 1:
            for split in suit_splits(counts & HONOURS != 0, by_rank):
                packed: i64 = 0
                for figure in split:
                    packed = _with_figure(packed, figure)
                self._add(counts, packed)
        return self._table(counts).get(counts)

    def _load(self, stored: bytes) -> None:
        """A stored split is a byte for each figure, one more than it, and then a zero."""
        self._add(0, 0)
        self._add(HONOURS, 0)
        split: i64 = 0
        counts: i64 = 0
        for at in range(i64(len(stored))):
            byte: i64 = stored[at]
            if byte:
                split = _with_figure(split, byte - 1)
                counts = (counts + FIGURE_COUNTS[byte - 1]) | (
                    i64(HONOURS) if FIGURE_BLOCK[byte - 1] else ZERO
                )
            else:
                self._add(counts, split)
                split = counts = 0

    def _add(self, counts: i64, split: i64) -> None:
        """The splits of the same counts must come one after another."""
        entry = self._table(counts).get(counts)
        if entry == 0:
            entry = split << _SPLIT_SHIFT | HAS_PAIR * any_bit(split >> PAIR_SHIFT & GROUP_MASK)
        else:
            if entry & NUMBER_MASK == 1:
                self.splits = append(self.splits, entry >> _SPLIT_SHIFT)
                entry = (len(self.splits) - 1) << _SPLIT_SHIFT | entry & (HAS_PAIR | NUMBER_MASK)
            self.splits = append(self.splits, split)
        self._table(counts).put(counts, entry + 1)


def _with_figure(split: i64, figure: i64) -> i64:
    marked = figure << STATE_BITS | (i64(_CHOW_MARK) if figure < PUNG else i64(_OTHER_MARK))
    if figure >= PAIR:
        return split | marked << PAIR_SHIFT
    return (split | marked << (split >> _WIDTH_SHIFT)) + GROUP_BITS * bit(_WIDTH_SHIFT)


def joined(m: i64, p: i64, s: i64, z: i64) -> tuple[i64, i64]:
    """From a split of each block: the codes of the sets, a lane each, and that of the pair or 0."""
    m, p, s, z = _moved(m, 0), _moved(p, 1), _moved(s, 2), _moved(z, 0)
    return _before(m, _before(p, _before(s, _before(z, NO_SETS)))), (m | p | s | z) >> PAIR_SHIFT & GROUP_MASK


def sets_of(split: i64, suit: i64) -> list[int]:
    """Their figures."""
    moved = _moved(split, suit)
    return [lane(moved, at) >> STATE_BITS for at in range((split >> _WIDTH_SHIFT) // GROUP_BITS)]


def _moved(split: i64, suit: i64) -> i64:
    """From characters to a suit, which is 7 figures on for a chow and 9 for the rest. Honours take suit 0."""
    steps = CHOWS_IN_SUIT * (split & _EACH_LANE) + (split & 2 * _EACH_LANE)
    return (split & ~_MARKS) + (suit * steps << STATE_BITS)


def _before(split: i64, sets: i64) -> i64:
    """Four lanes: the split's sets, and then as many of these as there is room for."""
    return (sets * bit(split >> _WIDTH_SHIFT) | split) & (bit(PAIR_SHIFT) - 1)


STORED_SUITS: Final = SuitSplits(live=False)
