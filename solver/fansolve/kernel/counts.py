"""Sums on the counts of a block, nine ranks at once, and on the four blocks of a mask of kinds.

A rank's count is one hexadecimal digit: 0x000000311 is 12333. Its top bit is spare, to borrow from.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import EIGHTS, bit, lowest_bit

BLOCKS: Final = 4
RANKS: Final = 9
ALL_RANKS: Final = 0x1FF
RANK_SETS: Final = 512
DIGIT: Final = 0xF
DIGIT_BITS: Final = 4
LOWEST_CHOW: Final = 0x111
CHOWS_IN_SUIT: Final = 7
_SPARE_BIT: Final = 3

Counts = tuple[i64, i64, i64, i64]  # of each block

_SIZES: Final = vec[i64]([ranks.bit_count() for ranks in range(RANK_SETS)])


def block_of(kind: i64) -> i64:
    return kind * 57 >> 9  # divided by nine


def one_at(rank: i64) -> i64:
    """The counts of one tile."""
    return bit(DIGIT_BITS * rank)


def count_at(counts: i64, rank: i64) -> i64:
    return counts >> (DIGIT_BITS * rank & 63) & DIGIT


def lowest_rank(counts: i64) -> i64:
    return lowest_bit(counts) >> 2  # divided by `DIGIT_BITS`


def excess(counts: i64, others: i64) -> i64:
    """By rank, how far the first counts exceed the second. None may be above seven."""
    difference = (counts | EIGHTS) - others
    kept = difference & EIGHTS
    return difference & (kept - (kept >> _SPARE_BIT))


def total(counts: i64) -> i64:
    """The number of tiles, if it is at most fourteen: sixteen leaves one when divided by fifteen."""
    return counts % 15


def in_block(kinds: i64, block: i64) -> i64:
    """The ranks that a mask of kinds has in one block."""
    return kinds >> RANKS * block & ALL_RANKS


def size_in_block(kinds: i64, block: i64) -> i64:
    return _SIZES[in_block(kinds, block)]


def packed(by_kind: vec[i64], block: i64) -> i64:
    """One block's counts, from a number below sixteen for each kind."""
    counts: i64 = 0
    for kind in range(RANKS * block, min(RANKS * (block + 1), len(by_kind))):
        counts |= by_kind[kind] << DIGIT_BITS * (kind - RANKS * block)
    return counts
