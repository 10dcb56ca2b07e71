"""A hand as the kernel holds it: a few integers that are filled in place."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import EIGHTS, FOURS, ONES, ZERO, bit, has_bit, kinds_of
from fansolve.kernel.counts import RANKS, block_of, count_at, one_at, total
from fansolve.kernel.figures import FIGURE_BLOCK, FIGURE_COUNTS
from fansolve_models.groups import CONCEALED_KONG, PAIR, PUNG, STATE_BITS, Group
from fansolve_models.hands import PlainHand
from fansolve_models.tiles import HAND_SIZE, KINDS

GROUP_BITS: Final = 10  # in a group's code
GROUP_MASK: Final = 1023
_MOST_SETS: Final = 4
# By a set's figure: what it adds to its block's counts, above the number of that block.
_BLOCK_BITS: Final = 2
_BLOCK_MASK: Final = 3
_SET_COUNTS: Final = vec[i64](
    [FIGURE_COUNTS[figure] << _BLOCK_BITS | FIGURE_BLOCK[figure] for figure in range(PAIR)]
)


@final
class Tiles:
    """`m`, `p`, `s` and `z` count the loose tiles, the winning one included; `z` is the honours."""

    def __init__(self) -> None:
        self.m: i64 = 0
        self.p: i64 = 0
        self.s: i64 = 0
        self.z: i64 = 0
        # The declared sets, a kong counting as three.
        self.declared_m: i64 = 0
        self.declared_p: i64 = 0
        self.declared_s: i64 = 0
        self.declared_z: i64 = 0
        self.declared: i64 = 0  # their group codes, the lowest in the lowest bits
        self.declared_count: i64 = 0
        self.kongs: i64 = 0  # a mask of kinds
        self.size: i64 = 0
        self.winning: i64 = -1

    def clear(self) -> None:
        self.m = self.p = self.s = self.z = 0
        self.declared_m = self.declared_p = self.declared_s = self.declared_z = 0
        self.declared = self.declared_count = self.kongs = self.size = 0
        self.winning = -1

    def add(self, kind: i64, copies: i64) -> None:
        """Adds loose copies of a tile."""
        block = block_of(kind)
        counts = copies * one_at(kind - RANKS * block)
        self.m += counts * i64(block == 0)
        self.p += counts * i64(block == 1)
        self.s += counts * i64(block == 2)
        self.z += counts * i64(block == 3)
        self.size += copies

    def remove(self, kind: i64) -> None:
        self.add(kind, -1)

    def declare(self, code: i64) -> None:
        """Adds a declared set. A fifth is only counted, which makes the hand too large."""
        self.size += 3
        if self.declared_count == _MOST_SETS:
            return
        held = _SET_COUNTS[code >> STATE_BITS]
        block, counts = held & _BLOCK_MASK, held >> _BLOCK_BITS
        self.declared_m += counts * i64(block == 0)
        self.declared_p += counts * i64(block == 1)
        self.declared_s += counts * i64(block == 2)
        self.declared_z += counts * i64(block == 3)
        self.kongs |= bit((code >> STATE_BITS) - PUNG) if code & CONCEALED_KONG else ZERO
        # The code goes in below those that are no lower, which move up.
        at = self.declared_count - i64(self.declared_set(0) >= code)
        at -= i64(self.declared_set(1) >= code) + i64(self.declared_set(2) >= code)
        lower = self.declared & (bit(GROUP_BITS * at) - 1)
        self.declared = (self.declared ^ lower) << GROUP_BITS | code * bit(GROUP_BITS * at) | lower
        self.declared_count += 1

    def declared_set(self, index: i64) -> i64:
        return self.declared >> GROUP_BITS * index & GROUP_MASK

    def loose(self, kind: i64) -> i64:
        return _count(kind, self.m, self.p, self.s, self.z)

    def shown(self, kind: i64) -> i64:
        """The copies in declared sets, a kong's fourth included."""
        in_sets = _count(kind, self.declared_m, self.declared_p, self.declared_s, self.declared_z)
        return in_sets + has_bit(self.kongs, kind)

    def kinds(self) -> i64:
        return kinds_of(
            self.m + self.declared_m,
            self.p + self.declared_p,
            self.s + self.declared_s,
            self.z + self.declared_z,
        )

    def fours(self) -> i64:
        """The kinds with four copies that are not a kong."""
        m = (self.m + self.declared_m) & FOURS
        p = (self.p + self.declared_p) & FOURS
        s = (self.s + self.declared_s) & FOURS
        z = (self.z + self.declared_z) & FOURS
        return kinds_of(m, p, s, z) if m | p | s | z else ZERO

    def owned_outright(self) -> i64:
        """The kinds of which the player owns all four."""
        return self.fours() | self.kongs

    def has_fifth_copy(self) -> bool:
        """Right for any hand of up to fourteen tiles."""
        over = _over_four(self.m + self.declared_m) | _over_four(self.p + self.declared_p)
        over |= _over_four(self.s + self.declared_s) | _over_four(self.z + self.declared_z)
        return over != 0 or (self.kongs != 0 and self.kongs & self.fours() != 0)

    def fill(self, m: i64, p: i64, s: i64, z: i64, declared: i64, winning: i64) -> None:
        """Becomes the hand that had these fields."""
        self.clear()
        while declared:
            self.declare(declared & GROUP_MASK)
            declared >>= GROUP_BITS
        self.m, self.p, self.s, self.z = m, p, s, z
        self.size += total(m + p + s + z)
        self.winning = winning

    def become(self, other: "Tiles") -> None:
        self.fill(other.m, other.p, other.s, other.z, other.declared, other.winning)

    def load(self, hand: PlainHand) -> None:
        """Becomes this hand."""
        self.clear()
        for kind in hand.loose:
            self.add(kind, 1)
        for group in hand.declared:
            self.declare(group.figure << STATE_BITS | group.state)
        winning = hand.winning
        self.winning = -1 if winning is None else winning

    def parts(self) -> tuple[tuple[int, ...], tuple[Group, ...], int | None]:
        """The arguments that make this a `Hand`."""
        loose = tuple([kind for kind in range(KINDS) for _ in range(self.loose(kind))])
        declared = tuple([Group.from_code(self.declared_set(at)) for at in range(self.declared_count)])
        return loose, declared, int(self.winning) if self.size == HAND_SIZE and self.winning >= 0 else None


def _count(kind: i64, m: i64, p: i64, s: i64, z: i64) -> i64:
    block = block_of(kind)
    counts = m * i64(block == 0) + p * i64(block == 1) + s * i64(block == 2) + z * i64(block == 3)
    return count_at(counts, kind - RANKS * block)


def _over_four(counts: i64) -> i64:
    """Adding three takes a count of five or more into its digit's top bit."""
    return (counts | (counts + 3 * ONES)) & EIGHTS
