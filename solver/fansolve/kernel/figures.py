"""What the kernel looks up about each figure."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import ZERO
from fansolve_models.groups import FIGURE_KINDS, PLACEMENTS, placement_of
from fansolve_models.tiles import mask_of

# The kinds in a figure, one bit each.
FIGURE_MASK: Final = vec[i64]([mask_of(kinds) for kinds in FIGURE_KINDS])
FIGURE_LOW: Final = vec[i64]([kinds[0] for kinds in FIGURE_KINDS])
FIGURE_BLOCK: Final = vec[i64]([kinds[0] // 9 for kinds in FIGURE_KINDS])
# What a figure adds to the counts of its block.
FIGURE_COUNTS: Final = vec[i64]([sum(16 ** (kind % 9) for kind in kinds) for kinds in FIGURE_KINDS])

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
    return FIGURE_COUNTS[figure] if FIGURE_BLOCK[figure] == block else ZERO
