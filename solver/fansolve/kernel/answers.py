"""Reads an answer: what selection chose for one reading, and its worth.

An answer is the offsets of two entries in a memo's cells, which add up. The fans of the whole hand
seldom bear on those of its sets, and a few thousand entries for each then serve every hand.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from fansolve.kernel.bits import zeros
from fansolve_models.constraints.totals import MOST_COMPARED

# An entry's cells. The best reading has the greatest RANK, and then the greatest TIE_BREAK.
RANK: Final = 0
TIE_BREAK: Final = 1
POINTS: Final = 2
BASIC: Final = 3
TOUCHED: Final = 4  # the scoped clauses that it cannot simply be added to
CHOSEN_COUNT: Final = 5
CHOSEN: Final = 6  # instances, ascending

SECOND: Final = 30  # the shift of the second offset, which is 0, an empty entry, where there is only one
_FIRST: Final = 0x3FFFFFFF
_LEANING_BITS: Final = 38


def tie_break(value: i64, leaning: i64) -> i64:
    """The total before rounding, then a leaning to earlier items. Neither depends on the suits."""
    return min(value, i64(MOST_COMPARED)) << _LEANING_BITS | leaning


def summed(cells: vec[i64], answer: i64, cell: i64) -> i64:
    return cells[(answer & _FIRST) + cell] + cells[(answer >> SECOND) + cell]


def chosen_in(cells: vec[i64], answer: i64) -> vec[i64]:
    """The instances that count, ascending."""
    one, other = (answer & _FIRST) + CHOSEN, (answer >> SECOND) + CHOSEN
    one_end, other_end = one + cells[one - 1], other + cells[other - 1]
    chosen = zeros(one_end - one + other_end - other)
    for at in range(len(chosen)):
        if other == other_end or (one < one_end and cells[one] < cells[other]):
            chosen[at] = cells[one]
            one += 1
        else:
            chosen[at] = cells[other]
            other += 1
    return chosen
