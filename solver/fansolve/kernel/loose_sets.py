"""The sets that an unfinished hand could be laid out in, from the decomposition model's splits."""

from itertools import product

from mypy_extensions import i64

from fansolve.kernel.suits import HONOURS, NUMBER_MASK, STORED_SUITS, SuitSplits, sets_of
from fansolve.kernel.tiles import Tiles


def loose_sets(tiles: Tiles, live: bool) -> list[list[int]]:
    """The figures of each choice of sets among the loose tiles, the empty choice included."""
    suits = SuitSplits(live=True) if live else STORED_SUITS
    blocks = [_in_block(suits, tiles, block) for block in range(4)]
    return [[figure for sets in choice for figure in sets] for choice in product(*blocks)]


def _in_block(suits: SuitSplits, tiles: Tiles, block: int) -> list[list[int]]:
    """The splits of every part of a block that has a multiple of three tiles, and so no pair."""
    honours = block == 3
    parts = [(0, 0)]  # counts, and how many tiles they are
    for rank in range(7 if honours else 9):
        held = range(int(tiles.loose(9 * block + rank)) + 1)
        parts = [(counts + copies * 16**rank, size + copies) for counts, size in parts for copies in held]
    found = []
    for counts, size in parts:
        entry: i64 = suits.entry(counts | HONOURS * honours) if size % 3 == 0 else 0
        found += [sets_of(suits.split(entry, at), block % 3) for at in range(entry & NUMBER_MASK)]
    return found
