"""What the kernel looks up about each figure."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve_models.groups import FIGURE_KINDS, KNITTED_PAIR, PLACEMENTS, STATE_MASK, placement_of
from fansolve_models.tiles import mask_of

# The kinds in a figure, one bit each.
FIGURE_MASK: Final = vec[i64]([mask_of(kinds) for kinds in FIGURE_KINDS])
# The same by a group's code, but none unless it is in hand.
LOOSE_KINDS: Final = vec[i64]([kinds for mask in FIGURE_MASK for kinds in (mask, *[0] * STATE_MASK)])
FIGURE_LOW: Final = vec[i64]([kinds[0] for kinds in FIGURE_KINDS])
# For a figure that lies in one block: that block, and what the figure adds to its counts.
FIGURE_BLOCK: Final = vec[i64]([kinds[0] // 9 for kinds in FIGURE_KINDS[:KNITTED_PAIR]])
FIGURE_COUNTS: Final = vec[i64](
    [sum(16 ** (kind % 9) for kind in kinds) for kinds in FIGURE_KINDS[:KNITTED_PAIR]]
)

_COPIES: Final = vec[i64]([kinds.count(kinds[0]) for kinds in FIGURE_KINDS])
_COUNTS_IN: Final = vec[i64](
    [
        sum([16 ** (kind % 9) for kind in kinds if kind // 9 == block])
        for kinds in FIGURE_KINDS
        for block in range(4)
    ]
)

_PLACEMENT: Final = vec[i64](
    [
        PLACEMENTS.index(placement_of(figure, kinds[0] + above))
        for figure, kinds in enumerate(FIGURE_KINDS)
        for above in range(4)
    ]
)


def placement(figure: i64, kind: i64) -> i64:
    """How this kind completes the figure, as an index into `PLACEMENTS`."""
    return _PLACEMENT[4 * figure + ((kind - FIGURE_LOW[figure]) & 3)]


def counts_in(figure: i64, block: i64) -> i64:
    """What any figure adds to a block's counts."""
    return _COUNTS_IN[4 * figure + block]


def copies_in(figure: i64) -> i64:
    """Of each of its kinds."""
    return _COPIES[figure]
